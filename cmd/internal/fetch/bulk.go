package fetch

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/schollz/progressbar/v3"

	"adjudicate/cmd/internal/github"
	"adjudicate/cmd/internal/store"
)

// Bulk says which pull requests to save in a folder.
type Bulk struct {
	Repos        []string  // as given to -R; with none, that of the environment or the clone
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

	saved   bool
	failure string
}

// bulkFetch fills a folder.
type bulkFetch struct {
	Bulk
	fetcher  *Fetcher
	items    []*bulkItem
	unlisted int // repositories
}

// Many fills a folder. A run that had to stop gives an error beside its summary, and one that
// could list nothing gives no summary.
func (f *Fetcher) Many(ctx context.Context, bulk Bulk) (*Summary, error) {
	b := &bulkFetch{Bulk: bulk, fetcher: f}
	locations, err := f.repositories(ctx, bulk.Repos)
	if err != nil {
		return nil, err
	}
	if err := b.listAll(ctx, locations); err != nil {
		return nil, err
	}
	if b.unlisted == len(locations) {
		return nil, store.IOError{Err: errors.New("no repository could be listed")}
	}
	if err := os.MkdirAll(b.Dir, 0o777); err != nil {
		return nil, store.IOError{Err: err}
	}
	if err := b.updateListing(); err != nil { // before the first snapshot, so that even a killed run leaves no merge unseen
		return nil, err
	}
	err = b.fetchMissing(ctx)
	if err != nil {
		err = fmt.Errorf("%w\nRun the same command again to fetch what is missing", err)
	}
	return b.summary(), errors.Join(err, b.updateListing())
}

func (b *bulkFetch) path(item *bulkItem) string {
	return filepath.Join(b.Dir, store.SnapshotName(item.Ref.Key()))
}

func (b *bulkFetch) updateListing() error {
	if b.Open {
		return nil
	}
	var found, attempted []store.Merge
	for _, item := range b.items {
		repo := item.Ref.Repo
		merge := store.Merge{Host: repo.Host, Repo: repo.Name, Number: item.Ref.Number, URL: item.URL, MergedAt: item.MergedAt, Failure: item.failure}
		if item.saved || item.failure != "" {
			attempted = append(attempted, merge)
		} else {
			found = append(found, merge)
		}
	}
	if err := store.RecordMerges(b.Dir, found, attempted); err != nil {
		return store.IOError{Err: err}
	}
	return nil
}

// fetchMissing returns an error only where the run cannot go on.
func (b *bulkFetch) fetchMissing(ctx context.Context) error {
	missing := b.missing()
	progress := progressbar.NewOptions(max(len(missing), 1), progressbar.OptionSetWriter(cmp.Or(b.fetcher.Progress, io.Discard)),
		progressbar.OptionSetDescription("Fetching"), progressbar.OptionShowCount(), progressbar.OptionSetWidth(20), progressbar.OptionSetRenderBlankState(true))
	defer progress.Clear() //nolint:errcheck // a bar that cannot be drawn is no reason to stop
	for _, item := range missing {
		if err := b.fetchItem(ctx, item); err != nil {
			return err
		}
		_ = progress.Add(1)
	}
	return nil
}

// missing lists what to fetch. An open pull request keeps changing, so it is always due: the one
// fetched longest ago goes first, and a run that was stopped goes on where it was.
func (b *bulkFetch) missing() []*bulkItem {
	var missing []*bulkItem
	for _, item := range b.items {
		old, _ := readSaved(b.path(item)) // saving meets the same error, and reports it
		item.saved = old.merged() && old.complete() && !b.Force
		if old != nil {
			item.lastFetched = old.Snapshot.FetchedAt
		}
		if !item.saved {
			missing = append(missing, item)
		}
	}
	slices.SortStableFunc(missing, func(a, b *bulkItem) int { return a.lastFetched.Compare(b.lastFetched) })
	return missing
}

func (b *bulkFetch) fetchItem(ctx context.Context, item *bulkItem) error {
	file, err := b.fetcher.read(ctx, item.client, item.Ref)
	if github.StopsRun(err) || errors.Is(err, errInterrupted) {
		return err
	}
	if err == nil {
		err = b.save(file, b.path(item))
		if err != nil && !errors.Is(err, errKept) {
			return err // a full disk would fail every other too
		}
	}
	switch {
	case err != nil:
		item.failure = err.Error()
	case !file.complete():
		item.failure = "saved incomplete: " + strings.Join(file.gapLines(), "; ")
	default:
		item.saved = true
	}
	return nil
}

// save also keeps a file that has the snapshot's name and is something else, such as a damaged one.
func (b *bulkFetch) save(file *File, path string) error {
	old, _ := readSaved(path) // Save meets the same error, and reports it
	if !file.samePull(old) {
		if content, err := store.ReadFile(path); err == nil {
			if err := store.KeepCopy(path, content); err != nil {
				return store.IOError{Err: err}
			}
		}
	}
	return file.Save(path, b.Force)
}
