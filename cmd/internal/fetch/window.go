package fetch

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/dustin/go-humanize/english"

	"adjudicate/cmd/internal/github"
	"adjudicate/cmd/internal/store"
)

// window is the period of a repository whose merges were listed, and whose pushes are to be read.
type window struct {
	store.Window
	client   *github.Client
	list     github.MergeList
	pushes   github.BranchPushes
	readFrom time.Time // Since, or earlier where that may repair the window of an earlier run
}

// listMerges gives the merges that were asked for, and notes their window.
func (b *bulkFetch) listMerges(ctx context.Context, client *github.Client, repo string, earlier []store.Window) ([]github.Listed, error) {
	now := b.fetcher.Clock.Now().UTC().Truncate(time.Second)
	w := window{Window: store.Window{Base: b.Base, Since: b.Since.UTC(), Until: now, ListedAt: now}, client: client}
	if w.Since.IsZero() { // in a listing that would be a missing start
		w.Since = time.Unix(0, 0).UTC()
	}
	if !b.Until.IsZero() && b.Until.Before(now) {
		w.Until = b.Until.UTC()
	}
	w.readFrom = repairFrom(earlier, repo, w.Since)
	list, err := client.Merged(ctx, repo, b.Base, w.readFrom)
	if err != nil {
		return nil, err
	}
	w.Host, w.Repo, w.Branch, w.list = list.Repo.Host, list.Repo.Name, list.Branch, list
	isRepeated := slices.ContainsFunc(b.windows, func(other window) bool { return other.Key() == w.Key() })
	if !isRepeated && !w.Since.After(w.Until) {
		b.windows = append(b.windows, w)
	}
	return slices.DeleteFunc(slices.Clone(list.Merges), func(merge github.Listed) bool {
		return merge.MergedAt.Before(b.Since) || !b.Until.IsZero() && merge.MergedAt.After(b.Until)
	}), nil
}

// repairFrom goes back to the start of any unread part that reaches into the period. With an age
// such as 90d the same command starts a little later each time, and would never repair all of it.
func repairFrom(earlier []store.Window, repo string, since time.Time) time.Time {
	from := since
	for _, w := range earlier {
		for _, part := range w.UnreadPushes {
			if strings.EqualFold(w.Repo, repo) && part.Since.Before(from) && !part.Until.Before(since) {
				from = part.Since
			}
		}
	}
	return from
}

// recordWindows reads the pushes of each window, and records both. It returns an error only where
// the run cannot go on. A window that the run did not reach stays out of the listing.
func (b *bulkFetch) recordWindows(ctx context.Context) error {
	read, stopped := b.readPushes(ctx)
	err := b.updateListing(func(listing *store.Listing) error {
		var direct, explained []store.Push
		for _, w := range read {
			w.record(listing)
			direct, explained = append(direct, w.pushes.Direct...), append(explained, w.pushes.Explained...)
		}
		listing.RecordPushes(direct, explained)
		return nil
	})
	return cmp.Or(err, stopped)
}

// readPushes gives the windows that it reached, with their pushes.
func (b *bulkFetch) readPushes(ctx context.Context) (read []window, err error) {
	for _, w := range b.windows {
		w.pushes, err = w.client.Pushes(ctx, w.list, w.readFrom, w.Until)
		for _, part := range w.pushes.Unread {
			if asked, overlaps := part.Within(w.Since, w.Until); overlaps {
				w.UnreadPushes = append(w.UnreadPushes, asked)
			}
		}
		read = append(read, w)
		b.warnOfPushes(w.Window, w.pushes.Direct)
		if err != nil && len(w.UnreadPushes) > 0 {
			b.failedLists++
		}
		if github.StopsRun(err) {
			return read, readFailure(err)
		}
	}
	return read, nil
}

// record also takes from earlier windows the unread parts that this run has read.
func (w window) record(listing *store.Listing) {
	isRead := func(part store.Unread) bool {
		return !part.Since.Before(w.readFrom) && !part.Until.After(w.Until) && !slices.ContainsFunc(w.pushes.Unread, func(still store.Unread) bool {
			_, overlaps := still.Within(part.Since, part.Until)
			return overlaps
		})
	}
	for i, old := range listing.Windows {
		if old.Key() == w.Key() && old.Branch == w.Branch {
			listing.Windows[i].UnreadPushes = slices.DeleteFunc(old.UnreadPushes, isRead)
		}
	}
	listing.AddWindow(w.Window)
}

func (b *bulkFetch) warnOfPushes(w store.Window, direct []store.Push) {
	place := strings.TrimSpace(w.Repo + " " + w.Branch)
	if len(direct) > 0 {
		b.fetcher.Warn(fmt.Sprintf("%s: %s that no merged pull request explains; see adjudicate audit",
			place, english.Plural(len(direct), "push", "pushes")))
	}
	for _, part := range w.UnreadPushes {
		b.fetcher.Warn(fmt.Sprintf("%s: the pushes from %s to %s are not known: %s",
			place, part.Since.Format(time.RFC3339), part.Until.Format(time.RFC3339), part.Why))
	}
}
