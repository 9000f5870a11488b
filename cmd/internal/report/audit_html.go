package report

import (
	"html/template"
	"slices"

	"adjudicate/cmd/internal/audit"
)

func (a auditView) page() ([]byte, error) {
	return renderPage("audit.html.tmpl", template.FuncMap{"percent": percent, "chart": a.chart, "causeTable": a.causeTable}, a)
}

var classFills = map[audit.Class]fill{
	audit.Blocked: fillSolidRed, audit.Unreviewed: fillHatchOrange, audit.PartlyReviewed: fillCrossPurple, audit.Checks: fillLinesAmber,
	audit.Unknown: fillDotsGrey, audit.Exempt: fillBarsTeal, audit.Earned: fillPaleBlue,
}

// maxChartWeeks keeps one merge with a wrong year from squeezing all other bars to nothing.
const maxChartWeeks = 156

func (a auditView) chart() chart {
	c := chart{Title: "Merges by class"}
	for _, class := range audit.Classes() {
		c.Series = append(c.Series, chartSeries{string(class), classFills[class]})
	}
	rest := a.Weeks
	for start := rest[len(rest)-1].Start; len(rest) > 0; start = start.AddDate(0, 0, -7) {
		if len(c.Weeks) == maxChartWeeks {
			c.Title += ", over the last three years"
			break
		}
		var totals audit.Totals
		if last := len(rest) - 1; rest[last].Start.Equal(start) {
			totals, rest = rest[last].Totals, rest[:last]
		}
		week := chartWeek{Start: start}
		for _, class := range audit.Classes() {
			week.Counts = append(week.Counts, totals.Of(class))
		}
		c.Weeks = append(c.Weeks, week)
	}
	slices.Reverse(c.Weeks)
	return c
}

func (a auditView) causeTable() causeTable {
	var counts []causeCount
	for _, cause := range a.Causes {
		for _, subject := range cause.Subjects {
			counts = append(counts, causeCount{audit.DisplayName(subject.Name), cause.Cause, subject.Merges})
		}
	}
	return newCauseTable(counts)
}

// Passed lists the exempt and the earned merges.
func (a auditView) Passed() []*audit.Merge { return a.Merges[a.Totals.Unearned+a.Totals.Unknown:] }

// mergeEntry is a row in a list of merges.
type mergeEntry struct {
	*audit.Merge
	Name, Story string
}

// Entry gives the template of a row all that it needs.
func (a auditView) Entry(m *audit.Merge) mergeEntry {
	return mergeEntry{m, a.Name(m.PullRequest), a.Story(m)}
}
