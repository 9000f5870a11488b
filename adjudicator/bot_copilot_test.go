package adjudicator_test

import (
	"fmt"
	"strings"
	"testing"

	"adjudicate/schema"
)

var copilotBot = bot("copilot-pull-request-reviewer")

const copilotV2 = "<!-- ccr-overview-v2 -->\n\n"

func copilotClassic(read int, generated string, blocks ...string) string {
	return fmt.Sprintf("## Pull request overview\n\nIt fixes totals.\n\n### Reviewed changes\n\n"+
		"Copilot reviewed %d out of 3 changed files in this pull request and generated %s.\n\n%s", read, generated, strings.Join(blocks, "\n"))
}

func copilotDetailed(heading string, read, generated int, details string) string {
	return "### " + heading + "\n\nOne sentence.\n\n" + rabbitBlock("Review details", details,
		fmt.Sprintf("- **Files reviewed:** %d/3 changed files\n- **Comments generated:** %d new\n- **Review effort level:** Lite", read, generated))
}

func copilotOverview(heading, findings string, blocks ...string) string {
	return copilotV2 + "## Copilot review overview\n\n### " + heading + "\n\nOne sentence.\n\n**Review effort:** Balanced\n**Findings:** " + findings + "\n\n" + strings.Join(blocks, "\n")
}

func copilotRevised(heading string, blocks ...string) string {
	return copilotV2 + "### " + heading + "\n\nOne sentence.\n\n" + strings.Join(blocks, "\n") + "\n\n🧠 **Review effort:** Balanced"
}

func copilotIcon(level string) string {
	return `<picture><source srcset="https://img.example.com/2.svg"><img src="https://img.example.com/1.png" alt="` + level + ` severity" width="62"></picture>`
}

func copilotLink(level string, thread int) string {
	return fmt.Sprintf("- %s [Round once](#discussion_r%d) · New", copilotIcon(level), thread)
}

func copilotBlock(title string, content ...string) string {
	return strings.Replace(rabbitBlock("<strong>"+title+"</strong>", content...), "<details>", "<details open>", 1)
}

func copilotSays(body string, threads ...string) func(*scene) {
	return reviewBy(copilotBot, body, threads...)
}

const copilotGreen = "🟢 Approval recommended"

func TestCopilotsReviewIsAMarkerInEachLayout(t *testing.T) {
	const negative = "BLOCKED negative_verdict [major/open]"
	approves := func(body string) func(*scene) {
		return func(s *scene) { s.review(copilotBot, 70, schema.ReviewApproved, head, body) }
	}
	testEverySpelling(t, "copilot", []example{
		{"classic", "EARNED_PASS", copilotSays(copilotClassic(3, "no new comments"))},
		{"its heading alone, in another case", "EARNED_PASS", copilotSays("## Pull Request Overview\n\nIt fixes totals.\n\n### Key Changes\n\n- One.")},
		{"its sentence alone", "EARNED_PASS", copilotSays("Copilot reviewed 1 out of 1 changed file in this pull request and generated no comments.")},
		{"its sentence under other headings", "EARNED_PASS", copilotSays("## PR Overview\n\n### Changes\n\nCopilot reviewed 3 out of 3 changed files.")},
		{"on an earlier commit", "UNEARNED stale", reviewAt(copilotBot, 30, first, copilotClassic(3, "no comments"))},
		{"approval recommended", "EARNED_PASS", copilotSays(copilotDetailed(copilotGreen, 3, 0, ""))},
		{"ready to approve", "EARNED_PASS", copilotSays(copilotOverview("Ready to approve ✅", "None"))},
		{"approved", "EARNED_PASS", copilotSays(copilotRevised("🟢 Approved", "**No open issues** 🎉"))},
		{"not ready to approve", negative, copilotSays(copilotDetailed("🟡 Not ready to approve", 3, 0, ""))},
		{"changes recommended", negative, copilotSays(copilotRevised("🟡 Changes Recommended", "**0 open findings**"))},
		{"changes recommended, then a clean run", "EARNED_PASS", inOrder(
			copilotSays(copilotRevised("🟡 Changes recommended")), reviewAt(copilotBot, 80, head, copilotRevised(copilotGreen)))},
		{"a closer look", "UNEARNED inconclusive", copilotSays(copilotOverview("🔵 Needs a closer look", "None"))},
		{"a person is needed", "UNEARNED inconclusive", copilotSays(copilotDetailed("Human review recommended", 3, 0, ""))},
		{"an unknown verdict", "UNEARNED unrecognized", copilotSays(copilotOverview("🟣 Approved with doubts", "None"))},
		{"an unknown verdict above the classic sentence", "UNEARNED unrecognized", copilotSays("### 🔴 Blocked\n\n" + rabbitBlock("Details", copilotClassic(3, "no comments")))},
		{"an unknown verdict on an approval", "UNEARNED unrecognized", approves(copilotRevised("Hold on"))},
		{"an overview with no verdict", "UNEARNED unrecognized", copilotSays(copilotV2 + "Fine.")},
		{"an approval", "EARNED_PASS", approves("")},
		{"an approval that refuses", "UNEARNED refused", approves("Copilot was unable to review this pull request due to rate limiting.")},
		{"a comment", "absent", commentAt(copilotBot, 70, copilotClassic(3, "no comments"))},
	})
}

func TestCopilotsRefusalsAreToldFromDegradedRuns(t *testing.T) {
	const unable, refused = "Copilot was unable to review this pull request ", "UNEARNED refused"
	degraded := func(words string) func(*scene) {
		return copilotSays("> [!NOTE]\n> " + words + "\n> Your quota is not affected.\n\n" + copilotRevised(copilotGreen))
	}
	check := func(conclusion schema.Conclusion) func(*scene) {
		return func(s *scene) { s.check("github-actions", "copilot-pull-request-reviewer", conclusion, "", "") }
	}
	testEverySpelling(t, "copilot", []example{
		{"quota", refused, inOrder(check(schema.ConclusionFailure), copilotSays(unable+"because the user who requested the review has reached their quota limit."))},
		{"too little quota", refused, inOrder(check(schema.ConclusionSuccess), copilotSays(unable+"because the user has insufficient remaining quota."))},
		{"nobody to bill", refused, copilotSays(unable + "because there is no eligible user to bill.")},
		{"billing", refused, copilotSays("Copilot encountered an error: Your billing is not configured.")},
		{"files", refused, copilotSays("Copilot wasn't able to review this pull request because it exceeds the maximum number of files (300).")},
		{"lines", refused, copilotSays("Copilot wasn’t able to review this pull request because it exceeds the maximum number of lines (20,000).")},
		{"an error", "UNEARNED errored", copilotSays("Copilot encountered an error and was unable to review this pull request. You can try again.")},
		{"no files", "UNEARNED skipped", copilotSays("Copilot wasn't able to review any files in this pull request.\n\n" + rabbitBlock("Files not reviewed (1)", "* **a.lock**: Generated file"))},
		{"no files, under the heading", "UNEARNED skipped", copilotSays("## Pull request overview\n\nCopilot couldn’t review any files in this pull request.")},
		{"an overview of a change about refusals", "EARNED_PASS", copilotSays(strings.Replace(copilotClassic(3, "no comments"), "It fixes totals.", unable+"is now logged as quota.", 1))},
		{"a refusal after a review", "EARNED_PASS", inOrder(copilotSays(copilotClassic(3, "no comments")), reviewAt(copilotBot, 80, head, unable+"due to rate limiting."))},
		{"not the full suite", "EARNED_PASS", degraded("Copilot was unable to run its full agentic suite in this review.")},
		{"a late start", "EARNED_PASS", degraded("Copilot couldn't run its full agentic review because it didn't start before the timeout.")},
		{"a lower tier", "EARNED_PASS", degraded("Copilot was unable to complete this review at the selected tier because of your quota.")},
		{"a running check", "UNEARNED running", check("")},
		{"a green check", "UNEARNED green_only", check(schema.ConclusionSuccess)},
		{"a red check with no words", "BLOCKED check_failed", check(schema.ConclusionFailure)},
	})
	const partSuite = "Copilot was unable to run its full agentic suite in this review."
	testCaveats(t, "copilot", []example{{"a degraded run", "It says: " + partSuite, degraded(partSuite)}})
}

func TestCopilotSaysWhatItLeftOut(t *testing.T) {
	strictly := func(body string) func(*scene) {
		return inOrder(copilotSays(body), func(s *scene) { s.policy("reviewers: [{name: copilot, accept_partial: false}]") })
	}
	testEverySpelling(t, "copilot", []example{
		{"by default it is a caveat", "EARNED_PASS", copilotSays(copilotClassic(2, "no comments"))},
		{"in the sentence", "UNEARNED partial", strictly(copilotClassic(2, "no comments"))},
		{"in a list", "UNEARNED partial", strictly(copilotClassic(3, "no comments", rabbitBlock("Files not reviewed (1)", "* **a.lock**: Generated file")))},
		{"in the details", "UNEARNED partial", strictly(copilotDetailed(copilotGreen, 2, 0, ""))},
		{"under a heading", "UNEARNED partial", strictly(copilotDetailed(copilotGreen, 3, 0, "### Files not reviewed (1)\n\n* **a.lock**: Generated file"))},
		{"the same words in the overview", "EARNED_PASS", strictly(copilotClassic(3, "no comments", "- Files not reviewed are now logged."))},
	})
}

func TestCopilotsThreadsTakeTheirSeverityFromTheOverview(t *testing.T) {
	rated := func(level, thread string) func(*scene) {
		return copilotSays(copilotOverview(copilotGreen, "1 "+copilotIcon(level), copilotBlock("Open (1)", copilotLink(level, 2))), thread)
	}
	later := func(at int, title string) func(*scene) {
		return reviewAt(copilotBot, at, head, copilotRevised(copilotGreen, copilotBlock(title, copilotLink("High", 2))))
	}
	classic := func(thread string) func(*scene) { return copilotSays(copilotClassic(3, "1 comment"), thread) }
	testEverySpelling(t, "copilot", []example{
		{"high", oneMajor, rated("High", "LOW: round once.")},
		{"medium", oneMinor, rated("Medium", "Round once.")},
		{"low", oneNit, rated("Low", "Round once.")},
		{"a full address", oneNit, copilotSays(copilotRevised(copilotGreen, copilotBlock("1 open issue", strings.Replace(copilotLink("Low", 2), "(#", "("+pull+"#", 1))), "Round once.")},
		{"an id that only begins the same", "BLOCKED open_findings [major/open nit/open]", copilotSays(copilotRevised(copilotGreen, copilotBlock("1 open finding", copilotLink("Low", 25))), "Round once.")},
		{"a word of its own", oneMinor, classic("MEDIUM: round once.")},
		{"a priority of its own", oneBlocker, classic("P0: round once.")},
		{"a nitpick", oneNit, classic("[nitpick] Round once.")},
		{"neither", oneMajor, classic("Low values are rounded twice.")},
		{"raised in a later round", oneMajor, inOrder(rated("Low", "Round once."), later(80, "1 open finding"))},
		{"resolved since", "EARNED_PASS [major/fixed]", inOrder(rated("High", "Round once."), later(80, "Resolved since last review (1)"))},
		{"resolved since, with the count first", "EARNED_PASS [major/fixed]", inOrder(rated("High", "Round once."), later(80, "1 resolved since last review"))},
		{"resolved, then open again", oneMajor, inOrder(rated("High", "Round once."), later(80, "1 resolved since last review"), later(90, "Open (1)"))},
		{"listed twice, then changed and resolved", "EARNED_PASS [major/fixed]", inOrder(rated("High", "Round once."), later(80, "Open (1)"), func(s *scene) {
			s.Threads[0].Outdated = true
			resolve(&s.Threads[0], author)
		})},
		{"a verdict whose findings are settled", "EARNED_PASS [minor/resolved]", inOrder(
			copilotSays(copilotRevised("🟡 Changes recommended", copilotBlock("1 open finding", copilotLink("Medium", 2))), "Round once."),
			func(s *scene) { resolve(&s.Threads[0], maintainer) })},
	})
}

func TestCopilotsFindingsWithNoThreadCount(t *testing.T) {
	const entry, other = "**cart/total.go:3**\n* Round once.\n´´´\nround(x)\n´´´", "**cart/total.go:9**\n* Lock the cart."
	const twoMinor = "EARNED_PASS [minor/open minor/open]"
	suppressed := func(title string, entries ...string) func(*scene) {
		return copilotSays(copilotClassic(3, "no new comments", rabbitBlock(title, entries...)))
	}
	missed := func(level string) string {
		return rabbitBlock(copilotIcon(level)+" Round once", "´cart/\u200btotal.go:3´", "**cart/total.go:9**", rabbitBlock("Suggestion", "Do it."))
	}
	testEverySpelling(t, "copilot", []example{
		{"of low confidence", twoMinor, suppressed("Comments suppressed due to low confidence (2)", entry, other)},
		{"in its first wording", oneMinor, suppressed("Comments skipped due to low confidence (1)", other)},
		{"a nitpick", oneNit, suppressed("Suppressed comments (1)", "**Makefile**\n* [nitpick] Sort these.")},
		{"one text on two lines", twoMinor, suppressed("Suppressed comments (2)", other, strings.Replace(other, ":9", ":19", 1))},
		{"repeated in a later round", oneMinor, inOrder(suppressed("Suppressed comments (1)", other), suppressed("Suppressed comments (1)", strings.Replace(other, ":9", ":19", 1)))},
		{"a later clean review", oneMinor, inOrder(suppressed("Suppressed comments (1)", other), reviewAt(copilotBot, 80, head, copilotClassic(3, "no comments")))},
		{"code that holds a fence", twoMinor, suppressed("Suppressed comments (2)", "**README.md:3**\n* Say why.\n´´´\nRun:\n´´´sh\nmake\n´´´\n´´´", entry)},
		{"previously missed, among the suppressed", twoMinor, copilotSays(copilotDetailed(copilotGreen, 3, 0,
			"### Suppressed comments (2)\n\n"+other+"\n\n**Previously missed (1)** — in code that hasn't changed.\n\n"+entry))},
		{"previously missed, by itself", oneMinor, copilotSays(copilotDetailed(copilotGreen, 3, 0, "**Previously missed (1)** — in old code.\n\n"+entry))},
		{"previously missed, in a block", oneMajor, copilotSays(copilotOverview(copilotGreen, "None", copilotBlock("Previously missed (1)", "In old code", missed("High"))))},
		{"previously missed, with the count first", oneNit, copilotSays(copilotRevised(copilotGreen, copilotBlock("1 previously missed issue", missed("Low"))))},
		{"previously missed, then resolved", "EARNED_PASS [major/fixed]", inOrder(
			copilotSays(copilotRevised(copilotGreen, copilotBlock("Previously missed (1)", missed("High")))),
			reviewAt(copilotBot, 80, head, copilotRevised(copilotGreen, copilotBlock("1 resolved since last review", "- "+copilotIcon("High")+" Round once"))))},
		{"votes in a cell", "BLOCKED open_findings [blocker/open minor/open]", copilotSays("### " + copilotGreen + "\n\n" + rabbitBlock("File summaries",
			"| File | Notes |\n|---|---|\n| ´a.go´ | Adds totals. **Critical (1 vote):** it overflows; moderate (2 votes): it is slow. |"))},
		{"votes in a bullet", oneNit, copilotSays(copilotRevised(copilotGreen, "- **Nit (3 votes):** sort these."))},
		{"votes as code", "EARNED_PASS", copilotSays(copilotRevised(copilotGreen, "- Parses ´Critical (1 vote):´ tags."))},
		{"the same words in the overview", "EARNED_PASS", copilotSays(copilotClassic(3, "no comments", "**Suppressed comments** now go to 2 logs.\n\n**a.go**\n* Writes them."))},
	})
	testFindingPlaces(t, "copilot", []example{
		{"a suppressed comment", "cart/total.go:3 Round once.", suppressed("Suppressed comments (1)", entry)},
		{"a path that may break", "cart/total.go:3 Round once", copilotSays(copilotRevised(copilotGreen, copilotBlock("Previously missed (1)", missed("Low"))))},
		{"a cell", "a.go:0 It is slow.", copilotSays(copilotRevised(copilotGreen, "| ´a.go´ | **Nit (1 vote):** It is slow. | Other |"))},
	})
}

func TestCopilotsCountsAreChecked(t *testing.T) {
	const short = "UNEARNED count_mismatch"
	open := copilotBlock("Open (1)", copilotLink("Low", 2))
	testEverySpelling(t, "copilot", []example{
		{"comments generated", short + " [nit/open]", copilotSays(copilotClassic(3, "10 comments"), "nit: sort these.")},
		{"comments generated, in the details", short, copilotSays(copilotDetailed(copilotGreen, 3, 1, ""))},
		{"the sum of the findings", short + " [nit/open]", copilotSays(copilotOverview(copilotGreen, "1 "+copilotIcon("Low")+" · 1 "+copilotIcon("High"), open), "Sort.")},
		{"findings with no list", short, copilotSays(copilotOverview(copilotGreen, "1 "+copilotIcon("Low")))},
		{"the links of the open list", short + " [nit/open]", copilotSays(copilotRevised(copilotGreen, copilotBlock("19 open issues", copilotLink("Low", 2))), "Sort.")},
		{"an open count with no list", short, copilotSays(copilotRevised(copilotGreen, "**1 open finding**\n", copilotBlock("1 resolved since last review", copilotLink("Low", 9))))},
		{"an open thread of an earlier round", oneNit, inOrder(
			reviewAt(copilotBot, 30, first, copilotClassic(3, "1 comment"), "Sort."), copilotSays(copilotOverview(copilotGreen, "1 "+copilotIcon("Low"), open)))},
		{"a count in the account of the change", "EARNED_PASS", copilotSays(copilotRevised(copilotGreen, copilotBlock("What changed in this PR", "**Findings:** 3 are now shown.")))},
		{"suppressed comments", short, copilotSays(copilotClassic(3, "no comments", rabbitBlock("Suppressed comments (1)")))},
		{"previously missed", short, copilotSays(copilotRevised(copilotGreen, copilotBlock("Previously missed (1)"), copilotBlock("What changed in this PR", "Totals.")))},
	})
}
