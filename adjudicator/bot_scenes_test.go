package adjudicator_test

import (
	"path/filepath"
	"testing"
	"time"

	"adjudicate/adjudicator/internal/bots"
	"adjudicate/adjudicator/internal/reading"
	"adjudicate/schema"
)

// scenesOf is the folder of the messages that the tests of this file read, and that need no want.yaml.
func scenesOf(b *reading.Bot) string { return filepath.Join(folderOf(b), "testdata", "scenes") }

func sceneOf(t *testing.T, reviewer, file string) *scene {
	t.Helper()
	b := bots.All().Named(reviewer)
	return savedScene(t, b, filepath.Join(scenesOf(b), file))
}

func TestBotsAreReadWithTheRestOfTheSnapshot(t *testing.T) {
	noPushTime := func(s *scene) { s.PullRequest.HeadPushedAt = time.Time{} }
	annotated := func(a schema.Annotation) func(*scene) {
		return func(s *scene) { s.CheckRuns[0].Annotations = []schema.Annotation{a} }
	}
	for _, e := range []struct {
		name, reviewer, file, want string
		change                     func(*scene)
	}{
		{"settled threads during the longer of its jobs", "claude", "two-jobs.txtar", "EARNED_PASS [major/resolved]", func(s *scene) {
			s.CheckRuns[1].CompletedAt = minute(62)
		}},
		{"threads after its job", "claude", "a-nit-and-a-job.txtar", "UNEARNED green_only [nit/open]", func(s *scene) {
			s.CheckRuns[0].CompletedAt = minute(62)
		}},
		{"the only job of a run, linked by its address", "claude", "a-failed-job.txtar", "BLOCKED check_failed", func(s *scene) {
			s.CheckRuns[0].URL = "https://github.com/acme/shop/actions/runs/900/job/1"
		}},
		{"a row, an annotation and a bare thread", "claude", "a-row-and-a-bare-thread.txtar", "EARNED_PASS [nit/open]",
			annotated(schema.Annotation{Level: schema.AnnotationWarning, Path: "cart/total.go", Line: 40, Title: "🟡 Nit: Rename it"})},
		{"an annotation with no label", "claude", "one-important.txtar", "BLOCKED open_findings [major/open]",
			annotated(schema.Annotation{Level: schema.AnnotationFailure, Path: "a.go", Line: 1, Message: "It panics."})},
		{"threads that name no review", "coderabbit", "a-count-in-the-next-round.txtar", "EARNED_PASS [minor/open]", func(s *scene) {
			s.Threads[0].Comments[0].ReviewID = ""
		}},
		{"a later stamp stands", "coderabbit", "a-duplicate.txtar", "EARNED_PASS [major/fixed]", func(s *scene) {
			comment := &s.Threads[0].Comments[0]
			edit(&comment.Text, comment.CreatedAt, comment.Author, 90, comment.Body+"\n\n✅ Addressed in commit 2b2b2b2")
		}},
		{"listed twice, then changed and resolved", "copilot", "listed-twice.txtar", "EARNED_PASS [major/fixed]", func(s *scene) {
			s.Threads[0].Outdated = true
		}},
		{"on the agent's own pull request", "devin", "clean.review.md", "EARNED_PASS", func(s *scene) {
			s.PullRequest.Author = s.Reviews[0].Author
		}},
		{"an entry and a thread with no address", "greptile", "a-link-to-no-thread.txtar", "EARNED_PASS [minor/open]", func(s *scene) {
			s.Threads[0].Comments[0].URL = ""
		}},
		{"by its first run, with no time for the push", "qodo", "first-run.txtar", "EARNED_PASS", noPushTime},
		{"not by a quick edit after a review of another commit", "qodo", "first-run.txtar", "UNEARNED stale", all(noPushTime, func(s *scene) {
			s.review(s.Comments[0].Author, 6, schema.ReviewCommented, first, "Hm.")
		})},
		{"not by a quick edit after a thread on another commit", "qodo", "first-run.txtar", "BLOCKED open_findings stale [major/open]", all(noPushTime, func(s *scene) {
			s.thread(s.review(s.Comments[0].Author, 6, schema.ReviewCommented, first, ""), "It leaks.")
			s.Reviews = s.Reviews[:0]
		})},
		{"by a slow first run after the push", "qodo", "later-edit.txtar", "EARNED_PASS", func(s *scene) { s.PullRequest.HeadPushedAt = minute(1) }},
		{"not by a later edit, with no time for the push", "qodo", "later-edit.txtar", "UNEARNED stale", noPushTime},
	} {
		t.Run(e.reviewer+"/"+e.name, func(t *testing.T) {
			for _, form := range spellings(true) {
				s := sceneOf(t, e.reviewer, e.file)
				e.change(s)
				s.rewrite(form.replacer.Replace)
				if got := s.outcomeOf(e.reviewer); got != e.want {
					t.Errorf("%s:\ngot  %s\nwant %s", form.name, got, e.want)
				}
			}
		})
	}
}

func TestCodexsThumbsUpCountsOnlyOnARequestForACodeReview(t *testing.T) {
	thumbsUpOn := func(text string) func(*scene) {
		return func(s *scene) {
			s.unmoved()
			s.comment(author, 65, text).Reactions = []schema.Reaction{{Content: schema.ReactionThumbsUp, Actor: bot("chatgpt-codex-connector"), At: minute(70)}}
		}
	}
	testReviewer(t, "codex", []example{
		{"a request", "EARNED_PASS", thumbsUpOn("@Codex  review, please")},
		{"a request for a security review", "absent", thumbsUpOn("@codex security review")},
		{"a task", "absent", thumbsUpOn("@codex fix it")},
	})
}

func lastFinding(t *testing.T, reviewer, file string) schema.Finding {
	t.Helper()
	findings := sceneOf(t, reviewer, file).reviewer(reviewer).Findings
	if len(findings) == 0 {
		t.Fatalf("no finding in %s", file)
	}
	return findings[len(findings)-1]
}

func TestAnEntryKeepsItsIDAndRevisionWhenOthersComeAndGo(t *testing.T) {
	for reviewer, after := range map[string]string{
		"greptile": "first-entry.comment.md", "pr-agent": "first-entry.comment.md", "qodo": "resolved-first-entry.comment.md",
	} {
		a, b := lastFinding(t, reviewer, "second-entry.comment.md"), lastFinding(t, reviewer, after)
		if a.ID != b.ID || a.Revision != b.Revision {
			t.Errorf("%s: %s (%q) became %s (%q)", reviewer, a.ID, a.Text, b.ID, b.Text)
		}
	}
}

func TestPRAgentsEntryKeepsItsIDInTheHiddenState(t *testing.T) {
	listed, recorded := lastFinding(t, "pr-agent", "first-entry.comment.md"), lastFinding(t, "pr-agent", "in-the-state.comment.md")
	if listed.ID != recorded.ID {
		t.Errorf("the entry %s is %s in the state", listed.ID, recorded.ID)
	}
}
