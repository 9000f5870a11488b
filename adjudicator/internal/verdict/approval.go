package verdict

import (
	"cmp"
	"maps"
	"slices"

	"adjudicate/adjudicator/internal/account"
	"adjudicate/adjudicator/internal/head"
	"adjudicate/adjudicator/internal/timeline"
	"adjudicate/schema"
)

// approval follows GitHub: each account's last verdict stands on any commit, and one request for changes outweighs all approvals.
func (j judge) approval() (approval schema.Approval, people []string) {
	last := map[account.Key]*timeline.Post{}
	for _, review := range j.then.Reviews {
		counts := j.accounts.IsBot(review.Author) || j.accounts.AccessOf(review.Author, review.ID) != account.Lacking
		if review.State != schema.ReviewCommented && counts && !j.accounts.IsAuthor(review.Author) {
			last[j.accounts.Key(review.Author, review.ID)] = review
		}
	}
	approval, people = schema.ApprovalNone, []string{}
	for _, key := range slices.Sorted(maps.Keys(last)) {
		switch review := last[key]; review.State {
		case schema.ReviewChangesRequested:
			approval = schema.ApprovalChangesRequested
		case schema.ReviewApproved:
			if approval == schema.ApprovalNone {
				approval = schema.ApprovalApproved
			}
			if !j.accounts.IsBot(review.Author) {
				people = append(people, cmp.Or(review.Author.Name(), account.Ghost))
			}
		default:
		}
	}
	return approval, people
}

// bestApproval says what was approved by a person who did not write it and is not known to lack write access.
func (j judge) bestApproval(judged []*Reviewer) schema.Approved {
	var sameChange, earlier bool
	for _, r := range judged {
		if !r.IsPerson() || r.Access == account.Lacking || r.Authorship.Bars() {
			continue
		}
		if len(r.Markers) > 0 && !r.CarriedOver() && !r.SkippedValidly {
			return schema.ApprovedHead
		}
		sameChange = sameChange || r.CarriedOver() || slices.ContainsFunc(r.SetAside, func(m head.Marker) bool { return m.SameChange })
		earlier = earlier || slices.ContainsFunc(r.SetAside, func(m head.Marker) bool { return m.Cause == schema.CauseStale }) ||
			slices.ContainsFunc(r.Approvals, func(a head.Approval) bool { return a.Commit != j.then.Head })
	}
	switch {
	case sameChange:
		return schema.ApprovedSameChange
	case earlier:
		return schema.ApprovedEarlier
	}
	return schema.ApprovedNever
}
