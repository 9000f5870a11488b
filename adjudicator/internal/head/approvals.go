package head

import (
	"slices"
	"time"

	"adjudicate/adjudicator/internal/account"
	"adjudicate/adjudicator/internal/timeline"
	"adjudicate/schema"
)

// Approval is an approval that is not dismissed, on whichever commit: a review, or a line in the team's own form.
type Approval struct {
	Post *timeline.Post
	At   time.Time
	// Commit is the one that was read, where that is known.
	Commit string
}

func approvalsOf(then *timeline.Timeline, r *Reviewer) []Approval {
	var approvals []Approval
	for _, review := range r.Evidence.Reviews {
		if review.State == schema.ReviewApproved {
			approvals = append(approvals, Approval{review, review.PostedAt, then.ApprovedCommit(review)})
		}
	}
	if r.IsPerson() {
		for _, m := range slices.Concat(r.SetAside, r.Markers) {
			if !m.Approves() && m.Read != "" && (m.Cause == "" || m.Cause == schema.CauseStale) {
				approvals = append(approvals, Approval{m.Post, m.At, m.Read})
			}
		}
	}
	slices.SortStableFunc(approvals, func(a, b Approval) int { return a.At.Compare(b.At) })
	return approvals
}

// ApprovedAfter reports whether the reviewer approved at or after a time.
func (r *Reviewer) ApprovedAfter(at time.Time) bool {
	return len(r.Approvals) > 0 && !r.Approvals[len(r.Approvals)-1].At.Before(at)
}

// ApprovedIn reports whether a post holds one of the reviewer's approvals.
func (r *Reviewer) ApprovedIn(post *timeline.Post) bool { return r.approving[post] }

func postsOf(approvals []Approval) map[*timeline.Post]bool {
	posts := map[*timeline.Post]bool{}
	for _, approval := range approvals {
		posts[approval.Post] = true
	}
	return posts
}

// requestForChanges finds the request that stands, on whichever commit. It goes by account, since a
// reviewer that is known by its form may write under several.
func requestForChanges(then *timeline.Timeline, r *Reviewer) *timeline.Post {
	replaced := map[account.Key]bool{}
	for _, review := range slices.Backward(r.Evidence.Reviews) {
		var key account.Key
		if r.Bot != nil {
			key = review.Author.Key()
		}
		requests := review.State == schema.ReviewChangesRequested || r.IsPerson() && isRequestDismissedByAuthor(then, review)
		if requests && !replaced[key] {
			return review
		}
		replaced[key] = replaced[key] || review.State != schema.ReviewCommented
	}
	return nil
}

func isRequestDismissedByAuthor(then *timeline.Timeline, review *timeline.Post) bool {
	d := review.Dismissal
	return d != nil && d.PreviousState == schema.ReviewChangesRequested && then.Identify(d.Actor).Is(then.Author)
}

// standingRequest lets a person's request lapse where they merged, or approved in a comment since.
func standingRequest(then *timeline.Timeline, r *Reviewer) *timeline.Post {
	request := requestForChanges(then, r)
	if request == nil || r.Merged {
		return nil
	}
	inLaterComment := func(a Approval) bool { return a.Post.State != schema.ReviewApproved && a.At.After(request.PostedAt) }
	if !request.PostedAt.IsZero() && slices.ContainsFunc(r.Approvals, inLaterComment) {
		return nil
	}
	return request
}
