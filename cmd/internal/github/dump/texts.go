package dump

import (
	"cmp"
	"slices"
	"strings"
	"time"
	"unicode"

	"adjudicate/cmd/internal/github"
	"adjudicate/schema"
)

// actorAt gives the account at the paths, from the copy that says most about it.
func actorAt(n node, paths ...string) *schema.Actor {
	var best *schema.Actor
	for value := range n.all(paths...) {
		kind := value.text("typename", "type")
		if isBot := value.flag("is_bot"); isBot != nil {
			kind = map[bool]string{true: "bot", false: "user"}[*isBot]
		}
		actor := github.Actor(cmp.Or(value.text("login"), value.text()), kind, value.number("database_id", "id"))
		if actor != nil && (best == nil || best.Type == "" && actor.Type != "" || best.ID == 0 && actor.ID != 0) {
			best = actor
		}
	}
	return best
}

// bareLogin gives the form of a login in which all sources agree.
func bareLogin(actor *schema.Actor) string {
	if actor == nil {
		return ""
	}
	login := strings.ToLower(strings.TrimSuffix(actor.Login, "[bot]"))
	return strings.TrimSuffix(login, "-pull-request-reviewer") // REST's inline comments name Copilot without it
}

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

func (p *pool) addText(it *item) *record {
	like := likeness{key: it.text("body"), at: writtenAt(it.node), who: bareLogin(actorAt(it.node, authorPaths...)), variant: it.text("path")}
	if it.kind == kindReview {
		like.variant = it.sha(reviewCommitPaths...)
	}
	return p.add(it, identityOf(it.node), like)
}

var reviewCommitPaths = []string{"commit_id", "commit.oid", "commit"}

// text converts what reviews and both kinds of comment share, and records what the files leave open.
func (b *builder) text(r *record, k kind, surface schema.Surface) schema.Text {
	text := textOf(r.node)
	text.Body, text.URL, text.EditedAt = b.newestBody(r, k, surface), b.pull.textURL(k, r), editedAt(r.node)
	switch {
	case !r.has("body"):
		b.doubt(surface, "%s lacks the body of %s", r.where(), article(k))
	case !r.has(authorPaths...):
		b.doubt(surface, "%s lacks the author of %s", r.where(), article(k))
	case writtenAt(r.node).IsZero() && k != kindInline && !strings.EqualFold(r.text("state"), "pending"):
		b.doubt(surface, "%s lacks the time of %s", r.where(), article(k))
	case b.merged && text.EditedAt.IsZero() && r.isTrue("includes_created_edit"):
		b.doubt(surface, "%s does not say whether %s was edited before or after the merge", r.where(), article(k))
	}
	b.sawTime(writtenAt(r.node), text.EditedAt)
	if k == kindComment && text.Editor == nil && !text.EditedAt.IsZero() && text.Author != nil && text.Author.Type == schema.ActorBot {
		b.log.note("the files do not say who edited a bot's comment, so the bot is taken to have done it")
	}
	return text
}

// newestBody gives the text of the newest copy, unless that is only the start of another, cut by jq.
func (b *builder) newestBody(r *record, k kind, surface schema.Surface) string {
	var newest *item
	for _, it := range r.copies {
		if !is[string](it.get("body")) {
			continue
		}
		if newest == nil {
			newest = it
			continue
		}
		kept, other := visible(newest.text("body")), visible(it.text("body"))
		switch age := textAge(it.node, newest.node); {
		case age > 0, age == 0 && len(other) > len(kept) && strings.HasPrefix(other, kept):
			newest = it
		case age == 0 && !strings.HasPrefix(kept, other):
			b.doubt(surface, "%s and %s hold different texts of %s, and do not say which is newer", newest.listing.at, it.listing.at, article(k))
			newest = it
		}
	}
	if newest == nil {
		return ""
	}
	return newest.text("body")
}

// visible drops the white space that shells and editors change.
func visible(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) {
			return -1
		}
		return r
	}, text)
}

func textOf(n node) schema.Text {
	return schema.Text{
		Author:      actorAt(n, authorPaths...),
		Association: github.Enum[schema.Association](n.text("author_association")),
		Editor:      actorAt(n, "editor"),
		Edits:       editsOf(n),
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
	if len(edits) == 0 || whyOpen(&listing{size: len(edits)}, node{}, pagingOf(history)) != "" {
		return nil
	}
	if last := edits[len(edits)-1].Body; last == nil || *last != n.text("body") {
		return nil
	}
	return edits
}

// reactionsOf gives the reactions that name who reacted. A bare count is no evidence.
func reactionsOf(n node) []schema.Reaction {
	var reactions []schema.Reaction
	seen := map[[2]string]bool{}
	add := func(content string, actor *schema.Actor, at time.Time) {
		reaction := schema.Reaction{Content: github.Reaction(content), Actor: actor, At: at}
		if key := [2]string{string(reaction.Content), bareLogin(actor)}; content != "" && actor != nil && !seen[key] {
			seen[key], reactions = true, append(reactions, reaction)
		}
	}
	for list := range n.all("reactions") {
		for _, reaction := range list.items() {
			add(reaction.text("content"), actorAt(reaction, "user"), reaction.time("created_at"))
		}
	}
	for _, group := range n.get("reaction_groups").elements() {
		for _, edge := range group.get("reactors.edges", "users.edges").elements() {
			add(group.text("content"), actorAt(edge, "node"), edge.time("reacted_at"))
		}
		for _, reactor := range group.get("reactors.nodes", "users.nodes").elements() {
			add(group.text("content"), actorAt(reactor), time.Time{})
		}
	}
	return reactions
}

// texts merges the reviews or the comments, and puts them in the order of their times.
func (b *builder) texts(k kind) *pool {
	p := newPool()
	for _, it := range b.items[k] {
		p.addText(it)
	}
	slices.SortStableFunc(p.close(textAge), byWritten)
	b.found[k] = len(p.records)
	return p
}

func byWritten(a, b *record) int { return writtenAt(a.node).Compare(writtenAt(b.node)) }

func (b *builder) reviews() []schema.Review {
	b.reviewPool = b.texts(kindReview)
	b.reviewNames = nameRecords(b.reviewPool.records)
	var reviews []schema.Review
	for _, r := range b.reviewPool.records {
		review := schema.Review{
			ID: b.reviewNames[r], State: github.Enum[schema.ReviewState](r.text("state")), Commit: r.sha(reviewCommitPaths...),
			SubmittedAt: writtenAt(r.node), CanPush: r.flag("author_can_push_to_repository"),
			Text: b.text(r, kindReview, schema.SurfaceReviews),
		}
		if !isReviewState(review.State) {
			review.State = schema.ReviewCommented
			b.doubt(schema.SurfaceReviews, "%s lacks the state of a review", r.where())
		}
		reviews = append(reviews, review)
	}
	return reviews
}

func (b *builder) comments() []schema.Comment {
	p := b.texts(kindComment)
	names := nameRecords(p.records)
	var comments []schema.Comment
	for _, r := range p.records {
		r.node = join(r.node, b.reactionsTo(r.id.number))
		comments = append(comments, schema.Comment{ID: names[r], CreatedAt: writtenAt(r.node), Text: b.text(r, kindComment, schema.SurfaceComments)})
	}
	return comments
}
