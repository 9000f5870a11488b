// Package findings lists every concern raised on a pull request, and what changed between two snapshots.
package findings

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"adjudicate/cmd/internal/posts"
	"adjudicate/cmd/internal/pull"
	"adjudicate/cmd/internal/render"
	"adjudicate/schema"
)

// List is every concern raised on a pull request. It is also the JSON of adjudicate findings.
type List struct {
	SchemaVersion int          `json:"schema_version"`
	Repo          string       `json:"repo"`
	Number        int          `json:"number"`
	HeadSHA       string       `json:"head_sha"`
	State         schema.State `json:"state"` // whether the pull request is open, closed or merged
	AsOf          time.Time    `json:"as_of"` // the moment that is judged: the merge, or else the fetch
	FetchedAt     time.Time    `json:"fetched_at"`
	Since         *baseline    `json:"since,omitzero"`    // with --since: the older snapshot
	Findings      []Entry      `json:"findings"`          // the findings
	Messages      []posts.Post `json:"messages,omitzero"` // with --all: every other comment, review and reaction
	Caveats       []string     `json:"caveats"`           // where the list may be short, such as after an incomplete read

	pull         pull.Key
	reviewers    []string
	onlyBlocking bool
}

// baseline is the older snapshot that a list is compared with.
type baseline struct {
	HeadSHA   string    `json:"head_sha"`
	FetchedAt time.Time `json:"fetched_at"`
	HeadMoved bool      `json:"head_moved"` // whether the head has changed since
}

// Entry is a finding, with the list of the result that it comes from.
type Entry struct {
	schema.Finding
	Kind           Kind                 `json:"kind"`                     // "shortfall" is declared and not found; "other" is from no reviewer, and never blocks; "late" came after the merge
	Change         change               `json:"change,omitzero"`          // with --since: "edited" needs fresh triage, "updated" is any other change, and "gone" was deleted or not read
	PreviousStatus schema.FindingStatus `json:"previous_status,omitzero"` // with --since: its status in the older snapshot

	blockedBefore bool
}

// Kind names the list of a result that a finding stands in.
type Kind string

// The values of [Kind].
const (
	KindFinding   Kind = "finding"
	KindShortfall Kind = "shortfall"
	KindOther     Kind = "other"
	KindLate      Kind = "late"
)

// Entries lists the findings of a result from all its lists, the most urgent first.
func Entries(result schema.Result) []Entry {
	var all []Entry
	add := func(kind Kind, findings []schema.Finding) {
		for _, finding := range findings {
			all = append(all, Entry{Finding: finding, Kind: kind})
		}
	}
	for _, reviewer := range result.Reviewers {
		add(KindFinding, reviewer.Findings)
		add(KindShortfall, reviewer.Shortfalls)
	}
	add(KindOther, result.OtherFindings)
	add(KindLate, result.LateFindings)
	slices.SortStableFunc(all, func(a, b Entry) int { return byUrgency(a.Finding, b.Finding) })
	return all
}

// NewList lists the findings of the result on a snapshot. With messages it adds everything
// else that was posted.
func NewList(result schema.Result, snapshot *schema.Snapshot, messages bool) List {
	list := List{
		SchemaVersion: 1, Repo: result.Repo, Number: result.Number, HeadSHA: result.HeadSHA, State: result.State,
		AsOf: result.AsOf, FetchedAt: result.FetchedAt, Findings: Entries(result), Caveats: unlisted(result, snapshot),
		pull: pull.OfResult(&result), reviewers: namesIn(result),
	}
	if messages {
		list.Messages = otherMessages(snapshot, list.Findings)
	}
	return list
}

// unlisted tells of the concerns that the list cannot show, so that an empty one is not taken for a pass.
func unlisted(result schema.Result, snapshot *schema.Snapshot) []string {
	var caveats []string
	for _, surface := range []schema.Surface{schema.SurfaceReviews, schema.SurfaceComments, schema.SurfaceThreads, schema.SurfaceCheckRuns} {
		if snapshot.ReadOf(surface) != schema.ReadComplete {
			caveats = append(caveats, fmt.Sprintf("The snapshot %s %s, so findings may be missing.", lacks(snapshot, surface), strings.ReplaceAll(string(surface), "_", " ")))
		}
	}
	for _, r := range result.Reviewers {
		if r.AttestedBy != "" && r.FindingsTotal > len(r.Findings) {
			caveats = append(caveats, fmt.Sprintf("%s has %s that only an attestation counts.", r.Name, render.Count(r.FindingsTotal, "finding")))
		}
		for _, reason := range r.Reasons {
			if reason.Cause == schema.CauseChangesRequested {
				caveats = append(caveats, r.Name+" requests changes, which no disposition settles.")
			}
		}
	}
	if result.State == schema.StateMerged {
		caveats = append(caveats, "It is merged: each status is that at the merge, except for findings posted after it.")
	}
	return caveats
}

func lacks(snapshot *schema.Snapshot, surface schema.Surface) string {
	if snapshot.Has(surface) {
		return "may lack some"
	}
	return "has no"
}

// otherMessages leaves out the comments that open a finding's thread, which are listed already.
func otherMessages(snapshot *schema.Snapshot, entries []Entry) []posts.Post {
	unopened := map[string]bool{}
	for _, entry := range entries {
		unopened[entry.ThreadID] = true
	}
	others := []posts.Post{}
	for _, message := range posts.In(snapshot) {
		if message.Kind == posts.ThreadComment && unopened[message.ThreadID] {
			delete(unopened, message.ThreadID)
			continue
		}
		others = append(others, message)
	}
	return others
}

// KeepBlocking narrows the list to what blocks, or blocked in the older snapshot.
func (l *List) KeepBlocking() {
	l.onlyBlocking = true
	l.Findings = slices.DeleteFunc(l.Findings, func(e Entry) bool { return !e.Blocking && !e.blockedBefore })
}
