package weekly

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"adjudicate/cmd/internal/render"
)

func (v view) text(colour bool) []byte {
	s := &render.Screen{Colour: colour}
	s.Heading("Ledger review, " + periodName(v.Current.Period))
	s.Paragraph("", render.Cell{Text: v.Headline()})
	if v.Elsewhere() != "" {
		s.Paragraph("", render.Cell{Text: v.Elsewhere() + " " + v.Flag()})
	}
	for _, caveat := range v.Caveats() {
		s.Paragraph("", render.Cell{Text: caveat, Ink: render.Yellow})
	}
	if len(v.Damaged) > 0 {
		s.Paragraph("", render.Cell{Text: v.DamageNote(), Ink: render.Yellow})
	}
	if v.Current.PullRequests+v.Previous.PullRequests > 0 {
		v.writeFigures(s)
	}
	v.writeCauses(s)
	v.writeResolved(s)
	v.writeOverrides(s)
	if v.HasTrend() {
		v.writeTrend(s)
	}
	return s.Bytes()
}

func tallyCell(n int) render.Cell { return render.Cell{Text: strconv.Itoa(n), Right: true} }

func (v view) writeFigures(s *render.Screen) {
	rows := [][]render.Cell{render.Header("", "This period", "Before")}
	for _, figure := range v.Figures() {
		rows = append(rows, []render.Cell{{Text: figure.Name}, tallyCell(figure.Current), tallyCell(figure.Previous)})
	}
	s.Gap()
	s.Table("  ", rows)
}

const maxDetail = 170

func (v view) writeCauses(s *render.Screen) {
	if len(v.Causes) > 0 {
		s.Heading("What repeats, and the change that prevents it")
	}
	for i, repeat := range v.TopCauses() {
		if i > 0 {
			s.Gap()
		}
		s.Paragraph(fmt.Sprintf("%3d. ", i+1), render.Cell{Ink: render.Bold, Text: fmt.Sprintf("%s, %s: %s (%s), %d before",
			repeat.Subject, repeat.Cause, render.Count(repeat.PullRequests, "pull request"), breakdown(repeat.Tally), repeat.Previous)})
		s.Paragraph("     Set-up: ", render.Cell{Text: setUpOf(repeat)})
		if repeat.Detail != "" {
			s.Paragraph("     Latest: ", render.Cell{Text: render.Truncate(repeat.Detail, maxDetail), Ink: render.Faint})
		}
		s.Paragraph("     Where:  ", render.Cell{Text: refNames(repeat.Where, repeat.PullRequests), Ink: render.Faint})
	}
	for _, note := range []string{v.MoreCauses(), v.Gone()} {
		if note != "" {
			s.Gap()
			s.Paragraph("  ", render.Cell{Text: note})
		}
	}
}

// refNames names a repository again only where it changes.
func refNames(refs []Ref, total int) string {
	var names []string
	for i, ref := range firstRefs(refs) {
		if i > 0 && ref.Repo == refs[i-1].Repo {
			ref.Repo = ""
		}
		names = append(names, refName(ref))
	}
	return strings.Join(names, ", ") + moreRefs(refs, total)
}

func (v view) writeResolved(s *render.Screen) {
	if len(v.Resolved) > 0 {
		s.Heading("Dealt with")
	}
	for _, resolved := range v.TopResolved() {
		s.Paragraph("  ", render.Cell{Text: fmt.Sprintf("%s, %s: %s", resolved.Subject, resolved.Cause, refNames(resolved.Where, len(resolved.Where)))})
		s.Paragraph("     Resolution: ", render.Cell{Text: resolved.Resolution})
	}
	if v.MoreResolved() != "" {
		s.Paragraph("  ", render.Cell{Text: v.MoreResolved()})
	}
}

func (v view) writeOverrides(s *render.Screen) {
	if len(v.Overrides) > 0 {
		s.Heading("Overrides")
	}
	for _, decision := range v.Overrides {
		s.Paragraph("  ", render.Cell{Text: fmt.Sprintf("%s by %s, %s", refName(decision.Ref), decision.By, render.Minute(decision.OccurredAt))})
		s.Paragraph("     Reason: ", render.Cell{Text: decision.Reason})
		s.Paragraph("     Over:   ", render.Cell{Text: obstacleNames(decision.Against), Ink: render.Faint})
	}
}

// maxBarColumns is the longest bar of the trend. Up to it, one character is one pull request.
const maxBarColumns = 32

func (v view) writeTrend(s *render.Screen) {
	s.Heading("Pull requests by week")
	rows := [][]render.Cell{render.Header("Week from", "█ Merged", "▓ Overridden", "▒ Auto-merge", "░ Stopped")}
	columns := maxBarColumns
	if v.HasMerges() {
		rows[0], columns = append(rows[0], render.Header("Of all merges")...), maxBarColumns-len("  Of all merges")
	}
	scale := max(v.busiestWeek(), columns)
	for _, week := range v.Weeks {
		row, drawn := []render.Cell{{Text: week.Since.Format(time.DateOnly)}}, ""
		for i, n := range byOutcome(week.Tally) {
			row = append(row, tallyCell(n))
			drawn += strings.Repeat(outcomeStyles[i].glyph, (n*columns+scale-1)/scale)
		}
		if v.HasMerges() {
			row = append(row, render.Cell{Text: shareOf(week), Right: true})
		}
		rows = append(rows, append(row, render.Cell{Text: drawn}))
	}
	s.Table("  ", rows)
}
