package adjudicator_test

import "testing"

var geminiBot = bot("gemini-code-assist")

const (
	geminiReview = "## Code Review\n\nThe change handles the daily quota limit well.\n\n"
	geminiSunset = "> [!IMPORTANT]\n> The consumer version is being sunset.\n\n"
	geminiFolded = "<details>\n<summary>I am having trouble creating individual review comments. Click here to see my feedback.</summary>\n\n"
)

func TestGeminisMarkersAndNotices(t *testing.T) {
	testBotInAnyLineEnding(t, "gemini", []example{
		remarking("a review", "EARNED_PASS", geminiBot, geminiReview+geminiSunset),
		remarking("a review below a callout", "EARNED_PASS", geminiBot, geminiSunset+geminiReview),
		remarking("another heading", "UNEARNED unrecognized", geminiBot, "## Code Review Paused"),
		{"a review from before the push", "UNEARNED stale", func(s *scene) { s.remarksOn(first, geminiBot, geminiReview) }},
		saying("the heading in a comment", "absent", geminiBot, geminiReview),
		saying("the daily quota", "UNEARNED refused", geminiBot, "> [!WARNING]\n> You have reached your daily quota limit. Please wait."),
		remarking("shut down", "UNEARNED refused", geminiBot, "> [!CAUTION]\n> The consumer version of Gemini Code Assist on GitHub has been sunset."),
		saying("file types", "UNEARNED skipped", geminiBot,
			"> [!NOTE]\n> Gemini is unable to generate a review for this pull request due to the file types involved not being currently supported."),
		saying("only a summary", "UNEARNED skipped", geminiBot, geminiSunset+"## Summary of Changes\n\nThe old API has been sunset."),
		{"a summary and a review", "EARNED_PASS", func(s *scene) {
			s.remarks(geminiBot, geminiReview)
			s.comment(geminiBot, 66, "## Summary of Changes")
		}},
	})
}

func TestGeminisFindings(t *testing.T) {
	testBotInAnyLineEnding(t, "gemini", []example{
		remarking("threads", "BLOCKED open_findings [blocker/open major/open nit/open major/open]", geminiBot, geminiReview,
			"![critical](a.svg)\n\nA", "![security-high](a.svg) ![medium](b.svg)\n\nB", "![low](high-priority.svg)\nC\n![critical](a.svg)", "D"),
		remarking("folded entries", "BLOCKED open_findings [major/open minor/open minor/open]", geminiBot, geminiReview+geminiFolded+
			"### cart/total.go (4-5)\n![high](a.svg)\nCheck it.\n### Why\nIt fails.\n### cart/total.go (9)\nCheck it.\n### README.md\n![medium](a.svg) Say so.\n</details>"),
	})
	s := newScene(t)
	s.remarks(geminiBot, geminiReview+geminiFolded+"### cart/total.go (4-5)\n\n![high](a.svg)\n\nCheck it.\n</details>")
	s.wantListing("gemini", "cart/total.go:4 comments that it could not post: Check it.")
}
