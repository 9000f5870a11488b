package audit

import (
	"embed"
	"fmt"
	"slices"
	"strings"
	"text/template"
	"time"

	"adjudicate/cmd/internal/render"
)

//go:embed templates
var templates embed.FS

// Render writes the audit as text, Markdown, JSON, CSV or HTML.
func (a Audit) Render(format render.Format, colour bool) ([]byte, error) {
	v := view{a}
	switch format {
	case render.FormatJSON:
		return render.JSON(a)
	case render.FormatMarkdown:
		return render.Markdown(templates, "audit.md.tmpl", template.FuncMap{"pull": v.markdownName}, v)
	case render.FormatCSV:
		return v.csv()
	case render.FormatHTML:
		return v.page()
	default:
		return v.text(colour), nil
	}
}

// view words an audit for people. The templates call its exported methods.
type view struct{ Audit }

// Title says what was audited.
func (a view) Title() string {
	switch len(a.Repositories) {
	case 0:
		return "No merge was audited"
	case 1:
		return fmt.Sprintf("Audit of %s in %s", render.Count(len(a.Merges), "merge"), a.Repositories[0].Name)
	}
	return fmt.Sprintf("Audit of %d merges in %d repositories", len(a.Merges), len(a.Repositories))
}

// Days gives the dates of the first and the last merge.
func (a view) Days() string {
	merges := a.ByTime()
	if len(merges) == 0 {
		return ""
	}
	first, last := merges[0].MergedAt.Format(time.DateOnly), merges[len(merges)-1].MergedAt.Format(time.DateOnly)
	return strings.Join(slices.Compact([]string{first, last}), " to ")
}

// Headline gives the earned share.
func (a view) Headline() string {
	t := a.Totals
	var aside []string
	for _, class := range []Class{Exempt, Unknown} {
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
func (a view) Gaps() []string {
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
func (a view) Remarks() []string {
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
		policies[render.PolicyUsed(m.Policy)]++
	}
	for _, policy := range render.MostFrequent(policies) {
		remarks = append(remarks, fmt.Sprintf("Policy for %s: %s.", render.Count(policies[policy], "merge"), policy))
	}
	return remarks
}

// Classes lists the classes, the worst first.
func (view) Classes() []Class { return Classes() }

// mergeGroup is the merges of one class.
type mergeGroup struct {
	Class  Class
	Merges []*Merge
}

// Heading names the class and explains it.
func (g mergeGroup) Heading() string {
	return fmt.Sprintf("%s (%d): %s", g.Class, len(g.Merges), g.Class.Meaning())
}

// Groups has the unearned merges by class, the worst first, and then the unknown ones.
func (a view) Groups() []mergeGroup {
	var groups []mergeGroup
	for _, m := range a.Merges {
		if !m.Class.Unearned() && m.Class != Unknown {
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
func (a view) Name(pr PullRequest) string {
	if len(a.Repositories) == 1 && strings.EqualFold(a.Repositories[0].Name, pr.Repository()) {
		return fmt.Sprintf("#%d", pr.Number)
	}
	return fmt.Sprintf("%s#%d", pr.Repository(), pr.Number)
}

// markdownName links to a pull request. In a link its number is no reference, so it stays whole for a search.
func (a view) markdownName(pr PullRequest, address string) string {
	name := render.MarkdownLink(a.Name(pr), address)
	if render.SafeURL(address) == "" {
		return name
	}
	return strings.ReplaceAll(name, "#"+render.ZeroWidthSpace, "#")
}

// LateSentence tells of a late finding. It follows the name of the pull request.
func (view) LateSentence(f LateFinding) string {
	when := "after the merge"
	if f.RaisedAt.After(f.MergedAt) {
		when = span(f.RaisedAt.Sub(f.MergedAt)) + " " + when
	}
	return fmt.Sprintf("got a %s finding from %s %s: %s%s", f.Severity, displayName(f.Reviewer), when, render.Quoted(f.Title),
		render.Prefixed(" in ", render.Location(f.Path, f.Line)))
}

// Subjects says who had a cause, and how often.
func (view) Subjects(cause Cause) string {
	subjects := render.FirstOf(cause.Subjects, 5)
	var names []string
	for _, subject := range subjects.Items {
		name := render.Truncate(displayName(subject.Name), 60)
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
