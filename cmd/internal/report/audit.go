package report

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"text/template"
	"time"

	"adjudicate/cmd/internal/audit"
	"adjudicate/cmd/internal/render"
	"adjudicate/schema"
)

// Audit writes an audit in a format.
func Audit(a audit.Audit, format render.Format, colour bool) ([]byte, error) {
	view := auditView{a}
	switch format {
	case render.FormatJSON:
		return render.JSON(a)
	case render.FormatMarkdown:
		return render.Markdown(templates, "audit.md.tmpl", template.FuncMap{"pull": view.markdownName}, view)
	case render.FormatCSV:
		return view.csv()
	case render.FormatHTML:
		return view.page()
	case render.FormatText:
	}
	return view.text(colour), nil
}

// auditView words an audit for people. The templates call its exported methods.
type auditView struct{ audit.Audit }

// Title says what was audited.
func (a auditView) Title() string {
	switch len(a.Repositories) {
	case 0:
		return "No merge was audited"
	case 1:
		return fmt.Sprintf("Audit of %s in %s", render.Count(len(a.Merges), "merge"), a.Repositories[0].Name)
	}
	return fmt.Sprintf("Audit of %d merges in %d repositories", len(a.Merges), len(a.Repositories))
}

// Days gives the dates of the first and the last merge.
func (a auditView) Days() string {
	merges := a.ByTime()
	if len(merges) == 0 {
		return ""
	}
	first, last := merges[0].MergedAt.Format(time.DateOnly), merges[len(merges)-1].MergedAt.Format(time.DateOnly)
	return strings.Join(slices.Compact([]string{first, last}), " to ")
}

// Headline gives the earned share.
func (a auditView) Headline() string {
	t := a.Totals
	var aside []string
	for _, class := range []audit.Class{audit.Exempt, audit.Unknown} {
		if n := t.Of(class); n > 0 {
			aside = append(aside, fmt.Sprintf("%d %s", n, class))
		}
	}
	switch {
	case t.Merged == 0:
		return "This says nothing about any review."
	case t.EarnedShare == nil:
		return "No merge is known to be earned or unearned: " + strings.Join(aside, ", ") + "."
	}
	headline := fmt.Sprintf("%s earned: %d of %s, and %d unearned.", percent(t.EarnedShare), t.Earned, render.Count(t.Earned+t.Unearned, "merge"), t.Unearned)
	if len(aside) > 0 {
		headline += " The share leaves out " + strings.Join(aside, " and ") + "."
	}
	return headline
}

// Gaps says what the figures do not cover.
func (a auditView) Gaps() []string {
	var gaps []string
	if n := len(a.Missing); n > 0 {
		gaps = append(gaps, "No snapshot for "+render.Count(n, "merge")+" that fetch listed.")
	}
	if n := len(a.Unreadable); n > 0 {
		gaps = append(gaps, render.Count(n, "path")+" could not be read.")
	}
	return gaps
}

// Remarks names the snapshots that were left out, and the policies.
func (a auditView) Remarks() []string {
	var remarks []string
	leftOut := func(n int, what string) {
		if n > 0 {
			remarks = append(remarks, "Left out: "+render.Count(n, "snapshot")+" ("+what+").")
		}
	}
	leftOut(a.LeftOut.NotMerged, "not merged")
	leftOut(a.LeftOut.OutsidePeriod, "merged outside the period")
	leftOut(a.LeftOut.Repeats, "the merge has an earlier one")
	policies := map[string]int{}
	for _, m := range a.Merges {
		policies[policyUsed(m.Policy)]++
	}
	for _, policy := range render.MostFrequent(policies) {
		remarks = append(remarks, fmt.Sprintf("Policy for %s: %s.", render.Count(policies[policy], "merge"), policy))
	}
	return remarks
}

// Classes lists the classes, the worst first.
func (auditView) Classes() []audit.Class { return audit.Classes() }

// mergeGroup is the merges of one class.
type mergeGroup struct {
	Class  audit.Class
	Merges []*audit.Merge
}

// Heading names the class and explains it.
func (g mergeGroup) Heading() string {
	return fmt.Sprintf("%s (%d): %s", g.Class, len(g.Merges), g.Class.Meaning())
}

// Groups has the unearned merges by class, the worst first, and then the unknown ones.
func (a auditView) Groups() []mergeGroup {
	var groups []mergeGroup
	for _, m := range a.Merges {
		if !m.Class.Unearned() && m.Class != audit.Unknown {
			continue
		}
		if len(groups) == 0 || groups[len(groups)-1].Class != m.Class {
			groups = append(groups, mergeGroup{Class: m.Class})
		}
		groups[len(groups)-1].Merges = append(groups[len(groups)-1].Merges, m)
	}
	return groups
}

// Name is #17, or acme/shop#17 where that alone could be any of several.
func (a auditView) Name(pr audit.PullRequest) string {
	if len(a.Repositories) == 1 && strings.EqualFold(a.Repositories[0].Name, pr.Repository()) {
		return fmt.Sprintf("#%d", pr.Number)
	}
	return fmt.Sprintf("%s#%d", pr.Repository(), pr.Number)
}

// markdownName links to a pull request. In a link its number is no reference, so it stays whole for a search.
func (a auditView) markdownName(pr audit.PullRequest, address string) string {
	name := render.MarkdownLink(a.Name(pr), address)
	if render.SafeURL(address) == "" {
		return name
	}
	return strings.ReplaceAll(name, "#"+render.ZeroWidthSpace, "#")
}

// Story is a merge's sentence without the number that opens it.
func (auditView) Story(m *audit.Merge) string {
	_, story, _ := strings.Cut(m.Summary, " ")
	return story
}

// Arrival tells of a late finding. It follows the name of the pull request.
func (auditView) Arrival(f audit.LateFinding) string {
	when := "after the merge"
	if f.RaisedAt.After(f.MergedAt) {
		when = audit.Span(f.RaisedAt.Sub(f.MergedAt)) + " " + when
	}
	return fmt.Sprintf("got a %s finding from %s %s: %s%s", f.Severity, audit.DisplayName(f.Reviewer), when, quoted(f.Title),
		prefixed(" in ", location(schema.Finding{Path: f.Path, Line: f.Line})))
}

// Subjects says who had a cause, and how often.
func (auditView) Subjects(cause audit.Cause) string {
	subjects := render.FirstOf(cause.Subjects, 5)
	var names []string
	for _, subject := range subjects.Items {
		name := render.Truncate(audit.DisplayName(subject.Name), 60)
		if len(cause.Subjects) > 1 {
			name += fmt.Sprintf(" (%d)", subject.Merges)
		}
		names = append(names, name)
	}
	if subjects.More > 0 {
		names = append(names, fmt.Sprintf("%d more", subjects.More))
	}
	return strings.Join(names, ", ")
}

// shareTable is a table of names and their figures.
type shareTable struct {
	Heading string
	Columns []string
	Rows    [][]string
}

// ShareTables gives the earned share by week, repository and reviewer.
func (a auditView) ShareTables() []shareTable {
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
		reviewers.Rows = append(reviewers.Rows, row(audit.DisplayName(r.Name), r.EarnedShare, r.Merges, r.Earned, r.Unearned, r.Unknown, r.Blocked))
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
