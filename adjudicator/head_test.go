package adjudicator_test

import (
	"testing"
	"time"

	"adjudicate/schema"
)

var codexBot = bot("chatgpt-codex-connector")

const codexClean = "Codex Review: Didn't find any major issues.\n\n"

func cleanFor(commit string) string { return codexClean + "**Reviewed commit:** `" + commit + "`" }

func TestAMarkerMustBeTiedToTheHead(t *testing.T) {
	testReviewer(t, "codex", []example{
		{"seven digits", "EARNED_PASS", func(s *scene) { s.comment(codexBot, 70, cleanFor(head[:7])) }},
		{"six digits", "UNEARNED stale", func(s *scene) { s.comment(codexBot, 70, cleanFor(head[:6])) }},
		{"digits that fit another commit too", "UNEARNED stale", func(s *scene) {
			s.Events = append(s.Events, schema.Event{Type: schema.EventForcePushed, At: minute(60), Before: head[:10] + first[10:], After: head})
			s.comment(codexBot, 70, cleanFor(head[:10]))
		}},
		{"a head in upper case", "EARNED_PASS", func(s *scene) {
			s.PullRequest.HeadSHA = "2B" + head[2:]
			s.comment(codexBot, 70, cleanFor(head))
		}},
		{"the head named elsewhere in the body", "UNEARNED stale", func(s *scene) { s.comment(codexBot, 70, codexClean+"See {head}.") }},
		{"no commit, and the head never moved", "EARNED_PASS", func(s *scene) {
			s.unmoved()
			s.comment(codexBot, 70, codexClean)
		}},
		{"no commit, and one commit after a force-push", "UNEARNED stale", func(s *scene) {
			s.unmoved()
			s.Events = append(s.Events, schema.Event{Type: schema.EventForcePushed, At: minute(60)})
			s.comment(codexBot, 70, codexClean)
		}},
		{"no commit, and one commit that is not the head", "UNEARNED stale", all(commented(codexBot, 70, codexClean), func(s *scene) { s.Commits = s.Commits[:1] })},
		{"no commit, and no time for the push", "UNEARNED stale", all(commented(codexBot, 70, codexClean), func(s *scene) { s.PullRequest.HeadPushedAt = time.Time{} })},
		{"no commit, and a bot read an earlier commit", "UNEARNED stale", func(s *scene) {
			s.PullRequest.HeadPushedAt = minute(-1)
			s.review(otherBot, 5, schema.ReviewCommented, first, "Hm.")
			s.review(maintainer, 6, schema.ReviewCommented, first, "Hm.")
			s.comment(codexBot, 70, codexClean)
		}},
		{"no commit, and the head was pushed before the pull request opened", "EARNED_PASS", func(s *scene) {
			s.PullRequest.HeadPushedAt = minute(-1)
			s.comment(codexBot, 70, codexClean)
		}},
		{"the same, with the push time guessed from a check suite", "UNEARNED stale", func(s *scene) {
			s.PullRequest.HeadPushedAt, s.PullRequest.HeadPushedSource = minute(-1), schema.PushCheckSuite
			s.comment(codexBot, 70, codexClean)
		}},
		{"no commit, and a person read an earlier commit of a head that never moved", "EARNED_PASS", func(s *scene) {
			s.PullRequest.HeadPushedAt = minute(-1)
			s.review(maintainer, 5, schema.ReviewCommented, first, "Hm.")
			s.comment(codexBot, 70, codexClean)
		}},
		{"no commit, and a review shows that the head moved", "UNEARNED stale", func(s *scene) {
			s.unmoved()
			s.review(maintainer, 5, schema.ReviewCommented, first, "Hm.")
			s.comment(codexBot, 70, codexClean)
		}},
		{"a review with the head, whose marker names another", "UNEARNED stale [nit/open]", func(s *scene) {
			s.review(codexBot, 61, schema.ReviewCommented, head, "### Codex Review\n\n![P3 Badge](p3.svg) Name it.\n\n**Reviewed commit:** `{first}`")
		}},
		{"a review with no commit", "UNEARNED stale [nit/open]", func(s *scene) {
			s.review(codexBot, 61, schema.ReviewCommented, "", "### Codex Review\n\n![P3 Badge](p3.svg) Name it.\n\n**Reviewed commit:** `{head}`")
		}},
		{"a review with no time", "UNEARNED stale [nit/open]", func(s *scene) {
			s.review(codexBot, 61, schema.ReviewCommented, head, "### Codex Review\n\n![P3 Badge](p3.svg) Name it.").SubmittedAt = s.PullRequest.MergedAt
		}},
		{"a marker in a fence", "absent", func(s *scene) { s.comment(codexBot, 70, "```\n"+cleanFor(head)+"\n```") }},
		{"a marker in inline code", "absent", func(s *scene) {
			s.unmoved()
			s.comment(codexBot, 70, "`Codex Review: Didn't find any major issues.`")
		}},
		{"a marker that an edit did not renew after a change of base", "UNEARNED stale", func(s *scene) {
			comment := s.comment(codexBot, 70, cleanFor(head))
			s.Events = append(s.Events, schema.Event{Type: schema.EventBaseChanged, At: minute(80)})
			edit(&comment.Text, comment.CreatedAt, codexBot, 90, cleanFor(head)+"\n\nA footer.")
		}},
		{"a marker that its bot restored after another's edit", "EARNED_PASS", func(s *scene) {
			comment := s.comment(codexBot, 70, cleanFor(first))
			edit(&comment.Text, comment.CreatedAt, author, 75, "Gone.")
			edit(&comment.Text, comment.CreatedAt, codexBot, 80, cleanFor(head))
		}},
		{"a refusal of a repeat request", "EARNED_PASS", func(s *scene) {
			s.comment(codexBot, 70, cleanFor(head))
			s.comment(codexBot, 80, "You have reached your Codex usage limits for code reviews.")
		}},
	})
}
