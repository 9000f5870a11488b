// Package fetch saves snapshots from GitHub. It works out which pull requests are meant, waits for
// their reviewers, and writes their files without losing earlier evidence.
//
// An error is wrong usage or bad input, unless it is a [store.IOError].
package fetch

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"adjudicate/cmd/internal/github"
	"adjudicate/cmd/internal/store"
	"adjudicate/schema"
)

// Fetcher is what one run takes from its process.
type Fetcher struct {
	Getenv func(name string) string
	Clock  github.Clock
	// Warn tells the user something, which may hold untrusted text.
	Warn func(message string)
	// Progress shows the bar of a bulk fetch. With nil there is none.
	Progress io.Writer

	patience github.Patience
	clients  map[string]*github.Client // by host
}

// One fetches a single pull request. What could not be read is marked in the snapshot: see [File.Incomplete].
func (f *Fetcher) One(ctx context.Context, target Target, wait Wait) (*File, error) {
	if wait.Limit > 0 {
		f.patience = github.Patience{Deadline: f.Clock.Now().Add(wait.Limit), Grace: cmp.Or(wait.grace, lastAnswer)}
	}
	client, ref, err := f.find(ctx, target)
	if err != nil {
		return nil, err
	}
	var file *File
	if wait.Limit > 0 {
		file, err = waiter{wait, f, client, ref}.wait(ctx)
	} else {
		file, err = f.read(ctx, client, ref)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: nothing was written: %w", ref, err)
	}
	return file, nil
}

func (f *Fetcher) read(ctx context.Context, client *github.Client, ref github.Ref) (*File, error) {
	fetched, err := client.Fetch(ctx, ref)
	if err != nil {
		return nil, readFailure(err)
	}
	if fetched.Policy != nil {
		fetched.Snapshot.Policy, err = store.DecodePolicy(fetched.Policy.Text)
		if err != nil {
			return nil, fmt.Errorf("the base branch's policy is invalid: %s: %w", fetched.Policy.Name, err)
		}
	}
	return encode(fetched.Snapshot)
}

// File is a snapshot with the bytes of its file.
type File struct {
	Snapshot *schema.Snapshot
	Content  []byte
}

func encode(snapshot *schema.Snapshot) (*File, error) {
	content, err := schema.EncodeSnapshot(snapshot)
	if err != nil {
		return nil, store.IOError{Err: fmt.Errorf("GitHub's replies make no valid snapshot: %w", err)}
	}
	return &File{snapshot, content}, nil
}

// Incomplete says which surfaces could not be read, and why. It is nil for a complete snapshot.
func (f *File) Incomplete() error {
	if f.complete() {
		return nil
	}
	pr := f.Snapshot.PullRequest
	return store.IOError{Err: fmt.Errorf("%s#%d: the snapshot is incomplete:\n  %s", pr.Repo, pr.Number, strings.Join(f.gapLines(), "\n  "))}
}

func (f *File) complete() bool { return len(github.Gaps(f.Snapshot)) == 0 }

func (f *File) gapLines() []string {
	var lines []string
	for _, surface := range github.Gaps(f.Snapshot) {
		lines = append(lines, fmt.Sprintf("%s (%s): %s", surface, f.Snapshot.ReadOf(surface), f.Snapshot.ReadErrors[surface]))
	}
	return lines
}

// readFailure marks a request that failed, or that Ctrl-C ended.
func readFailure(err error) error {
	if errors.Is(err, context.Canceled) {
		err = errInterrupted
	}
	return store.IOError{Err: err}
}

var errInterrupted = errors.New("interrupted")
