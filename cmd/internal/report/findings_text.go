package report

import (
	"fmt"
	"regexp"
	"strings"
	"text/template"

	"adjudicate/cmd/internal/render"
	"adjudicate/schema"
)

// findingGroup is the findings under one heading.
type findingGroup struct {
	Heading  string
	Concerns []Concern
}

func (f Findings) groups() []findingGroup {
	type rule struct {
		heading string
		fits    func(Concern) bool
	}
	changed := func(how change) func(Concern) bool { return func(c Concern) bool { return c.Change == how } }
	rules := []rule{
		{"New", changed(changeNew)},
		{"Edited, so they need fresh triage", changed(changeEdited)},
		{"Reopened", changed(changeReopened)},
		{"Answered or otherwise updated", changed(changeUpdated)},
		{"Settled", changed(changeSettled)},
		{"Gone: deleted, or not read this time", changed(changeGone)},
	}
	if f.Since == nil {
		rules = []rule{
			{"Blocking", func(c Concern) bool { return c.Kind != kindLate && c.Blocking }},
			{"Not settled, and not blocking", func(c Concern) bool { return c.Kind != kindLate && !c.Blocking && unsettled(c.Finding) }},
			{"Settled", func(c Concern) bool { return c.Kind != kindLate && !c.Blocking && c.Status.Settled() }},
			{"Posted after the merge", func(c Concern) bool { return c.Kind == kindLate }},
		}
	}
	var groups []findingGroup
	for _, rule := range rules {
		var members []Concern
		for _, concern := range f.Findings {
			if rule.fits(concern) {
				members = append(members, concern)
			}
		}
		if len(members) > 0 {
			groups = append(groups, findingGroup{fmt.Sprintf("%s (%d)", rule.heading, len(members)), members})
		}
	}
	return groups
}

// summary is the list in a sentence or two.
func (f Findings) summary() string {
	noun := "finding"
	if f.onlyBlocking {
		noun = "blocking finding"
	}
	total := render.Count(len(f.Findings), noun)
	switch {
	case f.Since != nil && f.Since.HeadMoved:
		return fmt.Sprintf("%s changed since %s. The head moved from %s.", total, render.Minute(f.Since.FetchedAt), render.ShortSHA(f.Since.HeadSHA))
	case f.Since != nil:
		return fmt.Sprintf("%s changed since %s. The head has not moved.", total, render.Minute(f.Since.FetchedAt))
	case f.onlyBlocking || len(f.Findings) == 0:
		return total + "."
	}
	return fmt.Sprintf("%s: %d blocking, %d settled.", total,
		countOf(f.Findings, func(c Concern) bool { return c.Blocking }),
		countOf(f.Findings, func(c Concern) bool { return c.Status.Settled() }))
}

// aside is what a concern's heading and status do not tell.
func aside(c Concern) string {
	var parts []string
	if c.Change != "" && c.Blocking {
		parts = append(parts, "blocking")
	}
	if c.PreviousStatus != "" && c.PreviousStatus != c.Status {
		parts = append(parts, "was "+string(c.PreviousStatus))
	}
	if c.Kind == kindOther {
		parts = append(parts, "not from a reviewer")
	}
	return strings.Join(append(parts, "revision "+render.ShortSHA(c.Revision)), ", ")
}

// deed says what a message is, after its author's login.
func deed(m Message) string {
	switch m.Kind {
	case messageReview:
		return "reviewed (" + string(m.State) + ")"
	case messageThreadComment:
		return "wrote in a thread"
	case messageReaction:
		return "reacted"
	case messageComment:
	}
	return "commented"
}

var unseenMarkup = regexp.MustCompile(`(?s)<!--.*?-->|</?(?:details|summary|blockquote|picture|source|img|strong|sub|br|a|p|h\d)\b[^<>]*>`)

// gist is the start of a comment as a reader sees it. Bots open theirs with hidden comments and tags.
func gist(body string) string {
	return render.Truncate(unseenMarkup.ReplaceAllString(body, " "), quoteColumns)
}

// Text is the list for a terminal.
func (f Findings) Text(colour bool) []byte {
	s := &render.Screen{Colour: colour}
	s.Heading(pullRequestAt(f.Repo, f.Number, f.HeadSHA))
	s.Paragraph("", render.Cell{Text: f.summary()})
	for _, group := range f.groups() {
		s.Heading(group.Heading)
		for _, concern := range group.Concerns {
			writeFinding(s, "  ", concern.Finding, aside(concern))
			writeResponse(s, strings.Repeat(" ", render.Width(concern.ID)+4), concern.Response)
			s.Gap()
		}
	}
	if len(f.Messages) > 0 {
		s.Heading(fmt.Sprintf("Other comments, reviews and reactions (%d)", len(f.Messages)))
	}
	for _, message := range f.Messages {
		writeMessage(s, message)
	}
	writeRemarks(s, f.Caveats)
	if countOf(f.Findings, func(c Concern) bool { return c.Blocking }) > 0 && f.State == schema.StateOpen {
		s.Gap()
		s.Paragraph("", render.Cell{Text: "To settle one: adjudicate ack SNAPSHOT ID --as KIND --reason TEXT"})
	}
	return s.Bytes()
}

func writeResponse(s *render.Screen, indent string, response *schema.Response) {
	if response != nil {
		s.Paragraph(indent, render.Cell{Text: response.By + " answered " + quoted(gist(response.Text))})
	}
}

func writeMessage(s *render.Screen, m Message) {
	line := m.By + " " + deed(m)
	if !m.At.IsZero() {
		line += ", " + render.Minute(m.At)
	}
	s.Paragraph("  - ", render.Cell{Text: line + prefixed(": ", gist(m.Text))})
	s.Link("    ", m.URL)
}

// Markdown is the list as tables. It quotes reviewers, so it ends in the marker of a note.
func (f Findings) Markdown() ([]byte, error) {
	funcs := template.FuncMap{
		"groups": Findings.groups, "summary": Findings.summary,
		"aside": aside, "gist": gist, "deed": deed, "location": location, "standing": standing,
	}
	content, err := render.Markdown(templates, "findings.md.tmpl", funcs, f)
	if err != nil {
		return nil, err
	}
	return fmt.Appendf(content, "\n%s\n", noteMarker(f.Repo, f.Number, f.HeadSHA, string(content))), nil
}
