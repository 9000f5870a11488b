package main

import (
	"errors"
	"fmt"
	"strings"

	"adjudicate/cmd/internal/render"
	"adjudicate/cmd/internal/report"
	"adjudicate/cmd/internal/store"
)

type findingsCommand struct {
	Snapshot string        `arg:"" help:"The snapshot of a pull request. - is standard input."`
	Format   render.Format `enum:"text,markdown,json" default:"text" help:"text, markdown or json. JSON has the full texts."`
	policyFlags
	Blocking bool   `xor:"breadth" help:"Only what stands against the merge."`
	All      bool   `xor:"breadth" help:"Also every other comment, review and reaction."`
	Since    string `placeholder:"OLDER_SNAPSHOT" help:"Only what changed since this snapshot of the same pull request."`
}

func (findingsCommand) Help() string {
	return `Examples:

  adjudicate findings examples/blocked_snapshot.json --blocking
  adjudicate findings today.json --since yesterday.json --format json`
}

func (c *findingsCommand) Run(env *environment) error {
	if c.Since == standardInput && (c.Snapshot == standardInput || c.Policy == standardInput) {
		return errors.New("standard input can hold only one of the files")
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
		older, err := c.olderList(env, judge, list)
		if err != nil {
			return err
		}
		list.KeepChanges(older)
	}
	if c.Blocking {
		list.KeepBlocking()
	}
	output, err := c.render(env, list)
	if err != nil {
		return err
	}
	return env.print(output)
}

func (c *findingsCommand) list(judge judge, file *store.File) (report.Findings, error) {
	result, err := judge.result(file)
	if err != nil {
		return report.Findings{}, err
	}
	return report.ListFindings(result, file.Snapshot, c.All), nil
}

func (c *findingsCommand) olderList(env *environment, judge judge, newer report.Findings) (report.Findings, error) {
	file, err := env.loadSnapshot(c.Since)
	if err != nil {
		return report.Findings{}, err
	}
	older, err := c.list(judge, file)
	switch {
	case err != nil:
	case !strings.EqualFold(older.Repo, newer.Repo) || older.Number != newer.Number:
		err = fmt.Errorf("--since: %s is a snapshot of %s#%d, not of %s#%d", displayName(c.Since), older.Repo, older.Number, newer.Repo, newer.Number)
	case older.FetchedAt.After(newer.FetchedAt):
		err = fmt.Errorf("--since: %s was fetched later than %s; swap them", displayName(c.Since), displayName(c.Snapshot))
	}
	return older, err
}

func (c *findingsCommand) render(env *environment, list report.Findings) ([]byte, error) {
	switch c.Format {
	case render.FormatJSON:
		return render.JSON(list)
	case render.FormatMarkdown:
		return list.Markdown()
	default:
		return list.Text(env.colour()), nil
	}
}
