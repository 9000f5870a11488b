package adjudicator_test

import (
	"testing"

	"adjudicate/schema"
)

// workflowRun adds a run of the workflow CI. With no conclusion it is still running.
func (s *scene) workflowRun(event string, conclusion schema.Conclusion) int64 {
	s.lastID++
	run := schema.WorkflowRun{ID: s.lastID, WorkflowID: 1, Name: "CI", Event: event, Status: schema.RunCompleted, Conclusion: conclusion}
	if conclusion == "" {
		run.Status = schema.RunInProgress
	}
	s.WorkflowRuns = append(s.WorkflowRuns, run)
	return run.ID
}

func (s *scene) jobOf(run int64, name string, conclusion schema.Conclusion) *schema.CheckRun {
	job := s.check("github-actions", name, conclusion, "", "")
	job.WorkflowRunID = run
	return job
}

func TestWhichWorkflowRunsCount(t *testing.T) {
	const ok, failed = "MERGE_OK", "DO_NOT_MERGE check_failed"
	const cancelled, success, failure = schema.ConclusionCancelled, schema.ConclusionSuccess, schema.ConclusionFailure
	required := func(event string) func(*scene) {
		return approved(func(s *scene) {
			s.RequiredChecks = []schema.RequiredCheck{{Name: "test"}}
			s.jobOf(s.workflowRun(event, success), "test", success)
		})
	}
	cancelledBeside := func(event string, conclusion schema.Conclusion) func(*scene) {
		return approved(func(s *scene) {
			s.jobOf(s.workflowRun("push", cancelled), "test", cancelled)
			s.workflowRun(event, conclusion)
		})
	}
	testPullRequest(t, []example{
		{"a requirement, met by a pull request's run", ok, required("pull_request")},
		{"not by a comment's", "DO_NOT_MERGE check_missing", required("issue_comment")},
		{"but by a reviewer's own", ok, func(s *scene) {
			required("issue_comment")(s)
			s.policy("reviewers: [{name: tests, check: test, app: github-actions}]")
		}},
		{"a reviewer's own run that has not ended", "DO_NOT_MERGE check_running", approved(func(s *scene) {
			s.policy("reviewers: [{name: tests, check: test, app: github-actions}]")
			s.jobOf(s.workflowRun("issue_comment", ""), "test", success)
		})},
		{"a pull request's run that awaits permission", failed, approved(func(s *scene) { s.workflowRun("pull_request", schema.ConclusionActionRequired) })},
		{"a review's run that fails with no job", failed, approved(func(s *scene) { s.workflowRun("pull_request_review", failure) })},
		{"no job is known, since jobs are not tied to runs", ok, approved(func(s *scene) { s.workflowRun("pull_request", failure); s.jobOf(0, "test", success) })},
		{"no job, beside a status and another app's check", failed, approved(func(s *scene) {
			s.workflowRun("pull_request", failure)
			s.status(nil, 65, "deploy", schema.StatusSuccess, "")
			s.check("acme-ci", "lint", success, "", "")
		})},
		{"one that could not start, although jobs are not tied to runs", failed, approved(func(s *scene) {
			s.workflowRun("pull_request", schema.ConclusionStartupFailure)
			s.jobOf(0, "test", success)
		})},
		{"one that awaits permission, although jobs are not tied to runs", failed, approved(func(s *scene) {
			s.workflowRun("pull_request", schema.ConclusionActionRequired)
			s.jobOf(0, "test", success)
		})},
		{"cancelled for the pull request's run", ok, cancelledBeside("pull_request", success)},
		{"cancelled beside a scheduled run", failed, cancelledBeside("schedule", success)},
		{"cancelled beside one started by hand", failed, cancelledBeside("workflow_dispatch", success)},
		{"cancelled for both events", failed + " check_failed", cancelledBeside("pull_request", cancelled)},
		{"a job that failed before its run gave way", failed, approved(func(s *scene) {
			s.jobOf(s.workflowRun("push", cancelled), "test", failure)
			s.workflowRun("pull_request", success)
		})},
		{"a required check, skipped after an ignored job failed", ok, approved(func(s *scene) {
			s.policy("checks: {ignore: [lint]}")
			s.RequiredChecks = []schema.RequiredCheck{{Name: "test"}}
			run := s.workflowRun("pull_request", failure)
			s.jobOf(run, "lint", failure)
			s.jobOf(run, "test", schema.ConclusionSkipped)
		})},
	})
}

func TestAMergeWhoseRequiredChecksAreGone(t *testing.T) {
	merged := func(policy string, fetchedAt int) func(*scene) {
		return approved(func(s *scene) {
			s.policy(policy)
			s.mergeAt(100)
			s.FetchedAt, s.RequiredChecks = minute(fetchedAt), []schema.RequiredCheck{{Name: "test"}}
		})
	}
	const days = 24 * 60
	testPullRequest(t, []example{
		{"days later", "DO_NOT_MERGE incomplete", merged("{}", 2*days)},
		{"at once", "MERGE_OK", merged("{}", 200)},
		{"ignored", "MERGE_OK", merged("checks: {ignore: [test]}", 2*days)},
		{"out of scope", "MERGE_OK", merged("checks: {scope: none}", 2*days)},
	})
}

func TestAJobThatIsNamedAfterABot(t *testing.T) {
	running := func(policy, name string) func(*scene) {
		return approved(func(s *scene) { s.policy(policy); s.jobOf(0, name, "") })
	}
	const optional = "reviewers: [{name: pr-agent, required: false}, {name: maintainer}]"
	testPullRequest(t, []example{
		{"a long name, of an optional bot", "DO_NOT_MERGE check_running", running(optional, "unit tests (pr-agent)")},
		{"a short name, of an optional bot", "MERGE_OK", running(optional, "pr_agent_job")},
	})
}

func TestAReviewersJobFromAnEarlierPullRequest(t *testing.T) {
	began := func(event string, at int) func(*scene) {
		return func(s *scene) {
			s.policy("reviewers: [{name: sql, check: SQL, app: github-actions}]")
			s.jobOf(s.workflowRun(event, schema.ConclusionSuccess), "SQL", schema.ConclusionSuccess).StartedAt = minute(at)
		}
	}
	testReviewer(t, "sql", []example{
		{"before it was opened", "UNEARNED stale", began("pull_request", -10)},
		{"before it was opened, for its target", "UNEARNED stale", began("pull_request_target", -10)},
		{"afterwards", "EARNED_PASS", began("pull_request", 61)},
	})
}

func TestAWorkflowsReviewIsAWelcomeOnlyIfItSaysNothing(t *testing.T) {
	actions := bot("github-actions")
	testReviewer(t, "github-actions[bot]", []example{
		{"a greeting", "absent", func(s *scene) { s.review(actions, 70, schema.ReviewCommented, head, "Welcome!") }},
		{"a request for changes", "BLOCKED changes_requested", func(s *scene) { s.review(actions, 70, schema.ReviewChangesRequested, head, "Welcome!") }},
		{"a thread", "BLOCKED open_findings comment_only [major/open]", func(s *scene) { s.thread(s.review(actions, 70, schema.ReviewCommented, head, ""), "High: it leaks.") }},
		{"a refusal", "UNEARNED refused", func(s *scene) { s.review(actions, 70, schema.ReviewCommented, head, "Unable to review this change.") }},
	})
}
