package fetch

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"adjudicate/cmd/internal/github"
	"adjudicate/cmd/internal/pull"
	"adjudicate/cmd/internal/render"
	"adjudicate/cmd/internal/store"
	"adjudicate/schema"
)

// listAll finds the pull requests of a bulk fetch. A repository that cannot be listed does not stop the others.
func (b *bulkFetch) listAll(ctx context.Context) error {
	locations, err := b.locations(ctx)
	if err != nil {
		return err
	}
	var earlier store.Listing
	if !b.Open {
		earlier, err = store.ListingOf(b.Dir)
		if err != nil {
			return store.IOError{Err: err}
		}
	}
	for _, at := range locations {
		client, err := b.fetcher.connect(ctx, at)
		if err != nil {
			return err
		}
		b.repositories = append(b.repositories, b.newRepository(client, at.Repo, earlier.Unlisted))
	}
	seen := map[pull.Key]bool{}
	for _, repo := range b.repositories {
		items, err := b.list(ctx, repo, earlier.Windows)
		if err != nil {
			repo.asked.Why = err.Error()
			if err := b.skip(err); err != nil {
				return err
			}
			continue
		}
		b.listed++
		for _, item := range items {
			if !seen[item.Ref.Key()] {
				seen[item.Ref.Key()], item.client = true, repo.client
				b.items = append(b.items, item)
			}
		}
	}
	return nil
}

// skip tells of a list that could not be read, and returns an error where no other could be read either.
func (b *bulkFetch) skip(err error) error {
	if github.StopsRun(err) {
		return readFailure(err)
	}
	b.fetcher.Warn(err.Error())
	b.failedLists++
	return nil
}

// locations gives the repositories that were named, and those of each owner.
func (b *bulkFetch) locations(ctx context.Context) (locations []location, err error) {
	if len(b.Repos) > 0 || len(b.Owners) == 0 {
		locations, err = b.fetcher.repositories(ctx, b.Repos)
		if err != nil {
			return nil, err
		}
	}
	for _, typed := range b.Owners {
		owned, err := b.ownedBy(ctx, typed)
		if err != nil {
			return nil, err
		}
		locations = append(locations, owned...)
	}
	return locations, nil
}

// ownedBy says how many it saw, since GitHub gives no sign of those that the token cannot see.
func (b *bulkFetch) ownedBy(ctx context.Context, typed string) ([]location, error) {
	host, owner, err := github.ParseOwner(typed)
	if err != nil {
		return nil, fmt.Errorf("--org: %w", err)
	}
	chosen := !strings.Contains(typed, "://")
	client, err := b.fetcher.connect(ctx, location{github.Repo{Host: host}, chosen})
	if err != nil {
		return nil, err
	}
	names, err := client.Repositories(ctx, owner)
	if err == nil && len(names) == 0 {
		err = fmt.Errorf("%s has no repository that the token can see; check the token's access", owner)
	}
	if err != nil {
		return nil, b.skip(err)
	}
	b.fetcher.Warn(fmt.Sprintf("%s has %s that the token can see", owner, render.Count(len(names), "repository")))
	var owned []location
	for _, name := range names {
		owned = append(owned, location{github.Repo{Host: host, Name: name}, chosen})
	}
	return owned, nil
}

func (b *bulkFetch) list(ctx context.Context, r *repository, earlier []store.Window) ([]*bulkItem, error) {
	repo := r.Repo
	var listed []github.Listed
	var err error
	if b.Open {
		listed, err = r.client.Open(ctx, repo.Name, b.Base)
	} else {
		listed, err = b.listMerges(ctx, r, earlier)
	}
	if err != nil {
		return nil, err
	}
	var items []*bulkItem
	for _, entry := range listed {
		items = append(items, &bulkItem{Listed: entry})
		repo = entry.Ref.Repo // GitHub's own names for it are those of the files
	}
	if b.Open {
		items = append(items, b.savedAsOpen(repo)...)
	}
	return items, nil
}

// savedAsOpen lists the repository's snapshots in the folder that say open. One that GitHub no
// longer lists is fetched once more, or a digest of the folder would show it as open for ever.
func (b *bulkFetch) savedAsOpen(repo github.Repo) []*bulkItem {
	entries, _ := os.ReadDir(b.Dir) // a first run has no folder yet
	prefix := store.SnapshotPrefix(github.Ref{Repo: repo}.Key())
	var items []*bulkItem
	for _, entry := range entries {
		if !strings.HasPrefix(entry.Name(), prefix) {
			continue
		}
		old, _ := readSaved(filepath.Join(b.Dir, entry.Name())) // what cannot be read is not known to be open
		if old == nil {
			continue
		}
		pr := old.Snapshot.PullRequest
		ref := github.Ref{Repo: repo, Number: pr.Number}
		if pr.State == schema.StateOpen && (b.Base == "" || b.Base == pr.BaseRef) && entry.Name() == store.SnapshotName(ref.Key()) {
			items = append(items, &bulkItem{Listed: github.Listed{Ref: ref}, noLongerOpen: true})
		}
	}
	return items
}
