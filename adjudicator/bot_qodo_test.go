package adjudicator_test

import (
	"fmt"
	"testing"
	"time"
)

var qodoBot = bot("qodo-code-review")

const (
	qodoHeading = "\n<h3>Code Review by Qodo</h3>\n\n"
	qodoClean   = qodoHeading + "<code>🐞 Bugs (0)</code>  <code>📘 Rule violations (0)</code>\n\n<h3>Great, no issues found!</h3>\n\n"
	qodoFooter  = "<!-- https://github.com/acme/shop/commit/{head} -->\n"
	qodoUpdate  = "[Code review](" + pull + ") by qodo was updated up to the latest commit https://github.com/acme/shop/commit/"
	qodoHigh    = "<img src=\"high.svg\" alt=\"Action required\">\n\n"
	qodoMedium  = "<img src=\"medium.svg\" alt=\"Remediation recommended\">\n\n"
	qodoLow     = "<img src=\"low.svg\" alt=\"Informational\">\n\n"
	qodoThread  = qodoHigh + "1\\. Guard `coupon` <code>🐞 Bug</code> <code>≡ Correctness</code>\n\n<pre>\nIt panics.\n</pre>"
	qodoGuard   = "Guard <b><i>coupon</i></b> <code>🐞 Bug</code> <code>⭐ New</code>"
	qodoFixed   = "<s>Guard <b><i>coupon</i></b></s> <code>✓ Resolved</code> <code>High</code>"
)

func qodoEntry(n int, heading string) string {
	return fmt.Sprintf("<details>\n<summary>  %d.  %s</summary>\n\n> <details open>\n><summary>Code</summary>\n>\n"+
		"><code>[app/[id]/total.go[R42-45]](%s)</code>\n></details>\n\n<hr/>\n</details>\n\n", n, heading, pull)
}

func qodoResult(body string) string { return qodoHeading + body + qodoFooter }

func TestQodosResultIsTiedToACommit(t *testing.T) {
	rewritten := func(s *scene, at int, body string) {
		comment := s.comment(qodoBot, 5, "<h3>Qodo is busy working</h3>")
		edit(&comment.Text, comment.CreatedAt, qodoBot, at, body)
	}
	testBotInAnyLineEnding(t, "qodo", []example{
		saying("by its footer", "EARNED_PASS", qodoBot, qodoClean+qodoFooter),
		saying("under its other login", "EARNED_PASS", bot("qodo-free-for-open-source-projects"), qodoResult("_Nice, no open findings for this group_\n\n")),
		saying("by the last footer, past the history", "EARNED_PASS", qodoBot,
			qodoClean+"<!-- FOLDED_SECTION_START -->\n<!-- https://github.com/acme/shop/commit/{first} -->\n"+qodoHigh+qodoEntry(1, "Old")+qodoFooter),
		saying("not by other commits in it", "UNEARNED stale", qodoBot,
			qodoClean+"<!-- qodo-describe-head:{head} -->\n<p><b>Resolving commit:</b> <a href=\"https://github.com/acme/shop/commit/{head}\">x</a></p>"),
		{"not by a footer that moved", "UNEARNED stale", func(s *scene) { rewritten(s, 61, qodoClean+qodoFooter) }},
		{"by an update notice", "EARNED_PASS", func(s *scene) {
			rewritten(s, 61, qodoClean+qodoFooter)
			s.comment(qodoBot, 62, "<h3>Qodo is busy working</h3>")
			s.comment(qodoBot, 65, qodoUpdate+head)
		}},
		{"not where the footer disagrees", "UNEARNED stale", func(s *scene) {
			rewritten(s, 6, qodoClean+"<!-- https://github.com/acme/shop/commit/{first} -->")
			s.comment(qodoBot, 65, qodoUpdate+head)
		}},
		{"not where another account edited the result", "UNEARNED edited_by_other", func(s *scene) {
			comment := s.comment(qodoBot, 5, qodoClean)
			edit(&comment.Text, comment.CreatedAt, author, 64, qodoClean+qodoFooter)
			s.comment(qodoBot, 65, qodoUpdate+head)
		}},
		saying("an update notice is no result", "absent", qodoBot, qodoUpdate+head),
		{"by a head that never moved", "EARNED_PASS", func(s *scene) {
			s.unmoved()
			s.comment(qodoBot, 5, qodoClean)
		}},
		{"by its first run, with no time for the push", "EARNED_PASS", func(s *scene) {
			s.PullRequest.HeadPushedAt = time.Time{}
			rewritten(s, 8, qodoClean+qodoFooter)
		}},
		{"not by a later edit, with no time for the push", "UNEARNED stale", func(s *scene) {
			s.PullRequest.HeadPushedAt = time.Time{}
			rewritten(s, 61, qodoClean+qodoFooter)
		}},
	})
}

func TestQodosNotices(t *testing.T) {
	testBotInAnyLineEnding(t, "qodo", []example{
		saying("busy", "UNEARNED running", qodoBot, "<h3>Qodo is busy working</h3>\n\nCheck back soon."),
		saying("looking", "UNEARNED running", qodoBot, qodoHeading+"<h3>Looking for bugs?</h3>"),
		saying("a heading with no result", "UNEARNED running", qodoBot, qodoResult("")),
		saying("busy above an earlier result", "BLOCKED open_findings running [major/open]", qodoBot,
			"<h3>Qodo is busy working</h3>\n"+qodoResult(qodoHigh+qodoEntry(1, qodoGuard))),
		saying("billing", "UNEARNED refused", qodoBot, "<!-- qodo:billing-blocked -->\n\n**ⓘ Abonnement abgelaufen.**"),
		saying("paused", "UNEARNED refused", qodoBot, "**ⓘ Qodo reviews are paused for this user.**"),
		saying("the free tier", "UNEARNED refused", qodoBot, "ⓘ You’ve reached your Qodo monthly free-tier limit."),
		saying("gone wrong", "UNEARNED errored", qodoBot, qodoHeading+"<h3>Sorry, something went wrong</h3>"),
		saying("an answer that speaks of going wrong", "absent", qodoBot, "Here is the cause.\n\nThe rounding went wrong."),
		saying("only a summary", "UNEARNED skipped", qodoBot, "<h3>Review Summary by Qodo</h3>\n\n<!-- qodo-describe-head:{head} -->"),
		{"a summary and a result", "EARNED_PASS", func(s *scene) {
			s.comment(qodoBot, 64, qodoClean+qodoFooter)
			s.comment(qodoBot, 65, "<h3>PR Summary by Qodo</h3>\n\nIt says that Qodo reviews are paused.")
		}},
		{"an approval", "UNEARNED green_only", func(s *scene) { s.approve(qodoBot, 65) }},
	})
}

func TestQodosFindingsAndCounts(t *testing.T) {
	withThread := func(name, want, thread, body string) example {
		return example{name, want, func(s *scene) {
			s.remarks(qodoBot, "", thread)
			s.comment(qodoBot, 66, qodoResult(body))
		}}
	}
	group := func(title, entries string) string {
		return "<details><summary><ins><strong>" + title + "</strong></ins></summary><br/>\n" + entries + "</details>\n\n"
	}
	omitted := "<code>🐞 Bugs (1)</code>\n\n<!-- qodo-summary-omitted-findings -->\n> ⚠️ _1 lower-priority finding omitted to fit._\n\n"
	testBotInAnyLineEnding(t, "qodo", []example{
		saying("by their badges, with no pills", "BLOCKED open_findings [major/open minor/open nit/open]", qodoBot,
			qodoResult(qodoHigh+qodoEntry(1, "A")+qodoMedium+qodoEntry(2, "B")+qodoLow+qodoEntry(3, "C"))),
		saying("two with one title", "EARNED_PASS [minor/open minor/open]", qodoBot, qodoResult(qodoMedium+qodoEntry(1, "A")+qodoEntry(2, "A"))),
		saying("by their group", "BLOCKED open_findings [major/open nit/open]", qodoBot,
			qodoResult(qodoHigh+qodoEntry(1, "A")+group("View low (1)", qodoEntry(2, "B")))),
		saying("entries that never close", "EARNED_PASS [minor/open minor/resolved]", qodoBot, qodoResult(qodoMedium+
			"<details><summary>  1.  A</summary>\n<details><summary>  2.  <s>B</s> <code>⊘ Outdated</code></summary>\n")),
		saying("struck through by a person's dismissal", "BLOCKED open_findings [major/open]", qodoBot,
			qodoResult(qodoHigh+qodoEntry(1, "<s>A</s> <code>✗ Dismissed</code>"))),
		withThread("an entry and its thread", "BLOCKED open_findings [major/open]", qodoThread, qodoHigh+qodoEntry(4, qodoGuard)),
		withThread("with garbled tags", "BLOCKED open_findings [major/open]", qodoThread, qodoHigh+qodoEntry(1, "Guard coupon <code>ƒÉ× Bug</code>")),
		withThread("a thread with no badge", "EARNED_PASS [nit/open]", "1\\. Guard coupon", qodoLow+qodoEntry(1, qodoGuard)),
		withThread("resolved", "EARNED_PASS [major/fixed]", qodoThread, "<h3>Resolved findings</h3>\n\n"+qodoEntry(1, qodoFixed)),
		withThread("resolved, in the older form", "EARNED_PASS [major/fixed]", qodoThread, qodoEntry(1, "~~Guard coupon~~ ☑ 🐞 Bug")),
		saying("more pills than findings", "UNEARNED count_mismatch [minor/open]", qodoBot,
			qodoResult("<code>🐞 Bugs (1)</code>\n<code>📜 Skill insights (1)</code>\n\n"+qodoEntry(1, "A"))),
		saying("pills broken down again", "EARNED_PASS [minor/open]", qodoBot,
			qodoResult("<code>🐞 Bugs (1)</code>\n\n<code>≡ Correctness (1)</code>\n\n"+qodoEntry(1, "A"))),
		saying("a short group", "UNEARNED count_mismatch [minor/open minor/open]", qodoBot,
			qodoResult(group("View medium (2)", qodoEntry(1, "A"))+qodoEntry(2, "B"))),
		saying("omitted findings", "UNEARNED count_mismatch [minor/open]", qodoBot, qodoResult(omitted+qodoEntry(1, "A"))),
		withThread("omitted findings with a thread", "EARNED_PASS [nit/open minor/open]", qodoLow+"2\\. Rename it", omitted+qodoEntry(1, "A")),
		saying("the red entries of a compliance guide", "UNEARNED silent [minor/open minor/open]", qodoBot, "## PR Compliance Guide 🔍\n\n<table>\n"+
			"<tr><td>🟢</td><td><details><summary><strong>Audit trail</strong></summary>\nFine.\n</details></td></tr>\n"+
			"<tr><td rowspan=2>🔴</td><td><details><summary><strong>Secure logging</strong></summary>\nCodes are logged.\n</details></td></tr>\n"+
			"<tr><td>The ticket asks for a test.</td></tr>\n<tr><td colspan='2'><strong>Custom</strong></td></tr></table>\n"+
			"<details><summary>Compliance status legend</summary>\n🔴 - Not Compliant\n</details>"),
	})
}

func TestQodosEntryKeepsItsIdentity(t *testing.T) {
	wantSameFinding(t, "qodo", qodoBot, qodoResult(qodoEntry(1, "A")+qodoEntry(2, qodoGuard)), qodoResult(qodoEntry(1, qodoFixed)))
	s := newScene(t)
	s.comment(qodoBot, 65, qodoResult(qodoEntry(1, qodoGuard)))
	s.wantListing("qodo", "app/[id]/total.go:42 Code Review by Qodo: Guard coupon")
}
