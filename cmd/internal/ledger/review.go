package ledger

import (
	"slices"
	"time"

	"adjudicate/schema"
)

// Review sums a ledger up for one period. It is the JSON output of adjudicate ledger.
type Review struct {
	SchemaVersion int           `json:"schema_version"`
	File          string        `json:"file"`
	Current       Span          `json:"current"`
	Previous      Span          `json:"previous"` // as long as Current, and just before it
	Weeks         []Span        `json:"weeks"`    // oldest first; the last one ends where Current does
	Causes        []Repeat      `json:"causes"`   // the most frequent first
	NotSeenAgain  []Repeat      `json:"not_seen_again"`
	Overrides     []Decision    `json:"overrides"`
	PullRequests  []PullRequest `json:"pull_requests"` // merged ones first, then the newest
	Rows          RowCounts     `json:"rows"`
	Damaged       []Damage      `json:"damaged"`
}

// Span is a period with its pull requests.
type Span struct {
	Period
	Tally
}

// Tally counts distinct pull requests. Each counts under one outcome, the one that went furthest.
type Tally struct {
	PullRequests int `json:"pull_requests"`
	Merged       int `json:"merged"`
	Overridden   int `json:"override"`
	AutoMerge    int `json:"auto_merge"`
	Stopped      int `json:"stopped"`
}

// Ref names a pull request.
type Ref struct {
	Repo   string `json:"repo"`
	Number int    `json:"number"`
	URL    string `json:"url,omitzero"`
}

// Repeat is one cause from one reviewer or hold.
type Repeat struct {
	Subject string       `json:"subject"`
	Cause   schema.Cause `json:"cause"`
	Tally
	Previous int    `json:"previous"`         // pull requests in the period before
	Meaning  string `json:"meaning,omitzero"` // empty, as SetUp is, for a cause that this release does not know
	SetUp    string `json:"set_up,omitzero"`
	Detail   string `json:"detail,omitzero"` // of the newest row
	Where    []Ref  `json:"where"`           // newest first
}

// PullRequest is what the rows of a period say about one pull request.
type PullRequest struct {
	Ref
	OccurredAt time.Time  `json:"occurred_at"`
	Outcome    Outcome    `json:"outcome"`
	Author     string     `json:"author,omitzero"`
	MergedBy   string     `json:"merged_by,omitzero"`
	Against    []Obstacle `json:"against"` // what stood against it when it had that outcome
}

// Decision is one override.
type Decision struct {
	Ref
	OccurredAt time.Time  `json:"occurred_at"`
	By         string     `json:"by"`
	Reason     string     `json:"reason"`
	Against    []Obstacle `json:"against"`
}

// Obstacle is a reviewer or a hold that stood against a merge.
type Obstacle struct {
	Subject string       `json:"subject"`
	Cause   schema.Cause `json:"cause"`
	Detail  string       `json:"detail,omitzero"`
}

// RowCounts says where the ledger's rows lie.
type RowCounts struct {
	Earlier  int `json:"earlier"`
	InPeriod int `json:"in_period"`
	Later    int `json:"later"`
	// NewestOutside is the time of the newest earlier row, or with none that of the newest later one.
	NewestOutside time.Time `json:"newest_outside,omitzero"`
}

const (
	reviewVersion                = 1
	minTrendWeeks, maxTrendWeeks = 12, 53
)

// Review sums up a period. An open end is now, and an open start is seven days before the end.
func (l Ledger) Review(file string, period Period, now time.Time) Review {
	if period.Until.IsZero() {
		period.Until = now.UTC().Truncate(time.Second)
	}
	if period.Since.IsZero() {
		period = ending(period.Until, week)
	}
	previous := ending(period.Since.Add(-time.Second), period.Length())
	rows := newestFirst(l.Rows)
	current, before := rows.during(period), rows.during(previous)
	review := Review{
		SchemaVersion: reviewVersion, File: file, Damaged: l.Damaged,
		Current: Span{period, current.tally()}, Previous: Span{previous, before.tally()}, Weeks: rows.trend(period),
		Overrides: current.overrides(), PullRequests: current.pullRequests(), Rows: rows.count(period),
	}
	review.Causes, review.NotSeenAgain = rank(current, before)
	return review
}

// Length is the duration of a period that has both its ends.
func (p Period) Length() time.Duration { return p.Until.Add(time.Second).Sub(p.Since) }

func ending(until time.Time, length time.Duration) Period {
	return Period{Since: until.Add(time.Second - length), Until: until}
}

// timeline is rows, the newest first.
type timeline []*Row

func newestFirst(rows []Row) timeline {
	t := make(timeline, len(rows))
	for i := range rows {
		t[i] = &rows[i]
	}
	slices.SortStableFunc(t, func(a, b *Row) int { return b.OccurredAt.Compare(a.OccurredAt) })
	return t
}

// before is the rows that are older than an instant.
func (t timeline) before(at time.Time) timeline {
	first, _ := slices.BinarySearchFunc(t, at, func(row *Row, at time.Time) int {
		if row.OccurredAt.Before(at) {
			return 1
		}
		return -1
	})
	return t[first:]
}

func (t timeline) during(p Period) timeline {
	upToEnd := t.before(p.Until.Add(time.Second))
	return upToEnd[:len(upToEnd)-len(upToEnd.before(p.Since))]
}

// trend counts weeks back from the period's end, so that the last one is as whole as the others.
// It goes beyond twelve only for the rows of a longer period.
func (t timeline) trend(p Period) []Span {
	count := minTrendWeeks
	if rows := t.during(p); len(rows) > 0 {
		count = min(max(count, int(p.Until.Sub(rows[len(rows)-1].OccurredAt)/week)+1), maxTrendWeeks)
	}
	weeks := make([]Span, count)
	for i := range weeks {
		span := ending(p.Until.Add(-time.Duration(count-1-i)*week), week)
		weeks[i] = Span{span, t.during(span).tally()}
	}
	return weeks
}

func (t timeline) count(p Period) RowCounts {
	earlier := t.before(p.Since)
	counts := RowCounts{Earlier: len(earlier), InPeriod: len(t.during(p))}
	counts.Later = len(t) - counts.Earlier - counts.InPeriod
	if counts.Earlier > 0 {
		counts.NewestOutside = earlier[0].OccurredAt
	} else if counts.Later > 0 {
		counts.NewestOutside = t[0].OccurredAt
	}
	return counts
}
