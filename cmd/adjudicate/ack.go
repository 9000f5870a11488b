package main

import (
	"errors"

	"adjudicate/cmd/internal/ack"
	"adjudicate/cmd/internal/render"
	"adjudicate/cmd/internal/store"
)

type ackCommand struct {
	Snapshot string           `arg:"" help:"The snapshot of a pull request. - is standard input."`
	IDs      []string         `arg:"" optional:"" name:"id" help:"The findings, by the ids that adjudicate findings lists."`
	All      bool             `help:"Every blocking finding, in place of ids. With fixed it leaves out each blocker."`
	Reviewer []string         `placeholder:"NAME" help:"With --all: only the findings of this reviewer. May be repeated."`
	From     string           `placeholder:"FILE" help:"Read the decisions from a JSON or YAML list of {id, as, reason, commit, of}."`
	As       *ack.Disposition `placeholder:"KIND" enum:"fixed,wontfix,false-positive,duplicate,dispute" help:"fixed, wontfix, false-positive, duplicate or dispute."`
	Reason   string           `placeholder:"TEXT" help:"Why. Only fixed and duplicate can do without."`
	Commit   string           `placeholder:"SHA" help:"With fixed: the commit that holds the fix. By default the one that opens the reason, or else the head."`
	Of       string           `placeholder:"ID" help:"With duplicate: the original finding. By default the one that the reason names."`
	Format   render.Format    `enum:"markdown,gh,json" default:"markdown" help:"markdown (the comments), gh (a shell script that posts them) or json."`
	policyFlags
}

func (ackCommand) Help() string {
	return `It posts nothing. Paste each comment on the pull request, and the next snapshot shows it.

Examples:

  adjudicate ack pr.json 4f1c9a2e --as wontfix --reason "The caller holds the lock."
  adjudicate ack pr.json --all --reviewer coderabbit --as fixed --commit 9e107d9
  adjudicate ack pr.json --from decisions.yaml --format gh`
}

func (c *ackCommand) Run(env *environment) error {
	requests, err := c.requests(env)
	if err != nil {
		return err
	}
	judge, file, err := c.open(env, c.Snapshot)
	if err != nil {
		return err
	}
	batch, err := ack.New(requests, file, judge)
	if err != nil {
		return err
	}
	env.warnAll(batch.Warnings)
	return env.show(batch, c.Format)
}

func (c *ackCommand) requests(env *environment) ([]ack.Request, error) {
	switch {
	case c.From == "":
		request := ack.Request{IDs: c.IDs, All: c.All, Reviewers: c.Reviewer, Reason: c.Reason, Commit: c.Commit, Of: c.Of}
		if c.As != nil {
			request.As = *c.As
		}
		return []ack.Request{request}, request.Validate()
	case c.All || c.As != nil || len(c.IDs)+len(c.Reviewer) > 0 || c.Reason+c.Commit+c.Of != "":
		return nil, errors.New("--from takes every decision from its file, so it goes with no id, --all, --reviewer, --as, --reason, --commit or --of")
	}
	if err := c.checkThirdFile(c.From, c.Snapshot); err != nil {
		return nil, err
	}
	file, err := env.files().Read(c.From)
	if err != nil {
		return nil, err
	}
	return ack.Read(store.DisplayName(c.From), file)
}
