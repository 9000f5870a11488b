package adjudicator

import (
	"fmt"
	"slices"
	"strings"

	"adjudicate/schema"
)

const wholePullRequest = "pull request"

func newHold(cause schema.Cause, subject, detail string) schema.Hold {
	info, _ := Explain(cause)
	return schema.Hold{Cause: cause, Subject: subject, Detail: detail, Action: info.Action, NextStep: info.NextStep}
}

// holds lists what stands against the merge apart from the reviewers' verdicts, and the state of each check.
func (h *hearing) holds(expectedHead string) ([]schema.Check, []schema.Hold) {
	holds := []schema.Hold{}
	if expectedHead != "" && !h.namesHead(expectedHead) {
		holds = append(holds, newHold(schema.CauseHeadMoved, wholePullRequest,
			fmt.Sprintf("the snapshot is of %s, and %s was expected", short(h.head), short(expectedHead))))
	}
	if h.pr.State == schema.StateClosed {
		holds = append(holds, newHold(schema.CauseClosed, wholePullRequest, "it was closed without a merge"))
	}
	if h.pr.Draft && h.pr.State != schema.StateMerged {
		holds = append(holds, newHold(schema.CauseDraft, wholePullRequest, "it is a draft"))
	}
	if h.exempt == nil {
		holds = append(holds, h.tooLittleReview()...)
	}
	holds = append(holds, h.unreadFindings()...)
	checks, checkHolds := h.checkStates()
	holds = append(holds, checkHolds...)
	if h.restsOnAttestations() {
		h.caveats = append(h.caveats, "The verdict rests on attestations alone: nothing was read from GitHub.")
	} else {
		holds = append(append(holds, h.mergeState()...), h.unreadSurfaces()...)
	}
	// Where nothing shows what the wait was for, it may have been for a reviewer that this policy does not name.
	if h.snapshot.TimedOut && len(holds) == 0 && !slices.ContainsFunc(h.reviewers, (*reviewer).explainsWait) {
		holds = append(holds, newHold(schema.CauseTimedOut, wholePullRequest, "fetch --wait gave up before all that it waited for had finished"))
	}
	return checks, holds
}

func (r *reviewer) explainsWait() bool {
	return r.result.StopsMerge() || slices.ContainsFunc(r.result.Reasons, isRunning)
}

func (h *hearing) tooLittleReview() []schema.Hold {
	var advisory []*reviewer
	earned, people, awaited := 0, 0, false
	for _, r := range h.reviewers {
		awaited = awaited || r.required || r.result.Verdict == schema.Blocked
		if r.result.Verdict != schema.EarnedPass {
			continue
		}
		if earned++; r.result.Advisory {
			advisory = append(advisory, r)
		}
		if r.kind == schema.KindPerson {
			people++
		}
	}
	var holds []schema.Hold
	if earned == 0 && !awaited {
		holds = append(holds, newHold(schema.CauseNoReviewer, wholePullRequest, "no reviewer earned a pass on the head"))
	}
	if earned > 0 && earned == len(advisory) {
		holds = append(holds, h.advisoryOnly(advisory))
	}
	if people < h.rules.Approvals {
		holds = append(holds, newHold(schema.CauseTooFewApprovals, wholePullRequest,
			fmt.Sprintf("%s approved the head, and the policy needs %d", plural(people, "person", "people"), h.rules.Approvals)))
	}
	return holds
}

func (h *hearing) advisoryOnly(advisory []*reviewer) schema.Hold {
	var names []string
	for _, r := range advisory {
		names = append(names, r.name)
	}
	hold := newHold(schema.CauseAdvisoryOnly, wholePullRequest, "only advisory reviewers passed it: "+strings.Join(names, ", "))
	if r := advisory[0]; r.entry.Advisory == nil && !r.skippedValidly {
		hold.PolicyLine = h.entryLine(r, "advisory: false")
	}
	return hold
}

func (h *hearing) unreadFindings() []schema.Hold {
	var holds []schema.Hold
	for _, r := range h.reviewers {
		if i := slices.IndexFunc(r.shortfalls, func(f *finding) bool { return f.Blocking }); i >= 0 {
			hold := newHold(schema.CauseUnreadFindings, r.name, r.shortfalls[i].Title)
			hold.URL = r.shortfalls[i].URL
			holds = append(holds, hold)
		}
	}
	return holds
}

func (h *hearing) mergeState() []schema.Hold {
	state := h.pr.MergeState
	asked := h.rules.Checks.MergeState == nil || *h.rules.Checks.MergeState
	mergeable := state == schema.MergeStateClean || state == schema.MergeStateUnstable || state == schema.MergeStateHasHooks
	if h.pr.State != schema.StateOpen || mergeable || !asked && state != schema.MergeStateDirty {
		return nil
	}
	hold := newHold(schema.CauseMergeState, wholePullRequest, "GitHub's merge state is "+string(state))
	switch state {
	case schema.MergeStateDirty:
		hold.Detail, hold.NextStep = "it conflicts with the base branch", "Resolve the conflicts."
	case schema.MergeStateBehind:
		hold.Detail, hold.NextStep = "it is behind the base branch", "Update the branch, and have the new head reviewed."
	case "", schema.MergeStateUnknown:
		hold.Detail, hold.Action, hold.NextStep = "GitHub's merge state is not known", schema.ActionRefetch, "Take a new snapshot with adjudicate fetch."
	default:
		if h.rules.Checks.MergeState == nil {
			hold.PolicyLine = "checks: {merge_state: false}"
		}
	}
	return []schema.Hold{hold}
}

func (h *hearing) unreadSurfaces() []schema.Hold {
	needed := []schema.Surface{schema.SurfaceReviews, schema.SurfaceComments, schema.SurfaceThreads}
	if h.rules.Checks.Scope != schema.ScopeNone {
		needed = append(needed, schema.SurfaceCheckRuns, schema.SurfaceStatuses)
		if h.pr.State == schema.StateOpen {
			needed = append(needed, schema.SurfaceWorkflowRuns, schema.SurfaceRequiredChecks)
		}
	}
	if gaps := h.gaps(needed); gaps != "" {
		return []schema.Hold{newHold(schema.CauseIncomplete, "snapshot", gaps)}
	}
	return nil
}
