package verdict

import (
	"slices"
	"time"

	"adjudicate/adjudicator/internal/account"
	"adjudicate/adjudicator/internal/fact"
	"adjudicate/adjudicator/internal/head"
	"adjudicate/adjudicator/internal/reading"
	"adjudicate/adjudicator/internal/timeline"
	"adjudicate/schema"
)

func (j judge) blocks(r *Reviewer, lastPersonPass time.Time) []Reason {
	if r.Access == account.Lacking {
		return nil
	}
	var reasons []Reason
	if request := r.RequestForChanges; request != nil && (request.Dismissal == nil || !lastPersonPass.After(request.Dismissal.At)) {
		what := fact.Of(fact.ChangesRequested)
		switch {
		case request.Dismissal != nil:
			what = fact.About(fact.ChangesRequestedAndDismissed, j.then.Author.Login)
		case request.Commit != "" && request.Commit != j.then.Head:
			what = fact.Fact{Kind: fact.ChangesRequestedEarlier, Commit: request.Commit}
		}
		reasons = append(reasons, reasonIn(request, schema.CauseChangesRequested, what, request.Quote()))
	}
	reasons = append(reasons, openFindings(r)...)
	for _, said := range slices.Backward(r.Reservations) {
		if said.Cause == schema.CauseNegativeVerdict && len(r.Unsettled(said)) > 0 {
			reasons = append(reasons, reasonIn(said.Post, said.Cause, fact.Of(fact.SaysNotToMerge), said.Quote))
		}
	}
	for _, check := range failedChecks(r) {
		what := fact.Fact{Kind: fact.OwnCheckEnded, Name: check.Run.Name, Conclusion: check.Run.Conclusion}
		reasons = append(reasons, reasonIn(check, schema.CauseCheckFailed, what, check.Quote()))
	}
	return reasons
}

func openFindings(r *Reviewer) []Reason {
	if n := r.AttestedOpen(); n > 0 {
		return []Reason{{Cause: schema.CauseOpenFindings, Fact: fact.Fact{Kind: fact.FindingsOpenAsAttested, Count: n}}}
	}
	open := r.Open()
	// A verdict that stands in for findings is told once, as the verdict.
	standsForVerdict := func(said head.Reservation) bool { return said.AsFinding == open[0].Source }
	if len(open) == 0 || len(open) == 1 && slices.ContainsFunc(r.Reservations, standsForVerdict) {
		return nil
	}
	worst := open[0]
	for _, f := range open {
		if !worst.Severity.AtLeast(f.Severity) {
			worst = f
		}
	}
	what := fact.Fact{Kind: fact.FindingsOpen, Count: len(open)}
	return []Reason{{Cause: schema.CauseOpenFindings, Fact: what, Quote: worst.Title, URL: worst.URL, At: worst.RaisedAt}}
}

// failedChecks leaves out a red check that tells nothing about the code, since the reviewer says that it did not review.
// A guess is not enough for that: a scanner's failure may be about a rate limit.
func failedChecks(r *Reviewer) []*timeline.Post {
	declining := reading.DecliningPosts(slices.DeleteFunc(slices.Clone(r.Notices), func(notice reading.Notice) bool { return notice.Guessed }))
	// A red check that states a result is about the code, whatever another check of that reviewer says.
	redWithResult := slices.ContainsFunc(r.Markers, func(m head.Marker) bool { return m.Post.Run != nil && m.Post.Run.Current && m.Post.Run.Failed() })
	for post := range declining {
		if post.Doubt != timeline.Untrusted && (post.Run == nil || !redWithResult) && !post.WrittenAt.Before(r.MarkedAt()) {
			return nil
		}
	}
	return slices.DeleteFunc(slices.Clone(r.Checks), func(check *timeline.Post) bool { return !check.Run.Failed() || declining[check] })
}
