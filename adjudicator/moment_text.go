package adjudicator

import (
	"slices"
	"strings"
	"time"

	"adjudicate/adjudicator/internal/dialect"
	"adjudicate/schema"
)

// keptRevisions is the length at which GitHub starts to drop the revisions after the first.
const keptRevisions = 100

// post gives a text as its author had it at the moment.
func (m *moment) post(kind dialect.Kind, id string, postedAt time.Time, text *schema.Text) *dialect.Post {
	return m.postBy(kind, id, postedAt, text, func(editor *schema.Actor) bool {
		return editor == nil || dialect.SameAccount(editor, text.Author)
	})
}

// postBy gives a text as it stood at the moment, in the last revision whose editor isOwn.
func (m *moment) postBy(kind dialect.Kind, id string, postedAt time.Time, text *schema.Text, isOwn func(*schema.Actor) bool) *dialect.Post {
	post := &dialect.Post{
		Kind: kind, ID: id, URL: text.URL, Author: text.Author, Body: text.Body,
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
	if m.isLater(editedAt) {
		m.missesFindings = m.missesFindings || kind != dialect.Thread && kind != dialect.Reply
		n := slices.IndexFunc(revisions, func(revision schema.Edit) bool { return m.isLater(revision.At) })
		if n < 1 || revisions[n-1].Body == nil || n == 1 && len(revisions) >= keptRevisions {
			post.Doubt = dialect.Lost
			return post
		}
		revisions = revisions[:n]
		post.Body, editedAt, editor = *revisions[n-1].Body, revisions[n-1].At, revisions[n-1].Editor
	}
	post.Revisions = revisions
	if editedAt.After(postedAt) {
		post.WrittenAt, m.editorUnknown[post] = editedAt, editor == nil
	}
	if !isOwn(editor) {
		restoreOwnRevision(post, isOwn)
	}
	return post
}

// restoreOwnRevision undoes the edits of other accounts. Anyone with write access can edit any comment.
func restoreOwnRevision(post *dialect.Post, isOwn func(*schema.Actor) bool) {
	post.Doubt, post.Foreign = dialect.EditedByOther, true
	for i := len(post.Revisions) - 2; i >= 0; i-- {
		if revision := post.Revisions[i]; isOwn(revision.Editor) {
			if revision.Body != nil {
				post.Body, post.WrittenAt, post.Revisions, post.Foreign = *revision.Body, revision.At, post.Revisions[:i+1], false
			}
			return
		}
	}
}

// description gives the pull request's description as a bot left it, or nil where it has no block there.
// Here an unknown editor is not the bot: the text is the author's own.
func (m *moment) description(bot *dialect.Bot) *dialect.Post {
	if bot.InDescription == "" {
		return nil
	}
	post := m.postBy(dialect.Description, "description", m.pr.CreatedAt, &m.pr.Text, func(editor *schema.Actor) bool {
		return dialect.BotOf(editor) == bot
	})
	if !strings.Contains(post.Body, bot.InDescription) || !post.Parts().Hides(bot.InDescription) {
		return nil
	}
	return post
}
