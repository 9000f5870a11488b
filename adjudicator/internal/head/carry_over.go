package head

import (
	"cmp"
	"slices"
	"time"

	"adjudicate/adjudicator/internal/fact"
	"adjudicate/adjudicator/internal/timeline"
)

// commitRead gives the commit that a stale marker is for, or nothing where that is unknown.
func commitRead(then *timeline.Timeline, m Marker) string {
	posted, named := m.Post.Commit, then.Commits.Resolve(m.Commit)
	if m.Approves() {
		posted = then.ApprovedCommit(m.Post)
	}
	switch {
	case m.Commit == "":
		return posted
	case m.Post.Commit == "" || m.Post.Commit == then.Head || then.Commits.SameChange(posted, named):
		return named
	}
	return ""
}

// isOfSameChange reports whether all that keeps a stale marker from counting is that its commit was rebased or updated.
func isOfSameChange(then *timeline.Timeline, r *Reviewer, runs *runs, m Marker) bool {
	ofOtherCommit := m.Why.Kind == fact.ReviewOfOtherCommit || m.Why.Kind == fact.ApprovalMoved
	return ofOtherCommit && then.Commits.SameChange(m.Read, then.Head) && !runs.endInDismissal &&
		!m.At.Before(then.BaseChangedAt) && m.At.After(r.lostFindingsAt) // a marker with no time is after nothing
}

// carryOver lets the markers of the same change count, for a reviewer that has none of the head itself.
func carryOver(r *Reviewer, runs *runs) {
	if len(r.Markers) > 0 || awaitsOwnCheck(r, runs) {
		return
	}
	var left []Marker
	r.carried = map[*timeline.Post]bool{}
	for _, m := range r.SetAside {
		if m.SameChange {
			m.CarriedOver, r.carried[m.Post] = true, true
			r.Markers = append(r.Markers, m)
		} else {
			left = append(left, m)
		}
	}
	r.SetAside = left
}

// CarriedOver reports whether the reviewer's markers are of an earlier commit with the same change.
func (r *Reviewer) CarriedOver() bool { return len(r.Markers) > 0 && r.Markers[0].CarriedOver }

// Stands reports whether what a review said in a post holds for the head, as its own or carried over with its marker.
func (r *Reviewer) Stands(then *timeline.Timeline, post *timeline.Post, named string) bool {
	if SpeaksFor(then, post, named) {
		return true
	}
	if !r.CarriedOver() {
		return false
	}
	if r.carried[post] {
		return true
	}
	if commit := cmp.Or(then.Commits.Resolve(named), post.Commit); commit != "" {
		return then.Commits.SameChange(commit, then.Head)
	}
	// With no commit, it belongs to the round that was carried unless an earlier round ended after it.
	next, _ := slices.BinarySearchFunc(r.SetAside, post.SaidAt(), func(m Marker, at time.Time) int { return m.At.Compare(at) })
	return next == len(r.SetAside) || !r.SetAside[next].At.Before(r.Markers[0].At)
}
