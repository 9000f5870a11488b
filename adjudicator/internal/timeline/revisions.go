package timeline

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"adjudicate/adjudicator/internal/order"
	"adjudicate/schema"
)

// keptRevisions is the length at which GitHub starts to drop the revisions after the first.
const keptRevisions = 100

// post gives a text as its author had it at the moment.
func (t *Timeline) post(kind Kind, id string, postedAt time.Time, text *schema.Text) *Post {
	return t.postBy(kind, id, postedAt, text, func(editor *schema.Actor) bool {
		return editor == nil || t.Identify(editor).Is(t.Identify(text.Author))
	})
}

// postBy gives a text as it stood at the moment, in the last revision whose editor isOwn.
func (t *Timeline) postBy(kind Kind, id string, postedAt time.Time, text *schema.Text, isOwn func(*schema.Actor) bool) *Post {
	post := &Post{
		Kind: kind, ID: id, URL: text.URL, Author: t.Identify(text.Author), Body: text.Body,
		PostedAt: postedAt, WrittenAt: postedAt, Reactions: text.Reactions,
	}
	byTime := func(a, b schema.Edit) int { return a.At.Compare(b.At) }
	revisions, editedAt, editor := text.Edits, text.EditedAt, text.Editor
	if !slices.IsSortedFunc(revisions, byTime) {
		revisions = slices.SortedStableFunc(slices.Values(revisions), byTime)
	}
	if n := len(revisions); n > 1 && !revisions[n-1].At.Before(editedAt) {
		editedAt = revisions[n-1].At
		if editor == nil {
			editor = revisions[n-1].Editor
		}
	}
	if t.IsLater(editedAt) {
		post.editedLater = true
		n := slices.IndexFunc(revisions, func(revision schema.Edit) bool { return t.IsLater(revision.At) })
		if n < 1 || revisions[n-1].Body == nil || n == 1 && len(revisions) >= keptRevisions {
			post.Doubt = Lost
			return post
		}
		revisions = revisions[:n]
		post.Body, editedAt, editor = *revisions[n-1].Body, revisions[n-1].At, revisions[n-1].Editor
	}
	post.Revisions = revisions
	if editedAt.After(postedAt) {
		post.WrittenAt, post.EditorUnknown = editedAt, editor == nil
	}
	if !isOwn(editor) {
		restoreOwnRevision(post, isOwn)
	}
	return post
}

// restoreOwnRevision undoes the edits of other accounts. Anyone with write access can edit any comment.
func restoreOwnRevision(post *Post, isOwn func(*schema.Actor) bool) {
	post.Doubt, post.Foreign = EditedByOther, true
	for i := len(post.Revisions) - 2; i >= 0; i-- {
		if revision := post.Revisions[i]; isOwn(revision.Editor) {
			if revision.Body != nil {
				post.Body, post.WrittenAt, post.Revisions, post.Foreign = *revision.Body, revision.At, post.Revisions[:i+1], false
			}
			return
		}
	}
}

// DescriptionBy gives the pull request's description as a built-in reviewer left it, or nil where the hidden
// comment that opens its block is not there. Here an unknown editor is not the bot: the text is the author's own.
func (t *Timeline) DescriptionBy(builtIn, opener string) *Post {
	if opener == "" {
		return nil
	}
	post := t.postBy(Description, "description", t.PullRequest.CreatedAt, &t.PullRequest.Text, func(editor *schema.Actor) bool {
		return t.Identify(editor).BuiltInName() == builtIn
	})
	if !strings.Contains(post.Body, opener) || !post.Parts().Hides(opener) {
		return nil
	}
	return post
}

// FirstHeld is the time of the first revision that holds a piece of text. A bot that edits one comment in
// place must not make old words look new.
func (p *Post) FirstHeld(text string) time.Time {
	if p.Kind != Description && (text == "" || p.PostedAt.IsZero()) {
		return p.PostedAt
	}
	for _, revision := range p.Revisions {
		if revision.Body != nil && strings.Contains(*revision.Body, text) {
			return order.Latest(revision.At, p.PostedAt)
		}
	}
	return p.SaidAt()
}

// BodyAt gives the text as it stood at a time, and reports whether that is known.
func (p *Post) BodyAt(at time.Time) (string, bool) {
	switch {
	case p.Doubt == Lost || p.Doubt == EditedByOther && !p.Foreign: // some revisions are left out
		return "", false
	case !p.WrittenAt.After(at) || p.WrittenAt.Equal(p.PostedAt):
		return p.Body, true
	}
	n := slices.IndexFunc(p.Revisions, func(revision schema.Edit) bool { return revision.At.After(at) })
	if n < 1 || p.Revisions[n-1].Body == nil || n == 1 && len(p.Revisions) >= keptRevisions {
		return "", false
	}
	return *p.Revisions[n-1].Body, true
}

// HasWholeHistory reports whether every text that the post has had is in its Body or its Revisions.
func (p *Post) HasWholeHistory() bool {
	isDeleted := func(revision schema.Edit) bool { return revision.Body == nil }
	if p.Doubt != Sound || slices.ContainsFunc(p.Revisions, isDeleted) {
		return false
	}
	n := len(p.Revisions)
	return p.WrittenAt.Equal(p.PostedAt) || n > 1 && n < keptRevisions && !p.Revisions[0].At.After(p.PostedAt.Add(time.Second))
}

// SaidAt dates a post's words. A comment is rewritten for each run, and a review only touched up.
func (p *Post) SaidAt() time.Time {
	if p.Kind == Review {
		return p.PostedAt
	}
	return p.WrittenAt
}

// PublishedAt is when a post could first be read as it stands. A thread is a draft until its review is submitted.
func (p *Post) PublishedAt() time.Time {
	return order.Latest(p.WrittenAt, cmp.Or(p.Review, p).PostedAt)
}
