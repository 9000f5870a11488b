package audit

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"adjudicate/cmd/internal/ledger"
	"adjudicate/cmd/internal/store"
)

func dayStart(day int) time.Time { return time.Date(2026, 9, day, 0, 0, 0, 0, time.UTC) }

func dayEnd(day int) time.Time { return dayStart(day + 1).Add(-time.Second) }

func window(first, last int, unread ...store.Unread) store.Window {
	return store.Window{Repo: "acme/shop", Branch: "main", Since: dayStart(first), Until: dayEnd(last), UnreadPushes: unread}
}

func TestAGapIsEachPartOfThePeriodThatNoWindowReadInFull(t *testing.T) {
	unread := store.Unread{Since: dayStart(3), Until: dayEnd(6), Why: "403"}
	onBase := func(base string, w store.Window) store.Window { w.Base, w.Branch = base, base; return w }
	renamed, elsewhere := window(11, 20), window(1, 10)
	renamed.Branch, elsewhere.Repo = "trunk", "acme/api"
	days := func(first, last int) Options {
		return Options{Period: ledger.Period{Since: dayStart(first), Until: dayEnd(last)}}
	}
	const never, notRead = neverListed, "the pushes were not read: "
	for name, c := range map[string]struct {
		windows []store.Window
		options Options
		want    []string
	}{
		"windows that touch":            {windows: []store.Window{window(11, 20), window(1, 10)}},
		"a hole":                        {windows: []store.Window{window(1, 10), window(13, 20)}, want: []string{"11-12 " + never}},
		"a period within a window":      {[]store.Window{window(1, 10), window(13, 20)}, days(2, 10), nil},
		"a period beyond both ends":     {[]store.Window{window(5, 10)}, days(2, 12), []string{"2-4 " + never, "11-12 " + never}},
		"a period that has not ended":   {[]store.Window{window(5, 10)}, days(5, 30), []string{"11-27 " + never}},
		"an open end after all windows": {[]store.Window{window(5, 10)}, Options{Period: ledger.Period{Since: dayStart(20)}}, []string{"20-27 " + never}},
		"an open end within a window":   {[]store.Window{window(5, 10)}, Options{Period: ledger.Period{Since: dayStart(6)}}, nil},
		"unread pushes":                 {windows: []store.Window{window(1, 10, unread), window(2, 4, unread)}, want: []string{"3-6 " + notRead + "403"}},
		"pushes that another read":      {windows: []store.Window{window(1, 10, unread), window(5, 8)}, want: []string{"3-4 " + notRead + "403"}},
		"another repository's window":   {[]store.Window{elsewhere, window(6, 10)}, days(1, 10), []string{"1-5 " + never}},
		"the default branch, by name":   {windows: []store.Window{window(1, 10), onBase("main", window(11, 20))}},
		"the default branch, renamed":   {windows: []store.Window{window(1, 10), renamed}},
		"another branch's window": {
			windows: []store.Window{window(1, 10), onBase("release", window(11, 20))}, want: []string{"11-20 " + never, "release1-10 " + never}},
		"narrowed to a branch that was read": {[]store.Window{window(1, 20), onBase("release", window(11, 20))}, Options{Narrowing: Narrowing{Base: "main"}}, nil},
		"narrowed to one that was not": {[]store.Window{window(1, 10), onBase("main", window(11, 20))}, Options{Narrowing: Narrowing{Base: "release"}},
			[]string{"release1-10 " + notRead + "fetch read only those to main", "release11-20 " + never}},
	} {
		c.options.Now = dayEnd(27)
		var got []string
		for _, gap := range gaps(Input{Listings: listingOf(store.Listing{Windows: c.windows})}, c.options) {
			got = append(got, fmt.Sprintf("%s%d-%d %s", gap.BaseRef, gap.Since.Day(), gap.Until.Day(), gap.Why))
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestMergesOutsideEveryWindowLieInAGap(t *testing.T) {
	input := numbered(merged())
	input.Listings = listingOf(store.Listing{Merges: []store.Merge{{Repo: "acme/shop", Number: 2, MergedAt: dayStart(3)}}})
	expectEqual(t, gaps(input, Options{}), []Gap{{Repo: "acme/shop", Since: dayStart(3), Until: mergedAt, Why: neverListed}})
	input.Listings[0].Windows = []store.Window{window(1, 20)}
	expectEqual(t, gaps(input, Options{}), []Gap{{Repo: "acme/shop", Since: dayStart(21), Until: mergedAt, Why: neverListed}})
}

func TestAnUnlistedPeriodIsAGapWhereNoWindowCoversIt(t *testing.T) {
	failed := store.Unlisted{Repo: "acme/shop", Since: dayStart(1), Until: dayEnd(20), Why: "403"}
	input := Input{Listings: listingOf(store.Listing{Windows: []store.Window{window(1, 10)}, Unlisted: []store.Unlisted{failed}})}
	expectEqual(t, gaps(input, Options{}), []Gap{{Repo: "acme/shop", Since: dayStart(11), Until: dayEnd(20), Why: "the merges were not listed: 403"}})
}
