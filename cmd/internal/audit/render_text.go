package audit

import (
	"fmt"
	"time"

	"adjudicate/cmd/internal/render"
)

func (a view) text(colour bool) []byte {
	s := &render.Screen{Colour: colour}
	s.Heading(a.Title() + render.Prefixed(", ", a.Days()))
	stress := render.Yellow
	if a.Totals.Unearned > 0 {
		stress = render.Red
	} else if a.Totals.Earned > 0 && a.Totals.Unknown+len(a.Gaps()) == 0 {
		stress = render.Green
	}
	s.Paragraph("", render.Cell{Text: a.Headline(), Ink: stress})
	for _, gap := range a.Gaps() {
		s.Paragraph("", render.Cell{Text: gap, Ink: render.Yellow})
	}
	a.writeMerges(s)
	a.writeCauses(s)
	for _, b := range a.ShareTables() {
		writeShareTable(s, b)
	}
	a.writeGaps(s)
	s.Gap()
	for _, remark := range a.Remarks() {
		s.Paragraph("", render.Cell{Text: remark, Ink: render.Faint})
	}
	return s.Bytes()
}

func (a view) writeMerges(s *render.Screen) {
	for _, group := range a.Groups() {
		s.Heading(group.Heading())
		for _, m := range group.Merges {
			s.Paragraph("- ", render.Cell{Text: a.Name(m.PullRequest) + " " + m.Sentence()})
			s.Link("  ", m.URL)
		}
	}
	if len(a.LateFindings) > 0 {
		s.Heading(fmt.Sprintf("Late findings (%d): blocking, posted after the merge, and still open", len(a.LateFindings)))
	}
	for _, finding := range a.LateFindings {
		s.Paragraph("- ", render.Cell{Text: a.Name(finding.PullRequest) + " " + a.LateSentence(finding)})
		s.Link("  ", finding.URL)
	}
}

func (a view) writeCauses(s *render.Screen) {
	if len(a.Causes) == 0 {
		return
	}
	s.Heading("Causes of the unearned merges, and what prevents each")
	digits := len(fmt.Sprint(a.Causes[0].Merges))
	for _, cause := range a.Causes {
		s.Paragraph(fmt.Sprintf("  %*d  ", digits, cause.Merges), render.Cell{Text: string(cause.Cause) + ": " + a.Subjects(cause)})
		for _, change := range cause.SetUp {
			s.Paragraph(fmt.Sprintf("  %*s  ", digits, ""), render.Cell{Text: change, Ink: render.Faint})
		}
	}
}

func writeShareTable(s *render.Screen, b shareTable) {
	s.Heading(b.Heading)
	rows := [][]render.Cell{render.Header(b.Columns...)}
	for _, texts := range b.Rows {
		row := make([]render.Cell, len(texts))
		for i, text := range texts {
			row[i] = render.Cell{Text: text, Right: i > 0}
		}
		rows = append(rows, row)
	}
	s.Table("  ", rows)
}

func (a view) writeGaps(s *render.Screen) {
	if len(a.Missing) > 0 {
		s.Heading(fmt.Sprintf("No snapshot (%d): run the same bulk fetch again, which saves only what is missing", len(a.Missing)))
	}
	for _, m := range a.Missing {
		s.Paragraph("- ", render.Cell{Text: a.Name(m.PullRequest) + " merged on " + m.MergedAt.Format(time.DateOnly) + render.Prefixed("; the fetch failed: ", m.Failure)})
		s.Link("  ", m.URL)
	}
	if len(a.Unreadable) > 0 {
		s.Heading(fmt.Sprintf("Unreadable (%d)", len(a.Unreadable)))
	}
	for _, file := range a.Unreadable {
		s.Paragraph("- ", render.Cell{Text: file.Path + ": " + file.Error})
	}
}
