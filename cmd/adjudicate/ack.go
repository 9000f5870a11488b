package main

import (
	"adjudicate/cmd/internal/ack"
	"adjudicate/cmd/internal/render"
)

type ackCommand struct {
	Snapshot string          `arg:"" help:"The snapshot of a pull request. - is standard input."`
	IDs      []string        `arg:"" name:"id" help:"The findings, by the ids that adjudicate findings lists."`
	As       ack.Disposition `required:"" enum:"fixed,wontfix,false-positive,duplicate,dispute" placeholder:"KIND" help:"fixed, wontfix, false-positive, duplicate or dispute."`
	Reason   string          `placeholder:"TEXT" help:"Why. Only fixed and duplicate can do without."`
	Commit   string          `placeholder:"SHA" help:"With fixed: the commit that holds the fix. By default the one that opens the reason, or else the head."`
	Of       string          `placeholder:"ID" help:"With duplicate: the original finding. By default the one that the reason names."`
	Format   render.Format   `enum:"markdown,gh" default:"markdown" help:"markdown (the comment) or gh (shell commands that post it and add a thumb)."`
	policyFlags
}

func (ackCommand) Help() string {
	return `It posts nothing. Paste the comment on the pull request, and the next snapshot shows it.

Examples:

  adjudicate ack pr.json 4f1c9a2e --as wontfix --reason "The caller holds the lock."
  adjudicate ack pr.json 4f1c9a2e 77b03d51 --as fixed --commit 9e107d9 --format gh`
}

func (c *ackCommand) Run(env *environment) error {
	request := ack.Request{IDs: c.IDs, As: c.As, Reason: c.Reason, Commit: c.Commit, Of: c.Of}
	if err := request.Validate(); err != nil {
		return err
	}
	judge, file, err := c.open(env, c.Snapshot)
	if err != nil {
		return err
	}
	comment, warnings, err := ack.New(request, file, judge)
	if err != nil {
		return err
	}
	for _, warning := range warnings {
		env.warn(render.Line(warning))
	}
	return env.show(comment, c.Format)
}
