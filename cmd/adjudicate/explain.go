package main

import "adjudicate/cmd/internal/explain"

type explainCommand struct {
	Cause string `arg:"" optional:"" help:"A cause, such as stale. Without one, all are listed."`
}

func (explainCommand) Help() string { return "Example:\n\n  adjudicate explain green_only" }

func (c *explainCommand) Run(env *environment) error {
	if c.Cause == "" {
		return env.print(explain.All(env.colour()))
	}
	text, err := explain.Cause(c.Cause, env.colour())
	if err != nil {
		return err
	}
	return env.print(text)
}
