package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"

	"adjudicate/cmd/internal/github"
	"adjudicate/cmd/internal/store"
	"adjudicate/schema"
)

// savedSnapshot reads a file that a fetch may replace. It is nil where there is none, or it holds no snapshot.
func savedSnapshot(path string) (*fetchedFile, error) {
	if info, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) || err == nil && (!info.Mode().IsRegular() || info.Size() > schema.MaxBytes) {
		return nil, nil
	}
	content, err := store.ReadFile(path)
	if err != nil {
		return nil, ioFailure(err)
	}
	if snapshot, err := schema.DecodeSnapshot(content); err == nil {
		return &fetchedFile{snapshot, content}, nil
	}
	return nil, nil
}

func snapshotName(snapshot *schema.Snapshot) string {
	pull := &snapshot.PullRequest
	return store.SnapshotName(pull.Host, pull.Repo, pull.Number)
}

func (f *fetchedFile) merged() bool {
	return f != nil && f.snapshot.PullRequest.State == schema.StateMerged
}

func (f *fetchedFile) complete() bool { return len(github.Gaps(f.snapshot)) == 0 }

// save writes a snapshot, and loses no evidence of a merge on the way: GitHub deletes checks, and
// people delete comments, so an older snapshot may hold what no later one can.
func (f *fetchedFile) save(path string, force bool) error {
	old, err := savedSnapshot(path)
	if err != nil {
		return err
	}
	if old.merged() && snapshotName(old.snapshot) == snapshotName(f.snapshot) {
		if err := f.mayReplace(old, path, force); err != nil {
			return err
		}
		if !force || !f.complete() {
			if err := keepCopy(path, old.content); err != nil {
				return err
			}
		}
	}
	if err := store.WriteFile(path, f.content); err != nil {
		return ioFailure(err)
	}
	return nil
}

// errKept is wrapped by the error for a snapshot that was not replaced.
var errKept = errors.New("--force replaces it")

func (f *fetchedFile) mayReplace(old *fetchedFile, path string, force bool) error {
	oldGaps, gaps := github.Gaps(old.snapshot), github.Gaps(f.snapshot)
	opened := slices.ContainsFunc(gaps, func(gap schema.Surface) bool { return !slices.Contains(oldGaps, gap) })
	switch {
	case force:
		return nil
	case len(gaps) > 0 && (opened || len(gaps) == len(oldGaps)):
		return ioFailure(fmt.Errorf("%s; the earlier snapshot %s is kept, and %w", gapsOf(f.snapshot)[0], path, errKept))
	case len(oldGaps) == 0:
		return fmt.Errorf("%s holds a snapshot of this merge, which may have evidence that GitHub no longer has; %w", path, errKept)
	case len(f.snapshot.CheckRuns) < len(old.snapshot.CheckRuns) || len(f.snapshot.Statuses) < len(old.snapshot.Statuses):
		return ioFailure(fmt.Errorf("%s is incomplete, but is kept: it has checks that GitHub no longer shows; %w", path, errKept))
	}
	return nil
}

// keepCopy sets a file's content aside under a name that is free, and that no command takes for a snapshot.
func keepCopy(path string, content []byte) error {
	for n := 1; ; n++ {
		name := fmt.Sprintf("%s.%d.bak", path, n)
		_, err := os.Lstat(name)
		if err == nil {
			continue
		}
		if err := store.WriteFile(name, content); err != nil {
			return ioFailure(err)
		}
		return nil
	}
}
