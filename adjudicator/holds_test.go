package adjudicator_test

import (
	"strings"
	"testing"

	"adjudicate/adjudicator"
	"adjudicate/schema"
)

func approved(then func(*scene)) func(*scene) {
	return func(s *scene) {
		s.approve(maintainer, 70)
		then(s)
	}
}

// workflow adds a run of the workflow CI, with one job for each "name=conclusion".
func (s *scene) workflow(id int64, conclusion schema.Conclusion, jobs ...string) *schema.WorkflowRun {
	run := schema.WorkflowRun{ID: id, WorkflowID: 1, Name: "CI", Event: "pull_request", Status: schema.RunQueued, CreatedAt: minute(60)}
	if conclusion != "" {
		run.Status, run.Conclusion, run.CompletedAt = schema.RunCompleted, conclusion, minute(71)
	}
	for _, job := range jobs {
		name, ended, _ := strings.Cut(job, "=")
		s.check("github-actions", name, schema.Conclusion(ended), "", "").WorkflowRunID = id
	}
	s.WorkflowRuns = append(s.WorkflowRuns, run)
	return &s.WorkflowRuns[len(s.WorkflowRuns)-1]
}

func TestWhichChecksHoldAMerge(t *testing.T) {
	testPullRequest(t, []example{
		{"a later skip replaces a cancelled run", "MERGE_OK", approved(func(s *scene) {
			s.workflow(1, "cancelled", "test=cancelled")
			s.workflow(2, "success", "test=skipped")
		})},
		{"a cancelled job that no later run has", "DO_NOT_MERGE check_failed", approved(func(s *scene) {
			s.workflow(1, "cancelled", "test=cancelled")
			s.workflow(2, "success", "lint=success")
		})},
		{"a cancelled matrix job that never got its name", "MERGE_OK", approved(func(s *scene) {
			s.workflow(1, "cancelled", "test (${{ matrix.os }})=cancelled")
			s.workflow(2, "success", "test (linux)=success")
		})},
		{"jobs of one name in workflows that are not listed", "DO_NOT_MERGE check_failed", approved(func(s *scene) {
			s.workflow(1, "failure", "test=failure")
			s.workflow(2, "success", "test=success")
			s.WorkflowRuns = s.WorkflowRuns[:0]
		})},
		{"a job of a workflow that is not listed, run again once it had failed", "MERGE_OK", approved(func(s *scene) {
			s.workflow(1, "failure", "test=failure")
			s.workflow(2, "success", "test=success")
			s.WorkflowRuns = s.WorkflowRuns[:0]
			s.CheckRuns[1].StartedAt, s.CheckRuns[1].CompletedAt = minute(80), minute(90)
		})},
		{"a skip after a cancelled rerun hides no failure", "DO_NOT_MERGE check_failed", approved(func(s *scene) {
			s.workflow(1, "failure", "test=failure")
			s.workflow(2, "cancelled", "test=cancelled")
			s.workflow(3, "success", "test=skipped")
		})},
		{"a workflow whose required job has passed", "MERGE_OK", approved(func(s *scene) {
			s.policy("checks: {scope: required}")
			s.RequiredChecks = append(s.RequiredChecks, schema.RequiredCheck{Name: "test"})
			s.workflow(1, "", "test=success")
		})},
		{"a workflow between two jobs", "DO_NOT_MERGE check_running", approved(func(s *scene) { s.workflow(1, "", "build=success") })},
		{"a queued rerun of a required job", "DO_NOT_MERGE check_running", approved(func(s *scene) {
			s.policy("checks: {scope: required}")
			s.RequiredChecks = append(s.RequiredChecks, schema.RequiredCheck{Name: "test"})
			s.workflow(1, "success", "test=success")
			s.workflow(2, "")
		})},
		{"an ignored required check that never reported", "MERGE_OK", approved(func(s *scene) {
			s.policy("checks: {ignore: [adjudicate]}")
			s.RequiredChecks = append(s.RequiredChecks, schema.RequiredCheck{Name: "adjudicate"})
		})},
		{"a status that fails in the second in which it passed", "DO_NOT_MERGE check_failed", approved(func(s *scene) {
			s.status(actionsBot, 65, "ci", "failure", "")
			s.status(actionsBot, 65, "ci", "success", "")
		})},
		{"a status in a state that is not known", "DO_NOT_MERGE check_failed", approved(func(s *scene) { s.status(actionsBot, 65, "ci", "neutral", "") })},
		{"a bot's check from another app", "DO_NOT_MERGE check_failed", approved(func(s *scene) { s.check("other", "CodeRabbit", "failure", "", "") })},
		{"an ignored reviewer's check", "DO_NOT_MERGE check_running", approved(func(s *scene) {
			s.policy("reviewers: [{name: coderabbit, ignore: true}]")
			s.check("coderabbitai", "CodeRabbit", "", "", "")
		})},
		{"a merge whose required checks are unknown", "DO_NOT_MERGE check_failed", approved(func(s *scene) {
			s.policy("checks: {scope: required}")
			s.mergeAt(100)
			s.Reads[schema.SurfaceRequiredChecks] = schema.ReadForbidden
			s.workflow(1, "failure", "test=failure")
		})},
	})
}

func TestHoldsOnThePullRequest(t *testing.T) {
	testPullRequest(t, []example{
		{"a short --head that fits", "MERGE_OK", approved(func(s *scene) { s.options = append(s.options, adjudicator.Head(head[:7])) })},
		{"a wait that ran out", "DO_NOT_MERGE timed_out", approved(func(s *scene) { s.TimedOut = true })},
		{"a wait that ran out on a reviewer that is not required", "MERGE_OK", approved(func(s *scene) {
			s.policy("reviewers: [{name: maintainer}]")
			s.check("coderabbitai", "CodeRabbit", "", "", "")
			s.TimedOut = true
		})},
		{"no merge state", "DO_NOT_MERGE merge_state", approved(func(s *scene) { s.PullRequest.MergeState = "" })},
		{"two people are needed, and one approves twice", "DO_NOT_MERGE too_few_approvals", approved(func(s *scene) {
			s.policy("approvals: 2")
			s.approve(maintainer, 80)
		})},
		{"two people approve", "MERGE_OK", approved(func(s *scene) {
			s.policy("approvals: 2")
			s.approve(second, 80)
		})},
		{"exempt paths, with files left unread", "DO_NOT_MERGE no_reviewer", func(s *scene) {
			s.policy("exempt: {paths: ['cart/**']}")
			s.Reads[schema.SurfaceFiles] = schema.ReadTruncated
		}},
		{"exempt, and blocked", "DO_NOT_MERGE", func(s *scene) {
			s.policy("exempt: {paths: ['cart/**']}")
			s.review(maintainer, 70, schema.ReviewChangesRequested, head, "")
		}},
		{"a skip outside its paths excuses no group", "DO_NOT_MERGE", approved(func(s *scene) {
			s.policy("reviewers: [{name: sql, app: sql, check: SQL, paths: ['db/**']}]\nany_of: [[sql, codex]]")
			s.check("sql", "SQL", "skipped", "", "")
		})},
		{"a group excuses no failed check", "DO_NOT_MERGE", approved(func(s *scene) {
			s.policy("reviewers: [{name: sql, app: sql, check: SQL}]\nany_of: [[sql, maintainer]]")
			s.check("sql", "SQL", "failure", "", "")
		})},
	})
}

func TestBadArgumentsAreErrorsAndNoVerdict(t *testing.T) {
	s := newScene(t)
	for name, option := range map[string]adjudicator.Option{"head": adjudicator.Head("main"), "expect": adjudicator.Expect("")} {
		if result, err := adjudicator.Adjudicate(&s.Snapshot, nil, option); err == nil || result.Verdict == schema.MergeOK {
			t.Errorf("%s: got %v, %v", name, result.Verdict, err)
		}
	}
	if _, err := adjudicator.Adjudicate(&schema.Snapshot{}, nil); err == nil {
		t.Error("an empty snapshot was judged")
	}
}
