package report

import (
	"html/template"
	"slices"

	"adjudicate/cmd/internal/audit"
	"adjudicate/cmd/internal/render"
)

func (a auditView) page() ([]byte, error) {
	return render.Page(templates, "audit.html.tmpl", template.FuncMap{"percent": percent, "chart": a.chart, "causeTable": a.causeTable}, a)
}

var classFills = map[audit.Class]render.Fill{
	audit.Blocked: render.FillSolidRed, audit.Unreviewed: render.FillHatchOrange, audit.PartlyReviewed: render.FillCrossPurple, audit.Checks: render.FillLinesAmber,
	audit.Unknown: render.FillDotsGrey, audit.Exempt: render.FillBarsTeal, audit.Earned: render.FillPaleBlue,
}

// maxChartWeeks keeps one merge with a wrong year from squeezing all other bars to nothing.
const maxChartWeeks = 156

func (a auditView) chart() render.Chart {
	c := render.Chart{Title: "Merges by class"}
	for _, class := range audit.Classes() {
		c.Series = append(c.Series, render.ChartSeries{Name: string(class), Fill: classFills[class]})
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
		week := render.ChartWeek{Start: start}
		for _, class := range audit.Classes() {
			week.Counts = append(week.Counts, totals.Of(class))
		}
		c.Weeks = append(c.Weeks, week)
	}
	slices.Reverse(c.Weeks)
	return c
}

func (a auditView) causeTable() render.CauseTable {
	var counts []render.CauseCount
	for _, cause := range a.Causes {
		for _, subject := range cause.Subjects {
			counts = append(counts, render.CauseCount{Subject: audit.DisplayName(subject.Name), Cause: cause.Cause, Count: subject.Merges})
		}
	}
	return render.NewCauseTable(counts)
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
