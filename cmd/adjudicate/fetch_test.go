package main

import (
	"bytes"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"adjudicate/cmd/internal/github/githubtest"
	"adjudicate/schema"
)

type fakeGitHub struct {
	*githubtest.Server
	t *testing.T
}

func serveGitHub(t *testing.T, pulls ...*schema.Snapshot) fakeGitHub {
	return fakeGitHub{githubtest.Serve(t, pulls...), t}
}

// fetch runs the command with a clock that leaps at each look, so that a short wait is over at once.
func (g fakeGitHub) fetch(args ...string) outcome {
	var stdout, stderr bytes.Buffer
	env, now := invocation{env: g.Env}.environment(g.t, &stdout, &stderr), githubtest.Minute(5000)
	env.now = func() time.Time {
		now = now.Add(time.Minute)
		return now
	}
	status := run(append([]string{"fetch"}, args...), env)
	return outcome{status, stdout.String(), stderr.String()}
}

func contentOf(t *testing.T, path ...string) string {
	t.Helper()
	content, err := os.ReadFile(filepath.Join(path...))
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

func TestTheSnapshotOfAMergeIsReplacedOnlyWithForce(t *testing.T) {
	merge, path := githubtest.Merge(1), filepath.Join(t.TempDir(), "pr.json")
	g := serveGitHub(t, merge, githubtest.Pull(2))
	g.fetch("acme/shop#2", "-o", path).expect(t, statusOK)
	g.fetch("acme/shop#1", "-o", path).expect(t, statusOK)
	merge.PullRequest.Title = "Changed since"
	g.fetch("acme/shop#1", "-o", path).expect(t, statusBadInput, "--force")
	if strings.Contains(contentOf(t, path), "Changed since") {
		t.Error("it was replaced without --force")
	}
	g.fetch("acme/shop#1", "-o", path, "--force").expect(t, statusOK)
	if !strings.Contains(contentOf(t, path), "Changed since") {
		t.Error("it was not replaced with --force")
	}
}

func TestFetchRefusesWrongUsageBeforeAnyRequest(t *testing.T) {
	g := serveGitHub(t, githubtest.Pull(1))
	for args, want := range map[string]string{
		"":                           "no pull request",
		"513":                        "which repository?",
		"-R acme/shop":               "which pull request?",
		"acme/shop#1 -R acme/api":    "another repository",
		"acme/shop#1 --wait=-1s":     "--wait needs",
		"acme/shop#1 --dir d":        "need --merged-since or --open",
		"1 -R acme/shop -R acme/api": "need --merged-since or --open",
		"-R acme/shop --open":        "need --dir",
		"-R shop --open --dir d":     `-R: "shop" is no repository`,
		"acme/shop#1 --open --dir d": "for one snapshot",
		"-R acme/shop --open --merged-since 1d --dir d":                 "cannot go with",
		"-R acme/shop --merged-since soon --dir d":                      `--merged-since: "soon" is not a date`,
		"-R acme/shop --merged-since 1d --merged-until 2d --dir d":      "later than --merged-until",
		"acme/shop#1 --wait 1m --policy " + filepath.Join("no", "file"): filepath.Join("no", "file"),
	} {
		g.fetch(strings.Split(args, " ")...).expect(t, statusBadInput, want)
		if len(g.Calls) > 0 {
			t.Errorf("%s sent %v", args, g.Calls)
		}
	}
	adjudicate(t, "fetch", "--help").expect(t, statusOK, "--merged-since", "--wait", "Examples:")
}

func TestTheRepositoryAndTheNumberComeFromFlagsAndVariables(t *testing.T) {
	g := serveGitHub(t, githubtest.Pull(1), githubtest.Pull(2))
	g.Env["GITHUB_REPOSITORY"], g.Env["GITHUB_REF"] = "acme/shop", "refs/pull/2/merge"
	g.fetch().expect(t, statusOK, `"number": 2`)
	g.Env["GH_REPO"] = "acme/api"
	g.fetch("1").expect(t, statusIO, "acme/api#1")
	g.fetch("#1", "-R", "acme/shop").expect(t, statusOK, `"number": 1`)
}

func TestTheWindowTheBaseAndTheRepositoriesChooseTheMerges(t *testing.T) {
	g, dir := serveGitHub(t), t.TempDir()
	for i, at := range []string{"08-31T23:59:59", "09-01T00:00:00", "09-02T23:59:59", "09-03T00:00:00", "09-02T12:00:00", "09-02T12:00:00"} {
		g.Pulls = append(g.Pulls, githubtest.Merge(1+i))
		g.Pulls[i].PullRequest.MergedAt, _ = time.Parse(time.RFC3339, "2026-"+at+"Z")
	}
	g.Pulls[4].PullRequest.BaseRef, g.Pulls[5].PullRequest.Repo = "next", "acme/api"
	g.fetch(strings.Fields("-R acme/shop -R acme/gone -R acme/api -R acme/shop --base main --merged-since 2026-09-01 --merged-until 2026-09-02 --dir="+dir)...).
		expect(t, statusIO, "3 merged, 3 saved", "listing the pull requests of acme/gone")
	for _, name := range []string{"acme.shop.2.json", "acme.shop.3.json", "acme.api.6.json"} {
		if _, err := os.Stat(filepath.Join(dir, name)); err != nil {
			t.Error(err)
		}
	}
}

func TestAWaitGoesByTheFlagsAndItsEndIsNoPass(t *testing.T) {
	rejected := githubtest.Pull(2)
	rejected.Reviews[0].State, rejected.CheckRuns[0] = schema.ReviewChangesRequested, githubtest.CheckRun(1, "test", "")
	g := serveGitHub(t, githubtest.Pull(1), rejected)
	policy := tempFile(t, "policy.yaml", "reviewers:\n  - {name: coderabbit}\n")
	for _, flag := range []string{"--expect=coderabbit", "--policy=" + policy} {
		got := g.fetch("acme/shop#1", "--wait", "1s", flag)
		got.expect(t, statusOK, `"timed_out": true`, "still waiting for coderabbit", "are not stored")
		invocation{args: []string{"-", flag}, stdin: got.stdout}.run(t).expect(t, statusRefused)
	}
	g.fetch("acme/shop#2", "--wait", "1s", "--phase", "reviews").expect(t, statusOK, "still waiting for test")
	if got := g.fetch("acme/shop#2", "--wait", "1s"); got.stderr != "" {
		t.Errorf("it went on after a block: %s", got.stderr)
	}
	g.fetch("acme/shop#1", "--expect", "coderabbit").expect(t, statusOK, "only tell --wait")
}

func TestWhatCouldNotBeReadIsStatus3AndStillWritten(t *testing.T) {
	g, dir := serveGitHub(t, githubtest.Merge(1)), t.TempDir()
	g.Refuse("branches/main", http.StatusForbidden, "{}")
	g.fetch("acme/shop#1").expect(t, statusIO, `"required_checks": "forbidden"`, "the snapshot is incomplete")
	g.fetch("-R", "acme/shop", "--merged-since", "90d", "--dir", dir).expect(t, statusIO, "0 saved, this 1 failed")
	g.fetch("-R", "acme/gone", "--open", "--dir", dir).expect(t, statusIO, "listing the pull requests of acme/gone")
}

func TestABaseBranchsPolicyThatNamesNoKnownReviewerIsRefused(t *testing.T) {
	g := serveGitHub(t, githubtest.Pull(1))
	g.Refuse("Details", http.StatusOK, `{"data": {"repository": {"base": {}, "policy": {"text": "reviewers: [{name: coderabit}]"}}}}`)
	g.fetch("acme/shop#1").expect(t, statusBadInput, "policy is invalid", "coderabit")
}

func TestOpenAndForceReachABulkFetch(t *testing.T) {
	g, dir := serveGitHub(t, githubtest.Merge(1), githubtest.Pull(2), githubtest.Pull(3)), t.TempDir()
	g.fetch("-R", "acme/shop", "--open", "--dir", dir).expect(t, statusOK, "2 open, 2 saved")
	g.Calls = nil
	for range 2 {
		g.fetch("-R", "acme/shop", "--merged-since", "90d", "--dir", dir, "--force").expect(t, statusOK, "1 merged, 1 saved")
	}
	if g.Count("PullRequest") != 2 {
		t.Errorf("it sent %v", g.Calls)
	}
}
