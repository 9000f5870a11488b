package findings

import (
	"cmp"
	"slices"
	"strings"

	"adjudicate/cmd/internal/render"
	"adjudicate/schema"
)

// Unsettled reports whether a finding is still to be dealt with, whether or not it blocks.
func Unsettled(f schema.Finding) bool { return !f.Status.Settled() }

// Blocking reports whether a finding stands against the merge.
func Blocking(f schema.Finding) bool { return f.Blocking }

// Urgent picks findings, the most urgent first.
func Urgent(findings []schema.Finding, keep func(schema.Finding) bool) []schema.Finding {
	kept := slices.DeleteFunc(slices.Clone(findings), func(f schema.Finding) bool { return !keep(f) })
	slices.SortStableFunc(kept, byUrgency)
	return kept
}

// byUrgency orders findings: blocking before unsettled before settled, and the gravest first.
func byUrgency(a, b schema.Finding) int {
	return cmp.Or(
		trueFirst(a.Blocking, b.Blocking),
		trueFirst(Unsettled(a), Unsettled(b)),
		trueFirst(a.Severity.AtLeast(b.Severity), b.Severity.AtLeast(a.Severity)),
	)
}

func trueFirst(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return -1
	}
	return 1
}

// Write shows one finding on a terminal. The extras, if any, follow its place.
func Write(s *render.Screen, indent string, f schema.Finding, extras string) {
	s.Paragraph(indent+f.ID+"  ", render.Cell{Text: render.Truncate(f.Title, 150)})
	indent += strings.Repeat(" ", render.Width(f.ID)+2)
	s.Paragraph(indent, render.Cell{Text: string(f.Severity) + ", " + Status(f) + render.Prefixed(", from ", f.Reviewer) + place(f) + render.Prefixed(", ", extras)})
	s.Link(indent, f.URL)
	if f.Objection != nil { // the status quotes it
		s.Link(indent, f.Objection.URL)
	}
}

// Status is a finding's status, with the reason for it.
func Status(f schema.Finding) string {
	if f.Why == "" {
		return string(f.Status)
	}
	return string(f.Status) + " (" + render.Truncate(f.Why, 2*render.QuoteColumns) + ")"
}

func place(f schema.Finding) string {
	text := render.Prefixed(", at ", render.Truncate(render.Location(f.Path, f.Line), 200))
	if f.ThreadID == "" && f.Place != "" {
		text += ", in " + render.Quoted(render.Truncate(f.Place, 60))
	}
	return text
}
