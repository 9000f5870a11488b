package verdict

import (
	"slices"
	"strings"

	"adjudicate/adjudicator/internal/account"
	"adjudicate/adjudicator/internal/fact"
	"adjudicate/adjudicator/internal/timeline"
	"adjudicate/schema"
)

// sideEvents start a run that only happens to sit on the head. GitHub does not count it for the pull request.
var sideEvents = []string{"schedule", "issue_comment", "workflow_run", "repository_dispatch", "status", "check_run", "check_suite"}

// startedByHand meets no requirement either. But somebody ran it on this code, so it can hold.
const startedByHand = "workflow_dispatch"

// workflows says which runs count for the pull request.
type workflows struct {
	timeline.Workflows
	// own holds the jobs of reviewers, and ownRuns their runs. They count whatever started them.
	own     map[timeline.Job]bool
	ownRuns map[int64]bool
	// ranOn holds the workflows that have a run which counts and was not cancelled, by the trigger with no event.
	ranOn map[timeline.Trigger]bool
	// showsJobs is true where every job is known, and tied to its run.
	showsJobs bool
}

func (j judge) workflows(judged []*Reviewer) workflows {
	w := workflows{Workflows: j.then.Workflows, own: map[timeline.Job]bool{}, ownRuns: map[int64]bool{}, ranOn: map[timeline.Trigger]bool{}}
	for _, r := range judged {
		for _, check := range r.Evidence.Checks {
			w.own[check.Run.Job()], w.ownRuns[check.Run.WorkflowRunID] = true, true
		}
	}
	for _, run := range w.Last {
		if w.counts(run) && run.Event != startedByHand && run.Conclusion != schema.ConclusionCancelled {
			w.ranOn[timeline.TriggerOf(run).AnyEvent()] = true
		}
	}
	w.showsJobs = j.then.IsComplete(schema.SurfaceCheckRuns) && !slices.ContainsFunc(j.then.Checks, func(check *timeline.Post) bool {
		run := check.Run
		return !run.IsStatus && run.WorkflowRunID == 0 && (run.Publisher == account.Actions || run.Publisher == "")
	})
	return w
}

func (w workflows) counts(run schema.WorkflowRun) bool {
	awaitsPermission := run.Conclusion == schema.ConclusionActionRequired && !w.HasJobs[run.ID]
	if awaitsPermission && strings.HasPrefix(run.Event, "pull_request_review") {
		return false
	}
	return !slices.Contains(sideEvents, run.Event)
}

func (w workflows) eventOf(job *timeline.Run) string { return w.ByID[job.WorkflowRunID].Event }

func (w workflows) meetsRequirements(job *timeline.Run) bool {
	event := w.eventOf(job)
	return w.own[job.Job()] || event != startedByHand && !slices.Contains(sideEvents, event)
}

// gaveWay reports whether a run was cancelled and its workflow ran for another event, as when a push's run gives way to the pull request's.
func (w workflows) gaveWay(run schema.WorkflowRun) bool {
	return run.Conclusion == schema.ConclusionCancelled && w.ranOn[timeline.TriggerOf(run).AnyEvent()] &&
		w.Last[timeline.TriggerOf(run)].Conclusion == schema.ConclusionCancelled
}

// states stands in for the jobs of a workflow that have not been made yet, or never were.
func (w workflows) states(checks []*timeline.Post, required requirements) []Check {
	owesRequiredJob := w.owingRequiredJobs(checks, required)
	var states []Check
	for trigger, run := range w.Last {
		check := Check{Name: run.Name, Required: owesRequiredJob[trigger] || required[run.Name] != nil}
		switch {
		case run.Status != schema.RunCompleted && !w.HasRunningJob[run.ID]:
			check = check.in(schema.CheckRunning, fact.Of(fact.WorkflowNotEnded))
		case w.failedWithNoJob(run):
			check = check.in(schema.CheckFailed, fact.Fact{Kind: fact.WorkflowRanNoJob, Conclusion: run.Conclusion})
		default:
			continue
		}
		if !w.counts(run) && !w.ownRuns[run.ID] {
			check = check.setAside(run.Event)
		}
		states = append(states, check)
	}
	return states
}

func (w workflows) failedWithNoJob(run schema.WorkflowRun) bool {
	neverRan := run.Conclusion == schema.ConclusionActionRequired || run.Conclusion == schema.ConclusionStartupFailure
	ended := timeline.Run{Status: run.Status, Conclusion: run.Conclusion}
	return !w.HasJobs[run.ID] && (neverRan || w.showsJobs && ended.Failed() && !w.gaveWay(run))
}

// owingRequiredJobs finds the workflows whose last run lacks a required job that an older run had.
func (w workflows) owingRequiredJobs(checks []*timeline.Post, required requirements) map[timeline.Trigger]bool {
	owing, made := map[timeline.Trigger]bool{}, map[timeline.Job]bool{}
	for _, check := range slices.Backward(checks) {
		name := check.Run.Name
		if run, listed := w.ByID[check.Run.WorkflowRunID]; listed && required[name] != nil {
			trigger := timeline.TriggerOf(run)
			made[check.Run.Job()] = true
			owing[trigger] = owing[trigger] || !made[timeline.Job{WorkflowRun: w.Last[trigger].ID, Name: name}]
		}
	}
	return owing
}
