package audit

import (
	"html/template"
	"slices"

	"adjudicate/cmd/internal/render"
)

func (a view) page() ([]byte, error) {
	return render.Page(templates, "audit.html.tmpl", template.FuncMap{"percent": percent, "chart": a.chart, "causeTable": a.causeTable}, a)
}

var classFills = map[Class]render.Fill{
	Blocked: render.FillSolidRed, Unreviewed: render.FillHatchOrange, PartlyReviewed: render.FillCrossPurple, Checks: render.FillLinesAmber,
	Unknown: render.FillDotsGrey, Exempt: render.FillBarsTeal, Earned: render.FillPaleBlue,
}

// maxChartWeeks keeps one merge with a wrong year from squeezing all other bars to nothing.
const maxChartWeeks = 156

func (a view) chart() render.Chart {
	c := render.Chart{Title: "Merges by class"}
	for _, class := range Classes() {
		c.Series = append(c.Series, render.ChartSeries{Name: string(class), Fill: classFills[class]})
	}
	rest := a.Weeks
	for start := rest[len(rest)-1].Start; len(rest) > 0; start = start.AddDate(0, 0, -7) {
		if len(c.Weeks) == maxChartWeeks {
			c.Title += ", over the last three years"
			break
		}
		var totals Totals
		if last := len(rest) - 1; rest[last].Start.Equal(start) {
			totals, rest = rest[last].Totals, rest[:last]
		}
		week := render.ChartWeek{Start: start}
		for _, class := range Classes() {
			week.Counts = append(week.Counts, totals.Of(class))
		}
		c.Weeks = append(c.Weeks, week)
	}
	slices.Reverse(c.Weeks)
	return c
}

func (a view) causeTable() render.CauseTable {
	var counts []render.CauseCount
	for _, cause := range a.Causes {
		for _, subject := range cause.Subjects {
			counts = append(counts, render.CauseCount{Subject: displayName(subject.Name), Cause: cause.Cause, Count: subject.Merges})
		}
	}
	return render.NewCauseTable(counts)
}

// Passed lists the exempt and the earned merges.
func (a view) Passed() []*Merge { return a.Merges[a.Totals.Unearned+a.Totals.Unknown:] }

// mergeEntry is a row in a list of merges.
type mergeEntry struct {
	*Merge
	Name string
}

// Entry gives the template of a row all that it needs.
func (a view) Entry(m *Merge) mergeEntry {
	return mergeEntry{m, a.Name(m.PullRequest)}
}
