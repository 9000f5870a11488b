package weekly

import (
	"cmp"
	"slices"
	"sort"
	"time"

	"adjudicate/cmd/internal/ledger"
)

const (
	reviewVersion = 1

	day  = 24 * time.Hour
	week = 7 * day

	minTrendWeeks, maxTrendWeeks = 12, 53
)

// Collector gathers the rows for a review. It keeps those that a figure needs, and only counts the others.
type Collector struct {
	current, previous          ledger.Period
	needed                     ledger.Period // both periods, and the weeks of the trend
	rows                       timeline
	counts                     RowCounts
	newestEarlier, newestLater time.Time
}

// NewCollector starts the review of a period. An open end is now, and an open start is seven days before the end.
func NewCollector(period ledger.Period, now time.Time) *Collector {
	if period.Until.IsZero() {
		period.Until = now.UTC().Truncate(time.Second)
	}
	if period.Since.IsZero() {
		period = ending(period.Until, week)
	}
	c := &Collector{current: period, previous: ending(period.Since.Add(-time.Second), period.Length()), needed: ending(period.Until, minTrendWeeks*week)}
	if c.previous.Since.Before(c.needed.Since) {
		c.needed.Since = c.previous.Since
	}
	return c
}

func ending(until time.Time, length time.Duration) ledger.Period {
	return ledger.Period{Since: until.Add(time.Second - length), Until: until}
}

// Add takes one row of the ledger. Their order does not matter.
func (c *Collector) Add(row ledger.Row) {
	switch {
	case c.current.Contains(row.OccurredAt):
		c.counts.InPeriod++
	case row.OccurredAt.Before(c.current.Since):
		c.counts.Earlier++
		c.newestEarlier = newer(c.newestEarlier, row.OccurredAt)
	default:
		c.counts.Later++
		c.newestLater = newer(c.newestLater, row.OccurredAt)
	}
	if c.needed.Contains(row.OccurredAt) {
		c.rows = append(c.rows, new(row))
	}
}

func newer(a, b time.Time) time.Time {
	if b.After(a) {
		return b
	}
	return a
}

// Review sums up the rows that were added.
func (c *Collector) Review(file string, damaged []ledger.Damage) Review {
	slices.SortStableFunc(c.rows, func(a, b *ledger.Row) int { return b.OccurredAt.Compare(a.OccurredAt) })
	current, previous := c.rows.during(c.current), c.rows.during(c.previous)
	review := Review{
		SchemaVersion: reviewVersion, File: file, Damaged: damaged,
		Current: Span{c.current, current.tally()}, Previous: Span{c.previous, previous.tally()}, Weeks: c.rows.trend(c.current),
		Overrides: current.overrides(), PullRequests: current.pullRequests(), Rows: c.counts,
	}
	review.Rows.NewestOutside = cmp.Or(c.newestEarlier, c.newestLater)
	review.Causes, review.NotSeenAgain = rank(current, previous)
	return review
}

// timeline is rows, the newest first.
type timeline []*ledger.Row

// before is the rows that are older than an instant.
func (t timeline) before(at time.Time) timeline {
	return t[sort.Search(len(t), func(i int) bool { return t[i].OccurredAt.Before(at) }):]
}

func (t timeline) during(p ledger.Period) timeline {
	upToEnd := t.before(p.Until.Add(time.Second))
	return upToEnd[:len(upToEnd)-len(upToEnd.before(p.Since))]
}

// trend counts weeks back from the period's end, so that the last one is as whole as the others.
// It goes beyond twelve only for the rows of a longer period.
func (t timeline) trend(p ledger.Period) []Span {
	count := minTrendWeeks
	rows := t.during(p)
	if len(rows) > 0 {
		count = min(max(count, int(p.Until.Sub(rows[len(rows)-1].OccurredAt)/week)+1), maxTrendWeeks)
	}
	weeks := make([]Span, count)
	for i := range weeks {
		span := ending(p.Until.Add(-time.Duration(count-1-i)*week), week)
		weeks[i] = Span{span, t.during(span).tally()}
	}
	return weeks
}
