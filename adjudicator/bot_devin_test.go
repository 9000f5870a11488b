package adjudicator_test

import (
	"testing"

	"adjudicate/schema"
)

var devinBot = bot("devin-ai-integration")

const devinClean = "## ✅ Devin Review: No Issues Found\n\nDevin Review analyzed this PR and found no potential bugs to report.\n\n"

func devinThread(about, text string) string {
	return "<!-- devin-review-comment {" + about + "} -->\n\n" + text
}

func TestDevinsMarkersAndNotices(t *testing.T) {
	status := func(name, want string, state schema.StatusState, description string) example {
		return example{name, want, func(s *scene) { s.status(devinBot, 65, "Devin Review", state, description) }}
	}
	testBotInAnyLineEnding(t, "devin", []example{
		remarking("no issues, and flags", "EARNED_PASS", devinBot, devinClean+"View in Devin Review to see 2 additional flags."),
		remarking("a flag that is not posted", "EARNED_PASS", devinBot, "## 🔍 Devin Review: 1 flag\n\nNot posted on this PR by your GitHub settings"),
		remarking("below a later callout", "UNEARNED count_mismatch", devinBot, "> **This report is out of date.**\n\n**Devin Review** found 1 potential issue."),
		remarking("quoted by the agent", "absent", devinBot, "> **Devin Review** found 1 potential issue.\n\nI fixed it."),
		remarking("findings on its site", "UNEARNED count_mismatch", devinBot, devinClean+"View 4 additional findings in Devin Review."),
		remarking("bugs that are not posted", "UNEARNED count_mismatch", devinBot, devinClean+"2 bugs not posted on this PR by your GitHub settings"),
		{"on the agent's own pull request", "EARNED_PASS", func(s *scene) {
			s.PullRequest.Author = devinBot
			s.remarks(devinBot, devinClean)
		}},
		saying("the agent's talk", "absent", devinBot, "Devin Review: No Issues Found, so I am done."),
		remarking("the agent's review", "absent", devinBot, "Devin Review asked for a test, which I added."),
		saying("starting", "UNEARNED running", devinBot, "Starting Devin Review."),
		{"started, and ended with no review", "UNEARNED green_only", func(s *scene) {
			s.comment(devinBot, 61, "Starting Devin Review.")
			s.status(devinBot, 65, "Devin Review", schema.StatusSuccess, "Completed analysis in 1m 2s")
		}},
		status("analysing", "UNEARNED running", schema.StatusPending, "Analyzing your changes"),
		status("a red status", "BLOCKED check_failed", schema.StatusFailure, "Completed analysis in 1m 2s"),
		status("no credits", "UNEARNED refused", schema.StatusSuccess, "Full review skipped: trial expired and no credits remaining"),
		status("skipped", "UNEARNED skipped", schema.StatusSuccess, "Full review skipped: the pull request is a draft"),
	})
}

func TestDevinsFindingsAndCounts(t *testing.T) {
	red := devinThread(`"id": "BUG_1", "kind": "bug"`, "🔴 **It panics**")
	replied := func(name, want, reply string) example {
		return example{name, want, func(s *scene) {
			s.remarks(devinBot, "**Devin Review** found 1 potential issue.", red)
			s.reply(&s.Threads[0], devinBot, 70, reply)
		}}
	}
	testBotInAnyLineEnding(t, "devin", []example{
		remarking("by their dot", "BLOCKED open_findings [major/open minor/open minor/open major/open]", devinBot, "**Devin Review** found 4 new potential issues.",
			red, "🟡 **A**", devinThread(`"id": "BUG_2"`, "≡ƒƒí **B**"), devinThread(`"kind": "security"`, "**C**")),
		remarking("observations", "EARNED_PASS", devinBot, "**Devin Review** found 3 potential issues.",
			devinThread(`"kind": "analysis"`, "🔍 **A**"), devinThread(`"id": "ANALYSIS_1"`, "🚩 **B**"), "📝 **Info: C**"),
		remarking("more found than posted", "UNEARNED count_mismatch [minor/open]", devinBot, "**Devin Review** found 2 potential issues.", "🟡 **A**"),
		replied("its stamp", "EARNED_PASS [major/fixed]", "✅ **Resolved**: the coupon is checked."),
		replied("the agent's claim", "BLOCKED open_findings [major/open]", "Resolved: I think so."),
	})
	s := newScene(t)
	s.remarks(devinBot, devinClean+"View in Devin Review to see 2 additional flags.", red)
	s.wantListing("devin", "cart/total.go:42 thread: It panics")
	if caveats := s.reviewer("devin").Caveats; len(caveats) != 1 {
		t.Errorf("got the caveats %q, want one about the flags", caveats)
	}
}
