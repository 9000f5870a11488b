package weekly

import (
	"cmp"
	"time"

	"adjudicate/cmd/internal/ledger"
)

const (
	reviewVersion = 1

	day  = 24 * time.Hour
	week = 7 * day

	minTrendWeeks, maxTrendWeeks = 12, 53

	// manyEntries is more than a full ledger has, unless columns were deleted from it.
	manyEntries = 3_000_000
)

// Source is a ledger that can be read more than once.
type Source interface {
	Rows(visit func(ledger.Row)) (ledger.Damages, error)
	MostRows() int
}

// Options say what to review.
type Options struct {
	File string
	// Period ends at Now if its end is open, and starts seven days before its end if its start is.
	Period ledger.Period
	Now    time.Time
	// Merges are all that were made, logged or not. With nil the review has no such figure.
	Merges *Merges
}

// Read reviews a ledger. The order of its rows does not matter.
func Read(source Source, options Options) (Review, error) { return read(source, options, standardRoom) }

// read counts from a small entry for each row, so that the figures are whole for any ledger. The texts are
// held only while they fit in the room; a second reading then picks the few that are listed.
func read(source Source, options Options, room room) (Review, error) {
	c := newCollector(options, source.MostRows(), room)
	damaged, err := source.Rows(c.add)
	if err != nil {
		return Review{}, err
	}
	review := Review{SchemaVersion: reviewVersion, File: options.File, Damaged: damaged.First, Rows: c.counts}
	review.Rows.NewestOutside, review.Rows.Damaged = cmp.Or(c.newestEarlier, c.newestLater), damaged.Count
	c.countSpans(&review, options.Merges)

	rows, mostCauses := c.rows, len(c.entries)
	if c.overflowed() {
		mostCauses = room.causes
	}
	causes := rank(c.entries, mostCauses)
	c.entries = nil
	if c.overflowed() {
		rows, err = sample(source, c.current, c.previous, causes, room)
	}
	rows.sort()
	current := rows.during(c.current)
	review.Causes, review.NotSeenAgain = causes.repeats(current.open(), rows.during(c.previous))
	review.Overrides, review.PullRequests, review.Resolved = current.overrides(), current.pullRequests(), current.resolutions()
	review.Rows.Unlisted, review.UnlistedCauses = c.counts.InPeriod-len(current), causes.currentCount-len(review.Causes)
	review.goneCount = causes.goneCount
	return review, err
}

// collector gathers the rows for a review. It keeps those that a figure needs, and only counts the others.
type collector struct {
	current, previous          ledger.Period
	weekCount                  int
	entries                    entries
	rows                       timeline // of the two periods, until they overflow
	mostRows, roomLeft         int
	counts                     RowCounts
	newestEarlier, newestLater time.Time
}

func newCollector(options Options, mostRows int, room room) *collector {
	period := options.Period
	if period.Until.IsZero() {
		period.Until = options.Now.UTC().Truncate(time.Second)
	}
	if period.Since.IsZero() {
		period = ending(period.Until, week)
	}
	return &collector{
		current: period, previous: ending(period.Since.Add(-time.Second), period.Length()), weekCount: minTrendWeeks, roomLeft: room.bytes,
		mostRows: mostRows,
	}
}

func ending(until time.Time, length time.Duration) ledger.Period {
	return ledger.Period{Since: until.Add(time.Second - length), Until: until}
}

func (c *collector) overflowed() bool { return c.roomLeft < 0 }

func (c *collector) add(row ledger.Row) {
	at := row.OccurredAt
	e := entry{weeksBack: uint8(min(c.current.Until.Sub(at.Truncate(time.Second))/week, maxTrendWeeks))} //nolint:gosec // it is used only for a row that is not later
	switch {
	case c.current.Contains(at):
		e.period = periodCurrent
		c.counts.InPeriod++
		c.weekCount = min(max(c.weekCount, int(e.weeksBack)+1), maxTrendWeeks)
		if row.Resolution != "" {
			c.counts.Resolved++
		}
	case at.Before(c.current.Since):
		c.counts.Earlier++
		c.newestEarlier = newer(c.newestEarlier, at)
		if c.previous.Contains(at) {
			e.period = periodPrevious
		}
	default:
		c.counts.Later++
		c.newestLater = newer(c.newestLater, at)
		return
	}
	if e.period != periodNeither || e.weeksBack < minTrendWeeks {
		if len(c.entries) == manyEntries { // growing step by step would hold them twice, and what stays unused takes no memory
			c.entries = append(make(entries, 0, max(c.mostRows, manyEntries)), c.entries...)
		}
		c.entries = append(c.entries, e.of(&row))
	}
	if e.period != periodNeither && !c.overflowed() {
		kept, size := copyOf(row, c.roomLeft)
		c.rows, c.roomLeft = append(c.rows, kept), c.roomLeft-size
		if c.overflowed() {
			c.rows = nil
		}
	}
}

func newer(a, b time.Time) time.Time {
	if b.After(a) {
		return b
	}
	return a
}

// countSpans counts weeks back from the period's end, so that the last one is as whole as the others.
// The trend goes beyond twelve only for the rows of a longer period.
func (c *collector) countSpans(review *Review, merges *Merges) {
	c.entries.sortByPull()
	span := func(period ledger.Period, within func(entry) bool) Span {
		return Span{period, c.entries.tally(within), merges.share(period, c.entries, within)}
	}
	review.Current = span(c.current, func(e entry) bool { return e.period == periodCurrent })
	review.Previous = span(c.previous, func(e entry) bool { return e.period == periodPrevious })
	for back := c.weekCount - 1; back >= 0; back-- {
		period := ending(c.current.Until.Add(-time.Duration(back)*week), week)
		review.Weeks = append(review.Weeks, span(period, func(e entry) bool { return int(e.weeksBack) == back }))
	}
}
