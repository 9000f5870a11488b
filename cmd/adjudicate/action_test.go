package main

import (
	"maps"
	"net/http"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"adjudicate/cmd/internal/github/githubtest"
	"adjudicate/schema"
)

const eventCommit = "github.event.workflow_run.head_sha"

func (r *runner) gate() bool { return r.run("adjudicate-gate", r.t.TempDir()) }

func failing(s *schema.Snapshot) { s.CheckRuns[0].Conclusion = schema.ConclusionFailure }

func unreviewed(s *schema.Snapshot) { s.Reviews = nil }

func overriddenBy(person *schema.Actor) func(*schema.Snapshot) {
	return func(s *schema.Snapshot) {
		failing(s)
		s.Comments = []schema.Comment{{ID: "override", CreatedAt: githubtest.Minute(20), CanPush: new(true), Text: schema.Text{
			Author: person, Association: schema.AssociationMember, Body: "/merge-anyway " + s.PullRequest.HeadSHA + " $(touch hacked) is down",
		}}}
	}
}

func TestTheGatesStatusFollowsTheVerdict(t *testing.T) {
	queued := map[string]string{"github.event.merge_group.head_ref": "refs/heads/gh-readonly-queue/$(exit)/pr-1-abc", "github.event.merge_group.head_sha": githubtest.Commit("e")}
	for _, c := range []struct {
		change  func(*schema.Snapshot)
		context map[string]string
		want    string
	}{
		{func(*schema.Snapshot) {}, nil, "success MERGE_OK"},
		{unreviewed, nil, "pending DO_NOT_MERGE: no_reviewer"},
		{func(s *schema.Snapshot) { s.CheckRuns[0] = githubtest.CheckRun(1, "test", "") }, nil, "pending DO_NOT_MERGE: check_running"},
		{func(s *schema.Snapshot) { unreviewed(s); failing(s) }, nil, "failure DO_NOT_MERGE: check_failed, no_reviewer"},
		{func(s *schema.Snapshot) { s.Reviews[0].State = schema.ReviewChangesRequested }, nil, "failure DO_NOT_MERGE: changes_requested"},
		{overriddenBy(githubtest.Maintainer), nil, "success Overridden by maintainer. DO_NOT_MERGE: check_failed"},
		{overriddenBy(githubtest.Author), nil, "failure DO_NOT_MERGE: check_failed"},
		{failing, map[string]string{"vars.ADJUDICATE_WARN_ONLY": "true"}, "success Warning only. DO_NOT_MERGE: check_failed"},
		{unreviewed, queued, "failure DO_NOT_MERGE: no_reviewer"},
	} {
		pull := githubtest.Pull(1)
		c.change(pull)
		r := newRunner(t, pull, githubtest.Pull(2))
		r.context[eventCommit] = pull.PullRequest.HeadSHA
		maps.Copy(r.context, c.context)
		succeeded := r.gate()
		got := r.statuses(evaluate("github.event.merge_group.head_sha || "+eventCommit, r.context))
		if !succeeded || !strings.HasPrefix(got, "pending Being judged | "+c.want) || !strings.Contains(r.summary, "acme/shop") || r.Count("PullRequest") != 1 {
			t.Errorf("got %q, want %q, after %v\n%s", got, c.want, r.Calls, r.log)
		}
	}
}

func TestACommitPassesOnlyWhereEveryPullRequestWithThatHeadDoes(t *testing.T) {
	overridden, twin := githubtest.Pull(1), githubtest.Pull(1)
	overriddenBy(githubtest.Maintainer)(overridden)
	failing(twin)
	twin.PullRequest.Number = 2
	r := newRunner(t, overridden, twin)
	r.context["github.event.issue.number"] = "1"
	if !r.gate() || !strings.HasSuffix(r.statuses(twin.PullRequest.HeadSHA), "| failure DO_NOT_MERGE: check_failed") {
		t.Errorf("%s\n%s", r.statuses(twin.PullRequest.HeadSHA), r.log)
	}
}

func TestAScheduledRunJudgesAllButDraftsAndWritesOnlyWhatChanged(t *testing.T) {
	r := newRunner(t, githubtest.Pull(1), githubtest.Pull(2), githubtest.Pull(3))
	r.Pulls[2].PullRequest.Draft = true
	first := r.gate()
	failing(r.Pulls[1])
	if !first || !r.gate() {
		t.Error(r.log)
	}
	for i, want := range []string{"success MERGE_OK", "success MERGE_OK | failure DO_NOT_MERGE: check_failed", ""} {
		if got := r.statuses(r.Pulls[i].PullRequest.HeadSHA); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestARunThatReachesNoVerdictLeavesAnErrorInPlaceOfAPass(t *testing.T) {
	for name, spoil := range map[string]func(*runner){
		"another digest":      func(r *runner) { r.context["vars.ADJUDICATE_SHA256"] = strings.Repeat("0", 64) },
		"no digest":           func(r *runner) { r.context["vars.ADJUDICATE_SHA256"] = "" },
		"no download":         func(r *runner) { r.refused = "release" },
		"no list":             func(r *runner) { r.refused = "pulls" },
		"an incomplete fetch": func(r *runner) { r.Refuse("branches/main", http.StatusForbidden, `{"message": "##[error]forged"}`) },
	} {
		r := newRunner(t, githubtest.Pull(1))
		head := r.Pulls[0].PullRequest.HeadSHA
		r.context[eventCommit] = head
		r.write(filepath.Join(r.stub, head), "success MERGE_OK\n")
		spoil(r)
		if r.gate() || !strings.HasSuffix(r.statuses(head), "| error Could not be judged; see the run") {
			t.Errorf("%s: %s\n%s", name, r.statuses(head), r.log)
		}
		fetched := name == "an incomplete fetch"
		if len(r.Calls) > 0 != fetched || strings.Contains(r.log, "forged") != fetched {
			t.Errorf("%s: the program sent %v\n%s", name, r.Calls, r.log)
		}
		if !strings.Contains(r.obeyed(), "::error::Not every") || strings.Contains(r.obeyed(), "forged") {
			t.Errorf("%s: the runner obeys\n%s", name, r.obeyed())
		}
	}
}

func TestAnEventOnNoPullRequestDownloadsAndSetsNothing(t *testing.T) {
	r := newRunner(t, githubtest.Pull(1))
	r.context["github.event.sha"], r.refused = githubtest.Commit("e"), "release"
	if !r.gate() || r.statuses(githubtest.Commit("e")) != "" {
		t.Error(r.log)
	}
}

func (r *runner) git(script string) string {
	r.t.Helper()
	command := exec.CommandContext(r.t.Context(), "bash", "-ec", script)
	command.Dir, command.Env = r.stub, []string{"PATH=" + r.path, "HOME=" + r.stub}
	output, err := command.CombinedOutput()
	if err != nil {
		r.t.Fatalf("%s: %v\n%s", script, err, output)
	}
	return string(output)
}

func TestTheWeeklyJobKeepsItsRecordsAndAuditsUnderTheDefaultBranchsPolicy(t *testing.T) {
	r := newRunner(t, githubtest.Merge(1), githubtest.Merge(2))
	r.Pulls[1].Policy, r.Pulls[1].PullRequest.BaseSHA = &schema.Policy{Approvals: 1}, githubtest.Commit("d")
	r.context["inputs.since"] = "2026-09-01"
	r.git(`git init -q code; touch code/main.go; git -C code add .; git -C code -c user.name=dev -c user.email=dev@example.com commit -qm Start
		git clone -q --bare code origin`)
	weekly := func() bool {
		return r.run("adjudicate-weekly", filepath.Dir(tempFile(t, ".adjudicate.yaml", "approvals: 2\n")))
	}
	if !weekly() || r.summary == "" {
		t.Fatal(r.log)
	}
	const files = "README.md audit.html ledger.csv merges/acme.shop.1.json merges/acme.shop.2.json merges/adjudicate-listing.json"
	if got := strings.Fields(r.git("git -C origin ls-tree -r --name-only adjudicate-records")); strings.Join(got, " ") != files {
		t.Errorf("the branch holds %v", got)
	}
	if rows := r.git("git -C origin show adjudicate-records:ledger.csv"); !strings.Contains(rows, "/pull/1") || strings.Count(rows, "too_few_approvals") != 1 {
		t.Errorf("only the merge with no policy of its own needs two approvals:\n%s", rows)
	}

	r.Pulls = append(r.Pulls, githubtest.Merge(3))
	r.Refuse("branches/main", http.StatusForbidden, "{}")
	if weekly() || r.git("git -C origin rev-list --count adjudicate-records; git -C origin cat-file -t adjudicate-records:merges/acme.shop.3.json") != "2\nblob\n" {
		t.Errorf("a failed fetch must fail the job, and keep what it saved:\n%s", r.log)
	}
}

func TestTheDefaultPolicyIsRefusedWhereItIsEmptyInvalidOrOfNoUse(t *testing.T) {
	policy := tempFile(t, "policy.yaml", "approvals: 2\n")
	adjudicate(t, "audit", exampleMerges, "--default-policy=").expect(t, statusBadInput, "--default-policy")
	adjudicate(t, "audit", exampleMerges, "--default-policy", policy, "--policy", policy).expect(t, statusBadInput, "give one of them")
	adjudicate(t, "audit", exampleMerges, "--default-policy", tempFile(t, "p.yaml", "aprovals: 2\n")).expect(t, statusBadInput, "p.yaml: line 1")
}
