package adjudicator

import (
	"cmp"
	"maps"
	"slices"

	"adjudicate/adjudicator/internal/dialect"
	"adjudicate/schema"
)

// approval follows GitHub: each account's last verdict stands on any commit, and one request for changes outweighs all approvals.
func (h *hearing) approval() (schema.Approval, []string) {
	last := map[string]*dialect.Post{}
	for _, review := range h.reviews {
		counts := h.isBot(review.Author) || h.access.of(review) != accessLacking
		if review.State != schema.ReviewCommented && counts && !h.isAuthor(review.Author) {
			last[h.access.key(review.Author, review.ID)] = review
		}
	}
	approval, people := schema.ApprovalNone, []string{}
	for _, key := range slices.Sorted(maps.Keys(last)) {
		switch review := last[key]; review.State {
		case schema.ReviewChangesRequested:
			approval = schema.ApprovalChangesRequested
		case schema.ReviewApproved:
			if approval == schema.ApprovalNone {
				approval = schema.ApprovalApproved
			}
			if !h.isBot(review.Author) {
				people = append(people, cmp.Or(review.Author, &schema.Actor{Login: "ghost"}).Login)
			}
		default:
		}
	}
	return approval, people
}
