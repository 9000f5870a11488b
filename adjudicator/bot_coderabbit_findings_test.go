package adjudicator_test

import (
	"fmt"
	"strings"
	"testing"

	"adjudicate/schema"
)

const (
	oneBlocker = "BLOCKED open_findings [blocker/open]"
	oneMajor   = "BLOCKED open_findings [major/open]"
	oneMinor   = "EARNED_PASS [minor/open]"
	oneNit     = "EARNED_PASS [nit/open]"
)

func TestCodeRabbitsLabelGivesTheSeverity(t *testing.T) {
	labelled := func(label string) func(*scene) {
		return rabbitThread(label + "\n\n**Round once.**\n\nA minor slip, but critical.")
	}
	testEverySpelling(t, "coderabbit", []example{
		{"none", oneMajor, labelled("")},
		{"a kind alone", oneMajor, labelled("_🛠️ Refactor suggestion_")},
		{"an effort alone", oneMajor, labelled("_💤 Low value_")},
		{"a nitpick", oneNit, labelled("_🧹 Nitpick (assertive)_")},
		{"a nitpick with a severity", oneMinor, labelled("_🧹 Nitpick_ | _🟡 Minor_")},
		{"a hidden nitpick tag", oneNit, rabbitThread("**Round once.**\n\n<!-- cr-indicator-types:nitpick -->")},
		{"two fields", oneBlocker, labelled("_⚠️ Potential issue_ | _🔴 Critical_")},
		{"three fields", oneMinor, labelled("_🔒 Security & Privacy_ | _🟡 Minor_ | _🏗️ Heavy lift_")},
		{"three fields in bold", oneNit, labelled("**🚀 Performance** | **🔵 Trivial** | **⚡ Quick win**")},
		{"no emphasis", oneMinor, labelled("⚠️ Potential issue | 🟡 Minor")},
		{"severity first", oneMinor, labelled("**" + rabbitIcon + " Minor** · **Correctness** · **Quick win**")},
		{"severity as a picture", oneMinor, labelled(`**<img src="m.svg" alt="Minor">** · **Correctness**`)},
		{"info", oneNit, labelled("_📐 Maintainability_ | _⚪ Info_")},
		{"under the tag of generated text", oneMinor, labelled("<!-- coderabbit-ai-generated:v1 -->\n\n" + rabbitMinor)},
		{"on the line of the title", oneMinor, rabbitThread(rabbitMinor + " **Round once.**")},
		{"a word in the title", oneBlocker, rabbitThread("_⚠️ Potential issue_\n\n**Critical: the total overflows.**")},
		{"a word in the title, under a label", oneMinor, rabbitThread(rabbitMinor + "\n\n**Critical: the total overflows.**")},
		{"a title that only begins like one", oneMajor, rabbitThread("**Minor units are dropped.**")},
		{"a word after the title", oneMajor, rabbitThread("**Round once.**\n\n_🟡 Minor_")},
	})
}

func TestCodeRabbitsSectionsHoldFindings(t *testing.T) {
	plain, major := rabbitEntry(3, "", "Round once."), rabbitEntry(3, rabbitMajor, "Round once.")
	in := func(title, entry string) func(*scene) { return rabbitReview(rabbitSection(title, entry)) }
	flat := func(label string) string {
		return rabbitList(label+" · Round once. · <code>total.go:3-5</code>", "<dl>\n<dd>\n<br>", "´cart/total.go:3-5´\n**Round once.**", "</dd>\n</dl>")
	}
	testEverySpelling(t, "coderabbit", []example{
		{"outside the diff", oneMajor, rabbitReview(rabbitQuoted("[!CAUTION]\nSome comments are outside the diff.\n\n" + rabbitSection("⚠️ Outside diff range comments", major)))},
		{"outside the diff, with no label", oneMinor, in("⚠️ Outside diff range comments", plain)},
		{"outside the diff, flat", oneMajor, rabbitReview(rabbitQuoted("[!CAUTION]\n**⚠️ Outside diff range comments (1)**\n\n" + flat("<em>🟠 Major</em>")))},
		{"flat, with pictures", oneMajor, rabbitReview(rabbitQuoted("**Outside diff range comments (1)**\n\n" + flat("<strong>"+rabbitIcon+" Major</strong>")))},
		{"flat and not quoted, above the file lists", oneMinor, rabbitReview(
			"**Outside diff range comments (1)**\n\n"+flat("<em>🟡 Minor</em>"), rabbitBlock("ℹ️ Review info", rabbitBlock("📒 Files selected for processing (3)")))},
		{"failed to post", oneBlocker, reviewBy(rabbitBot, rabbitActionable(1, rabbitQuoted("[!CAUTION]\nInline review comments failed to post."),
			rabbitSection("🛑 Comments failed to post", "36-37: _⚠️ Potential issue_ | _🔴 Critical_\n\n**Round once.**")))},
		{"overflow of major ones", oneMajor, rabbitReview(rabbitList("🟠 Major comments (1)", rabbitList("cart/total.go-3-5 (1)", plain)))},
		{"overflow of minor ones", oneMinor, in("🟡 Minor comments", plain)},
		{"quiet mode", oneMajor, in("🟡 Other comments", major)},
		{"nitpicks", oneNit, in("🧹 Nitpick comments", plain)},
		{"a labelled nitpick", oneMajor, in("🧹 Nitpick comments", major)},
		{"a title in another case", oneNit, in("🧹 NITPICK COMMENTS", plain)},
		{"the title of 2024", oneNit, in("Outside diff range, codebase verification and nitpick comments", plain)},
		{"counts after a colon", oneNit, rabbitReview(rabbitList(rabbitIcon+" Nitpick comments: 1", rabbitList("cart/total.go: 1", plain)))},
		{"all on one line", oneNit, rabbitReview(strings.ReplaceAll(rabbitSection("🧹 Nitpick comments", "<dl><dd>"+plain), "\n", ""))},
		{"praise", "EARNED_PASS", rabbitReview(rabbitBlock("📜 Review details", rabbitList("🔇 Additional comments (9)", rabbitList("a.go (9)", plain))))},
		{"a severity among praise", oneMajor, rabbitReview(rabbitBlock("📜 Review details", rabbitSection("🔇 Additional comments", rabbitEntry(9, "", "Good."), major)))},
		{"a severity among comments not posted", oneMinor, in("Additional comments not posted", "Line range hint ´4-15´: \n"+rabbitMinor+"\n\n**Round once.**")},
		{"an unknown section", oneMajor, in("🧭 Design notes", major)},
		{"an unknown section among the details", oneMajor, rabbitReview(rabbitBlock("📜 Review details", rabbitSection("🧭 Design notes", major)))},
		{"in the summary", oneNit, rabbitSummary(rabbitCovers(head), rabbitBlock("📜 Recent review details", rabbitList("🧹 Recent nitpick comments", rabbitList("a.go (1)", plain))))},
		{"the prompt that repeats them", oneNit, rabbitReview(rabbitSection("🧹 Nitpick comments", plain),
			rabbitBlock("🤖 Prompt to fix review comments", "´´´\n"+rabbitSection("🟠 Major comments", rabbitEntry(8, "", "Other."))+"´´´"))},
		{"tool output in an entry", oneNit, in("🧹 Nitpick comments", plain+"\n\n"+rabbitBlock("🧰 Tools", rabbitBlock("🪛 Linter (2)", "3-3: Unused.", "---", "4-4: Unused.")))},
	})
}

func TestAFindingsOwnTextCannotHideCodeRabbitsNextOne(t *testing.T) {
	then := func(text string) func(*scene) {
		later := rabbitEntry(9, rabbitMajor, "Lock the cart.") + "\n\n" + rabbitBlock("Fix", "´´´diff\n+lock()\n´´´")
		return rabbitReview(rabbitList("🟡 Other comments (2)",
			rabbitList("README.md (1)", rabbitEntry(3, rabbitMinor, "Name the language."), text), rabbitList("cart/total.go (1)", later)))
	}
	const both = "BLOCKED open_findings [minor/open major/open]"
	testEverySpelling(t, "coderabbit", []example{
		{"a fence in a diff", both, then(rabbitBlock("Fix", "´´´diff\n Run:\n ´´´sh\n make\n ´´´\n+Done.\n´´´"))},
		{"the end of a fence in a diff", both, then("´´´diff\n make\n ´´´\n+Done.\n´´´")},
		{"a fence in a prompt", both, then(rabbitBlock("🤖 Prompt for AI Agents", "´´´\nWrite:\n´´´sh\nmake\n´´´\n´´´"))},
		{"a fence that never ends", both, then("´´´sh\nmake")},
		{"a stray fence", both, then("Like so: ´´´sh\nmake\n´´´")},
		{"a block that never ends", both, then("<details>\n<summary>Fix</summary>\n\nDo it.")},
		{"stray closing tags", both, then("</details>\n</details>")},
	})
}

func TestCodeRabbitsCountsAreChecked(t *testing.T) {
	const short = "UNEARNED count_mismatch"
	minor, plain := rabbitMinor+"\n\n**Round once.**", rabbitEntry(3, "", "Round once.")
	const continued = "**Review continued from previous batch...**\n\n"
	batch := func(i int) string {
		return fmt.Sprintf("<!-- coderabbit-review-publication v1 publication=p attempt=a batch=%d/2 -->", i)
	}
	unjoin := func(s *scene) {
		for _, thread := range s.Threads {
			thread.Comments[0].ReviewID = ""
		}
	}
	testEverySpelling(t, "coderabbit", []example{
		{"fewer threads", short + " [minor/open]", reviewBy(rabbitBot, rabbitActionable(2), minor)},
		{"more threads", oneMinor, reviewBy(rabbitBot, rabbitActionable(0), minor)},
		{"a thread of another round", short + " [minor/open]", inOrder(reviewAt(rabbitBot, 30, first, rabbitActionable(0), minor), reviewBy(rabbitBot, rabbitActionable(1)))},
		{"threads that name no review", oneMinor, inOrder(reviewAt(rabbitBot, 30, first, rabbitActionable(0), minor), reviewBy(rabbitBot, rabbitActionable(1)), unjoin)},
		{"nitpicks do not make up for threads", short + " [nit/open]", reviewBy(rabbitBot, rabbitActionable(1, rabbitSection("🧹 Nitpick comments", plain)))},
		{"a section", short + " [nit/open]", rabbitReview(rabbitList("🧹 Nitpick comments (2)", rabbitList("a.go (1)", plain)))},
		{"a file group", short + " [nit/open]", rabbitReview(rabbitList("🧹 Nitpick comments: 1", rabbitList("a.go: 2", plain)))},
		{"a flat section", short, rabbitReview(rabbitQuoted("**⚠️ Outside diff range comments (1)**"))},
		{"an unknown section", short, rabbitReview(rabbitList("🧭 Design notes (2)", "See the dashboard."))},
		{"an unknown section in bold", short, rabbitReview("**🧭 Design comments (2)**\n\nSee the dashboard.")},
		{"its context", "EARNED_PASS", rabbitReview(rabbitBlock("📜 Review details", rabbitBlock("⏰ Context from checks skipped due to timeout (2)"),
			rabbitBlock("🧰 Additional context used", rabbitBlock("🧠 Learnings (4)"), rabbitBlock("🪛 Linter findings (3)"))))},
		{"a continued review", oneMinor, inOrder(reviewBy(rabbitBot, rabbitActionable(1)), reviewAt(rabbitBot, 71, head, continued, minor))},
		{"a continued review after an approval", oneMinor, inOrder(
			reviewBy(rabbitBot, rabbitActionable(1)), func(s *scene) { s.approve(rabbitBot, 71) }, reviewAt(rabbitBot, 72, head, continued, minor))},
		{"a continued review of an earlier commit", "UNEARNED stale [minor/open]", inOrder(
			reviewAt(rabbitBot, 59, first, rabbitActionable(1)), reviewAt(rabbitBot, 61, head, continued, minor))},
		{"both batches", oneMinor, inOrder(reviewBy(rabbitBot, rabbitActionable(1)+batch(1)), reviewAt(rabbitBot, 71, head, batch(2), minor))},
		{"a missing batch", short, reviewBy(rabbitBot, rabbitActionable(0)+batch(1))},
	})
}

func TestCodeRabbitsRepeatsAreOneFinding(t *testing.T) {
	hash := func(id string) string { return "\n\n<!-- cr-comment:v1:" + id + " -->" }
	rounds := func(thread, entry string, steps ...func(*scene)) func(*scene) {
		return inOrder(reviewAt(rabbitBot, 30, first, rabbitActionable(1), thread), inOrder(steps...), rabbitReview(rabbitSection("♻️ Duplicate comments", entry)))
	}
	thread, same, other := rabbitMajor+"\n\n**Round once.**", rabbitEntry(50, "", "Round once"), rabbitEntry(42, "", "Lock the cart.")
	nitpicks := func(entries ...string) func(*scene) {
		return rabbitReview(rabbitSection("🧹 Nitpick comments", entries...))
	}
	const stamp = "\n\n✅ Addressed in commit 2b2b2b2"
	testEverySpelling(t, "coderabbit", []example{
		{"by title", oneMajor, rounds(thread, same)},
		{"by hash", oneMajor, rounds(thread+hash("a1"), other+hash("a1"))},
		{"by a hash that ends a line", oneMajor, rounds(thread+hash("a1"), other+" <!-- cr-comment:v1:a1 -->")},
		{"by neither", "BLOCKED open_findings [major/open minor/open]", rounds(thread, other)},
		{"a fix is reopened", oneMajor, rounds(thread+stamp, same)},
		{"a later stamp stands", "EARNED_PASS [major/fixed]", rounds(thread, same, func(s *scene) {
			comment := &s.Threads[0].Comments[0]
			edit(&comment.Text, comment.CreatedAt, rabbitBot, 90, thread+stamp)
		})},
		{"a refusal to fix stands", "EARNED_PASS [major/wontfix]", rounds(thread, same, func(s *scene) { s.reply(&s.Threads[0], maintainer, 40, "/wontfix by design") })},
		{"one title with two hashes", "EARNED_PASS [nit/open nit/open]", nitpicks(same+hash("a1"), same+hash("b2"))},
		{"one title on two lines of a list", "EARNED_PASS [nit/open nit/open]", nitpicks(same, rabbitEntry(80, "", "Round once"))},
		{"one title in two files", "EARNED_PASS [nit/open nit/open]", rabbitReview(rabbitList("🧹 Nitpick comments (2)", rabbitList("a.go (1)", same), rabbitList("b.go (1)", same)))},
	})
}

func TestCodeRabbitSettlesItsOwnFindings(t *testing.T) {
	const fixed = "EARNED_PASS [major/fixed]"
	stamped := func(stamp string) func(*scene) { return rabbitThread(rabbitMajor + "\n\n**Round once.**\n\n" + stamp) }
	answered := func(by *schema.Actor, text string) func(*scene) {
		return inOrder(stamped(""), func(s *scene) { s.reply(&s.Threads[0], by, 80, text) })
	}
	testEverySpelling(t, "coderabbit", []example{
		{"in a commit", fixed, stamped("✅ Addressed in commit 2b2b2b2")},
		{"in a range", fixed, stamped("✅ Addressed in commits 1a1a1a1 to 2b2b2b2")},
		{"in the latest update", fixed, stamped("✅ Addressed in the latest update")},
		{"with a picture for the tick", fixed, stamped(rabbitIcon + " Addressed in commit 2b2b2b2")},
		{"confirmed", fixed, stamped("✅ Confirmed as addressed by @dev-a")},
		{"prose", oneMajor, stamped("Addressed in part, and still wrong.")},
		{"a checklist", oneMajor, stamped("- ✅ Addressed in the client\n- Not in the server")},
		{"a stamp in a fence", oneMajor, stamped("´´´\n✅ Addressed in commit 2b2b2b2\n´´´")},
		{"the trailer of a reply on the finding", oneMajor, stamped(rabbitReplyTag)},
		{"the tag in its reply", fixed, answered(rabbitBot, "Thanks.\n\n<!-- <review_comment_addressed> -->")},
		{"the tag at the end of a line", fixed, answered(rabbitBot, "Thanks. <!-- <review_comment_addressed> -->")},
		{"the tag, quoted in its reply", oneMajor, answered(rabbitBot, "> <!-- <review_comment_addressed> -->\n\nThat is not for you to say.")},
		{"the tag in the author's reply", oneMajor, answered(author, "<!-- <review_comment_addressed> -->")},
		{"withdrawn", "EARNED_PASS [major/resolved]", answered(rabbitBot, "You are right.\n\n<!-- <review_comment_withdrawn> -->")},
		{"thanks alone", oneMajor, answered(rabbitBot, "Thanks, that looks right.")},
	})
}

func TestCodeRabbitsSummaryHoldsFindings(t *testing.T) {
	table := func(title string, statuses ...string) string {
		rows := title + "\n\n| Check name | Status | Explanation |\n| :-: | :- | :- |\n"
		for i, status := range statuses {
			rows += fmt.Sprintf("| Check %d | %s | Error: see a \\| b. |\n", i, status)
		}
		return rabbitBlock("🚥 Pre-merge checks | ✅ 1 | ❌ 1", rows, rabbitBlock("✅ Passed checks (1 passed)", "| Title | ✅ Passed | Check skipped |"))
	}
	with := func(blocks ...string) func(*scene) { return rabbitSummary(append(blocks, rabbitCovers(head))...) }
	anError := table("### ❌ Failed checks (1 error)", "❌ Error")
	testEverySpelling(t, "coderabbit", []example{
		{"an error", oneMajor, with(anError)},
		{"a warning, and one that is inconclusive", oneMinor, with(table("### ❌ Failed checks (1 warning, 1 inconclusive)", "⚠️ Warning", "❓ Inconclusive"))},
		{"the newer table", oneMinor, with(table("<strong><sup>"+rabbitIcon+"</sup> Failed checks: 1 warning</strong>", "![Warning](https://img.example.com/w.svg)"))},
		{"fewer rows than declared", "UNEARNED count_mismatch [minor/open]", with(table("### ❌ Failed checks (1 error, 1 warning)", "⚠️ Warning"))},
		{"a tally with no table", "UNEARNED count_mismatch", with(rabbitBlock("🚥 Pre-merge checks | ✅ 4 | ❌ 1"))},
		{"the banner with no table", "UNEARNED count_mismatch", with(rabbitQuoted("[!IMPORTANT]\n## Pre-merge checks failed"))},
		{"all passed", "EARNED_PASS", with(rabbitBlock("🚥 Pre-merge checks | ✅ 4"))},
		{"a walkthrough in the same words", oneMajor, with(rabbitWalkthrough("Failed checks are retried.\n\n### Failed checks\n\nRetained concerns too."), anError)},
		{"a high concern", oneMajor, with("**Retained concerns**\n- **High · security · inferred:** Codes are logged.\n")},
		{"two concerns", "EARNED_PASS [minor/open nit/open]", with("**Retained concerns**\n\n- **Medium · reliability:** A.\n\n- **" + rabbitIcon + " Low · cost:** B.\n\n**Details**\n- _inferred_ C.\n")},
		{"no concerns", "EARNED_PASS", with("**Retained concerns**\nNo architecture-level concerns identified.\n\n**Details**\n- _inferred_ C.\n")},
		{"a concern beside a limit", "BLOCKED open_findings refused [major/open]", rabbitSummary(
			rabbitNotice("rate limited", "## Review limit reached"), "**Retained concerns**\n- **High · security:** Codes are logged.")},
	})
}

func TestCodeRabbitsFindingsKeepTheirTitleAndPlace(t *testing.T) {
	testFindingPlaces(t, "coderabbit", []example{
		{"an analysis above the title", "cart/total.go:42 Round once.", rabbitThread(rabbitMajor + "\n\n" + rabbitBlock("🧩 Analysis chain", "**Check this.**") + "\n**Round once.**")},
		{"a glob in the title", "cart/total.go:42 Drop src/**/*.vue here.", rabbitThread("**Drop ´src/**/*.vue´ here.** It is unused.")},
		{"an overflow group", "pkg/__init__.py:3 Round once.", rabbitReview(rabbitList("🟡 Minor comments (1)", rabbitList("pkg/__init__.py-3-5 (1)", rabbitEntry(3, rabbitMinor, "Round once."))))},
		{"a flat entry with a shortened title", "cart/total.go:3 Round once, at the end.", rabbitReview("**Outside diff range comments (1)**\n\n" +
			rabbitList("<em>🟡 Minor</em> · Round once, at… · <code>total.go:3</code>", "´cart/total.go:3´\n"+rabbitMinor, "**Round once, at the end.**"))},
	})
}
