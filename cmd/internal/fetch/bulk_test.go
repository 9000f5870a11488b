package fetch

import (
	"fmt"
	"net/http"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"adjudicate/cmd/internal/github/githubtest"
	"adjudicate/cmd/internal/store"
	"adjudicate/schema"
)

func serveMerges(t *testing.T, count int) *fakeGitHub {
	var merges []*schema.Snapshot
	for number := 1; number <= count; number++ {
		merges = append(merges, githubtest.Merge(number))
	}
	return serveGitHub(t, merges...)
}

func (g *fakeGitHub) fetchMerges(dir string) outcome { return g.many(Bulk{Dir: dir}) }

// listedFailures gives the failure, or the empty string, of each merge in a folder's listing.
func listedFailures(t *testing.T, dir string) []string {
	t.Helper()
	listing, err := store.ReadListing(filepath.Join(dir, store.ListingName))
	if err != nil {
		t.Fatal(err)
	}
	var failures []string
	for _, merge := range listing.Merges {
		failures = append(failures, merge.Failure)
	}
	return failures
}

func TestAMergeCostsTwoQueriesAndASecondRunNone(t *testing.T) {
	g, dir := serveMerges(t, 5), filepath.Join(t.TempDir(), "new")
	g.Pulls[0].CheckRuns[0].Conclusion = schema.ConclusionFailure
	g.fetchMerges(dir).expect(t, statusOK, "5 merged, 5 saved, 0 failed\n")
	shared := []string{"PullRequests", "activity", "branches/main", "rules/branches/main", "activity"}
	if g.Count("PullRequest") != 5 || g.Count("Details") != 5 || len(g.Calls) != 10+len(shared) {
		t.Errorf("requests: %v", g.Calls)
	}
	if !strings.Contains(contentOf(t, dir, "acme.shop.3.json"), `"head_pushed_source": "activity"`) {
		t.Error("the shared activity gave no push time")
	}
	g.fetchMerges(dir).expect(t, statusOK, "5 merged, 5 saved, 0 failed\n")
	if !slices.Equal(g.Calls, shared[:2]) {
		t.Errorf("the second run sent %v", g.Calls)
	}
	g.many(Bulk{Dir: dir, Force: true})
	if g.Count("PullRequest") != 5 {
		t.Errorf("--force sent %v", g.Calls)
	}
}

func TestEachMergeHasThePolicyOfItsOwnBase(t *testing.T) {
	g, dir := serveMerges(t, 3), t.TempDir()
	for _, merge := range g.Pulls {
		merge.CheckRuns, merge.Policy = nil, &schema.Policy{Approvals: 2}
	}
	g.Pulls[0].PullRequest.BaseSHA, g.Pulls[0].Policy = strings.Repeat("d", 40), nil
	g.fetchMerges(dir).expect(t, statusOK)
	if !strings.Contains(contentOf(t, dir, "acme.shop.2.json"), `"approvals": 2`) || strings.Contains(contentOf(t, dir, "acme.shop.1.json"), "approvals") {
		t.Errorf("a merge has another commit's policy: %v", g.Calls)
	}
}

func TestAStoppedRunListsEveryMergeAndTheNextFetchesTheRest(t *testing.T) {
	for _, reason := range []string{"rate limit", "interrupted"} {
		g, dir := serveMerges(t, 5), t.TempDir()
		g.Intercept = func(call githubtest.Call, w http.ResponseWriter) bool {
			if call.Name != "Details" || g.Count("Details") < 3 {
				return false
			}
			if len(listedFailures(t, dir)) != 5 {
				t.Error("the listing is not written before the snapshots")
			}
			if reason == "interrupted" {
				g.cancel()
				return githubtest.Answer(w, http.StatusBadGateway, "")
			}
			return githubtest.Answer(w, http.StatusTooManyRequests, "")
		}
		g.fetchMerges(dir).expect(t, statusIO, "5 merged, 2 saved, 3 not fetched yet", reason, "same command again")
		g.Intercept = nil
		g.fetchMerges(dir).expect(t, statusOK, "5 merged, 5 saved")
		if g.Count("PullRequest") != 3 {
			t.Errorf("after %s it sent %v", reason, g.Calls)
		}
	}
}

func TestFailuresAreNamedListedAndTriedAgain(t *testing.T) {
	g, dir := serveMerges(t, 3), t.TempDir()
	g.Intercept = func(call githubtest.Call, w http.ResponseWriter) bool {
		return call.Name == "PullRequest" && call.Variables["number"] != 2.0 && githubtest.Answer(w, http.StatusBadGateway, "")
	}
	g.fetchMerges(dir).expect(t, statusIO, "3 merged, 1 saved, these 2 failed:\n  acme/shop#3: ", "\n  acme/shop#1: ")
	if got := listedFailures(t, dir); !strings.Contains(got[0], "HTTP 502") || got[1] != "" {
		t.Errorf("the listing says %q", got)
	}
	g.Intercept = nil
	g.fetchMerges(dir).expect(t, statusOK, "3 merged, 3 saved")
	if got := listedFailures(t, dir); !slices.Equal(got, []string{"", "", ""}) {
		t.Errorf("the listing still says %q", got)
	}
}

func TestAnIncompleteSnapshotGivesWayOnlyToABetterOneAndIsKept(t *testing.T) {
	g, dir := serveMerges(t, 1), t.TempDir()
	const name = "acme.shop.1.json"
	g.Pulls[0].Statuses = []schema.Status{{Context: "ci", State: schema.StatusSuccess, CreatedAt: githubtest.Minute(5)}}
	g.Refuse("branches/main", http.StatusForbidden, "{}")
	g.fetchMerges(dir).expect(t, statusIO, "0 saved, this 1 failed", "saved incomplete: required_checks (forbidden)")
	first := contentOf(t, dir, name)
	g.now = g.now.Add(time.Hour)
	g.fetchMerges(dir).expect(t, statusIO, "required_checks (forbidden)", "is kept")

	runs, statuses := g.Pulls[0].CheckRuns, g.Pulls[0].Statuses
	g.Intercept, g.Pulls[0].CheckRuns = nil, nil
	g.fetchMerges(dir).expect(t, statusIO, "checks that GitHub no longer shows")
	g.Pulls[0].CheckRuns, g.Pulls[0].Statuses = runs, nil
	g.fetchMerges(dir).expect(t, statusIO, "checks that GitHub no longer shows")
	if contentOf(t, dir, name) != first {
		t.Error("it was replaced by one that is no better")
	}
	g.Pulls[0].Statuses = statuses
	g.fetchMerges(dir).expect(t, statusOK, "1 saved")
	if contentOf(t, dir, name) == first || contentOf(t, dir, name+".1.bak") != first {
		t.Error("it was not replaced, or not kept")
	}
}

func TestADamagedFileIsSetAsideAndFetchedAgain(t *testing.T) {
	path := tempFile(t, "acme.shop.1.json", `{"schema_version": 1, "fetch`)
	serveMerges(t, 1).fetchMerges(filepath.Dir(path)).expect(t, statusOK, "1 saved")
	if contentOf(t, path+".1.bak") != `{"schema_version": 1, "fetch` {
		t.Error("the damaged file was not kept")
	}
}

func TestAMergeThatJumpsToTheFrontDuringTheListingIsFound(t *testing.T) {
	g, dir := serveMerges(t, 150), t.TempDir()
	g.Intercept = func(call githubtest.Call, w http.ResponseWriter) bool {
		if call.Variables["after"] != nil {
			g.Pulls[0].PullRequest.MergedAt = githubtest.Minute(999) // served as updatedAt
		}
		return call.Name == "PullRequest" && githubtest.Answer(w, http.StatusTooManyRequests, "")
	}
	g.fetchMerges(dir).expect(t, statusIO, "150 merged, 0 saved")
}

func TestOpenPullRequestsAreRefreshedOldestFirstUntilTheyClose(t *testing.T) {
	g, dir := serveGitHub(t, githubtest.Pull(1), githubtest.Pull(2), githubtest.Pull(3)), t.TempDir()
	open := Bulk{Open: true, Dir: dir}
	var order []string
	g.Intercept = func(call githubtest.Call, w http.ResponseWriter) bool {
		if call.Name != "PullRequest" {
			return false
		}
		order = append(order, fmt.Sprint(call.Variables["number"]))
		return len(order) == 2 && githubtest.Answer(w, http.StatusTooManyRequests, "")
	}
	g.many(open).expect(t, statusIO, "3 open, 1 saved, 2 not fetched yet")
	g.Pulls[2].PullRequest.State = schema.StateClosed
	g.many(open).expect(t, statusOK, "2 open and 1 no longer open, 3 saved")
	if strings.Join(order, " ") != "3 2 2 1 3" || !strings.Contains(contentOf(t, dir, "acme.shop.3.json"), `"state": "closed"`) {
		t.Errorf("it fetched %v", order)
	}
	g.many(open).expect(t, statusOK, "2 open, 2 saved")
}

func TestTheSummaryGroupsThousands(t *testing.T) {
	b := bulkFetch{items: slices.Repeat([]*bulkItem{{saved: true}}, 1950)}
	if got := b.summary().Text; got != "1,950 merged, 1,950 saved, 0 failed\n" {
		t.Error(got)
	}
}
