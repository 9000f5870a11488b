package github

import (
	"context"
	"time"

	"adjudicate/schema"
)

type eventNode struct {
	identified
	Kind                                           string `json:"__typename"`
	CreatedAt                                      time.Time
	Actor, RequestedReviewer, DeletedCommentAuthor account
	BeforeCommit, AfterCommit                      objectID
	From, To, PreviousReviewState                  string
	Review                                         identified
}

const automaticBaseChange = "AutomaticBaseChangeSucceededEvent"

var eventTypes = map[string]schema.EventType{
	"HeadRefForcePushedEvent":   schema.EventForcePushed,
	"BaseRefChangedEvent":       schema.EventBaseChanged,
	automaticBaseChange:         schema.EventBaseChanged,
	"ReviewDismissedEvent":      schema.EventReviewDismissed,
	"ReviewRequestedEvent":      schema.EventReviewRequested,
	"ReviewRequestRemovedEvent": schema.EventReviewRequestRemoved,
	"ReadyForReviewEvent":       schema.EventReadyForReview,
	"ConvertToDraftEvent":       schema.EventConvertedToDraft,
	"CommentDeletedEvent":       schema.EventCommentDeleted,
}

func (r *reader) readEvents(ctx context.Context) {
	var events []schema.Event
	for _, node := range follow(ctx, r, r.pull.Events, opMoreEvents, r.pull.ID, schema.SurfaceEvents) {
		eventType, asked := eventTypes[node.Kind]
		if !asked {
			continue
		}
		event := schema.Event{
			Type: eventType, At: node.CreatedAt, Actor: node.Actor.actor(),
			Before: node.BeforeCommit.Oid, After: node.AfterCommit.Oid,
			From: node.From, To: node.To, Automatic: node.Kind == automaticBaseChange,
			ReviewID: node.Review.ID, Reviewer: node.RequestedReviewer.actor(), Author: node.DeletedCommentAuthor.actor(),
		}
		if node.PreviousReviewState != "" {
			event.PreviousState = r.reviewState(node.PreviousReviewState, schema.SurfaceEvents)
		}
		events = append(events, event)
	}
	r.snapshot.Events = listed(r, schema.SurfaceEvents, events)
}
