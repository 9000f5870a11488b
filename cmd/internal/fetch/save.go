package fetch

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"

	"adjudicate/cmd/internal/github"
	"adjudicate/cmd/internal/pull"
	"adjudicate/cmd/internal/store"
	"adjudicate/schema"
)

// readSaved reads a file that a fetch may replace. It is nil where there is none, or it holds no snapshot.
func readSaved(path string) (*File, error) {
	info, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) || err == nil && (!info.Mode().IsRegular() || info.Size() > schema.MaxBytes) {
		return nil, nil
	}
	content, err := store.ReadFile(path)
	if err != nil {
		return nil, store.IOError{Err: err}
	}
	if snapshot, err := schema.DecodeSnapshot(content); err == nil {
		return &File{snapshot, content}, nil
	}
	return nil, nil
}

func (f *File) samePull(other *File) bool {
	return other != nil && pull.OfSnapshot(f.Snapshot) == pull.OfSnapshot(other.Snapshot)
}

func (f *File) merged() bool {
	return f != nil && f.Snapshot.PullRequest.State == schema.StateMerged
}

// Save writes a snapshot, and loses no evidence of a merge on the way: GitHub deletes checks, and
// people delete comments, so an older snapshot may hold what no later one can.
func (f *File) Save(path string, force bool) error {
	old, err := readSaved(path)
	if err != nil {
		return err
	}
	if old.merged() && f.samePull(old) {
		if err := f.mayReplace(old, path, force); err != nil {
			return err
		}
		if !force || !f.complete() {
			if _, err := store.KeepCopy(path, old.Content); err != nil {
				return store.IOError{Err: err}
			}
		}
	}
	if err := store.WriteFile(path, f.Content); err != nil {
		return store.IOError{Err: err}
	}
	return nil
}

// errKept is wrapped by the error for a snapshot that was not replaced.
var errKept = errors.New("--force replaces it")

func (f *File) mayReplace(old *File, path string, force bool) error {
	oldGaps, gaps := github.Gaps(old.Snapshot), github.Gaps(f.Snapshot)
	newGap := slices.ContainsFunc(gaps, func(gap schema.Surface) bool { return !slices.Contains(oldGaps, gap) })
	switch {
	case force:
		return nil
	case len(gaps) > 0 && (newGap || len(gaps) == len(oldGaps)):
		return store.IOError{Err: fmt.Errorf("%s; the earlier snapshot %s is kept, and %w", f.gapLines()[0], path, errKept)}
	case len(oldGaps) == 0:
		return fmt.Errorf("%s holds a snapshot of this merge, which may have evidence that GitHub no longer has; %w", path, errKept)
	case len(f.Snapshot.CheckRuns) < len(old.Snapshot.CheckRuns) || len(f.Snapshot.Statuses) < len(old.Snapshot.Statuses):
		return store.IOError{Err: fmt.Errorf("%s is incomplete, but is kept: it has checks that GitHub no longer shows; %w", path, errKept)}
	}
	return nil
}
