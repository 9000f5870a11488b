package adjudicator_test

import (
	"testing"
	"time"

	"adjudicate/schema"
)

func requires(check schema.RequiredCheck) func(*scene) {
	return func(s *scene) { s.RequiredChecks = append(s.RequiredChecks, check) }
}

// ranCI adds a run of the workflow CI for the pull request, with one job for each "name=conclusion".
func ranCI(id int64, conclusion schema.Conclusion, jobs ...string) func(*scene) {
	return func(s *scene) { s.workflow(id, conclusion, jobs...) }
}

func TestWhatMeetsARequirement(t *testing.T) {
	const ok, failed = "MERGE_OK", "DO_NOT_MERGE check_failed"
	onlyTest := func(parts ...func(*scene)) func(*scene) {
		return approved(all(withPolicy("checks: {scope: required}"), requires(schema.RequiredCheck{Name: "test"}), all(parts...)))
	}
	ofApp := func(parts ...func(*scene)) func(*scene) {
		return approved(all(requires(schema.RequiredCheck{Name: "test", AppID: 5}), all(parts...)))
	}
	fromApp := func(id int64) func(*scene) {
		return func(s *scene) { s.check("other", "test", "success", "", "").App.ID = id }
	}
	testPullRequest(t, []example{
		{"a pass beside a job that failed", ok, onlyTest(ranCI(1, "failure", "lint=failure", "test=success"))},
		{"not a skip after a job that failed", failed, onlyTest(ranCI(1, "failure", "lint=failure", "test=skipped"))},
		{"a skip beside another app's failure", ok, onlyTest(checked("a", "lint", "failure", "", 61, 70), checked("b", "test", "skipped", "", 61, 70))},
		{"a pass on a merge, beside a job that failed", ok, onlyTest(merged(ranCI(1, "failure", "lint=failure", "test=success")))},
		{"a pass, while a job that is not required is run again", ok, onlyTest(ranCI(1, "failure", "lint=failure"), ranCI(2, ""), checked("b", "test", "success", "", 61, 70))},
		{"not while a required job is run again beside one that has passed", "DO_NOT_MERGE check_running", onlyTest(requires(schema.RequiredCheck{Name: "lint"}),
			ranCI(1, "success", "lint=success", "test=success"), ranCI(2, "", "lint=success"))},
		{"not while a workflow of that name has no job yet", "DO_NOT_MERGE check_running", onlyTest(requires(schema.RequiredCheck{Name: "CI"}),
			checked("b", "test", "success", "", 61, 70), checked("b", "CI", "success", "", 61, 70), ranCI(1, ""))},
		{"not another app's check", "DO_NOT_MERGE check_missing", ofApp(fromApp(6))},
		{"a check that may be the app's, beside another's", ok, ofApp(checked("acme", "test", "success", "", 61, 70), fromApp(6))},
		{"nothing is missing from a list that was cut", "DO_NOT_MERGE incomplete", ofApp(func(s *scene) { s.Reads[schema.SurfaceStatuses] = schema.ReadTruncated })},
		{"an optional job that was skipped is no second failure", failed, approved(ranCI(1, "failure", "lint=failure", "test=skipped"))},
	})
}

func TestWhichAttemptOfACheckCounts(t *testing.T) {
	const ok, failed, running = "MERGE_OK", "DO_NOT_MERGE check_failed", "DO_NOT_MERGE check_running"
	unlisted := func(s *scene) { s.WorkflowRuns = s.WorkflowRuns[:0] }
	fromApps := func(red, green schema.App) func(*scene) {
		return approved(func(s *scene) {
			s.check("", "test", "failure", "", "").App = &red
			s.check("", "test", "success", "", "").App = &green
		})
	}
	testPullRequest(t, []example{
		{"two apps that are known by their ids", failed, fromApps(schema.App{ID: 5}, schema.App{ID: 6})},
		{"one app, once with its id", ok, fromApps(schema.App{Slug: "ci", ID: 5}, schema.App{Slug: "ci"})},
		{"a listed workflow's newer run", ok, approved(all(ranCI(1, "failure", "test=failure"), ranCI(2, "success", "test=success")))},
		{"a running job of a workflow that is not listed", running, approved(all(ranCI(1, "", "test="), ranCI(2, "success", "test=success"), unlisted))},
		{"a cancelled one", ok, approved(all(ranCI(1, "cancelled", "test=cancelled"), ranCI(2, "success", "test=success"), unlisted))},
		{"a red one, replaced by one with no start", ok, approved(all(ranCI(1, "failure", "test=failure"), ranCI(2, "success", "test=success"), unlisted,
			func(s *scene) { s.CheckRuns[1].StartedAt = time.Time{} }))},
		{"a failure stands while its workflow is queued again", running + " check_failed", approved(all(ranCI(1, "failure", "test=failure"), ranCI(2, "")))},
		{"a failed matrix job that never got its name", failed, approved(all(
			ranCI(1, "cancelled", "test (${{ matrix.os }})=failure"), ranCI(2, "success", "test (linux)=success")))},
		{"a cancelled one in the last run", failed, approved(ranCI(1, "cancelled", "test (${{ matrix.os }})=cancelled"))},
		{"a job that was cancelled in a run that went on", failed, approved(all(ranCI(1, "failure", "test=cancelled"), ranCI(2, "cancelled"),
			func(s *scene) { s.workflowRun("push", schema.ConclusionSuccess) }))},
		{"a conclusion of a check that runs again", running, approved(func(s *scene) { s.check("ci", "test", "success", "", "").Status = schema.RunQueued })},
		{"a red status with no time, beside a green one", failed, approved(func(s *scene) {
			s.Statuses = []schema.Status{{Context: "ci", State: schema.StatusFailure}, {Context: "ci", State: schema.StatusSuccess}}
		})},
		{"a green status with no time, beside a red one", failed, approved(func(s *scene) {
			s.Statuses = []schema.Status{{Context: "ci", State: schema.StatusFailure, CreatedAt: minute(65)}, {Context: "ci", State: schema.StatusSuccess}}
		})},
	})
}

func TestAWorkflowHoldsWithoutAJobOnlyWhereAllJobsAreKnown(t *testing.T) {
	failsWith := func(then func(*scene)) func(*scene) { return approved(all(ranCI(1, "failure"), then)) }
	testPullRequest(t, []example{
		{"the list of checks was cut", "DO_NOT_MERGE incomplete", failsWith(func(s *scene) { s.Reads[schema.SurfaceCheckRuns] = schema.ReadTruncated })},
		{"a check has no app", "MERGE_OK", failsWith(func(s *scene) { s.check("", "test", "success", "", "").App = nil })},
	})
}

func TestWhichStatesOfThePullRequestHoldNothing(t *testing.T) {
	in := func(state schema.MergeState) func(*scene) { return func(s *scene) { s.PullRequest.MergeState = state } }
	testPullRequest(t, []example{
		{"hooks", "MERGE_OK", approved(in(schema.MergeStateHasHooks))},
		{"behind, where the policy asks", "DO_NOT_MERGE merge_state", approved(all(withPolicy("checks: {merge_state: true}"), in(schema.MergeStateBehind)))},
		{"a draft that was merged", "MERGE_OK", approved(merged(func(s *scene) { s.PullRequest.Draft = true }))},
		{"no checks for days, on an open one", "MERGE_OK", approved(all(withPolicy("checks: {ignore: [lint]}"), func(s *scene) { s.FetchedAt = minute(200 * 24 * 60) }))},
	})
}

func TestAGroupExcusesACheckThatDidNotRunToItsEnd(t *testing.T) {
	ended := func(conclusion schema.Conclusion) func(*scene) {
		return approved(all(withPolicy("reviewers: [{name: sql, app: sql, check: SQL}]\nany_of: [[sql, maintainer]]"), checked("sql", "SQL", conclusion, "", 61, 70)))
	}
	testPullRequest(t, []example{{"cancelled", "MERGE_OK", ended("cancelled")}, {"timed out", "MERGE_OK", ended("timed_out")}})
}
