package report

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"adjudicate/cmd/internal/ledger"
)

func (w weekly) text(colour bool) []byte {
	s := &screen{colour: colour}
	s.heading("Ledger review, " + periodName(w.Current.Period))
	s.paragraph("", cell{text: w.Headline()})
	if elsewhere := w.Elsewhere(); elsewhere != "" {
		s.paragraph("", cell{text: elsewhere + " " + w.Flag()})
	}
	if damage := w.DamageNote(); damage != "" {
		s.paragraph("", cell{text: damage, ink: yellow})
	}
	if w.Current.PullRequests+w.Previous.PullRequests > 0 {
		w.writeFigures(s)
	}
	w.writeCauses(s)
	w.writeOverrides(s)
	if w.HasTrend() {
		w.writeTrend(s)
	}
	return s.bytes()
}

func tallyCell(n int) cell { return cell{text: strconv.Itoa(n), right: true} }

func (w weekly) writeFigures(s *screen) {
	rows := [][]cell{header("", "This period", "Before")}
	for _, figure := range w.Figures() {
		rows = append(rows, []cell{{text: figure.Name}, tallyCell(figure.Current), tallyCell(figure.Previous)})
	}
	s.gap()
	s.table("  ", rows)
}

const maxWeeklyDetail = 170

func (w weekly) writeCauses(s *screen) {
	if len(w.Causes) > 0 {
		s.heading("What repeats, and the change that prevents it")
	}
	for i, repeat := range w.TopCauses() {
		if i > 0 {
			s.gap()
		}
		s.paragraph(fmt.Sprintf("%3d. ", i+1), cell{ink: bold, text: fmt.Sprintf("%s, %s: %s (%s), %d before",
			repeat.Subject, repeat.Cause, count(repeat.PullRequests, "pull request"), breakdown(repeat.Tally), repeat.Previous)})
		s.paragraph("     Set-up: ", cell{text: setUpOf(repeat)})
		if repeat.Detail != "" {
			s.paragraph("     Latest: ", cell{text: truncate(repeat.Detail, maxWeeklyDetail), ink: faint})
		}
		s.paragraph("     Where:  ", cell{text: refNames(repeat.Where), ink: faint})
	}
	for _, note := range []string{w.MoreCauses(), w.Gone()} {
		if note != "" {
			s.gap()
			s.paragraph("  ", cell{text: note})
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

func (w weekly) writeOverrides(s *screen) {
	if len(w.Overrides) > 0 {
		s.heading("Overrides")
	}
	for _, decision := range w.Overrides {
		s.paragraph("  ", cell{text: fmt.Sprintf("%s by %s, %s", refName(decision.Ref), decision.By, minute(decision.OccurredAt))})
		s.paragraph("     Reason: ", cell{text: decision.Reason})
		s.paragraph("     Over:   ", cell{text: obstacleNames(decision.Against), ink: faint})
	}
}

// maxBarColumns is the longest bar of the trend. Up to it, one character is one pull request.
const maxBarColumns = 32

func (w weekly) writeTrend(s *screen) {
	s.heading("Pull requests by week")
	rows := [][]cell{header("Week from", "█ Merged", "▓ Overridden", "▒ Auto-merge", "░ Stopped")}
	scale := max(w.busiestWeek(), maxBarColumns)
	for _, week := range w.Weeks {
		row, drawn := []cell{{text: week.Since.Format(time.DateOnly)}}, ""
		for i, n := range byOutcome(week.Tally) {
			row = append(row, tallyCell(n))
			drawn += strings.Repeat(outcomeStyles[i].glyph, (n*maxBarColumns+scale-1)/scale)
		}
		rows = append(rows, append(row, cell{text: drawn}))
	}
	s.table("  ", rows)
}
