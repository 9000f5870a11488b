package fetch

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"adjudicate/cmd/internal/github"
	"adjudicate/cmd/internal/pull"
	"adjudicate/cmd/internal/store"
)

// Bulk says which pull requests to save in a folder.
type Bulk struct {
	Repos        []string  // as given to -R; with none and no owner, that of the environment or the clone
	Owners       []string  // as given to --org
	Open         bool      // the open pull requests, in place of the merges
	Since, Until time.Time // of the merges, both included; a zero Until means now
	Base         string    // empty for any branch
	Dir          string
	Force        bool // fetch again the merges that have a complete snapshot
}

// bulkItem is one pull request of a bulk fetch.
type bulkItem struct {
	github.Listed
	client       *github.Client
	noLongerOpen bool
	lastFetched  time.Time

	saved        bool
	savedByOther bool // during this run
	failure      string
	unhashed     bool // an earlier snapshot stands, for which the listing has no hash
	altered      bool // an earlier snapshot stands, which differs from its hash
}

// bulkFetch fills a folder.
type bulkFetch struct {
	Bulk
	fetcher      *Fetcher
	repositories []*repository
	items        []*bulkItem
	windows      []window

	listed      int // repositories
	failedLists int // owners, repositories and activity logs that could not be read
}

// Many fills a folder. A run that had to stop gives an error beside its summary, and one that
// could list nothing gives no summary.
func (f *Fetcher) Many(ctx context.Context, bulk Bulk) (*Summary, error) {
	f.patience.WaitOutLimit = true
	b := &bulkFetch{Bulk: bulk, fetcher: f}
	if err := b.listAll(ctx); err != nil {
		return nil, b.giveUp(err)
	}
	if b.listed == 0 {
		return nil, b.giveUp(store.IOError{Err: errors.New("no repository could be listed")})
	}
	if err := os.MkdirAll(b.Dir, 0o777); err != nil {
		return nil, store.IOError{Err: err}
	}
	if err := b.updateListing(b.takeStock); err != nil { // before the first snapshot, so that even a killed run leaves no merge unseen
		return nil, err
	}
	err := b.recordWindows(ctx)
	if err == nil {
		err = b.fetchMissing(ctx)
		err = cmp.Or(err, b.updateListing(b.inspectSavedByOthers))
	}
	if err != nil {
		err = fmt.Errorf("%w\nRun the same command again to fetch what is missing", err)
	}
	b.warnOfHashes()
	return b.summary(), err
}

func (b *bulkFetch) path(item *bulkItem) string {
	return filepath.Join(b.Dir, store.SnapshotName(item.Ref.Key()))
}

// updateListing makes a change to the folder while other runs wait. Open pull requests have no listing.
func (b *bulkFetch) updateListing(change func(*store.Listing) error) error {
	if b.Open {
		return change(&store.Listing{})
	}
	if err := store.UpdateListing(b.Dir, change); err != nil {
		return store.IOError{Err: err}
	}
	return nil
}

// recordFetch saves one pull request while other runs wait.
func (b *bulkFetch) recordFetch(save func() (*store.Merge, error)) error {
	if b.Open {
		_, err := save()
		return err
	}
	if err := store.RecordFetch(b.Dir, save); err != nil {
		return store.IOError{Err: err}
	}
	return nil
}

func (item *bulkItem) merge() store.Merge {
	repo := item.Ref.Repo
	return store.Merge{Host: repo.Host, Repo: repo.Name, Number: item.Ref.Number, URL: item.URL, MergedAt: item.MergedAt, BaseRef: item.BaseRef}
}

// takeStock lists each pull request, and sees which have a snapshot that needs no fetch.
func (b *bulkFetch) takeStock(listing *store.Listing) error {
	b.recordAsked(listing)
	// In the listing's own order, a new entry does not move all the others.
	byKey := func(a, b *bulkItem) int { return a.Ref.Key().Compare(b.Ref.Key()) }
	for _, item := range slices.SortedFunc(slices.Values(b.items), byKey) {
		b.inspect(item, listing.Entry(item.merge()))
	}
	return nil
}

func (b *bulkFetch) inspectSavedByOthers(listing *store.Listing) error {
	for _, item := range b.items {
		if item.savedByOther {
			b.inspect(item, listing.Entry(item.merge()))
		}
	}
	return nil
}

// standing is the snapshot of the pull request that the folder holds, or nil.
func (b *bulkFetch) standing(item *bulkItem) *File {
	old, _ := readSaved(b.path(item)) // saving meets the same error, and reports it
	if old == nil || pull.OfSnapshot(old.Snapshot) != item.Ref.Key() {
		return nil
	}
	return old
}

func (b *bulkFetch) needsNoFetch(old *File) bool { return !b.Force && old.merged() && old.complete() }

// inspect looks at the file that stands. It never gives that a hash: only what a run fetched gets one.
func (b *bulkFetch) inspect(item *bulkItem, entry *store.Merge) {
	old := b.standing(item)
	if old == nil {
		return
	}
	item.lastFetched = old.Snapshot.FetchedAt
	if b.needsNoFetch(old) {
		item.saved, item.failure, entry.Failure = true, "", ""
		item.unhashed = entry.SHA256 == "" && !b.Open
		item.altered = entry.SHA256 != "" && entry.SHA256 != store.Hash(old.Content)
	}
}

// fetchMissing returns an error only where the run cannot go on. An open pull request keeps changing,
// so it is always due: the one fetched longest ago goes first, and a run that was stopped goes on where it was.
func (b *bulkFetch) fetchMissing(ctx context.Context) error {
	missing := slices.DeleteFunc(slices.Clone(b.items), func(item *bulkItem) bool { return item.saved })
	slices.SortStableFunc(missing, func(a, b *bulkItem) int { return a.lastFetched.Compare(b.lastFetched) })
	progress := store.NewProgress(b.fetcher.Progress, "Fetching", len(missing))
	defer progress.Clear()
	for _, item := range missing {
		file, readErr := b.fetcher.read(ctx, item.client, item.Ref)
		if github.StopsRun(readErr) || errors.Is(readErr, errInterrupted) {
			return readErr
		}
		if err := b.recordFetch(func() (*store.Merge, error) { return b.keep(item, file, readErr) }); err != nil {
			return err // a full disk would fail every other too
		}
		progress.Step()
	}
	return nil
}

// keep saves what a fetch gave, a file or an error, and gives the outcome for the listing.
func (b *bulkFetch) keep(item *bulkItem, file *File, err error) (*store.Merge, error) {
	if b.needsNoFetch(b.standing(item)) {
		item.saved, item.savedByOther = true, true
		return nil, nil
	}
	if err == nil {
		err = b.save(file, b.path(item))
		if err != nil && !errors.Is(err, errKept) {
			return nil, err
		}
	}
	outcome := item.merge()
	switch {
	case err != nil:
		item.failure = err.Error()
	case !file.complete():
		outcome.SHA256, item.failure = store.Hash(file.Content), "saved incomplete: "+strings.Join(file.gapLines(), "; ")
	default:
		outcome.SHA256, item.saved = store.Hash(file.Content), true
	}
	outcome.Failure = item.failure
	return &outcome, nil
}

// save also keeps a file that has the snapshot's name and is something else, such as a damaged one.
func (b *bulkFetch) save(file *File, path string) error {
	old, _ := readSaved(path) // Save meets the same error, and reports it
	if !file.samePull(old) {
		if content, err := store.ReadFile(path); err == nil {
			if _, err := store.KeepCopy(path, content); err != nil {
				return store.IOError{Err: err}
			}
		}
	}
	return file.Save(path, b.Force)
}
