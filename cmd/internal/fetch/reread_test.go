package fetch

import (
	"net/http"
	"slices"
	"testing"

	"adjudicate/cmd/internal/github/githubtest"
	"adjudicate/schema"
)

func TestFetchStartsOverWhenTheBaseOrTheStateChanges(t *testing.T) {
	for name, change := range map[string]func(*schema.PullRequest){
		"another base branch": func(pr *schema.PullRequest) { pr.BaseRef = "next" },
		"a push to the base":  func(pr *schema.PullRequest) { pr.BaseSHA = sha("c") },
		"closed":              func(pr *schema.PullRequest) { pr.State = schema.StateClosed },
	} {
		pull := githubtest.Pull(1)
		g := serveGitHub(t, pull)
		g.Intercept = func(call githubtest.Call, _ http.ResponseWriter) bool {
			if call.Name == "Recheck" {
				change(&pull.PullRequest)
			}
			return false
		}
		got, want := g.fetch("acme/shop#1").fetched(t).PullRequest, pull.PullRequest
		if got.BaseRef != want.BaseRef || got.BaseSHA != want.BaseSHA || got.State != want.State {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}

func TestAStatusComesWithItsHistoryWhereThatCanMatter(t *testing.T) {
	const merged = 11 // the minute of the merge
	byBot := schema.Text{Author: githubtest.Bot}
	for name, c := range map[string]struct {
		pull   *schema.Snapshot
		lastAt int
		change func(*schema.Snapshot)
		want   int
	}{
		"an open pull request": {githubtest.Pull(1), 6, func(*schema.Snapshot) {}, 2},
		"set again at once":    {githubtest.Pull(1), 5, func(*schema.Snapshot) {}, 2},
		"at once, in other words": {githubtest.Pull(1), 5, func(s *schema.Snapshot) {
			s.Statuses[0].State, s.Statuses[0].Description = schema.StatusSuccess, "Skipped"
		}, 2},
		"set before the merge": {githubtest.Merge(1), 6, func(*schema.Snapshot) {}, 1},
		"set after the merge":  {githubtest.Merge(1), merged + 1, func(*schema.Snapshot) {}, 2},
		"by a bot that commented": {githubtest.Merge(1), 6, func(s *schema.Snapshot) {
			s.Comments = []schema.Comment{{ID: "c", CreatedAt: githubtest.Minute(4), Text: byBot}}
		}, 2},
		"by a bot that reviewed": {githubtest.Merge(1), 6, func(s *schema.Snapshot) { s.Reviews[0].Text = byBot }, 2},
	} {
		c.pull.Statuses = []schema.Status{
			{Context: "ci", State: schema.StatusFailure, CreatedAt: githubtest.Minute(5), Creator: githubtest.Bot},
			{Context: "ci", State: schema.StatusSuccess, CreatedAt: githubtest.Minute(c.lastAt), Creator: githubtest.Bot},
		}
		c.change(c.pull)
		if got := serveGitHub(t, c.pull).fetch("acme/shop#1").fetched(t).Statuses; len(got) != c.want {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}

func TestAFailedJobStaysWhereItIsKnownNotToBeTheGate(t *testing.T) {
	for name, c := range map[string]struct {
		run, job string
		stays    bool
	}{
		"of another run":                        {"78", "lint", true},
		"while the gate's own is not yet shown": {"77", "gate", true},
		"the gate's own earlier attempt":        {"77", "lint", false},
		"where the gate's name is not known":    {"77", "", false},
	} {
		pull, failed := githubtest.Pull(1), githubtest.CheckRun(4, "lint", schema.ConclusionFailure)
		failed.WorkflowRunID = 77
		pull.WorkflowRuns, pull.CheckRuns = []schema.WorkflowRun{{ID: 77, Name: "Gate", Status: schema.RunInProgress}}, append(pull.CheckRuns, failed)
		g := serveGitHub(t, pull)
		g.Env["GITHUB_RUN_ID"], g.Env["GITHUB_JOB"] = c.run, c.job
		got := g.fetch("acme/shop#1").fetched(t).CheckRuns
		if slices.ContainsFunc(got, func(run schema.CheckRun) bool { return run.Name == "lint" }) != c.stays {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}
