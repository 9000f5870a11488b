package report

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"text/template"

	"adjudicate/adjudicator"
	"adjudicate/schema"
)

// Disposition is what a person decides about a finding. It is the word after the comment's slash.
type Disposition string

// The values of [Disposition].
const (
	Fixed         Disposition = "fixed"
	Wontfix       Disposition = "wontfix"
	FalsePositive Disposition = "false-positive"
	Duplicate     Disposition = "duplicate"
	Dispute       Disposition = "dispute"
)

// Ack gives findings a disposition.
type Ack struct {
	Disposition Disposition
	// Target is the commit of a fix or the id of a duplicate's original, and otherwise empty.
	Target   string
	Reason   string
	Findings []schema.Finding
}

// Comment is the text for a person to post.
func (a Ack) Comment() (string, error) {
	funcs := template.FuncMap{"location": location, "marker": adjudicator.AckMarker, "decision": Ack.decision, "firstLine": Ack.firstLine}
	comment, err := renderMarkdown("ack.md.tmpl", funcs, a)
	if len(comment) > maxComment {
		return "", fmt.Errorf("the comment would be longer than GitHub's %d characters; give fewer ids or a shorter reason", maxComment)
	}
	return string(comment), err
}

func (a Ack) firstLine() string {
	return "/" + string(a.Disposition) + prefixed(" ", a.Target) + prefixed(" ", ownWords(a.Reason))
}

func (a Ack) decision() string {
	switch a.Disposition {
	case Fixed:
		return "Fixed in " + shortSHA(a.Target)
	case Wontfix:
		return "Will not be fixed"
	case FalsePositive:
		return "False positive"
	case Duplicate:
		return "Duplicate of " + a.Target
	case Dispute:
	}
	return "Disputed"
}

var (
	webAddress = regexp.MustCompile(`^\W*https?://[^<]*$`)
	tagOpener  = regexp.MustCompile(`(<)([\pL/!?])`)
)

// ownWords makes a person's reason one line that wakes no bot and opens no HTML. Unlike quoted
// text it keeps its Markdown, links and references, which are the evidence.
func ownWords(reason string) string {
	words := strings.Fields(Line(reason))
	for i, word := range words {
		if webAddress.MatchString(word) {
			words[i] = encodeCommands(strings.ReplaceAll(word, "@", "%40"))
		}
	}
	line := strings.Join(words, " ")
	for _, live := range append([]*regexp.Regexp{tagOpener}, wakesBots...) {
		line = part(live, line)
	}
	return line
}

// PostedIn finds the messages that give one of the findings this very disposition.
func (a Ack) PostedIn(snapshot *schema.Snapshot) []Message {
	decided := asPasted(a.firstLine())
	return slices.DeleteFunc(messagesIn(snapshot), func(m Message) bool {
		first, rest, _ := strings.Cut(strings.TrimSpace(m.Text), "\n")
		return asPasted(first) != decided || !slices.ContainsFunc(a.Findings, func(f schema.Finding) bool {
			return strings.Contains(rest, adjudicator.AckMarker(f))
		})
	})
}
