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
		b.repositories = append(b.repositories, b.newRepository(client, at.Repo, b.Since, earlier.Unlisted))
	}
	seen := map[pull.Key]bool{}
	for i := 0; i < len(b.repositories); i++ { // an owner adds its own at the end
		repo := b.repositories[i]
		if owner, isOwner := strings.CutSuffix(repo.Name, allOfOwner); isOwner {
			err = b.addOwned(ctx, repo, owner, earlier.Unlisted)
		} else {
			err = b.addItems(ctx, repo, earlier.Windows, seen)
		}
		if err == nil {
			continue
		}
		repo.asked.Why = err.Error()
		if github.StopsRun(err) {
			return readFailure(err)
		}
		b.fetcher.Warn(err.Error())
		b.failedLists++
	}
	return nil
}

func (b *bulkFetch) addItems(ctx context.Context, repo *repository, earlier []store.Window, seen map[pull.Key]bool) error {
	items, err := b.list(ctx, repo, earlier)
	if err != nil {
		return err
	}
	b.listed++
	for _, item := range items {
		if !seen[item.Ref.Key()] {
			seen[item.Ref.Key()], item.client = true, repo.client
			b.items = append(b.items, item)
		}
	}
	return nil
}

// allOfOwner follows an owner's name, to stand for its repositories while they are not known.
const allOfOwner = "/*"

// locations gives the repositories that were named, and one location for each owner.
func (b *bulkFetch) locations(ctx context.Context) (locations []location, err error) {
	if len(b.Repos) > 0 || len(b.Owners) == 0 {
		locations, err = b.fetcher.repositories(ctx, b.Repos)
		if err != nil {
			return nil, err
		}
	}
	for _, typed := range b.Owners {
		host, owner, err := github.ParseOwner(typed)
		if err != nil {
			return nil, fmt.Errorf("--org: %w", err)
		}
		locations = append(locations, location{github.Repo{Host: host, Name: owner + allOfOwner}, !strings.Contains(typed, "://")})
	}
	return locations, nil
}

// addOwned says how many it saw, since GitHub gives no sign of those that the token cannot see.
func (b *bulkFetch) addOwned(ctx context.Context, all *repository, owner string, earlier []store.Unlisted) error {
	names, err := all.client.Repositories(ctx, owner)
	if err != nil {
		return err
	}
	if len(names) == 0 {
		return fmt.Errorf("%s has no repository that the token can see; check the token's access", owner)
	}
	b.fetcher.Warn(fmt.Sprintf("%s has %s that the token can see", owner, render.Count(len(names), "repository")))
	all.handedOn = true
	for _, name := range names {
		b.repositories = append(b.repositories, b.newRepository(all.client, github.Repo{Host: all.Host, Name: name}, all.asked.Since, earlier))
	}
	return nil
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
