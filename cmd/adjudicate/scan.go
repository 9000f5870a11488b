package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/schollz/progressbar/v3"

	"adjudicate/cmd/internal/store"
	"adjudicate/schema"
)

// scan is what a command kept of the snapshots under its paths.
type scan[T any] struct {
	kept       []T // in the order of the files, whatever the scheduling
	listings   []string
	unreadable []store.Fault
}

// scanSnapshots reads every snapshot under paths, on every core, and names on standard error those
// that it cannot read. keep runs concurrently. It should copy the strings that it returns, which
// would otherwise hold the whole file in memory. Finding nothing at all is an error; with no
// readable snapshot, kept is empty.
func scanSnapshots[T any](env *environment, paths []string, keep func(*store.File) (T, error)) (scan[T], error) {
	found := store.Find(slices.DeleteFunc(slices.Clone(paths), func(path string) bool { return path == standardInput }))
	if slices.Contains(paths, standardInput) {
		found.Files = append(found.Files, store.Entry{Path: standardInput})
	}
	if len(found.Files)+len(found.Faults)+len(found.Listings) == 0 {
		return scan[T]{}, fmt.Errorf("no snapshot in %s: a folder is searched for files that end in .json. adjudicate fetch --dir saves them",
			strings.Join(paths, ", "))
	}

	type attempt struct {
		value T
		err   error
	}
	progress := env.scanProgress(len(found.Files))
	attempts := store.Map(found.Files, func(path string) (a attempt) {
		var file *store.File
		if file, a.err = env.loadSnapshot(path); a.err == nil {
			a.value, a.err = keep(file)
		}
		_ = progress.Add(1) // a bar that cannot be drawn is no reason to stop
		return a
	})
	_ = progress.Finish()

	s := scan[T]{kept: make([]T, 0, len(attempts)), listings: found.Listings}
	for _, fault := range found.Faults {
		s.skip(env, fault.Path, fault.Err)
	}
	for i, a := range attempts {
		if a.err != nil {
			s.skip(env, displayName(found.Files[i].Path), a.err)
		} else {
			s.kept = append(s.kept, a.value)
		}
	}
	return s, nil
}

// skip records and reports a file that cannot be used. The error may open with its name.
func (s *scan[T]) skip(env *environment, name string, err error) {
	reason := strings.TrimLeft(strings.TrimPrefix(err.Error(), name+":"), " ")
	s.unreadable = append(s.unreadable, store.Fault{Path: name, Err: errors.New(reason)})
	env.warn(name + ": " + reason)
}

// judgeSnapshots is [scanSnapshots] for a command that keeps something of each verdict.
func judgeSnapshots[T any](env *environment, j judge, paths []string, keep func(schema.Result) T) (scan[T], error) {
	return scanSnapshots(env, paths, func(file *store.File) (value T, err error) {
		result, err := j.result(file)
		if err != nil {
			return value, err
		}
		return keep(result), nil
	})
}

// exit ends a command that has printed its result. An unreadable file outranks any verdict.
func (s scan[T]) exit(otherwise status) error {
	if len(s.unreadable) > 0 {
		return exitWith(statusBadInput)
	}
	return exitWith(otherwise)
}

// scanProgress is drawn only on a terminal, and leaves nothing behind.
func (e *environment) scanProgress(files int) *progressbar.ProgressBar {
	return progressbar.NewOptions(files,
		progressbar.OptionSetVisibility(isTerminal(e.stderr) && e.getenv("TERM") != "dumb"),
		progressbar.OptionSetWriter(e.stderr), progressbar.OptionSetDescription("Reading snapshots"),
		progressbar.OptionSetWidth(20), progressbar.OptionShowCount(),
		progressbar.OptionThrottle(100*time.Millisecond), progressbar.OptionClearOnFinish())
}
