package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"adjudicate/cmd/internal/digest"
	"adjudicate/cmd/internal/render"
	"adjudicate/cmd/internal/report"
	"adjudicate/cmd/internal/store"
)

type digestCommand struct {
	Paths  []string      `arg:"" name:"path" help:"Snapshots, and folders to search for them. - is standard input."`
	Format render.Format `enum:"text,markdown,json" default:"text" help:"text, markdown or json."`
	policyFlags
	Coordinator string   `placeholder:"LOGIN" help:"Who must act where neither the author nor a person asked for a review must."`
	ExemptLabel []string `placeholder:"LABEL" help:"Offer no idle notice for a pull request with this label. May be repeated."`
	Limit       int      `default:"10" help:"Offer idle notices for at most this many pull requests, longest idle first."`
	// Since is a pointer so that an unset shell variable is an error, not a flag left out.
	Since *string `placeholder:"OLDER_FOLDER" help:"List the changes of state since these snapshots, and who to tell."`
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
	if c.Since != nil && (*c.Since == "" || *c.Since == standardInput) {
		return errors.New("--since needs the folder of an earlier run's snapshots")
	}
	judge, err := c.newJudge(env)
	if err != nil {
		return err
	}
	options := digest.Options{Coordinator: strings.TrimPrefix(strings.TrimSpace(c.Coordinator), "@"), ExemptLabels: c.ExemptLabel, Limit: c.Limit}
	enter := func(file *store.File) (digest.Entry, error) {
		result, err := judge.result(file)
		return digest.NewEntry(file.Snapshot, result, options), err
	}
	current, superseded, err := scanNewest(env, c.Paths, enter)
	if err != nil {
		return err
	}
	older, err := c.earlierRun(env, enter)
	if err != nil {
		return fmt.Errorf("--since: %w. On a first run, leave the flag out or give an empty folder", err)
	}
	if err := digest.CheckOrder(current.kept, older.kept); err != nil {
		return fmt.Errorf("--since %s: %w; give --since the older folder", *c.Since, err)
	}
	current.unreadable = slices.Concat(current.unreadable, older.unreadable)

	d := digest.New(current.kept, older.kept, options)
	d.LeftOut.Superseded, d.LeftOut.Unreadable = superseded, len(current.unreadable)
	output, err := report.Digest(d, c.Format, env.colour())
	if err != nil {
		return err
	}
	if err := env.print(output); err != nil {
		return err
	}
	// The clock stays out of the page, so that the same snapshots give the same bytes.
	if days := int(env.now().Sub(d.NewestSnapshot).Hours() / 24); len(d.PullRequests) > 0 && days > 1 {
		env.warn(fmt.Sprintf("the newest snapshot is %d days old (%s); fetch again before you act on this", days, d.NewestSnapshot.Format(time.DateOnly)))
	}
	return current.exit(statusOK)
}

func (c *digestCommand) earlierRun(env *environment, enter func(*store.File) (digest.Entry, error)) (scan[digest.Entry], error) {
	if c.Since == nil {
		return scan[digest.Entry]{}, nil
	}
	paths := []string{*c.Since}
	if found := store.Find(paths); len(found.Files)+len(found.Faults) == 0 {
		env.warn(*c.Since + " holds no snapshot, so this is a first run and announces nothing")
		return scan[digest.Entry]{}, nil
	}
	older, _, err := scanNewest(env, paths, enter)
	return older, err
}
