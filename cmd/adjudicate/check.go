package main

import (
	"errors"
	"fmt"
	"regexp"
	"strings"

	"adjudicate/adjudicator"
	"adjudicate/cmd/internal/ledger"
	"adjudicate/cmd/internal/render"
	"adjudicate/cmd/internal/report"
	"adjudicate/cmd/internal/store"
	"adjudicate/schema"
)

type checkCommand struct {
	Snapshot string        `arg:"" optional:"" help:"The snapshot of a pull request. - is standard input."`
	Format   render.Format `enum:"text,markdown,json" default:"text" help:"text, markdown (the note to paste on the pull request) or json."`
	policyFlags
	// Head and Ledger are pointers so that an unset shell variable is an error, not a flag left out.
	Head           *string `placeholder:"SHA" help:"Give DO_NOT_MERGE unless the snapshot is of this commit."`
	Ledger         *string `placeholder:"FILE" help:"Append a row to this CSV file for each unearned pass, block and hold."`
	OverrideBy     string  `placeholder:"LOGIN" help:"Log that this person merges over the verdict. Needs --override-reason and --ledger."`
	OverrideReason string  `placeholder:"TEXT" help:"Why they do."`
	WarnOnly       bool    `help:"Exit with 0 on DO_NOT_MERGE. Bad input and failures keep their status."`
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

var abbreviatedSHA = regexp.MustCompile(`^[0-9a-fA-F]{7,40}$`)

func (c *checkCommand) checkFlags() error {
	override := c.override()
	switch {
	case c.Snapshot == "":
		return errors.New(gettingStarted)
	case c.Head != nil && !abbreviatedSHA.MatchString(*c.Head):
		return fmt.Errorf("--head: %q is no commit; give 7 to 40 hex digits", *c.Head)
	case c.Ledger != nil && (*c.Ledger == "" || *c.Ledger == standardInput):
		return errors.New("--ledger needs the name of a file")
	case c.OverrideBy == "" && c.OverrideReason == "":
		return nil
	case override.By == "" || override.Reason == "":
		return errors.New("an override needs both --override-by LOGIN and --override-reason TEXT")
	case c.Ledger == nil:
		return errors.New("an override is a row in the ledger, so it needs --ledger FILE")
	}
	return nil
}

func (c *checkCommand) override() ledger.Override {
	return ledger.Override{By: strings.TrimPrefix(strings.TrimSpace(c.OverrideBy), "@"), Reason: strings.TrimSpace(c.OverrideReason)}
}

func (c *checkCommand) Run(env *environment) error {
	if err := c.checkFlags(); err != nil {
		return err
	}
	judge, file, err := c.open(env, c.Snapshot)
	if err != nil {
		return err
	}
	var options []adjudicator.Option
	if c.Head != nil {
		options = append(options, adjudicator.Head(strings.ToLower(*c.Head)))
	}
	result, err := judge.result(file, options...)
	if err != nil {
		return err
	}
	verdict, err := c.log(env, result)
	if err != nil {
		return err
	}
	output, err := c.render(env, verdict, file.Snapshot)
	if err != nil {
		return err
	}
	if err := env.print(output); err != nil {
		return err
	}
	if result.Verdict != schema.MergeOK && !c.WarnOnly {
		return exitWith(statusRefused)
	}
	return nil
}

// open reads the policy and the snapshot of a command that judges one pull request.
func (f policyFlags) open(env *environment, path string) (judge, *store.File, error) {
	if path == standardInput && f.Policy == standardInput {
		return judge{}, nil, errors.New("standard input can hold the snapshot or the policy, not both")
	}
	j, err := f.newJudge(env)
	if err != nil {
		return j, nil, err
	}
	file, err := env.loadSnapshot(path)
	return j, file, err
}

// log appends the result's rows to the ledger, if there is one.
func (c *checkCommand) log(env *environment, result schema.Result) (report.Verdict, error) {
	verdict := report.Verdict{Result: result, Override: c.override()}
	if c.Ledger == nil {
		return verdict, nil
	}
	if verdict.Override.By != "" && result.Verdict == schema.MergeOK {
		env.warn("the verdict is MERGE_OK, so there is nothing to override")
		verdict.Override = ledger.Override{}
	}
	rows := ledger.Rows(result, verdict.Override, env.now())
	added, err := ledger.Append(*c.Ledger, rows)
	if errors.Is(err, ledger.ErrNotLedger) {
		return verdict, err
	} else if err != nil {
		return verdict, ioFailure(err)
	}
	verdict.LedgerPath, verdict.Added, verdict.RowsDue = *c.Ledger, added, len(rows)
	return verdict, nil
}

func (c *checkCommand) render(env *environment, verdict report.Verdict, snapshot *schema.Snapshot) ([]byte, error) {
	switch c.Format {
	case render.FormatJSON:
		if verdict.LedgerPath != "" {
			env.warn(verdict.LedgerSummary())
		}
		return render.JSON(verdict.Result)
	case render.FormatMarkdown:
		note, err := verdict.Note()
		if err != nil {
			return nil, err
		}
		if posted, ok := note.PostedIn(snapshot); ok {
			env.warn("this note is posted already, " + render.Line(posted.Where()))
		}
		return note.Markdown(), nil
	default:
		return verdict.Text(env.colour()), nil
	}
}
