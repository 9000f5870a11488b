package github

import (
	"embed"
	"io/fs"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// operation names a query in the embedded files. No other text is ever posted.
type operation string

const (
	opPullRequest             operation = "PullRequest"
	opPullRequestWithoutStack operation = "PullRequestWithoutStack"
	opDetails                 operation = "Details"
	opHeadChecks              operation = "HeadChecks"
	opRecheck                 operation = "Recheck"
	opPulse                   operation = "Pulse"
	opPullRequests            operation = "PullRequests"
	opRepositories            operation = "Repositories"
	opMoreReviews             operation = "MoreReviews"
	opMoreComments            operation = "MoreComments"
	opMoreThreads             operation = "MoreThreads"
	opMoreThreadComments      operation = "MoreThreadComments"
	opMoreRequests            operation = "MoreRequests"
	opMoreFiles               operation = "MoreFiles"
	opMoreCommits             operation = "MoreCommits"
	opMoreEvents              operation = "MoreEvents"
	opMoreSuites              operation = "MoreSuites"
	opMoreRuns                operation = "MoreRuns"
	opMoreAnnotations         operation = "MoreAnnotations"
	opMoreEdits               operation = "MoreEdits"
	opMoreReactors            operation = "MoreReactors"
)

//go:embed queries/*.graphql
var queryFiles embed.FS

var (
	// A definition is one line, or ends at the first closing brace that starts a line.
	definitionPattern = regexp.MustCompile(`(?m)^(?:query|fragment) (\w+)(?:.*\}$|(?s:.*?)^\}$)`)
	spreadPattern     = regexp.MustCompile(`\.\.\.(\w+)`)
)

// definitions holds each query and fragment by its name.
var definitions = sync.OnceValue(func() map[string]string {
	byName := map[string]string{}
	paths, _ := fs.Glob(queryFiles, "queries/*") // embedded files cannot fail to be read
	for _, path := range paths {
		text, _ := queryFiles.ReadFile(path)
		for _, match := range definitionPattern.FindAllStringSubmatch(strings.ReplaceAll(string(text), "\r", ""), -1) {
			byName[match[1]] = match[0]
		}
	}
	return byName
})

// document is the query with the fragments that it uses. GitHub refuses one that it does not.
func (op operation) document() string {
	names := []string{string(op)}
	var document strings.Builder
	for i := 0; i < len(names); i++ {
		definition := definitions()[names[i]]
		document.WriteString(definition + "\n")
		for _, spread := range spreadPattern.FindAllStringSubmatch(definition, -1) {
			if !slices.Contains(names, spread[1]) {
				names = append(names, spread[1])
			}
		}
	}
	return document.String()
}
