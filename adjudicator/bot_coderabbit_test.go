package adjudicator_test

import (
	"strings"
	"testing"

	"adjudicate/schema"
)

func TestCodeRabbitsSummaryIsAMarkerOnlyForTheCommitThatItRead(t *testing.T) {
	const carried = "target_branch_merge_carry_forward"
	completion := "<!-- coderabbit-review-completion-marker -->\n\n**Actionable comments posted: "
	testEverySpelling(t, "coderabbit", []example{
		{"coverage of the head", "EARNED_PASS", rabbitSummary(rabbitCovers(head))},
		{"coverage of another commit", "UNEARNED stale", rabbitSummary(rabbitCovers(first))},
		{"coverage of an unknown kind", "UNEARNED silent", rabbitSummary(rabbitCoverage(head, head, "estimated"))},
		{"coverage that is cut off", "UNEARNED silent", rabbitSummary(`<!-- final_review_risk_coverage:{"kind":"reviewed","coveredCommitId":"{head}" -->`)},
		{"coverage carried forward", "UNEARNED stale", rabbitSummary(rabbitClean(head), rabbitCoverage(first, head, carried))},
		{"coverage carried forward, then a clean run", "EARNED_PASS", rabbitSummary(rabbitClean(head), rabbitCoverage(first, first, carried))},
		{"the clean sentence and a range", "EARNED_PASS", rabbitSummary(rabbitClean(head))},
		{"a range of seven digits", "EARNED_PASS", rabbitSummary(rabbitClean(head[:7]))},
		{"a range in backticks", "EARNED_PASS", rabbitSummary(rabbitClean("´{head}´"))},
		{"a range to another commit", "UNEARNED stale", rabbitSummary(rabbitClean(first))},
		{"the range at the bottom", "EARNED_PASS", rabbitSummary(
			"<!-- recent_review_status_start -->\nNo actionable comments were generated in the recent review.\n<!-- recent_review_status_end -->",
			rabbitWalkthrough("Totals."), rabbitBlock(rabbitIcon+" Recent review info", "<dl><dd>"+rabbitRange(head)+"</dd></dl>"))},
		{"the sentence alone", "UNEARNED silent", rabbitSummary(rabbitSentence)},
		{"the range alone", "UNEARNED silent", rabbitSummary(rabbitRange(head))},
		{"the commit of the assessment", "UNEARNED silent", rabbitSummary(rabbitSentence, `<!-- change_assessment_commit:"{head}" -->`)},
		{"markers that the walkthrough repeats", "UNEARNED stale", rabbitSummary(rabbitWalkthrough(rabbitClean(head)+rabbitCovers(head)), rabbitCovers(first))},
		{"markers in a fence", "UNEARNED silent", rabbitSummary(rabbitBlock("Tips", "´´´\n</details>\n"+rabbitClean(head)+rabbitCovers(head)+"´´´"))},
		{"markers in a reply", "absent", commentAt(rabbitBot, 70, rabbitReplyTag+rabbitClean(head)+rabbitCovers(head))},
		{"a completion comment on a head that never moved", "EARNED_PASS", inOrder((*scene).unmoved, commentAt(rabbitBot, 70, completion+"0**"))},
		{"a completion comment after a push", "UNEARNED stale", commentAt(rabbitBot, 70, completion+"0**")},
		{"a completion comment during its check", "EARNED_PASS", inOrder(rabbitCheck(schema.ConclusionSuccess, "Finished", "Result: Success - Review completed"), commentAt(rabbitBot, 65, completion+"0**"))},
		{"a completion comment with a count of 10", "absent", inOrder((*scene).unmoved, commentAt(rabbitBot, 70, completion+"10**"))},
		{"the free plan, by its note", "UNEARNED skipped", rabbitSummary(rabbitRange(head), rabbitQuoted("[!NOTE]\n"+rabbitBlock("🎁 Summarized by CodeRabbit Free", "Upgrade.")))},
		{"the free plan, beside an old clean sentence", "UNEARNED skipped", rabbitSummary(rabbitClean(head), rabbitQuoted("[!NOTE]\n"+rabbitBlock("🎁 Summarized by CodeRabbit Free")))},
		{"the free plan, by its configuration", "UNEARNED skipped", rabbitSummary(rabbitRange(head), "- **Plan**: Free")},
		{"a review that mentions quota", "EARNED_PASS", rabbitSummary(rabbitClean(head), "**Included review availability:** 0 remain after this review.")},
	})
}

func TestCodeRabbitsNoticesSayWhyThereIsNoReview(t *testing.T) {
	notice := func(kind string, paragraphs ...string) func(*scene) {
		return rabbitSummary(rabbitNotice(kind, paragraphs...), rabbitWalkthrough("Totals."))
	}
	const stars = "This repository does not receive automatic reviews because it has fewer than 10 stars."
	limit := rabbitNotice("rate limited", "## Review limit reached", rabbitRange(head))
	testEverySpelling(t, "coderabbit", []example{
		{"in progress", "UNEARNED running", notice("review in progress", "Currently processing new changes in this PR.", rabbitRange(head))},
		{"in progress on an earlier commit", "EARNED_PASS", rabbitSummary(rabbitNotice("review in progress", "Processing.", rabbitRange(first)), rabbitCovers(head))},
		{"in progress again after a review", "UNEARNED running", rabbitSummary(rabbitNotice("review in progress", "Processing."), rabbitCovers(head))},
		{"rate limit exceeded", "UNEARNED refused", notice("rate limited", "## Rate limit exceeded", "Please wait **3 minutes and 2 seconds**.")},
		{"a limit in another language", "UNEARNED refused", notice("rate limited", "## Límite alcanzado")},
		{"too many files, as a limit", "UNEARNED refused", notice("rate limited", "## Review skipped", "Too many files!")},
		{"too many files, as a skip", "UNEARNED refused", notice("skip review", "## Review skipped", "This PR contains 160 files, which is 10 over the limit of 150.")},
		{"a draft", "UNEARNED skipped", notice("skip review", "## Review skipped", "Draft detected.")},
		{"a draft, in newer words", "UNEARNED skipped", notice("skip review", "## Draft PR not reviewed")},
		{"a bot's pull request", "UNEARNED skipped", notice("skip review", "## Review skipped", "Bot user detected.")},
		{"few stars, under an unknown kind", "UNEARNED skipped", notice("manual review", "- [ ] 🔍 Trigger review", stars)},
		{"few stars, bare", "UNEARNED skipped", commentAt(rabbitBot, 70, stars)},
		{"a pause that names the head", "UNEARNED skipped", notice("review paused", "## Reviews paused", "- Last reviewed commit: {head}")},
		{"a pause that names another commit", "UNEARNED skipped", notice("review paused", "## Reviews paused", "- Last reviewed commit: {first}")},
		{"a pause beside a review", "EARNED_PASS", rabbitSummary(rabbitNotice("review paused", "## Reviews paused"), rabbitClean(head))},
		{"a failure", "UNEARNED errored", notice("failure", "## Review failed", "The pull request is closed.")},
		{"a failure after a review", "EARNED_PASS", rabbitSummary(rabbitNotice("failure", "## Review failed", "The pull request is closed."), rabbitCovers(head))},
		{"comments that were lost", "UNEARNED errored", rabbitSummary(
			rabbitNotice("failure", "## Review failed", "<!-- failure_reason_start -->", "Failed to post review comments."), rabbitClean(head), rabbitCovers(head))},
		{"comments that were lost, then a review", "EARNED_PASS", inOrder(
			notice("failure", "## Review failed", "Failed to post review comments."), reviewAt(rabbitBot, 80, head, rabbitActionable(0)))},
		{"tools that failed", "EARNED_PASS", rabbitSummary(rabbitNotice("all tool run failures", "Tools execution failed with the following error:"), rabbitCovers(head))},
		{"a limit whose range ends at the head", "UNEARNED refused stale", rabbitSummary(limit, rabbitClean(first), rabbitCovers(first))},
		{"a limit beside the old sentence", "UNEARNED refused", rabbitSummary(limit, rabbitSentence)},
		{"a limit that never ends", "UNEARNED refused", rabbitSummary(rabbitSentence, strings.Split(limit, "<!-- end")[0])},
		{"a limit in a bare callout", "UNEARNED refused", rabbitSummary(rabbitQuoted("[!WARNING]\n## Rate limit exceeded\n"+rabbitRange(head)), rabbitSentence)},
		{"a limit under a bare heading", "UNEARNED refused", rabbitSummary(rabbitSentence, "## Review limit reached\n", rabbitRange(head))},
		{"a limit on an earlier commit", "UNEARNED silent", notice("rate limited", "## Review limit reached", rabbitRange(first))},
		{"a limit from before the push", "UNEARNED silent", commentAt(rabbitBot, 30, rabbitNotice("rate limited", "## Rate limit exceeded"))},
		{"a limit that lingers", "EARNED_PASS", rabbitSummary(limit, rabbitCovers(head))},
		{"a limit posted as a review", "UNEARNED refused", reviewBy(rabbitBot, limit+rabbitTrailer)},
		{"a tip that mentions a notice", "EARNED_PASS", rabbitSummary(rabbitCovers(head), rabbitQuoted("[!TIP]\nYou can turn off the review in progress message."))},
		{"a walkthrough that mentions a notice", "EARNED_PASS", rabbitSummary(rabbitWalkthrough("### Review in progress\n\nA new banner."), rabbitCovers(head))},
	})
	testCaveats(t, "coderabbit", []example{
		{"tools that failed", "It says: Tools execution failed.", rabbitSummary(rabbitNotice("all tool run failures", "Tools execution failed."), rabbitCovers(head))},
	})
}

func rabbitCheck(conclusion schema.Conclusion, title, summary string) func(*scene) {
	return func(s *scene) { s.check("coderabbitai", "CodeRabbit", conclusion, title, summary) }
}

func TestCodeRabbitsCheckIsReadByItsWords(t *testing.T) {
	status := func(at int, state schema.StatusState, words string) func(*scene) {
		return func(s *scene) { s.status(rabbitBot, at, "CodeRabbit", state, words) }
	}
	const steps = "\n\nRun ID: 7\n\n| Step | Result |\n|---|---|\n| Tools | Review skipped |"
	clean := rabbitSummary(rabbitClean(head))
	testReviewer(t, "coderabbit", []example{
		{"queued", "UNEARNED running", status(62, schema.StatusPending, "Review queued")},
		{"completed", "UNEARNED green_only", status(70, schema.StatusSuccess, "Review completed")},
		{"approved", "UNEARNED green_only", status(70, schema.StatusSuccess, "Review approved")},
		{"completed beside a limit", "UNEARNED refused", inOrder(status(70, schema.StatusSuccess, "Review completed"), rabbitSummary(rabbitNotice("rate limited", "## Rate limit exceeded")))},
		{"rate limited, green", "UNEARNED refused", status(70, schema.StatusSuccess, "Review rate limited")},
		{"rate limited, red", "UNEARNED refused", status(70, schema.StatusFailure, "Review rate limit exceeded")},
		{"rate limited, red, after a review", "EARNED_PASS", inOrder(clean, status(80, schema.StatusFailure, "Review rate limited"))},
		{"skipped", "UNEARNED skipped", status(70, schema.StatusSuccess, "Review skipped due to path filters")},
		{"paused", "UNEARNED skipped", status(70, schema.StatusSuccess, "Review paused")},
		{"findings lost", "UNEARNED errored", inOrder(status(62, schema.StatusPending, "Review in progress"), clean, status(71, schema.StatusSuccess, "GitHub unavailable during review post"))},
		{"findings lost, with no earlier status", "UNEARNED errored", inOrder(clean, status(71, schema.StatusSuccess, "GitHub unavailable during review post"))},
		{"red in unknown words", "BLOCKED check_failed", status(70, schema.StatusFailure, "Something else")},
		{"a run in progress", "UNEARNED running", rabbitCheck("", "Review in progress", "Review in progress")},
		{"a finished run", "UNEARNED green_only", rabbitCheck(schema.ConclusionSuccess, "Finished", "Result: Success - Review completed"+steps)},
		{"a finished run with only its steps", "UNEARNED green_only", rabbitCheck(schema.ConclusionSuccess, "Finished", "| Tools | Review skipped |")},
		{"incomplete coverage", "UNEARNED partial", inOrder(clean, rabbitCheck(schema.ConclusionSuccess, "Finished", "Result: Success - Review completed with incomplete coverage"))},
		{"a limited run", "UNEARNED refused", rabbitCheck(schema.ConclusionNeutral, "Review rate limited", "Result: Rate limited - Review rate limited")},
		{"a skipped run", "UNEARNED skipped", rabbitCheck(schema.ConclusionSkipped, "Review skipped: bot user not eligible for review", "Result: Skipped - Review skipped")},
		{"a run skipped for size", "UNEARNED refused", rabbitCheck(schema.ConclusionSkipped, "Review skipped", "Result: Skipped - Too many files!")},
		{"a cancelled run", "UNEARNED errored", rabbitCheck(schema.ConclusionCancelled, "Review cancelled", "Result: Cancelled - Pull request is closed")},
		{"a status that a newer run replaces", "EARNED_PASS", inOrder(clean, status(61, schema.StatusPending, "Review queued"), rabbitCheck(schema.ConclusionSuccess, "Finished", ""))},
	})
}

func TestCodeRabbitsRepliesCanOnlyRefuse(t *testing.T) {
	reply := func(text string) func(*scene) {
		return inOrder(rabbitSummary(rabbitWalkthrough("Totals.")), commentAt(rabbitBot, 72, rabbitReplyTag+text))
	}
	notDone := func(why string) string {
		return rabbitBlock("⚠️ Action not completed", why, "> Note: it is incremental.")
	}
	testEverySpelling(t, "coderabbit", []example{
		{"finished", "UNEARNED silent", reply(rabbitBlock("✅ Action performed", "Review finished."))},
		{"already reviewed", "UNEARNED silent", reply(notDone("Already reviewed the last commit."))},
		{"approved in chat", "UNEARNED silent", reply("´@dev-a´ The PR is approved.")},
		{"rate limited", "UNEARNED refused", reply(notDone("Review rate limited."))},
		{"rate limited below some chat", "UNEARNED refused", reply(strings.Repeat("I will look.\n\n", 5) + notDone("Review rate limited."))},
		{"fair use", "UNEARNED refused", reply("You’re currently rate limited under our policy.")},
		{"fair use, to the asker", "UNEARNED refused", reply("´@dev-a´ You're currently rate limited.")},
		{"a limit on chat", "UNEARNED silent", reply("### Rate Limit Exceeded\n\n@dev-a has sent too many chat messages this hour.")},
		{"chat about limits", "UNEARNED silent", reply("The banner shows \"You're currently rate limited\" too early.")},
	})
}

func TestCodeRabbitsReviewIsAMarkerInAKnownForm(t *testing.T) {
	files := func(title string) string {
		return rabbitBlock("ℹ️ Review info", rabbitRange(head), rabbitBlock(title, "* ´a.go´"))
	}
	testEverySpelling(t, "coderabbit", []example{
		{"the count", "EARNED_PASS", reviewBy(rabbitBot, "<!-- coderabbit-ai-generated:v1 -->\n\n**Actionable comments posted: 0**")},
		{"a section", "EARNED_PASS [nit/open]", reviewBy(rabbitBot, rabbitSection("🧹 Nitpick comments", rabbitEntry(3, "", "Rename it.")))},
		{"the trailer", "EARNED_PASS", reviewBy(rabbitBot, rabbitTrailer)},
		{"a thread", "EARNED_PASS [minor/open]", reviewBy(rabbitBot, "", rabbitMinor+"\n\n**Round once.**")},
		{"a range that ends elsewhere", "UNEARNED stale", rabbitReview(rabbitRange(first))},
		{"an earlier commit", "UNEARNED stale", reviewAt(rabbitBot, 30, first, rabbitActionable(0))},
		{"unknown words", "UNEARNED unrecognized", reviewBy(rabbitBot, "Looks fine.")},
		{"an unknown, empty section", "UNEARNED unrecognized", reviewBy(rabbitBot, rabbitList("Thoughts (0)"))},
		{"a quoted count", "UNEARNED unrecognized", reviewBy(rabbitBot, "> **Actionable comments posted: 0**\n\nThat was then.")},
		{"an approval alone", "UNEARNED green_only", func(s *scene) { s.approve(rabbitBot, 70) }},
		{"files that were ignored", "EARNED_PASS", rabbitReview(files("⛔ Files ignored due to path filters (1)"))},
		{"files like earlier changes", "EARNED_PASS", rabbitReview(rabbitBlock("🚧 Files skipped from review as they are similar to previous changes: 1", "* ´a.go´"))},
		{"files lost to errors", "UNEARNED partial", rabbitReview(files("⛔ Files not reviewed due to moderation or processing errors (1)"))},
		{"files whose changes were unavailable", "UNEARNED partial", rabbitReview(files(rabbitIcon + " Files not fully reviewed because their changes were unavailable: 1"))},
		{"no file lost", "EARNED_PASS", rabbitReview(files("Files not reviewed due to moderation or processing errors (0)"))},
		{"files lost, by the summary", "UNEARNED partial", rabbitSummary(rabbitSentence, files("Files not reviewed due to moderation or processing errors (1)"))},
	})
}

func TestCodeRabbitsHighMergeRiskIsAVerdict(t *testing.T) {
	const blocked = "BLOCKED negative_verdict [major/open]"
	risk := func(line string) func(*scene) { return rabbitSummary(line+"\n", rabbitCovers(head)) }
	testEverySpelling(t, "coderabbit", []example{
		{"in italics", blocked, risk("**Merge Risk:** _🔴 High_ · up to ´2b2b2´")},
		{"in bold", blocked, risk("**Merge Risk:** **🔴 High** · up to ´2b2b2´")},
		{"as a summary", blocked, risk(rabbitBlock("<strong>Merge Risk:</strong> <strong>" + rabbitIcon + " High</strong> · up to <code>2b2b2</code>"))},
		{"only in its hidden copy", blocked, risk("<!-- final_review_risk_label\n**Merge Risk:** **🔴 High** · up to ´2b2b2´\n-->")},
		{"moderate", "EARNED_PASS", risk("**Merge Risk:** _🟡 Moderate_ · up to ´2b2b2´\n\nHigh load may slow it.")},
		{"of the architecture", "EARNED_PASS", risk("**Security architecture risk:** _🔴 High_")},
		{"of an earlier commit", "EARNED_PASS", inOrder(rabbitSummary("**Merge Risk:** _🔴 High_\n", rabbitCovers(first)), rabbitReview())},
		{"with an open finding", "BLOCKED negative_verdict [minor/open]", inOrder(risk("**Merge Risk:** _🔴 High_"), rabbitThread(rabbitMinor))},
		{"with its findings settled", "EARNED_PASS [minor/resolved]", inOrder(risk("**Merge Risk:** _🔴 High_"), rabbitThread(rabbitMinor), func(s *scene) {
			resolve(&s.Threads[0], maintainer)
		})},
	})
}
