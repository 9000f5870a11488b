package audit

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"adjudicate/schema"
)

// table is names and their figures.
type table struct {
	Heading string
	Columns []string
	Rows    [][]string
}

// fewestReviewers is how many rows of reviewers are kept, however long the report.
const fewestReviewers = 4

// Tables has the reviewers and, where there are several, the repositories. With --all it has the weeks too.
func (v view) Tables() []table {
	tables := []table{v.reviewerTable()}
	if len(v.Repositories) > 1 {
		tables = append(tables, v.repositoryTable())
	}
	if v.All() {
		tables = append(tables, v.weekTable())
	}
	return slices.DeleteFunc(tables, func(t table) bool { return len(t.Rows) == 0 })
}

func figures(name string, counts ...int) []string {
	cells := []string{name}
	for _, n := range counts {
		cells = append(cells, fmt.Sprint(n))
	}
	return cells
}

func headingOf(title string, rows, total int) string {
	if rows < total {
		return fmt.Sprintf("%s (%s)", title, partOf(rows, total))
	}
	return title
}

// reviewerTable has the bots first, the busiest at the top, and then the people.
func (v view) reviewerTable() table {
	var bots, people []Reviewer
	for _, r := range v.reviewers {
		if r.Kind == schema.KindPerson {
			people = append(people, r)
		} else {
			bots = append(bots, r)
		}
	}
	rows := slices.Concat(shown(v, bots, fewestReviewers+v.most).Items, people)
	t := table{
		Heading: headingOf("By reviewer", len(rows), len(v.reviewers)) + ": verdicts at the merge, and what had become of the findings",
		Columns: []string{"Reviewer", "Merges", "Earned", "Blocked", "Refused", "Stale", "Findings", "Fixed", "Declined", "Open"},
	}
	for _, r := range rows {
		f := r.Findings
		t.Rows = append(t.Rows, figures(displayName(r.Name), r.Merges+r.Optional, r.Earned, r.Blocked, r.Refused, r.Stale, f.Raised, f.Fixed, f.Declined, f.Open))
	}
	return t
}

func shareColumns(first string) []string {
	return []string{first, "Merges", "Earned", "Unearned", "Unknown", "Exempt", "Earned share"}
}

func shareRow(name string, t Totals) []string {
	return append(figures(name, t.Merged, t.Earned, t.Unearned, t.Unknown, t.Exempt), percent(t.EarnedShare))
}

// repositoryTable has those with the most unearned merges first.
func (v view) repositoryTable() table {
	ranked := slices.SortedStableFunc(slices.Values(v.Repositories), func(a, b Repository) int { return cmp.Compare(b.Unearned, a.Unearned) })
	t := table{Columns: shareColumns("Repository")}
	for _, r := range shown(v, ranked, v.most).Items {
		t.Rows = append(t.Rows, shareRow(r.Name, r.Totals))
	}
	t.Heading = headingOf("By repository", len(t.Rows), len(ranked))
	return t
}

func (v view) weekTable() table {
	t := table{Heading: "By week", Columns: shareColumns("Week from")}
	for _, w := range v.Weeks {
		t.Rows = append(t.Rows, shareRow(w.Start.Format(time.DateOnly), w.Totals))
	}
	return t
}

// Shortened reports whether --all would list more.
func (v view) Shortened() bool {
	cutShort := func(l list) bool { return len(l.Entries) < l.Total }
	return v.MoreMerges()+v.Changes().More > 0 || slices.ContainsFunc(v.Lists(), cutShort) ||
		len(v.reviewerTable().Rows) < len(v.reviewers) || len(v.Repositories) > 1 && len(v.repositoryTable().Rows) < len(v.Repositories)
}
