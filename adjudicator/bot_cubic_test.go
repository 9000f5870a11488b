package adjudicator_test

import (
	"testing"

	"adjudicate/schema"
)

var cubicBot = bot("cubic-dev-ai")

const cubicThread = "<!-- metadata:{\"confidence\":9} -->\n"

func cubicViolation(line, text string) string {
	return "<violation number=\"1\" location=\"cart/total.go:" + line + "\">\n" + text + "</violation>\n"
}

func cubicReview(result, violations string) string {
	return "<!-- cubic:review-summary:start -->\n**" + result + "** across 3 files\n<!-- cubic:review-summary:end -->\n\n<details>\n" +
		"<summary>Prompt for AI agents (unresolved issues)</summary>\n\n```text\n<file name=\"cart/total.go\">\n" + violations + "</file>\n```\n\n</details>\n\n" +
		"<sub>**Requires human review**: Auto-approval blocked.</sub>\n\n"
}

func TestCubicsMarkersAndNotices(t *testing.T) {
	checked := func(name, want string, conclusion schema.Conclusion, title, summary string) example {
		return example{name, want, func(s *scene) { s.check("cubic-dev-ai", "cubic · AI code reviewer", conclusion, title, summary) }}
	}
	testBotInAnyLineEnding(t, "cubic", []example{
		remarking("no issues", "EARNED_PASS", cubicBot, cubicReview("No issues found", "")+"<!-- cubic:review-post:ai_pr_review_1:{head}:a-b -->"),
		remarking("for another commit", "UNEARNED stale", cubicBot, cubicReview("No issues found", "")+"<!-- cubic:review-post:ai_pr_review_1:{first}:a-b -->"),
		remarking("an older body, with a usage warning", "EARNED_PASS", cubicBot,
			"You're at about 91% of the monthly reviewed-line limit.\n\n**0 issues found across 2 files (changes from recent commits).**"),
		remarking("another form", "UNEARNED unrecognized", cubicBot, "A new kind of report."),
		{"an approval", "UNEARNED green_only", func(s *scene) { s.approve(cubicBot, 65) }},
		saying("started", "UNEARNED running", cubicBot, "@dev-a I have started the AI code review. It will take a few minutes."),
		{"started, and ended with no review", "UNEARNED green_only", func(s *scene) {
			s.comment(cubicBot, 61, "I have started the AI code review.")
			s.check("cubic-dev-ai", "cubic · AI code reviewer", schema.ConclusionSuccess, "", "No issues found in 3 files.")
		}},
		checked("the line limit", "UNEARNED refused", schema.ConclusionNeutral, "AI review line limit reached", ""),
		checked("skipped for size", "UNEARNED refused", schema.ConclusionSkipped, "AI review skipped", "It is over the technical review maximum."),
		checked("no seat", "UNEARNED skipped", schema.ConclusionSkipped, "AI review skipped: seat author not assigned", ""),
	})
}

func TestCubicsFindingsAndCounts(t *testing.T) {
	secondRound := func(name, want, body string, threads ...string) example {
		return example{name, want, func(s *scene) {
			s.remarksOn(first, cubicBot, cubicReview("1 issue found", cubicViolation("42", "P2: Old.")), cubicThread+"P2: Old.")
			s.Threads[0].Line = 50
			s.remarks(cubicBot, body, threads...)
		}}
	}
	testBotInAnyLineEnding(t, "cubic", []example{
		remarking("by priority", "BLOCKED open_findings [blocker/open major/open minor/open nit/open]", cubicBot, "**4 issues found**",
			cubicThread+"P0: A", cubicThread+"P1: B", cubicThread+"P2: C", cubicThread+"P3: D"),
		remarking("an entry and its thread, in other words", "EARNED_PASS [minor/open]", cubicBot,
			cubicReview("1 issue found", cubicViolation("42", "P2: Name it.")), cubicThread+"P2: The name is vague."),
		remarking("two entries at the place of one thread", "BLOCKED open_findings [minor/open major/open]", cubicBot,
			cubicReview("2 issues found", cubicViolation("42", "P2: A")+cubicViolation("42", "P1: B")), cubicThread+"P2: A"),
		remarking("more found than posted", "UNEARNED count_mismatch [minor/open]", cubicBot,
			cubicReview("2 issues found", cubicViolation("42", "P2: A")), cubicThread+"P2: A"),
		remarking("an existing issue with no earlier round", "UNEARNED count_mismatch", cubicBot, cubicReview("1 existing issue remains and no new issues found", "")),
		secondRound("an entry that repeats a thread which moved", "EARNED_PASS [minor/open nit/open]",
			cubicReview("1 existing issue remains and 1 new issue found", cubicViolation("42", "P2: Old.")+cubicViolation("42", "P3: New.")), cubicThread+"P3: New."),
		secondRound("a repeated entry is no new issue", "UNEARNED count_mismatch [minor/open]",
			cubicReview("1 existing issue remains and 1 new issue found", cubicViolation("50", "P2: Old."))),
		secondRound("all addressed is about that review alone", "EARNED_PASS [minor/open major/fixed]", "**All reported issues were addressed**", cubicThread+"P1: A"),
		remarking("a stamped thread", "EARNED_PASS [major/fixed]", cubicBot, "**1 issue found**", cubicThread+"P1: A\n\n✅ Addressed in [´2b2b2b2´](x)"),
	})
}
