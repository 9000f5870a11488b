package audit

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"adjudicate/cmd/internal/ledger"
	"adjudicate/cmd/internal/pull"
	"adjudicate/cmd/internal/store"
)

// Gap is a part of the period, with both its ends, in which something may have reached a branch unseen.
type Gap struct {
	Host    string    `json:"host,omitzero"` // absent for github.com
	Repo    string    `json:"repo"`
	BaseRef string    `json:"base_ref,omitzero"` // the branch; absent for the default branch
	Since   time.Time `json:"since"`
	Until   time.Time `json:"until"`
	Why     string    `json:"why"` // why a change there would not show
}

const neverListed = "the listing records no bulk fetch of this period"

// history is what the listings and the snapshots show of one repository.
type history struct {
	name        PullRequest
	first, last time.Time
	fetches     []bulkFetch
}

// bulkFetch is a window, or a period for which a fetch recorded none.
type bulkFetch struct {
	store.Window
	unlisted bool
	why      string // it is unlisted
}

func histories(input Input) map[pull.Key]*history {
	all := map[pull.Key]*history{}
	see := func(host, repo string, at time.Time) *history {
		at, name := at.UTC().Truncate(time.Second), PullRequest{Host: host, Repo: repo}
		h := cmp.Or(all[name.key()], &history{name: name, first: at, last: at})
		all[name.key()] = h
		if name.compare(h.name) > 0 { // one spelling, whichever is seen first
			h.name = name
		}
		if at.Before(h.first) {
			h.first = at
		}
		if at.After(h.last) {
			h.last = at
		}
		return h
	}
	add := func(fetch bulkFetch) {
		see(fetch.Host, fetch.Repo, fetch.Since)
		h := see(fetch.Host, fetch.Repo, fetch.Until)
		h.fetches = append(h.fetches, fetch)
	}
	for _, listing := range input.Listings {
		for _, window := range listing.Windows {
			add(bulkFetch{Window: window})
		}
		for _, u := range listing.Unlisted {
			add(bulkFetch{store.Window{Host: u.Host, Repo: u.Repo, Base: u.Base, Branch: u.Base, Since: u.Since, Until: u.Until}, true, u.Why})
		}
		for _, merge := range listing.Merges {
			see(merge.Host, merge.Repo, merge.MergedAt)
		}
	}
	for _, m := range input.Snapshots {
		if m != nil {
			see(m.Host, m.Repo, m.MergedAt)
		}
	}
	return all
}

func gaps(input Input, options Options) []Gap {
	var all []Gap
	repositories := histories(input)
	for _, key := range slices.SortedFunc(maps.Keys(repositories), pull.Key.Compare) {
		h := repositories[key]
		branches := h.branches(options.Narrowing.Base)
		for _, branch := range slices.Sorted(maps.Keys(branches)) {
			for _, gap := range uncovered(h.period(options), branches[branch]) {
				gap.Host, gap.Repo, gap.BaseRef = h.name.Host, h.name.Repo, branch
				all = append(all, gap)
			}
		}
	}
	return all
}

// period closes the open ends of the audit's period at the first and the last that is known of the repository.
func (h *history) period(options Options) ledger.Period {
	period := ledger.Period{Since: cmp.Or(options.Period.Since, h.first), Until: cmp.Or(options.Period.Until, h.last)}
	now := options.Now.UTC().Truncate(time.Second)
	inFuture, startsAfterAll := options.Period.Until.After(now), options.Period.Until.IsZero() && period.Since.After(h.last)
	if inFuture || startsAfterAll {
		period.Until = now
	}
	if options.Period.Since.IsZero() && period.Since.After(period.Until) { // it ends before all that is known
		period.Since = period.Until
	}
	return period
}

// branches gives the fetches of each audited branch, since one branch's window says nothing of
// another. The default branch has no name here, so that renaming it leaves no gap.
func (h *history) branches(base string) map[string][]bulkFetch {
	if base != "" {
		return map[string][]bulkFetch{base: h.fetchesOf(base)}
	}
	isDefault := map[string]bool{"": true}
	for _, fetch := range h.fetches {
		isDefault[fetch.Branch] = isDefault[fetch.Branch] || fetch.Base == ""
	}
	branches := map[string][]bulkFetch{}
	for _, fetch := range h.fetches {
		name := fetch.Base
		if isDefault[name] {
			name = ""
		}
		branches[name] = append(branches[name], fetch)
	}
	if len(branches) == 0 {
		branches[""] = nil
	}
	return branches
}

// fetchesOf gives the fetches that were for the merges into a branch. Some read another branch's pushes.
func (h *history) fetchesOf(base string) []bulkFetch {
	var fetches []bulkFetch
	for _, fetch := range h.fetches {
		if fetch.Branch != "" && fetch.Branch != base {
			fetch.UnreadPushes = []store.Unread{{Since: fetch.Since, Until: fetch.Until, Why: "fetch read only those to " + fetch.Branch}}
		}
		if fetch.Base == "" || fetch.Base == base {
			fetches = append(fetches, fetch)
		}
	}
	return fetches
}

// uncovered cuts the period wherever a window or an unread part starts or ends. Within a piece, every second is alike.
func uncovered(period ledger.Period, fetches []bulkFetch) []Gap {
	cuts := []time.Time{period.Since}
	cut := func(since, until time.Time) {
		cuts = append(cuts, since.UTC().Truncate(time.Second), until.UTC().Truncate(time.Second).Add(time.Second))
	}
	for _, fetch := range fetches {
		cut(fetch.Since, fetch.Until)
		for _, unread := range fetch.UnreadPushes {
			cut(unread.Since, unread.Until)
		}
	}
	cuts = append(slices.DeleteFunc(cuts, func(at time.Time) bool { return !period.Contains(at) }), period.Until.Add(time.Second))
	slices.SortFunc(cuts, time.Time.Compare)
	cuts = slices.CompactFunc(cuts, time.Time.Equal)

	var found []Gap
	before := ""
	for i, since := range cuts[:len(cuts)-1] {
		why, until := whyUncovered(since, fetches), cuts[i+1].Add(-time.Second)
		switch why {
		case "":
		case before:
			found[len(found)-1].Until = until
		default:
			found = append(found, Gap{Since: since, Until: until, Why: why})
		}
		before = why
	}
	return found
}

// whyUncovered is empty where any window listed the merges of a second, and read its pushes.
func whyUncovered(at time.Time, fetches []bulkFetch) string {
	within := func(since, until time.Time) bool { return !at.Before(since.Truncate(time.Second)) && !at.After(until) }
	var unread, unlisted string
	for _, fetch := range fetches {
		if !within(fetch.Since, fetch.Until) {
			continue
		}
		if fetch.unlisted {
			unlisted = "the merges were not listed: " + fetch.why
			continue
		}
		i := slices.IndexFunc(fetch.UnreadPushes, func(part store.Unread) bool { return within(part.Since, part.Until) })
		if i < 0 {
			return ""
		}
		unread = "the pushes were not read: " + fetch.UnreadPushes[i].Why
	}
	return cmp.Or(unread, unlisted, neverListed)
}
