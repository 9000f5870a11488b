package fetch

import (
	"fmt"
	"strings"

	"github.com/dustin/go-humanize/english"
	"golang.org/x/text/language"
	"golang.org/x/text/message"
)

// Summary says how a bulk fetch went.
type Summary struct {
	open                       bool
	total, saved, noLongerOpen int
	failures                   []string
	unlisted                   int // repositories
}

func (b *bulkFetch) summary() *Summary {
	s := &Summary{open: b.Open, total: len(b.items), unlisted: b.unlisted}
	for _, item := range b.items {
		if item.noLongerOpen {
			s.noLongerOpen++
		}
		if item.saved {
			s.saved++
		} else if item.failure != "" {
			s.failures = append(s.failures, fmt.Sprintf("  %s: %s\n", item.Ref, item.failure))
		}
	}
	return s
}

// Complete reports whether every repository was listed, and every pull request has a complete snapshot.
func (s *Summary) Complete() bool { return s.unlisted == 0 && s.saved == s.total }

// String gives the counts, and a line for each failure. It may hold untrusted text.
func (s *Summary) String() string {
	sprintf := message.NewPrinter(language.English).Sprintf
	line := sprintf("%d merged", s.total)
	if s.open {
		line = sprintf("%d open", s.total-s.noLongerOpen)
	}
	if s.noLongerOpen > 0 {
		line += sprintf(" and %d no longer open", s.noLongerOpen)
	}
	line += sprintf(", %d saved", s.saved)
	failed := len(s.failures)
	if left := s.total - s.saved - failed; left > 0 {
		line += sprintf(", %d not fetched yet", left)
	}
	if failed == 0 {
		return line + ", 0 failed\n"
	}
	return line + sprintf(", %s %d failed:\n", english.PluralWord(failed, "this", "these"), failed) + strings.Join(s.failures, "")
}
