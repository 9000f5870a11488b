package importer

import (
	"cmp"
	"slices"
	"strings"

	"adjudicate/schema"
)

// thread gathers the comments of one thread, and the copies of the thread itself that GraphQL gave.
type thread struct {
	id       string
	copies   []*item
	comments []*record
}

// commentsOf gives the comments of a thread. jq often leaves one, or flattens it into the thread.
func commentsOf(thread node) []node {
	comments := thread.get("comments", "comment", "first_comment")
	switch {
	case comments.isListOrConnection():
		return comments.items()
	case comments.has("body"):
		return []node{comments}
	case thread.has("body"):
		id := threadID(thread)
		return []node{{slices.DeleteFunc(slices.Clone(thread.members()), func(m member) bool { return id != "" && m.value.text() == id })}}
	}
	return nil
}

func threadID(thread node) string {
	return thread.textWhere(func(id string) bool {
		return id != "" && !strings.HasPrefix(id, "PRRC_") && node{id}.number() == 0
	}, "thread_id", "id")
}

// threadSet joins GraphQL's threads and REST's inline comments.
type threadSet struct {
	comments *recordSet
	threads  []*thread
	byID     map[string]*thread
	of       map[*record]*thread
}

func (t *threadSet) newThread() *thread {
	t.threads = append(t.threads, &thread{})
	return t.threads[len(t.threads)-1]
}

func (t *threadSet) put(r *record, in *thread) {
	if t.of[r] == nil {
		t.of[r], in.comments = in, append(in.comments, r)
	}
}

func (t *threadSet) addThread(it *item) {
	id := threadID(it.node)
	found := t.byID[id]
	var records []*record
	for _, comment := range commentsOf(it.node) {
		if comment.isObject() {
			r := t.comments.addText(&item{node: join(comment, objectOf("path", it.get("path"))), kind: kindInline, list: it.list})
			records, found = append(records, r), cmp.Or(found, t.of[r])
		}
	}
	if found == nil {
		found = t.newThread()
	}
	if id != "" {
		found.id, t.byID[id] = id, found
	}
	if len(found.copies) == 0 || found.copies[len(found.copies)-1].list != it.list {
		it.list.records++
	}
	found.copies = append(found.copies, it)
	for _, r := range records {
		t.put(r, found)
	}
}

func parentOf(comment node) identity {
	return identity{comment.text("reply_to.id"), comment.number("in_reply_to_id", "in_reply_to", "reply_to.database_id", "reply_to")}
}

// placeLoose puts each comment that came without a thread into that of the comment which it answers.
func (t *threadSet) placeLoose() {
	orphans := map[identity]*thread{}
	for _, r := range t.comments.records {
		var chain []*record
		visited := map[*record]bool{}
		for ; r != nil && t.of[r] == nil && !visited[r]; r = t.comments.find(parentOf(r.node)) {
			chain, visited[r] = append(chain, r), true
		}
		if len(chain) == 0 {
			continue
		}
		parent := parentOf(chain[len(chain)-1].node)
		home := cmp.Or(t.of[r], orphans[parent])
		if home == nil {
			home = t.newThread()
		}
		if parent != (identity{}) {
			orphans[parent] = home
		}
		for _, link := range slices.Backward(chain) {
			t.put(link, home)
		}
	}
}

func (b *builder) threads() []schema.Thread {
	t := &threadSet{comments: newRecordSet(), byID: map[string]*thread{}, of: map[*record]*thread{}}
	for _, it := range b.items[kindThread] {
		t.addThread(it)
	}
	for _, it := range b.items[kindInline] {
		t.comments.addText(it)
	}
	nameRecords(t.comments.joinCopies(textAge))
	t.placeLoose()
	b.found[kindThread], b.found[kindInline] = len(t.threads), len(t.comments.records)
	var threads []schema.Thread
	for _, found := range t.threads {
		if len(found.comments) == 0 {
			b.addGap(schema.SurfaceThreads, "%s has a thread without its comments", found.copies[0].list.at)
			b.notes.note("%s: left out a thread that has no comments", found.copies[0].list.at)
			continue
		}
		b.checkWhole(found)
		if converted := b.thread(found); len(converted.Comments) > 0 {
			threads = append(threads, converted)
		}
	}
	if slices.ContainsFunc(threads, func(t schema.Thread) bool { return t.Resolved == nil }) {
		b.notes.note("the files do not say which threads are resolved, so those count as open; only GraphQL's reviewThreads has it")
	}
	return threads
}

// checkWhole puts a thread's comments in order, and records it where some may be missing.
func (b *builder) checkWhole(t *thread) {
	if !slices.ContainsFunc(t.comments, func(r *record) bool { return writtenAt(r.node).IsZero() }) {
		slices.SortStableFunc(t.comments, byWritten)
	}
	opener := slices.IndexFunc(t.comments, func(r *record) bool { return parentOf(r.node) == identity{} })
	if opener < 0 {
		b.addGap(schema.SurfaceThreads, "%s has a reply without the comment that it answers", t.comments[0].where())
	} else {
		t.comments = slices.Concat(t.comments[opener:opener+1], t.comments[:opener], t.comments[opener+1:])
	}
	var cut *gap
	for _, it := range t.copies {
		comments := it.get("comments")
		p := pagingOf(comments)
		why := whyMayGoOn(&savedList{size: len(comments.items())}, node{}, p)
		switch {
		case p.counted && len(t.comments) >= p.total:
			return
		case p.counted, p.previous != nil && *p.previous, len(comments.items()) == 0, slices.ContainsFunc(comments.items(), node.isNull):
			why = "lacks some"
		case why == "":
			return
		}
		cut = truncated("%s has a thread whose list of comments %s", it.list.at, why)
	}
	b.cutThread = cmp.Or(b.cutThread, cut)
}

func (b *builder) thread(t *thread) schema.Thread {
	opener := t.comments[0]
	own := join(latestFirst(t.copies)...)
	all := join(own, opener.node)
	converted := schema.Thread{
		ID: cmp.Or(t.id, "thread-"+opener.name), Path: all.text("path", "file"), Line: int(all.number("line", "original_line")),
		Resolved: b.resolution(t), Outdated: all.isTrue("is_outdated", "outdated"),
	}
	if converted.Resolved != nil && *converted.Resolved {
		converted.ResolvedBy = actorAt(own, "resolved_by")
	}
	if !all.has("is_outdated", "outdated") { // REST drops the line of a comment whose lines have changed
		converted.Outdated = all.has("line") && all.number("line") == 0 && all.number("original_line") > 0
	}
	for _, r := range t.comments {
		reviewID, draft := b.reviewOf(r)
		if draft {
			b.notes.note("%s: left out the comments of a review that is still a draft", r.where())
			continue
		}
		r.node = join(r.node, b.reactionsTo(r.id.number))
		text := b.text(r, kindInline, schema.SurfaceThreads)
		converted.Comments = append(converted.Comments, schema.ThreadComment{
			ID: r.name, CreatedAt: writtenAt(r.node), ReviewID: reviewID, CanPush: b.permissions.of(r.node, text.Author), Text: text,
			OriginalCommit: b.known.at(r.node, "original_commit_id", "original_commit.oid", "original_commit"),
		})
	}
	return converted
}

// resolution has no time, so of two copies that disagree the open one counts.
func (b *builder) resolution(t *thread) (resolved *bool) {
	for _, it := range t.copies {
		flag := it.flag("is_resolved", "resolved")
		if flag != nil && resolved != nil && *flag != *resolved {
			b.notes.note("the files show a thread both resolved and open, so it counts as open; leave out the older file")
			return new(false)
		}
		resolved = cmp.Or(resolved, flag)
	}
	return resolved
}

// reviewOf gives the id of the review that an inline comment came with, where the files join them.
func (b *builder) reviewOf(comment *record) (id string, draft bool) {
	draft = strings.EqualFold(comment.text("state"), "pending")
	wanted := identityOf(comment.get("pull_request_review"))
	wanted.number = cmp.Or(wanted.number, comment.number("pull_request_review_id", "review_id"))
	if review := b.reviewSet.find(wanted); review != nil {
		return review.name, draft
	}
	if reviews := b.reviewSet.records; !draft && wanted != (identity{}) && (len(reviews) == 0 || reviews[0].id.sharesPart(wanted)) {
		b.addGap(schema.SurfaceReviews, "%s has a comment of a review that the files lack", comment.where())
	}
	return "", draft
}
