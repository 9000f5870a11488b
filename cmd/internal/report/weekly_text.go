package report

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"adjudicate/cmd/internal/ledger"
	"adjudicate/cmd/internal/render"
)

func (w weekly) text(colour bool) []byte {
	s := &render.Screen{Colour: colour}
	s.Heading("Ledger review, " + periodName(w.Current.Period))
	s.Paragraph("", render.Cell{Text: w.Headline()})
	if elsewhere := w.Elsewhere(); elsewhere != "" {
		s.Paragraph("", render.Cell{Text: elsewhere + " " + w.Flag()})
	}
	if damage := w.DamageNote(); damage != "" {
		s.Paragraph("", render.Cell{Text: damage, Ink: render.Yellow})
	}
	if w.Current.PullRequests+w.Previous.PullRequests > 0 {
		w.writeFigures(s)
	}
	w.writeCauses(s)
	w.writeOverrides(s)
	if w.HasTrend() {
		w.writeTrend(s)
	}
	return s.Bytes()
}

func tallyCell(n int) render.Cell { return render.Cell{Text: strconv.Itoa(n), Right: true} }

func (w weekly) writeFigures(s *render.Screen) {
	rows := [][]render.Cell{render.Header("", "This period", "Before")}
	for _, figure := range w.Figures() {
		rows = append(rows, []render.Cell{{Text: figure.Name}, tallyCell(figure.Current), tallyCell(figure.Previous)})
	}
	s.Gap()
	s.Table("  ", rows)
}

const maxWeeklyDetail = 170

func (w weekly) writeCauses(s *render.Screen) {
	if len(w.Causes) > 0 {
		s.Heading("What repeats, and the change that prevents it")
	}
	for i, repeat := range w.TopCauses() {
		if i > 0 {
			s.Gap()
		}
		s.Paragraph(fmt.Sprintf("%3d. ", i+1), render.Cell{Ink: render.Bold, Text: fmt.Sprintf("%s, %s: %s (%s), %d before",
			repeat.Subject, repeat.Cause, render.Count(repeat.PullRequests, "pull request"), breakdown(repeat.Tally), repeat.Previous)})
		s.Paragraph("     Set-up: ", render.Cell{Text: setUpOf(repeat)})
		if repeat.Detail != "" {
			s.Paragraph("     Latest: ", render.Cell{Text: render.Truncate(repeat.Detail, maxWeeklyDetail), Ink: render.Faint})
		}
		s.Paragraph("     Where:  ", render.Cell{Text: refNames(repeat.Where), Ink: render.Faint})
	}
	for _, note := range []string{w.MoreCauses(), w.Gone()} {
		if note != "" {
			s.Gap()
			s.Paragraph("  ", render.Cell{Text: note})
		}
	}
}

// refNames names a repository again only where it changes.
func refNames(refs []ledger.Ref) string {
	var names []string
	for i, ref := range firstRefs(refs) {
		if i > 0 && ref.Repo == refs[i-1].Repo {
			ref.Repo = ""
		}
		names = append(names, refName(ref))
	}
	return strings.Join(names, ", ") + moreRefs(refs)
}

func (w weekly) writeOverrides(s *render.Screen) {
	if len(w.Overrides) > 0 {
		s.Heading("Overrides")
	}
	for _, decision := range w.Overrides {
		s.Paragraph("  ", render.Cell{Text: fmt.Sprintf("%s by %s, %s", refName(decision.Ref), decision.By, render.Minute(decision.OccurredAt))})
		s.Paragraph("     Reason: ", render.Cell{Text: decision.Reason})
		s.Paragraph("     Over:   ", render.Cell{Text: obstacleNames(decision.Against), Ink: render.Faint})
	}
}

// maxBarColumns is the longest bar of the trend. Up to it, one character is one pull request.
const maxBarColumns = 32

func (w weekly) writeTrend(s *render.Screen) {
	s.Heading("Pull requests by week")
	rows := [][]render.Cell{render.Header("Week from", "█ Merged", "▓ Overridden", "▒ Auto-merge", "░ Stopped")}
	scale := max(w.busiestWeek(), maxBarColumns)
	for _, week := range w.Weeks {
		row, drawn := []render.Cell{{Text: week.Since.Format(time.DateOnly)}}, ""
		for i, n := range byOutcome(week.Tally) {
			row = append(row, tallyCell(n))
			drawn += strings.Repeat(outcomeStyles[i].glyph, (n*maxBarColumns+scale-1)/scale)
		}
		rows = append(rows, append(row, render.Cell{Text: drawn}))
	}
	s.Table("  ", rows)
}
