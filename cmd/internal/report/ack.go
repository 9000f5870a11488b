package report

import (
	"fmt"
	"slices"
	"strings"
	"text/template"

	"adjudicate/adjudicator"
	"adjudicate/cmd/internal/render"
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
	comment, err := render.Markdown(templates, "ack.md.tmpl", funcs, a)
	if len(comment) > maxComment {
		return "", fmt.Errorf("the comment would be longer than GitHub's %d characters; give fewer ids or a shorter reason", maxComment)
	}
	return string(comment), err
}

func (a Ack) firstLine() string {
	return "/" + string(a.Disposition) + prefixed(" ", a.Target) + prefixed(" ", render.OwnWords(a.Reason))
}

func (a Ack) decision() string {
	switch a.Disposition {
	case Fixed:
		return "Fixed in " + render.ShortSHA(a.Target)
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
