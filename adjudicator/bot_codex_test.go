package adjudicator_test

import (
	"fmt"
	"strings"
	"testing"

	"adjudicate/schema"
)

const (
	codexHeading = "\n### 💡 Codex Review\n\nHere are some automated review suggestions for this pull request.\n\n"
	codexFooter  = "\n\n<details> <summary>ℹ️ About Codex in GitHub</summary>\n<br/>\n\nIt reacts with 👍.\n</details>"
	codexReceipt = "<!-- codex-review-receipt:v1 -->\n\n"
	codexLimit   = "You have reached your Codex usage limits for code reviews. See the dashboard."
)

func codexBadge(priority int, title string) string {
	return fmt.Sprintf("**<sub><sub>![P%d Badge](https://img.example.com/P%[1]d?style=flat)</sub></sub>  %s**\n\nThe total is wrong.\n\n", priority, title)
}

func codexInBody(line, priority int, title string) string {
	return fmt.Sprintf("https://github.com/acme/shop/blob/{head}/cart/total.go#L%d-L99\n%s", line, codexBadge(priority, title))
}

func codexRun(commit, status, flag string) string {
	return fmt.Sprintf(`{"commit_sha":%q,"has_any_findings":%s,"has_unresolved_findings":%[2]s,"status":%q}`, commit, flag, status)
}

const codexNoRun = `{"commit_sha":null,"has_any_findings":null,"has_unresolved_findings":null,"status":null}`

func codexState(code, security string) string {
	return `<!-- codex-review-state:v1 {"code_review":` + code + `,"security_review":` + security + "} -->\n"
}

func codexTable(rows ...string) string {
	return "## Codex Review Summary\n\n| Review | Status | Commit | Review trigger |\n| --- | --- | --- | --- |\n" + strings.Join(rows, "")
}

func codexRow(review, status, commit string) string {
	return "| 📝 **" + review + " Review** | " + status + ` <relative-time datetime="2026-09-21">today</relative-time> | ´` + commit[:7] + "´ | PR opened |\n"
}

func codexSummary(blocks ...string) func(*scene) {
	return commentAt(codexBot, 70, "<!-- codex-pull-request-review-summary -->\n"+strings.Join(blocks, "")+codexFooter)
}

func TestCodexsSummaryIsReadFromItsStateOrElseItsTable(t *testing.T) {
	const completed, running, failed = "✅ **Completed**", "🔄 **Running** since", "⚠️ **Failed**"
	state := func(status, flag string) func(*scene) {
		return codexSummary(codexState(codexRun(head, status, flag), codexNoRun))
	}
	done := codexRun(head, "completed", "false")
	testEverySpelling(t, "codex", []example{
		{"completed", "EARNED_PASS", state("completed", "false")},
		{"completed with null flags", "EARNED_PASS", state("completed", "null")},
		{"completed on another commit", "UNEARNED stale", codexSummary(codexState(codexRun(first, "completed", "false"), done))},
		{"completed on no commit", "UNEARNED stale", inOrder((*scene).unmoved, codexSummary(codexState(codexRun("", "completed", "false"), codexNoRun)))},
		{"running", "UNEARNED running", state("running", "null")},
		{"queued", "UNEARNED running", state("queued", "null")},
		{"failed, with both flags set", "UNEARNED errored", state("failed", "true")},
		{"cancelled", "UNEARNED errored", state("cancelled", "null")},
		{"timed out", "UNEARNED errored", state("timed_out", "null")},
		{"an unknown status", "UNEARNED silent", state("paused", "null")},
		{"failed for the limit", "UNEARNED refused", inOrder(commentAt(codexBot, 69, codexLimit), state("failed", "true"))},
		{"failed, long after a limit", "UNEARNED errored", inOrder(commentAt(codexBot, 20, codexLimit), state("failed", "true"))},
		{"findings that are absent", "UNEARNED count_mismatch", state("completed", "true")},
		{"findings of an earlier round", oneMinor, inOrder(reviewAt(codexBot, 30, first, codexHeading, codexBadge(2, "Round once")), state("completed", "true"))},
		{"the state outranks the table", "UNEARNED errored", codexSummary(codexState(codexRun(head, "failed", "true"), codexNoRun), codexTable(codexRow("Code", completed, head)))},
		{"only the security review is done", "UNEARNED silent", codexSummary(codexState(codexNoRun, done), `<!-- codex-security-review:v1 {"headSha":"{head}","status":"completed"} -->`)},
		{"the security review is running", "UNEARNED running", codexSummary(codexState(done, codexRun(head, "running", "null")))},
		{"the security review failed", "EARNED_PASS", codexSummary(codexState(done, codexRun(head, "failed", "true")))},
		{"a completed row", "EARNED_PASS", codexSummary(codexTable(codexRow("Code", completed, head)))},
		{"a folded table", "EARNED_PASS", codexSummary(rabbitBlock("<strong>Codex Review Summary</strong>: ✅ Completed", codexTable(codexRow("Code", completed, head))))},
		{"rows of different commits", "UNEARNED stale", codexSummary(codexTable(codexRow("Code", completed, first), codexRow("Security", completed, head)))},
		{"a running row", "UNEARNED running", codexSummary(codexTable(codexRow("Code", completed, head), codexRow("Security", running, head)))},
		{"a failed row", "UNEARNED errored", codexSummary(codexTable(codexRow("Code", failed, head)))},
		{"a row that timed out", "UNEARNED errored", codexSummary(codexTable(codexRow("Code", "**Timed out**", head)))},
		{"a summary inside a task's report", "absent", commentAt(codexBot, 70, "**Summary**\n\n<!-- codex-pull-request-review-summary -->\n"+codexState(done, codexNoRun))},
	})
}

func TestCodexsMessagesAreKnownByHowTheyOpen(t *testing.T) {
	says := func(text string) func(*scene) { return commentAt(codexBot, 70, text) }
	const reviewed = "**Reviewed commit:** ´2b2b2b2b2b´"
	testEverySpelling(t, "codex", []example{
		{"clean", "EARNED_PASS", says(codexReceipt + "Codex Review: Didn’t find any major issues. Breezy!\n\n" + reviewed + codexFooter)},
		{"clean, on one line", "EARNED_PASS", says("Codex Review: Didn&#39;t find any major issues. " + reviewed)},
		{"clean, with no commit after a push", "UNEARNED stale", says(codexClean + codexFooter)},
		{"clean, quoted", "absent", says("> Codex Review: Didn't find any major issues.\n\n" + reviewed)},
		{"clean, in a task's report", "absent", says("**Summary**\n\n" + cleanFor(head))},
		{"a review", "EARNED_PASS", reviewBy(codexBot, codexReceipt+codexHeading+reviewed)},
		{"a review with no line for its commit", "EARNED_PASS", reviewBy(codexBot, codexHeading)},
		{"a review's heading on a comment", "absent", says(codexHeading + reviewed)},
		{"a review's heading above a limit", "UNEARNED refused", reviewBy(codexBot, "### 💡 Codex Review\n\n"+codexLimit)},
		{"a review in unknown words", "UNEARNED unrecognized", reviewBy(codexBot, "All good.")},
		{"a security review", "UNEARNED silent", reviewBy(codexBot, "### 🛡️ Codex Security Review · _Automatically triggered_\n\n"+reviewed)},
		{"a clean security review", "UNEARNED silent", says("Security review completed. No security issues were found in this pull request.\n\n" + reviewed)},
		{"your limit", "UNEARNED refused", says(codexLimit)},
		{"a limit", "UNEARNED refused", says("Codex usage limits have been reached for code reviews. Security reviews go on.")},
		{"your security limit", "UNEARNED silent", says("You have reached your Codex usage limits for security reviews. Code reviews go on.")},
		{"the payer's security limit", "UNEARNED silent", says("The account paying for this security review has reached its Codex usage limits.")},
		{"an error", "UNEARNED errored", says("Codex Review: Something went wrong. Try again later.\n\nProvided git ref {head} does not exist")},
		{"no environment", "UNEARNED skipped", says("To use Codex here, [create an environment for this repo](https://example.com).")},
		{"no account, in a thread", "UNEARNED stale [minor/open]", inOrder(reviewAt(codexBot, 30, first, codexHeading, codexBadge(2, "Round once")), func(s *scene) {
			s.reply(&s.Threads[0], codexBot, 70, "To use Codex here, [create a Codex account](https://example.com).")
		})},
	})
}

func TestCodexsReactionsCountWhereItWroteNoSummary(t *testing.T) {
	reaction := func(content schema.ReactionContent, at int) []schema.Reaction {
		return []schema.Reaction{{Content: content, Actor: codexBot, At: minute(at)}}
	}
	react := func(content schema.ReactionContent, at int) func(*scene) {
		return func(s *scene) { s.PullRequest.Reactions = append(s.PullRequest.Reactions, reaction(content, at)...) }
	}
	thumbsUpOn := func(text string) func(*scene) {
		return inOrder((*scene).unmoved, func(s *scene) { s.comment(author, 65, text).Reactions = reaction(schema.ReactionThumbsUp, 70) })
	}
	thumbsUp := react(schema.ReactionThumbsUp, 70)
	testReviewer(t, "codex", []example{
		{"a thumbs-up", "EARNED_PASS", inOrder((*scene).unmoved, thumbsUp)},
		{"a thumbs-up after a push", "UNEARNED stale", thumbsUp},
		{"a thumbs-up beside a summary", "UNEARNED silent", inOrder((*scene).unmoved, thumbsUp, codexSummary(codexState(codexNoRun, codexNoRun)))},
		{"a thumbs-up on a request", "EARNED_PASS", thumbsUpOn("@Codex  review, please")},
		{"a thumbs-up on a request for a security review", "absent", thumbsUpOn("@codex security review")},
		{"a thumbs-up on a task", "absent", thumbsUpOn("@codex fix it")},
		{"eyes", "UNEARNED running", react(schema.ReactionEyes, 65)},
		{"eyes after a result", "UNEARNED running", inOrder(commentAt(codexBot, 70, cleanFor(head)), react(schema.ReactionEyes, 75))},
		{"eyes before a result", "EARNED_PASS", inOrder(react(schema.ReactionEyes, 65), commentAt(codexBot, 70, cleanFor(head)))},
		{"eyes before a thumbs-up", "EARNED_PASS", inOrder((*scene).unmoved, react(schema.ReactionEyes, 65), thumbsUp)},
	})
}

func TestCodexsFindingsAreGradedByTheirBadge(t *testing.T) {
	thread := func(body string) func(*scene) { return reviewBy(codexBot, codexHeading, body) }
	list := func(lines ...string) func(*scene) {
		return codexSummary(codexState(codexRun(head, "completed", "false"), codexRun(head, "completed", "true")),
			codexTable(), "\n### Security findings\n\n", strings.Join(lines, "\n\n"))
	}
	security := reviewAt(codexBot, 65, head, "### 🛡️ Codex Security Review", "<!-- codex-security-review-finding:v1 -->\n\n"+codexBadge(2, "Security: Hide codes"))
	const advisory, linked = "#### Advisory findings (1)", "- 🟡 [Hide codes](" + pull + "#discussion_r2) · **Medium**"
	testEverySpelling(t, "codex", []example{
		{"P0", oneBlocker, thread(codexBadge(0, "Round once"))},
		{"P1", oneMajor, thread(codexBadge(1, "Round once"))},
		{"P2", oneMinor, thread(codexBadge(2, "P0 orders are dropped"))},
		{"P3", oneNit, thread(codexBadge(3, "Round once"))},
		{"no badge", oneMajor, thread("Round once.")},
		{"in the body", "BLOCKED open_findings [minor/open major/open]", reviewBy(codexBot, codexHeading+codexInBody(3, 2, "Round once")+codexInBody(9, 1, "Lock it")+codexFooter)},
		{"in the body and as a thread", oneMinor, reviewBy(codexBot, codexHeading+codexInBody(42, 2, "Round once"), codexBadge(2, "Round once"))},
		{"one title on two lines", "EARNED_PASS [minor/open minor/open]", reviewBy(codexBot, codexHeading+codexInBody(3, 2, "Round once")+codexInBody(9, 2, "Round once"))},
		{"in a comment", oneMajor, commentAt(codexBot, 70, codexHeading+codexInBody(3, 1, "Round once"))},
		{"quoted in a task's report", "absent", commentAt(codexBot, 70, "**Summary**\n\n> "+codexBadge(1, "Round once"))},
		{"a listed thread", oneMinor, inOrder(security, list(advisory, linked))},
		{"a listed thread that is resolved", "EARNED_PASS [minor/resolved]", inOrder(security, list(advisory, linked+" · **Resolved**"))},
		{"a title that says resolved", oneMinor, inOrder(security, list(advisory, "- [A · **Resolved** · B](#discussion_r2) · **Medium**"))},
		{"a blocking thread", oneMajor, inOrder(security, list("#### Blocking findings (1)", linked))},
		{"an entry with no thread", oneMajor, list(advisory, "These do not block.", "- 🟠 [Hide codes](https://example.com/f/1) · **High**")},
		{"fewer entries than declared", "UNEARNED count_mismatch [minor/open]", list("#### Advisory findings (2)", linked)},
		{"a thread that the list leaves out", oneMinor, inOrder(security, list(advisory))},
	})
	testFindingPlaces(t, "codex", []example{
		{"a place in a link", "cart/[id].go:3 Round once", reviewBy(codexBot, codexHeading+strings.Replace(codexInBody(3, 2, "Round once"), "total.go", "%5Bid%5D.go", 1))},
	})
}
