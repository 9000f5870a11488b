package verdict

import (
	"slices"

	"adjudicate/adjudicator/internal/cause"
	"adjudicate/adjudicator/internal/policy"
	"adjudicate/adjudicator/internal/timeline"
	"adjudicate/schema"
)

// excuseGroups lets one earned pass stand for its any_of group. It never excuses what a member found.
func excuseGroups(groups [][]*policy.Entry, judged []*Reviewer) {
	earned, excused := map[*policy.Entry]bool{}, map[*policy.Entry]bool{}
	for _, r := range judged {
		earned[r.Entry] = r.Verdict == schema.EarnedPass && !r.SkippedValidly
	}
	for _, group := range groups {
		if slices.ContainsFunc(group, func(e *policy.Entry) bool { return earned[e] }) {
			for _, e := range group {
				excused[e] = true
			}
		}
	}
	for _, r := range judged {
		r.Excused = excused[r.Entry] && isExcusable(r)
	}
}

// isExcusable reports whether a reviewer did not earn, and nothing blocks but a check that was cancelled or timed out.
func isExcusable(r *Reviewer) bool {
	objects := func(reason Reason) bool {
		return cause.Of(reason.Cause).Blocks && reason.Cause != schema.CauseCheckFailed
	}
	ranToItsEnd := func(check *timeline.Post) bool {
		return !check.Run.Cancelled() && check.Run.Conclusion != schema.ConclusionTimedOut
	}
	return r.Verdict != schema.EarnedPass && !slices.ContainsFunc(r.Reasons, objects) && !slices.ContainsFunc(failedChecks(r), ranToItsEnd)
}
