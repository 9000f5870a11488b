package github

import (
	"context"

	"adjudicate/cmd/internal/pull"
	"adjudicate/schema"
)

// Anyone can comment on a public pull request, and one comment can have 100 revisions of 256 KiB. Without these
// bounds a stranger could push a snapshot over its size limit. A text past them is stored with no history.
const (
	maxStrangersHistories = 20
	maxStrangersEditBytes = 4 << 20
)

// markStrangers finds the texts of people who did not open the pull request, and show no tie to the repository.
func (talk conversation) markStrangers(pr *pullNode) {
	known := map[string]bool{pr.Author.Login: pr.Author.Login != ""}
	for _, review := range talk.reviews {
		if canPush := review.AuthorCanPushToRepository; canPush != nil && *canPush && review.Author.Login != "" {
			known[review.Author.Login] = true
		}
	}
	mark := func(text *textNode) {
		author := text.Author.actor()
		isBot := author != nil && author.Type == schema.ActorBot
		text.byStranger = !isBot && !known[text.Author.Login] && !pull.IsInsider(Enum[schema.Association](text.AuthorAssociation))
	}
	for _, review := range talk.reviews {
		mark(&review.textNode)
	}
	for _, comment := range talk.comments {
		mark(&comment.textNode)
	}
	for _, thread := range talk.threads {
		for _, comment := range thread.published {
			mark(&comment.textNode)
		}
	}
}

// limitStrangers keeps so many of the strangers' histories wanted, and reports whether it dropped any.
func (r *reader) limitStrangers(wanted wantedDetails, keep int) (dropped bool) {
	var kept []detail
	for _, d := range wanted[editedList] {
		if d.byStranger {
			keep--
		}
		if !d.byStranger || keep >= 0 {
			kept = append(kept, d)
		}
	}
	wanted[editedList] = kept
	if kept == nil {
		delete(wanted, editedList)
	}
	if keep < 0 {
		r.client.warn(strangersEditsDropped)
	}
	return keep < 0
}

const strangersEditsDropped = "people with no tie to the repository made very many edits, so some of their comments are stored without a history"

// edits reads the further pages of a text's history. A stranger's is kept whole or not at all.
func (r *reader) edits(ctx context.Context, node *textNode, surface schema.Surface) []*editNode {
	fits := func(edits []*editNode) bool {
		return !node.byStranger || r.strangersEditBytes+sizeOf(edits) <= maxStrangersEditBytes
	}
	edits := node.UserContentEdits.Nodes
	if fits(edits) {
		edits = follow(ctx, r, node.UserContentEdits, opMoreEdits, node.ID, surface)
	}
	if !fits(edits) {
		r.client.warn(strangersEditsDropped)
		return nil
	}
	if node.byStranger {
		r.strangersEditBytes += sizeOf(edits)
	}
	return edits
}

func sizeOf(edits []*editNode) (bytes int) {
	for _, edit := range edits {
		if edit != nil && edit.Diff != nil {
			bytes += len(*edit.Diff)
		}
	}
	return bytes
}
