package fetch

import (
	"cmp"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"adjudicate/cmd/internal/github/githubtest"
	"adjudicate/cmd/internal/judge"
	"adjudicate/schema"
)

// after changes the pull request once so much of a wait has passed.
func (g *fakeGitHub) after(length time.Duration, change func()) {
	due := g.now.Add(length)
	g.Intercept = func(githubtest.Call, http.ResponseWriter) bool {
		if !g.now.Before(due) {
			change()
		}
		return false
	}
}

// waitFlags stand for --phase, --policy and --expect.
type waitFlags struct {
	phase  Phase
	policy *schema.Policy
	expect []string
}

func (g *fakeGitHub) wait(limit time.Duration, flags waitFlags) outcome {
	return g.one(Target{PR: new("acme/shop#1")}, Wait{Limit: limit, Phase: cmp.Or(flags.phase, PhaseChecks), Judge: judge.Judge{Policy: flags.policy, Expect: flags.expect}})
}

func (g *fakeGitHub) waited() (total time.Duration) {
	for _, length := range g.sleeps {
		total += length
	}
	return total
}

func TestAWaitPollsCheaplyWithBackOffUntilTheCheckEnds(t *testing.T) {
	pull := githubtest.Pull(1)
	pull.Statuses = []schema.Status{{Context: "build", State: schema.StatusPending}}
	g := serveGitHub(t, pull)
	g.after(3*time.Minute, func() { pull.Statuses[0].State = schema.StatusSuccess })
	got := g.wait(20*time.Minute, waitFlags{})
	if verdict := resultOf(t, got.fetched(t)).Verdict; verdict != schema.MergeOK {
		t.Errorf("the verdict is %s", verdict)
	}
	if g.Count("PullRequest") != 2 || g.waited() > 3*time.Minute+longestPause || !slices.IsSorted(g.sleeps) || g.sleeps[0] == slices.Max(g.sleeps) {
		t.Errorf("it sent %v, and slept %v", g.Calls, g.sleeps)
	}
	if got.messages != "waiting for build\n" {
		t.Errorf("it said %q", got.messages)
	}
}

func TestTimeUpIsMarkedAndIsNoPass(t *testing.T) {
	pull := githubtest.Pull(1)
	pull.CheckRuns[0] = githubtest.CheckRun(1, "test", "")
	g := serveGitHub(t, pull)
	got := g.wait(90*time.Second, waitFlags{})
	got.expect(t, statusOK, `"timed_out": true`, "gave up after 1m30s, still waiting for test")
	if verdict := resultOf(t, got.fetched(t)).Verdict; verdict != schema.DoNotMerge {
		t.Errorf("the verdict is %s", verdict)
	}
	if g.waited() != 90*time.Second {
		t.Errorf("it waited %s", g.waited())
	}
}

func TestWhatAWaitIsFor(t *testing.T) {
	own, err := schema.DecodePolicy([]byte("reviewers:\n  - {name: helper, login: 'helper[bot]', marker: '^Reviewed', refusal: '^Out of credits'}\n"))
	if err != nil {
		t.Fatal(err)
	}
	running := func(s *schema.Snapshot) { s.CheckRuns = append(s.CheckRuns, githubtest.CheckRun(2, "e2e", "")) }
	failing := func(s *schema.Snapshot) { running(s); s.CheckRuns[0].Conclusion = schema.ConclusionFailure }
	rejected := func(s *schema.Snapshot) { running(s); s.Reviews[0].State = schema.ReviewChangesRequested }
	missing := func(s *schema.Snapshot) { s.RequiredChecks = []schema.RequiredCheck{{Name: "e2e"}} }
	says := func(body string) func(*schema.Snapshot) {
		return func(s *schema.Snapshot) {
			s.Comments = []schema.Comment{{ID: "c", CreatedAt: githubtest.Minute(9), Text: schema.Text{Author: githubtest.Bot, Body: body}}}
		}
	}
	for name, c := range map[string]struct {
		change func(*schema.Snapshot)
		flags  waitFlags
		waits  bool
	}{
		"a failing check":                     {failing, waitFlags{}, false},
		"a failing check, in phase reviews":   {failing, waitFlags{phase: PhaseReviews}, true},
		"a block":                             {rejected, waitFlags{}, false},
		"a block, in phase reviews":           {rejected, waitFlags{phase: PhaseReviews}, true},
		"a conflict":                          {func(s *schema.Snapshot) { running(s); s.PullRequest.MergeState = schema.MergeStateDirty }, waitFlags{}, false},
		"a closed pull request":               {func(s *schema.Snapshot) { running(s); s.PullRequest.State = schema.StateClosed }, waitFlags{phase: PhaseReviews}, false},
		"a required check long missing":       {missing, waitFlags{}, false},
		"a required check just after a push":  {func(s *schema.Snapshot) { missing(s); s.FetchedAt = githubtest.Minute(10) }, waitFlags{}, true},
		"an unknown merge state":              {func(s *schema.Snapshot) { s.PullRequest.MergeState = schema.MergeStateUnknown }, waitFlags{}, true},
		"an expected reviewer that is silent": {says("Hello"), waitFlags{expect: []string{"coderabbit"}}, true},
		"a reviewer that has finished":        {says("Reviewed"), waitFlags{policy: own}, false},
		"a reviewer that has refused":         {says("Out of credits"), waitFlags{policy: own}, false},
		"a stale approval":                    {func(s *schema.Snapshot) { s.Reviews[0].Commit = strings.Repeat("c", 40) }, waitFlags{expect: []string{"maintainer"}}, true},
		"a request of someone not required":   {func(s *schema.Snapshot) { s.ReviewRequests = []*schema.Actor{githubtest.Bot} }, waitFlags{phase: PhaseReviews}, false},
	} {
		pull := githubtest.Pull(1)
		c.change(pull)
		g := serveGitHub(t, pull)
		if got := g.wait(3*time.Second, c.flags); got.fetched(t).TimedOut != c.waits || (g.waited() > 0) != c.waits {
			t.Errorf("%s: it waited %s\n%s", name, g.waited(), got.messages)
		}
	}
}

func TestAWaitEndsAtOnceForAGapARateLimitOrCtrlC(t *testing.T) {
	pull := githubtest.Pull(1)
	pull.CheckRuns[0] = githubtest.CheckRun(1, "test", "")
	g := serveGitHub(t, pull)
	g.Refuse("branches/main", http.StatusForbidden, "{}")
	g.wait(time.Hour, waitFlags{}).expectGaps(t, schema.ReadForbidden, "contents: read", schema.SurfaceRequiredChecks)

	g.Intercept = func(call githubtest.Call, w http.ResponseWriter) bool {
		return call.Name == "Pulse" && g.Count("Pulse") > 1 && githubtest.Answer(w, http.StatusTooManyRequests, "")
	}
	g.wait(time.Hour, waitFlags{}).expect(t, statusIO, "rate limit")
	if g.Count("Pulse") != 2 {
		t.Errorf("it sent %v", g.Calls)
	}
	g.after(time.Second, func() { g.cancel() })
	g.wait(time.Hour, waitFlags{}).expect(t, statusIO, "interrupted")
}
