package ack

import (
	"embed"
	"fmt"
	"slices"
	"strings"
	"text/template"

	"adjudicate/adjudicator"
	"adjudicate/cmd/internal/posts"
	"adjudicate/cmd/internal/render"
	"adjudicate/schema"
)

//go:embed templates
var templates embed.FS

// Render writes the comment as Markdown, or the gh commands that post it.
func (a Ack) Render(format render.Format, _ bool) ([]byte, error) {
	if format == render.FormatGH {
		return a.commands()
	}
	comment, err := a.Comment()
	return []byte(comment), err
}

// Comment is the text for a person to post.
func (a Ack) Comment() (string, error) {
	funcs := template.FuncMap{"marker": adjudicator.AckMarker, "decision": Ack.decision, "firstLine": Ack.firstLine}
	comment, err := render.Markdown(templates, "ack.md.tmpl", funcs, a)
	if len(comment) > posts.MaxComment {
		return "", fmt.Errorf("the comment would be longer than GitHub's %d characters; give fewer ids or a shorter reason", posts.MaxComment)
	}
	return string(comment), err
}

func (a Ack) firstLine() string {
	return "/" + string(a.Disposition) + render.Prefixed(" ", a.Target) + render.Prefixed(" ", render.OwnWords(a.Reason))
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

// alreadyPosted finds the posts that give one of the findings this very disposition.
func (a Ack) alreadyPosted() []posts.Post {
	decided := posts.AsPasted(a.firstLine())
	return slices.DeleteFunc(posts.In(a.snapshot), func(m posts.Post) bool {
		first, rest, _ := strings.Cut(strings.TrimSpace(m.Text), "\n")
		return posts.AsPasted(first) != decided || !slices.ContainsFunc(a.Findings, func(f schema.Finding) bool {
			return strings.Contains(rest, adjudicator.AckMarker(f))
		})
	})
}
