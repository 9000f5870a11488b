package findings

import (
	"errors"
	"fmt"
	"slices"

	"adjudicate/cmd/internal/posts"
	"adjudicate/schema"
)

// change is what became of a finding between two snapshots.
type change string

const (
	changeNew      change = "new"
	changeEdited   change = "edited"
	changeReopened change = "reopened"
	changeUpdated  change = "updated"
	changeSettled  change = "settled"
	changeGone     change = "gone"
)

// ErrNotOlder is the error for an older list that is the newer one.
var ErrNotOlder = errors.New("was fetched later")

// KeepChanges narrows the list to what differs from an older one of the same pull request.
// Its error reads on from the name of the older file.
func (l *List) KeepChanges(older List) error {
	switch {
	case older.pull != l.pull:
		return fmt.Errorf("is a snapshot of %s, not of %s", older.pull, l.pull)
	case older.FetchedAt.After(l.FetchedAt):
		return ErrNotOlder
	}
	l.Since = &baseline{HeadSHA: older.HeadSHA, FetchedAt: older.FetchedAt, HeadMoved: older.HeadSHA != l.HeadSHA}
	before := map[string]Entry{}
	for _, entry := range older.Findings {
		before[entry.ID] = entry
	}
	var changed []Entry
	for _, entry := range l.Findings {
		old, known := before[entry.ID]
		delete(before, entry.ID)
		entry.Change, entry.PreviousStatus, entry.blockedBefore = changeNew, old.Status, old.Blocking
		if known {
			entry.Change = changeBetween(old.Finding, entry.Finding)
		}
		if entry.Change != "" {
			changed = append(changed, entry)
		}
	}
	for _, old := range older.Findings {
		if _, gone := before[old.ID]; gone {
			old.Change, old.PreviousStatus, old.blockedBefore, old.Blocking = changeGone, old.Status, old.Blocking, false
			changed = append(changed, old)
		}
	}
	l.Findings, l.reviewers = changed, append(l.reviewers, older.reviewers...)
	l.Messages = without(l.Messages, older.Messages)
	return nil
}

func without(messages, older []posts.Post) []posts.Post {
	type identity struct {
		kind         posts.Kind
		state        schema.ReviewState
		id, by, text string
	}
	seen := map[identity]bool{}
	for _, m := range older {
		seen[identity{m.Kind, m.State, m.ID, m.By, m.Text}] = true
	}
	return slices.DeleteFunc(messages, func(m posts.Post) bool { return seen[identity{m.Kind, m.State, m.ID, m.By, m.Text}] })
}

func changeBetween(old, now schema.Finding) change {
	switch {
	case now.Status.Settled() && !old.Status.Settled():
		return changeSettled
	case now.Revision != old.Revision && !now.Status.Settled():
		return changeEdited
	case old.Status.Settled() && !now.Status.Settled():
		return changeReopened
	case now.Status != old.Status, now.Revision != old.Revision, now.Blocking != old.Blocking,
		textOf(now.Response) != textOf(old.Response), textOf(now.Objection) != textOf(old.Objection):
		return changeUpdated
	}
	return ""
}

func textOf(reply *schema.Response) string {
	if reply == nil {
		return ""
	}
	return reply.Text
}
