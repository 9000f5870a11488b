package importer

import (
	"cmp"
	"fmt"
	"slices"

	"adjudicate/cmd/internal/github"
	"adjudicate/schema"
)

// distinct merges the items of a kind that have the same key, and keeps their order.
func (b *builder) distinct(k kind, key func(node) string) []*record {
	p := newRecordSet()
	for _, it := range b.items[k] {
		if name := key(it.node); name != "" {
			p.add(it, identity{node: name}, traits{key: name})
		} else {
			it.list.unread++
		}
	}
	b.found[k] = len(p.records)
	return p.joinCopies(nil)
}

func (b *builder) files() []schema.File {
	var files []schema.File
	for _, r := range b.distinct(kindFile, func(n node) string { return n.text("filename", "path") }) {
		file := schema.File{Path: r.id.node, PreviousPath: r.text("previous_filename")}
		switch change := github.Enum[string](r.text("status", "change_type")); {
		case change == "":
			b.addGap(schema.SurfaceFiles, "%s does not say which files were renamed", r.where())
		case change == "renamed" && file.PreviousPath == "":
			b.addGap(schema.SurfaceFiles, "%s lacks the earlier path of a renamed file", r.where())
		}
		files = append(files, file)
	}
	return files
}

func (b *builder) reviewRequests() []*schema.Actor {
	var requests []*schema.Actor
	for _, r := range b.distinct(kindReviewRequest, func(n node) string { return bareLogin(requested(n)) }) {
		requests = append(requests, requested(r.node))
	}
	return requests
}

const (
	automaticBaseChange = "automatic_base_change_succeeded"
	automaticBaseEvent  = "AutomaticBaseChangeSucceededEvent"
)

// eventTypes has the events that bear on a verdict, by their names in REST and in GraphQL.
var eventTypes = map[string]schema.EventType{
	"head_ref_force_pushed": schema.EventForcePushed, "HeadRefForcePushedEvent": schema.EventForcePushed,
	"base_ref_changed": schema.EventBaseChanged, "BaseRefChangedEvent": schema.EventBaseChanged,
	automaticBaseChange: schema.EventBaseChanged, automaticBaseEvent: schema.EventBaseChanged,
	"review_dismissed": schema.EventReviewDismissed, "ReviewDismissedEvent": schema.EventReviewDismissed,
	"review_requested": schema.EventReviewRequested, "ReviewRequestedEvent": schema.EventReviewRequested,
	"review_request_removed": schema.EventReviewRequestRemoved, "ReviewRequestRemovedEvent": schema.EventReviewRequestRemoved,
	"ready_for_review": schema.EventReadyForReview, "ReadyForReviewEvent": schema.EventReadyForReview,
	"convert_to_draft": schema.EventConvertedToDraft, "ConvertToDraftEvent": schema.EventConvertedToDraft,
	"comment_deleted": schema.EventCommentDeleted, "CommentDeletedEvent": schema.EventCommentDeleted,
}

func eventName(n node) string { return n.text("event", "typename") }

func (b *builder) events() []schema.Event {
	p := newRecordSet()
	for _, it := range b.items[kindEvent] {
		at := it.time("created_at")
		b.sawTime(at)
		switch eventType := eventTypes[eventName(it.node)]; {
		case eventType == "":
		case at.IsZero():
			b.addLoss(schema.SurfaceEvents, "%s has an event with no time", it.list.at)
		default:
			p.add(it, identityOf(it.node), traits{key: fmt.Sprint(eventType, at.Unix()), who: bareLogin(requested(it.node))})
		}
	}
	b.found[kindEvent] = len(p.joinCopies(nil))
	var events []schema.Event
	for _, r := range p.records {
		events = append(events, b.event(r.node))
	}
	slices.SortStableFunc(events, func(a, b schema.Event) int { return a.At.Compare(b.At) })
	return events
}

func (b *builder) event(n node) schema.Event {
	name := eventName(n)
	event := schema.Event{Type: eventTypes[name], At: n.time("created_at"), Actor: actorAt(n, "actor")}
	switch event.Type {
	case schema.EventForcePushed:
		event.Before, event.After = b.known.at(n, "before_commit.oid"), b.known.at(n, "after_commit.oid", "commit_id")
	case schema.EventBaseChanged:
		event.From, event.To = n.text("previous_ref_name", "old_base"), n.text("current_ref_name", "new_base")
		event.Automatic = name == automaticBaseChange || name == automaticBaseEvent
	case schema.EventReviewDismissed:
		id := identityOf(n.get("review"))
		id.number = cmp.Or(id.number, n.number("dismissed_review.review_id"))
		if review := b.reviewSet.find(id); review != nil {
			event.ReviewID = review.name
		}
		if state := github.Enum[schema.ReviewState](n.text("previous_review_state", "dismissed_review.state")); github.IsReviewState(state) {
			event.PreviousState = state
		}
		if b.merged && (event.ReviewID == "" || event.PreviousState == "") {
			b.addGap(schema.SurfaceEvents, "the files do not say what a dismissed review was before")
		}
	case schema.EventReviewRequested, schema.EventReviewRequestRemoved:
		event.Reviewer = requested(n)
	case schema.EventCommentDeleted:
		event.Author = actorAt(n, "deleted_comment_author")
	default:
	}
	return event
}
