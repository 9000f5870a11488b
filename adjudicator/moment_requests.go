package adjudicator

import (
	"maps"
	"slices"
	"strings"
	"time"

	"adjudicate/adjudicator/internal/dialect"
	"adjudicate/schema"
)

// requests holds who is asked for a review, by account.
type requests map[string]*schema.Actor

func (asked requests) add(actor *schema.Actor) {
	if !dialect.IsDeleted(actor) && !isTeam(actor) {
		asked[accountKey(actor)] = actor
	}
}

func isTeam(actor *schema.Actor) bool {
	return actor.Type == schema.ActorTeam || strings.Contains(dialect.BareLogin(actor.Login), "/")
}

// takeRequests undoes what happened to review requests after the moment.
func (m *moment) takeRequests(laterEvents []schema.Event) {
	asked := requests{}
	if m.rewound {
		m.replayRequests(asked)
	}
	changedLater := map[string]bool{}
	for _, event := range laterEvents {
		key := accountKey(event.Reviewer)
		if event.Type == schema.EventReviewRequestRemoved && !changedLater[key] {
			asked.add(event.Reviewer)
		}
		changedLater[key] = true
	}
	for _, actor := range m.snapshot.ReviewRequests {
		if !changedLater[accountKey(actor)] {
			asked.add(actor)
		}
	}
	for _, key := range slices.Sorted(maps.Keys(asked)) {
		m.requests = append(m.requests, asked[key])
	}
}

// replayRequests finds the requests that a review after the merge took off GitHub's list, which leaves no event.
func (m *moment) replayRequests(asked requests) {
	reviewed := map[string]time.Time{}
	for _, review := range m.reviews {
		reviewed[accountKey(review.Author)] = review.PostedAt
	}
	for _, event := range m.events {
		switch key := accountKey(event.Reviewer); {
		case event.Type == schema.EventReviewRequested && reviewed[key].Before(event.At):
			asked.add(event.Reviewer)
		case event.Type == schema.EventReviewRequestRemoved:
			delete(asked, key)
		}
	}
}
