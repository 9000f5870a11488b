package verdict

import (
	"cmp"
	"maps"
	"slices"

	"adjudicate/adjudicator/internal/account"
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
				people = append(people, cmp.Or(review.Author.Name(), "ghost"))
			}
		default:
		}
	}
	return approval, people
}
