package adjudicator_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"adjudicate/adjudicator"
	"adjudicate/schema"
)

// The pull request of a scene opens at minute 0 with the commit first, and gets its head at minute 60.
const (
	first = "1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a"
	head  = "2b2b2b2b2b2b2b2b2b2b2b2b2b2b2b2b2b2b2b2b"
	pull  = "https://github.com/acme/shop/pull/7"
)

var (
	author     = &schema.Actor{Login: "dev-a", Type: schema.ActorUser, ID: 1}
	maintainer = &schema.Actor{Login: "maintainer", Type: schema.ActorUser, ID: 2}
	second     = &schema.Actor{Login: "maintainer-b", Type: schema.ActorUser, ID: 3}
	outsider   = &schema.Actor{Login: "outsider", Type: schema.ActorUser, ID: 4}
)

func bot(login string) *schema.Actor {
	return &schema.Actor{Login: login + "[bot]", Type: schema.ActorBot}
}

func minute(n int) time.Time { return time.Date(2026, 9, 21, 9, n, 0, 0, time.UTC) }

// scene builds a complete snapshot. In a body, {head} and {first} stand for the commits, and ´ for a backtick.
// A pointer that a method returns is good until the next call that adds to the same list.
type scene struct {
	t *testing.T
	schema.Snapshot
	options []adjudicator.Option
	lastID  int64
}

func newScene(t *testing.T) *scene {
	s := &scene{t: t, Snapshot: schema.Snapshot{
		SchemaVersion: 1, FetchedAt: minute(600), Reads: map[schema.Surface]schema.Read{},
		PullRequest: schema.PullRequest{
			Repo: "acme/shop", Number: 7, HeadSHA: head, State: schema.StateOpen, BaseRef: "main", MergeState: schema.MergeStateClean,
			CreatedAt: minute(0), HeadPushedAt: minute(60), Text: schema.Text{Author: author, URL: pull},
		},
		Commits: []schema.Commit{{SHA: first, CommittedAt: minute(-5), Author: author}, {SHA: head, CommittedAt: minute(55), Author: author}},
		Files:   []schema.File{{Path: "cart/total.go"}},
		Reviews: []schema.Review{}, Comments: []schema.Comment{}, Threads: []schema.Thread{}, CheckRuns: []schema.CheckRun{},
		Statuses: []schema.Status{}, WorkflowRuns: []schema.WorkflowRun{}, RequiredChecks: []schema.RequiredCheck{},
		BaseChecks: []schema.BaseCheck{}, ReviewRequests: []*schema.Actor{}, Events: []schema.Event{},
	}}
	for _, surface := range schema.Surfaces() {
		s.Reads[surface] = schema.ReadComplete
	}
	return s
}

// unmoved makes the head the only commit, there from the start.
func (s *scene) unmoved() {
	s.Commits, s.PullRequest.HeadPushedAt = []schema.Commit{{SHA: head, CommittedAt: minute(-5), Author: author}}, minute(-1)
}

func (s *scene) mergeAt(n int) {
	s.PullRequest.State, s.PullRequest.MergedAt = schema.StateMerged, minute(n)
}

func (s *scene) policy(yaml string) {
	s.t.Helper()
	var err error
	if s.Policy, err = schema.DecodePolicy([]byte(yaml)); err != nil {
		s.t.Fatal(err)
	}
}

var placeholders = strings.NewReplacer("{head}", head, "{first}", first, "´", "`")

func (s *scene) text(by *schema.Actor, anchor, body string) (string, schema.Text) {
	s.lastID++
	text := schema.Text{Author: by, Association: schema.AssociationMember, Body: placeholders.Replace(body), URL: fmt.Sprint(pull, anchor, s.lastID)}
	if by == outsider || by != nil && by.Type == schema.ActorBot {
		text.Association = schema.AssociationNone
	}
	return fmt.Sprint(s.lastID), text
}

func (s *scene) review(by *schema.Actor, at int, state schema.ReviewState, commit, body string) *schema.Review {
	id, text := s.text(by, "#pullrequestreview-", body)
	s.Reviews = append(s.Reviews, schema.Review{ID: id, State: state, Commit: commit, SubmittedAt: minute(at), Text: text})
	return &s.Reviews[len(s.Reviews)-1]
}

func (s *scene) approve(by *schema.Actor, at int) *schema.Review {
	return s.review(by, at, schema.ReviewApproved, head, "")
}

func (s *scene) comment(by *schema.Actor, at int, body string) *schema.Comment {
	id, text := s.text(by, "#issuecomment-", body)
	s.Comments = append(s.Comments, schema.Comment{ID: id, CreatedAt: minute(at), Text: text})
	return &s.Comments[len(s.Comments)-1]
}

// thread opens a thread with a review, at cart/total.go:42. Its address ends in #discussion_r and its first comment's id.
func (s *scene) thread(review *schema.Review, body string) *schema.Thread {
	id, text := s.text(review.Author, "#discussion_r", body)
	s.Threads = append(s.Threads, schema.Thread{
		ID: "T" + id, Path: "cart/total.go", Line: 42, Resolved: new(false),
		Comments: []schema.ThreadComment{{ID: id, CreatedAt: review.SubmittedAt, ReviewID: review.ID, OriginalCommit: review.Commit, Text: text}},
	})
	return &s.Threads[len(s.Threads)-1]
}

func (s *scene) reply(thread *schema.Thread, by *schema.Actor, at int, body string) {
	id, text := s.text(by, "#discussion_r", body)
	thread.Comments = append(thread.Comments, schema.ThreadComment{ID: id, CreatedAt: minute(at), Text: text})
}

func resolve(thread *schema.Thread, by *schema.Actor) {
	thread.Resolved, thread.ResolvedBy = new(true), by
}

// edit gives a text that was posted at postedAt a new revision.
func edit(text *schema.Text, postedAt time.Time, by *schema.Actor, at int, body string) {
	if len(text.Edits) == 0 {
		text.Edits = []schema.Edit{{At: postedAt, Editor: text.Author, Body: new(text.Body)}}
	}
	text.Body, text.EditedAt, text.Editor = placeholders.Replace(body), minute(at), by
	text.Edits = append(text.Edits, schema.Edit{At: minute(at), Editor: by, Body: new(text.Body)})
}

// check adds a check run that ran from minute 61 to minute 70. With no conclusion it is still running.
func (s *scene) check(app, name string, conclusion schema.Conclusion, title, summary string) *schema.CheckRun {
	s.lastID++
	run := schema.CheckRun{
		ID: s.lastID, Name: name, App: &schema.App{Slug: app}, Status: schema.RunInProgress, StartedAt: minute(61),
		Title: title, Summary: placeholders.Replace(summary),
	}
	if conclusion != "" {
		run.Status, run.Conclusion, run.CompletedAt = schema.RunCompleted, conclusion, minute(70)
	}
	s.CheckRuns = append(s.CheckRuns, run)
	return &s.CheckRuns[len(s.CheckRuns)-1]
}

func (s *scene) status(by *schema.Actor, at int, context string, state schema.StatusState, description string) {
	s.Statuses = append(s.Statuses, schema.Status{Context: context, State: state, Description: description, Creator: by, CreatedAt: minute(at)})
}

func (s *scene) result() schema.Result {
	s.t.Helper()
	result, err := adjudicator.Adjudicate(&s.Snapshot, nil, s.options...)
	if err != nil {
		s.t.Fatal(err)
	}
	return result
}

func (s *scene) reviewer(name string) schema.ReviewerResult {
	s.t.Helper()
	reviewers := s.result().Reviewers
	i := slices.IndexFunc(reviewers, func(r schema.ReviewerResult) bool { return r.Name == name })
	if i < 0 {
		s.t.Fatalf("%s is no reviewer", name)
	}
	return reviewers[i]
}

// outcomeOf sums a reviewer up, as in "BLOCKED open_findings stale [major/open nit/fixed]". It is "absent" for no reviewer.
func (s *scene) outcomeOf(name string) string {
	s.t.Helper()
	for _, r := range s.result().Reviewers {
		if r.Name != name {
			continue
		}
		words := []string{r.Verdict.String()}
		for _, reason := range r.Reasons {
			words = append(words, string(reason.Cause))
		}
		var findings []string
		for _, f := range r.Findings {
			findings = append(findings, fmt.Sprint(f.Severity, "/", f.Status))
		}
		if len(findings) > 0 {
			words = append(words, fmt.Sprint(findings))
		}
		return strings.Join(words, " ")
	}
	return "absent"
}

// example is one behaviour: a scene, and its outcome.
type example struct {
	name, want string
	build      func(s *scene)
}

// testReviewer checks the outcome of one reviewer in each example.
func testReviewer(t *testing.T, name string, examples []example) {
	t.Helper()
	testExamples(t, examples, func(s *scene) string { return s.outcomeOf(name) })
}

// testPullRequest checks the verdict and the holds in each example, as in "DO_NOT_MERGE draft".
func testPullRequest(t *testing.T, examples []example) {
	t.Helper()
	testExamples(t, examples, func(s *scene) string {
		result := s.result()
		words := []string{string(result.Verdict)}
		for _, hold := range result.Holds {
			words = append(words, string(hold.Cause))
		}
		return strings.Join(words, " ")
	})
}

func testExamples(t *testing.T, examples []example, outcome func(*scene) string) {
	t.Helper()
	for _, e := range examples {
		t.Run(e.name, func(t *testing.T) {
			s := newScene(t)
			e.build(s)
			if got := outcome(s); got != e.want {
				t.Errorf("got  %s\nwant %s", got, e.want)
			}
		})
	}
}

// all builds a scene from several parts, in their order.
func all(parts ...func(*scene)) func(*scene) {
	return func(s *scene) {
		for _, build := range parts {
			build(s)
		}
	}
}

func withPolicy(yaml string) func(*scene) { return func(s *scene) { s.policy(yaml) } }

func commented(by *schema.Actor, at int, body string) func(*scene) {
	return func(s *scene) { s.comment(by, at, body) }
}

// reviewed adds a review of the head.
func reviewed(by *schema.Actor, at int, state schema.ReviewState, body string) func(*scene) {
	return func(s *scene) { s.review(by, at, state, head, body) }
}

// checked adds a check run that ran from one minute to another.
func checked(app, name string, conclusion schema.Conclusion, title string, from, to int) func(*scene) {
	return func(s *scene) {
		run := s.check(app, name, conclusion, title, "")
		if run.StartedAt = minute(from); conclusion != "" {
			run.CompletedAt = minute(to)
		}
	}
}
