package timeline

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"adjudicate/adjudicator/internal/order"
	"adjudicate/schema"
)

// The hidden comments by which the program knows its own texts once a person has posted them.
const (
	NoteMarkerPrefix = "<!-- adjudicate:note "
	AckMarkerPrefix  = "<!-- adjudicate:ack "
)

// OldestFirst orders posts by time, and those of one moment the same way whatever their order in the file.
func OldestFirst(a, b *Post) int {
	if byTime := a.PostedAt.Compare(b.PostedAt); byTime != 0 {
		return byTime
	}
	return cmp.Or(cmp.Compare(len(a.ID), len(b.ID)), cmp.Compare(a.ID, b.ID), cmp.Compare(a.Body, b.Body))
}

func (t *Timeline) takeReviews(events []schema.Event) {
	dismissals := map[string]schema.Event{}
	for _, event := range events {
		if event.Type == schema.EventReviewDismissed {
			dismissals[event.ReviewID] = event
		}
	}
	for i := range t.Snapshot.Reviews {
		review := &t.Snapshot.Reviews[i]
		if review.State == schema.ReviewPending || t.drops(review.SubmittedAt, &review.Text) {
			continue
		}
		post := t.post(Review, review.ID, review.SubmittedAt, &review.Text)
		t.MissesFindings = t.MissesFindings || post.editedLater
		post.State, post.Commit = review.State, strings.ToLower(review.Commit)
		dismissal, isKnown := dismissals[review.ID]
		switch {
		case review.State != schema.ReviewDismissed || !isKnown:
		case t.IsLater(dismissal.At) && dismissal.PreviousState != "":
			post.State = dismissal.PreviousState
		default:
			post.Dismissal = new(dismissal)
		}
		if isPastedNote(post) {
			post.Body = ""
		}
		t.Reviews = append(t.Reviews, post)
	}
	// Where the order is unknown, a request for changes is taken to be the later word.
	objects := func(review *Post) bool { return review.State == schema.ReviewChangesRequested }
	slices.SortFunc(t.Reviews, func(a, b *Post) int {
		return cmp.Or(order.FalseFirst(objects(a) && a.PostedAt.IsZero(), objects(b) && b.PostedAt.IsZero()),
			a.PostedAt.Compare(b.PostedAt), order.FalseFirst(objects(a), objects(b)), OldestFirst(a, b))
	})
}

// drops reports whether a text came after the moment.
func (t *Timeline) drops(postedAt time.Time, text *schema.Text) bool {
	later := t.IsLater(postedAt)
	t.MissesFindings = t.MissesFindings || later && text.Body != ""
	return later
}

func (t *Timeline) takeComments() {
	t.takeReactions(t.PullRequest.Reactions, nil, t.PullRequest.URL)
	for i := range t.Snapshot.Comments {
		comment := &t.Snapshot.Comments[i]
		if t.drops(comment.CreatedAt, &comment.Text) {
			continue
		}
		post := t.post(Comment, comment.ID, comment.CreatedAt, &comment.Text)
		t.MissesFindings = t.MissesFindings || post.editedLater
		if !isPastedNote(post) {
			t.Comments = append(t.Comments, post)
			t.takeReactions(comment.Reactions, post, comment.URL)
		}
	}
	slices.SortFunc(t.Comments, OldestFirst)
	slices.SortFunc(t.Reactions, OldestFirst)
}

func (t *Timeline) takeReactions(reactions []schema.Reaction, on *Post, url string) {
	for _, reaction := range reactions {
		who := t.Identify(reaction.Actor)
		if !t.IsLater(reaction.At) && who.BuiltInName() != "" {
			t.Reactions = append(t.Reactions, &Post{
				Kind: Reaction, ID: url, URL: url, Author: who, Body: string(reaction.Content),
				PostedAt: reaction.At, WrittenAt: reaction.At, On: on,
			})
		}
	}
}

func isNote(body string) bool {
	body = strings.TrimSpace(body)
	return strings.HasPrefix(body[strings.LastIndexByte(body, '\n')+1:], NoteMarkerPrefix)
}

// isPastedNote holds for no text that a built-in bot could be made to end with the marker, or that another account edited.
func isPastedNote(post *Post) bool {
	return isNote(post.Body) && post.Doubt == Sound && post.Author.BuiltInName() == ""
}
