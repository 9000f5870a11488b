// Package prose knows the everyday words with which people and bots answer each other in a thread.
// It errs towards the reading that keeps a finding open.
package prose

import (
	"cmp"
	"regexp"
	"strings"

	"adjudicate/adjudicator/internal/markup"
)

// Reply is a reply as a reader sees it, without quotes, code and folded blocks.
type Reply struct {
	// opening is its first paragraph, and all is the whole, in lower case.
	opening, all string
	// cut is true where a line was too long to be read to its end.
	cut bool
}

const (
	// longestReply bounds the work on one reply.
	longestReply = 4000
	longestLine  = 380
)

var (
	commitLink = regexp.MustCompile(`(?i)\[[^\]]{0,80}\]\([^)\s]*/commits?/([0-9a-f]{7,40})[^)]*\)|https?://\S*/commits?/([0-9a-f]{7,40})\S*`)
	mention    = regexp.MustCompile(`^(?:@[\w/-]+(?:\[bot\])?[\s,:]*)+`)
	plainMarks = strings.NewReplacer("’", "'", "`", "")
)

// Read puts a reply into the form that the phrases are matched against.
func Read(parts markup.Parts) Reply {
	var r Reply
	var all strings.Builder
	for _, part := range parts.TopLevel() {
		if part.Kind != markup.Prose || part.Quoted || part.IsRule() {
			continue
		}
		if all.Len() > longestReply {
			r.cut = true
			break
		}
		if part.AfterGap && r.opening == "" {
			r.opening = all.String()
		}
		line := markup.Plain(withBareCommits(part.Text))
		r.cut = r.cut || len(line) > longestLine
		if line != "" {
			all.WriteString(mention.ReplaceAllString(strings.ToLower(plainMarks.Replace(line)), "") + "\n")
		}
	}
	r.all = strings.TrimSpace(all.String())
	r.opening = cmp.Or(strings.TrimSpace(r.opening), r.all)
	return r
}

func withBareCommits(line string) string {
	if !strings.Contains(line, "/commit") {
		return line
	}
	return commitLink.ReplaceAllString(line, "$1$2")
}

// words compiles a pattern for whole words.
func words(pattern string) *regexp.Regexp { return regexp.MustCompile(`\b(?:` + pattern + `)\b`) }

var (
	request = words(`please|pls|should|must|needs?|let'?s|make sure|instead|todo|(?:can|could|would|will) (?:you|we)|i'?d (?:like|prefer|rather)`)
	// An instruction is a verb that opens a clause.
	instruction = regexp.MustCompile(`(?:^|[,.;:!\n–—]| - )\s*(?:(?:then|just|also|and|so|now|maybe) )*` +
		`(?:add|fix|remove|change|use|move|rename|check|make|update|drop|put|write|test|document|handle|revert|open|file|create|do|don't|try|consider|ensure|guard|delete|split)\b`)
	reservation = words(`but|however|though|although|except|unless|yet|if|once|provided|as long as|before|still`)
)

// AsksAQuestion reports whether the reply holds a question.
func (r Reply) AsksAQuestion() bool { return strings.Contains(r.all, "?") }

// Asks reports whether the reply holds a question or a request.
func (r Reply) Asks() bool { return asks(r.all) }

func asks(text string) bool {
	return strings.Contains(text, "?") || request.MatchString(text) || instruction.MatchString(text)
}
