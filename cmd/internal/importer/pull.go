package importer

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"adjudicate/cmd/internal/github"
	"adjudicate/schema"
)

// pullCopies joins the copies of the pull request, the newest first. Those saved at another head
// come last, and say nothing of its merge state.
func (b *builder) pullCopies() (all, atHead node) {
	var current, stale []node
	for _, it := range slices.Backward(b.items[kindPull]) {
		if head := it.sha(headPaths...); head == "" || head == b.head {
			current = append(current, it.node)
		} else {
			stale = append(stale, it.node)
		}
	}
	slices.SortStableFunc(current, func(a, b node) int { return b.time("updated_at").Compare(a.time("updated_at")) })
	return join(append(current, stale...)...), join(current...)
}

func (b *builder) pullRequest(author string) schema.PullRequest {
	n, atHead := b.pullCopies()
	pull := schema.PullRequest{
		Host: b.pull.ownHost(), Repo: b.pull.repo, Number: b.pull.number, HeadSHA: b.head, Title: n.text("title"), Draft: n.isTrue("is_draft", "draft"),
		CreatedAt: n.time("created_at"), BaseRef: n.text("base_ref_name", "base.ref"), BaseSHA: n.sha("base_ref_oid", "base.sha"),
		MergeState: github.Enum[schema.MergeState](atHead.text("merge_state_status", "mergeable_state")),
		AutoMerge:  atHead.get("auto_merge_request", "auto_merge").isObject(),
		Text:       textOf(join(n, b.reactionsTo(onPullRequest)), n),
	}
	pull.URL, pull.EditedAt = b.pull.url(), n.time("last_edited_at")
	for _, label := range n.get("labels").items() {
		if name := cmp.Or(label.text("name"), label.text()); name != "" {
			pull.Labels = append(pull.Labels, name)
		}
	}
	b.setAuthor(&pull, author)
	b.setState(&pull, n)
	b.sawTime(pull.CreatedAt, pull.MergedAt, n.time("updated_at"), n.time("closed_at"), n.time("fetched_at"))
	return pull
}

func (b *builder) setAuthor(pull *schema.PullRequest, given string) {
	switch actor := github.Actor(given, "", 0); {
	case pull.Author == nil && actor == nil:
		b.notes.note("the files do not name the author, who may then be taken for a reviewer; add --author LOGIN")
	case pull.Author == nil:
		pull.Author = actor
	case actor != nil && bareLogin(actor) != bareLogin(pull.Author):
		b.notes.note("--author is not used: the files say that the author is %s", shortName(pull.Author.Login))
	}
}

func (b *builder) setState(pull *schema.PullRequest, n node) {
	pull.MergedAt = n.time("merged_at", "pull_request.merged_at")
	for _, it := range b.items[kindEvent] {
		if name := eventName(it.node); name == "merged" || name == "MergedEvent" {
			pull.MergedAt = cmp.Or(pull.MergedAt, it.time("created_at"))
		}
	}
	stateIs := func(states ...string) string {
		return n.textWhere(func(state string) bool { return slices.Contains(states, strings.ToLower(state)) }, "state")
	}
	b.merged = !pull.MergedAt.IsZero() || n.isTrue("merged") || stateIs("merged") != ""
	pull.State = github.Enum[schema.State](stateIs("open", "closed"))
	switch {
	case b.merged:
		pull.State, pull.MergedAt = schema.StateMerged, cmp.Or(pull.MergedAt, n.time("closed_at"))
		pull.MergedBy, pull.MergeCommit = actorAt(n, "merged_by"), n.sha("merge_commit.oid", "merge_commit_sha")
	case pull.State == "":
		pull.State = schema.StateOpen
		b.notes.note("the files do not say whether the pull request is open, so it is taken to be")
	}
}

// setTimes fills in the times that rest on all the evidence.
func (b *builder) setTimes(snapshot *schema.Snapshot, options Options) {
	snapshot.FetchedAt = cmp.Or(options.FetchedAt, b.newest, options.Now).UTC()
	switch stamp := snapshot.FetchedAt.Format(time.RFC3339); {
	case options.FetchedAt.IsZero() && b.newest.IsZero():
		b.notes.note("fetched_at is now, for the files hold no time; --fetched-at sets it")
	case options.FetchedAt.IsZero():
		b.notes.note("fetched_at is %s, the latest time in the files; --fetched-at sets it", stamp)
	case options.FetchedAt.Before(b.newest):
		b.notes.note("--fetched-at is before %s, the latest time in the files", b.newest.Format(time.RFC3339))
	}
	pull := &snapshot.PullRequest
	if b.merged && pull.MergedAt.IsZero() {
		pull.MergedAt = snapshot.FetchedAt
		b.addLoss(schema.SurfaceEvents, "the files lack mergedAt, so what came after the merge cannot be told from what came before")
	}
	for _, event := range snapshot.Events {
		if event.Type == schema.EventForcePushed && event.After == b.head && !pull.HeadPushedAt.After(event.At) {
			pull.HeadPushedAt, pull.HeadPushedSource = event.At, schema.PushForcePush
		}
	}
}

func (b *builder) sawTime(times ...time.Time) {
	for _, at := range times {
		if at.After(b.newest) {
			b.newest = at
		}
	}
}
