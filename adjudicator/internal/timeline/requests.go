package timeline

import (
	"maps"
	"slices"
	"time"

	"adjudicate/adjudicator/internal/account"
	"adjudicate/schema"
)

// requests holds who is asked for a review.
type requests map[account.Key]*account.Account

func (asked requests) add(who *account.Account) {
	if !who.IsDeleted() && !who.IsTeam() {
		asked[who.Key()] = who
	}
}

// takeRequests undoes what happened to review requests after the moment.
func (t *Timeline) takeRequests(laterEvents []schema.Event) {
	asked := requests{}
	if t.Rewound {
		t.replayRequests(asked)
	}
	changedLater := map[account.Key]bool{}
	for _, event := range laterEvents {
		key := t.Identify(event.Reviewer).Key()
		if event.Type == schema.EventReviewRequestRemoved && !changedLater[key] {
			asked.add(t.Identify(event.Reviewer))
		}
		changedLater[key] = true
	}
	for _, actor := range t.Snapshot.ReviewRequests {
		if !changedLater[t.Identify(actor).Key()] {
			asked.add(t.Identify(actor))
		}
	}
	for _, key := range slices.Sorted(maps.Keys(asked)) {
		t.Requests = append(t.Requests, asked[key])
	}
}

// replayRequests finds the requests that a review after the merge took off GitHub's list, which leaves no event.
func (t *Timeline) replayRequests(asked requests) {
	reviewed := map[account.Key]time.Time{}
	for _, review := range t.Reviews {
		reviewed[review.Author.Key()] = review.PostedAt
	}
	for _, event := range t.Events {
		switch key := t.Identify(event.Reviewer).Key(); {
		case event.Type == schema.EventReviewRequested && reviewed[key].Before(event.At):
			asked.add(t.Identify(event.Reviewer))
		case event.Type == schema.EventReviewRequestRemoved:
			delete(asked, key)
		}
	}
}
