package audit

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"adjudicate/cmd/internal/judge"
	"adjudicate/cmd/internal/store"
	"adjudicate/schema"
)

// approvedMerge is a complete snapshot, taken a month after a merge that a maintainer approved.
func approvedMerge() *schema.Snapshot {
	pushed := mergedAt.Add(-time.Hour)
	s := &schema.Snapshot{
		SchemaVersion: schema.SnapshotVersion, FetchedAt: mergedAt.AddDate(0, 1, 0), Reads: map[schema.Surface]schema.Read{},
		PullRequest: schema.PullRequest{
			Text: writtenBy("dev-a"), Repo: "acme/shop", Number: 17, HeadSHA: head, State: schema.StateMerged, HeadPushedAt: pushed, MergedAt: mergedAt,
		},
		Reviews:  []schema.Review{{Text: writtenBy("maintainer"), ID: "1", State: schema.ReviewApproved, CanPush: new(true), Commit: head, SubmittedAt: pushed.Add(time.Minute)}},
		Comments: []schema.Comment{}, Threads: []schema.Thread{}, CheckRuns: []schema.CheckRun{}, Statuses: []schema.Status{},
		RequiredChecks: []schema.RequiredCheck{}, Events: []schema.Event{}, Commits: []schema.Commit{{SHA: head}},
	}
	for surface := range strings.FieldsSeq("reviews comments threads check_runs statuses required_checks commits events") {
		s.Reads[schema.Surface(surface)] = schema.ReadComplete
	}
	return s
}

func writtenBy(login string) schema.Text {
	return schema.Text{Author: &schema.Actor{Login: login, Type: schema.ActorUser}, Association: "member", Body: "The total can go below zero."}
}

func addThread(resolved *bool) func(*schema.Snapshot) {
	return func(s *schema.Snapshot) {
		id := fmt.Sprint("thread-", len(s.Threads))
		s.Threads = append(s.Threads, schema.Thread{ID: id, Resolved: resolved, Comments: []schema.ThreadComment{
			{Text: writtenBy("finder"), ID: id + "-1", CreatedAt: mergedAt.Add(-time.Minute), OriginalCommit: head},
		}})
	}
}

func answeredThread(reply string) func(*schema.Snapshot) {
	return func(s *schema.Snapshot) {
		addThread(new(false))(s)
		thread, answer := &s.Threads[0], writtenBy("dev-a")
		answer.Body, thread.Comments[0].CreatedAt, thread.Comments[0].OriginalCommit = reply, s.PullRequest.HeadPushedAt, strings.Repeat("1", 40)
		thread.Comments = append(thread.Comments, schema.ThreadComment{Text: answer, ID: "answer", CreatedAt: s.PullRequest.HeadPushedAt.Add(time.Second)})
	}
}

func approverLeft(s *schema.Snapshot) {
	s.Reviews[0].CanPush = new(false)
	s.Events = []schema.Event{{Type: "review_requested", At: s.PullRequest.HeadPushedAt, Reviewer: s.Reviews[0].Author}}
}

func TestAMergeHasTheBenefitOfADoubtAndOfNothingElse(t *testing.T) {
	type edits = []func(*schema.Snapshot)
	noApproval := func(s *schema.Snapshot) { s.Reviews = []schema.Review{} }
	declinedThread := answeredThread("/wontfix It is rare.")
	claimedThread := func(s *schema.Snapshot) {
		answeredThread("Fixed in 2222222")(s)
		s.Commits = append([]schema.Commit{{SHA: strings.Repeat("2", 40)}}, s.Commits...)
	}
	twoNeeded := func(s *schema.Snapshot) { s.Policy = &schema.Policy{Approvals: 2} }
	checksExpired := func(s *schema.Snapshot) { s.RequiredChecks = []schema.RequiredCheck{{Name: "test"}} }
	commitsUnread := func(s *schema.Snapshot) { s.Reads[schema.SurfaceCommits] = schema.ReadTruncated }
	reviewsUnread := func(s *schema.Snapshot) { s.Reads[schema.SurfaceReviews] = schema.ReadFailed }
	for name, c := range map[string]struct {
		edits edits
		class Class
		says  string
	}{
		"no doubt":                           {nil, Earned, "earned pass of maintainer"},
		"a thread of unknown state":          {edits{addThread(nil)}, Unknown, "findings from finder in threads"},
		"one of a deleted account":           {edits{addThread(nil), func(s *schema.Snapshot) { s.Threads[0].Comments[0].Author = nil }}, Unknown, "in threads"},
		"one, with no author named":          {edits{addThread(nil), func(s *schema.Snapshot) { s.PullRequest.Author = nil }}, Unknown, "in threads"},
		"one, with the author gone":          {edits{addThread(nil), func(s *schema.Snapshot) { s.PullRequest.Author.Login = "ghost" }}, Unknown, "in threads"},
		"that, and an open one":              {edits{addThread(nil), addThread(new(false))}, Blocked, "over an open major finding"},
		"that, and no review":                {edits{addThread(nil), noApproval}, Unreviewed, "no finished review"},
		"an approver who never had access":   {edits{func(s *schema.Snapshot) { s.Reviews[0].CanPush = new(false) }}, Unreviewed, "no finished review"},
		"an approver who has left":           {edits{approverLeft}, Unknown, "approval of maintainer, whose right to approve"},
		"an approver, and unread commits":    {edits{commitsUnread}, Unknown, "approval of maintainer"},
		"unread commits, and no review":      {edits{commitsUnread, noApproval}, Unreviewed, "no finished review"},
		"that, and too few even so":          {edits{approverLeft, twoNeeded}, Unreviewed, "fewer approvals"},
		"that, and an open thread":           {edits{approverLeft, addThread(new(false))}, Blocked, "over an open"},
		"that, and an answer they accepted":  {edits{approverLeft, declinedThread}, Unknown, "approval of maintainer"},
		"unread commits, and a claimed fix":  {edits{commitsUnread, claimedThread}, Blocked, "over an open"},
		"that, and a thread in doubt":        {edits{approverLeft, addThread(nil)}, Unknown, "approval of maintainer"},
		"expired checks":                     {edits{checksExpired}, Unknown, "too incomplete"},
		"expired checks, and no review":      {edits{checksExpired, noApproval}, Unreviewed, "no finished review"},
		"expired checks, and unread reviews": {edits{checksExpired, noApproval, reviewsUnread}, Unknown, "too incomplete"},
	} {
		snapshot := approvedMerge()
		for _, edit := range c.edits {
			edit(snapshot)
		}
		m, err := judgeMerge(judge.Judge{}, &store.File{Snapshot: snapshot}, Options{})
		if err != nil || m.Class != c.class || !strings.Contains(m.Summary, c.says) {
			t.Errorf("%s: got %+v, %v", name, m, err)
		}
	}
}

func TestAThreadOfUnknownStateIsNoBlockInAReviewersFigures(t *testing.T) {
	snapshot := approvedMerge()
	addThread(nil)(snapshot)
	m, err := judgeMerge(judge.Judge{}, &store.File{Snapshot: snapshot}, Options{})
	if err != nil || snapshot.Threads[0].Resolved != nil {
		t.Fatalf("the snapshot was changed, or %v", err)
	}
	finder := reviewers([]*Merge{m}, eachPerson)[0]
	expectEqual(t, []int{finder.Unknown, finder.Blocked, finder.Earned}, []int{1, 0, 0})
}

func TestResolvedConversationsAreAdvisedOnlyWhereOneWasOpen(t *testing.T) {
	for resolvedByAuthor, want := range map[bool]bool{false: true, true: false} {
		snapshot := approvedMerge()
		addThread(&resolvedByAuthor)(snapshot)
		snapshot.Threads[0].ResolvedBy = snapshot.PullRequest.Author
		m, err := judgeMerge(judge.Judge{}, &store.File{Snapshot: snapshot}, Options{})
		if err != nil || m.Class != Blocked || strings.HasPrefix(m.Causes[0].setUp, "Require resolved conversations") != want {
			t.Errorf("resolved by the author: %v; got %+v, %v", resolvedByAuthor, m, err)
		}
	}
}
