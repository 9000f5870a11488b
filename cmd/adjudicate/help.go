package main

import (
	"fmt"
	"slices"

	"github.com/alecthomas/kong"
)

type helpCommand struct {
	Command string `arg:"" optional:"" help:"A command. Without one, all are listed."`
}

func (helpCommand) Help() string { return "Example:\n\n  adjudicate help ack" }

func (c *helpCommand) Run(env *environment, parsed *kong.Context) error {
	if c.Command == "" {
		return dispatch([]string{"--help"}, env)
	}
	if !isCommand(parsed.Model, c.Command) {
		return fmt.Errorf("%q is no command. adjudicate help lists the commands, and adjudicate explain the causes", c.Command)
	}
	return dispatch([]string{c.Command, "--help"}, env)
}

func isCommand(model *kong.Application, name string) bool {
	return slices.ContainsFunc(model.Children, func(command *kong.Node) bool { return command.Name == name })
}
