package main

import (
	"errors"
	"io"

	"github.com/alecthomas/kong"
)

// commands is the command line. Each command has a file of its name.
type commands struct {
	Check    checkCommand    `cmd:"" default:"withargs" help:"Give the verdict on a snapshot. This is the default command."`
	Findings findingsCommand `cmd:"" help:"List every concern raised so far, with its id and status."`
	Ack      ackCommand      `cmd:"" help:"Print the comment that gives findings a disposition."`
	Fetch    fetchCommand    `cmd:"" help:"Save snapshots from GitHub. It only reads."`
	Import   importCommand   `cmd:"" help:"Make a snapshot from saved gh or API output."`
	Audit    auditCommand    `cmd:"" help:"Judge past merges as they stood at the merge."`
	Ledger   ledgerCommand   `cmd:"" help:"Review the ledger: what repeats, and what would prevent it."`
	Digest   digestCommand   `cmd:"" help:"List open pull requests with their state and who must act."`
	Init     initCommand     `cmd:"" help:"Write a starting policy from the reviewers seen in snapshots."`
	Validate validateCommand `cmd:"" help:"Check snapshots, policies and results for faults."`
	Schema   schemaCommand   `cmd:"" help:"Print a JSON Schema."`
}

const description = "Did each reviewer of a GitHub pull request really finish, on the head commit, and really pass it?"

// run is the whole program.
func run(args []string, env *environment) status {
	err := dispatch(args, env)
	if err != nil && err.Error() != "" {
		env.warn(err.Error())
	}
	return statusOf(err)
}

func dispatch(args []string, env *environment) error {
	answered := false // kong calls Exit after it has printed the help or the version
	parser, err := kong.New(&commands{}, kong.Name("adjudicate"), kong.Description(description),
		kong.Writers(env.stdout, io.Discard), kong.Exit(func(int) { answered = true }),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true, WrapUpperBound: 100}))
	if err != nil {
		return err
	}
	command, err := parser.Parse(args)
	if answered {
		return nil
	}
	if err != nil {
		return errors.New(err.Error() + "\nRun adjudicate --help for the commands and their flags.")
	}
	return command.Run(env)
}
