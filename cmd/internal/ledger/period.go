package ledger

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"
)

const (
	day  = 24 * time.Hour
	week = 7 * day
)

// Period is a span of whole seconds that includes both its ends. A zero end is open.
type Period struct {
	Since time.Time `json:"since,omitzero"`
	Until time.Time `json:"until,omitzero"`
}

// Contains reports whether an instant lies in the period.
func (p Period) Contains(at time.Time) bool {
	return !at.Before(p.Since) && (p.Until.IsZero() || at.Before(p.Until.Add(time.Second)))
}

// Length is the duration of a period that has both its ends.
func (p Period) Length() time.Duration { return p.Until.Add(time.Second).Sub(p.Since) }

// ParsePeriod reads the values of --since and --until. Each is empty, a date, a time, or an age
// such as 90d, counted back from now. A date is a day in UTC, and --until includes all of it.
func ParsePeriod(since, until string, now time.Time) (Period, error) {
	return parsePeriod("--", since, until, now)
}

// ParseMergedPeriod is [ParsePeriod] for --merged-since and --merged-until.
func ParseMergedPeriod(since, until string, now time.Time) (Period, error) {
	return parsePeriod("--merged-", since, until, now)
}

func parsePeriod(flagPrefix, since, until string, now time.Time) (p Period, err error) {
	p.Since, err = parseEnd(since, 0, now)
	if err != nil {
		return p, fmt.Errorf("%ssince: %w", flagPrefix, err)
	}
	p.Until, err = parseEnd(until, day-time.Second, now)
	if err != nil {
		return p, fmt.Errorf("%suntil: %w", flagPrefix, err)
	}
	if !p.Until.IsZero() && p.Since.After(p.Until) {
		return p, fmt.Errorf("%ssince %s is later than %suntil %s", flagPrefix, since, flagPrefix, until)
	}
	return p, nil
}

var age = regexp.MustCompile(`^(\d{1,4})([hdw])$`)

func parseEnd(text string, timeOfDay time.Duration, now time.Time) (time.Time, error) {
	if text == "" {
		return time.Time{}, nil
	}
	if date, err := time.Parse(time.DateOnly, text); err == nil {
		return date.Add(timeOfDay), nil
	}
	if match := age.FindStringSubmatch(text); match != nil {
		number, _ := strconv.Atoi(match[1]) // four digits at most
		unit := map[string]time.Duration{"h": time.Hour, "d": day, "w": week}[match[2]]
		return now.UTC().Truncate(time.Second).Add(-time.Duration(number) * unit), nil
	}
	if at, ok := parseAny(strings.Replace(text, " ", "T", 1), time.RFC3339, "2006-01-02T15:04Z07:00", "2006-01-02T15:04:05", "2006-01-02T15:04"); ok {
		return at.UTC().Truncate(time.Second), nil
	}
	return time.Time{}, fmt.Errorf("%q is not a date (2026-09-21), a time (2026-09-21T09:00:00Z) or an age (36h, 90d, 12w)", text)
}

// WeekStart is the start of the Monday, in UTC, of the week that holds an instant.
func WeekStart(at time.Time) time.Time {
	return at.UTC().Truncate(week) // the zero time is a Monday
}
