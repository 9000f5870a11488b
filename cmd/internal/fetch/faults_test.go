package fetch

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"

	"adjudicate/cmd/internal/github"
	"adjudicate/cmd/internal/github/githubtest"
	"adjudicate/schema"
)

// expectGaps wants a snapshot in which just these surfaces are marked, each with the reason.
func (o outcome) expectGaps(t *testing.T, read schema.Read, reason string, surfaces ...schema.Surface) *schema.Snapshot {
	t.Helper()
	got := o.fetched(t)
	if o.status != statusIO || !slices.Equal(github.Gaps(got), surfaces) || !strings.Contains(o.messages, reason) {
		t.Errorf("%s with gaps in %v, want %v for %q\n%s", o.status, github.Gaps(got), surfaces, reason, o.messages)
	}
	for _, surface := range surfaces {
		if got.ReadOf(surface) != read || !strings.Contains(got.ReadErrors[surface], reason) || strings.Contains(o.output, fmt.Sprintf("%q: []", surface)) {
			t.Errorf("%s is %s (%s), or looks empty", surface, got.ReadOf(surface), got.ReadErrors[surface])
		}
	}
	return got
}

func TestAMissingPermissionMarksItsSurfacesAndNamesTheRemedy(t *testing.T) {
	for _, c := range []struct {
		under    []any
		remedy   string
		surfaces []schema.Surface
	}{
		{[]any{"checkSuites", "nodes", 0}, "checks: read", []schema.Surface{schema.SurfaceCheckRuns, schema.SurfaceWorkflowRuns}},
		{[]any{"checkSuites", "nodes", 0, "workflowRun"}, "actions: read", []schema.Surface{schema.SurfaceWorkflowRuns}},
		{[]any{"status"}, "statuses: read", []schema.Surface{schema.SurfaceStatuses}},
	} {
		g := serveGitHub(t, githubtest.Pull(1))
		g.Alter = func(call githubtest.Call, reply githubtest.Object) {
			if call.Name == "PullRequest" {
				path := append([]any{"repository", "pullRequest", "head", "nodes", 0, "commit"}, c.under...)
				reply["errors"] = []any{githubtest.Error("FORBIDDEN", "Resource not accessible by integration", path...)}
			}
		}
		g.fetch("acme/shop#1").expectGaps(t, schema.ReadForbidden, c.remedy, c.surfaces...)
	}
}

func TestAFailedPageKeepsWhatWasReadAndMarksTheSurface(t *testing.T) {
	g := serveGitHub(t, largePull())
	g.Intercept = func(call githubtest.Call, w http.ResponseWriter) bool {
		return call.Variables["after"] != nil && githubtest.Answer(w, http.StatusOK, `{"data": null, "errors": [{"message": "Something went wrong"}]}`)
	}
	got := g.fetch("acme/shop#1").expectGaps(t, schema.ReadFailed, "after 5 tries",
		schema.SurfaceReviews, schema.SurfaceComments, schema.SurfaceThreads, schema.SurfaceCheckRuns, schema.SurfaceWorkflowRuns,
		schema.SurfaceReviewRequests, schema.SurfaceCommits, schema.SurfaceFiles, schema.SurfaceEvents)
	if len(got.Reviews) != 100 {
		t.Errorf("%d reviews are kept", len(got.Reviews))
	}
}

func TestAListThatLosesItemsSilentlyIsNotComplete(t *testing.T) {
	for reason, c := range map[string]struct {
		read   schema.Read
		damage func(reviews githubtest.Object)
	}{
		"GitHub gave 1 of 2": {schema.ReadTruncated, func(reviews githubtest.Object) { reviews["totalCount"] = 2 }},
		"left it out":        {schema.ReadFailed, func(reviews githubtest.Object) { reviews["nodes"] = []any{nil} }},
		"gave no reason":     {schema.ReadFailed, func(reviews githubtest.Object) { clear(reviews) }},
		"unknown state":      {schema.ReadFailed, func(reviews githubtest.Object) { githubtest.Dig(reviews, "nodes", 0)["state"] = "VETOED" }},
		"pages do not end": {schema.ReadFailed, func(reviews githubtest.Object) {
			reviews["pageInfo"] = githubtest.Object{"hasNextPage": true, "endCursor": "same"}
		}},
	} {
		g := serveGitHub(t, githubtest.Pull(1))
		g.Alter = func(call githubtest.Call, reply githubtest.Object) {
			switch call.Name {
			case "PullRequest":
				c.damage(githubtest.Dig(reply, "data", "repository", "pullRequest", "reviews"))
			case "MoreReviews":
				c.damage(githubtest.Dig(reply, "data", "node", "page"))
			}
		}
		g.fetch("acme/shop#1").expectGaps(t, c.read, reason, schema.SurfaceReviews)
	}
}

func TestCheckRunsAreNotCompleteWithoutTheirAnnotations(t *testing.T) {
	pull := githubtest.Pull(1)
	pull.Policy = &schema.Policy{Approvals: 2}
	g := serveGitHub(t, pull)
	g.Intercept = func(call githubtest.Call, w http.ResponseWriter) bool {
		return call.Name == "Details" && len(call.Variables["runs"].([]any)) > 0 && githubtest.Answer(w, http.StatusBadGateway, "<html>")
	}
	if got := g.fetch("acme/shop#1").expectGaps(t, schema.ReadFailed, "HTTP 502", schema.SurfaceCheckRuns, schema.SurfaceCommits); got.Policy == nil {
		t.Error("the policy was lost with the annotations")
	}
	g.Intercept, g.Alter = nil, func(call githubtest.Call, reply githubtest.Object) {
		if call.Name == "Details" {
			githubtest.Dig(reply, "data")["runs"] = []any{nil}
		}
	}
	g.fetch("acme/shop#1").expectGaps(t, schema.ReadFailed, "left it out", schema.SurfaceCheckRuns)
}

func TestAnOpenPullRequestThatCannotBeReadAgainIsIncomplete(t *testing.T) {
	g := serveGitHub(t, githubtest.Pull(1))
	g.Refuse("Recheck", http.StatusOK, "<html>")
	g.fetch("acme/shop#1").expectGaps(t, schema.ReadFailed, "the head could not be confirmed", schema.SurfaceCommits)
}

func TestAReplyOverTheLimitMarksItsSurface(t *testing.T) {
	g := serveGitHub(t, githubtest.Pull(1))
	g.Refuse("rules/branches/main", http.StatusOK, strings.Repeat(" ", schema.MaxBytes)+"[]")
	g.fetch("acme/shop#1").expectGaps(t, schema.ReadFailed, "limit of 64 MiB", schema.SurfaceRequiredChecks)
}

func TestOnlyAPlanWithoutRulesMeansThatThereAreNone(t *testing.T) {
	g := serveGitHub(t, githubtest.Pull(1))
	g.Refuse("rules/branches/main", http.StatusForbidden, `{"message": "Upgrade to GitHub Pro or make this repository public"}`)
	g.fetch("acme/shop#1").expect(t, statusOK, `"required_checks": []`)
	g.Refuse("rules/branches/main", http.StatusForbidden, `{"message": "Resource not accessible by integration"}`)
	g.fetch("acme/shop#1").expectGaps(t, schema.ReadForbidden, "contents: read", schema.SurfaceRequiredChecks)
	g.Refuse("branches/main", http.StatusNotFound, `{"message": "Not Found"}`)
	g.fetch("acme/shop#1").expectGaps(t, schema.ReadFailed, "the token cannot see it", schema.SurfaceRequiredChecks)
}

func TestATimeoutGetsSmallerPages(t *testing.T) {
	g := serveGitHub(t, largePull())
	g.Intercept = func(call githubtest.Call, w http.ResponseWriter) bool {
		size, _ := call.Variables["large"].(float64)
		return (call.Name == "PullRequest" || call.Name == "Details") && size > 50 && githubtest.Answer(w, http.StatusBadGateway, "<html>")
	}
	want := largePull()
	got := g.fetch("acme/shop#1")
	expectSameSnapshot(t, got, want)
	if len(g.sleeps) != 2 {
		t.Errorf("%d timeouts, want one for each kind of query", len(g.sleeps))
	}
}

func TestARateLimitStopsTheRunAtOnceAndSaysWhenItResets(t *testing.T) {
	reset := fmt.Sprint(githubtest.Minute(5030).Unix())
	for _, c := range []struct {
		call    string
		status  int
		body    string
		headers []string
		want    string
	}{
		{"Details", 200, `{"errors": [{"type": "RATE_LIMITED"}]}`, []string{"X-RateLimit-Reset", reset}, "2026-09-24T20:50:00Z (in 30m0s)"},
		{"Recheck", 200, `{"errors": [{"type": "RATE_LIMIT"}]}`, []string{"X-RateLimit-Reset", reset}, "(in 30m0s)"},
		{"branches/main", 403, `{}`, []string{"X-RateLimit-Remaining", "0", "X-RateLimit-Reset", reset}, "(in 30m0s)"},
		{"activity", 429, `{}`, []string{"Retry-After", "90"}, "(in 1m30s)"},
		{"PullRequest", 403, `{"message": "a secondary rate limit"}`, []string{"X-RateLimit-Reset", reset}, "(in 1m0s)"},
	} {
		g, path := serveGitHub(t, githubtest.Pull(1)), tempFile(t, "pr.json", "earlier")
		g.Refuse(c.call, c.status, c.body, c.headers...)
		g.fetchFirstTo(path).expect(t, statusIO, "rate limit", c.want)
		if slices.Index(g.Calls, c.call) != len(g.Calls)-1 || contentOf(t, path) != "earlier" {
			t.Errorf("after a limit on %s it sent %v, and left %s", c.call, g.Calls, contentOf(t, path))
		}
	}
}

func TestWithoutThePullRequestOrItsPolicyNothingIsWritten(t *testing.T) {
	details := func(repository, errors string) string {
		return fmt.Sprintf(`{"data": {"repository": {%s}}, "errors": [%s]}`, repository, errors)
	}
	for want, c := range map[string]struct {
		call, body string
		http       int
		status     status
	}{
		"renew it":                 {"PullRequest", `{"message": "Bad credentials ` + githubtest.Token + `"}`, 401, statusIO},
		"after 5 tries":            {"PullRequest", "<html>", 504, statusIO},
		"not what GitHub's API":    {"PullRequest", "<html>", 200, statusIO},
		"needs the repo scope":     {"PullRequest", `{"errors": [{"type": "INSUFFICIENT_SCOPES", "message": "needs the repo scope"}]}`, 200, statusIO},
		"line 1, column 1":         {"Details", details(`"base": {}, "policy": {"text": "aprovals: 1"}`, ""), 200, statusBadInput},
		"no text file":             {"Details", details(`"base": {}, "policy": {"text": "approvals: 1", "isTruncated": true}`, ""), 200, statusIO},
		"does not show the commit": {"Details", details("", ""), 200, statusIO},
		"contents: read":           {"Details", details(`"base": {}`, `{"type": "FORBIDDEN", "path": ["repository", "policy"]}`), 200, statusIO},
	} {
		g, path := serveGitHub(t, githubtest.Pull(1)), tempFile(t, "pr.json", "earlier")
		g.Refuse(c.call, c.http, c.body)
		g.fetchFirstTo(path).expect(t, c.status, "nothing was written", want)
		if contentOf(t, path) != "earlier" {
			t.Errorf("%s: the file was changed", want)
		}
	}
	serveGitHub(t, githubtest.Pull(1)).fetch("acme/shop#2").expect(t, statusIO, "either it does not exist, or the token cannot see it")
}

func TestTheTokenFollowsNoLinkOrRedirectToAnotherServer(t *testing.T) {
	other := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { t.Error("the other server was reached") }))
	defer other.Close()
	g := serveGitHub(t, githubtest.Pull(1))
	g.Refuse("rules/branches/main", http.StatusOK, "[]", "Link", "<"+other.URL+`>; rel="next"`)
	g.fetch("acme/shop#1").expectGaps(t, schema.ReadFailed, "the token goes nowhere else", schema.SurfaceRequiredChecks)
	g.Refuse("PullRequest", http.StatusTemporaryRedirect, "", "Location", other.URL)
	g.fetch("acme/shop#1").expect(t, statusIO, "only within the host")
}

func TestATokenThatACheckPrintedIsNotSaved(t *testing.T) {
	pull := githubtest.Pull(1)
	pull.CheckRuns[0].Text = "GH_TOKEN=" + githubtest.Token
	serveGitHub(t, pull).fetch("acme/shop#1").expect(t, statusOK, "GH_TOKEN=***")
}
