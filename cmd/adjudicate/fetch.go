package main

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"adjudicate/cmd/internal/github"
	"adjudicate/cmd/internal/store"
	"adjudicate/schema"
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

func (fetchCommand) Help() string {
	return `The token comes from GH_TOKEN, GITHUB_TOKEN or gh auth token, and the host from the URL, GH_HOST or GITHUB_API_URL.

Exit status: 0 complete, 2 wrong usage or an invalid policy, 3 something could not be read or written.

Examples:

  adjudicate fetch https://github.com/acme/shop/pull/513 | adjudicate -
  adjudicate fetch acme/shop#513 --wait 20m -o pr.json
  adjudicate fetch -R acme/shop --merged-since 90d --dir merges`
}

func (c *fetchCommand) Run(env *environment) error { return c.run(env, sleep) }

func sleep(ctx context.Context, length time.Duration) error {
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(length):
		return nil
	}
}

func (c *fetchCommand) run(env *environment, sleep func(context.Context, time.Duration) error) error {
	if err := c.checkFlags(); err != nil {
		return err
	}
	if c.Waiting.Wait == 0 && (c.Waiting.Policy != "" || len(c.Waiting.Expect) > 0) {
		env.warn("--policy and --expect only tell --wait what to wait for; give them to the command that judges the snapshot")
	}
	ctx, stop := env.interruptible()
	defer stop()
	hosts := &connector{env: env, clock: github.Clock{Now: env.now, Sleep: sleep}, clients: map[string]*github.Client{}}
	if c.Bulk.wanted() {
		return c.fetchMany(ctx, hosts)
	}
	return c.fetchOne(ctx, hosts)
}

func (c *fetchCommand) checkFlags() error {
	bulk := c.Bulk
	switch {
	case c.Waiting.Wait < 0:
		return errors.New("--wait needs a length of time, such as 20m")
	case !bulk.wanted() && (bulk.Dir != "" || bulk.Base != "" || bulk.MergedUntil != "" || len(c.Repo) > 1):
		return errors.New("--dir, --base, --merged-until and several -R are for many pull requests, so they need --merged-since or --open")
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

func (c *fetchCommand) fetchOne(ctx context.Context, hosts *connector) error {
	env := hosts.env
	judge, err := c.Waiting.newJudge(env)
	if err != nil {
		return err
	}
	pull, err := c.findPull(ctx, hosts)
	if err != nil {
		return err
	}
	var file *fetchedFile
	if c.Waiting.Wait > 0 {
		file, err = waiter{c.Waiting, env, hosts.clock, judge, pull}.wait(ctx)
	} else {
		file, err = pull.fetch(ctx)
	}
	if err != nil {
		return fmt.Errorf("%s: nothing was written: %w", pull.ref, err)
	}
	if err := c.deliver(env, file); err != nil {
		return err
	}
	if gaps := gapsOf(file.snapshot); len(gaps) > 0 {
		return ioFailure(fmt.Errorf("%s: the snapshot is incomplete:\n  %s", pull.ref, strings.Join(gaps, "\n  ")))
	}
	return nil
}

func (c *fetchCommand) deliver(env *environment, file *fetchedFile) error {
	if c.Output == "" || c.Output == standardInput {
		return env.print(file.content)
	}
	return file.save(c.Output, c.Force)
}

// remotePull is a pull request with the client that reaches it.
type remotePull struct {
	client *github.Client
	ref    github.Ref
}

// fetchedFile is a snapshot with the bytes of its file.
type fetchedFile struct {
	snapshot *schema.Snapshot
	content  []byte
}

func (p remotePull) fetch(ctx context.Context) (*fetchedFile, error) {
	fetched, err := p.client.Fetch(ctx, p.ref)
	if err != nil {
		return nil, readFailure(err)
	}
	if policy := fetched.Policy; policy != nil {
		if fetched.Snapshot.Policy, err = decodePolicy(policy.Text); err != nil {
			return nil, fmt.Errorf("the base branch's policy is invalid: %s: %w", policy.Name, err)
		}
	}
	return encodeFetched(fetched.Snapshot)
}

func encodeFetched(snapshot *schema.Snapshot) (*fetchedFile, error) {
	content, err := schema.EncodeSnapshot(snapshot)
	if err != nil {
		return nil, ioFailure(fmt.Errorf("GitHub's replies make no valid snapshot: %w", err))
	}
	return &fetchedFile{snapshot, content}, nil
}

func (f *fetchedFile) judgedBy(j judge) (schema.Result, error) {
	return j.result(&store.File{Path: "the snapshot", Snapshot: f.snapshot})
}

var errInterrupted = errors.New("interrupted")

func readFailure(err error) error {
	if errors.Is(err, context.Canceled) {
		err = errInterrupted
	}
	return ioFailure(err)
}

// gapsOf says, a line for each, which surfaces could not be read and why.
func gapsOf(snapshot *schema.Snapshot) []string {
	var lines []string
	for _, surface := range github.Gaps(snapshot) {
		lines = append(lines, fmt.Sprintf("%s (%s): %s", surface, snapshot.ReadOf(surface), snapshot.ReadErrors[surface]))
	}
	return lines
}
