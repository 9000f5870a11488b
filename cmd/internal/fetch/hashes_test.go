package fetch

import (
	"crypto/sha256"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"adjudicate/cmd/internal/github"
	"adjudicate/cmd/internal/github/githubtest"
	"adjudicate/cmd/internal/store"
)

// hashStates says of each merge in the listing whether its file is the same, changed or unhashed.
func hashStates(t *testing.T, dir string) string {
	t.Helper()
	var states []string
	for _, merge := range listingIn(t, dir).Merges {
		switch merge.SHA256 {
		case "":
			states = append(states, "unhashed")
		case fmt.Sprintf("%x", sha256.Sum256([]byte(contentOf(t, dir, store.SnapshotName(merge.Key()))))):
			states = append(states, "same")
		default:
			states = append(states, "changed")
		}
	}
	return strings.Join(states, " ")
}

func rewrite(t *testing.T, path, content string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
}

func TestASecondRunHashesOnlyWhatItFetches(t *testing.T) {
	g, dir := serveMerges(t, 4), t.TempDir()
	g.fetchMerges(dir).expect(t, statusOK)
	path := func(number int) string { return filepath.Join(dir, fmt.Sprintf("acme.shop.%d.json", number)) }
	rewrite(t, path(1), strings.Replace(contentOf(t, path(1)), "Round totals", "Edited", 1))
	rewrite(t, path(2), contentOf(t, path(4))) // the snapshot of another merge
	if err := os.Remove(path(3)); err != nil {
		t.Fatal(err)
	}
	g.now = minute(6000)
	got := g.fetchMerges(dir)
	got.expect(t, statusOK, "acme.shop.1.json has changed since it was saved")
	if states := hashStates(t, dir); states != "changed same same same" || strings.Count(got.messages, "\n") != 1 {
		t.Errorf("%s\n%s", states, got.messages)
	}
	g.many(Bulk{Dir: dir, Force: true}).expect(t, statusOK)
	if states := hashStates(t, dir); states != "same same same same" || strings.Contains(contentOf(t, path(1)), "Edited") {
		t.Errorf("after --force: %s", states)
	}
}

func TestAnIncompleteSnapshotHasAHashThatARefusedReplacementLeavesAlone(t *testing.T) {
	g, dir := serveMerges(t, 1), t.TempDir()
	g.Refuse("branches/main", http.StatusForbidden, "{}")
	g.fetchMerges(dir)
	g.now = minute(6000)
	g.fetchMerges(dir).expect(t, statusIO, "is kept")
	if states := hashStates(t, dir); states != "same" {
		t.Error(states)
	}
}

func TestAFileThatAListingOfVersion1NamedGetsNoHashUntilItIsFetched(t *testing.T) {
	g, dir := serveMerges(t, 2), t.TempDir()
	g.fetchFirstTo(filepath.Join(dir, "acme.shop.1.json")).expect(t, statusOK)
	rewrite(t, filepath.Join(dir, store.ListingName),
		`{"schema_version": 1, "merges": [{"repo": "acme/shop", "number": 1, "merged_at": "2026-09-21T09:11:00Z", "failure": "an old one"}]}`)
	g.fetchMerges(dir).expect(t, statusOK, "no hash for 1 earlier snapshot", "--force")
	if listing := listingIn(t, dir); hashStates(t, dir) != "unhashed same" || listing.SchemaVersion != 2 || listing.Merges[0].Failure != "" {
		t.Errorf("the listing is %+v", listing)
	}
}

func TestARunWhoseFetchFailsReportsNoFailureWhereAnotherHasSavedTheMerge(t *testing.T) {
	other, dir := serveMerges(t, 1), t.TempDir()
	g := serveMerges(t, 1)
	g.Intercept = func(call githubtest.Call, w http.ResponseWriter) bool {
		return call.Name == "PullRequest" && other.fetchMerges(dir).status == statusOK && githubtest.Answer(w, http.StatusBadRequest, "")
	}
	g.fetchMerges(dir).expect(t, statusOK, "1 merged, 1 saved, 0 failed")
	if !slices.Equal(listedFailures(t, dir), []string{""}) || hashStates(t, dir) != "same" {
		t.Errorf("the listing is %+v", listingIn(t, dir))
	}
}

func TestRunsThatShareAFolderReportNoFailureAndLoseNothing(t *testing.T) {
	g, dir := serveMerges(t, 12), t.TempDir()
	g.Updates = []githubtest.Update{update("push", "d", 40)}
	for _, merge := range g.Pulls[8:] {
		merge.PullRequest.Repo = "acme/api"
	}
	var runs sync.WaitGroup
	for i, bulk := range []Bulk{{Repos: []string{"acme/shop"}}, {Owners: []string{"acme"}}, {Repos: []string{"acme/api"}, Force: true}} {
		runs.Go(func() {
			warn := func(message string) {
				if strings.Contains(message, "hash") {
					t.Error(message)
				}
			}
			clock := github.Clock{Now: minute(5000 + i).UTC, Sleep: github.Sleep} // so that each run's files differ
			bulk.Dir = dir
			summary, err := (&Fetcher{Getenv: func(name string) string { return g.Env[name] }, Clock: clock, Warn: warn}).Many(t.Context(), bulk)
			if err != nil || !summary.Complete {
				t.Errorf("%v: %v", summary, err)
			}
		})
	}
	runs.Wait()
	copies, _ := filepath.Glob(filepath.Join(dir, "*.bak"))
	if states := hashStates(t, dir); strings.Count(states, "same") != 12 || unaccounted(t, dir) != "push d" || len(copies) > 0 {
		t.Errorf("%s; %s; %v", states, unaccounted(t, dir), copies)
	}
}

// A run can be killed at any request, so what stands in the folder at each must be whole.
func TestEachHashCountsAtOnceAndTheListingIsNotRewrittenForIt(t *testing.T) {
	g, dir := serveMerges(t, 3), t.TempDir()
	for _, c := range []struct {
		force bool
		want  string
	}{
		{false, "unhashed unhashed unhashed, unhashed unhashed same, unhashed same same"},
		{true, "same same same, same same same, same same same"},
	} {
		var states, files []string
		g.Intercept = func(call githubtest.Call, _ http.ResponseWriter) bool {
			if call.Name == "PullRequest" {
				states, files = append(states, hashStates(t, dir)), append(files, contentOf(t, dir, store.ListingName))
			}
			return false
		}
		g.now = g.now.Add(time.Hour)
		g.many(Bulk{Dir: dir, Force: c.force}).expect(t, statusOK)
		if got := strings.Join(states, ", "); got != c.want || len(slices.Compact(files)) != 1 {
			t.Errorf("the hashes were %q, in %d listings", got, len(slices.Compact(files)))
		}
		if file := contentOf(t, dir, store.ListingName); strings.Count(file, "sha256") != 3 || file == files[0] {
			t.Errorf("at the end the file is %s", file)
		}
	}
}

func TestAFileThatWasSavedWithNoHashDuringTheRunIsToldOf(t *testing.T) {
	other, dir := serveMerges(t, 1), t.TempDir()
	g := serveMerges(t, 1)
	g.Intercept = func(call githubtest.Call, _ http.ResponseWriter) bool {
		if call.Name == "PullRequest" {
			other.fetchFirstTo(filepath.Join(dir, "acme.shop.1.json"))
		}
		return false
	}
	g.fetchMerges(dir).expect(t, statusOK, "1 saved", "no hash for 1 earlier snapshot")
}
