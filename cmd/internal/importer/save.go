package importer

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"

	"adjudicate/cmd/internal/store"
	"adjudicate/schema"
)

// Encode gives the file of an imported snapshot.
func Encode(snapshot *schema.Snapshot) ([]byte, error) {
	content, err := schema.EncodeSnapshot(snapshot)
	if err != nil {
		return nil, fmt.Errorf("the files make no valid snapshot: %w", err)
	}
	return content, nil
}

// Save writes a snapshot, and keeps a copy of a file there that could not be made again: one that is no
// snapshot, or the snapshot of a merge. kept says so in words. mayReplace is asked about one that is no snapshot.
func Save(snapshot *schema.Snapshot, path string, mayReplace func() error) (kept string, err error) {
	content, err := Encode(snapshot)
	if err != nil {
		return "", err
	}
	old, err := readOld(path)
	if err != nil || bytes.Equal(old, content) {
		return "", ioError(err)
	}
	held := ""
	switch earlier, notSnapshot := schema.DecodeSnapshot(old); {
	case len(old) == 0:
	case notSnapshot != nil:
		held, err = "was no snapshot", mayReplace()
	case earlier.PullRequest.State == schema.StateMerged:
		held = "was the snapshot of a merge"
	}
	if err != nil {
		return "", err
	}
	if held != "" {
		name, err := store.KeepCopy(path, old)
		if err != nil {
			return "", ioError(err)
		}
		kept = fmt.Sprintf("the earlier %s %s, and is kept as %s", path, held, name)
	}
	return kept, ioError(store.WriteFile(path, content))
}

// readOld gives nothing for a device or a pipe, which loses nothing by a write.
func readOld(path string) ([]byte, error) {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return nil, nil //nolint:nilerr // the write meets the same error, and reports it
	}
	content, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s is left as it is, because no copy of it can be kept: %w", path, store.WithoutPath(err))
	}
	return content, nil
}

func ioError(err error) error {
	if err == nil {
		return nil
	}
	return store.IOError{Err: err}
}
