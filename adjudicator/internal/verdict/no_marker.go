package verdict

import (
	"cmp"
	"slices"
	"time"

	"adjudicate/adjudicator/internal/account"
	"adjudicate/adjudicator/internal/fact"
	"adjudicate/adjudicator/internal/head"
	"adjudicate/adjudicator/internal/order"
	"adjudicate/adjudicator/internal/reading"
	"adjudicate/adjudicator/internal/timeline"
	"adjudicate/schema"
)

// whyNoMarker lists every cause for which a reviewer has no marker for the head, the best evidence of each first.
func (j judge) whyNoMarker(r *Reviewer, earlier []Reason) []Reason {
	reasons := slices.Concat(notices(r), j.doubtfulTexts(r), markersSetAside(r), j.reviewsWithoutMarker(r))
	if len(reasons) == 0 && !slices.ContainsFunc(earlier, isUnfinished) {
		reasons = j.greenOnly(r)
	}
	if r.Requested {
		reasons = append(reasons, Reason{Cause: schema.CauseRequested, Fact: fact.Of(fact.Requested)})
	}
	if len(reasons)+len(earlier) == 0 && j.showsSilence(r) {
		reasons = append(reasons, Reason{Cause: schema.CauseSilent, Fact: j.silence(r)})
	}
	return reasons
}

// showsSilence is false where a reviewer may have spoken in a place that was meant to be read, and was not.
func (j judge) showsSilence(r *Reviewer) bool {
	return r.Attested != nil || j.then.RestsOnAttestations() || len(j.then.Incomplete(schema.SurfaceReviews, schema.SurfaceComments)) == 0
}

func (j judge) silence(r *Reviewer) fact.Fact {
	switch {
	case r.Attested != nil:
		return fact.About(fact.MarkerNotSeen, r.Attested.AttestedBy)
	case len(r.SetAside) > 0:
		return r.SetAside[len(r.SetAside)-1].Why
	case r.Bot != nil && j.then.LostComments[account.BuiltInKey(r.Bot.Name)]:
		return fact.Of(fact.OnlyDeletedComment)
	case len(r.Evidence.Threads) > 0:
		return fact.Of(fact.OnlyThreads)
	case r.LeftTrace():
		return fact.Of(fact.NoWordOnHead)
	}
	return fact.Of(fact.NoTrace)
}

var noticeFacts = map[schema.Cause]fact.Kind{
	schema.CauseRefused: fact.Refused, schema.CauseErrored: fact.Errored, schema.CauseSkipped: fact.Skipped,
	schema.CauseStale: fact.KeptEarlierResult, schema.CauseUnrecognized: fact.UnknownForm,
}

func notices(r *Reviewer) []Reason {
	said := slices.Clone(r.Notices)
	// A message says more than the line of a check, so it comes first; then the newest.
	slices.SortStableFunc(said, func(a, b reading.Notice) int {
		return cmp.Or(order.FalseFirst(a.Post.Kind == timeline.Check, b.Post.Kind == timeline.Check), b.Post.WrittenAt.Compare(a.Post.WrittenAt))
	})
	var reasons []Reason
	var lastWait reading.Notice
	for _, notice := range said {
		if !notice.RetryAt.IsZero() && (lastWait.Post == nil || notice.Post.WrittenAt.After(lastWait.Post.WrittenAt)) {
			lastWait = notice
		}
	}
	hasWords := map[*timeline.Post]bool{}
	for _, notice := range said {
		hasWords[notice.Post] = true
		if kind := noticeFacts[notice.Cause]; kind != fact.None {
			reason := reasonIn(notice.Post, notice.Cause, fact.Of(kind), notice.Quote)
			reason.Advice, reason.RetryAt = notice.Advice, retryAt(notice, lastWait)
			reasons = append(reasons, reason)
		}
	}
	for _, check := range r.Checks {
		if check.Run.Skipped() && !hasWords[check] {
			reason := reasonIn(check, schema.CauseSkipped, fact.About(fact.OwnCheckSkipped, check.Run.Name), check.Quote())
			if r.Bot != nil {
				reason.Advice = r.Bot.Advice(schema.CauseSkipped, check.Parts().First().Plain())
			}
			reasons = append(reasons, reason)
		}
	}
	return reasons
}

// retryAt gives a refusal the last wait that the reviewer stated, if that had not run out by then.
func retryAt(refusal, lastWait reading.Notice) time.Time {
	if refusal.Cause != schema.CauseRefused || !lastWait.RetryAt.After(refusal.Post.WrittenAt) {
		return time.Time{}
	}
	return lastWait.RetryAt
}

// doubtfulTexts finds the texts that could have held a marker, and can no longer be trusted to.
func (j judge) doubtfulTexts(r *Reviewer) []Reason {
	if r.IsPerson() || r.Attested != nil {
		return nil
	}
	var reasons []Reason
	for _, post := range slices.Backward(r.Evidence.Messages()) {
		switch {
		case post.Commit != "" && post.Commit != j.then.Head:
		case post.Doubt == timeline.Lost:
			reasons = append(reasons, Reason{Cause: schema.CauseEvidenceLost, Fact: fact.Of(fact.TextLost), URL: post.URL})
		case post.Doubt == timeline.EditedByOther:
			reasons = append(reasons, Reason{Cause: schema.CauseEditedByOther, Fact: fact.Of(fact.TextEditedByOther), URL: post.URL})
		}
	}
	needsCheck := slices.ContainsFunc(r.SetAside, func(m head.Marker) bool { return m.Why.Kind == fact.OwnCheckNotPassed })
	if (j.then.ChecksExpired() || j.requiredChecksAreGone()) && r.HasCheck() && (!r.LeftTrace() || needsCheck) {
		reasons = append(reasons, Reason{Cause: schema.CauseEvidenceLost, Fact: fact.Of(fact.OwnCheckExpired)})
	}
	return reasons
}

func markersSetAside(r *Reviewer) []Reason {
	var reasons []Reason
	for _, m := range slices.Backward(r.SetAside) {
		if m.Cause != "" {
			reasons = append(reasons, Reason{Cause: m.Cause, Fact: m.Why, Quote: m.Quote, URL: m.Post.URL, At: m.At, SameChange: m.SameChange})
		}
		if m.SameChange {
			reasons[len(reasons)-1].Fact = fact.Fact{Kind: fact.ReviewOfSameChange, Commit: m.Read}
		}
	}
	slices.SortStableFunc(reasons, func(a, b Reason) int { return order.FalseFirst(b.SameChange, a.SameChange) })
	return reasons
}

func (j judge) reviewsWithoutMarker(r *Reviewer) []Reason {
	e := &r.Evidence
	last := reading.LastVerdict(e.Reviews)
	var reasons []Reason
	switch {
	case last == nil:
	case last.State == schema.ReviewDismissed:
		reasons = append(reasons, reasonIn(last, schema.CauseDismissed, head.WhyDismissed(last), last.Quote()))
	case last.State == schema.ReviewChangesRequested && r.Merged:
		reasons = append(reasons, reasonIn(last, schema.CauseCommentOnly, fact.Of(fact.RequestLapsedAtMerge), last.Quote()))
	case last.State == schema.ReviewApproved && last.Commit != j.then.Head && last.Commit != "":
		reasons = append(reasons, reasonIn(last, schema.CauseStale, fact.Fact{Kind: fact.ApprovalOfOtherCommit, Commit: last.Commit}, last.Quote()))
	}
	if !r.IsPerson() && r.Kind != schema.KindOtherBot {
		for _, review := range slices.Backward(j.unrecognized(r)) {
			reasons = append(reasons, reasonIn(review, schema.CauseUnrecognized, fact.Of(fact.UnknownForm), review.Quote()))
		}
		return reasons
	}
	if last != nil {
		return reasons
	}
	for _, post := range slices.Backward(slices.Concat(e.Comments, e.Threads, e.Reviews)) {
		if !r.Reading.Knows(post) {
			return append(reasons, reasonIn(post, schema.CauseCommentOnly, fact.Of(fact.OnlyComments), post.Quote()))
		}
	}
	return reasons
}

// isJudged holds for the head, and for a commit with its change where the reviewer's marker is carried over.
func (j judge) isJudged(r *Reviewer, commit string) bool {
	return commit == j.then.Head || r.CarriedOver() && j.then.Commits.SameChange(commit, j.then.Head)
}

// unrecognized lists a bot's reviews of the head of which nothing was understood.
func (j judge) unrecognized(r *Reviewer) []*timeline.Post {
	if r.Attested != nil || r.Kind != schema.KindBuiltIn && r.Kind != schema.KindOwn {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(r.Evidence.Reviews), func(review *timeline.Post) bool {
		knownToAllBots := r.Bot != nil && (review.IsEmpty() || review.State == schema.ReviewApproved)
		hasOtherCause := !j.isJudged(r, review.Commit) || review.State == schema.ReviewDismissed || review.Doubt == timeline.Lost
		return r.Reading.Knows(review) || knownToAllBots || hasOtherCause
	})
}

func (j judge) greenOnly(r *Reviewer) []Reason {
	last := reading.LastVerdict(r.Evidence.Reviews)
	if last != nil && last.State == schema.ReviewApproved && r.Attested == nil {
		quote := last.Quote()
		if i := slices.IndexFunc(r.Notices, func(notice reading.Notice) bool { return notice.Post == last }); i >= 0 {
			quote = r.Notices[i].Quote
		}
		return []Reason{reasonIn(last, schema.CauseGreenOnly, fact.Of(fact.ApprovedWithoutReview), quote)}
	}
	for _, check := range slices.Backward(r.Checks) {
		if check.Run.Green() && head.ReadAnotherDiff(j.then, r.Bot != nil, check.Run) {
			return []Reason{reasonIn(check, schema.CauseStale, fact.Of(fact.CheckBeforeOpening), check.Quote())}
		}
		if check.Run.Green() {
			what := fact.Fact{Kind: fact.OwnCheckOnlyGreen, Conclusion: check.Run.Conclusion}
			return []Reason{reasonIn(check, schema.CauseGreenOnly, what, check.Quote())}
		}
	}
	return nil
}
