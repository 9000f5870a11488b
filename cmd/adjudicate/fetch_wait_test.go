package main

import (
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"adjudicate/schema"
)

// after changes the pull request once so much of a wait has passed.
func (g *fakeGitHub) after(length time.Duration, change func()) {
	due := g.now.Add(length)
	g.intercept = func(apiCall, http.ResponseWriter) bool {
		if !g.now.Before(due) {
			change()
		}
		return false
	}
}

func (g *fakeGitHub) waited() (total time.Duration) {
	for _, length := range g.sleeps {
		total += length
	}
	return total
}

func TestAWaitPollsCheaplyWithBackOffUntilTheCheckEnds(t *testing.T) {
	pull := servedPull(1)
	pull.Statuses = []schema.Status{{Context: "build", State: schema.StatusPending}}
	g := serveGitHub(t, pull)
	g.after(3*time.Minute, func() { pull.Statuses[0].State = schema.StatusSuccess })
	got := g.fetch("acme/shop#1", "--wait", "20m")
	invocation{args: []string{"-"}, stdin: got.stdout}.run(t).expect(t, statusOK, "MERGE_OK")
	if g.count("PullRequest") != 2 || g.waited() > 3*time.Minute+longestPause || !slices.IsSorted(g.sleeps) || g.sleeps[0] == slices.Max(g.sleeps) {
		t.Errorf("it sent %v, and slept %v", g.calls, g.sleeps)
	}
	if got.stderr != "adjudicate: waiting for build\n" {
		t.Errorf("it said %q", got.stderr)
	}
}

func TestTimeUpIsMarkedAndIsNoPass(t *testing.T) {
	pull := servedPull(1)
	pull.CheckRuns[0] = servedRun(1, "test", "")
	g := serveGitHub(t, pull)
	got := g.fetch("acme/shop#1", "--wait", "90s")
	got.expect(t, statusOK, `"timed_out": true`, "gave up after 1m30s, still waiting for test")
	invocation{args: []string{"-"}, stdin: got.stdout}.run(t).expect(t, statusRefused)
	if g.waited() != 90*time.Second {
		t.Errorf("it waited %s", g.waited())
	}
}

func TestWhatAWaitIsFor(t *testing.T) {
	const own = "reviewers:\n  - {name: helper, login: 'helper[bot]', marker: '^Reviewed', refusal: '^Out of credits'}\n"
	running := func(s *schema.Snapshot) { s.CheckRuns = append(s.CheckRuns, servedRun(2, "e2e", "")) }
	failing := func(s *schema.Snapshot) { running(s); s.CheckRuns[0].Conclusion = schema.ConclusionFailure }
	rejected := func(s *schema.Snapshot) { running(s); s.Reviews[0].State = schema.ReviewChangesRequested }
	missing := func(s *schema.Snapshot) { s.RequiredChecks = []schema.RequiredCheck{{Name: "e2e"}} }
	says := func(body string) func(*schema.Snapshot) {
		return func(s *schema.Snapshot) {
			s.Comments = []schema.Comment{{ID: "c", CreatedAt: servedTime(9), Text: schema.Text{Author: servedBot, Body: body}}}
		}
	}
	for name, c := range map[string]struct {
		change func(*schema.Snapshot)
		args   string
		waits  bool
	}{
		"a failing check":                     {failing, "", false},
		"a failing check, in phase reviews":   {failing, "--phase reviews", true},
		"a block":                             {rejected, "", false},
		"a block, in phase reviews":           {rejected, "--phase reviews", true},
		"a conflict":                          {func(s *schema.Snapshot) { running(s); s.PullRequest.MergeState = schema.MergeStateDirty }, "", false},
		"a closed pull request":               {func(s *schema.Snapshot) { running(s); s.PullRequest.State = schema.StateClosed }, "--phase reviews", false},
		"a required check long missing":       {missing, "", false},
		"a required check just after a push":  {func(s *schema.Snapshot) { missing(s); s.FetchedAt = servedTime(10) }, "", true},
		"an unknown merge state":              {func(s *schema.Snapshot) { s.PullRequest.MergeState = schema.MergeStateUnknown }, "", true},
		"an expected reviewer that is silent": {says("Hello"), "--expect coderabbit", true},
		"a reviewer that has finished":        {says("Reviewed"), "--policy -", false},
		"a reviewer that has refused":         {says("Out of credits"), "--policy -", false},
		"a stale approval":                    {func(s *schema.Snapshot) { s.Reviews[0].Commit = strings.Repeat("c", 40) }, "--expect maintainer", true},
		"a request of someone not required":   {func(s *schema.Snapshot) { s.ReviewRequests = []*schema.Actor{servedBot} }, "--phase reviews", false},
	} {
		pull := servedPull(1)
		c.change(pull)
		args := append([]string{"acme/shop#1", "--wait", "3s"}, strings.Fields(c.args)...)
		if i := slices.Index(args, "-"); i >= 0 {
			args[i] = tempFile(t, "policy.yaml", own)
		}
		g := serveGitHub(t, pull)
		if got := g.fetch(args...); got.fetched(t).TimedOut != c.waits || (g.waited() > 0) != c.waits {
			t.Errorf("%s: it waited %s\n%s", name, g.waited(), got.stderr)
		}
	}
}

func TestAWaitEndsAtOnceForAGapARateLimitOrCtrlC(t *testing.T) {
	pull := servedPull(1)
	pull.CheckRuns[0] = servedRun(1, "test", "")
	g := serveGitHub(t, pull)
	g.refuse("branches/main", http.StatusForbidden, "{}")
	g.fetch("acme/shop#1", "--wait", "1h").expectGaps(t, schema.ReadForbidden, "contents: read", schema.SurfaceRequiredChecks)

	g.intercept = func(call apiCall, w http.ResponseWriter) bool {
		return call.Name == "Pulse" && g.count("Pulse") > 1 && answer(w, http.StatusTooManyRequests, "")
	}
	if g.fetch("acme/shop#1", "--wait", "1h").expect(t, statusIO, "rate limit"); g.count("Pulse") != 2 {
		t.Errorf("it sent %v", g.calls)
	}
	g.after(time.Second, func() { g.cancel() })
	g.fetch("acme/shop#1", "--wait", "1h").expect(t, statusIO, "interrupted")
}
