// Package audit judges past merges as they stood at the merge, sorts them into classes and sums them up.
package audit

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"adjudicate/cmd/internal/ledger"
	"adjudicate/cmd/internal/pull"
	"adjudicate/cmd/internal/store"
	"adjudicate/schema"
)

const formatVersion = 1

// Audit is the report on a set of snapshots, and the form of audit --format json.
type Audit struct {
	SchemaVersion int           `json:"schema_version"`
	Period        ledger.Period `json:"period"`
	Totals        Totals        `json:"totals"`
	Weeks         []Week        `json:"weeks"` // those with a merge, oldest first
	Repositories  []Repository  `json:"repositories"`
	Reviewers     []Reviewer    `json:"reviewers"`
	Causes        []Cause       `json:"causes"`
	Merges        []*Merge      `json:"pull_requests"` // the worst first
	LateFindings  []LateFinding `json:"late_findings"` // the gravest first
	Missing       []Missing     `json:"missing"`
	LeftOut       LeftOut       `json:"left_out"`
	Unreadable    []Unreadable  `json:"unreadable"`
}

// Missing is a merge that a bulk fetch listed, and that no readable snapshot shows as merged.
type Missing struct {
	PullRequest
	URL      string    `json:"url"`
	MergedAt time.Time `json:"merged_at"`
	Failure  string    `json:"failure,omitzero"` // why the fetch saved none
}

// LeftOut counts the snapshots that were read and not used.
type LeftOut struct {
	NotMerged     int `json:"not_merged"`
	OutsidePeriod int `json:"outside_period"`
	Repeats       int `json:"repeats"` // further snapshots of a merge
}

// Unreadable is a file or folder that is missing from the audit.
type Unreadable struct {
	Path  string `json:"path"`
	Error string `json:"error"`
}

// Input is all that was read.
type Input struct {
	Snapshots  []*Merge // one for each snapshot, and nil for one that is not merged
	Listed     []store.Merge
	Unreadable []store.Fault
}

// New audits the merges of a period. The order of the snapshots does not matter.
func New(input Input, period ledger.Period) Audit {
	a := Audit{SchemaVersion: formatVersion, Period: period}
	snapshots := map[pull.Key][]*Merge{}
	for _, m := range input.Snapshots {
		switch {
		case m == nil:
			a.LeftOut.NotMerged++
		case !period.Contains(m.MergedAt):
			a.LeftOut.OutsidePeriod++
		default:
			snapshots[m.key()] = append(snapshots[m.key()], m)
		}
	}
	for same := range maps.Values(snapshots) {
		slices.SortFunc(same, closestToTheMerge)
		a.Merges = append(a.Merges, same[0])
		a.LeftOut.Repeats += len(same) - 1
		// Only the newest snapshot can tell what arrived later, and what is still open.
		newest := slices.MaxFunc(same, func(a, b *Merge) int { return a.FetchedAt.Compare(b.FetchedAt) })
		a.LateFindings = append(a.LateFindings, newest.late...)
	}
	slices.SortFunc(a.Merges, worstFirst)
	slices.SortStableFunc(a.LateFindings, func(a, b LateFinding) int {
		return cmp.Or(gravestFirst(a.Severity, b.Severity), b.MergedAt.Compare(a.MergedAt), a.compare(b.PullRequest))
	})
	a.Missing = missing(input.Listed, snapshots, period)
	for _, fault := range input.Unreadable {
		a.Unreadable = append(a.Unreadable, Unreadable{fault.Path, fault.Err.Error()})
	}
	a.Totals, a.Weeks, a.Repositories = totals(a.Merges), weeks(a.Merges), repositories(a.Merges)
	a.Reviewers, a.Causes = reviewers(a.Merges), causes(a.Merges)
	return a
}

// ByTime lists the merges in the order in which they happened.
func (a Audit) ByTime() []*Merge {
	return slices.SortedFunc(slices.Values(a.Merges), func(a, b *Merge) int {
		return cmp.Or(a.MergedAt.Compare(b.MergedAt), a.compare(b.PullRequest))
	})
}

// closestToTheMerge puts first the earliest snapshot that was taken after the merge.
func closestToTheMerge(a, b *Merge) int {
	switch aEarly, bEarly := a.FetchedAt.Before(a.MergedAt), b.FetchedAt.Before(b.MergedAt); {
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

func missing(listed []store.Merge, snapshots map[pull.Key][]*Merge, period ledger.Period) []Missing {
	found := map[pull.Key]Missing{}
	for _, merge := range listed {
		pr := PullRequest{merge.Host, merge.Repo, merge.Number}
		if snapshots[pr.key()] == nil && period.Contains(merge.MergedAt) {
			found[pr.key()] = Missing{pr, merge.URL, merge.MergedAt.UTC(), max(merge.Failure, found[pr.key()].Failure)}
		}
	}
	return slices.SortedFunc(maps.Values(found), func(a, b Missing) int { return a.compare(b.PullRequest) })
}
