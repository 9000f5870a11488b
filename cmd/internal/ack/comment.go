package ack

import (
	"embed"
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

// comment is one text to post, and what it decides.
type comment struct {
	IDs    []string    `json:"ids"`             // the findings that it decides
	As     Disposition `json:"as"`              // the disposition
	Reason string      `json:"reason,omitzero"` // why
	Commit string      `json:"commit,omitzero"` // with fixed: the commit that holds the fix
	Of     string      `json:"of,omitzero"`     // with duplicate: the original's id
	Body   string      `json:"body"`            // the text to post
}

// commentsOf gives a comment for each ack, and more for one whose findings do not fit in one.
func commentsOf(acks ...Ack) ([]comment, error) {
	var all []comment
	for _, a := range acks {
		body, err := a.Body()
		switch {
		case err != nil:
			return nil, err
		case len(body) <= posts.MaxComment:
			all = append(all, a.comment(body))
			continue
		case len(a.Findings) <= 1:
			return nil, posts.ErrTooLong
		}
		first, second := a, a
		first.Findings, second.Findings = a.Findings[:len(a.Findings)/2], a.Findings[len(a.Findings)/2:]
		halves, err := commentsOf(first, second)
		if err != nil {
			return nil, err
		}
		all = append(all, halves...)
	}
	return all, nil
}

func (a Ack) comment(body string) comment {
	c := comment{IDs: ids(a.Findings), As: a.Disposition, Reason: a.Reason, Body: body}
	if a.Disposition == Fixed {
		c.Commit = a.Target
	} else {
		c.Of = a.Target
	}
	return c
}

// Body is the text for a person to post.
func (a Ack) Body() (string, error) {
	funcs := template.FuncMap{"marker": adjudicator.AckMarker, "heading": Ack.heading, "firstLine": Ack.firstLine}
	body, err := render.Markdown(templates, "ack.md.tmpl", funcs, a)
	return string(body), err
}

func (a Ack) firstLine() string {
	return "/" + string(a.Disposition) + render.Prefixed(" ", a.Target) + render.Prefixed(" ", render.OwnWords(a.Reason))
}

func (a Ack) heading() string {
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
func (a Ack) alreadyPosted(snapshot *schema.Snapshot) []posts.Post {
	decided := posts.AsPasted(a.firstLine())
	return slices.DeleteFunc(posts.In(snapshot), func(m posts.Post) bool {
		first, rest, _ := strings.Cut(strings.TrimSpace(m.Text), "\n")
		return posts.AsPasted(first) != decided || !slices.ContainsFunc(a.Findings, func(f schema.Finding) bool {
			return strings.Contains(rest, adjudicator.AckMarker(f))
		})
	})
}
