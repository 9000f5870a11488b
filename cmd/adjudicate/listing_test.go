package main

import (
	"bytes"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"adjudicate/cmd/internal/github/githubtest"
	"adjudicate/cmd/internal/store"
)

// Between them the frozen listings have every member.
func TestAListingOfEachVersionOpensWholeAndSurvivesAnUpdate(t *testing.T) {
	for _, version := range []string{"v1", "v2"} {
		stored := contentOf(t, root, "golden", version, store.ListingName)
		path := tempFile(t, store.ListingName, stored)
		if err := store.UpdateListing(filepath.Dir(path), func(*store.Listing) error { return nil }); err != nil {
			t.Fatal(err)
		}
		want := jsontext.Value(strings.Replace(stored, `"schema_version": 1,`, `"schema_version": 2, "windows": [], "pushes": [],`, 1))
		written := jsontext.Value(contentOf(t, path))
		if want.Canonicalize() != nil || written.Canonicalize() != nil || !bytes.Equal(want, written) {
			t.Errorf("stored  %s\nwritten %s", want, written)
		}
	}
}

// unaccounted is what a strict audit of the day's first hour reports, in short, with its exit status.
func unaccounted(t *testing.T, dir string) string {
	t.Helper()
	got := adjudicate(t, "audit", dir, "--strict", "--format", "json", "--since", "2026-09-21T09:00", "--until", "2026-09-21T10:00")
	var report struct {
		DirectPushes     []struct{ Type string }
		Altered, Missing []struct{ Number int }
		Gaps             []struct{ Since, Until string }
	}
	if err := json.Unmarshal([]byte(got.stdout), &report, json.MatchCaseInsensitiveNames(true)); err != nil {
		t.Fatalf("%v\n%s", err, got.stderr)
	}
	text := fmt.Sprint("exit ", int(got.status))
	for _, push := range report.DirectPushes {
		text += ", " + push.Type
	}
	for _, merge := range report.Altered {
		text += fmt.Sprint(", altered ", merge.Number)
	}
	for _, merge := range report.Missing {
		text += fmt.Sprint(", missing ", merge.Number)
	}
	for _, gap := range report.Gaps {
		text += fmt.Sprintf(", gap %.5s-%.5s", gap.Since[11:], gap.Until[11:])
	}
	return text
}

func (g fakeGitHub) fetchSince(since, dir string) outcome {
	return g.fetch("--org", "acme", "--merged-since", "2026-09-21T"+since, "--dir", dir)
}

func TestAnAuditReportsThePushesThatAFetchFound(t *testing.T) {
	for _, c := range []struct{ kind, after, want string }{
		{"push", "d", "exit 1, push"},
		{"force_push", "d", "exit 1, force_push"},
		{"merge_queue_merge", "2", "exit 0"},
		{"pr_merge", "2", "exit 0"},
		{"push", "2", "exit 0"},
	} {
		g, dir := serveGitHub(t, githubtest.Merge(1), githubtest.Merge(2)), t.TempDir()
		g.Pulls[1].PullRequest.MergeCommit = githubtest.Commit("2")
		g.Updates = []githubtest.Update{{Type: c.kind, After: githubtest.Commit(c.after), At: githubtest.Minute(12)}}
		g.Alter = func(call githubtest.Call, reply githubtest.Object) {
			if call.Name == "PullRequests" { // a rebase: the last new commit stands on another, which is no merge commit
				merge := githubtest.Dig(reply, "data", "repository", "pullRequests", "nodes", 0, "mergeCommit")
				merge["parents"] = githubtest.Object{"nodes": []githubtest.Object{{"oid": githubtest.Commit("a")}}}
			}
		}
		g.fetchSince("09:00", dir).expect(t, statusOK)
		if got := unaccounted(t, dir); got != c.want {
			t.Errorf("%s of %s: got %q, want %q", c.kind, c.after, got, c.want)
		}
	}
}

func TestAnAuditReportsWhatAFolderLacksUntilAFetchRepairsIt(t *testing.T) {
	g, dir := serveGitHub(t, githubtest.Merge(1), githubtest.Merge(2)), t.TempDir()
	expect := func(step, want string) {
		t.Helper()
		if got := unaccounted(t, dir); got != want {
			t.Errorf("%s: got %q, want %q", step, got, want)
		}
	}
	g.Refuse("activity", http.StatusForbidden, "{}")
	g.fetchSince("09:05", dir).expect(t, statusIO, "are not known")
	expect("an unreadable log", "exit 1, gap 09:00-09:04, gap 09:05-10:00")
	g.Intercept = nil
	g.fetchSince("09:06", dir).expect(t, statusOK)
	expect("a period that was never fetched", "exit 1, gap 09:00-09:04")
	g.fetchSince("09:00", dir).expect(t, statusOK)
	expect("everything fetched", "exit 0")

	edited := filepath.Join(dir, "acme.shop.2.json")
	content := strings.Replace(contentOf(t, edited), "Round totals", "Edited", 1)
	if os.Remove(filepath.Join(dir, "acme.shop.1.json")) != nil || os.WriteFile(edited, []byte(content), 0o600) != nil {
		t.Fatal("the folder cannot be changed")
	}
	expect("a deleted and an edited snapshot", "exit 1, altered 2, missing 1")
	g.fetchSince("09:00", dir).expect(t, statusOK, "has changed")
	expect("a second fetch", "exit 1, altered 2")
}

func TestAnAuditNamesARepositoryThatCouldNotBeListedUntilAFetchHasListedIt(t *testing.T) {
	for _, c := range []struct {
		repos  []string
		status int
	}{
		{[]string{"-R", "acme/shop", "-R", "acme/api"}, http.StatusForbidden},
		{[]string{"-R", "acme/api"}, http.StatusForbidden},
		{[]string{"-R", "acme/api"}, http.StatusTooManyRequests},
	} {
		g, dir := serveGitHub(t, githubtest.Merge(1), githubtest.Merge(2)), t.TempDir()
		g.Pulls[1].PullRequest.Repo = "acme/api"
		fetch := func(since string, repos ...string) outcome {
			return g.fetch(append(repos, "--merged-since", "2026-09-21T"+since, "--dir", dir)...)
		}
		fetch("09:00", "-R", "acme/shop").expect(t, statusOK)
		g.Intercept = func(call githubtest.Call, w http.ResponseWriter) bool {
			return call.Variables["name"] == "api" && githubtest.Answer(w, c.status, "{}")
		}
		fetch("09:00", c.repos...).expect(t, statusIO)
		adjudicate(t, "audit", dir, "--strict", "--format", "json").expect(t, statusRefused, "1 gap", "the merges were not listed: listing the pull requests of acme/api")

		g.Intercept = nil
		fetch("09:30", c.repos...).expect(t, statusOK) // later than the merge, as with an age
		adjudicate(t, "audit", dir, "--strict").expect(t, statusOK, "2 merges in 2 repositories")
	}
}

func TestAnOwnerThatCouldNotBeListedIsAGap(t *testing.T) {
	g, dir := serveGitHub(t, githubtest.Merge(1)), t.TempDir()
	g.fetch("--org", "acme", "--org", "other", "--merged-since", "2026-09-21T09:00", "--dir", dir).expect(t, statusIO, "1 merged, 1 saved")
	if got := unaccounted(t, dir); got != "exit 1, gap 09:00-10:00" {
		t.Errorf("got %q", got)
	}
	adjudicate(t, "audit", dir).expect(t, statusOK, "other/* from 2026-09-21 09:00:00", "no such organization")
}
