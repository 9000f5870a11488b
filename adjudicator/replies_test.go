package adjudicator_test

import (
	"testing"

	"adjudicate/schema"
)

func noAuthor(s *scene, _ *schema.Thread) { s.PullRequest.Author = nil }

func TestAReviewerWhoNamesACommitToFindFaultClaimsNoFix(t *testing.T) {
	said := func(by *schema.Actor, body string, steps ...step) func(*scene) {
		return found(second, first, append(steps, says(by, 70, body))...)
	}
	testStatus(t, []example{
		{"a plain claim", "fixed", said(maintainer, "Fixed in {head}, please have a look.")},
		{"with a but", "open", said(second, "Addressed in {head}, but refunds are left.")},
		{"with a denial", "open", said(maintainer, "A guard was added in {head}. It still leaks.")},
		{"of the author's work", "open", said(second, "You changed the call in {head}, which is the other one.")},
		{"with thanks for the author's work", "fixed", said(second, "Thanks, you fixed it in {head}.")},
		{"a command with a but", "fixed", said(maintainer, "/fixed {head} but the name stays")},
		{"the author's but", "fixed", said(author, "Fixed in {head}, but the name stays.")},
		{"the but of one who may be the author", "fixed", said(author, "Fixed in {head}, but the name stays.", noAuthor)},
		{"the finder's but, where the author is unknown", "open", said(second, "Addressed in {head}, but refunds are left.", noAuthor)},
	})
}

func TestEveryBotsStampSettlesItsThread(t *testing.T) {
	gemini := bot("gemini-code-assist")
	testStatus(t, []example{
		{"in its reply", "fixed", found(gemini, first, says(gemini, 70, "✅ Resolved in {head}"))},
		{"in another bot's", "open", found(gemini, first, says(otherBot, 70, "✅ Resolved in {head}"))},
		{"in a reply that the author edited", "open", found(gemini, first, says(gemini, 70, "✅ Resolved in {head}"), editedByAuthor(1))},
	})
}

func TestAGentleLabelIsSetOffAsAnyOther(t *testing.T) {
	var examples []example
	for want, openings := range map[string][]string{
		"nit": {"**Optional** inline it.", "_FYI_ it moves.", "**Super nit** rename it.", "Tiny nit, rename it.", "style nit - one line.", "Nits: two typos.",
			"suggestion (ux, non-blocking): log it.", "Non blocking: log it.", "@dev-a nit: rename it."},
		"major": {"Optional fields are dropped.", "**Note that** it leaks.", "**Security note** it leaks.", "**Not nit** it leaks.", "No nit, it leaks.",
			"´**note**´ is dropped.", "Non-blocking reads spin.", "The nit counter leaks."},
	} {
		for _, opening := range openings {
			examples = append(examples, example{opening, want, func(s *scene) { s.thread(s.review(maintainer, 70, schema.ReviewCommented, head, ""), opening) }})
		}
	}
	testExamples(t, examples, func(s *scene) string { return string(s.firstFinding().Severity) })
}
