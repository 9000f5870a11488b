package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"

	"adjudicate/cmd/internal/report"
	"adjudicate/cmd/internal/store"
	"adjudicate/cmd/internal/survey"
	"adjudicate/schema"
)

type initCommand struct {
	Paths  []string `arg:"" name:"path" help:"Snapshots, and folders to search for them. - is standard input."`
	Output string   `short:"o" default:"-" placeholder:"FILE" help:"Write the policy to this new file, not to standard output. It never replaces one."`
}

func (initCommand) Help() string {
	return `The comments give the evidence for each choice, and how many of the snapshots would pass.

Exit status: 0 the policy was written, 2 wrong usage, no snapshot or an unreadable one (the rest is still used),
3 a write failed.

Examples:

  adjudicate init examples/merges
  adjudicate init examples/merges -o .adjudicate.yaml`
}

// surveyed is a snapshot between its two readings: one to choose the policy, and one to try it.
type surveyed struct {
	sighting survey.Sighting
	entry    store.Entry
	held     *store.File // only where it came through a pipe, which cannot be read again
}

func (c *initCommand) Run(env *environment) error {
	if c.Output == "" {
		return errors.New("-o needs the name of a file")
	}
	scanned, _, err := scanNewest(env, c.Paths, surveyFile)
	if err != nil {
		return err
	}
	sightings := make([]survey.Sighting, len(scanned.kept))
	for i, s := range scanned.kept {
		sightings[i] = s.sighting
	}
	text := report.StartingPolicy(survey.New(sightings))
	policy, err := decodePolicy(text)
	if err != nil {
		return fmt.Errorf("the policy that was drawn up is invalid, which is a fault in this program: %w", err)
	}
	effect, err := tryPolicy(env, policy, scanned.kept)
	if err != nil {
		return err
	}
	if err := c.deliver(env, append(report.PolicyEffect(effect), text...)); err != nil {
		return err
	}
	if c.Output != standardInput {
		env.warn("wrote " + c.Output + "; " + report.WouldPass(effect))
	}
	return scanned.exit(statusOK)
}

func surveyFile(file *store.File) (surveyed, error) {
	result, err := judge{policy: &schema.Policy{}}.result(file) // the snapshot's own could hide a reviewer, or list an absent one
	s := surveyed{sighting: survey.NewSighting(file.Snapshot, result), entry: store.Entry{Path: file.Path}, held: file}
	if info, err := os.Lstat(file.Path); err == nil && info.Mode().IsRegular() && file.Path != standardInput {
		s.entry.Size, s.held = info.Size(), nil
	}
	return s, err
}

func tryPolicy(env *environment, policy *schema.Policy, snapshots []surveyed) (survey.Effect, error) {
	entries, held := make([]store.Entry, len(snapshots)), map[string]*store.File{}
	for i, s := range snapshots {
		entries[i], held[s.entry.Path] = s.entry, s.held
	}
	type trial struct {
		outcome survey.Outcome
		err     error
	}
	trials := store.Map(entries, func(path string) (t trial) {
		file := held[path]
		if file == nil {
			if file, t.err = env.loadSnapshot(path); t.err != nil {
				return t
			}
		}
		result, err := judge{policy: policy}.result(file)
		return trial{survey.NewOutcome(result), err}
	})
	outcomes := make([]survey.Outcome, len(trials))
	for i, t := range trials {
		if t.err != nil {
			return survey.Effect{}, t.err
		}
		outcomes[i] = t.outcome
	}
	return survey.NewEffect(outcomes), nil
}

func (c *initCommand) deliver(env *environment, policy []byte) error {
	if c.Output == standardInput {
		return env.print(policy)
	}
	file, err := os.OpenFile(c.Output, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if errors.Is(err, fs.ErrExist) {
		return fmt.Errorf("%s exists, and init replaces no file. Give another name, or leave out -o and compare", c.Output)
	} else if err != nil {
		return ioFailure(err)
	}
	_, err = file.Write(policy)
	if err = errors.Join(err, file.Close()); err != nil {
		_ = os.Remove(c.Output) // half a policy may be valid, and ask for less
		return ioFailure(err)
	}
	return nil
}
