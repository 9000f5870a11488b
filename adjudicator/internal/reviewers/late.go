package reviewers

import (
	"slices"
	"time"

	"adjudicate/adjudicator/internal/account"
	"adjudicate/adjudicator/internal/policy"
	"adjudicate/adjudicator/internal/timeline"
)

// MayHaveFindingsAfter reports whether what was written after a time, read alone, can hold a finding.
// Most of what follows a merge holds none, and then the whole need not be read a second time.
func MayHaveFindingsAfter(at time.Time, today *timeline.Timeline, p *policy.Policy, accounts *account.Directory) bool {
	isLater := func(post *timeline.Post) bool { return post.PublishedAt().After(at) }
	later := func(posts []*timeline.Post) []*timeline.Post {
		return slices.DeleteFunc(slices.Clone(posts), func(post *timeline.Post) bool { return !isLater(post) })
	}
	isLaterRun := func(check *timeline.Post) bool { return isLater(check) && !check.Run.IsStatus }
	s := sortEvidence(today, p, accounts)
	return slices.ContainsFunc(s.all, func(r *Reviewer) bool {
		e := r.Evidence
		if slices.ContainsFunc(e.Threads, isLater) || slices.ContainsFunc(e.Checks, isLaterRun) {
			return true
		}
		e.Reviews, e.Comments, e.Threads = later(e.Reviews), later(e.Comments), nil
		if e.Description != nil && !isLater(e.Description) {
			e.Description = nil
		}
		if len(e.Reviews)+len(e.Comments) == 0 && e.Description == nil {
			return false
		}
		part := *r
		part.Evidence = e
		said := s.read(&part)
		return len(said.Findings)+len(said.Reservations) > 0
	})
}
