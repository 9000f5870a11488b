package main

import (
	"errors"
	"fmt"
	"io/fs"

	"adjudicate/cmd/internal/ledger"
	"adjudicate/cmd/internal/ledger/weekly"
	"adjudicate/cmd/internal/render"
)

type ledgerCommand struct {
	File      string           `arg:"" help:"The ledger, as written or as a spreadsheet saved it. - is standard input."`
	Format    render.Format    `default:"text" enum:"text,markdown,json,html" placeholder:"FORMAT" help:"text (the default), markdown, json or html."`
	Since     string           `placeholder:"WHEN" help:"Start of the period: a date, a time, or an age such as 30d. By default, seven days before its end."`
	Until     string           `placeholder:"WHEN" help:"End of the period; a date includes that whole day, in UTC. By default, now."`
	DateOrder ledger.DateOrder `default:"auto" enum:"auto,day-first,month-first" placeholder:"ORDER" help:"How to read 03/04/2026: day-first or month-first. By default, the other dates must tell."`
}

func (ledgerCommand) Help() string {
	return "It sets the period beside the one before, ranks the causes, lists the overrides and shows twelve weeks of trend. " +
		"Damaged rows are named by line, and make the exit status 2.\n\n" +
		"Examples:\n\n  adjudicate ledger ledger.csv\n  adjudicate ledger ledger.csv --since 30d --format html > review.html"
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
	collector := weekly.NewCollector(period, now)
	damaged, err := c.read(env, collector.Add)
	if err != nil {
		return err
	}
	if err := env.show(collector.Review(c.File, damaged), c.Format); err != nil {
		return err
	}
	return c.reportDamage(env, damaged)
}

func (c *ledgerCommand) read(env *environment, visit func(ledger.Row)) (damaged []ledger.Damage, err error) {
	if c.File == standardInput {
		damaged, err = ledger.Read(env.stdin, displayName(c.File), c.DateOrder, visit)
	} else {
		damaged, err = ledger.ReadFile(c.File, c.DateOrder, visit)
	}
	switch {
	case err == nil, errors.Is(err, ledger.ErrNotLedger), errors.As(err, new(ledger.DateOrderError)):
		return damaged, err
	case errors.Is(err, fs.ErrNotExist):
		return nil, fmt.Errorf("%w. To start a ledger, pass --ledger to adjudicate check or adjudicate audit", err)
	}
	return nil, ioFailure(err)
}

// maxDamageShown keeps a file that is wrong throughout from flooding the terminal.
const maxDamageShown = 100

func (c *ledgerCommand) reportDamage(env *environment, damaged []ledger.Damage) error {
	if len(damaged) == 0 {
		return nil
	}
	for _, damage := range damaged[:min(len(damaged), maxDamageShown)] {
		env.warn(fmt.Sprintf("%s: line %d: %s", displayName(c.File), damage.Line, damage.Problem))
	}
	if len(damaged) > maxDamageShown {
		env.warn(fmt.Sprintf("%d more damaged rows; --format json lists all", len(damaged)-maxDamageShown))
	}
	return errors.New("the review leaves damaged rows out. Mend or delete them to have it complete")
}
