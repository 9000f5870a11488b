package main

import (
	"cmp"
	"errors"
	"runtime"
	"runtime/debug"
	"strings"

	"adjudicate/cmd/internal/audit"
	"adjudicate/cmd/internal/judge"
	"adjudicate/cmd/internal/ledger"
	"adjudicate/cmd/internal/render"
	"adjudicate/schema"
)

type auditCommand struct {
	Paths  []string      `arg:"" name:"path" help:"Snapshots, and folders to search for them. - is standard input."`
	Format render.Format `enum:"text,markdown,json,csv,html" default:"text" help:"text, markdown, json, csv (a row for every merge) or html (one page)."`
	policyFlags
	DefaultPolicy string `placeholder:"FILE" help:"Use this policy for each merge whose snapshot has none."`
	Ledger        string `placeholder:"FILE" help:"Append the merges' rows to this CSV file. A row that it has is not written again, and its overrides are shown."`
	Since         string `placeholder:"WHEN" help:"Leave out earlier merges. A date (2026-09-01), a time, or an age (90d)."`
	Until         string `placeholder:"WHEN" help:"Leave out later merges. A date includes its whole day, in UTC."`

	Base     string         `placeholder:"BRANCH" help:"Only what went into this branch."`
	Class    []audit.Class  `placeholder:"CLASS" help:"Only the merges of this class, or unearned for the four that are. May be repeated."`
	Reviewer []string       `placeholder:"NAME" help:"Only the merges that this reviewer had a part in. May be repeated."`
	Cause    []schema.Cause `placeholder:"CAUSE" help:"Only the merges that this cause stood against; with --reviewer, as that reviewer's cause. May be repeated."`
	All      bool           `help:"Cut no list short, and show each person by name."`
	Strict   bool           `help:"Also exit 1 for a direct push, a merge that is unknown, missing or altered, a gap, or no listing."`
}

func (auditCommand) Help() string {
	return `Exit status: 0 no unearned merge, 1 an unearned merge or, with --strict, anything not accounted for,
2 wrong usage, no snapshot or an unreadable one (the rest is still audited), 3 a write failed.

Examples:

  adjudicate audit examples/merges
  adjudicate audit examples/merges --reviewer coderabbit --cause refused --all
  adjudicate audit examples/merges --strict --format csv > changes.csv
  adjudicate audit examples/merges --since 2026-09-14 --format html > audit.html`
}

// evidenceMemory is a soft limit. The page and the ledger keep the evidence on every merge, and garbage would double that.
const evidenceMemory = 170 << 20

func (c *auditCommand) Run(env *environment) error {
	options, err := c.options(env)
	if err != nil {
		return err
	}
	judge, err := c.judgeOfMerges(env)
	if err != nil {
		return err
	}
	if c.Format == render.FormatHTML || options.Logged {
		defer debug.SetMemoryLimit(debug.SetMemoryLimit(min(debug.SetMemoryLimit(-1), evidenceMemory)))
	}
	a, err := audit.Read(env.files(), judge, c.Paths, options)
	if err != nil {
		return err
	}

	// Neither the ledger nor the report is lost when the other fails.
	logErr := c.log(env, a)
	runtime.GC() // a large report then reuses the memory of the ledger
	if err := errors.Join(logErr, a.Print(env.print, c.Format, env.colour())); err != nil {
		return err
	}
	if a.Narrowed != nil && c.Format == render.FormatCSV { // the file has no place to say so
		env.warn(a.NarrowedBy())
	}
	return c.exit(env, a)
}

func (c *auditCommand) options(env *environment) (audit.Options, error) {
	if c.Ledger == standardInput {
		return audit.Options{}, errLedgerIsNoFile
	}
	narrowing := audit.Narrowing{Base: strings.TrimPrefix(c.Base, "refs/heads/"), Classes: c.Class, Causes: c.Cause}
	for _, name := range c.Reviewer {
		narrowing.Reviewers = append(narrowing.Reviewers, login(name))
	}
	period, err := ledger.ParsePeriod(c.Since, c.Until, env.now())
	options := audit.Options{Period: period, Narrowing: narrowing, Now: env.now(), Format: c.Format, All: c.All, Strict: c.Strict, Logged: c.Ledger != ""}
	err = cmp.Or(err, narrowing.Check())
	if err != nil || c.Ledger == "" {
		return options, err
	}
	options.Overrides, err = audit.ReadOverrides(c.Ledger)
	if err != nil && !errors.Is(err, ledger.ErrNotLedger) { // logging reports that
		env.warn("the ledger's overrides may be missing from the report: " + err.Error())
	}
	return options, nil
}

func (c *auditCommand) judgeOfMerges(env *environment) (judge.Judge, error) {
	j, err := c.newJudge(env)
	switch {
	case err != nil, c.DefaultPolicy == "":
		return j, err
	case j.Policy != nil:
		return j, errors.New("--policy is for every merge, which leaves none for --default-policy; give one of them")
	}
	return j.WithDefaultPolicy(env.files(), c.DefaultPolicy)
}

func (c *auditCommand) exit(env *environment, a audit.Audit) error {
	unaccounted := a.Unaccounted()
	switch {
	case c.Strict && len(unaccounted) > 0:
		env.warn("--strict: not accounted for: " + strings.Join(unaccounted, ", "))
		return exitAfterScan(len(a.Unreadable), statusRefused)
	case a.Totals.Unearned > 0:
		return exitAfterScan(len(a.Unreadable), statusRefused)
	case a.Totals.Merged+a.LeftOut.Narrowed == 0 && len(a.Missing) > 0:
		return errors.New("none of the merges that fetch listed has a snapshot; run the bulk fetch again")
	case a.Totals.Merged == 0 && c.Format != render.FormatText:
		env.warn("no merge was audited")
	}
	return exitAfterScan(len(a.Unreadable), statusOK)
}

func (c *auditCommand) log(env *environment, a audit.Audit) error {
	if c.Ledger == "" {
		return nil
	}
	logged, err := appendToLedger(c.Ledger, a.TakeRows())
	if err == nil {
		env.warn(logged.Summary())
	}
	return err
}
