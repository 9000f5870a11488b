package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/agnivade/levenshtein"
	"github.com/alecthomas/kong"
)

// commands is the command line. Each command has a file of its name.
type commands struct {
	Version kong.VersionFlag `help:"Print the version."`

	Check      checkCommand      `cmd:"" default:"withargs" help:"Give the verdict on a snapshot. This is the default command."`
	Findings   findingsCommand   `cmd:"" help:"List every concern raised so far, with its id and status."`
	Ack        ackCommand        `cmd:"" help:"Print the comment that gives findings a disposition."`
	Override   overrideCommand   `cmd:"" help:"Print the comment by which a maintainer decides to merge anyway."`
	Explain    explainCommand    `cmd:"" help:"Say what a cause means, what to do, and what prevents it."`
	Fetch      fetchCommand      `cmd:"" help:"Save snapshots from GitHub. It only reads."`
	Import     importCommand     `cmd:"" help:"Make a snapshot from saved gh or API output."`
	Audit      auditCommand      `cmd:"" help:"Judge past merges as they stood at the merge."`
	Ledger     ledgerCommand     `cmd:"" help:"Review the ledger: what repeats, and what would prevent it."`
	Digest     digestCommand     `cmd:"" help:"List open pull requests with their state and who must act."`
	Init       initCommand       `cmd:"" help:"Write a starting policy from the reviewers seen in snapshots."`
	Validate   validateCommand   `cmd:"" help:"Check snapshots, policies and results for faults."`
	Schema     schemaCommand     `cmd:"" help:"Print a JSON Schema."`
	Completion completionCommand `cmd:"" help:"Print the script that completes commands and flags in a shell."`
	Help       helpCommand       `cmd:"" help:"Show the commands, or the flags and examples of one."`
}

const description = `Did each reviewer of a GitHub pull request really finish, on the head commit, and really pass it?

Example:

  adjudicate fetch https://github.com/acme/shop/pull/513 | adjudicate -`

// run is the whole program.
func run(args []string, env *environment) status {
	err := dispatch(args, env)
	if err != nil && err.Error() != "" {
		env.warn(err.Error())
	}
	return statusOf(err)
}

func newParser(stdout io.Writer, exit func()) (*kong.Kong, error) {
	return kong.New(&commands{}, kong.Name("adjudicate"), kong.Description(description), kong.Vars{"version": versionLine()},
		kong.Writers(stdout, io.Discard), kong.Exit(func(int) { exit() }), kong.PostBuild(refuseEmptyValues),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true, WrapUpperBound: 100}))
}

func dispatch(args []string, env *environment) error {
	answered := false // kong calls Exit after it has printed the help or the version
	parser, err := newParser(env.stdout, func() { answered = true })
	if err != nil {
		return err
	}
	if len(args) <= 3 && env.getenv("COMP_LINE") != "" && (len(args) == 0 || strings.HasSuffix(args[0], "adjudicate")) {
		return complete(parser) // bash passes the program's name and two words; zsh and fish pass nothing
	}
	command, err := parser.Parse(args)
	if answered {
		return nil
	}
	if near := nearestCommand(parser, args); near != "" {
		return fmt.Errorf("%q is no command and no file; the nearest command is %q", args[0], near)
	}
	if err != nil {
		return errors.New(err.Error() + "\n" + whereHelpIs(parser, args))
	}
	return command.Run(env)
}

func whereHelpIs(parser *kong.Kong, args []string) string {
	if len(args) > 0 && isCommand(parser.Model, args[0]) {
		return "Run adjudicate " + args[0] + " --help for its flags and examples."
	}
	return "Run adjudicate --help for the commands, or adjudicate check --help for the flags of a verdict."
}

// nearestCommand catches a misspelt command, which the default command would take for its snapshot.
func nearestCommand(parser *kong.Kong, args []string) string {
	if len(args) == 0 || len(args[0]) < 3 || strings.ContainsAny(args[0], `-./\`) {
		return ""
	}
	if _, err := os.Stat(args[0]); err == nil {
		return ""
	}
	near, least := "", 3
	for _, command := range parser.Model.Children {
		if distance := levenshtein.ComputeDistance(args[0], command.Name); distance < least {
			near, least = command.Name, distance
		}
	}
	if least == 0 {
		return ""
	}
	return near
}
