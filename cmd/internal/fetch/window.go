package fetch

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"adjudicate/cmd/internal/github"
	"adjudicate/cmd/internal/render"
	"adjudicate/cmd/internal/store"
)

// window is the period of a repository whose merges were listed, and whose pushes are to be read.
type window struct {
	store.Window
	client   *github.Client
	list     github.MergeList
	pushes   github.BranchPushes
	replaces []store.Unlisted // one for each name under which the repository was asked for
	readFrom time.Time        // Since, or earlier where that may repair the window of an earlier run
}

// listMerges gives the merges that were asked for, and notes their window.
func (b *bulkFetch) listMerges(ctx context.Context, repo *repository, earlier []store.Window) ([]github.Listed, error) {
	w := window{Window: store.Window{Base: b.Base, Since: repo.asked.Since, Until: repo.asked.Until, ListedAt: repo.askedAt}, client: repo.client}
	w.readFrom = repairFrom(earlier, repo.Name, w.Since)
	list, err := repo.client.Merged(ctx, repo.Name, b.Base, w.readFrom)
	if err != nil {
		return nil, err
	}
	w.Host, w.Repo, w.Branch, w.list, w.replaces = list.Repo.Host, list.Repo.Name, list.Branch, list, []store.Unlisted{repo.asked}
	same := slices.IndexFunc(b.windows, func(other window) bool { return other.Key() == w.Key() && !other.Since.After(w.Since) })
	if same >= 0 {
		b.windows[same].replaces = append(b.windows[same].replaces, repo.asked)
	} else if repo.hasPeriod() {
		b.windows = append(b.windows, w)
	}
	return slices.DeleteFunc(slices.Clone(list.Merges), func(merge github.Listed) bool {
		return merge.MergedAt.Before(w.Since) || !b.Until.IsZero() && merge.MergedAt.After(b.Until)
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
// the run cannot go on. A period that the run did not reach stays unlisted.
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
	for _, asked := range w.replaces {
		listing.RemoveUnlisted(asked)
	}
}

func (b *bulkFetch) warnOfPushes(w store.Window, direct []store.Push) {
	place := strings.TrimSpace(w.Repo + " " + w.Branch)
	if len(direct) > 0 {
		b.fetcher.Warn(fmt.Sprintf("%s: %s that no merged pull request explains; see adjudicate audit",
			place, render.Count(len(direct), "push")))
	}
	for _, part := range w.UnreadPushes {
		b.fetcher.Warn(fmt.Sprintf("%s: the pushes from %s to %s are not known: %s",
			place, part.Since.Format(time.RFC3339), part.Until.Format(time.RFC3339), part.Why))
	}
}
