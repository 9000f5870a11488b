package main

import (
	"errors"
	"fmt"

	"adjudicate/cmd/internal/findings"
	"adjudicate/cmd/internal/judge"
	"adjudicate/cmd/internal/render"
	"adjudicate/cmd/internal/store"
)

type findingsCommand struct {
	Snapshot string        `arg:"" help:"The snapshot of a pull request. - is standard input."`
	Format   render.Format `enum:"text,markdown,json" default:"text" help:"text, markdown or json. JSON has the full texts."`
	policyFlags
	Blocking bool     `xor:"breadth" help:"Only what stands against the merge."`
	All      bool     `xor:"breadth" help:"Also every other comment, review and reaction."`
	Reviewer []string `placeholder:"NAME" help:"Only the findings of this reviewer. May be repeated."`
	Since    string   `placeholder:"OLDER_SNAPSHOT" help:"Only what changed since this snapshot of the same pull request."`
}

func (findingsCommand) Help() string {
	return `Examples:

  adjudicate findings examples/blocked_snapshot.json --blocking
  adjudicate findings today.json --since yesterday.json --format json`
}

func (c *findingsCommand) Run(env *environment) error {
	if err := c.checkThirdFile(c.Since, c.Snapshot); err != nil {
		return err
	}
	judge, file, err := c.open(env, c.Snapshot)
	if err != nil {
		return err
	}
	list, err := c.list(judge, file)
	if err != nil {
		return err
	}
	if c.Since != "" {
		if err := c.keepChanges(env, judge, &list); err != nil {
			return err
		}
	}
	if err := list.KeepReviewers(c.Reviewer); err != nil {
		return err
	}
	if c.Blocking {
		list.KeepBlocking()
	}
	return env.show(list, c.Format)
}

func (c *findingsCommand) list(j judge.Judge, file *store.File) (findings.List, error) {
	result, err := j.Result(file)
	return findings.NewList(result, file.Snapshot, c.All), err
}

func (c *findingsCommand) keepChanges(env *environment, j judge.Judge, list *findings.List) error {
	file, err := env.files().Snapshot(c.Since)
	if err != nil {
		return err
	}
	older, err := c.list(j, file)
	if err != nil {
		return err
	}
	err = list.KeepChanges(older)
	if errors.Is(err, findings.ErrNotOlder) {
		err = fmt.Errorf("%w than %s; swap them", err, store.DisplayName(c.Snapshot))
	}
	if err != nil {
		return fmt.Errorf("--since: %s %w", store.DisplayName(c.Since), err)
	}
	return nil
}
