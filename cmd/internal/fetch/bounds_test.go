package fetch

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"adjudicate/cmd/internal/github/githubtest"
	"adjudicate/schema"
)

func TestAWaitEndsWhereGitHubNeverAnswers(t *testing.T) {
	g := serveGitHub(t, githubtest.Pull(1))
	g.Stalls = func() bool { return true }
	got := g.one(Target{PR: new("acme/shop#1")}, Wait{Limit: time.Millisecond, grace: time.Millisecond})
	got.expect(t, statusIO, "did not answer in time", "nothing was written")
}

func TestAWaitKeepsItsLastSnapshotWhereGitHubStopsAnswering(t *testing.T) {
	pull := githubtest.Pull(1)
	pull.CheckRuns[0] = githubtest.CheckRun(1, "test", "")
	g := serveGitHub(t, pull)
	deadline := g.now.Add(time.Minute)
	g.Stalls = func() bool { return !g.now.Before(deadline) }
	got := g.one(Target{PR: new("acme/shop#1")}, Wait{Limit: time.Minute, Phase: PhaseChecks, grace: 100 * time.Millisecond})
	got.expect(t, statusOK, `"timed_out": true`, "that of an earlier poll", "still waiting for test")
}

func TestAWaitTakesNoPauseThatEndsAfterItsTime(t *testing.T) {
	g := serveGitHub(t, githubtest.Pull(1))
	g.Intercept = func(_ githubtest.Call, w http.ResponseWriter) bool {
		return githubtest.Answer(w, http.StatusServiceUnavailable, "", "Retry-After", "40")
	}
	g.wait(5*time.Second, waitFlags{}).expect(t, statusIO, "the time is up")
	if g.waited() != 0 || len(g.Calls) != 1 {
		t.Errorf("it waited %s, and sent %v", g.waited(), g.Calls)
	}
}

func TestPagesWithNewCursorsAndNothingNewStop(t *testing.T) {
	pull := githubtest.Pull(1)
	pull.CheckRuns[0].Annotations = []schema.Annotation{{Level: schema.AnnotationNotice}}
	for _, c := range []struct {
		first, more string
		path        []any
		surface     schema.Surface
	}{
		{"PullRequest", "MoreReviews", []any{"data", "repository", "pullRequest", "reviews"}, schema.SurfaceReviews},
		{"PullRequest", "MoreEvents", []any{"data", "repository", "pullRequest", "page"}, schema.SurfaceEvents},
		{"Details", "MoreAnnotations", []any{"data", "runs", 0, "annotations"}, schema.SurfaceCheckRuns},
	} {
		g := serveGitHub(t, pull)
		g.Alter = func(call githubtest.Call, reply githubtest.Object) {
			if path := map[string][]any{c.first: c.path, c.more: {"data", "node", "page"}}[call.Name]; path != nil {
				githubtest.Dig(reply, path...)["pageInfo"] = githubtest.Object{"hasNextPage": true, "endCursor": fmt.Sprint(len(g.Calls))}
			}
		}
		g.fetch("acme/shop#1").expectGaps(t, schema.ReadFailed, "pages do not end", c.surface)
		if g.Count(c.more) > 3 {
			t.Errorf("it sent %s %d times", c.more, g.Count(c.more))
		}
	}
	for _, page := range []string{`[]`, `[{"type": "deletion"}]`} {
		g := serveGitHub(t, pull)
		g.Refuse("rules/branches/main", http.StatusOK, page, "Link", `<?page=2>; rel="next"`)
		g.fetch("acme/shop#1").expectGaps(t, schema.ReadFailed, "pages do not end", schema.SurfaceRequiredChecks)
		if g.Count("rules/branches/main") > 2 {
			t.Errorf("after %s it sent %v", page, g.Calls)
		}
	}
}

func editedComment(login string, association schema.Association, revisions, size int) schema.Comment {
	comment := commentBy(login, "")
	comment.Association = association
	for i := range revisions {
		comment.Body = fmt.Sprint(i, strings.Repeat("x", size))
		comment.Edits = append(comment.Edits, schema.Edit{At: githubtest.Minute(9 + i), Body: new(comment.Body)})
	}
	return comment
}

func TestAStrangersFloodOfEditsCostsOnlyThoseHistories(t *testing.T) {
	crowd := make([]schema.Comment, 25)
	for i := range crowd {
		crowd[i] = editedComment(fmt.Sprint("visitor-", i), schema.AssociationNone, 2, 1)
	}
	for name, c := range map[string]struct {
		flood    []schema.Comment
		tooLarge bool
		kept     int
	}{
		"many comments":          {crowd, false, 20},
		"large revisions":        {[]schema.Comment{editedComment("a", "none", 30, 100_000), editedComment("b", "none", 30, 60_000), crowd[0]}, false, 2},
		"a reply over the limit": {crowd[:1], true, 0},
	} {
		pull, byBot := githubtest.Pull(1), editedComment("bot", schema.AssociationNone, 2, 1)
		byBot.Author = githubtest.Bot
		others := []schema.Comment{
			byBot, editedComment("dev-b", schema.AssociationMember, 2, 1),
			editedComment(githubtest.Author.Login, schema.AssociationNone, 2, 1), editedComment(githubtest.Maintainer.Login, schema.AssociationNone, 2, 1),
		}
		pull.Comments = slices.Concat(c.flood, others)
		g := serveGitHub(t, pull)
		g.Intercept = func(call githubtest.Call, w http.ResponseWriter) bool {
			edited, _ := call.Variables["edited"].([]any)
			return c.tooLarge && len(edited) > len(others) && githubtest.Answer(w, http.StatusOK, strings.Repeat(" ", schema.MaxBytes+1))
		}
		got := g.fetch("acme/shop#1")
		comments := got.fetched(t).Comments
		hasNone := func(comment schema.Comment) bool { return comment.Edits == nil }
		if got.status != statusOK || !strings.Contains(got.messages, "without a history") || slices.ContainsFunc(comments[len(c.flood):], hasNone) {
			t.Errorf("%s: %s, or another history is lost\n%s", name, got.status, got.messages)
		}
		if kept := len(slices.DeleteFunc(comments[:len(c.flood)], hasNone)); kept != c.kept {
			t.Errorf("%s: %d histories are kept, want %d", name, kept, c.kept)
		}
	}
}

func TestRetryAfterIsObeyedByTheNextRequestWhicheverItIs(t *testing.T) {
	g := serveGitHub(t, githubtest.Pull(1))
	g.Refuse("branches/main", http.StatusServiceUnavailable, "", "Retry-After", "7")
	g.fetch("acme/shop#1").expectGaps(t, schema.ReadFailed, "after 5 tries", schema.SurfaceRequiredChecks)
	if !slices.Equal(g.sleeps, slices.Repeat([]time.Duration{7 * time.Second}, 5)) {
		t.Errorf("it slept %v", g.sleeps)
	}
	g.Refuse("branches/main", http.StatusServiceUnavailable, "", "Retry-After", g.now.Add(time.Hour).Format(http.TimeFormat))
	g.fetch("acme/shop#1").expect(t, statusIO, "nothing was written", "(in 1h0m0s)")
	if slices.Index(g.Calls, "branches/main") != len(g.Calls)-1 || g.waited() != 0 {
		t.Errorf("for a long pause it sent %v, and waited %s", g.Calls, g.waited())
	}
}

func TestABulkFetchWaitsOutAShortSecondaryLimitOnce(t *testing.T) {
	for name, c := range map[string]struct {
		call     string
		refusals int
		headers  []string
		want     status
		waits    time.Duration
	}{
		"while listing":   {"PullRequests", 1, []string{"Retry-After", "30"}, statusOK, 30 * time.Second},
		"with no time":    {"Details", 1, nil, statusOK, time.Minute},
		"refused again":   {"Details", 2, []string{"Retry-After", "30"}, statusIO, 30 * time.Second},
		"for a long time": {"Details", 1, []string{"Retry-After", "61"}, statusIO, 0},
	} {
		g := serveMerges(t, 2)
		g.Intercept = func(call githubtest.Call, w http.ResponseWriter) bool {
			return call.Name == c.call && g.Count(c.call) <= c.refusals && githubtest.Answer(w, http.StatusForbidden, `{"message": "a secondary rate limit"}`, c.headers...)
		}
		if got := g.fetchMerges(t.TempDir()); got.status != c.want || g.waited() != c.waits || !strings.Contains(got.messages, "secondary rate limit") {
			t.Errorf("%s: %s after waiting %s\n%s", name, got.status, g.waited(), got.messages)
		}
	}
}
