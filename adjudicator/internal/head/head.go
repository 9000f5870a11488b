// Package head holds what each reviewer said against the head commit: what counts for it, and what is set aside.
package head

import (
	"slices"
	"strings"
	"time"

	"adjudicate/adjudicator/internal/policy"
	"adjudicate/adjudicator/internal/reading"
	"adjudicate/adjudicator/internal/reviewers"
	"adjudicate/adjudicator/internal/timeline"
)

// Reviewer is a reviewer with what of its reading belongs to the head.
type Reviewer struct {
	*reviewers.Reviewer
	// Markers count for the head, and SetAside do not. Both are oldest first.
	Markers, SetAside []Marker
	Notices           []reading.Notice
	Reservations      []Reservation
	// Checks holds the attempts of its checks that count.
	Checks []*timeline.Post
	// Approvals is oldest first.
	Approvals []Approval
	// RequestForChanges is the review whose request stands, if any. The author may have dismissed it.
	RequestForChanges *timeline.Post
	// SkippedValidly is true where its check skipped a pull request outside its paths. That check is then its marker.
	SkippedValidly bool

	// approving and carried hold the posts of its approvals, and of the markers that were carried over.
	approving, carried map[*timeline.Post]bool
	// lostFindingsAt is when it last said that a run lost its findings, on whichever commit.
	lostFindingsAt time.Time
}

// Weighed is the reviewers of a pull request, and the other accounts that may have opened threads.
type Weighed struct{ Reviewers, Others []*Reviewer }

// Weigh works out what of each reviewer's reading belongs to the head.
func Weigh(then *timeline.Timeline, p *policy.Policy, found reviewers.Found) Weighed {
	var weighed Weighed
	for _, r := range found.Reviewers {
		weighed.Reviewers = append(weighed.Reviewers, weigh(then, p, r))
	}
	for _, r := range found.Others {
		weighed.Others = append(weighed.Others, &Reviewer{Reviewer: r})
	}
	return weighed
}

func weigh(then *timeline.Timeline, p *policy.Policy, found *reviewers.Reviewer) *Reviewer {
	r := &Reviewer{Reviewer: found}
	for _, check := range r.Evidence.Checks {
		if check.Run.Current {
			r.Checks = append(r.Checks, check)
		}
	}
	for _, notice := range r.Reading.Notices {
		if notice.VoidsRun && notice.Post.WrittenAt.After(r.lostFindingsAt) {
			r.lostFindingsAt = notice.Post.WrittenAt
		}
		if notice.Post.IsOwnWord() && !notice.Post.IsReplaced() && SpeaksFor(then, notice.Post, notice.Commit) {
			r.Notices = append(r.Notices, notice)
		}
	}
	runs := newRuns(then, r)
	r.Markers, r.SetAside = weighMarkers(then, r, runs)
	if p.CarriesOverFor(r.Entry) {
		carryOver(r, runs)
	}
	r.Reservations = weighReservations(then, r, runs)
	r.Approvals = approvalsOf(then, r)
	r.approving = postsOf(r.Approvals)
	r.RequestForChanges = standingRequest(then, r)

	skipped := slices.IndexFunc(r.Checks, func(check *timeline.Post) bool { return check.Run.Skipped() })
	if r.OutsidePaths && skipped >= 0 && len(r.Markers) == 0 {
		check := r.Checks[skipped]
		r.SkippedValidly, r.Markers = true, []Marker{{Marker: reading.Marker{Post: check}, At: check.WrittenAt}}
	}
	return r
}

// MarkedAt is the age of the reviewer's newest marker for the head, or the zero time.
func (r *Reviewer) MarkedAt() time.Time {
	if len(r.Markers) == 0 {
		return time.Time{}
	}
	return r.Markers[len(r.Markers)-1].At
}

// SpeaksFor reports whether a post is about the head: by its commit or the one that it names, or else by its time.
func SpeaksFor(then *timeline.Timeline, post *timeline.Post, named string) bool {
	switch {
	case post.Commit != "" && post.Commit != then.Head:
		return false
	case timeline.IsCommit(named):
		return strings.HasPrefix(then.Head, strings.ToLower(named))
	}
	return post.Commit == then.Head || post.WrittenAt.IsZero() || !post.WrittenAt.Before(then.PullRequest.HeadPushedAt)
}
