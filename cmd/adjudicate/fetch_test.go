package main

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"adjudicate/schema"
)

var (
	servedAuthor     = &schema.Actor{Login: "dev-a", Type: schema.ActorUser, ID: 1}
	servedMaintainer = &schema.Actor{Login: "maintainer", Type: schema.ActorUser, ID: 2}
	servedBot        = &schema.Actor{Login: "helper[bot]", Type: schema.ActorBot, ID: 1 << 33}
)

func servedTime(minute int) time.Time { return time.Date(2026, 9, 21, 9, minute, 0, 0, time.UTC) }

// servedPull is open, approved and green, and is just what a fetch of it gives.
func servedPull(number int) *schema.Snapshot {
	head := fmt.Sprintf("%040d", number)
	s := &schema.Snapshot{
		SchemaVersion: schema.Version, FetchedAt: servedTime(5000), Reads: map[schema.Surface]schema.Read{},
		PullRequest: schema.PullRequest{
			Repo: "acme/shop", Number: number, HeadSHA: head, State: schema.StateOpen, Title: "Round totals", CreatedAt: servedTime(2),
			HeadPushedAt: servedTime(1), HeadPushedSource: schema.PushActivity, BaseRef: "main", BaseSHA: strings.Repeat("b", 40),
			MergeState: schema.MergeStateClean, Text: schema.Text{Author: servedAuthor, URL: fmt.Sprint("https://github.com/acme/shop/pull/", number)},
		},
		Reviews: []schema.Review{{
			ID: fmt.Sprint("approval of ", number), State: schema.ReviewApproved, Commit: head, SubmittedAt: servedTime(9), CanPush: new(true),
			Text: schema.Text{Author: servedMaintainer, Association: schema.AssociationMember},
		}},
		CheckRuns: []schema.CheckRun{servedRun(1, "test", schema.ConclusionSuccess)},
		Commits:   []schema.Commit{{SHA: head, CommittedAt: servedTime(0), Author: servedAuthor}},
	}
	for _, surface := range schema.Surfaces() {
		s.Reads[surface] = schema.ReadComplete
	}
	return s
}

// servedRun is still running where it has no conclusion.
func servedRun(id int64, name string, conclusion schema.Conclusion) schema.CheckRun {
	run := schema.CheckRun{ID: id, Name: name, Status: schema.RunInProgress, App: &schema.App{ID: 5, Slug: "ci"}, StartedAt: servedTime(3)}
	if conclusion != "" {
		run.Status, run.Conclusion, run.CompletedAt = schema.RunCompleted, conclusion, servedTime(8)
	}
	return run
}

func servedMerge(number int) *schema.Snapshot {
	s := servedPull(number)
	pull := &s.PullRequest
	pull.State, pull.MergeState, pull.MergedAt, pull.MergedBy = schema.StateMerged, "", servedTime(10+number), servedMaintainer
	return s
}

// largePull needs further pages of every list, and has every member that a fetch fills.
func largePull() *schema.Snapshot {
	s := servedPull(1)
	pull, head := &s.PullRequest, s.PullRequest.HeadSHA
	pull.Labels, pull.AutoMerge, pull.Draft = []string{"billing"}, true, true
	s.Policy = &schema.Policy{Approvals: 2}
	s.Reviews, s.CheckRuns = nil, nil
	for i := range 250 {
		id, at := fmt.Sprint(i), servedTime(10+i)
		text := schema.Text{Author: servedBot, Association: schema.AssociationNone, Body: "text " + id, URL: pull.URL + "#" + id}
		s.Reviews = append(s.Reviews, schema.Review{ID: "r" + id, State: schema.ReviewCommented, Commit: head, SubmittedAt: at, CanPush: new(false), Text: text})
		s.Comments = append(s.Comments, schema.Comment{ID: "c" + id, CreatedAt: at, Text: text})
		s.Threads = append(s.Threads, schema.Thread{
			ID: "t" + id, Path: "cart.go", Line: 1 + i, Resolved: new(true), ResolvedBy: servedBot, Outdated: true,
			Comments: []schema.ThreadComment{{ID: "first" + id, CreatedAt: at, ReviewID: "r" + id, OriginalCommit: head, Text: text}},
		})
		s.Files = append(s.Files, schema.File{Path: "new/" + id, PreviousPath: "old/" + id})
	}
	last := &s.Threads[249]
	for i := range 150 {
		id, at, person := fmt.Sprint(i), servedTime(300+i), &schema.Actor{Login: fmt.Sprint("dev-", i), Type: schema.ActorUser}
		last.Comments = append(last.Comments, schema.ThreadComment{ID: "reply" + id, CreatedAt: at, Text: schema.Text{Author: person}})
		last.Comments[0].Reactions = append(last.Comments[0].Reactions, schema.Reaction{Content: schema.ReactionThumbsDown, Actor: person, At: at})
		s.CheckRuns = append(s.CheckRuns, servedRun(int64(1+i), fmt.Sprint("job ", i/2), schema.ConclusionSuccess))
		s.WorkflowRuns = append(s.WorkflowRuns, schema.WorkflowRun{ID: int64(1 + i), WorkflowID: 7, Name: "CI", Status: schema.RunQueued, Event: "push", CreatedAt: at})
		s.CheckRuns[0].Annotations = append(s.CheckRuns[0].Annotations, schema.Annotation{Level: schema.AnnotationWarning, Path: "cart.go", Line: 1, Title: "Slow", Message: id})
		s.Statuses = append(s.Statuses, schema.Status{Context: "deploy", State: schema.StatusPending, Description: id, Creator: servedBot, CreatedAt: at, URL: pull.URL})
		s.Events = append(s.Events, schema.Event{Type: schema.EventReviewRequested, At: at, Actor: servedAuthor, Reviewer: person})
		s.ReviewRequests = append(s.ReviewRequests, person)
		s.Commits = slices.Insert(s.Commits, i, schema.Commit{SHA: fmt.Sprintf("c%039d", i)})
	}
	edited := &s.Comments[249]
	for i := range 100 {
		edited.Body, edited.EditedAt, edited.Editor = fmt.Sprint("revision ", i), servedTime(259+i), servedBot
		edited.Edits = append(edited.Edits, schema.Edit{At: edited.EditedAt, Editor: servedBot, Body: new(edited.Body)})
	}
	pull.Reactions = []schema.Reaction{{Content: schema.ReactionEyes, Actor: servedBot, At: servedTime(4)}}
	edited.Reactions = pull.Reactions
	run := &s.CheckRuns[149]
	run.Conclusion, run.WorkflowRunID, run.Title, run.Summary, run.Text, run.URL = schema.ConclusionFailure, 150, "Failed", "1 test", "TestTotal", pull.URL
	s.BaseChecks = []schema.BaseCheck{{Name: run.Name, Conclusion: schema.ConclusionFailure}}
	s.RequiredChecks = []schema.RequiredCheck{{Name: "deploy"}, {Name: "job 1", AppID: 5}}
	s.ReviewRequests = append(s.ReviewRequests, &schema.Actor{Login: "acme/core", Type: schema.ActorTeam})
	s.Events = append(s.Events,
		schema.Event{Type: schema.EventBaseChanged, At: servedTime(500), From: "next", To: "main", Automatic: true},
		schema.Event{Type: schema.EventReviewDismissed, At: servedTime(501), ReviewID: "r0", PreviousState: schema.ReviewApproved},
		schema.Event{Type: schema.EventCommentDeleted, At: servedTime(502), Author: servedBot},
		schema.Event{Type: schema.EventForcePushed, At: servedTime(503), Before: s.Commits[0].SHA, After: head})
	pull.HeadPushedAt, pull.HeadPushedSource = servedTime(503), schema.PushForcePush
	return s
}

func expectSameSnapshot(t *testing.T, got outcome, want *schema.Snapshot) {
	t.Helper()
	file, err := schema.EncodeSnapshot(want)
	if err != nil || got.status != statusOK {
		t.Fatalf("status %d, %v\n%s", got.status, err, got.stderr)
	}
	gotLines, wantLines := strings.Split(got.stdout, "\n"), strings.Split(string(file), "\n")
	for i := range min(len(gotLines), len(wantLines)) {
		if gotLines[i] != wantLines[i] {
			t.Fatalf("line %d is %s, want %s", i+1, gotLines[i], wantLines[i])
		}
	}
}

func TestFetchReadsEveryPageOfEverySurface(t *testing.T) {
	expectSameSnapshot(t, serveGitHub(t, largePull()).fetch("https://github.com/acme/shop/pull/1"), largePull())
}

func TestFetchStartsOverWhenTheHeadMovesAndGivesUpAfterThreeTimes(t *testing.T) {
	for pushes, want := range map[int]status{1: statusOK, 3: statusOK, 4: statusIO} {
		pull := servedPull(1)
		g := serveGitHub(t, pull)
		g.intercept = func(call apiCall, _ http.ResponseWriter) bool {
			if call.Name == "Recheck" && g.count("Recheck") <= pushes {
				pull.PullRequest.HeadSHA = fmt.Sprintf("a%039d", g.count("Recheck"))
			}
			return false
		}
		got := g.fetch("acme/shop#1")
		got.expect(t, want)
		if strings.Contains(got.stdout, pull.PullRequest.HeadSHA) != (want == statusOK) || g.count("PullRequest") != min(pushes+1, 4) {
			t.Errorf("after %d pushes it read %d times, and wrote:\n%s", pushes, g.count("PullRequest"), got.stdout)
		}
	}
}

func TestFetchStartsOverForANewCommentButNeverFailsForOne(t *testing.T) {
	pull := servedPull(1)
	g := serveGitHub(t, pull)
	g.intercept = func(apiCall, http.ResponseWriter) bool {
		pull.FetchedAt = pull.FetchedAt.Add(time.Second) // served as updatedAt
		return false
	}
	g.fetch("acme/shop#1").expect(t, statusOK)
	if g.count("PullRequest") != 4 {
		t.Errorf("requests: %v", g.calls)
	}
}

func TestFetchAsksAgainForAnUnknownMergeState(t *testing.T) {
	for unknown, want := range map[int]schema.MergeState{2: schema.MergeStateClean, 9: schema.MergeStateUnknown} {
		g := serveGitHub(t, servedPull(1))
		g.alter = func(call apiCall, reply apiObject) {
			if call.Name != "Details" && g.count("Recheck") <= unknown {
				dig(reply, "data", "repository", "pullRequest")["mergeStateStatus"] = "UNKNOWN"
			}
		}
		got := g.fetch("acme/shop#1").fetched(t).PullRequest.MergeState
		if pauses := []time.Duration{time.Second, 2 * time.Second, 4 * time.Second}; got != want || !slices.Equal(g.sleeps, pauses[:min(unknown, 3)]) {
			t.Errorf("got %s after the pauses %v, want %s", got, g.sleeps, want)
		}
	}
}

func TestFetchReadsTheChecksOfTheHeadAndNotOfTheLastCommitListed(t *testing.T) {
	g := serveGitHub(t, servedPull(1))
	g.alter = func(call apiCall, reply apiObject) {
		if call.Name == "PullRequest" {
			dig(reply, "data", "repository", "pullRequest", "head", "nodes", 0)["commit"] = apiObject{"oid": strings.Repeat("c", 40)}
		}
	}
	if got := g.fetch("acme/shop#1").fetched(t); len(got.CheckRuns) != 1 || got.ReadOf(schema.SurfaceCheckRuns) != schema.ReadComplete {
		t.Errorf("got %+v, %v", got.CheckRuns, got.ReadErrors)
	}
}

func TestAStatusOnTheTestMergeGovernsAndADraftReviewIsDropped(t *testing.T) {
	pull := servedPull(1)
	pull.Reviews[0].State = schema.ReviewPending
	pull.Statuses = []schema.Status{{Context: "build", State: schema.StatusSuccess}}
	g := serveGitHub(t, pull)
	g.alter = func(call apiCall, reply apiObject) {
		if call.Name == "PullRequest" {
			dig(reply, "data", "repository", "pullRequest")["potentialMergeCommit"] = apiObject{
				"status": apiObject{"contexts": []any{apiObject{"context": "build", "state": "FAILURE"}}},
			}
		}
	}
	if got := g.fetch("acme/shop#1").fetched(t); got.Statuses[len(got.Statuses)-1].State != schema.StatusFailure || len(got.Reviews) != 0 {
		t.Errorf("got %+v and %+v", got.Statuses, got.Reviews)
	}
}

func TestThePushTimeIsNotThatOfABranchRestoredAfterTheMerge(t *testing.T) {
	pull := servedMerge(1)
	g := serveGitHub(t, pull)
	g.intercept = func(call apiCall, w http.ResponseWriter) bool {
		return call.Name == "activity" && answer(w, http.StatusOK, fmt.Sprintf(
			`[{"ref": "refs/heads/PR1", "after": %q, "timestamp": "2026-09-22T00:00:00Z"}]`, pull.PullRequest.HeadSHA))
	}
	if got := g.fetch("acme/shop#1").fetched(t).PullRequest; !got.HeadPushedAt.Equal(servedTime(1)) || got.HeadPushedSource != schema.PushCheckSuite {
		t.Errorf("pushed at %s, by %s", got.HeadPushedAt, got.HeadPushedSource)
	}
}

func TestFetchLeavesOutItsOwnRunButNotAJobBesideIt(t *testing.T) {
	failed, running := servedRun(4, "lint", schema.ConclusionFailure), servedRun(4, "lint", "")
	for name, c := range map[string]struct {
		job       string
		beside    []schema.CheckRun
		workflows []schema.RunStatus
	}{
		"alone":                {"", nil, nil},
		"beside a failed job":  {"", []schema.CheckRun{failed}, []schema.RunStatus{schema.RunCompleted}},
		"beside a running job": {"gate", []schema.CheckRun{running}, []schema.RunStatus{schema.RunInProgress}},
	} {
		pull := servedPull(1)
		pull.WorkflowRuns = []schema.WorkflowRun{{ID: 77, Name: "Gate", Status: schema.RunInProgress}}
		for _, run := range append([]schema.CheckRun{servedRun(2, "gate", schema.ConclusionFailure), servedRun(3, "gate", "")}, c.beside...) {
			run.WorkflowRunID = 77
			pull.CheckRuns = append(pull.CheckRuns, run)
		}
		g := serveGitHub(t, pull)
		g.env["GITHUB_RUN_ID"], g.env["GITHUB_JOB"] = "77", c.job
		got := g.fetch("acme/shop#1").fetched(t)
		if len(got.CheckRuns) != 1+len(c.beside) || slices.ContainsFunc(got.CheckRuns, func(run schema.CheckRun) bool { return run.Name == "gate" }) ||
			!slices.EqualFunc(got.WorkflowRuns, c.workflows, func(run schema.WorkflowRun, want schema.RunStatus) bool { return run.Status == want }) {
			t.Errorf("%s: got %+v and %+v", name, got.CheckRuns, got.WorkflowRuns)
		}
	}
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
	merge, path := servedMerge(1), filepath.Join(t.TempDir(), "pr.json")
	g := serveGitHub(t, merge, servedPull(2))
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
	g := serveGitHub(t, servedPull(1))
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
		if len(g.calls) > 0 {
			t.Errorf("%s sent %v", args, g.calls)
		}
	}
	adjudicate(t, "fetch", "--help").expect(t, statusOK, "--merged-since", "--wait", "Examples:")
}
