package head

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"adjudicate/adjudicator/internal/fact"
	"adjudicate/adjudicator/internal/reading"
	"adjudicate/adjudicator/internal/timeline"
	"adjudicate/schema"
)

// Marker is a completion marker with its age.
type Marker struct {
	reading.Marker
	At time.Time
	// Read is the commit that was reviewed, where that is known.
	Read string
	// SameChange is true where that is an earlier commit with the change of the head, and CarriedOver where the marker then counts.
	SameChange, CarriedOver bool
	// Why says why it is set aside. It has no Cause where it only waits for the reviewer's check to pass.
	Why   fact.Fact
	Cause schema.Cause
}

// Approves reports whether the marker stands in an approving review.
func (m Marker) Approves() bool { return m.Post.State == schema.ReviewApproved }

func weighMarkers(then *timeline.Timeline, r *Reviewer, runs *runs) (counting, setAside []Marker) {
	for _, found := range r.Reading.Markers {
		m := Marker{Marker: found, At: found.Post.FirstHeld(found.Proof)}
		m.Cause, m.Why = whySetAside(then, r, runs, m)
		if m.Why.IsNone() {
			m.Read = then.Head
			counting = append(counting, m)
		} else {
			m.Read = commitRead(then, m)
			m.SameChange = isOfSameChange(then, r, runs, m)
			setAside = append(setAside, m)
		}
	}
	byAge := func(a, b Marker) int { return a.At.Compare(b.At) }
	slices.SortStableFunc(counting, byAge)
	slices.SortStableFunc(setAside, byAge)
	return counting, setAside
}

func whySetAside(then *timeline.Timeline, r *Reviewer, runs *runs, m Marker) (schema.Cause, fact.Fact) {
	post := m.Post
	restsOnState := m.Approves() && m.Proof == ""
	stale := whyOfOtherCommit(then, r, m)
	if stale.IsNone() {
		stale = fact.Of(whyTooEarly(then, r, runs, m))
	}
	switch {
	case post.Doubt == timeline.Untrusted:
		return schema.CauseNoAccess, fact.About(fact.UntrustedWriter, post.Author.Name())
	case post.Doubt == timeline.Lost && !restsOnState:
		return schema.CauseEvidenceLost, fact.Of(fact.TextLost)
	case post.Doubt == timeline.EditedByOther && (!r.IsPerson() || post.Foreign && !restsOnState):
		return schema.CauseEditedByOther, fact.Of(fact.TextEditedByOther)
	case post.State == schema.ReviewDismissed:
		return schema.CauseDismissed, WhyDismissed(post)
	case m.Approves() && runs.endInDismissal:
		return schema.CauseDismissed, fact.Of(fact.ApprovalReplaced)
	case !stale.IsNone():
		return schema.CauseStale, stale
	case runs.voids(m):
		return schema.CauseErrored, fact.Of(fact.FindingsNotPosted)
	case awaitsOwnCheck(r, runs):
		return "", fact.About(fact.OwnCheckNotPassed, r.Entry.Check)
	}
	return "", fact.Fact{}
}

// ReadAnotherDiff reports whether a reviewer's check began before the pull request was opened, and so
// was for another one with the same head. A team's own job may rightly run on the push.
func ReadAnotherDiff(then *timeline.Timeline, builtIn bool, run *timeline.Run) bool {
	event, began := then.Workflows.ByID[run.WorkflowRunID].Event, cmp.Or(run.Started, run.Ended)
	readsPullRequests := builtIn || event == "pull_request" || event == "pull_request_target"
	return readsPullRequests && !began.IsZero() && began.Before(then.PullRequest.CreatedAt)
}

func awaitsOwnCheck(r *Reviewer, runs *runs) bool {
	return r.Kind == schema.KindOwn && r.Entry.Check != "" && !runs.isGreen
}

// WhyDismissed says who dismissed a review, where that is known.
func WhyDismissed(review *timeline.Post) fact.Fact {
	if d := review.Dismissal; d != nil && d.Actor != nil {
		return fact.About(fact.ReviewDismissedBy, d.Actor.Login)
	}
	return fact.Of(fact.ReviewDismissed)
}

func whyOfOtherCommit(then *timeline.Timeline, r *Reviewer, m Marker) fact.Fact {
	post := m.Post
	switch {
	case m.Stale != "":
		return fact.Fact{Kind: fact.AsRead, Words: m.Stale}
	case r.Attested != nil && m.Commit == "":
		return fact.Of(fact.NoCommitAttested)
	case post.Commit != "" && post.Commit != then.Head:
		return fact.Fact{Kind: fact.ReviewOfOtherCommit, Commit: post.Commit}
	case timeline.IsCommit(m.Commit) && !strings.HasPrefix(then.Head, strings.ToLower(m.Commit)):
		return fact.Fact{Kind: fact.ReviewOfOtherCommit, Commit: m.Commit}
	case m.Commit != "" && !then.NamesHead(m.Commit):
		return fact.Of(fact.CommitAmbiguous)
	case post.Commit == "" && (post.Kind == timeline.Review || post.Kind == timeline.Thread):
		return fact.Of(fact.CommitUnknown)
	}
	return fact.Fact{}
}

func whyTooEarly(then *timeline.Timeline, r *Reviewer, runs *runs, m Marker) fact.Kind {
	namesNoCommit := m.Post.Commit == "" && m.Commit == ""
	switch {
	case m.At.IsZero():
		return fact.TimeUnknown
	case m.Post.Run != nil && ReadAnotherDiff(then, r.Bot != nil, m.Post.Run):
		return fact.CheckBeforeOpening
	case m.Approves() && r.Attested == nil && m.Post.PostedAt.Before(then.ExistedBy(then.Head)):
		return fact.ApprovalMoved
	case namesNoCommit && !then.HeadNeverMoved() && !runs.passes.Cover(m.At):
		return fact.NoCommitNamed
	case m.At.Before(then.BaseChangedAt):
		return fact.BaseChanged
	}
	return fact.None
}
