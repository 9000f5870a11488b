package adjudicator

import (
	"fmt"
	"slices"

	"adjudicate/adjudicator/internal/dialect"
	"adjudicate/schema"
)

func (h *hearing) blocks(r *reviewer) []schema.Reason {
	if h.accessOf(r) == accessLacking {
		return nil
	}
	var reasons []schema.Reason
	if last := r.standingRequestForChanges(); last != nil {
		detail := "changes are requested"
		if last.Commit != "" && last.Commit != h.head {
			detail = "the request for changes on " + short(last.Commit) + " still stands"
		}
		reasons = append(reasons, reasonIn(last, schema.CauseChangesRequested, detail, last.Quote()))
	}
	reasons = append(reasons, r.openFindings()...)
	for _, q := range slices.Backward(r.qualms) {
		if q.Cause == schema.CauseNegativeVerdict && len(r.unsettled(q)) > 0 {
			reasons = append(reasons, reasonIn(q.Post, q.Cause, "it says not to merge", q.Quote))
		}
	}
	for _, check := range r.failedChecks() {
		detail := fmt.Sprintf("its check %s %s", check.Run.Name, howItEnded(check.Run.Conclusion))
		reasons = append(reasons, reasonIn(check, schema.CauseCheckFailed, detail, check.Quote()))
	}
	return reasons
}

// standingRequestForChanges goes by account, since a reviewer that is known by its form may write under several.
func (r *reviewer) standingRequestForChanges() *dialect.Post {
	replaced := map[string]bool{}
	for _, review := range slices.Backward(r.evidence.Reviews) {
		key := ""
		if r.bot != nil {
			key = accountKey(review.Author)
		}
		if review.State == schema.ReviewChangesRequested && !replaced[key] {
			return review
		}
		replaced[key] = replaced[key] || review.State != schema.ReviewCommented
	}
	return nil
}

func (r *reviewer) openFindings() []schema.Reason {
	if n := r.attestedOpen(); n > 0 {
		return []schema.Reason{{Cause: schema.CauseOpenFindings, Detail: plural(n, "blocking finding is open", "blocking findings are open") + ", as attested"}}
	}
	open := r.blocking()
	// A verdict that stands in for findings is told once, as the verdict.
	if len(open) == 0 || len(open) == 1 && slices.ContainsFunc(r.qualms, func(q qualm) bool { return q.verdict == open[0].source }) {
		return nil
	}
	worst := open[0]
	for _, f := range open {
		if !worst.Severity.AtLeast(f.Severity) {
			worst = f
		}
	}
	detail := plural(len(open), "blocking finding is open", "blocking findings are open")
	reason := reasonIn(worst.source.Post, schema.CauseOpenFindings, detail, worst.Title)
	reason.At = worst.RaisedAt
	return []schema.Reason{reason}
}

// failedChecks leaves out a red check that tells nothing about the code, since the reviewer says that it did not review.
func (r *reviewer) failedChecks() []*dialect.Post {
	declining := decliningPosts(r.notices)
	for post := range declining {
		if post.Doubt != dialect.Untrusted && !post.WrittenAt.Before(r.markedAt()) {
			return nil
		}
	}
	return slices.DeleteFunc(slices.Clone(r.current), func(check *dialect.Post) bool { return !check.Run.Failed() || declining[check] })
}
