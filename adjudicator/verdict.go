package adjudicator

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"adjudicate/adjudicator/internal/dialect"
	"adjudicate/schema"
)

// judgeReviewers gives each reviewer its verdict. People come first: their pass ends a bot's doubt.
func (h *hearing) judgeReviewers() {
	var lastPersonPass time.Time
	for _, r := range h.reviewers {
		if r.kind != schema.KindPerson {
			continue
		}
		if h.judge(r, time.Time{}); r.result.Verdict == schema.EarnedPass && r.markedAt().After(lastPersonPass) {
			lastPersonPass = r.markedAt()
		}
	}
	for _, r := range h.reviewers {
		if r.kind != schema.KindPerson {
			h.judge(r, lastPersonPass)
		}
	}
	h.excuseGroups()
}

// judge gives one reviewer its verdict. A block outranks a gap in the evidence.
func (h *hearing) judge(r *reviewer, lastPersonPass time.Time) {
	h.acceptValidSkip(r)
	blocks := h.blocks(r)
	reasons := slices.Concat(blocks, h.vetoes(r, lastPersonPass))
	if len(r.markers) == 0 {
		reasons = append(reasons, h.whyNoMarker(r, reasons)...)
	}
	reasons = append(reasons, h.incomplete(r)...)
	slices.SortStableFunc(reasons, func(a, b schema.Reason) int { return cmp.Compare(rank(a.Cause), rank(b.Cause)) })
	reasons = slices.CompactFunc(reasons, func(a, b schema.Reason) bool { return a.Cause == b.Cause })

	r.result = h.describe(r)
	switch {
	case len(blocks) > 0:
		r.result.Verdict = schema.Blocked
	case len(reasons) == 0 && len(r.markers) > 0:
		r.result.Verdict = schema.EarnedPass
	}
	for _, reason := range reasons {
		r.result.Reasons = append(r.result.Reasons, h.advise(r, reason))
	}
}

// reasonIn makes a reason from the evidence in a post.
func reasonIn(post *dialect.Post, cause schema.Cause, detail, quote string) schema.Reason {
	return schema.Reason{Cause: cause, Detail: detail, Quote: quote, URL: post.URL, At: post.WrittenAt.UTC()}
}

// markedAt is the age of the reviewer's newest marker for the head, or the zero time.
func (r *reviewer) markedAt() time.Time {
	if len(r.markers) == 0 {
		return time.Time{}
	}
	return r.markers[len(r.markers)-1].at
}

// accessOf is granted for all but a person, whose access is looked up once they have reviewed.
func (h *hearing) accessOf(r *reviewer) writeAccess {
	posts := slices.Concat(r.evidence.Reviews[:min(len(r.evidence.Reviews), 1)], r.evidence.Threads[:min(len(r.evidence.Threads), 1)])
	if r.kind != schema.KindPerson || len(posts) == 0 {
		return accessGranted
	}
	if access := h.access.of(posts[0]); access != accessGranted || !dialect.IsDeleted(posts[0].Author) {
		return access
	}
	return accessUnknown
}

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
		if q.Cause == schema.CauseNegativeVerdict && len(r.unsettled(q.Findings)) > 0 {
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
	var failed []*dialect.Post
	for _, check := range r.current {
		if check.Run.Failed() && !slices.ContainsFunc(r.notices, func(notice dialect.Notice) bool {
			return notice.Declines() && notice.Post.Doubt != dialect.Untrusted && (notice.Post == check || !notice.Post.WrittenAt.Before(r.markedAt()))
		}) {
			failed = append(failed, check)
		}
	}
	return failed
}

// vetoes are the causes that hold even with a marker.
func (h *hearing) vetoes(r *reviewer, lastPersonPass time.Time) []schema.Reason {
	reasons := slices.Concat(h.noAccess(r), h.running(r))
	for _, q := range slices.Backward(r.qualms) {
		switch {
		case q.Cause == schema.CausePartial && !r.acceptsPartial():
			reasons = append(reasons, reasonIn(q.Post, q.Cause, "its review left files out", q.Quote))
		case q.Cause == schema.CauseInconclusive && (lastPersonPass.IsZero() || lastPersonPass.Before(q.Post.WrittenAt)):
			reasons = append(reasons, reasonIn(q.Post, q.Cause, "it finished and gave no verdict", q.Quote))
		}
	}
	for _, f := range r.shortfalls {
		if f.Blocking {
			reasons = append(reasons, reasonIn(f.source.Post, schema.CauseCountMismatch, f.Title, f.Text))
		}
	}
	return reasons
}

func (h *hearing) noAccess(r *reviewer) []schema.Reason {
	if r.attested != nil {
		return h.attesterLacksAccess(r.attested)
	}
	detail := "the account has no write access"
	switch access := h.accessOf(r); {
	case access == accessGranted:
		return nil
	case r.account == nil:
		detail = "the account is deleted"
	case access == accessUnknown:
		detail = "the snapshot does not show that the account has write access"
	}
	return []schema.Reason{{Cause: schema.CauseNoAccess, Detail: detail}}
}

func (h *hearing) running(r *reviewer) []schema.Reason {
	cause, detail := schema.CauseRunning, "it is still reviewing"
	if h.snapshot.TimedOut {
		cause, detail = schema.CauseTimedOut, "it was still reviewing when the wait ended"
	} else if h.rewound {
		detail = "it was still reviewing at the merge"
	}
	for _, notice := range slices.Backward(r.notices) {
		at := notice.Post.WrittenAt
		if notice.Cause == schema.CauseRunning && (notice.Post.Kind == dialect.Check || at.IsZero() || !at.Before(r.markedAt())) {
			return []schema.Reason{reasonIn(notice.Post, cause, detail, notice.Quote)}
		}
	}
	for _, check := range r.current {
		if !check.Run.Done() {
			return []schema.Reason{reasonIn(check, cause, detail, cmp.Or(check.Quote(), check.Run.Name+": "+string(check.Run.Status)))}
		}
	}
	return nil
}

func (h *hearing) incomplete(r *reviewer) []schema.Reason {
	if r.attested != nil {
		return unchecked(r.attested)
	}
	needed := []schema.Surface{schema.SurfaceReviews, schema.SurfaceComments, schema.SurfaceThreads, schema.SurfaceCommits, schema.SurfaceEvents}
	if r.hasCheck() {
		needed = append(needed, schema.SurfaceCheckRuns, schema.SurfaceStatuses)
	}
	if gaps := h.gaps(needed); gaps != "" {
		return []schema.Reason{{Cause: schema.CauseIncomplete, Detail: gaps}}
	}
	return nil
}

// gaps says which of some surfaces were not read completely, and why.
func (m *moment) gaps(surfaces []schema.Surface) string {
	var whys []string
	names := map[string][]string{}
	for _, surface := range surfaces {
		if m.isComplete(surface) {
			continue
		}
		why := strings.ReplaceAll(string(m.snapshot.ReadOf(surface)), "_", " ")
		if said := m.snapshot.ReadErrors[surface]; said != "" {
			why += " (" + said + ")"
		}
		if names[why] == nil {
			whys = append(whys, why)
		}
		names[why] = append(names[why], string(surface))
	}
	for i, why := range whys {
		whys[i] = strings.Join(names[why], ", ") + ": " + why
	}
	return strings.Join(whys, "; ")
}

func (r *reviewer) hasCheck() bool {
	return r.entry.Check != "" || r.bot != nil && r.bot.Check != "" || len(r.evidence.Checks) > 0
}

func (r *reviewer) isAdvisory() bool {
	switch {
	case r.skippedValidly:
		return true
	case r.entry.Advisory != nil:
		return *r.entry.Advisory
	case r.bot != nil:
		return r.bot.Advisory && !slices.ContainsFunc(r.markers, func(m marker) bool { return m.Post.State == schema.ReviewApproved })
	}
	return r.kind == schema.KindOtherBot && !r.listed
}

func (r *reviewer) acceptsPartial() bool {
	if r.entry.AcceptPartial != nil {
		return *r.entry.AcceptPartial
	}
	return r.isAdvisory()
}

// excuseGroups lets one earned pass stand for its any_of group. It never excuses what a member found.
func (h *hearing) excuseGroups() {
	for _, group := range h.rules.groups {
		members := slices.DeleteFunc(slices.Clone(h.reviewers), func(r *reviewer) bool { return !slices.Contains(group, r.entry) })
		if !slices.ContainsFunc(members, func(r *reviewer) bool { return r.result.Verdict == schema.EarnedPass && !r.skippedValidly }) {
			continue
		}
		for _, r := range members {
			r.result.Excused = r.result.Verdict == schema.Unearned || r.result.Verdict == schema.Blocked && r.wasOnlyCutShort()
		}
	}
}

// wasOnlyCutShort reports whether all that blocks is a check that was cancelled or timed out.
func (r *reviewer) wasOnlyCutShort() bool {
	return !slices.ContainsFunc(r.result.Reasons, func(reason schema.Reason) bool {
		info, _ := Explain(reason.Cause)
		return info.Blocks && reason.Cause != schema.CauseCheckFailed
	}) && !slices.ContainsFunc(r.failedChecks(), func(check *dialect.Post) bool {
		return check.Run.Conclusion != schema.ConclusionCancelled && check.Run.Conclusion != schema.ConclusionTimedOut
	})
}

func plural(n int, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return fmt.Sprintf("%d %s", n, many)
}
