package fetch

import (
	"maps"
	"net/http"
	"strings"
	"testing"

	"adjudicate/cmd/internal/github/githubtest"
	"adjudicate/schema"
)

// baseRead sets fields of the pull request, fetches it, and gives where its policy and the base's checks were read.
func (g *fakeGitHub) baseRead(fields githubtest.Object) (base string) {
	g.Alter = func(call githubtest.Call, reply githubtest.Object) {
		switch call.Name {
		case "PullRequest":
			maps.Copy(githubtest.Dig(reply, "data", "repository", "pullRequest"), fields)
		case "Details":
			base = call.Variables["base"].(string)
			if call.Variables["policy"] != base+":.adjudicate.yaml" {
				g.t.Errorf("the policy is read at %s", call.Variables["policy"])
			}
		}
	}
	g.fetch("acme/shop#1").expect(g.t, statusOK)
	return base
}

func TestAMergeIsJudgedAtTheBaseThatItWentOnto(t *testing.T) {
	const stale, parent, logged = "a", "d", "e"
	for name, c := range map[string]struct {
		parents, commits, written int
		inLog, inStack, isHead    bool
		want                      string
	}{
		"a merge commit":              {parents: 2, commits: 2, inLog: true, want: parent},
		"one commit":                  {parents: 1, commits: 1, inLog: true, want: parent},
		"a rebase":                    {parents: 1, commits: 2, inLog: true, want: logged},
		"a rebase that is not logged": {parents: 1, commits: 2, want: stale},
		"a squash that is not logged": {parents: 1, commits: 2, written: -60, want: parent},
		"a fast-forward to an update": {parents: 2, commits: 2, written: -60, isHead: true, want: stale},
		"the top of a stack":          {parents: 2, commits: 1, inLog: true, inStack: true, want: logged},
	} {
		merge := githubtest.Merge(1)
		merge.Commits = append(merge.Commits, githubtest.Authored(sha("1"), sha("b")))[:c.commits]
		g := serveGitHub(t, merge)
		if c.inLog {
			g.Updates = []githubtest.Update{{Type: "pr_merge", Before: sha(logged), After: sha("f"), At: merge.PullRequest.MergedAt}}
		}
		fields := githubtest.Object{"baseRefOid": sha(stale), "mergeCommit": githubtest.Object{"oid": sha("f"), "parents": githubtest.Object{
			"totalCount": c.parents, "nodes": []any{githubtest.Object{"oid": sha(parent), "authoredDate": githubtest.Minute(c.written)}},
		}}}
		if c.isHead {
			githubtest.Dig(fields, "mergeCommit")["oid"] = merge.PullRequest.HeadSHA
		}
		if c.inStack {
			fields["baseRefName"], fields["stack"] = "lower", githubtest.Object{"baseRefName": "main"}
		}
		if got := g.baseRead(fields); got != sha(c.want) {
			t.Errorf("%s: the base is %.7s, want %.7s", name, got, sha(c.want))
		}
	}
}

func TestAMergeIsComparedWithTheBaseAtTheMergeAndNotWithTodaysTip(t *testing.T) {
	merge := rebased("aa")
	merge.PullRequest.State, merge.PullRequest.MergedAt, merge.PullRequest.MergeCommit = schema.StateMerged, githubtest.Minute(200), sha("f")
	g := serveGitHub(t, merge)
	g.baseRead(githubtest.Object{"baseRefOid": sha("a"), "baseRef": githubtest.Object{"target": githubtest.Object{"oid": sha("c")}}})
	if g.countOf("compare/"+sha("b")) != 2 {
		t.Errorf("requests: %v", g.Calls)
	}
}

func TestALayerOfAStackIsRuledByTheStacksBaseAndComparedWithItsOwn(t *testing.T) {
	pull := rebased("aa")
	pull.PullRequest.BaseRef = "lower"
	g := serveGitHub(t, pull)
	base := g.baseRead(githubtest.Object{"stack": githubtest.Object{"baseRefName": "main"}})
	if base != "refs/heads/main" || g.Count("branches/main") != 1 || g.Count("rules/branches/main") != 1 ||
		strings.Contains(strings.Join(g.Calls, " "), "lower") || g.countOf("compare/"+sha("b")) != 2 {
		t.Errorf("the base is %s, after %v", base, g.Calls)
	}
	g.baseRead(githubtest.Object{"stack": githubtest.Object{"baseRefName": "main"}, "state": "CLOSED", "baseRef": nil})
	if g.Count("branches/main") != 1 {
		t.Errorf("with the lower branch deleted it sent %v", g.Calls)
	}
}

func TestAServerThatKnowsNoStacksIsAskedOnceWithThem(t *testing.T) {
	g := serveMerges(t, 2)
	const refusal = `{"errors": [{"message": "no such field", "path": ["query"], "extensions": {"code": "undefinedField"}}]}`
	g.Refuse("PullRequest", http.StatusOK, refusal)
	g.fetchMerges(t.TempDir()).expect(t, statusOK, "2 saved")
	if g.Count("PullRequest") != 1 {
		t.Errorf("requests: %v", g.Calls)
	}
	g.refuseAll("PullRequest", http.StatusOK, refusal)
	g.fetch("acme/shop#1").expect(t, statusIO, "may be too old")
}

func TestAnEmptyObjectDoesNotSayThatNoCheckIsRequired(t *testing.T) {
	g := serveGitHub(t, githubtest.Pull(1))
	for path, replies := range map[string][]string{
		"branches/main":       {`{}`, `{"protected": true}`, `{"protection": {}}`, `{"protection": {"required_status_checks": {}}}`},
		"rules/branches/main": {`{}`, `[{}]`, `[{"type": "required_status_checks"}]`},
	} {
		for _, reply := range replies {
			g.Refuse(path, http.StatusOK, reply)
			g.fetch("acme/shop#1").expectGaps(t, schema.ReadFailed, "", schema.SurfaceRequiredChecks)
		}
	}
	for _, reply := range []string{`{"protected": false}`, `{"protection": {"enabled": true}}`, `{"protection": {"required_status_checks": {"enforcement_level": "off"}}}`} {
		g.Refuse("branches/main", http.StatusOK, reply)
		g.fetch("acme/shop#1").expect(t, statusOK, `"required_checks": []`)
	}
}

func TestAPrivateAppIsUnknownAndSpoilsNothing(t *testing.T) {
	g := serveGitHub(t, largePull())
	g.Alter = func(call githubtest.Call, reply githubtest.Object) {
		suites := map[string][]any{
			"PullRequest": {"repository", "pullRequest", "head", "nodes", 0, "commit", "checkSuites"},
			"Details":     {"repository", "baseChecks", "checkSuites"},
			"MoreSuites":  {"node", "page"},
		}[call.Name]
		if suites != nil {
			reply["errors"] = []any{githubtest.Error("FORBIDDEN", "Resource not accessible by integration", append(suites, "nodes", 0, "app")...)}
		}
	}
	expectSameSnapshot(t, g.fetch("acme/shop#1"), largePull())
}

func TestTheBasesSuitesAreCutOffWithoutFailingTheFetch(t *testing.T) {
	pull := githubtest.Pull(1)
	pull.CheckRuns[0].Conclusion, pull.BaseChecks = schema.ConclusionFailure, []schema.BaseCheck{{Name: "test", Conclusion: schema.ConclusionFailure}}
	g := serveGitHub(t, pull)
	g.Alter = func(call githubtest.Call, reply githubtest.Object) {
		if call.Name == "Details" {
			suites := githubtest.Dig(reply, "data", "repository", "baseChecks", "checkSuites")
			suites["totalCount"], suites["pageInfo"] = 5000, githubtest.Object{"hasNextPage": true, "endCursor": "more"}
		}
	}
	got := g.fetch("acme/shop#1")
	got.expect(t, statusOK, `"base_checks": "truncated"`)
	if len(got.fetched(t).BaseChecks) != 1 || g.Count("MoreSuites") != 0 {
		t.Errorf("requests: %v", g.Calls)
	}
}
