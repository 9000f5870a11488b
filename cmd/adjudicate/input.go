package main

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"
	"syscall"

	"adjudicate/adjudicator"
	"adjudicate/cmd/internal/store"
	"adjudicate/schema"
)

const standardInput = "-"

// readFile reads a file named on the command line, where - is standard input.
func (e *environment) readFile(path string) ([]byte, error) {
	var file []byte
	var err error
	if path == standardInput {
		file, err = store.ReadAll(e.stdin)
	} else {
		file, err = store.ReadFile(path)
	}
	if err == nil {
		return file, nil
	}
	err = fmt.Errorf("%s: %w", displayName(path), store.WithoutPath(err))
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.EISDIR) || errors.Is(err, store.ErrTooLarge) {
		return nil, err // the name or the file is wrong, and trying again will not help
	}
	return nil, ioFailure(err)
}

func displayName(path string) string {
	if path == standardInput {
		return "standard input"
	}
	return path
}

// loadSnapshot reads a snapshot. Given something else, it says which command takes that.
func (e *environment) loadSnapshot(path string) (*store.File, error) {
	file, err := e.readFile(path)
	switch {
	case errors.Is(err, fs.ErrNotExist) && (strings.Contains(path, "/pull/") || strings.Contains(path, "#")):
		return nil, fmt.Errorf("%s is a pull request, not a snapshot of one. Run:\n  adjudicate fetch %s | adjudicate -", path, path)
	case errors.Is(err, syscall.EISDIR):
		return nil, fmt.Errorf("%s is a folder. For merged pull requests run adjudicate audit, and for open ones adjudicate digest", path)
	case err != nil:
		return nil, err
	}
	snapshot, err := decodeSnapshot(path, file)
	if hint := otherFormats[strings.ToLower(filepath.Ext(path))]; err != nil && hint != "" {
		err = fmt.Errorf("%w. %s", err, hint)
	}
	return snapshot, err
}

var otherFormats = map[string]string{
	".csv":  "A snapshot is JSON; to review a ledger, run adjudicate ledger FILE",
	".yaml": "A snapshot is JSON; a policy goes after --policy",
	".yml":  "A snapshot is JSON; a policy goes after --policy",
}

// decodeSnapshot validates a snapshot file, and the reviewers' names in its policy. Its errors name the file.
func decodeSnapshot(path string, file []byte) (*store.File, error) {
	snapshot, err := store.Decode(path, file)
	if errors.Is(err, schema.ErrNotSnapshot) {
		return nil, fmt.Errorf("%s: %w. If it is saved gh or API output, run:\n  adjudicate import %s | adjudicate -", displayName(path), err, path)
	}
	if err == nil && snapshot.Snapshot.Policy != nil {
		err = adjudicator.CheckPolicy(snapshot.Snapshot.Policy)
		if fault, ok := errors.AsType[*schema.Error](err); ok {
			fault.Pointer = "/policy" + fault.Pointer
		}
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", displayName(path), schema.Locate(err, file))
	}
	return snapshot, nil
}
