package fetch

import (
	"context"
	"os"
	"path/filepath"
	"strings"

	"adjudicate/cmd/internal/github"
	"adjudicate/cmd/internal/pull"
	"adjudicate/cmd/internal/store"
	"adjudicate/schema"
)

// listAll finds the pull requests of a bulk fetch. A repository that cannot be listed does not stop the others.
func (b *bulkFetch) listAll(ctx context.Context, locations []location) error {
	seen := map[pull.Key]bool{}
	for _, at := range locations {
		client, err := b.fetcher.connect(ctx, at)
		if err != nil {
			return err
		}
		items, err := b.list(ctx, client, at.Repo)
		if github.StopsRun(err) {
			return readFailure(err)
		} else if err != nil {
			b.fetcher.Warn(err.Error())
			b.unlisted++
		}
		for _, item := range items {
			if !seen[item.Ref.Key()] {
				seen[item.Ref.Key()], item.client = true, client
				b.items = append(b.items, item)
			}
		}
	}
	return nil
}

func (b *bulkFetch) list(ctx context.Context, client *github.Client, repo github.Repo) ([]*bulkItem, error) {
	var listed []github.Listed
	var err error
	if b.Open {
		listed, err = client.Open(ctx, repo.Name, b.Base)
	} else {
		listed, err = client.Merged(ctx, repo.Name, b.Base, b.Since, b.Until)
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
