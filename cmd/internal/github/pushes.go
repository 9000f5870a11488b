package github

import (
	"context"
	"net/url"
	"slices"
	"time"

	"adjudicate/schema"
)

// maxBranchPages bounds the search on a branch that lives on after its merge.
const maxBranchPages = 3

type push struct{ Ref, After string }

// pushLog is the part of a repository's activity that has been read, from the newest entry back.
type pushLog struct {
	next  string // empty once there is no more to read
	whole bool
	times map[push][]time.Time
}

func (c *Client) newPushLog(repo, ref string) *pushLog {
	address := c.repoURL(repo, "activity?per_page=100")
	if ref != "" {
		address += "&ref=" + url.QueryEscape(ref)
	}
	return &pushLog{next: address, times: map[push][]time.Time{}}
}

// find gives the time of the last such push that is not after the limit, reading at most so many more pages.
func (l *pushLog) find(ctx context.Context, r *reader, wanted push, limit time.Time, pages int) time.Time {
	for ; ; pages-- {
		for _, at := range l.times[wanted] {
			if limit.IsZero() || !at.After(limit) { // restoring a deleted branch pushes the head again
				return at
			}
		}
		if pages == 0 || l.next == "" {
			return time.Time{}
		}
		entries, next, err := get[[]struct {
			push
			Timestamp time.Time
		}](ctx, r.client, l.next)
		if err != nil {
			r.fail(err)
		}
		l.next, l.whole = next, next == "" && (err == nil || kindOf(err) == forbidden || kindOf(err) == notFound)
		for _, entry := range entries {
			l.times[entry.push] = append(l.times[entry.push], entry.Timestamp)
		}
	}
}

// readPushTime takes the best source that knows when the head was pushed. A commit's own date is never one: its author sets it.
func (r *reader) readPushTime(ctx context.Context, head checks) {
	pull := &r.snapshot.PullRequest
	if at := r.forcePushTime(); !at.IsZero() {
		pull.HeadPushedAt, pull.HeadPushedSource = at, schema.PushForcePush
	} else if at := r.activityTime(ctx); !at.IsZero() {
		pull.HeadPushedAt, pull.HeadPushedSource = at, schema.PushActivity
	} else if !head.firstSuite.IsZero() {
		pull.HeadPushedAt, pull.HeadPushedSource = head.firstSuite, schema.PushCheckSuite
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

// activityTime first tries the log that the merges of a bulk fetch share. Each may add one page
// to it, which keeps pace when they come newest first and bounds the waste when they are old.
func (r *reader) activityTime(ctx context.Context) time.Time {
	repo, wanted := r.pull.HeadRepository.NameWithOwner, push{"refs/heads/" + r.pull.HeadRefName, r.pull.HeadRefOid}
	if repo == "" {
		return time.Time{}
	}
	if shared := r.client.pushLogs[repo]; shared != nil && r.pull.merged() {
		if at := shared.find(ctx, r, wanted, r.pull.MergedAt, 1); !at.IsZero() || shared.whole {
			return at
		}
	}
	return r.client.newPushLog(repo, wanted.Ref).find(ctx, r, wanted, r.pull.MergedAt, maxBranchPages)
}
