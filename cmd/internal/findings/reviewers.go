package findings

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"adjudicate/adjudicator"
	"adjudicate/cmd/internal/pull"
	"adjudicate/schema"
)

// Of lists the findings of some reviewers as [Entries] does, or of all where none is named.
func Of(reviewers []string, result schema.Result) ([]Entry, error) {
	return onlyOf(reviewers, Entries(result)), checkNames(reviewers, namesIn(result))
}

// namesIn lists the reviewers of a result, and whoever else raised a finding.
func namesIn(result schema.Result) []string {
	var names []string
	for _, r := range result.Reviewers {
		names = append(names, r.Name)
	}
	for _, f := range slices.Concat(result.OtherFindings, result.LateFindings) {
		names = append(names, f.Reviewer)
	}
	return names
}

// checkNames keeps a misspelt name from reading as a reviewer with no findings.
func checkNames(typed, present []string) error {
	for _, name := range typed {
		if !slices.ContainsFunc(present, answersTo(name)) {
			all := strings.Join(slices.Compact(slices.Sorted(slices.Values(present))), ", ")
			return fmt.Errorf("--reviewer: %q is no reviewer of this pull request; it has %s", name, cmp.Or(all, "none"))
		}
	}
	return nil
}

func onlyOf(reviewers []string, entries []Entry) []Entry {
	if len(reviewers) == 0 {
		return entries
	}
	var tests []func(string) bool
	for _, name := range reviewers {
		tests = append(tests, answersTo(name))
	}
	return slices.DeleteFunc(entries, func(e Entry) bool {
		return !slices.ContainsFunc(tests, func(fits func(string) bool) bool { return fits(e.Reviewer) })
	})
}

// answersTo tests a reviewer's name against what a person typed: that name, or a built-in bot's login.
func answersTo(typed string) func(reviewer string) bool {
	names := []string{plainName(typed)}
	for _, bot := range adjudicator.BuiltIns() {
		if slices.ContainsFunc(bot.Logins, func(login string) bool { return plainName(login) == names[0] }) {
			names = append(names, bot.Name)
		}
	}
	return func(reviewer string) bool { return slices.Contains(names, plainName(reviewer)) }
}

func plainName(name string) string {
	return pull.LoginKey(strings.TrimPrefix(strings.TrimSpace(name), "@"))
}

// KeepReviewers narrows the list to the findings of some reviewers. With none named it keeps everything.
func (l *List) KeepReviewers(reviewers []string) error {
	l.Findings = onlyOf(reviewers, l.Findings)
	return checkNames(reviewers, l.reviewers)
}
