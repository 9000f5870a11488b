package audit

import (
	"fmt"
	"strings"

	"adjudicate/cmd/internal/render"
)

func (v view) text(colour bool) []byte {
	s := &render.Screen{Colour: colour}
	v.writeAnswer(s)
	v.writeChanges(s)
	for _, l := range v.Worst() {
		v.writeList(s, l)
	}
	s.More("", v.MoreMerges(), "--all")
	for _, l := range v.Lists() {
		if v.most > shortList {
			v.writeList(s, l)
		} else {
			v.writeBriefly(s, l)
		}
	}
	for _, t := range v.Tables() {
		writeTable(s, t)
	}
	s.Gap()
	remarks := v.Remarks()
	if v.Shortened() {
		remarks = append(remarks, "--all lists the rest.")
	}
	v.write(s, "", render.Cell{Text: strings.Join(remarks, " "), Ink: render.Faint}, 5)
	s.Paragraph("", render.Cell{Text: "Evidence SHA-256: " + v.EvidenceSHA256, Ink: render.Faint})
	return s.Bytes()
}

// write is a paragraph that ends after so many lines, unless --all is given.
func (v view) write(s *render.Screen, prefix string, c render.Cell, most int) {
	if c.Text == "" {
		return
	}
	width := render.ScreenWidth - render.Width(prefix)
	if lines := render.Wrap(c.Text, width); len(lines) > most && !v.All() {
		c.Text = strings.Join(lines[:most-1], " ") + " " + render.Truncate(strings.Join(lines[most-1:], " "), width)
	}
	s.Paragraph(prefix, c)
}

func (v view) writeAnswer(s *render.Screen) {
	s.Heading(v.Title() + render.Prefixed(", ", v.Days()))
	v.write(s, "", render.Cell{Text: v.NarrowedBy(), Ink: render.Yellow}, 2)
	notices := v.Notices()
	stress := render.Yellow
	if v.Totals.Unearned > 0 {
		stress = render.Red
	} else if v.Totals.Earned > 0 && v.Totals.Unknown+len(notices) == 0 {
		stress = render.Green
	}
	s.Paragraph("", render.Cell{Text: v.Headline(), Ink: stress})
	s.Labelled("", v.Trend())
	v.write(s, "", render.Cell{Text: strings.Join(notices, " "), Ink: render.Yellow}, 5)
	for _, line := range v.Breakdown() {
		s.Labelled("", line)
	}
}

func (v view) writeChanges(s *render.Screen) {
	changes := v.Changes()
	if len(changes.Items) == 0 {
		return
	}
	s.Heading(headingOf("Set-up changes", len(changes.Items), len(v.changes)) + ", by the unearned merges that each prevents")
	digits := len(fmt.Sprint(changes.Items[0].Merges))
	for _, c := range changes.Items {
		v.write(s, fmt.Sprintf("  %*d  ", digits, c.Merges), render.Cell{Text: c.SetUp}, 3)
		v.write(s, fmt.Sprintf("  %*s  ", digits, ""), render.Cell{Text: c.What, Ink: render.Faint}, 1)
	}
}

func (v view) writeList(s *render.Screen, l list) {
	s.Heading(l.Heading())
	for _, e := range l.Entries {
		v.write(s, "- ", render.Cell{Text: e.Name + " " + e.Text}, 2)
		v.write(s, "  ", render.Cell{Text: e.Override}, 1)
		s.Link("  ", e.URL+render.Prefixed(" · ", e.Approved))
	}
}

// shortList is the length at which a list gives up its links, to keep its entries.
const shortList = 3

func (v view) writeBriefly(s *render.Screen, l list) {
	s.Heading(l.Heading())
	for _, e := range l.Entries {
		v.write(s, "- ", render.Cell{Text: e.Name + " " + e.Text}, 1)
	}
}

func writeTable(s *render.Screen, t table) {
	s.Heading(t.Heading)
	rows := [][]render.Cell{render.Header(t.Columns...)}
	for _, texts := range t.Rows {
		row := make([]render.Cell, len(texts))
		for i, text := range texts {
			row[i] = render.Cell{Text: text, Right: i > 0}
		}
		rows = append(rows, row)
	}
	s.Table("  ", rows)
}
