package adjudicator_test

import (
	"testing"

	"adjudicate/schema"
)

var cursorBot = bot("cursor")

const (
	bugbotFoundOne = "<!-- BUGBOT_REVIEW -->\nCursor Bugbot has reviewed your changes using high effort and found 1 potential issue.\n\n"
	bugbotFooter   = "<sup>Reviewed by [Cursor Bugbot](https://cursor.com/bugbot) for commit "
	bugbotOldEntry = "<details open>\n<summary><h3>Bug: The total is rounded twice</h3></summary>\n\nIt loses a cent.\n\n</details>\n\n"
)

func bugbotThread(severity string) string {
	return "### The total is rounded twice\n\n" + severity + "\n\n<!-- DESCRIPTION START -->\nIt loses a cent.\n<!-- DESCRIPTION END -->\n\n<!-- BUGBOT_BUG_ID: 1 -->"
}

func (s *scene) bugbotCheck(conclusion schema.Conclusion, result string) {
	s.check("cursor", "Cursor Bugbot", conclusion, "Bugbot Review", "Bugbot Analysis Progress (2m elapsed)\n\n✅ Gathered PR context (2s)\n\n"+result)
}

func TestBugbotsMarkersAndNotices(t *testing.T) {
	checked := func(name, want string, conclusion schema.Conclusion, result string) example {
		return example{name, want, func(s *scene) { s.bugbotCheck(conclusion, result) }}
	}
	testBotInAnyLineEnding(t, "bugbot", []example{
		checked("a clean check", "EARNED_PASS", schema.ConclusionSuccess, "**Final Result:** Bugbot completed review - no new issues found! ✅"),
		checked("a check with no result", "UNEARNED green_only", schema.ConclusionNeutral, ""),
		checked("a running check", "UNEARNED running", "", ""),
		checked("a failed run", "UNEARNED errored", schema.ConclusionNeutral, "**Result:** Bugbot failed to run"),
		checked("a cancelled run", "UNEARNED errored", schema.ConclusionCancelled, "**Result:** Bugbot run cancelled because of a newer commit"),
		checked("a red check", "BLOCKED check_failed", schema.ConclusionFailure, "**Final Result:** Bugbot completed review - no new issues found!"),
		remarking("a clean sentence", "EARNED_PASS", cursorBot, "### Ô£à BugBot reviewed your changes and found no bugs!\n\n**Bugbot free trial expires on May 1**"),
		remarking("a footer for the head", "EARNED_PASS", cursorBot, "<!-- BUGBOT_REVIEW -->\n"+bugbotFooter+"{head}. Configure [here](x).</sup>"),
		remarking("a footer for another commit", "UNEARNED stale", cursorBot, "<!-- BUGBOT_REVIEW -->\n"+bugbotFooter+"{first}.</sup>"),
		remarking("an overwritten review", "BLOCKED open_findings [major/open]", cursorBot,
			"<!-- BUGBOT_REVIEW_STALE -->\nStale Bugbot comment from a previous run.", bugbotThread("**High Severity**")),
		saying("a usage limit", "UNEARNED refused", cursorBot, "<h3>Bugbot couldn't run - usage limit reached</h3>"),
		saying("on-demand usage", "UNEARNED refused", cursorBot, "Bugbot needs on-demand usage enabled"),
		remarking("too large", "UNEARNED refused", cursorBot, "<!-- BUGBOT_REVIEW -->\nThis PR is too large for Bugbot to review."),
	})
}

func TestCursorsOtherProductsAreNotBugbot(t *testing.T) {
	testReviewer(t, "bugbot", []example{
		{"an approval", "absent", func(s *scene) { s.review(cursorBot, 65, schema.ReviewApproved, head, "Approved") }},
		remarking("an automation", "absent", cursorBot, "<!-- CURSOR_AUTOMATION_ID: 1 -->\n### Bug: none found"),
		remarking("an agent's notes", "absent", cursorBot, "I looked into it.\n\n### Bug: the total\n\nIt is fixed."),
		remarking("an agent that quotes it", "absent", cursorBot, "> Bugbot reviewed your changes and found no new issues!"),
		saying("an agent's own limit", "absent", cursorBot, "Usage limit reached, so I stopped."),
		remarking("a word on the plan", "absent", cursorBot, "### This PR is being reviewed by Cursor Bugbot"),
		{"the autofix check", "absent", func(s *scene) { s.check("cursor", "Cursor Bugbot Autofix", schema.ConclusionSuccess, "", "") }},
	})
}

func TestBugbotsFindingsAndCounts(t *testing.T) {
	low := bugbotThread("**Low Severity**")
	testBotInAnyLineEnding(t, "bugbot", []example{
		remarking("by severity", "BLOCKED open_findings [blocker/open minor/open nit/open major/open]", cursorBot, bugbotFoundOne,
			bugbotThread("**Critical Severity**"), bugbotThread("<!-- **Medium Severity** -->"), low, bugbotThread("")),
		remarking("entries of an old review", "EARNED_PASS [minor/open minor/open]", cursorBot, bugbotOldEntry+bugbotOldEntry),
		remarking("more found than posted", "UNEARNED count_mismatch", cursorBot, bugbotFoundOne),
		{"more found than this run posted", "UNEARNED count_mismatch [nit/open]", func(s *scene) {
			s.remarksOn(first, cursorBot, bugbotFoundOne, low)
			s.bugbotCheck(schema.ConclusionNeutral, "**Final Result:** Bugbot completed review and found 1 potential issue.")
		}},
		remarking("more unresolved than all rounds posted", "UNEARNED count_mismatch [nit/open]", cursorBot,
			bugbotFoundOne+"There are 2 total unresolved issues (including 1 from previous review).", low),
		{"a total that includes a settled finding", "EARNED_PASS [nit/resolved nit/open]", func(s *scene) {
			s.remarksOn(first, cursorBot, "<!-- BUGBOT_REVIEW_STALE -->", low)
			resolve(&s.Threads[0], maintainer)
			s.remarks(cursorBot, bugbotFoundOne+"There are 2 total unresolved issues (including 1 from previous review).", low)
		}},
	})
}
