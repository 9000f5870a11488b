package verdict

import (
	"cmp"
	"slices"
	"strconv"

	"adjudicate/adjudicator/internal/fact"
	"adjudicate/adjudicator/internal/order"
	"adjudicate/adjudicator/internal/timeline"
	"adjudicate/schema"
)

// Check is the state of a check that is no reviewer's own.
type Check struct {
	Name, URL string
	State     schema.CheckState
	Required  bool
	Facts     []fact.Fact
}

func (c Check) in(state schema.CheckState, facts ...fact.Fact) Check {
	c.State, c.Facts = state, facts
	return c
}

// requirements holds GitHub's required checks by their name.
type requirements map[string][]schema.RequiredCheck

func (j judge) checkStates(ordinary []*timeline.Post) []Check {
	required := requirements{}
	for _, check := range j.then.Snapshot.RequiredChecks {
		required[check.Name] = append(required[check.Name], check)
	}
	var checks []Check
	failsOnBase := j.failsOnBase()
	for _, check := range ordinary {
		checks = append(checks, j.stateOf(check, required[check.Run.Name], failsOnBase))
	}
	checks = slices.Concat(checks, j.workflowStates(required), j.missingChecks())
	slices.SortFunc(checks, func(a, b Check) int {
		return cmp.Or(cmp.Compare(a.Name, b.Name), cmp.Compare(a.State, b.State), cmp.Compare(a.URL, b.URL),
			slices.CompareFunc(a.Facts, b.Facts, func(a, b fact.Fact) int {
				return cmp.Or(cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Conclusion, b.Conclusion), cmp.Compare(a.Name, b.Name))
			}), order.FalseFirst(a.Required, b.Required))
	})
	ignored := map[string]bool{}
	for _, name := range j.policy.Checks.Ignore {
		ignored[name] = true
	}
	for i, check := range checks {
		if ignored[check.Name] || !j.inScope(check) {
			checks[i].State = schema.CheckIgnored
		}
	}
	return checks
}

func (j judge) inScope(check Check) bool {
	switch j.policy.Checks.Scope {
	case schema.ScopeNone:
		return false
	case schema.ScopeRequired:
		// Nothing holds a merged pull request for an unread list of required checks, so then all are taken to be.
		return check.Required || j.then.PullRequest.State != schema.StateOpen && !j.then.IsComplete(schema.SurfaceRequiredChecks)
	default:
		return true
	}
}

// failsOnBase has an entry for each check of the base branch.
func (j judge) failsOnBase() map[string]bool {
	fails := map[string]bool{}
	for _, check := range j.then.Snapshot.BaseChecks {
		run := timeline.Run{Status: schema.RunCompleted, Conclusion: check.Conclusion}
		fails[check.Name] = fails[check.Name] || run.Failed()
	}
	return fails
}

func (j judge) stateOf(post *timeline.Post, required []schema.RequiredCheck, failsOnBase map[string]bool) Check {
	run := post.Run
	check := Check{Name: run.Name, Required: len(required) > 0, URL: post.URL}
	ended := fact.Fact{Kind: fact.CheckEnded, Conclusion: run.Conclusion}
	failsThere, ranThere := failsOnBase[run.Name]
	switch {
	case !run.Done():
		return check.in(schema.CheckRunning, fact.Of(fact.CheckNotEnded))
	case run.Failed() && failsThere:
		return check.in(schema.CheckFailed, ended, fact.Of(fact.AndFailsOnBase))
	case run.Failed() && ranThere:
		return check.in(schema.CheckFailed, ended, fact.Of(fact.AndPassesOnBase))
	case run.Failed():
		return check.in(schema.CheckFailed, ended)
	case run.Conclusion != schema.ConclusionSuccess:
		return check.in(schema.CheckUnavailable, ended)
	case run.AppID == 0 && slices.ContainsFunc(required, func(r schema.RequiredCheck) bool { return r.AppID > 0 }):
		return check.in(schema.CheckUnverifiable, fact.Of(fact.CheckShowsNoApp))
	}
	return check.in(schema.CheckPassed)
}

// workflowStates stands in for the jobs of a workflow that have not been made yet, or never were.
func (j judge) workflowStates(required requirements) []Check {
	workflows, owesRequiredJob := j.then.Workflows, j.owingRequiredJobs(required)
	var checks []Check
	for trigger, run := range workflows.Last {
		check := Check{Name: run.Name, Required: owesRequiredJob[trigger] || required[run.Name] != nil}
		neverRan := run.Conclusion == schema.ConclusionActionRequired || run.Conclusion == schema.ConclusionStartupFailure
		switch {
		case run.Status != schema.RunCompleted && !workflows.HasRunningJob[run.ID]:
			checks = append(checks, check.in(schema.CheckRunning, fact.Of(fact.WorkflowNotEnded)))
		case neverRan && !workflows.HasJobs[run.ID]:
			checks = append(checks, check.in(schema.CheckFailed, fact.Fact{Kind: fact.WorkflowRanNoJob, Conclusion: run.Conclusion}))
		}
	}
	return checks
}

// owingRequiredJobs finds the workflows whose last run lacks a required job that an older run had.
func (j judge) owingRequiredJobs(required requirements) map[timeline.Trigger]bool {
	owing, made := map[timeline.Trigger]bool{}, map[timeline.Job]bool{}
	for _, check := range slices.Backward(j.then.Checks) {
		name := check.Run.Name
		if run, listed := j.then.Workflows.ByID[check.Run.WorkflowRunID]; listed && required[name] != nil {
			trigger := timeline.TriggerOf(run)
			made[timeline.Job{WorkflowRun: run.ID, Name: name}] = true
			owing[trigger] = owing[trigger] || !made[timeline.Job{WorkflowRun: j.then.Workflows.Last[trigger].ID, Name: name}]
		}
	}
	return owing
}

func (j judge) missingChecks() []Check {
	if j.then.PullRequest.State != schema.StateOpen || len(j.then.Incomplete(schema.SurfaceCheckRuns, schema.SurfaceStatuses)) > 0 {
		return nil
	}
	reported := map[schema.RequiredCheck]bool{}
	unverifiable := map[string]bool{}
	for _, check := range j.then.Checks {
		run := check.Run
		reported[schema.RequiredCheck{Name: run.Name}], reported[schema.RequiredCheck{Name: run.Name, AppID: run.AppID}] = true, true
		unverifiable[run.Name] = unverifiable[run.Name] || run.AppID == 0
	}
	var missing []Check
	for _, required := range j.then.Snapshot.RequiredChecks {
		required.AppID = max(required.AppID, 0)
		if reported[required] || unverifiable[required.Name] {
			continue
		}
		what := fact.Of(fact.CheckNotReported)
		if reported[schema.RequiredCheck{Name: required.Name}] {
			what = fact.About(fact.CheckFromOtherApp, strconv.FormatInt(required.AppID, 10))
		}
		reported[required] = true
		missing = append(missing, Check{Name: required.Name, Required: true}.in(schema.CheckMissing, what))
	}
	return missing
}
