package digest

import (
	"strconv"
	"strings"
	"testing"
	"time"

	"adjudicate/adjudicator"
	"adjudicate/schema"
)

var (
	fetchedAt  = time.Date(2026, 9, 28, 8, 0, 0, 0, time.UTC)
	head       = strings.Repeat("a", 40)
	olderHead  = strings.Repeat("b", 40)
	author     = &schema.Actor{Login: "dev-a", Type: schema.ActorUser}
	maintainer = &schema.Actor{Login: "maintainer", Type: schema.ActorUser}
	outsider   = &schema.Actor{Login: "outsider", Type: schema.ActorUser}
	codex      = &schema.Actor{Login: "chatgpt-codex-connector[bot]", Type: schema.ActorBot}
	actions    = &schema.Actor{Login: "github-actions[bot]", Type: schema.ActorBot}
)

func daysAgo(n int) time.Time { return fetchedAt.Add(-time.Duration(n) * day) }

// scene is an open pull request that nobody has reviewed, and that needs codex.
type scene struct {
	schema.Snapshot
	options Options
}

func openedDaysAgo(n int) *scene {
	s := &scene{options: Options{Coordinator: "lead", Limit: 10}, Snapshot: schema.Snapshot{
		SchemaVersion: 1, FetchedAt: fetchedAt, Reads: map[schema.Surface]schema.Read{},
		PullRequest: schema.PullRequest{
			Repo: "acme/shop", Number: 7, State: schema.StateOpen, HeadSHA: head, MergeState: schema.MergeStateClean,
			CreatedAt: daysAgo(n), HeadPushedAt: daysAgo(n), Text: schema.Text{Author: author},
		},
		Policy:  &schema.Policy{Reviewers: []schema.ReviewerPolicy{{Name: "codex"}}},
		Commits: []schema.Commit{{SHA: head, CommittedAt: daysAgo(n), Author: author}},
		Reviews: []schema.Review{}, Comments: []schema.Comment{}, Threads: []schema.Thread{}, Events: []schema.Event{},
		CheckRuns: []schema.CheckRun{}, Statuses: []schema.Status{}, WorkflowRuns: []schema.WorkflowRun{},
		RequiredChecks: []schema.RequiredCheck{}, BaseChecks: []schema.BaseCheck{}, ReviewRequests: []*schema.Actor{}, Files: []schema.File{},
	}}
	for _, surface := range schema.Surfaces() {
		s.Reads[surface] = schema.ReadComplete
	}
	return s
}

func textBy(by *schema.Actor, body string) schema.Text {
	if by == author || by == maintainer {
		return schema.Text{Author: by, Body: body, Association: schema.AssociationMember}
	}
	return schema.Text{Author: by, Body: body, Association: schema.AssociationNone}
}

func (s *scene) comment(by *schema.Actor, ago int, body string) *schema.Comment {
	s.Comments = append(s.Comments, schema.Comment{ID: "c" + strconv.Itoa(len(s.Comments)), CreatedAt: daysAgo(ago), Text: textBy(by, body)})
	return &s.Comments[len(s.Comments)-1]
}

func (s *scene) review(by *schema.Actor, ago int, state schema.ReviewState, body string) {
	s.Reviews = append(s.Reviews, schema.Review{
		ID: "r" + strconv.Itoa(len(s.Reviews)), State: state, Commit: head, SubmittedAt: daysAgo(ago), Text: textBy(by, body),
	})
}

func (s *scene) passedAt(commit string) {
	s.comment(codex, 1, "Codex Review: Didn't find any major issues.\n\n**Reviewed commit:** `"+commit[:10]+"`")
}

func (s *scene) passed() { s.passedAt(head) }

// finding opens a blocking thread of codex, with the author's replies.
func (s *scene) finding(replies ...string) {
	id := "t" + strconv.Itoa(len(s.Threads))
	thread := schema.Thread{ID: id, Resolved: new(false), Comments: []schema.ThreadComment{
		{ID: id + "-0", CreatedAt: daysAgo(2), OriginalCommit: head, Text: textBy(codex, "**P1: Fault "+id+"**")},
	}}
	for i, reply := range replies {
		thread.Comments = append(thread.Comments, schema.ThreadComment{ID: id + "-" + strconv.Itoa(i+1), CreatedAt: daysAgo(1), Text: textBy(author, reply)})
	}
	s.Threads = append(s.Threads, thread)
}

func (s *scene) status(by *schema.Actor, context string, state schema.StatusState) {
	s.Statuses = append(s.Statuses, schema.Status{Context: context, State: state, Creator: by, CreatedAt: daysAgo(1)})
}

func (s *scene) entry(t *testing.T) Entry {
	t.Helper()
	result, err := adjudicator.Adjudicate(&s.Snapshot, nil)
	if err != nil {
		t.Fatal(err)
	}
	return NewEntry(&s.Snapshot, result, s.options)
}

// notice is the one that is due, or the zero one.
func (s *scene) notice(t *testing.T) Notice {
	t.Helper()
	return append(New([]Entry{s.entry(t)}, nil, s.options).Notices, Notice{})[0]
}
