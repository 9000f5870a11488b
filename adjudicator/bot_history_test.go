package adjudicator_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"adjudicate/schema"
)

func TestACommitBetweenTwoOfCodeRabbitsRunsIsUnread(t *testing.T) {
	const base, middle = "0f0f0f0f0f0f0f0f0f0f0f0f0f0f0f0f0f0f0f0f", "3c3c3c3c3c3c3c3c3c3c3c3c3c3c3c3c3c3c3c3c"
	const summary = "<!-- This is an auto-generated comment: summarize by coderabbit.ai -->\n"
	between := func(from, to string) string {
		return "\n\nReviewing files that changed from the base of the PR and between " + from + " and " + to + ".\n\n"
	}
	clean := func(from, to string) string {
		return summary + "No actionable comments were generated." + between(from, to)
	}
	covers := func(kind, commit string) string {
		return fmt.Sprintf(`%s<!-- final_review_risk_coverage:{"sourceCommitId":%q,"coveredCommitId":%q,"kind":%q} -->`, summary, first, commit, kind)
	}
	// The first run reads the first commit, and the last one the head. The summary says something else in between.
	runs := func(inBetween string, change func(*scene)) func(*scene) {
		return func(s *scene) {
			s.Commits = slices.Insert(s.Commits, 1, schema.Commit{SHA: middle, CommittedAt: minute(30), Author: author})
			text := &s.comment(rabbit, 5, clean(base, first)).Text
			edit(text, minute(5), rabbit, 35, inBetween)
			edit(text, minute(5), rabbit, 65, clean(middle, head))
			change(s)
		}
	}
	refused, asItIs := summary+"> [!WARNING]\n> ## Review limit reached\n> "+strings.TrimSpace(between(first, middle)), func(*scene) {}
	reviews := func(commit, body string) func(*scene) {
		return func(s *scene) {
			s.review(rabbit, 64, schema.ReviewCommented, commit, rabbitClean+body)
		}
	}
	testReviewer(t, "coderabbit", []example{
		{"it was refused", "UNEARNED partial", runs(refused, asItIs)},
		{"its run never finished", "UNEARNED partial", runs(summary+between(first, middle), asItIs)},
		{"a clean run read it", "EARNED_PASS", runs(clean(first, middle), asItIs)},
		{"a run with its coverage read it", "EARNED_PASS", runs(covers("reviewed", middle)+between(first, middle), asItIs)},
		{"a run with no range may have read it", "EARNED_PASS", runs(covers("reviewed", middle), asItIs)},
		{"a run with the coverage of another commit", "UNEARNED partial", runs(covers("reviewed", first)+between(first, middle), asItIs)},
		{"coverage of an unknown kind", "UNEARNED partial", runs(covers("skipped", middle)+between(first, middle), asItIs)},
		{"it only merged the base", "EARNED_PASS", runs(covers("target_branch_merge_carry_forward", middle), asItIs)},
		{"a review read it", "EARNED_PASS", runs(refused, reviews(middle, between(first, middle)))},
		{"a full review read it", "EARNED_PASS", runs(refused, reviews(head, between(base, head)))},
		{"a review read only the head", "UNEARNED partial", runs(refused, reviews(head, between(middle, head)))},
		{"a review has no range", "EARNED_PASS", runs(refused, reviews(first, ""))},
		{"a revision was deleted", "EARNED_PASS", runs(refused, func(s *scene) { s.Comments[0].Edits[1].Body = nil })},
		{"the first revision is missing", "EARNED_PASS", runs(refused, func(s *scene) { s.Comments[0].Edits = s.Comments[0].Edits[1:] })},
		{"no revision is known", "EARNED_PASS", runs(refused, func(s *scene) { s.Comments[0].Edits = nil })},
		{"there was a force-push", "EARNED_PASS", runs(refused, func(s *scene) {
			s.Events = append(s.Events, schema.Event{Type: schema.EventForcePushed, At: minute(30), Actor: author})
		})},
		{"some commits are missing", "UNEARNED incomplete", runs(refused, func(s *scene) { s.Reads[schema.SurfaceCommits] = schema.ReadNotRead })},
		{"the policy accepts it", "EARNED_PASS", runs(refused, func(s *scene) { s.policy("reviewers: [{name: coderabbit, accept_partial: true}]") })},
	})
	s := newScene(t)
	runs(refused, asItIs)(s)
	if got := s.reviewer("coderabbit").Reasons[0]; !strings.HasSuffix(got.Detail, "covers commit 3c3c3c3") || got.Ask != "@coderabbitai full review" {
		t.Errorf("the reason is %+v", got)
	}
}

func TestCodexsThumbsUpAnswersWhatTheRequestSaidThen(t *testing.T) {
	request := func(before, after string, editedAt int, change func(*schema.Comment)) func(*scene) {
		return func(s *scene) {
			s.unmoved()
			comment := s.comment(author, 10, before)
			edit(&comment.Text, minute(10), author, editedAt, after)
			comment.Reactions = []schema.Reaction{{Content: schema.ReactionThumbsUp, Actor: codexBot, At: minute(20)}}
			change(comment)
		}
	}
	withHistory, withoutHistory := func(*schema.Comment) {}, func(comment *schema.Comment) { comment.Edits = nil }
	testReviewer(t, "codex", []example{
		{"corrected before it", "EARNED_PASS", request("@codex rev", "@codex review", 15, withoutHistory)},
		{"changed into a request after it", "absent", request("@codex security review", "@codex review", 25, withHistory)},
		{"changed after it, from a text that was deleted", "absent", request("@codex review", "@codex review!", 25, func(comment *schema.Comment) { comment.Edits[0].Body = nil })},
		{"reworded after it", "EARNED_PASS", request("@codex review", "Thanks.", 25, withHistory)},
		{"edited after the merge, from an unknown text", "absent", func(s *scene) {
			request("@codex security review", "@codex review", 95, withoutHistory)(s)
			s.mergeAt(90)
		}},
		{"edited after it, from an unknown text", "absent", request("@codex review", "@codex review!", 25, withoutHistory)},
	})
}

func TestATickedChecklistOnAMentionMayBeAChore(t *testing.T) {
	for _, e := range []struct{ event, more, want string }{
		{"pull_request", "", "EARNED_PASS"},
		{"pull_request_review_comment", "", "UNEARNED green_only"},
		{"pull_request_review", "\n\n```\nIt leaks.\n```", "UNEARNED inconclusive"},
		{"pull_request_review", "\n\nIt reads well.", "UNEARNED inconclusive"},
		{"pull_request_review", "\n\nNo issues found. Checked for bugs and CLAUDE.md compliance.", "EARNED_PASS"},
	} {
		s := sceneOf(t, "claude", "only-a-checklist.txtar")
		s.workflow(900, "success").Event = e.event
		s.Comments[0].Body += e.more
		if got := s.outcomeOf("claude"); got != e.want {
			t.Errorf("on %s with %q: got %s, want %s", e.event, e.more, got, e.want)
		}
	}
}

func TestGreptilesScoreIsNotLoneWhereThreadsAreMissing(t *testing.T) {
	s := newScene(t)
	s.comment(bot("greptile-apps"), 65, "### Confidence Score: 1/5\n\nIt leaks.\n\nLast reviewed commit: {head}")
	s.Reads[schema.SurfaceThreads] = schema.ReadNotRead
	if got := s.outcomeOf("greptile"); got != "UNEARNED incomplete" {
		t.Errorf("got %s", got)
	}
}

func TestQodosOlderSuggestionKeepsTheIDThatItHasAsPRAgents(t *testing.T) {
	s := sceneOf(t, "qodo", "suggestions-before-the-guide.txtar")
	moved := s.reviewer("qodo").Findings[0]
	s.Comments = s.Comments[:1]
	if released := s.reviewer("pr-agent").Findings[0]; moved.ID != released.ID || moved.Revision != released.Revision {
		t.Errorf("got %s at %s, want %s at %s", moved.ID, moved.Revision, released.ID, released.Revision)
	}
}

func TestCodexsEyesShowARunOnWhatMayBeARequest(t *testing.T) {
	eyesOn := func(text string, at time.Time, change func(*schema.Comment)) func(*scene) {
		return func(s *scene) {
			s.comment(codexBot, 65, cleanFor(head))
			comment := s.comment(author, 70, text)
			comment.Reactions = []schema.Reaction{{Content: schema.ReactionEyes, Actor: codexBot, At: at}}
			change(comment)
		}
	}
	const running = "UNEARNED running"
	asItIs := func(*schema.Comment) {}
	testReviewer(t, "codex", []example{
		{"a request", running, eyesOn("@codex review", minute(71), asItIs)},
		{"with no time", running, eyesOn("@codex review", time.Time{}, asItIs)},
		{"a request for a security review", running, eyesOn("@codex security review", minute(71), asItIs)},
		{"a text that was changed since", running, eyesOn("Thanks.", minute(71), func(comment *schema.Comment) { comment.EditedAt = minute(80) })},
		{"a task", "EARNED_PASS", eyesOn("@codex fix it", minute(71), asItIs)},
	})
}

func TestCodeAntsLastLineEndsNoRunOfAnUnknownTime(t *testing.T) {
	codeAnt := bot("codeant-ai")
	testReviewer(t, "codeant", []example{{"beside a pass", "UNEARNED running", func(s *scene) {
		s.unmoved()
		s.comment(codeAnt, 65, "CodeAnt AI finished reviewing your PR.")
		s.comment(codeAnt, 0, "CodeAnt AI is reviewing your PR.").CreatedAt = time.Time{}
	}}})
}
