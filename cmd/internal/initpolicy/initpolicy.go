// Package initpolicy writes a starting policy from who was seen to review a team's pull requests,
// and tries it on those pull requests.
package initpolicy

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"

	"adjudicate/cmd/internal/judge"
	"adjudicate/cmd/internal/store"
	"adjudicate/schema"
)

// Proposal is a starting policy.
type Proposal struct {
	YAML       []byte // with the evidence for each choice, and the effect, in comments
	Effect     Effect
	Unreadable int // the files that it does not rest on
}

// Read proposes a policy from the snapshots under paths. It reads each twice, to choose the policy
// and to try it, so that they need not fit in memory together.
func Read(files store.Reader, paths []string) (Proposal, error) {
	scanned, err := store.ScanNewest(files, paths, readFirst)
	if err != nil {
		return Proposal{}, err
	}
	all := make([]sample, len(scanned.Kept))
	for i, s := range scanned.Kept {
		all[i] = s.sample
	}
	choices := newChoices(all)
	text := policyYAML(choices)
	policy, err := store.DecodePolicy(text)
	if err != nil {
		return Proposal{}, fmt.Errorf("the policy that was drawn up is invalid, which is a fault in this program: %w", err)
	}
	effect, err := try(files, policy, choices, scanned.Kept)
	return Proposal{slices.Concat(effectComment(effect, choices), []byte("\n"), text), effect, len(scanned.Unreadable)}, err
}

// source is a snapshot between its two readings.
type source struct {
	store.Entry
	sample sample
	held   *store.File // only where it came through a pipe, which cannot be read again
}

func readFirst(file *store.File) (source, error) {
	// The snapshot's own policy could hide a reviewer, or list an absent one.
	result, err := judge.Judge{Policy: &schema.Policy{}}.Result(file)
	s := source{Entry: store.Entry{Path: file.Path, Size: file.Size}, sample: newSample(file.Snapshot, result)}
	if !store.CanReadTwice(file.Path) {
		s.held = file
	}
	return s, err
}

// try gives the effect of a policy, and of each change to it.
func try(files store.Reader, policy *schema.Policy, choices Choices, sources []source) (Effect, error) {
	type attempt struct {
		outcome outcome
		err     error
	}
	attempts := store.Map(files, "Trying the policy", sources, func(s source) attempt {
		file := s.held
		if file == nil {
			read, err := files.Snapshot(s.Path)
			if err != nil {
				return attempt{err: err}
			}
			file = read
		}
		o, err := tryOn(file.Snapshot, policy, s.sample, choices.counts(s.sample))
		if err != nil {
			err = store.Fault{Path: store.DisplayName(s.Path), Err: err}
		}
		return attempt{o, err}
	})
	outcomes := make([]outcome, len(attempts))
	for i, a := range attempts {
		if a.err != nil {
			return Effect{}, a.err
		}
		outcomes[i] = a.outcome
	}
	return newEffect(outcomes), nil
}

// Save writes the policy to a new file. It never replaces one.
func (p Proposal) Save(path string) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if errors.Is(err, fs.ErrExist) {
		return fmt.Errorf("%s exists, and init replaces no file. Give another name, or leave out -o and compare", path)
	} else if err != nil {
		return store.IOError{Err: err}
	}
	_, err = file.Write(p.YAML)
	err = errors.Join(err, file.Close())
	if err != nil {
		_ = os.Remove(path) // half a policy may be valid, and ask for less
		return store.IOError{Err: err}
	}
	return nil
}
