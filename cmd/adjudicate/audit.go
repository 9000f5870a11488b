package main

import (
	"errors"
	"runtime"

	"adjudicate/cmd/internal/audit"
	"adjudicate/cmd/internal/ledger"
	"adjudicate/cmd/internal/render"
	"adjudicate/cmd/internal/report"
	"adjudicate/cmd/internal/store"
	"adjudicate/schema"
)

type auditCommand struct {
	Paths  []string      `arg:"" name:"path" help:"Snapshots, and folders to search for them. - is standard input."`
	Format render.Format `enum:"text,markdown,json,csv,html" default:"text" help:"text, markdown, json, csv (a row for every merge) or html (one page)."`
	policyFlags
	// Ledger is a pointer so that an unset shell variable is an error, not a flag left out.
	Ledger *string `placeholder:"FILE" help:"Append the merges' rows to this CSV file. A row that it has is not written again."`
	Since  string  `placeholder:"WHEN" help:"Leave out earlier merges. A date (2026-09-01), a time, or an age (90d)."`
	Until  string  `placeholder:"WHEN" help:"Leave out later merges. A date includes its whole day, in UTC."`
}

func (auditCommand) Help() string {
	return `Exit status: 0 no unearned merge, 1 an unearned merge, 2 wrong usage, no snapshot or an unreadable one
(the rest is still audited), 3 a write failed.

Examples:

  adjudicate audit examples/merges
  adjudicate audit examples/merges --since 2026-09-14 --format html > audit.html`
}

func (c *auditCommand) Run(env *environment) error {
	if c.Ledger != nil && (*c.Ledger == "" || *c.Ledger == standardInput) {
		return errors.New("--ledger needs the name of a file")
	}
	period, err := ledger.ParsePeriod(c.Since, c.Until, env.now())
	if err != nil {
		return err
	}
	judge, err := c.newJudge(env)
	if err != nil {
		return err
	}
	loggedAt := env.now()
	scanned, err := judgeSnapshots(env, judge, c.Paths, func(result schema.Result) *audit.Merge {
		merge := audit.NewMerge(result)
		if merge != nil && c.Ledger != nil {
			merge.Rows = ledger.Rows(result, ledger.Override{}, loggedAt)
		}
		return merge
	})
	if err != nil {
		return err
	}
	listed := scanned.readListings(env)
	a := audit.New(audit.Input{Snapshots: scanned.kept, Listed: listed, Unreadable: scanned.unreadable}, period)

	// Neither of the two is lost when the other fails.
	if err := errors.Join(c.log(env, a), c.print(env, a)); err != nil {
		return err
	}
	switch {
	case a.Totals.Unearned > 0:
		return scanned.exit(statusRefused)
	case a.Totals.Merged == 0 && len(a.Missing) > 0:
		return errors.New("none of the merges that fetch listed has a snapshot; run the bulk fetch again")
	case a.Totals.Merged == 0 && c.Format != render.FormatText:
		env.warn("no merge was audited")
	}
	return scanned.exit(statusOK)
}

// readListings gives the merges that bulk fetches found. A damaged listing counts as unreadable.
func (s *scan[T]) readListings(env *environment) []store.Merge {
	var listed []store.Merge
	for _, path := range s.listings {
		listing, err := store.ReadListing(path)
		if err != nil {
			s.skip(env, path, err)
		}
		listed = append(listed, listing.Merges...)
	}
	return listed
}

func (c *auditCommand) log(env *environment, a audit.Audit) error {
	if c.Ledger == nil {
		return nil
	}
	var rows []ledger.Row
	for _, merge := range a.ByTime() {
		rows, merge.Rows = append(rows, merge.Rows...), nil
	}
	added, err := ledger.Append(*c.Ledger, rows)
	if errors.Is(err, ledger.ErrNotLedger) {
		return err
	} else if err != nil {
		return ioFailure(err)
	}
	env.warn(report.Verdict{LedgerPath: *c.Ledger, Added: added, RowsDue: len(rows)}.LedgerSummary())
	return nil
}

func (c *auditCommand) print(env *environment, a audit.Audit) error {
	runtime.GC() // a large report then reuses the memory of the ledger
	output, err := report.Audit(a, c.Format, env.colour())
	if err != nil {
		return err
	}
	return env.print(output)
}
