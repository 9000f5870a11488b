// Package audit judges past merges as they stood at the merge, sorts them into classes, sets them
// against the listings of bulk fetches, and sums them up.
package audit

import (
	"cmp"
	"slices"

	"adjudicate/cmd/internal/ledger"
	"adjudicate/cmd/internal/pull"
	"adjudicate/cmd/internal/render"
	"adjudicate/cmd/internal/store"
	"adjudicate/schema"
)

const formatVersion = 1

// Audit is the report on a set of snapshots, and the form of audit --format json.
type Audit struct {
	SchemaVersion  int              `json:"schema_version"`
	Period         ledger.Period    `json:"period"`            // the values of --since and --until
	Narrowed       *Narrowing       `json:"narrowed,omitzero"` // the flags that narrow the report
	Totals         GrandTotals      `json:"totals"`            // the counts of all merges
	Weeks          []Week           `json:"weeks"`             // the same counts for each week with a merge, oldest first
	Repositories   []Repository     `json:"repositories"`      // the same counts for each repository
	Reviewers      []Reviewer       `json:"reviewers"`         // each reviewer's own verdicts, even within an any_of group
	Unrecognized   []Unrecognized   `json:"unrecognized"`      // the messages that were not understood, grouped by wording
	Causes         []Cause          `json:"causes"`            // the causes of the unearned merges, the most frequent first
	Merges         []*Merge         `json:"pull_requests"`     // every merge, the worst first
	LateFindings   []LateFinding    `json:"late_findings"`     // blocking findings that came after the merge and are still open, the gravest first
	DirectPushes   []store.Push     `json:"direct_pushes"`     // pushes that no merged pull request explains: force-pushes first, then the newest
	Missing        []Missing        `json:"missing"`           // the listed merges that have no snapshot
	Altered        []Altered        `json:"altered"`           // the snapshots whose hash is not the listing's
	Gaps           []Gap            `json:"gaps"`              // the periods in which something may have reached a branch unseen
	LeftOut        LeftOut          `json:"left_out"`          // how many snapshots were read and not used
	Unreadable     []Unreadable     `json:"unreadable"`        // the files and folders that could not be read
	Listings       []schema.FileRef `json:"listings"`          // the listings that were read
	EvidenceSHA256 string           `json:"evidence_sha256"`   // one hash over the listings and the judged snapshots

	options Options
	windows []store.Window
}

// LeftOut counts the snapshots that were read and not used.
type LeftOut struct {
	NotMerged     int `json:"not_merged"`     // of open or closed pull requests
	OutsidePeriod int `json:"outside_period"` // merged outside the period
	Repeats       int `json:"repeats"`        // further snapshots of a merge
	Narrowed      int `json:"narrowed"`       // left out by --base, --class, --reviewer or --cause
}

// Unreadable is a file or folder that is missing from the audit.
type Unreadable struct {
	Path  string `json:"path"`  // the file or folder
	Error string `json:"error"` // why it could not be read
}

// Input is all that was read.
type Input struct {
	Snapshots  []*Merge // one for each snapshot, and nil for one that is not merged
	Listings   []store.ListingFile
	Unreadable []store.Fault
}

// New audits the merges of a period. The order of the snapshots does not matter.
func New(input Input, options Options) Audit {
	a := Audit{SchemaVersion: formatVersion, Period: options.Period, options: options}
	if options.Narrowing.String() != "" {
		a.Narrowed = &options.Narrowing
	}
	snapshots := map[pull.Key][]*Merge{}
	for _, m := range input.Snapshots {
		if m == nil {
			a.LeftOut.NotMerged++
		} else {
			snapshots[m.key()] = append(snapshots[m.key()], m)
		}
	}
	listed := listedMerges(input.Listings)
	for key, same := range snapshots {
		a.add(verified(same, listed[key]))
	}
	slices.SortFunc(a.Merges, worstFirst)
	slices.SortStableFunc(a.LateFindings, func(a, b LateFinding) int {
		return cmp.Or(gravestFirst(a.Severity, b.Severity), b.MergedAt.Compare(a.MergedAt), a.compare(b.PullRequest))
	})
	slices.SortFunc(a.Altered, func(a, b Altered) int { return cmp.Or(a.compare(b.PullRequest), cmp.Compare(a.Path, b.Path)) })
	for _, fault := range input.Unreadable {
		a.Unreadable = append(a.Unreadable, Unreadable{fault.Path, fault.Err.Error()})
	}
	for _, listing := range input.Listings {
		a.Listings, a.windows = append(a.Listings, listing.FileRef), append(a.windows, listing.Windows...)
	}
	slices.SortFunc(a.Listings, func(a, b schema.FileRef) int { return cmp.Compare(a.Path, b.Path) })
	a.Missing, a.DirectPushes, a.Gaps = missing(listed, snapshots, options), directPushes(input.Listings, options), gaps(input, options)
	a.EvidenceSHA256 = evidenceHash(a.Listings, a.Merges)

	a.Totals, a.Weeks, a.Repositories = GrandTotals{totals(a.Merges), len(a.DirectPushes)}, weeks(a.Merges), repositories(a.Merges)
	a.Reviewers, a.Unrecognized, a.Causes = reviewers(a.Merges, eachPerson), unrecognized(a.Merges), causes(a.Merges, eachPerson)
	return a
}

// add counts a merge once, however many snapshots it has.
func (a *Audit) add(snapshots []*Merge) {
	slices.SortFunc(snapshots, judgedFirst)
	judged := snapshots[0]
	if !a.Period.Contains(judged.MergedAt) {
		a.LeftOut.OutsidePeriod += len(snapshots)
		return
	}
	for _, m := range snapshots {
		// Its class cannot be trusted, so only the branch can narrow it away.
		if m.proof == altered && a.options.Narrowing.hasBranch(m.BaseRef) {
			a.Altered = append(a.Altered, Altered{m.PullRequest, m.Snapshot.Path})
		}
	}
	if !a.options.Narrowing.has(judged) {
		a.LeftOut.Narrowed += len(snapshots)
		return
	}
	a.Merges = append(a.Merges, judged)
	a.LeftOut.Repeats += len(snapshots) - 1
	// Only the newest snapshot can tell what arrived later, and what is still open.
	newest := slices.MaxFunc(snapshots, func(a, b *Merge) int { return a.FetchedAt.Compare(b.FetchedAt) })
	a.LateFindings = append(a.LateFindings, newest.late...)
}

// Unaccounted names what reached a branch, or may have, and is not known to be earned, exempt or unearned.
func (a Audit) Unaccounted() []string {
	var all render.Counts
	all.AddNoun(len(a.DirectPushes), "direct push")
	all.AddNoun(a.Totals.Unknown, "unknown merge")
	all.AddNoun(len(a.Missing), "missing snapshot")
	all.AddNoun(len(a.Altered), "altered snapshot")
	if len(a.windows) == 0 {
		return append(all, "the whole period, since no listing records a bulk fetch of it")
	}
	all.AddNoun(len(a.Gaps), "gap")
	return all
}

// ByTime lists the merges in the order in which they happened.
func (a Audit) ByTime() []*Merge {
	return slices.SortedFunc(slices.Values(a.Merges), func(a, b *Merge) int {
		return cmp.Or(a.MergedAt.Compare(b.MergedAt), a.compare(b.PullRequest))
	})
}

// judgedFirst puts first the earliest snapshot that was taken after the merge, among those with the same proof.
func judgedFirst(a, b *Merge) int {
	switch aEarly, bEarly := a.FetchedAt.Before(a.MergedAt), b.FetchedAt.Before(b.MergedAt); {
	case a.proof != b.proof:
		return cmp.Compare(b.proof, a.proof)
	case aEarly && !bEarly:
		return 1
	case bEarly && !aEarly:
		return -1
	}
	return cmp.Or(a.FetchedAt.Compare(b.FetchedAt), cmp.Compare(a.Snapshot.Path, b.Snapshot.Path))
}

func worstFirst(a, b *Merge) int {
	classes := Classes()
	return cmp.Or(slices.Index(classes, a.Class)-slices.Index(classes, b.Class),
		gravestFirst(a.gravest, b.gravest), b.blockingOpen-a.blockingOpen, len(b.Causes)-len(a.Causes),
		b.MergedAt.Compare(a.MergedAt), a.compare(b.PullRequest))
}

func gravestFirst(a, b schema.Severity) int {
	switch {
	case a == b:
		return 0
	case a.AtLeast(b):
		return -1
	}
	return 1
}
