package main

import (
	"errors"
	"runtime"

	"adjudicate/cmd/internal/audit"
	"adjudicate/cmd/internal/ledger"
	"adjudicate/cmd/internal/render"
)

type auditCommand struct {
	Paths  []string      `arg:"" name:"path" help:"Snapshots, and folders to search for them. - is standard input."`
	Format render.Format `enum:"text,markdown,json,csv,html" default:"text" help:"text, markdown, json, csv (a row for every merge) or html (one page)."`
	policyFlags
	// DefaultPolicy and Ledger are pointers so that an unset shell variable is an error, not a flag left out.
	DefaultPolicy *string `placeholder:"FILE" help:"Use this policy for each merge whose snapshot has none."`
	Ledger        *string `placeholder:"FILE" help:"Append the merges' rows to this CSV file. A row that it has is not written again."`
	Since         string  `placeholder:"WHEN" help:"Leave out earlier merges. A date (2026-09-01), a time, or an age (90d)."`
	Until         string  `placeholder:"WHEN" help:"Leave out later merges. A date includes its whole day, in UTC."`
}

func (auditCommand) Help() string {
	return `Exit status: 0 no unearned merge, 1 an unearned merge, 2 wrong usage, no snapshot or an unreadable one
(the rest is still audited), 3 a write failed.

Examples:

  adjudicate audit examples/merges
  adjudicate audit examples/merges --since 2026-09-14 --format html > audit.html`
}

func (c *auditCommand) Run(env *environment) error {
	if err := checkLedgerFlag(c.Ledger); err != nil {
		return err
	}
	period, err := ledger.ParsePeriod(c.Since, c.Until, env.now())
	if err != nil {
		return err
	}
	judge, err := c.judgeOfMerges(env)
	if err != nil {
		return err
	}
	options := audit.Options{Period: period}
	if c.Ledger != nil {
		options.LoggedAt = env.now()
		options.Overrides, err = audit.ReadOverrides(*c.Ledger)
		if err != nil && !errors.Is(err, ledger.ErrNotLedger) { // logging reports that
			env.warn("the ledger's overrides may be missing from the report: " + err.Error())
		}
	}
	a, err := audit.Read(env.files(), judge, c.Paths, options)
	if err != nil {
		return err
	}

	// Neither the ledger nor the report is lost when the other fails.
	logErr := c.log(env, a)
	runtime.GC() // a large report then reuses the memory of the ledger
	if err := errors.Join(logErr, env.show(a, c.Format)); err != nil {
		return err
	}
	switch {
	case a.Totals.Unearned > 0:
		return exitAfterScan(len(a.Unreadable), statusRefused)
	case a.Totals.Merged == 0 && len(a.Missing) > 0:
		return errors.New("none of the merges that fetch listed has a snapshot; run the bulk fetch again")
	case a.Totals.Merged == 0 && c.Format != render.FormatText:
		env.warn("no merge was audited")
	}
	return exitAfterScan(len(a.Unreadable), statusOK)
}

func (c *auditCommand) log(env *environment, a audit.Audit) error {
	if c.Ledger == nil {
		return nil
	}
	logged, err := appendToLedger(*c.Ledger, a.TakeRows())
	if err == nil {
		env.warn(logged.Summary())
	}
	return err
}
