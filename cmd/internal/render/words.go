package render

import (
	"strconv"
	"time"

	"github.com/dustin/go-humanize/english"
)

// count gives "1 finding" or "2 findings". Unlike english.Plural, it puts no commas in the number.
func Count(n int, noun string) string {
	return strconv.Itoa(n) + " " + english.PluralWord(n, noun, "")
}

// ShortSHA abbreviates a commit as GitHub does.
func ShortSHA(sha string) string { return sha[:min(len(sha), 7)] }

// Minute writes an instant for people, the same in every time zone.
func Minute(at time.Time) string { return at.UTC().Format("2006-01-02 15:04 UTC") }
