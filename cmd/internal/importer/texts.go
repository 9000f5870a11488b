package importer

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"adjudicate/adjudicator"
	"adjudicate/cmd/internal/github"
	"adjudicate/schema"
)

func writtenAt(n node) time.Time { return n.time("submitted_at", "published_at", "created_at") }

// editedAt gives the time of the last edit. REST has only updated_at, which other changes move too.
func editedAt(n node) time.Time {
	if n.has("last_edited_at") {
		return n.time("last_edited_at")
	}
	if updated := n.time("updated_at"); !n.has("submitted_at") && updated.After(n.time("created_at")) && n.has("created_at") {
		return updated
	}
	return time.Time{}
}

// textAge orders two copies of a text: by their edits, and a review by how far its state has come.
func textAge(a, b node) int {
	progress := func(n node) int {
		return map[string]int{"pending": -1, "dismissed": 1}[strings.ToLower(n.text("state"))]
	}
	edited := func(n node) int {
		if n.isTrue("includes_created_edit") || !editedAt(n).IsZero() {
			return 1
		}
		return 0
	}
	byTime := 0
	if !editedAt(a).IsZero() && !editedAt(b).IsZero() {
		byTime = editedAt(a).Compare(editedAt(b))
	}
	return cmp.Or(progress(a)-progress(b), edited(a)-edited(b), byTime)
}

func (p *recordSet) addText(it *item) *record {
	seen := traits{key: it.text("body"), at: writtenAt(it.node), who: bareLogin(actorAt(it.node, authorPaths...)), variant: it.text("path")}
	if it.kind == kindReview {
		seen.variant = it.sha(reviewCommitPaths...)
	}
	return p.add(it, identityOf(it.node), seen)
}

var reviewCommitPaths = []string{"commit_id", "commit.oid", "commit"}

// text converts what reviews and both kinds of comment share, and records what the files lack.
func (b *builder) text(r *record, k kind, surface schema.Surface) schema.Text {
	current := b.currentRevision(r, k, surface)
	text := textOf(r.node, current)
	text.URL, text.EditedAt = b.pull.textURL(k, r), editedAt(current)
	switch {
	case !r.has("body"):
		b.addGap(surface, "%s lacks the body of %s", r.where(), article(k))
	case !r.has(authorPaths...):
		b.addGap(surface, "%s lacks the author of %s", r.where(), article(k))
	case writtenAt(r.node).IsZero() && (k != kindInline || b.merged) && !strings.EqualFold(r.text("state"), "pending"):
		b.addGap(surface, "%s lacks the time of %s", r.where(), article(k))
	case b.merged && text.EditedAt.IsZero() && r.isTrue("includes_created_edit"):
		b.addGap(surface, "%s does not say whether %s was edited before or after the merge", r.where(), article(k))
	}
	b.sawTime(writtenAt(r.node), text.EditedAt)
	if k == kindComment && text.Editor == nil && !text.EditedAt.IsZero() && adjudicator.IsBot(text.Author) {
		b.notes.note("the files do not say who edited a bot's comment, so the bot is taken to have done it")
	}
	return text
}

// currentRevision joins the copies that have the newest text. Of two that are as new, the one that
// is only the start of the other was cut by jq.
func (b *builder) currentRevision(r *record, k kind, surface schema.Surface) node {
	if len(r.copies) == 1 {
		return r.node
	}
	var newest *item
	var kept string
	var bodiless []node
	byText := map[string][]node{}
	for _, it := range r.copies {
		if !is[string](it.get("body")) {
			bodiless = append(bodiless, it.node)
			continue
		}
		other := visible(it.text("body"))
		byText[other] = append(byText[other], it.node)
		age := 1
		if newest != nil {
			age = textAge(it.node, newest.node)
		}
		if age < 0 || age == 0 && strings.HasPrefix(kept, other) {
			continue
		}
		if age == 0 && !strings.HasPrefix(other, kept) {
			b.addGap(surface, "%s and %s hold different texts of %s, and do not say which is newer", newest.list.at, it.list.at, article(k))
		}
		newest, kept = it, other
	}
	if len(byText) > 1 { // a copy with no body may be of any of them
		bodiless = nil
	}
	return join(append(byText[kept], bodiless...)...)
}

// visible drops the white space that shells and editors change.
func visible(text string) string {
	return strings.Join(strings.Fields(text), "")
}

// textOf takes the body and its history from current, the copies that have the newest text.
func textOf(n, current node) schema.Text {
	return schema.Text{
		Author:      actorAt(n, authorPaths...),
		Association: github.Enum[schema.Association](n.text("author_association")),
		Body:        current.text("body"),
		Editor:      actorAt(current, "editor"),
		Edits:       editsOf(current),
		Reactions:   reactionsOf(n),
	}
}

// editsOf gives the history of a text where it is whole and ends in the text as it stands.
func editsOf(n node) []schema.Edit {
	history := n.get("user_content_edits")
	var edits []schema.Edit
	for _, revision := range history.items() {
		edit := schema.Edit{At: revision.time("edited_at"), Editor: actorAt(revision, "editor")}
		if edit.At.IsZero() {
			return nil
		}
		if is[string](revision.get("diff")) && revision.get("deleted_at").isNull() {
			edit.Body = new(revision.text("diff"))
		}
		edits = append(edits, edit)
	}
	slices.SortStableFunc(edits, func(a, b schema.Edit) int { return a.At.Compare(b.At) })
	if len(edits) == 0 || whyMayGoOn(&savedList{size: len(edits)}, node{}, pagingOf(history)) != "" {
		return nil
	}
	if last := edits[len(edits)-1].Body; last == nil || *last != n.text("body") {
		return nil
	}
	return edits
}

// texts merges the reviews or the comments, and names them in the order of their times.
func (b *builder) texts(k kind) *recordSet {
	p := newRecordSet()
	for _, it := range b.items[k] {
		p.addText(it)
	}
	slices.SortStableFunc(p.joinCopies(textAge), byWritten)
	nameRecords(p.records)
	b.found[k] = len(p.records)
	return p
}

func byWritten(a, b *record) int { return writtenAt(a.node).Compare(writtenAt(b.node)) }

func (b *builder) reviews() []schema.Review {
	b.reviewSet = b.texts(kindReview)
	var reviews []schema.Review
	for _, r := range b.reviewSet.records {
		review := schema.Review{
			ID: r.name, State: github.Enum[schema.ReviewState](r.text("state")), Commit: b.known.at(r.node, reviewCommitPaths...),
			SubmittedAt: writtenAt(r.node), Text: b.text(r, kindReview, schema.SurfaceReviews),
		}
		review.CanPush = b.permissions.of(r.node, review.Author)
		if name := r.commitName(reviewCommitPaths...); review.Commit == "" && name != "" && b.mayBeOfHead(review.SubmittedAt) {
			b.addLoss(schema.SurfaceReviews, "%s has a review of %s, which is not known in full and so could be taken for the head; ask for oid, or add the commits", r.where(), name)
		}
		if !github.IsReviewState(review.State) {
			review.State = schema.ReviewCommented
			b.addGap(schema.SurfaceReviews, "%s lacks the state of a review", r.where())
		}
		if review.State == schema.ReviewApproved && review.CanPush == nil &&
			(review.Association == schema.AssociationMember || review.Association == schema.AssociationCollaborator) {
			b.notes.note("the files do not say whether an approver can push, so members and collaborators count as having write access")
		}
		reviews = append(reviews, review)
	}
	return reviews
}

func (b *builder) comments() []schema.Comment {
	var comments []schema.Comment
	for _, r := range b.texts(kindComment).records {
		r.node = join(r.node, b.reactionsTo(r.id.number))
		text := b.text(r, kindComment, schema.SurfaceComments)
		comments = append(comments, schema.Comment{ID: r.name, CreatedAt: writtenAt(r.node), CanPush: b.permissions.of(r.node, text.Author), Text: text})
	}
	return comments
}
