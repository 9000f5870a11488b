package main

import (
	"cmp"
	"context"
	"errors"
	"time"

	"adjudicate/cmd/internal/fetch"
	"adjudicate/cmd/internal/github"
	"adjudicate/cmd/internal/ledger"
	"adjudicate/cmd/internal/render"
)

type fetchCommand struct {
	// PR is a pointer so that an unset shell variable is an error, not the current branch.
	PR     *string  `arg:"" optional:"" name:"pr" help:"A URL, owner/name#N, or a number. Default: the pull request of the current branch."`
	Repo   []string `short:"R" placeholder:"[HOST/]OWNER/NAME" help:"The repository. Default: GH_REPO, or that of the clone. May be repeated with --dir."`
	Output string   `short:"o" placeholder:"FILE" help:"Write the snapshot to this file, not to standard output."`
	Force  bool     `help:"Replace the snapshot of a merged pull request."`

	Waiting waitFlags `embed:"" group:"Waiting"`
	Bulk    bulkFlags `embed:"" group:"Many at once"`
}

type waitFlags struct {
	Wait  time.Duration `placeholder:"DURATION" help:"Poll for up to this long, such as 20m, until the required reviewers and the checks have finished."`
	Phase fetch.Phase   `enum:"checks,reviews" default:"checks" help:"checks returns at the first failing check or block; reviews waits for everything."`
	policyFlags
}

type bulkFlags struct {
	Org         []string `placeholder:"[HOST/]OWNER" sep:"none" help:"Every repository of this organization or user that the token can see. May be repeated."`
	MergedSince string   `placeholder:"DATE" help:"Every pull request merged since this date (2026-09-01) or age (90d)."`
	MergedUntil string   `placeholder:"DATE" help:"Only those merged up to this date, which is included."`
	Open        bool     `help:"Every open pull request."`
	Base        string   `placeholder:"BRANCH" help:"Only those into this branch."`
	Dir         string   `placeholder:"DIR" help:"The folder for the snapshots. A second run fetches only the merges that it lacks."`
}

func (f bulkFlags) wanted() bool { return f.Open || f.MergedSince != "" }

func (fetchCommand) Help() string {
	return `The token comes from GH_TOKEN, GITHUB_TOKEN or gh auth token, and the host from the URL, GH_HOST or GITHUB_API_URL.

Exit status: 0 complete, 2 wrong usage or an invalid policy, 3 something could not be read or written.

Examples:

  adjudicate fetch https://github.com/acme/shop/pull/513 | adjudicate -
  adjudicate fetch acme/shop#513 --wait 20m -o pr.json
  adjudicate fetch -R acme/shop --merged-since 90d --dir merges
  adjudicate fetch --org acme --merged-since 2026-07-01 --dir merges`
}

func (c *fetchCommand) Run(env *environment) error {
	if err := c.checkFlags(); err != nil {
		return err
	}
	if c.Waiting.Wait == 0 && (c.Waiting.Policy != "" || len(c.Waiting.Expect) > 0) {
		env.warn("--policy and --expect only tell --wait what to wait for; give them to the command that judges the snapshot")
	}
	ctx, stop := env.interruptible()
	defer stop()
	fetcher := &fetch.Fetcher{Getenv: env.getenv, Clock: github.Clock{Now: env.now, Sleep: github.Sleep}, Warn: env.warn, Progress: env.files().Progress}
	if c.Bulk.wanted() {
		return c.many(ctx, env, fetcher)
	}
	return c.one(ctx, env, fetcher)
}

func (c *fetchCommand) checkFlags() error {
	bulk := c.Bulk
	switch {
	case c.Waiting.Wait < 0:
		return errors.New("--wait needs a length of time, such as 20m")
	case !bulk.wanted() && (bulk.Dir != "" || bulk.Base != "" || bulk.MergedUntil != "" || len(bulk.Org) > 0 || len(c.Repo) > 1):
		return errors.New("--dir, --org, --base, --merged-until and several -R are for many pull requests, so they need --merged-since or --open")
	case !bulk.wanted():
		return nil
	case bulk.Open && (bulk.MergedSince != "" || bulk.MergedUntil != ""):
		return errors.New("--open cannot go with --merged-since or --merged-until; run fetch once for each")
	case c.PR != nil || c.Output != "" || c.Waiting.Wait > 0:
		return errors.New("a pull request, -o and --wait are for one snapshot, so they cannot go with --merged-since or --open")
	case bulk.Dir == "":
		return errors.New("--merged-since and --open need --dir, the folder for the snapshots")
	}
	return nil
}

func (c *fetchCommand) one(ctx context.Context, env *environment, fetcher *fetch.Fetcher) error {
	judge, err := c.Waiting.newJudge(env)
	if err != nil {
		return err
	}
	file, err := fetcher.One(ctx, fetch.Target{PR: c.PR, Repos: c.Repo}, fetch.Wait{Limit: c.Waiting.Wait, Phase: c.Waiting.Phase, Judge: judge})
	if err != nil {
		return err
	}
	if c.Output == "" || c.Output == standardInput {
		err = env.print(file.Content)
	} else {
		err = file.Save(c.Output, c.Force)
	}
	return cmp.Or(err, file.Incomplete())
}

func (c *fetchCommand) many(ctx context.Context, env *environment, fetcher *fetch.Fetcher) error {
	period, err := ledger.ParseMergedPeriod(c.Bulk.MergedSince, c.Bulk.MergedUntil, env.now())
	if err != nil {
		return err
	}
	summary, err := fetcher.Many(ctx, fetch.Bulk{
		Repos: c.Repo, Owners: c.Bulk.Org, Open: c.Bulk.Open, Since: period.Since, Until: period.Until, Base: c.Bulk.Base, Dir: c.Bulk.Dir, Force: c.Force,
	})
	if summary == nil {
		return err
	}
	err = errors.Join(err, env.print([]byte(render.Terminal(summary.Text))))
	if err == nil && !summary.Complete {
		return exitWith(statusIO)
	}
	return err
}
