package main

import (
	"errors"

	"adjudicate/cmd/internal/digest"
	"adjudicate/cmd/internal/render"
)

type digestCommand struct {
	Paths  []string      `arg:"" name:"path" help:"Snapshots, and folders to search for them. - is standard input."`
	Format render.Format `enum:"text,markdown,json" default:"text" help:"text, markdown or json."`
	policyFlags
	Coordinator string   `placeholder:"LOGIN" help:"Who must act where neither the author nor a person asked for a review must."`
	ExemptLabel []string `placeholder:"LABEL" help:"Offer no idle notice for a pull request with this label. May be repeated."`
	Limit       int      `default:"10" help:"Offer idle notices for at most this many pull requests, longest idle first."`
	Since       string   `placeholder:"OLDER_FOLDER" help:"List the changes of state since these snapshots, and who to tell."`
}

func (digestCommand) Help() string {
	return `It labels, closes and posts nothing. Times are counted up to each snapshot's fetch.

Exit status: 0 the page was printed, 2 wrong usage, no snapshot or an unreadable one (the rest is still listed).

Examples:

  adjudicate digest examples/open/today --coordinator maintainer
  adjudicate digest examples/open/today --since examples/open/yesterday --format markdown`
}

func (c *digestCommand) Run(env *environment) error {
	if c.Limit < 0 {
		return errors.New("--limit needs a number of notices, 0 or more")
	}
	if c.Since == standardInput {
		return errors.New("--since needs the folder of an earlier run's snapshots")
	}
	options := digest.Options{Coordinator: login(c.Coordinator), ExemptLabels: c.ExemptLabel, Limit: c.Limit, Since: c.Since}
	judge, err := c.newJudge(env)
	if err != nil {
		return err
	}
	d, err := digest.Read(env.files(), judge, c.Paths, options)
	if err != nil {
		return err
	}
	if err := env.show(d, c.Format); err != nil {
		return err
	}
	if warning := d.AgeWarning(env.now()); warning != "" {
		env.warn(warning)
	}
	return exitAfterScan(d.LeftOut.Unreadable, statusOK)
}
