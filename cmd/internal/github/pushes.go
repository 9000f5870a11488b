package github

import (
	"context"
	"fmt"
	"net/url"
	"slices"
	"time"

	"adjudicate/cmd/internal/pull"
	"adjudicate/schema"
)

// maxBranchPages bounds the search in the log of a busy branch.
const maxBranchPages = 3

// ActivityType is GitHub's name for a kind of update of a branch.
type ActivityType string

// The values of [ActivityType].
const (
	Push             ActivityType = "push"
	ForcePush        ActivityType = "force_push"
	BranchCreation   ActivityType = "branch_creation"
	BranchDeletion   ActivityType = "branch_deletion"
	PullRequestMerge ActivityType = "pr_merge"
	QueueMerge       ActivityType = "merge_queue_merge"
)

// ordinaryPushes move a branch forward. A pull request that is merged into the head branch does so too.
var ordinaryPushes = []ActivityType{Push, PullRequestMerge, QueueMerge}

// activity is one update of a branch.
type activity struct {
	Ref, Before, After string
	ActivityType       ActivityType
	Timestamp          time.Time
	Actor              restAccount
}

// pushLog is the part of a repository's activity that has been read, from the newest entry back.
type pushLog struct {
	pager[activity]
	byRef   map[string][]activity
	refusal error // a 403 or 404, which asking again would not change
}

func (c *Client) newPushLog(repo, ref string) *pushLog {
	address := c.repoURL(repo, "activity?per_page=100")
	if ref != "" {
		address += "&ref=" + url.QueryEscape(ref)
	}
	return &pushLog{pager: pager[activity]{next: address}, byRef: map[string][]activity{}}
}

// backTo gives a branch's entries, newest first, down to the first that isLast. It reads at most so many
// more pages, and says whether those were enough.
func (l *pushLog) backTo(ctx context.Context, c *Client, ref string, isLast func(activity) bool, pages int) (entries []activity, enough bool, err error) {
	for ; l.refusal == nil; pages-- {
		entries = l.byRef[ref]
		if i := slices.IndexFunc(entries, isLast); i >= 0 {
			return entries[:i+1], true, nil
		}
		if pages == 0 || l.next == "" {
			return entries, l.next == "", nil
		}
		if err := l.readPage(ctx, c); err != nil {
			return entries, false, err
		}
	}
	return nil, false, l.refusal
}

// readPage leaves the log as it was after a failure, so that the next merge tries that page again.
func (l *pushLog) readPage(ctx context.Context, c *Client) error {
	pages := l.pager
	entries, err := pages.read(ctx, c)
	if isRefusal(err) {
		l.refusal = err
	}
	if err != nil {
		return err
	}
	if slices.ContainsFunc(entries, func(e activity) bool { return e.Ref == "" || e.After == "" || e.Timestamp.IsZero() }) {
		return errWithheld
	}
	l.pager = pages
	for _, entry := range entries {
		l.byRef[entry.Ref] = append(l.byRef[entry.Ref], entry)
	}
	return nil
}

// readActivity first tries the log that the merges of a bulk fetch share. Each may add one page
// to it, which keeps pace when they come newest first and bounds the waste when they are old.
func (r *reader) readActivity(ctx context.Context, repo, branch string, isLast func(activity) bool) []activity {
	var entries []activity
	var enough bool
	var err error
	ref := branchRef(branch)
	if shared := r.client.pushLogs[repo]; shared != nil && r.pull.merged() {
		entries, enough, err = shared.backTo(ctx, r.client, ref, isLast, 1)
	}
	if !enough && err == nil {
		entries, enough, err = r.logOf(repo, branch).backTo(ctx, r.client, ref, isLast, maxBranchPages)
	}
	switch {
	case isRefusal(err):
		r.client.warn(fmt.Sprintf("an activity log cannot be read, as is usual for a private fork, so who pushed is unknown (%v)", err))
	case err != nil:
		r.fail(fmt.Errorf("the activity log: %w", err), schema.SurfaceEvents)
	case !enough:
		r.client.warn(fmt.Sprintf("the activity log of %s is too long to read back to every pull request, so some pushes are unknown", oneLine(branch)))
	}
	return entries
}

// logOf keeps the log of a branch that merges go into, since the merges of a bulk fetch all search it.
func (r *reader) logOf(repo, branch string) *pushLog {
	if !r.pull.merged() || repo != r.repo || branch != r.pull.ruledBy() {
		return r.client.newPushLog(repo, branchRef(branch))
	}
	base := revision{repo, branch}
	if r.client.baseLogs[base] == nil {
		r.client.baseLogs[base] = r.client.newPushLog(repo, branchRef(branch))
	}
	return r.client.baseLogs[base]
}

func branchRef(branch string) string { return "refs/heads/" + branch }

// readPushes adds the ordinary pushes to the events, and dates the head. It follows the commits and the events.
func (r *reader) readPushes(ctx context.Context, head checks) {
	var pushedAt time.Time
	var pushes []schema.Event
	for _, entry := range r.headActivity(ctx) {
		if pushedAt.IsZero() && entry.After == r.pull.HeadRefOid {
			pushedAt = entry.Timestamp
		}
		if slices.Contains(ordinaryPushes, entry.ActivityType) {
			pushes = append(pushes, entry.event())
		}
	}
	r.dateHead(pushedAt, head.firstSuite)
	slices.Reverse(pushes)
	r.snapshot.Events = listed(r, schema.SurfaceEvents, append(r.snapshot.Events, pushes...))
	slices.SortStableFunc(r.snapshot.Events, func(a, b schema.Event) int { return a.At.Compare(b.At) })
}

func (a activity) event() schema.Event {
	event := schema.Event{Type: schema.EventPushed, At: a.Timestamp, Actor: a.Actor.actor(), After: a.After}
	if !pull.IsNoCommit(a.Before) {
		event.Before = a.Before
	}
	return event
}

// headActivity is what reached the head branch for this pull request, newest first. A branch can outlive a
// pull request, and its name can be used again.
func (r *reader) headActivity(ctx context.Context) []activity {
	repo := r.pull.HeadRepository.NameWithOwner
	if repo == "" { // a fork that is deleted or hidden
		return nil
	}
	own := r.ownCommits()
	isEarlier := func(e activity) bool { return e.Timestamp.Before(r.pull.CreatedAt) && !own[e.After] }
	entries := r.readActivity(ctx, repo, r.pull.HeadRefName, func(e activity) bool {
		return isEarlier(e) || e.ActivityType == BranchCreation && !e.Timestamp.After(r.pull.CreatedAt)
	})
	return slices.DeleteFunc(slices.Clone(entries), func(e activity) bool { return isEarlier(e) || r.pull.endedBefore(e.Timestamp) })
}

// ownCommits holds the commits of the pull request, and the heads that a force-push replaced.
func (r *reader) ownCommits() map[string]bool {
	own := map[string]bool{r.pull.HeadRefOid: true}
	for _, commit := range r.snapshot.Commits {
		own[commit.SHA] = true
	}
	for _, event := range r.snapshot.Events {
		own[event.Before], own[event.After] = true, true
	}
	delete(own, "")
	return own
}

// dateHead takes the best source that knows when the head was pushed. A commit's own date is never one: its author sets it.
func (r *reader) dateHead(inActivity, firstSuite time.Time) {
	pull := &r.snapshot.PullRequest
	switch forced := r.forcePushTime(); {
	case !forced.IsZero():
		pull.HeadPushedAt, pull.HeadPushedSource = forced, schema.PushForcePush
	case !inActivity.IsZero():
		pull.HeadPushedAt, pull.HeadPushedSource = inActivity, schema.PushActivity
	case !firstSuite.IsZero():
		pull.HeadPushedAt, pull.HeadPushedSource = firstSuite, schema.PushCheckSuite
	}
}

func (r *reader) forcePushTime() time.Time {
	for _, event := range slices.Backward(r.snapshot.Events) {
		if event.Type != schema.EventForcePushed {
			continue
		}
		if event.After == r.pull.HeadRefOid {
			return event.At
		}
		break // an ordinary push came later
	}
	return time.Time{}
}
