package importer

import (
	"cmp"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"adjudicate/cmd/internal/pull"
)

// pullRef names a pull request, as far as it is known.
type pullRef struct {
	host, repo string
	number     int
}

// unnamedPull is the number of an entry in a list of pull requests that does not say which it is.
const unnamedPull = -1

// ownHost is the host as a snapshot stores it: empty for github.com.
func (p pullRef) ownHost() string { return pull.NewKey(p.host, p.repo, p.number).Host() }

func (p pullRef) or(other pullRef) pullRef {
	return pullRef{cmp.Or(p.host, other.host), cmp.Or(p.repo, other.repo), cmp.Or(p.number, other.number)}
}

func (p pullRef) String() string {
	switch p.number {
	case unnamedPull:
		return "an entry with no number"
	case 0:
		return p.repo
	}
	return fmt.Sprintf("%s#%d", p.repo, p.number)
}

const (
	repoPattern = `[A-Za-z0-9_][A-Za-z0-9_.-]*/[A-Za-z0-9_.-]+`
	hostPattern = `[A-Za-z0-9][A-Za-z0-9.-]*(?::\d+)?`
)

var (
	repoName = regexp.MustCompile(`^` + repoPattern + `$`)
	apiURL   = regexp.MustCompile(`^https?://(?:api\.)?(` + hostPattern + `)(?:/api/v3)?/repos/(` + repoPattern + `)/(?:(?:pulls|issues)/(\d{1,9})\b)?`)
	webURL   = regexp.MustCompile(`^https?://(` + hostPattern + `)/(` + repoPattern + `)/(?:(?:pull|issues)/(\d{1,9})\b|(?:actions/runs|runs|commit)/)`)
	pullPage = regexp.MustCompile(`/pull/\d+$`)
	anchored = regexp.MustCompile(`#(discussion_r|r|issuecomment-|pullrequestreview-)(\d{1,15})$`)
)

// pullOf reads from an object's addresses which pull request it belongs to.
func pullOf(n node) (ref pullRef) {
	for _, address := range n.all("html_url", "url", "permalink", "pull_request_url", "issue_url") {
		match := apiURL.FindStringSubmatch(address.text())
		if match == nil {
			match = webURL.FindStringSubmatch(address.text())
		}
		if match == nil {
			continue
		}
		number, _ := strconv.Atoi(match[3]) // 0 where the address has none
		ref = ref.or(pullRef{strings.ToLower(match[1]), match[2], number})
		if ref.number != 0 {
			break
		}
	}
	return ref
}

// anchorPrefixes stand before the numeric id at the end of a text's web address.
var anchorPrefixes = map[kind]string{kindInline: "discussion_r", kindComment: "issuecomment-", kindReview: "pullrequestreview-"}

// isAnchoredAs reports whether the end of a text's web address shows it to be of a kind.
func isAnchoredAs(n node, k kind) bool {
	prefix := submatch(n, anchored, 1, urlPaths...).text()
	return prefix == anchorPrefixes[k] || k == kindInline && prefix == "r" // the short form, from the files tab
}

func isWebURL(address string) bool { return address != "" && !apiURL.MatchString(address) }

// textURL gives the web address of a review or comment, built from its numeric id where it has none.
func (p pullRef) textURL(k kind, r *record) string {
	if address := r.textWhere(anchored.MatchString, urlPaths...); address != "" || r.id.number == 0 {
		return cmp.Or(address, r.textWhere(isWebURL, urlPaths...))
	}
	return fmt.Sprintf("%s#%s%d", p.url(), anchorPrefixes[k], r.id.number)
}

func (p pullRef) url() string {
	return fmt.Sprintf("https://%s/%s/pull/%d", cmp.Or(p.host, pull.PublicHost), p.repo, p.number)
}
