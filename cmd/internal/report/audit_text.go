package report

import (
	"fmt"
	"time"
)

func (a auditView) text(colour bool) []byte {
	s := &screen{colour: colour}
	s.heading(a.Title() + prefixed(", ", a.Days()))
	stress := yellow
	if a.Totals.Unearned > 0 {
		stress = red
	} else if a.Totals.Earned > 0 && a.Totals.Unknown+len(a.Gaps()) == 0 {
		stress = green
	}
	s.paragraph("", cell{text: a.Headline(), ink: stress})
	for _, gap := range a.Gaps() {
		s.paragraph("", cell{text: gap, ink: yellow})
	}
	a.writeMerges(s)
	a.writeCauses(s)
	for _, b := range a.ShareTables() {
		s.shareTable(b)
	}
	a.writeGaps(s)
	s.gap()
	for _, remark := range a.Remarks() {
		s.paragraph("", cell{text: remark, ink: faint})
	}
	return s.bytes()
}

func (a auditView) writeMerges(s *screen) {
	for _, group := range a.Groups() {
		s.heading(group.Heading())
		for _, m := range group.Merges {
			s.paragraph("- ", cell{text: a.Name(m.PullRequest) + " " + a.Story(m)})
			s.link("  ", m.URL)
		}
	}
	if len(a.LateFindings) > 0 {
		s.heading(fmt.Sprintf("Late findings (%d): blocking, posted after the merge, and still open", len(a.LateFindings)))
	}
	for _, finding := range a.LateFindings {
		s.paragraph("- ", cell{text: a.Name(finding.PullRequest) + " " + a.Arrival(finding)})
		s.link("  ", finding.URL)
	}
}

func (a auditView) writeCauses(s *screen) {
	if len(a.Causes) == 0 {
		return
	}
	s.heading("Causes of the unearned merges, and what prevents each")
	digits := len(fmt.Sprint(a.Causes[0].Merges))
	for _, cause := range a.Causes {
		s.paragraph(fmt.Sprintf("  %*d  ", digits, cause.Merges), cell{text: string(cause.Cause) + ": " + a.Subjects(cause)})
		for _, change := range cause.SetUp {
			s.paragraph(fmt.Sprintf("  %*s  ", digits, ""), cell{text: change, ink: faint})
		}
	}
}

func (s *screen) shareTable(b shareTable) {
	s.heading(b.Heading)
	rows := [][]cell{header(b.Columns...)}
	for _, texts := range b.Rows {
		row := make([]cell, len(texts))
		for i, text := range texts {
			row[i] = cell{text: text, right: i > 0}
		}
		rows = append(rows, row)
	}
	s.table("  ", rows)
}

func (a auditView) writeGaps(s *screen) {
	if len(a.Missing) > 0 {
		s.heading(fmt.Sprintf("No snapshot (%d): run the same bulk fetch again, which saves only what is missing", len(a.Missing)))
	}
	for _, m := range a.Missing {
		s.paragraph("- ", cell{text: a.Name(m.PullRequest) + " merged on " + m.MergedAt.Format(time.DateOnly) + prefixed("; the fetch failed: ", m.Failure)})
		s.link("  ", m.URL)
	}
	if len(a.Unreadable) > 0 {
		s.heading(fmt.Sprintf("Unreadable (%d)", len(a.Unreadable)))
	}
	for _, file := range a.Unreadable {
		s.paragraph("- ", cell{text: file.Path + ": " + file.Error})
	}
}
