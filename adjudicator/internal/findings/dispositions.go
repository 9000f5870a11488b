package findings

import (
	"regexp"
	"strings"
	"unicode"

	"adjudicate/adjudicator/internal/fact"
	"adjudicate/adjudicator/internal/markup"
	"adjudicate/adjudicator/internal/prose"
	"adjudicate/adjudicator/internal/timeline"
	"adjudicate/schema"
)

// disposition is what an answer decides.
type disposition struct {
	status schema.FindingStatus
	// argument is the commit, the id of the original, or the reason as a reader sees it.
	argument string
	// said quotes it, with who wrote it.
	said fact.Fact
	// inWords is true for a claim of a fix that is no command.
	inWords bool
}

var hexWord = regexp.MustCompile(`(?:^|/commits?/)([0-9a-f]{7,40})(?:$|[^0-9a-z])`)

// dispositionIn reads a command on the first line, and from one who has a say also a claim of a fix in everyday words.
func dispositionIn(post *timeline.Post, hasSay bool) disposition {
	if !post.IsOwnWord() {
		return disposition{}
	}
	line := strings.TrimSpace(firstLine(strings.TrimSpace(post.Body)))
	status, argument := commandIn(line)
	inWords := status == ""
	if inWords && (hasSay || !post.Author.IsBot()) && mayNameCommit(post.Body) {
		status, argument = schema.FindingFixed, prose.Read(post.Parts()).ClaimedFix()
		if argument == "" {
			return disposition{}
		}
		line = ownFirstLine(post)
	}
	if status == "" {
		return disposition{}
	}
	return disposition{status, argument, fact.Fact{Kind: fact.Wrote, Name: post.Author.Name(), Words: markup.Clip(markup.Plain(line), longestTitle)}, inWords}
}

// withoutFaultFinding drops the claim of a reviewer who names a commit to say what it lacks.
func withoutFaultFinding(d disposition, post *timeline.Post) disposition {
	if d.inWords && prose.Read(post.Parts()).FindsFault() {
		return disposition{}
	}
	return d
}

// mayNameCommit rules most replies out, which is far cheaper than reading their words.
func mayNameCommit(body string) bool {
	for word := range strings.FieldsFuncSeq(body, func(r rune) bool { return !unicode.Is(unicode.ASCII_Hex_Digit, r) }) {
		if timeline.IsCommit(word) {
			return true
		}
	}
	return false
}

func ownFirstLine(post *timeline.Post) string {
	for _, part := range post.Parts() {
		if part.Visible() && !part.Quoted {
			return part.Text
		}
	}
	return ""
}

func commandIn(line string) (status schema.FindingStatus, argument string) {
	command, rest := line, ""
	if i := strings.IndexAny(line, " \t"); i >= 0 {
		command, rest = line[:i], strings.TrimSpace(line[i:])
	}
	switch strings.TrimSuffix(strings.ToLower(command), ":") {
	case "/fixed":
		return schema.FindingFixed, commitIn(strings.TrimPrefix(markup.Plain(rest), "in "))
	case "/wontfix":
		return schema.FindingWontfix, markup.Plain(rest)
	case "/false-positive":
		return schema.FindingFalsePositive, markup.Plain(rest)
	case "/duplicate":
		id, _, _ := strings.Cut(strings.TrimPrefix(strings.ToLower(markup.Plain(rest)), "of "), " ")
		return schema.FindingDuplicate, strings.TrimRight(id, ".,:;")
	case "/dispute":
		return schema.FindingDisputed, markup.Plain(rest)
	}
	return "", ""
}

// commitIn reads the commit that a text opens with, bare or as a link.
func commitIn(text string) string {
	word, _, _ := strings.Cut(strings.ToLower(text), " ")
	if match := hexWord.FindStringSubmatch(word); match != nil {
		return match[1]
	}
	return ""
}
