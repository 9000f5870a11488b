package reading

import (
	"regexp"
	"strings"
	"time"

	"adjudicate/adjudicator/internal/markup"
	"adjudicate/adjudicator/internal/timeline"
)

const comesBack = `\b(?:available|again|retry|resets?|resumes?|renews?|another review)`

var (
	statedWait = regexp.MustCompile(`(?:\bwait(?: for)?|` + comesBack + ` (?:in|after)):? (?:about |around |up to |at least |~)?((?:\d+ ?[a-z]+(?:,? and |, | )?)+)`)
	amount     = regexp.MustCompile(`(\d+) ?([a-z]+)`)
	statedDay  = regexp.MustCompile(comesBack + ` on:? (\d{4}-\d\d-\d\d|\d\d? [a-z]+,? \d{4}|[a-z]+ \d\d?,? \d{4})`)

	units = map[string]time.Duration{
		"s": time.Second, "sec": time.Second, "second": time.Second, "m": time.Minute, "min": time.Minute, "minute": time.Minute,
		"h": time.Hour, "hr": time.Hour, "hour": time.Hour, "d": 24 * time.Hour, "day": 24 * time.Hour,
	}
	dayLayouts = []string{time.DateOnly, "2 January 2006", "January 2 2006", "2 Jan 2006", "Jan 2 2006"}
)

// longestWait is the most that a limit can plausibly last. A longer one is not believed.
const longestWait = 366 * 24 * time.Hour

// retryAt reads when a refusal says that the reviewer can be asked again: after a wait, which runs
// from its last edit, or from the start of a day in UTC. It is the zero time where it says neither.
func retryAt(refusal *timeline.Post) time.Time {
	lines := refusal.Parts().Opening(12)
	if lines.First().Quoted { // what follows the callout is no part of the notice
		lines = lines.Until(func(part markup.Part) bool { return !part.Quoted })
	}
	for _, line := range lines {
		wait := waitIn(line.Words(), refusal.WrittenAt)
		if wait > 0 && wait <= longestWait && !refusal.WrittenAt.IsZero() {
			return refusal.WrittenAt.Add(wait)
		}
	}
	return time.Time{}
}

func waitIn(words string, now time.Time) time.Duration {
	if match := statedDay.FindStringSubmatch(words); match != nil {
		for _, layout := range dayLayouts {
			day, err := time.ParseInLocation(layout, strings.ReplaceAll(match[1], ",", ""), time.UTC)
			if err == nil {
				return day.Sub(now)
			}
		}
	}
	match := statedWait.FindStringSubmatch(words)
	if match == nil {
		return 0
	}
	var wait time.Duration
	for _, piece := range amount.FindAllStringSubmatch(match[1], 4) {
		n, _ := LeadingNumber(piece[1])
		unit := max(units[piece[2]], units[strings.TrimSuffix(piece[2], "s")])
		if unit == 0 || time.Duration(n) > longestWait/unit {
			return 0
		}
		wait += time.Duration(n) * unit
	}
	return wait
}
