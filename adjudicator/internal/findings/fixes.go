package findings

import (
	"time"

	"adjudicate/adjudicator/internal/fact"
	"adjudicate/adjudicator/internal/reading"
	"adjudicate/adjudicator/internal/timeline"
	"adjudicate/schema"
)

// headIsAsRaised reports whether the head is the commit that a finding was raised on, or carries the same change.
// Nothing is fixed then, whoever says so.
func (t *triage) headIsAsRaised(f *Finding) bool {
	return t.then.Commits.SameChange(f.Commit, t.then.Head)
}

// whyNotFixedBy says why a commit that somebody named at some time cannot be the fix of a finding.
func (t *triage) whyNotFixedBy(f *Finding, digits string, namedAt time.Time) fact.Kind {
	commit, again := t.then.Commits.Resolve(digits), f.Source.RepeatedIn
	isLater := t.then.IsLaterCommit(commit, f.Commit, f.firstStatedAt())
	switch {
	case !isLater && !t.then.IsComplete(schema.SurfaceCommits):
		return fact.ButCommitsMissing
	case !isLater && !t.mayBeRewritten(f, digits, namedAt):
		return fact.ButNoLaterCommit
	case t.headIsAsRaised(f):
		return fact.ButHeadIsAsRaised
	case !isLater && again != nil && !again.PostedAt.Before(namedAt), isLater && again != nil && !t.then.IsLaterCommit(commit, again.Commit, again.PostedAt):
		return fact.ButRaisedAgainAfterFix
	case !isLater && !t.outlastsForcePush(f, commit, namedAt):
		return fact.ButPushedAway
	}
	return fact.None
}

// mayBeRewritten reports whether a commit may have been in the pull request, later than a finding, until a force-push.
func (t *triage) mayBeRewritten(f *Finding, digits string, namedAt time.Time) bool {
	commit, pushes := t.then.Commits.Resolve(digits), t.forcePushesAfter(namedAt)
	if len(pushes) == 0 || t.then.Commits.Has(commit) || commit == t.then.Head || reading.SameCommit(digits, f.Commit) {
		return false
	}
	// A commit that the snapshot names nowhere can only have stood between the finding's and the head that was replaced.
	return commit != "" || pushes[0].Before != f.Commit
}

func (t *triage) forcePushesAfter(at time.Time) []timeline.Push {
	return timeline.After(t.forcePushes, at)
}

// outlastsForcePush reports whether a fix is known to have survived the force-pushes that rewrote its commit,
// or somebody has looked at the head since.
func (t *triage) outlastsForcePush(f *Finding, commit string, namedAt time.Time) bool {
	lastAt := t.lastAlteredAt
	return !lastAt.After(namedAt) || t.then.Commits.SameChange(commit, t.then.Head) ||
		f.finder.MarkedAt().After(lastAt) || t.lastVouchedAt.After(lastAt)
}

// showsWhereRaised is false for a finding that is only known from a list that was written or rewritten after its fix.
func showsWhereRaised(source *reading.Finding) bool {
	return source.Post.Kind == timeline.Thread || source.Post.Kind == timeline.Review && source.SettledIn != source.Post
}

// byReviewer is the reviewer's own mark on its finding.
func (t *triage) byReviewer(f *Finding) outcome {
	source := f.Source
	addressed := fact.Of(fact.ReviewerMarkedAddressed)
	switch {
	case source.Settled == "":
		return outcome{}
	case source.Settled != schema.FindingFixed:
		return becomes(source.Settled, fact.Of(fact.ReviewerWithdrew))
	case source.RepeatedIn != nil && !source.SettledIn.WrittenAt.After(source.RepeatedIn.PostedAt):
		return becomes(schema.FindingOpen, fact.Of(fact.RaisedAgain))
	case t.headIsAsRaised(f) && showsWhereRaised(source):
		return becomes(schema.FindingOpen, addressed, fact.Of(fact.ButHeadIsAsRaised))
	}
	line, digits := reading.Stamp(source.SettledIn)
	if digits == "" {
		return becomes(schema.FindingFixed, addressed)
	}
	commit, stampedAt := t.then.Commits.Resolve(digits), source.SettledIn.FirstHeld(line)
	isGone := !t.then.Commits.Has(commit) && commit != t.then.Head && t.then.ForcePushedAt.After(stampedAt)
	if isGone && !t.outlastsForcePush(f, commit, stampedAt) {
		return outcome{status: schema.FindingOpen, because: []fact.Fact{addressed, fact.Of(fact.ButPushedAway)}, pushedAway: true}
	}
	return becomes(schema.FindingFixed, addressed)
}
