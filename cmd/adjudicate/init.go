package main

import (
	"adjudicate/cmd/internal/initpolicy"
)

type initCommand struct {
	Paths  []string `arg:"" name:"path" help:"Snapshots, and folders to search for them. - is standard input."`
	Output string   `short:"o" default:"-" placeholder:"FILE" help:"Write the policy to this new file, not to standard output. It never replaces one."`
}

func (initCommand) Help() string {
	return `The comments give the evidence for each choice, how many of the snapshots would pass, and which changes would let more pass.

Exit status: 0 the policy was written, 2 wrong usage, no snapshot or an unreadable one (the rest is still used),
3 a write failed.

Examples:

  adjudicate init examples/merges
  adjudicate init examples/merges -o .adjudicate.yaml`
}

func (c *initCommand) Run(env *environment) error {
	proposal, err := initpolicy.Read(env.files(), c.Paths)
	if err != nil {
		return err
	}
	if err := c.write(env, proposal); err != nil {
		return err
	}
	return exitAfterScan(proposal.Unreadable, statusOK)
}

func (c *initCommand) write(env *environment, proposal initpolicy.Proposal) error {
	if c.Output == standardInput {
		return env.print(proposal.YAML)
	}
	if err := proposal.Save(c.Output); err != nil {
		return err
	}
	env.warn("wrote " + c.Output + "; " + proposal.Effect.WouldPass())
	return nil
}
