package report

import (
	"strconv"
	"time"
)

// count gives "1 finding" or "2 findings", for a noun whose plural takes an s.
func count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return strconv.Itoa(n) + " " + noun + "s"
}

// shortSHA abbreviates a commit as GitHub does.
func shortSHA(sha string) string { return sha[:min(len(sha), 7)] }

// minute writes an instant for people, the same in every time zone.
func minute(at time.Time) string { return at.UTC().Format("2006-01-02 15:04 UTC") }
