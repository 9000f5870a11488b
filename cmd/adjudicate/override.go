package main

import "adjudicate/cmd/internal/override"

type overrideCommand struct {
	Snapshot string `arg:"" help:"The snapshot of a pull request. - is standard input."`
	Reason   string `required:"" placeholder:"TEXT" help:"Why it is to be merged all the same."`
	policyFlags
}

func (overrideCommand) Help() string {
	return `It posts nothing. The comment counts from a person with write access who is not the author, until the
next push. It changes no verdict: check --accept-override exits with 0 on it, and --ledger logs it.

Example:

  adjudicate override pr.json --reason "Checkout is down, and the review bot is out of quota."`
}

func (c *overrideCommand) Run(env *environment) error {
	judge, file, err := c.open(env, c.Snapshot)
	if err != nil {
		return err
	}
	comment, err := override.New(c.Reason, file, judge)
	if err != nil {
		return err
	}
	env.warnAll(comment.Warnings)
	return env.print([]byte(comment.Body))
}
