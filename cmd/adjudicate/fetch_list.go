package main

import (
	"context"
	"os"
	"path/filepath"
	"strings"

	"adjudicate/cmd/internal/github"
	"adjudicate/cmd/internal/ledger"
	"adjudicate/cmd/internal/store"
	"adjudicate/schema"
)

// listAll finds the pull requests of a bulk fetch. A repository that cannot be listed does not stop the others.
func (b *bulkFetch) listAll(ctx context.Context, hosts *connector, locations []location, period ledger.Period) error {
	seen := map[string]bool{}
	for _, at := range locations {
		client, err := hosts.connect(ctx, at)
		if err != nil {
			return err
		}
		items, err := b.list(ctx, client, at.Repo, period)
		if github.StopsRun(err) {
			return readFailure(err)
		} else if err != nil {
			b.env.warn(err.Error())
			b.unlisted++
		}
		for _, item := range items {
			if item.client = client; !seen[b.path(item)] {
				seen[b.path(item)] = true
				b.items = append(b.items, item)
			}
		}
	}
	if b.unlisted == len(locations) {
		return exitWith(statusIO)
	}
	return nil
}

func (b *bulkFetch) list(ctx context.Context, client *github.Client, repo github.Repo, period ledger.Period) ([]*bulkItem, error) {
	var listed []github.Listed
	var err error
	if b.Open {
		listed, err = client.Open(ctx, repo.Name, b.Base)
	} else {
		listed, err = client.Merged(ctx, repo.Name, b.Base, period.Since, period.Until)
	}
	if err != nil {
		return nil, err
	}
	var items []*bulkItem
	for _, pull := range listed {
		items = append(items, &bulkItem{Listed: pull})
	}
	if !b.Open {
		return items, nil
	}
	if repo.Host = repo.SnapshotHost(); len(listed) > 0 {
		repo = listed[0].Ref.Repo
	}
	return append(items, b.savedAsOpen(repo)...), nil
}

// savedAsOpen lists the repository's snapshots in the folder that say open. One that GitHub no
// longer lists is fetched once more, or a digest of the folder would show it as open for ever.
func (b *bulkFetch) savedAsOpen(repo github.Repo) []*bulkItem {
	entries, _ := os.ReadDir(b.Dir) // a first run has no folder yet
	prefix := strings.TrimSuffix(store.SnapshotName(repo.Host, repo.Name, 0), "0.json")
	var items []*bulkItem
	for _, entry := range entries {
		if !strings.HasPrefix(entry.Name(), prefix) {
			continue
		}
		old, _ := savedSnapshot(filepath.Join(b.Dir, entry.Name())) // what cannot be read is not known to be open
		if old == nil {
			continue
		}
		pull := old.snapshot.PullRequest
		if pull.State == schema.StateOpen && (b.Base == "" || b.Base == pull.BaseRef) && entry.Name() == store.SnapshotName(repo.Host, repo.Name, pull.Number) {
			items = append(items, &bulkItem{Listed: github.Listed{Ref: github.Ref{Repo: repo, Number: pull.Number}}, noLongerOpen: true})
		}
	}
	return items
}
