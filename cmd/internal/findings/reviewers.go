package findings

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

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

func checkNames(typed pull.Reviewers, present []string) error {
	if name, found := typed.FirstUnknown(present); found {
		all := strings.Join(slices.Compact(slices.Sorted(slices.Values(present))), ", ")
		return fmt.Errorf("--reviewer: %q is no reviewer of this pull request; it has %s", name, cmp.Or(all, "none"))
	}
	return nil
}

func onlyOf(typed pull.Reviewers, entries []Entry) []Entry {
	return slices.DeleteFunc(entries, func(e Entry) bool { return !typed.Take(e.Reviewer) })
}

// KeepReviewers narrows the list to the findings of some reviewers. With none named it keeps everything.
func (l *List) KeepReviewers(reviewers []string) error {
	l.Findings = onlyOf(reviewers, l.Findings)
	return checkNames(reviewers, l.reviewers)
}
