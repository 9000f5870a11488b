package audit

import (
	"html/template"
	"math"
	"slices"

	"adjudicate/cmd/internal/render"
)

func (v view) page(printLines func([]byte) error) error {
	v.most = unfolded
	return render.PrintPage(printLines, templates, "audit.html.tmpl", template.FuncMap{"percent": percent, "chart": v.chart}, v)
}

var classFills = map[Class]render.Fill{
	Blocked: render.FillSolidRed, Unreviewed: render.FillHatchOrange, PartlyReviewed: render.FillCrossPurple, Checks: render.FillLinesAmber,
	Unknown: render.FillDotsGrey, Exempt: render.FillBarsTeal, Earned: render.FillPaleBlue,
}

// maxChartWeeks keeps one merge with a wrong year from squeezing all other bars to nothing.
const maxChartWeeks = 156

func (v view) chart() render.Chart {
	c := render.Chart{Title: "Merges by class"}
	for _, class := range Classes() {
		c.Series = append(c.Series, render.ChartSeries{Name: string(class), Fill: classFills[class]})
	}
	rest := v.Weeks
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

// The page holds everything. What other formats leave out is folded.

// OtherChanges are those after [view.Changes].
func (v view) OtherChanges() []advice { return v.advice()[len(v.Changes().Items):] }

// foldedCauses shows the reviewers and holds with the most causes. Whole is nil where that is all of them.
type foldedCauses struct {
	First render.CauseTable
	Whole *render.CauseTable
}

// CauseTable sets reviewers and holds against causes.
func (v view) CauseTable() foldedCauses {
	var counts []render.CauseCount
	bySubject := map[string]int{}
	for _, cause := range causes(v.Merges, v.grouping) {
		for _, subject := range cause.Subjects {
			counts = append(counts, render.CauseCount{Subject: displayName(subject.Name), Cause: cause.Cause, Count: subject.Merges})
			bySubject[displayName(subject.Name)] += subject.Merges
		}
	}
	whole, first := render.NewCauseTable(counts), shown(v, render.MostFrequent(bySubject), unfolded)
	if first.More == 0 {
		return foldedCauses{First: whole}
	}
	counts = slices.DeleteFunc(counts, func(c render.CauseCount) bool { return !slices.Contains(first.Items, c.Subject) })
	return foldedCauses{render.NewCauseTable(counts), &whole}
}

// foldedList shows its first entries.
type foldedList struct {
	list
	First, Rest []entry
}

// unfolded is how many entries of a list or a table the page shows at once.
const unfolded = 5

// WholeLists are [view.Lists] with every entry.
func (v view) WholeLists() []foldedList {
	var lists []foldedList
	for _, l := range v.whole().Lists() {
		first := shown(v, l.Entries, unfolded).Items
		lists = append(lists, foldedList{l, first, l.Entries[len(first):]})
	}
	return lists
}

// foldedTable shows its first rows. Whole is nil where that is all of them.
type foldedTable struct {
	First table
	Whole *table
}

// WholeTables are [view.Tables] with every row.
func (v view) WholeTables() []foldedTable {
	var tables []foldedTable
	whole := v.whole().Tables()
	for i, first := range v.Tables() {
		folded := foldedTable{First: first}
		if len(first.Rows) < len(whole[i].Rows) {
			folded.Whole = &whole[i]
		}
		tables = append(tables, folded)
	}
	return tables
}

func (v view) whole() view {
	v.most = math.MaxInt32 / 2
	return v
}

// pageRow is a merge that unfolds to its evidence.
type pageRow struct {
	*Merge
	Entry    entry
	Evidence *evidence
	Proof    string
}

var proofWords = map[proof]string{
	unhashed: "with no hash in a listing", intact: "as fetch saved it", altered: "which is not the file that fetch saved",
}

func (v view) rows(merges []*Merge) []pageRow {
	rows := make([]pageRow, len(merges))
	for i, m := range merges {
		rows[i] = pageRow{m, v.mergeEntry(m), m.evidence, proofWords[m.proof]}
	}
	return rows
}

func (v view) worstOnPage() []*Merge { return render.FirstOf(v.needingALook(), worstMerges).Items }

// WorstRows are the worst merges.
func (v view) WorstRows() []pageRow { return v.rows(v.worstOnPage()) }

// classRows are some merges of one class.
type classRows struct {
	Class Class
	Rows  []pageRow
}

// OtherRows are all other merges, by class.
func (v view) OtherRows() []classRows {
	var all []classRows
	for _, group := range render.GroupBy(v.Merges[len(v.worstOnPage()):], classOf) {
		all = append(all, classRows{group[0].Class, v.rows(group)})
	}
	return all
}
