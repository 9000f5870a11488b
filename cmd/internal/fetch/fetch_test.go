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

// largePull needs further pages of every list, and has every member that a fetch fills.
func largePull() *schema.Snapshot {
	s := githubtest.Pull(1)
	pull, head := &s.PullRequest, s.PullRequest.HeadSHA
	pull.Labels, pull.AutoMerge, pull.Draft = []string{"billing"}, true, true
	s.Policy = &schema.Policy{Approvals: 2}
	s.Reviews, s.CheckRuns = nil, nil
	for i := range 250 {
		id, at := fmt.Sprint(i), githubtest.Minute(10+i)
		text := schema.Text{Author: githubtest.Bot, Association: schema.AssociationNone, Body: "text " + id, URL: pull.URL + "#" + id}
		s.Reviews = append(s.Reviews, schema.Review{ID: "r" + id, State: schema.ReviewCommented, Commit: head, SubmittedAt: at, CanPush: new(false), Text: text})
		s.Comments = append(s.Comments, schema.Comment{ID: "c" + id, CreatedAt: at, Text: text})
		s.Threads = append(s.Threads, schema.Thread{
			ID: "t" + id, Path: "cart.go", Line: 1 + i, Resolved: new(true), ResolvedBy: githubtest.Bot, Outdated: true,
			Comments: []schema.ThreadComment{{ID: "first" + id, CreatedAt: at, ReviewID: "r" + id, OriginalCommit: head, Text: text}},
		})
		s.Files = append(s.Files, schema.File{Path: "new/" + id, PreviousPath: "old/" + id})
	}
	last := &s.Threads[249]
	for i := range 150 {
		id, at, person := fmt.Sprint(i), githubtest.Minute(300+i), &schema.Actor{Login: fmt.Sprint("dev-", i), Type: schema.ActorUser}
		last.Comments = append(last.Comments, schema.ThreadComment{ID: "reply" + id, CreatedAt: at, Text: schema.Text{Author: person}})
		last.Comments[0].Reactions = append(last.Comments[0].Reactions, schema.Reaction{Content: schema.ReactionThumbsDown, Actor: person, At: at})
		s.CheckRuns = append(s.CheckRuns, githubtest.CheckRun(int64(1+i), fmt.Sprint("job ", i/2), schema.ConclusionSuccess))
		s.WorkflowRuns = append(s.WorkflowRuns, schema.WorkflowRun{ID: int64(1 + i), WorkflowID: 7, Name: "CI", Status: schema.RunQueued, Event: "push", CreatedAt: at})
		s.CheckRuns[0].Annotations = append(s.CheckRuns[0].Annotations, schema.Annotation{Level: schema.AnnotationWarning, Path: "cart.go", Line: 1, Title: "Slow", Message: id})
		s.Statuses = append(s.Statuses, schema.Status{Context: "deploy", State: schema.StatusPending, Description: id, Creator: githubtest.Bot, CreatedAt: at, URL: pull.URL})
		s.Events = append(s.Events, schema.Event{Type: schema.EventReviewRequested, At: at, Actor: githubtest.Author, Reviewer: person})
		s.ReviewRequests = append(s.ReviewRequests, person)
		s.Commits = slices.Insert(s.Commits, i, githubtest.Authored(fmt.Sprintf("c%039d", i), pull.BaseSHA))
	}
	s.Commits[149].CoAuthors = &[]*schema.Actor{githubtest.Maintainer, githubtest.Bot}
	s.Events = append(s.Events, schema.Event{Type: schema.EventPushed, At: githubtest.Minute(499), Actor: githubtest.Maintainer, Before: s.Commits[1].SHA, After: s.Commits[0].SHA})
	edited := &s.Comments[249]
	for i := range 100 {
		edited.Body, edited.EditedAt, edited.Editor = fmt.Sprint("revision ", i), githubtest.Minute(259+i), githubtest.Bot
		edited.Edits = append(edited.Edits, schema.Edit{At: edited.EditedAt, Editor: githubtest.Bot, Body: new(edited.Body)})
	}
	pull.Reactions = []schema.Reaction{{Content: schema.ReactionEyes, Actor: githubtest.Bot, At: githubtest.Minute(4)}}
	edited.Reactions = pull.Reactions
	run := &s.CheckRuns[149]
	run.Conclusion, run.WorkflowRunID, run.Title, run.Summary, run.Text, run.URL = schema.ConclusionFailure, 150, "Failed", "1 test", "TestTotal", pull.URL
	s.BaseChecks = []schema.BaseCheck{{Name: run.Name, Conclusion: schema.ConclusionFailure}}
	s.RequiredChecks = []schema.RequiredCheck{{Name: "deploy"}, {Name: "job 1", AppID: 5}}
	s.ReviewRequests = append(s.ReviewRequests, &schema.Actor{Login: "acme/core", Type: schema.ActorTeam})
	s.Events = append(s.Events,
		schema.Event{Type: schema.EventBaseChanged, At: githubtest.Minute(500), From: "next", To: "main", Automatic: true},
		schema.Event{Type: schema.EventReviewDismissed, At: githubtest.Minute(501), ReviewID: "r0", PreviousState: schema.ReviewApproved},
		schema.Event{Type: schema.EventCommentDeleted, At: githubtest.Minute(502), Author: githubtest.Bot},
		schema.Event{Type: schema.EventForcePushed, At: githubtest.Minute(503), Before: s.Commits[0].SHA, After: head})
	pull.HeadPushedAt, pull.HeadPushedSource = githubtest.Minute(503), schema.PushForcePush
	return s
}

func expectSameSnapshot(t *testing.T, got outcome, want *schema.Snapshot) {
	t.Helper()
	file, err := schema.EncodeSnapshot(want)
	if err != nil || got.status != statusOK {
		t.Fatalf("%s, %v\n%s", got.status, err, got.messages)
	}
	gotLines, wantLines := strings.Split(got.output, "\n"), strings.Split(string(file), "\n")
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
		pull := githubtest.Pull(1)
		g := serveGitHub(t, pull)
		g.Intercept = func(call githubtest.Call, _ http.ResponseWriter) bool {
			if call.Name == "Recheck" && g.Count("Recheck") <= pushes {
				pull.PullRequest.HeadSHA = fmt.Sprintf("a%039d", g.Count("Recheck"))
			}
			return false
		}
		got := g.fetch("acme/shop#1")
		got.expect(t, want)
		if strings.Contains(got.output, pull.PullRequest.HeadSHA) != (want == statusOK) || g.Count("PullRequest") != min(pushes+1, 4) {
			t.Errorf("after %d pushes it read %d times, and wrote:\n%s", pushes, g.Count("PullRequest"), got.output)
		}
	}
}

func TestFetchStartsOverForANewCommentButNeverFailsForOne(t *testing.T) {
	pull := githubtest.Pull(1)
	g := serveGitHub(t, pull)
	g.Intercept = func(githubtest.Call, http.ResponseWriter) bool {
		pull.FetchedAt = pull.FetchedAt.Add(time.Second) // served as updatedAt
		return false
	}
	g.fetch("acme/shop#1").expect(t, statusOK)
	if g.Count("PullRequest") != 4 {
		t.Errorf("requests: %v", g.Calls)
	}
}

func TestFetchAsksAgainForAnUnknownMergeState(t *testing.T) {
	for unknown, want := range map[int]schema.MergeState{2: schema.MergeStateClean, 9: schema.MergeStateUnknown} {
		g := serveGitHub(t, githubtest.Pull(1))
		g.Alter = func(call githubtest.Call, reply githubtest.Object) {
			if call.Name != "Details" && g.Count("Recheck") <= unknown {
				githubtest.Dig(reply, "data", "repository", "pullRequest")["mergeStateStatus"] = "UNKNOWN"
			}
		}
		got := g.fetch("acme/shop#1").fetched(t).PullRequest.MergeState
		if pauses := []time.Duration{time.Second, 2 * time.Second, 4 * time.Second}; got != want || !slices.Equal(g.sleeps, pauses[:min(unknown, 3)]) {
			t.Errorf("got %s after the pauses %v, want %s", got, g.sleeps, want)
		}
	}
}

func TestFetchReadsTheChecksOfTheHeadAndNotOfTheLastCommitListed(t *testing.T) {
	g := serveGitHub(t, githubtest.Pull(1))
	g.Alter = func(call githubtest.Call, reply githubtest.Object) {
		if call.Name == "PullRequest" {
			githubtest.Dig(reply, "data", "repository", "pullRequest", "head", "nodes", 0)["commit"] = githubtest.Object{"oid": strings.Repeat("c", 40)}
		}
	}
	if got := g.fetch("acme/shop#1").fetched(t); len(got.CheckRuns) != 1 || got.ReadOf(schema.SurfaceCheckRuns) != schema.ReadComplete {
		t.Errorf("got %+v, %v", got.CheckRuns, got.ReadErrors)
	}
}

func TestAStatusOnTheTestMergeGovernsAndADraftReviewIsDropped(t *testing.T) {
	pull := githubtest.Pull(1)
	pull.Reviews[0].State = schema.ReviewPending
	pull.Statuses = []schema.Status{{Context: "build", State: schema.StatusSuccess}}
	g := serveGitHub(t, pull)
	g.Alter = func(call githubtest.Call, reply githubtest.Object) {
		if call.Name == "PullRequest" {
			githubtest.Dig(reply, "data", "repository", "pullRequest")["potentialMergeCommit"] = githubtest.Object{
				"status": githubtest.Object{"contexts": []any{githubtest.Object{"context": "build", "state": "FAILURE"}}},
			}
		}
	}
	if got := g.fetch("acme/shop#1").fetched(t); got.Statuses[len(got.Statuses)-1].State != schema.StatusFailure || len(got.Reviews) != 0 {
		t.Errorf("got %+v and %+v", got.Statuses, got.Reviews)
	}
}

func TestThePushTimeIsNotThatOfABranchRestoredAfterTheMerge(t *testing.T) {
	pull := githubtest.Merge(1)
	g := serveGitHub(t, pull)
	g.Intercept = func(call githubtest.Call, w http.ResponseWriter) bool {
		return call.Name == "activity" && githubtest.Answer(w, http.StatusOK, fmt.Sprintf(
			`[{"ref": "refs/heads/PR1", "after": %q, "timestamp": "2026-09-22T00:00:00Z"}]`, pull.PullRequest.HeadSHA))
	}
	if got := g.fetch("acme/shop#1").fetched(t).PullRequest; !got.HeadPushedAt.Equal(githubtest.Minute(1)) || got.HeadPushedSource != schema.PushCheckSuite {
		t.Errorf("pushed at %s, by %s", got.HeadPushedAt, got.HeadPushedSource)
	}
}

func TestFetchLeavesOutItsOwnRunButNotAJobBesideIt(t *testing.T) {
	failed, running := githubtest.CheckRun(4, "lint", schema.ConclusionFailure), githubtest.CheckRun(4, "lint", "")
	for name, c := range map[string]struct {
		job       string
		beside    []schema.CheckRun
		workflows []schema.RunStatus
	}{
		"alone":                {"", nil, nil},
		"beside a failed job":  {"", []schema.CheckRun{failed}, []schema.RunStatus{schema.RunCompleted}},
		"beside a running job": {"gate", []schema.CheckRun{running}, []schema.RunStatus{schema.RunInProgress}},
	} {
		pull := githubtest.Pull(1)
		pull.WorkflowRuns = []schema.WorkflowRun{{ID: 77, Name: "Gate", Status: schema.RunInProgress}}
		for _, run := range append([]schema.CheckRun{githubtest.CheckRun(2, "gate", schema.ConclusionFailure), githubtest.CheckRun(3, "gate", "")}, c.beside...) {
			run.WorkflowRunID = 77
			pull.CheckRuns = append(pull.CheckRuns, run)
		}
		g := serveGitHub(t, pull)
		g.Env["GITHUB_RUN_ID"], g.Env["GITHUB_JOB"] = "77", c.job
		got := g.fetch("acme/shop#1").fetched(t)
		if len(got.CheckRuns) != 1+len(c.beside) || slices.ContainsFunc(got.CheckRuns, func(run schema.CheckRun) bool { return run.Name == "gate" }) ||
			!slices.EqualFunc(got.WorkflowRuns, c.workflows, func(run schema.WorkflowRun, want schema.RunStatus) bool { return run.Status == want }) {
			t.Errorf("%s: got %+v and %+v", name, got.CheckRuns, got.WorkflowRuns)
		}
	}
}
