package findings

import (
	"embed"
	"fmt"
	"regexp"
	"strings"
	"text/template"

	"adjudicate/cmd/internal/posts"
	"adjudicate/cmd/internal/render"
	"adjudicate/schema"
)

//go:embed templates
var templates embed.FS

// Render writes the list as text, Markdown or JSON.
func (l List) Render(format render.Format, colour bool) ([]byte, error) {
	switch format {
	case render.FormatJSON:
		return render.JSON(l)
	case render.FormatMarkdown:
		return l.markdown()
	default:
		return l.text(colour), nil
	}
}

// group is the findings under one heading.
type group struct {
	Heading string
	Entries []Entry
}

func (l List) groups() []group {
	type rule struct {
		heading string
		fits    func(Entry) bool
	}
	changed := func(how change) func(Entry) bool { return func(e Entry) bool { return e.Change == how } }
	rules := []rule{
		{"New", changed(changeNew)},
		{"Edited, so they need fresh triage", changed(changeEdited)},
		{"Reopened", changed(changeReopened)},
		{"Answered or otherwise updated", changed(changeUpdated)},
		{"Settled", changed(changeSettled)},
		{"Gone: deleted, or not read this time", changed(changeGone)},
	}
	if l.Since == nil {
		rules = []rule{
			{"Blocking", func(e Entry) bool { return e.Kind != KindLate && e.Blocking }},
			{"Not settled, and not blocking", func(e Entry) bool { return e.Kind != KindLate && !e.Blocking && Unsettled(e.Finding) }},
			{"Settled", func(e Entry) bool { return e.Kind != KindLate && !e.Blocking && e.Status.Settled() }},
			{"Posted after the merge", func(e Entry) bool { return e.Kind == KindLate }},
		}
	}
	var groups []group
	for _, rule := range rules {
		var members []Entry
		for _, entry := range l.Findings {
			if rule.fits(entry) {
				members = append(members, entry)
			}
		}
		if len(members) > 0 {
			groups = append(groups, group{fmt.Sprintf("%s (%d)", rule.heading, len(members)), members})
		}
	}
	return groups
}

// summary is the list in a sentence or two.
func (l List) summary() string {
	noun := "finding"
	if l.onlyBlocking {
		noun = "blocking finding"
	}
	total := render.Count(len(l.Findings), noun)
	switch {
	case l.Since != nil && l.Since.HeadMoved:
		return fmt.Sprintf("%s changed since %s. The head moved from %s.", total, render.Minute(l.Since.FetchedAt), render.ShortSHA(l.Since.HeadSHA))
	case l.Since != nil:
		return fmt.Sprintf("%s changed since %s. The head has not moved.", total, render.Minute(l.Since.FetchedAt))
	case l.onlyBlocking || len(l.Findings) == 0:
		return total + "."
	}
	return fmt.Sprintf("%s: %d blocking, %d settled.", total,
		render.CountOf(l.Findings, func(e Entry) bool { return e.Blocking }),
		render.CountOf(l.Findings, func(e Entry) bool { return e.Status.Settled() }))
}

// extras is what an entry's heading and status do not tell.
func extras(e Entry) string {
	var parts []string
	if e.Change != "" && e.Blocking {
		parts = append(parts, "blocking")
	}
	if e.PreviousStatus != "" && e.PreviousStatus != e.Status {
		parts = append(parts, "was "+string(e.PreviousStatus))
	}
	if e.Kind == KindOther {
		parts = append(parts, "not from a reviewer")
	}
	return strings.Join(append(parts, "revision "+render.ShortSHA(e.Revision)), ", ")
}

// verb says what a message is, after its author's login.
func verb(m posts.Post) string {
	switch m.Kind {
	case posts.Review:
		return "reviewed (" + string(m.State) + ")"
	case posts.ThreadComment:
		return "wrote in a thread"
	case posts.Reaction:
		return "reacted"
	case posts.Comment:
	}
	return "commented"
}

var unseenMarkup = regexp.MustCompile(`(?s)<!--.*?-->|</?(?:details|summary|blockquote|picture|source|img|strong|sub|br|a|p|h\d)\b[^<>]*>`)

// opening is the start of a comment as a reader sees it. Bots open theirs with hidden comments and tags.
func opening(body string) string {
	return render.Truncate(unseenMarkup.ReplaceAllString(body, " "), render.QuoteColumns)
}

func (l List) text(colour bool) []byte {
	s := &render.Screen{Colour: colour}
	s.Heading(render.PullRequestAt(l.Repo, l.Number, l.HeadSHA))
	s.Paragraph("", render.Cell{Text: l.summary()})
	for _, group := range l.groups() {
		s.Heading(group.Heading)
		for _, entry := range group.Entries {
			Write(s, "  ", entry.Finding, extras(entry))
			writeResponse(s, strings.Repeat(" ", render.Width(entry.ID)+4), entry.Response)
			s.Gap()
		}
	}
	if len(l.Messages) > 0 {
		s.Heading(fmt.Sprintf("Other comments, reviews and reactions (%d)", len(l.Messages)))
	}
	for _, message := range l.Messages {
		writeMessage(s, message)
	}
	s.Caveats(l.Caveats)
	if render.CountOf(l.Findings, func(e Entry) bool { return e.Blocking }) > 0 && l.State == schema.StateOpen {
		s.Gap()
		s.Labelled("To answer one:  ", "adjudicate ack SNAPSHOT ID --as KIND --reason TEXT")
		s.Labelled("To answer many: ", "adjudicate ack SNAPSHOT --from FILE, or --all in place of the id")
	}
	return s.Bytes()
}

func writeResponse(s *render.Screen, indent string, response *schema.Response) {
	if response != nil {
		s.Paragraph(indent, render.Cell{Text: response.By + " answered " + render.Quoted(opening(response.Text))})
	}
}

func writeMessage(s *render.Screen, m posts.Post) {
	line := m.By + " " + verb(m)
	if !m.At.IsZero() {
		line += ", " + render.Minute(m.At)
	}
	s.Paragraph("  - ", render.Cell{Text: line + render.Prefixed(": ", opening(m.Text))})
	s.Link("    ", m.URL)
}

// markdown is the list as tables. It quotes reviewers, so it ends in the marker of a note.
func (l List) markdown() ([]byte, error) {
	funcs := template.FuncMap{
		"groups": List.groups, "summary": List.summary,
		"extras": extras, "opening": opening, "verb": verb, "status": Status,
	}
	content, err := render.Markdown(templates, "findings.md.tmpl", funcs, l)
	if err != nil {
		return nil, err
	}
	return fmt.Appendf(content, "\n%s\n", posts.NoteMarker(l.Repo, l.Number, l.HeadSHA, string(content))), nil
}
