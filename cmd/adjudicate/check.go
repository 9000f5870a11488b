package main

import (
	"errors"
	"fmt"
	"strings"

	"adjudicate/cmd/internal/check"
	"adjudicate/cmd/internal/ledger"
	"adjudicate/cmd/internal/override"
	"adjudicate/cmd/internal/pull"
	"adjudicate/cmd/internal/render"
	"adjudicate/schema"
)

type checkCommand struct {
	Snapshot string        `arg:"" optional:"" help:"The snapshot of a pull request. - is standard input."`
	Format   render.Format `enum:"text,markdown,json" default:"text" help:"text, markdown (the note to paste on the pull request) or json."`
	policyFlags
	Head           string `placeholder:"SHA" help:"Give DO_NOT_MERGE unless the snapshot is of this commit."`
	Ledger         string `placeholder:"FILE" help:"Append a row to this CSV file for each unearned pass, block and hold."`
	OverrideBy     string `placeholder:"LOGIN" help:"Log that this person merges over the verdict. Needs --override-reason and --ledger."`
	OverrideReason string `placeholder:"TEXT" help:"Why they do."`
	AcceptOverride bool   `help:"Exit with 0 where a maintainer's /merge-anyway comment names the head. The verdict stays."`
	WarnOnly       bool   `help:"Exit with 0 on DO_NOT_MERGE. Bad input and failures keep their status."`
}

func (checkCommand) Help() string {
	return `Exit status: 0 MERGE_OK, 1 DO_NOT_MERGE, 2 wrong usage or bad input, 3 a read or write failed.

Examples:

  adjudicate examples/worked_snapshot.json
  adjudicate fetch acme/shop#513 | adjudicate - --format markdown --ledger ledger.csv`
}

const gettingStarted = `give it the snapshot of a pull request, and it says whether each reviewer really
finished, on the head commit, and really passed it.

  adjudicate fetch OWNER/NAME#NUMBER -o pr.json   save a snapshot from GitHub
  adjudicate import DUMP.json -o pr.json          or make one from saved gh output
  adjudicate pr.json                              the verdict, and what to do next
  adjudicate pr.json --format markdown            the note to paste on the pull request

For every command, run: adjudicate --help`

func (c *checkCommand) checkFlags() error {
	given := c.override()
	switch {
	case c.Snapshot == "":
		return errors.New(gettingStarted)
	case c.Head != "" && !pull.IsCommit(c.Head):
		return fmt.Errorf("--head: %q is no commit; give 7 to 40 hex digits", c.Head)
	case c.Ledger == standardInput:
		return errLedgerIsNoFile
	case c.OverrideBy == "" && c.OverrideReason == "":
		return nil
	case given.By == "" || given.Reason == "":
		return errors.New("an override needs both --override-by LOGIN and --override-reason TEXT")
	case c.Ledger == "":
		return errors.New("an override is a row in the ledger, so it needs --ledger FILE")
	}
	return nil
}

func (c *checkCommand) override() ledger.Override {
	return ledger.Override{By: login(c.OverrideBy), Reason: strings.TrimSpace(c.OverrideReason)}
}

func (c *checkCommand) Run(env *environment) error {
	if err := c.checkFlags(); err != nil {
		return err
	}
	judge, file, err := c.open(env, c.Snapshot)
	if err != nil {
		return err
	}
	env.warnAll(judge.Hints(file))
	judge.Head = c.Head
	result, err := judge.Result(file)
	if err != nil {
		return err
	}
	report, err := c.log(env, result)
	if err != nil {
		return err
	}
	report.OverrideAccepted = c.AcceptOverride && override.Stands(result)
	warnings, err := report.Warnings(c.Format, file.Snapshot)
	if err != nil {
		return err
	}
	env.warnAll(warnings)
	if err := env.show(report, c.Format); err != nil {
		return err
	}
	if result.Verdict != schema.MergeOK && !c.WarnOnly && !report.OverrideAccepted {
		return exitWith(statusRefused)
	}
	return nil
}

// log appends the result's rows to the ledger, if there is one.
func (c *checkCommand) log(env *environment, result schema.Result) (check.Report, error) {
	if c.Ledger == "" {
		return check.Report{Result: result}, nil
	}
	given := c.override()
	if given.By != "" && result.Verdict == schema.MergeOK {
		env.warn("the verdict is MERGE_OK, so there is nothing to override")
		given = ledger.Override{}
	}
	if given.By != "" && strings.EqualFold(given.By, result.Author) {
		env.warn("--override-by names the author, " + result.Author + ", so the ledger will show that they overrode the verdict on their own pull request")
	}
	logged, err := appendToLedger(c.Ledger, ledger.Rows(result, given, env.now()))
	return check.Report{Result: result, Override: given, Ledger: logged}, err
}
