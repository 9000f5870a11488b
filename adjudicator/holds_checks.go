package adjudicator

import (
	"cmp"
	"fmt"
	"slices"

	"adjudicate/adjudicator/internal/dialect"
	"adjudicate/schema"
)

// checkStates lists the checks that are no reviewer's own, and the holds that they give.
func (h *hearing) checkStates() ([]schema.Check, []schema.Hold) {
	required := map[string][]schema.RequiredCheck{}
	for _, check := range h.snapshot.RequiredChecks {
		required[check.Name] = append(required[check.Name], check)
	}
	checks := []schema.Check{}
	base := h.baseConclusions()
	for _, check := range h.checks.ordinary {
		checks = append(checks, stateOf(check, required[check.Run.Name], base, h.pr.BaseRef))
	}
	checks = slices.Concat(checks, h.workflowStates(required), h.missingChecks())
	slices.SortFunc(checks, func(a, b schema.Check) int {
		return cmp.Or(cmp.Compare(a.Name, b.Name), cmp.Compare(a.State, b.State), cmp.Compare(a.URL, b.URL), cmp.Compare(a.Detail, b.Detail))
	})
	var holds []schema.Hold
	ignored := map[string]bool{}
	for _, name := range h.rules.Checks.Ignore {
		ignored[name] = true
	}
	workflowRuns := slices.ContainsFunc(h.workflows, func(w schema.WorkflowRun) bool { return w.Status != schema.RunCompleted })
	for i, check := range checks {
		if ignored[check.Name] || !h.inScope(check) {
			checks[i].State = schema.CheckIgnored
		} else if cause, held := checkCauses[check.State]; held {
			holds = append(holds, h.checkHold(cause, check, workflowRuns))
		}
	}
	return append([]schema.Check{}, checks...), holds
}

func (h *hearing) inScope(check schema.Check) bool {
	switch h.rules.Checks.Scope {
	case schema.ScopeNone:
		return false
	case schema.ScopeRequired:
		// Nothing holds a merged pull request for an unread list of required checks, so then all are taken to be.
		return check.Required || h.pr.State != schema.StateOpen && !h.isComplete(schema.SurfaceRequiredChecks)
	default:
		return true
	}
}

func (h *hearing) baseConclusions() map[string]bool {
	fails := map[string]bool{}
	for _, check := range h.snapshot.BaseChecks {
		run := dialect.Run{Status: schema.RunCompleted, Conclusion: check.Conclusion}
		fails[check.Name] = fails[check.Name] || run.Failed()
	}
	return fails
}

func stateOf(post *dialect.Post, required []schema.RequiredCheck, failsOnBase map[string]bool, base string) schema.Check {
	run := post.Run
	check := schema.Check{Name: run.Name, State: schema.CheckPassed, Required: len(required) > 0, URL: post.URL}
	switch {
	case !run.Done():
		check.State, check.Detail = schema.CheckRunning, "it has not ended"
	case run.Failed():
		check.State, check.Detail = schema.CheckFailed, "it "+howItEnded(run.Conclusion)
		if fails, known := failsOnBase[run.Name]; fails {
			check.Detail += "; it fails on " + cmp.Or(base, "the base branch") + " too"
		} else if known {
			check.Detail += "; it does not fail on " + cmp.Or(base, "the base branch")
		}
	case run.Conclusion != schema.ConclusionSuccess:
		check.State, check.Detail = schema.CheckUnavailable, "it "+howItEnded(run.Conclusion)
	case run.AppID == 0 && slices.ContainsFunc(required, func(r schema.RequiredCheck) bool { return r.AppID > 0 }):
		check.State, check.Detail = schema.CheckUnverifiable, "it passed, but does not show the app that it is bound to"
	}
	return check
}

// workflowStates stands in for the jobs of a workflow that have not been made yet, or never were.
func (h *hearing) workflowStates(required map[string][]schema.RequiredCheck) []schema.Check {
	owesRequiredJob := h.owingRequiredJobs(required)
	var checks []schema.Check
	for by, workflow := range h.checks.last {
		check := schema.Check{Name: workflow.Name, Required: owesRequiredJob[by] || required[workflow.Name] != nil}
		neverRan := workflow.Conclusion == schema.ConclusionActionRequired || workflow.Conclusion == schema.ConclusionStartupFailure
		switch {
		case workflow.Status != schema.RunCompleted && !h.checks.hasRunningJob[workflow.ID]:
			check.State, check.Detail = schema.CheckRunning, "the workflow has not ended"
		case neverRan && !h.checks.hasJobs[workflow.ID]:
			check.State, check.Detail = schema.CheckFailed, "the workflow "+howItEnded(workflow.Conclusion)+" and ran no job"
		default:
			continue
		}
		checks = append(checks, check)
	}
	return checks
}

// owingRequiredJobs finds the workflows whose last run lacks a required job that an older run had.
func (h *hearing) owingRequiredJobs(required map[string][]schema.RequiredCheck) map[trigger]bool {
	owing, made := map[trigger]bool{}, map[job]bool{}
	for _, check := range slices.Backward(h.allChecks) {
		run := check.Run
		if workflow, listed := h.checks.workflows[run.WorkflowRunID]; listed && required[run.Name] != nil {
			by := triggerOf(workflow)
			made[job{workflow.ID, run.Name}] = true
			owing[by] = owing[by] || !made[job{h.checks.last[by].ID, run.Name}]
		}
	}
	return owing
}

func (h *hearing) missingChecks() []schema.Check {
	if h.pr.State != schema.StateOpen || !h.isComplete(schema.SurfaceCheckRuns) || !h.isComplete(schema.SurfaceStatuses) {
		return nil
	}
	reported := map[schema.RequiredCheck]bool{}
	unverifiable := map[string]bool{}
	for _, check := range h.allChecks {
		run := check.Run
		reported[schema.RequiredCheck{Name: run.Name}], reported[schema.RequiredCheck{Name: run.Name, AppID: run.AppID}] = true, true
		unverifiable[run.Name] = unverifiable[run.Name] || run.AppID == 0
	}
	var missing []schema.Check
	for _, required := range h.snapshot.RequiredChecks {
		required.AppID = max(required.AppID, 0)
		if reported[required] || unverifiable[required.Name] {
			continue
		}
		detail := "it is required and has not reported"
		if reported[schema.RequiredCheck{Name: required.Name}] {
			detail = fmt.Sprintf("it must come from app %d, and came from another", required.AppID)
		}
		missing, reported[required] = append(missing, schema.Check{Name: required.Name, State: schema.CheckMissing, Required: true, Detail: detail}), true
	}
	return missing
}

var checkCauses = map[schema.CheckState]schema.Cause{
	schema.CheckFailed: schema.CauseCheckFailed, schema.CheckRunning: schema.CauseCheckRunning, schema.CheckMissing: schema.CauseCheckMissing,
}

func (h *hearing) checkHold(cause schema.Cause, check schema.Check, workflowRuns bool) schema.Hold {
	hold := newHold(cause, check.Name, check.Detail)
	hold.URL = check.URL
	if !check.Required && h.rules.Checks.Scope == "" {
		hold.PolicyLine = "checks: {ignore: [" + yamlText(check.Name) + "]}"
	}
	if cause == schema.CauseCheckMissing && workflowRuns {
		hold.Action, hold.NextStep = schema.ActionWait, "Wait for the running workflows, which may still report it, then fetch again."
	}
	return hold
}
