package adjudicator

import (
	"cmp"
	"fmt"
	"slices"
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
	posts := r.evidence.Reviews
	if len(posts) == 0 {
		posts = r.evidence.Threads
	}
	if r.kind != schema.KindPerson || len(posts) == 0 {
		return accessGranted
	}
	access := h.access.of(posts[0])
	if access == accessGranted && dialect.IsDeleted(posts[0].Author) {
		return accessUnknown
	}
	return access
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
		return r.bot.Advisory && !slices.ContainsFunc(r.markers, marker.approves)
	}
	return r.kind == schema.KindOtherBot && !r.listed
}

func (r *reviewer) acceptsPartial() bool {
	if r.entry.AcceptPartial != nil {
		return *r.entry.AcceptPartial
	}
	return r.isAdvisory()
}

func plural(n int, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return fmt.Sprintf("%d %s", n, many)
}
