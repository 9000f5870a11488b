package render

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/dustin/go-humanize/english"

	"adjudicate/schema"
)

// Count gives "1 finding" or "2 findings". Unlike english.Plural, it puts no commas in the number.
func Count(n int, noun string) string {
	return strconv.Itoa(n) + " " + english.PluralWord(n, noun, "")
}

// ShortSHA abbreviates a commit as GitHub does.
func ShortSHA(sha string) string { return sha[:min(len(sha), 7)] }

// Minute writes an instant for people, the same in every time zone.
func Minute(at time.Time) string { return at.UTC().Format("2006-01-02 15:04 UTC") }

// Prefixed is the text after a prefix, or nothing where there is no text.
func Prefixed(prefix, text string) string {
	if text == "" {
		return ""
	}
	return prefix + text
}

// Quoted puts text on one line, in quotation marks.
func Quoted(text string) string { return "“" + Line(text) + "”" }

// Location gives "stock/load.go:9", or as much of that as is known.
func Location(path string, line int) string {
	if path == "" || line == 0 {
		return path
	}
	return path + ":" + strconv.Itoa(line)
}

// PullRequestAt gives "acme/shop#7 at 9e107d9".
func PullRequestAt(repo string, number int, head string) string {
	return fmt.Sprintf("%s#%d at %s", repo, number, ShortSHA(head))
}

// PolicyUsed names the policy that a verdict was reached under.
func PolicyUsed(policy schema.PolicyUsed) string {
	source := "none, so the defaults"
	switch policy.Source {
	case schema.PolicyFromFile:
		source = policy.Path
	case schema.PolicyFromSnapshot:
		source = "the snapshot's own"
	case schema.PolicyNone:
	}
	return source + Prefixed(", also expecting ", strings.Join(policy.Expect, ", "))
}
