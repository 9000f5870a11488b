package adjudicator

import (
	"cmp"
	"slices"

	"adjudicate/adjudicator/internal/dialect"
	"adjudicate/schema"
)

// whyNoMarker lists every cause for which a reviewer has no marker for the head, the best evidence of each first.
func (h *hearing) whyNoMarker(r *reviewer, earlier []schema.Reason) []schema.Reason {
	reasons := slices.Concat(r.declinations(), h.doubts(r), r.markersSetAside(), h.reviewsWithoutMarker(r))
	if len(reasons) == 0 && !slices.ContainsFunc(earlier, isRunning) {
		reasons = h.greenOnly(r)
	}
	if r.requested {
		reasons = append(reasons, schema.Reason{Cause: schema.CauseRequested, Detail: "a review is requested"})
	}
	if len(reasons)+len(earlier) == 0 && h.showsSilence(r) {
		reasons = append(reasons, schema.Reason{Cause: schema.CauseSilent, Detail: r.silence()})
	}
	return reasons
}

// showsSilence is false where a reviewer may have spoken in a place that was meant to be read, and was not.
func (h *hearing) showsSilence(r *reviewer) bool {
	return r.attested != nil || h.restsOnAttestations() || h.isComplete(schema.SurfaceReviews) && h.isComplete(schema.SurfaceComments)
}

func (r *reviewer) silence() string {
	switch {
	case r.attested != nil:
		return r.attested.AttestedBy + " did not see its marker"
	case len(r.setAside) > 0:
		return r.setAside[len(r.setAside)-1].why
	case len(r.evidence.Threads) > 0:
		return "it opened threads, but no finished review of the head is found"
	case r.leftTrace():
		return "there is no word on the head"
	}
	return "there is no trace of a review"
}

func (r *reviewer) declinations() []schema.Reason {
	notices := slices.Clone(r.notices)
	// A message says more than the line of a check, so it comes first; then the newest.
	slices.SortStableFunc(notices, func(a, b dialect.Notice) int {
		return cmp.Or(compareBools(a.Post.Kind == dialect.Check, b.Post.Kind == dialect.Check), b.Post.WrittenAt.Compare(a.Post.WrittenAt))
	})
	var reasons []schema.Reason
	hasWords := map[*dialect.Post]bool{}
	for _, notice := range notices {
		hasWords[notice.Post] = true
		if detail := noticeDetails[notice.Cause]; detail != "" {
			reasons = append(reasons, reasonIn(notice.Post, notice.Cause, detail, notice.Quote))
		}
	}
	for _, check := range r.current {
		if check.Run.Skipped() && !hasWords[check] {
			reasons = append(reasons, reasonIn(check, schema.CauseSkipped, "its check "+check.Run.Name+" was skipped", check.Quote()))
		}
	}
	return reasons
}

var noticeDetails = map[schema.Cause]string{
	schema.CauseRefused:      "it declined to review",
	schema.CauseErrored:      "its review failed",
	schema.CauseSkipped:      "it skipped the review",
	schema.CauseStale:        "it kept an earlier result and did not read the head",
	schema.CauseUnrecognized: "its review of the head is in a form that is not known",
}

// doubts finds the texts that could have held a marker, and can no longer be trusted to.
func (h *hearing) doubts(r *reviewer) []schema.Reason {
	if r.kind == schema.KindPerson || r.attested != nil {
		return nil
	}
	var reasons []schema.Reason
	for _, post := range slices.Backward(r.evidence.Messages()) {
		switch {
		case post.Commit != "" && post.Commit != h.head:
		case post.Doubt == dialect.Lost:
			reasons = append(reasons, schema.Reason{Cause: schema.CauseEvidenceLost, Detail: lostText, URL: post.URL})
		case post.Doubt == dialect.EditedByOther:
			reasons = append(reasons, schema.Reason{Cause: schema.CauseEditedByOther, Detail: editedText, URL: post.URL})
		}
	}
	needsCheck := slices.ContainsFunc(r.setAside, func(m marker) bool { return m.cause == "" })
	if h.checksExpired() && r.hasCheck() && (!r.leftTrace() || needsCheck) {
		reasons = append(reasons, schema.Reason{Cause: schema.CauseEvidenceLost, Detail: "its check may have expired: GitHub drops checks after 90 days"})
	}
	return reasons
}

func (r *reviewer) markersSetAside() []schema.Reason {
	var reasons []schema.Reason
	for _, m := range slices.Backward(r.setAside) {
		if m.cause != "" {
			reason := reasonIn(m.Post, m.cause, m.why, m.Quote)
			reason.At = m.at.UTC()
			reasons = append(reasons, reason)
		}
	}
	return reasons
}

func (h *hearing) reviewsWithoutMarker(r *reviewer) []schema.Reason {
	reviews := r.evidence.Reviews
	last := dialect.LastVerdict(reviews)
	var reasons []schema.Reason
	switch {
	case last == nil:
	case last.State == schema.ReviewDismissed:
		reasons = append(reasons, reasonIn(last, schema.CauseDismissed, "the review was dismissed", last.Quote()))
	case last.State == schema.ReviewApproved && last.Commit != h.head && last.Commit != "":
		reasons = append(reasons, reasonIn(last, schema.CauseStale, "the approval is of "+short(last.Commit), last.Quote()))
	}
	if r.kind != schema.KindPerson && r.kind != schema.KindOtherBot {
		for _, review := range slices.Backward(h.unrecognized(r)) {
			reasons = append(reasons, reasonIn(review, schema.CauseUnrecognized, noticeDetails[schema.CauseUnrecognized], review.Quote()))
		}
		return reasons
	}
	if last != nil {
		return reasons
	}
	for _, post := range slices.Backward(slices.Concat(r.evidence.Comments, r.evidence.Threads, reviews)) {
		if !r.reading.Knows(post) {
			return append(reasons, reasonIn(post, schema.CauseCommentOnly, "there are comments, and no approval", post.Quote()))
		}
	}
	return reasons
}

// unrecognized lists a bot's reviews of the head that its dialect made nothing of.
func (h *hearing) unrecognized(r *reviewer) []*dialect.Post {
	if r.attested != nil || r.kind != schema.KindBuiltIn && r.kind != schema.KindOwn {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(r.evidence.Reviews), func(review *dialect.Post) bool {
		knownToAllBots := r.bot != nil && (review.IsEmpty() || review.State == schema.ReviewApproved)
		hasOtherCause := review.Commit != h.head || review.State == schema.ReviewDismissed || review.Doubt == dialect.Lost
		return r.reading.Knows(review) || knownToAllBots || hasOtherCause
	})
}

func (h *hearing) greenOnly(r *reviewer) []schema.Reason {
	last := dialect.LastVerdict(r.evidence.Reviews)
	if last != nil && last.State == schema.ReviewApproved && r.attested == nil {
		quote := last.Quote()
		if i := slices.IndexFunc(r.notices, func(notice dialect.Notice) bool { return notice.Post == last }); i >= 0 {
			quote = r.notices[i].Quote
		}
		return []schema.Reason{reasonIn(last, schema.CauseGreenOnly, "it approved without a review of the head", quote)}
	}
	for _, check := range slices.Backward(r.current) {
		if check.Run.Green() {
			detail := "its check " + howItEnded(check.Run.Conclusion) + " with no sign of a review"
			return []schema.Reason{reasonIn(check, schema.CauseGreenOnly, detail, check.Quote())}
		}
	}
	return nil
}
