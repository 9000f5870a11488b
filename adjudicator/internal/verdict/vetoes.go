package verdict

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"adjudicate/adjudicator/internal/account"
	"adjudicate/adjudicator/internal/cause"
	"adjudicate/adjudicator/internal/fact"
	"adjudicate/adjudicator/internal/head"
	"adjudicate/adjudicator/internal/reading"
	"adjudicate/adjudicator/internal/reviewers"
	"adjudicate/adjudicator/internal/timeline"
	"adjudicate/schema"
)

// vetoes are the causes that hold even with a marker.
func (j judge) vetoes(r *Reviewer, lastPersonPass time.Time) []Reason {
	reasons := j.running(r)
	if what := j.whyNoAccess(r); !what.IsNone() {
		reasons = append(reasons, Reason{Cause: schema.CauseNoAccess, Fact: what})
	}
	reasons = slices.Concat(reasons, doubtsOnApproval(r), j.laterWord(r), toolsThatSkipped(r))
	if review := j.newerUnknownReview(r); review != nil {
		reasons = append(reasons, reasonIn(review, schema.CauseUnrecognized, fact.Of(fact.NewerUnknownForm), review.Quote()))
	}
	for _, said := range slices.Backward(r.Reservations) {
		switch {
		case said.Cause == schema.CausePartial && !r.acceptsPartial():
			reasons = append(reasons, reasonIn(said.Post, said.Cause, leftOut(said), said.Quote))
		case said.Cause == schema.CauseInconclusive && (lastPersonPass.IsZero() || lastPersonPass.Before(said.Post.SaidAt())):
			reasons = append(reasons, reasonIn(said.Post, said.Cause, fact.Of(fact.NoVerdict), said.Quote))
		}
	}
	for _, f := range r.Shortfalls {
		if f.Blocking {
			reasons = append(reasons, reasonIn(f.Source.Post, schema.CauseCountMismatch, fact.Fact{Kind: fact.AsRead, Words: f.Title}, f.Text))
		}
	}
	return reasons
}

// toolsThatSkipped is for a bot with a check for each tool, where one tool's result does not make up for another's skip.
func toolsThatSkipped(r *Reviewer) []Reason {
	if r.Bot == nil || !r.Bot.AllChecksOfApp {
		return nil
	}
	return slices.DeleteFunc(notices(r), func(reason Reason) bool { return reason.Cause != schema.CauseSkipped })
}

func leftOut(said head.Reservation) fact.Fact {
	if len(said.Unread) == 0 {
		return fact.Of(fact.FilesLeftOut)
	}
	return fact.Fact{Kind: fact.CommitsLeftOut, Names: said.Unread}
}

// newerUnknownReview finds a built-in bot's review of the head that may take its pass back: one that came after
// its marker, and of which nothing was understood, not even a thread.
func (j judge) newerUnknownReview(r *Reviewer) *timeline.Post {
	if r.Bot == nil || len(r.Markers) == 0 {
		return nil
	}
	unknown := j.unrecognized(r)
	for _, notice := range slices.Concat(r.Notices, j.carriedNotices(r)) {
		if notice.Cause == schema.CauseUnrecognized && notice.Post.Kind == timeline.Review {
			unknown = append(unknown, notice.Post)
		}
	}
	if len(unknown) == 0 {
		return nil
	}
	withFindings := map[*timeline.Post]bool{}
	for _, f := range r.Findings {
		withFindings[f.Source.Post.Review] = true
	}
	for _, review := range slices.Backward(unknown) {
		if (review.PostedAt.IsZero() || review.PostedAt.After(r.MarkedAt())) && !withFindings[review] {
			return review
		}
	}
	return nil
}

// carriedNotices are those on the earlier commits with the change of the head.
func (j judge) carriedNotices(r *Reviewer) []reading.Notice {
	return slices.DeleteFunc(slices.Clone(r.Reading.Notices), func(notice reading.Notice) bool {
		return notice.Post.Commit == j.then.Head || !j.isJudged(r, notice.Post.Commit)
	})
}

var ownCodeFacts = map[reviewers.Authorship]fact.Kind{
	reviewers.WroteNewest: fact.WroteNewestCommit, reviewers.WroteEarlier: fact.WroteEarlierCommit,
	reviewers.WroteMost: fact.WroteMostCommits, reviewers.AlteredByForcePush: fact.AlteredByForcePush,
}

// doubtsOnApproval is for a person who approved their own code, or whose access at the merge is unknown.
func doubtsOnApproval(r *Reviewer) []Reason {
	if !r.IsPerson() || len(r.Approvals) == 0 || len(r.Reading.Markers) == 0 {
		return nil
	}
	var reasons []Reason
	last := r.Approvals[len(r.Approvals)-1]
	if r.Authorship.Bars() {
		reasons = append(reasons, Reason{Cause: schema.CauseOwnCode, Fact: fact.Of(ownCodeFacts[r.Authorship]), URL: last.Post.URL, At: last.At})
	}
	if r.Access == account.Lapsed && len(r.Markers) > 0 {
		reasons = append(reasons, Reason{Cause: schema.CauseEvidenceLost, Fact: fact.Of(fact.AccessLapsed), URL: last.Post.URL, At: last.At})
	}
	return reasons
}

func (j judge) whyNoAccess(r *Reviewer) fact.Fact {
	switch {
	case r.Attested != nil:
		return j.whyAttesterHasNoSay(r)
	case r.Access == account.Granted, r.Access == account.Lapsed:
		return fact.Fact{}
	case r.Account == nil:
		return fact.Of(fact.AccountDeleted)
	case r.Access == account.Unknown:
		return fact.Of(fact.AccessUnknown)
	}
	return fact.Of(fact.AccessLacking)
}

func (j judge) whyAttesterHasNoSay(r *Reviewer) fact.Fact {
	a := r.Attested
	switch {
	case j.policy.SelfTriageFor(r.Entry):
	case j.then.Author.IsDeleted():
		return fact.About(fact.AttesterMayBeAuthor, a.AttestedBy)
	case account.BareLogin(strings.TrimSpace(a.AttestedBy)) == account.BareLogin(j.then.Author.Login):
		return fact.Of(fact.AttestedByAuthor)
	}
	return fact.Fact{}
}

func (j judge) running(r *Reviewer) []Reason {
	why, what := schema.CauseRunning, fact.Of(fact.StillReviewing)
	if j.then.Snapshot.TimedOut {
		why, what = schema.CauseTimedOut, fact.Of(fact.StillReviewingAtTimeout)
	} else if j.then.Rewound {
		what = fact.Of(fact.StillReviewingAtMerge)
	}
	for _, notice := range slices.Backward(r.Notices) {
		if notice.Cause == schema.CauseRunning && !finishedAfter(r, notice.Post) {
			return []Reason{reasonIn(notice.Post, why, what, notice.Quote)}
		}
	}
	for _, check := range r.Checks {
		if !check.Run.Done() {
			return []Reason{reasonIn(check, why, what, cmp.Or(check.Quote(), check.Run.Name+": "+string(check.Run.Status)))}
		}
	}
	return nil
}

// finishedAfter reports whether a marker for the head is known to be newer than a message. A check speaks until it is replaced.
func finishedAfter(r *Reviewer, post *timeline.Post) bool {
	return post.Kind != timeline.Check && !post.WrittenAt.IsZero() && r.MarkedAt().After(post.WrittenAt)
}

func isUnfinished(reason Reason) bool { return cause.Has(reason.Cause, cause.Unfinished) }

func (j judge) incomplete(r *Reviewer) []Reason {
	what := j.whyIncomplete(r)
	if what.IsNone() {
		return nil
	}
	return []Reason{{Cause: schema.CauseIncomplete, Fact: what}}
}

func (j judge) whyIncomplete(r *Reviewer) fact.Fact {
	if r.Attested == nil {
		needed := []schema.Surface{schema.SurfaceReviews, schema.SurfaceComments, schema.SurfaceThreads, schema.SurfaceCommits, schema.SurfaceEvents}
		if r.HasCheck() {
			needed = append(needed, schema.SurfaceCheckRuns, schema.SurfaceStatuses)
		}
		return j.notRead(needed)
	}
	_, missed := reviewers.Places(r.Attested)
	counted := r.Attested.BlockingOpen != nil
	switch {
	case len(missed) > 0 && !counted:
		return fact.Fact{Kind: fact.PlacesNotCheckedNorCounted, Names: missed}
	case len(missed) > 0:
		return fact.Fact{Kind: fact.PlacesNotChecked, Names: missed}
	case !counted:
		return fact.Of(fact.BlockingOpenNotGiven)
	}
	return fact.Fact{}
}

func (j judge) notRead(needed []schema.Surface) fact.Fact {
	missing := j.then.Incomplete(needed...)
	if len(missing) == 0 {
		return fact.Fact{}
	}
	return fact.Fact{Kind: fact.SurfacesNotRead, Surfaces: missing}
}
