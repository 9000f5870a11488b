package main

import (
	"errors"
	"fmt"
	"io/fs"

	"adjudicate/cmd/internal/ledger"
	"adjudicate/cmd/internal/ledger/weekly"
	"adjudicate/cmd/internal/render"
	"adjudicate/cmd/internal/store"
)

type ledgerCommand struct {
	File      string           `arg:"" help:"The ledger, as written or as a spreadsheet saved it. - is standard input."`
	Format    render.Format    `default:"text" enum:"text,markdown,json,html" placeholder:"FORMAT" help:"text (the default), markdown, json or html."`
	Since     string           `placeholder:"WHEN" help:"Start of the period: a date, a time, or an age such as 30d. By default, seven days before its end."`
	Until     string           `placeholder:"WHEN" help:"End of the period; a date includes that whole day, in UTC. By default, now."`
	Merges    string           `placeholder:"DIR" help:"A folder of snapshots, for the share of all merges: 9 of 41."`
	DateOrder ledger.DateOrder `default:"auto" enum:"auto,day-first,month-first" placeholder:"ORDER" help:"How to read 03/04/2026: day-first or month-first. By default, the other dates must tell."`
}

func (ledgerCommand) Help() string {
	return "It sets the period beside the one before, ranks the causes, lists the overrides and shows twelve weeks of trend. " +
		"A row with text in an added column named resolution is listed as dealt with. Damaged rows are named by line, and make the exit status 2.\n\n" +
		"Examples:\n\n  adjudicate ledger ledger.csv --merges snapshots\n  adjudicate ledger ledger.csv --since 30d --format html > review.html"
}

func (c *ledgerCommand) Run(env *environment) error {
	now := env.now()
	period, err := ledger.ParsePeriod(c.Since, c.Until, now)
	if err != nil {
		return err
	}
	if period.Until.IsZero() && period.Since.After(now) {
		return fmt.Errorf("--since %s is in the future, and the period ends now unless --until says otherwise", c.Since)
	}
	options := weekly.Options{File: c.File, Period: period, Now: now}
	if c.Merges == standardInput {
		return errors.New("--merges needs the name of a folder")
	}
	if c.Merges != "" {
		options.Merges, err = weekly.ReadMerges(env.files(), c.Merges)
		if err != nil {
			return fmt.Errorf("--merges: %w", err)
		}
	}
	review, err := c.read(env, options)
	if err != nil {
		return ledgerFailure(err)
	}
	if err := env.show(review, c.Format); err != nil {
		return err
	}
	if review.Rows.Damaged > 0 || options.Merges == nil {
		return c.reportDamage(env, review)
	}
	return exitAfterScan(options.Merges.Unreadable, statusOK)
}

func (c *ledgerCommand) read(env *environment, options weekly.Options) (weekly.Review, error) {
	file, err := c.open(env)
	if err != nil {
		return weekly.Review{}, err
	}
	defer file.Close()
	return weekly.Read(file, options)
}

func (c *ledgerCommand) open(env *environment) (*ledger.File, error) {
	if c.File == standardInput {
		return ledger.OpenStream(env.stdin, store.DisplayName(c.File), c.DateOrder)
	}
	return ledger.Open(c.File, c.DateOrder)
}

func ledgerFailure(err error) error {
	switch {
	case errors.Is(err, ledger.ErrNotLedger), errors.As(err, new(ledger.DateOrderError)):
		return err
	case errors.Is(err, fs.ErrNotExist):
		return fmt.Errorf("%w. To start a ledger, pass --ledger to adjudicate check or adjudicate audit", err)
	}
	return ioFailure(err)
}

// maxDamageShown keeps a file that is wrong throughout from flooding the terminal.
const maxDamageShown = 100

func (c *ledgerCommand) reportDamage(env *environment, review weekly.Review) error {
	if review.Rows.Damaged == 0 {
		return nil
	}
	for _, damage := range render.FirstOf(review.Damaged, maxDamageShown).Items {
		env.warn(fmt.Sprintf("%s: line %d: %s", store.DisplayName(c.File), damage.Line, damage.Problem))
	}
	if more := review.Rows.Damaged - maxDamageShown; more > 0 {
		env.warn(fmt.Sprintf("%d more damaged rows; --format json lists %d", more, len(review.Damaged)))
	}
	return errors.New("the review leaves damaged rows out. Mend or delete them to have it complete")
}
