package fetch

import (
	"fmt"
	"strings"

	"github.com/dustin/go-humanize/english"
	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"adjudicate/cmd/internal/render"
)

// Summary says how a bulk fetch went.
type Summary struct {
	Text     string // the counts, and a line for each failure; it may hold untrusted text
	Complete bool   // every list and activity log was read, and every pull request has a complete snapshot
}

func (b *bulkFetch) summary() *Summary {
	total := len(b.items)
	saved := render.CountOf(b.items, func(item *bulkItem) bool { return item.saved })
	noLongerOpen := render.CountOf(b.items, func(item *bulkItem) bool { return item.noLongerOpen })
	var failures []string
	for _, item := range b.items {
		if item.failure != "" {
			failures = append(failures, fmt.Sprintf("  %s: %s\n", item.Ref, item.failure))
		}
	}
	sprintf := message.NewPrinter(language.English).Sprintf
	text := sprintf("%d merged", total)
	if b.Open {
		text = sprintf("%d open", total-noLongerOpen)
	}
	if noLongerOpen > 0 {
		text += sprintf(" and %d no longer open", noLongerOpen)
	}
	text += sprintf(", %d saved", saved)
	failed := len(failures)
	if left := total - saved - failed; left > 0 {
		text += sprintf(", %d not fetched yet", left)
	}
	if failed == 0 {
		text += ", 0 failed\n"
	} else {
		text += sprintf(", %s %d failed:\n", english.PluralWord(failed, "this", "these"), failed) + strings.Join(failures, "")
	}
	return &Summary{text, b.failedLists == 0 && saved == total}
}

// warnOfHashes tells of the snapshots that were kept, and that the listing does not vouch for.
func (b *bulkFetch) warnOfHashes() {
	for _, item := range b.items {
		if item.altered {
			b.fetcher.Warn(fmt.Sprintf("%s has changed since it was saved, and keeps its old hash; restore it, or delete it and fetch again", b.path(item)))
		}
	}
	if unhashed := render.CountOf(b.items, func(item *bulkItem) bool { return item.unhashed }); unhashed > 0 {
		b.fetcher.Warn(fmt.Sprintf("the listing has no hash for %s, so a change would not show; "+
			"--force gives each a hash, but replaces it with what GitHub has today",
			render.Count(unhashed, "earlier snapshot")))
	}
}
