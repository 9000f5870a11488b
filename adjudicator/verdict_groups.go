package adjudicator

import (
	"slices"

	"adjudicate/adjudicator/internal/dialect"
	"adjudicate/schema"
)

// excuseGroups lets one earned pass stand for its any_of group. It never excuses what a member found.
func (h *hearing) excuseGroups() {
	earned, excused := map[*entry]bool{}, map[*entry]bool{}
	for _, r := range h.reviewers {
		earned[r.entry] = r.result.Verdict == schema.EarnedPass && !r.skippedValidly
	}
	for _, group := range h.rules.groups {
		if slices.ContainsFunc(group, func(e *entry) bool { return earned[e] }) {
			for _, e := range group {
				excused[e] = true
			}
		}
	}
	for _, r := range h.reviewers {
		r.result.Excused = excused[r.entry] && r.isExcusable()
	}
}

// isExcusable reports whether a reviewer did not earn, and nothing blocks but a check that was cancelled or timed out.
func (r *reviewer) isExcusable() bool {
	objects := func(reason schema.Reason) bool {
		info, _ := Explain(reason.Cause)
		return info.Blocks && reason.Cause != schema.CauseCheckFailed
	}
	ranToItsEnd := func(check *dialect.Post) bool {
		return !wasCancelled(check.Run) && check.Run.Conclusion != schema.ConclusionTimedOut
	}
	return r.result.Verdict != schema.EarnedPass &&
		!slices.ContainsFunc(r.result.Reasons, objects) && !slices.ContainsFunc(r.failedChecks(), ranToItsEnd)
}
