package verdict

import (
	"cmp"
	"slices"
	"strconv"
	"time"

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
	// Caveat is what a reader should know of a check that holds nothing.
	Caveat fact.Fact
}

func (c Check) in(state schema.CheckState, facts ...fact.Fact) Check {
	c.State, c.Facts = state, facts
	return c
}

// setAside is for a run that GitHub does not count for the pull request.
func (c Check) setAside(event string) Check {
	if c.State == schema.CheckFailed && slices.Contains(sideEvents, event) {
		c.Caveat = fact.Fact{Kind: fact.SideRunFailed, Name: c.Name, Words: event}
	}
	c.Required = false
	return c.in(schema.CheckIgnored, fact.Fact{Kind: fact.StartedBySideEvent, Words: event})
}

// requirements holds GitHub's required checks by their name.
type requirements map[string][]schema.RequiredCheck

func (j judge) checkStates(ordinary []*timeline.Post, judged []*Reviewer) []Check {
	required := requirements{}
	for _, check := range j.then.Snapshot.RequiredChecks {
		required[check.Name] = append(required[check.Name], check)
	}
	runs, failsOnBase, failedJobs := j.workflows(judged), j.failsOnBase(), j.failedJobs(ordinary)
	var checks []Check
	for _, post := range ordinary {
		job := post.Run
		check := stateOf(post, required[job.Name], failsOnBase)
		switch {
		case slices.Contains(sideEvents, runs.eventOf(job)):
			check = check.setAside(runs.eventOf(job))
		case job.Cancelled() && runs.gaveWay(runs.ByID[job.WorkflowRunID]):
			check = check.in(schema.CheckUnavailable, fact.Of(fact.GaveWay))
		case check.Required && job.Skipped() && failedJobs[job.WorkflowRunID] != "":
			check = check.in(schema.CheckFailed, fact.About(fact.SkippedAfterFailure, failedJobs[job.WorkflowRunID]))
		case check.Required && job.Skipped():
			check.Caveat = fact.About(fact.RequiredCheckSkipped, job.Name)
		}
		checks = append(checks, check)
	}
	checks = slices.Concat(checks, runs.states(j.then.Checks, required), j.missingChecks(runs))
	slices.SortFunc(checks, func(a, b Check) int {
		return cmp.Or(cmp.Compare(a.Name, b.Name), cmp.Compare(a.State, b.State), cmp.Compare(a.URL, b.URL),
			slices.CompareFunc(a.Facts, b.Facts, func(a, b fact.Fact) int {
				return cmp.Or(cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Conclusion, b.Conclusion), cmp.Compare(a.Name, b.Name))
			}), order.FalseFirst(a.Required, b.Required))
	})
	for i, check := range checks {
		if j.policy.IgnoresCheck(check.Name) || !j.inScope(check) {
			checks[i].State, checks[i].Caveat = schema.CheckIgnored, fact.Fact{}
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

// failedJobs names, for each workflow run, a job of it that failed and is not ignored.
func (j judge) failedJobs(ordinary []*timeline.Post) map[int64]string {
	failed := map[int64]string{}
	for _, check := range ordinary {
		if job := check.Run; job.WorkflowRunID != 0 && job.Failed() && !j.policy.IgnoresCheck(job.Name) {
			failed[job.WorkflowRunID] = job.Name
		}
	}
	return failed
}

// requiredChecksAreGone reports whether a merge had required checks, and GitHub may have dropped all of them since.
func (j judge) requiredChecksAreGone() bool {
	counts := func(check schema.RequiredCheck) bool { return !j.policy.IgnoresCheck(check.Name) }
	return j.then.HasNoChecksAfter(shortestRetention) && j.policy.Checks.Scope != schema.ScopeNone &&
		slices.ContainsFunc(j.then.Snapshot.RequiredChecks, counts)
}

// GitHub keeps checks for as long as the repository says: 90 days by default, and at least one.
const shortestRetention = 24 * time.Hour

// failsOnBase has an entry for each check of the base branch.
func (j judge) failsOnBase() map[string]bool {
	fails := map[string]bool{}
	for _, check := range j.then.Snapshot.BaseChecks {
		run := timeline.Run{Status: schema.RunCompleted, Conclusion: check.Conclusion}
		fails[check.Name] = fails[check.Name] || run.Failed()
	}
	return fails
}

func stateOf(post *timeline.Post, required []schema.RequiredCheck, failsOnBase map[string]bool) Check {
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

func (j judge) missingChecks(runs workflows) []Check {
	if j.then.PullRequest.State != schema.StateOpen || len(j.then.Incomplete(schema.SurfaceCheckRuns, schema.SurfaceStatuses)) > 0 {
		return nil
	}
	reported := map[schema.RequiredCheck]bool{}
	unverifiable, uncounted := map[string]bool{}, map[string]string{}
	for _, check := range j.then.Checks {
		run := check.Run
		if !runs.meetsRequirements(run) {
			uncounted[run.Name] = runs.eventOf(run)
			continue
		}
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
		} else if event := uncounted[required.Name]; event != "" {
			what = fact.Fact{Kind: fact.CheckOnlyOfSideEvent, Words: event}
		}
		reported[required] = true
		missing = append(missing, Check{Name: required.Name, Required: true}.in(schema.CheckMissing, what))
	}
	return missing
}
