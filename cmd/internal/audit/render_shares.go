package audit

import (
	"fmt"
	"math"
	"slices"
	"time"
)

// shareTable is a table of names and their figures.
type shareTable struct {
	Heading string
	Columns []string
	Rows    [][]string
}

// ShareTables gives the earned share by week, repository and reviewer.
func (a view) ShareTables() []shareTable {
	columns := []string{"Merges", "Earned", "Unearned", "Unknown", "Exempt", "Earned share"}
	row := func(name string, share *float64, counts ...int) []string {
		cells := []string{name}
		for _, n := range counts {
			cells = append(cells, fmt.Sprint(n))
		}
		return append(cells, percent(share))
	}
	weeks := shareTable{Heading: "By week", Columns: append([]string{"Week from"}, columns...)}
	for _, w := range a.Weeks {
		weeks.Rows = append(weeks.Rows, row(w.Start.Format(time.DateOnly), w.EarnedShare, w.Merged, w.Earned, w.Unearned, w.Unknown, w.Exempt))
	}
	repositories := shareTable{Heading: "By repository", Columns: append([]string{"Repository"}, columns...)}
	for _, r := range a.Repositories {
		repositories.Rows = append(repositories.Rows, row(r.Name, r.EarnedShare, r.Merged, r.Earned, r.Unearned, r.Unknown, r.Exempt))
	}
	reviewers := shareTable{Heading: "By reviewer", Columns: []string{"Reviewer", "Merges", "Earned", "Unearned", "Unknown", "Blocked", "Earned share"}}
	for _, r := range a.Reviewers {
		reviewers.Rows = append(reviewers.Rows, row(displayName(r.Name), r.EarnedShare, r.Merges, r.Earned, r.Unearned, r.Unknown, r.Blocked))
	}
	return slices.DeleteFunc([]shareTable{weeks, repositories, reviewers}, func(b shareTable) bool { return len(b.Rows) == 0 })
}

// percent keeps 0% and 100% for none and all.
func percent(share *float64) string {
	if share == nil {
		return "n/a"
	}
	whole := math.Round(*share * 100)
	if 0 < *share && *share < 1 {
		whole = min(max(whole, 1), 99)
	}
	return fmt.Sprintf("%.0f%%", whole)
}
