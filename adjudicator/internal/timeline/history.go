package timeline

import (
	"cmp"
	"slices"
	"time"

	"adjudicate/adjudicator/internal/account"
	"adjudicate/adjudicator/internal/order"
	"adjudicate/schema"
)

// Revision is one version of a review, a comment or a reply.
type Revision struct {
	Writer *account.Account
	At     time.Time
	Body   string
}

// History is every known revision of one text up to the moment, oldest first.
type History struct {
	// ThreadID is empty for a text outside the threads.
	ThreadID  string
	Revisions []Revision
}

// Histories yields what was ever written, pasted notes included: a bot acts on a text as it is posted,
// whatever becomes of it later.
func (t *Timeline) Histories(yield func(History) bool) {
	visit := func(threadID string, postedAt time.Time, text *schema.Text) bool {
		return t.IsLater(postedAt) || yield(History{threadID, t.revisionsOf(postedAt, text)})
	}
	for i := range t.Snapshot.Reviews {
		if review := &t.Snapshot.Reviews[i]; !visit("", review.SubmittedAt, &review.Text) {
			return
		}
	}
	for i := range t.Snapshot.Comments {
		if comment := &t.Snapshot.Comments[i]; !visit("", comment.CreatedAt, &comment.Text) {
			return
		}
	}
	for _, thread := range t.Snapshot.Threads {
		for i := range thread.Comments {
			if comment := &thread.Comments[i]; !visit(thread.ID, comment.CreatedAt, &comment.Text) {
				return
			}
		}
	}
}

func (t *Timeline) revisionsOf(postedAt time.Time, text *schema.Text) []Revision {
	var revisions []Revision
	for _, edit := range text.Edits {
		if edit.Body != nil && !t.IsLater(edit.At) {
			revisions = append(revisions, Revision{t.Identify(cmp.Or(edit.Editor, text.Author)), edit.At, *edit.Body})
		}
	}
	slices.SortStableFunc(revisions, func(a, b Revision) int { return a.At.Compare(b.At) })
	if len(revisions) == 0 || !t.IsLater(text.EditedAt) && revisions[len(revisions)-1].Body != text.Body {
		revisions = append(revisions, Revision{t.Identify(cmp.Or(text.Editor, text.Author)), order.Latest(postedAt, text.EditedAt), text.Body})
	}
	return revisions
}
