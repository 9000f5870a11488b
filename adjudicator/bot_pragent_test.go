package adjudicator_test

import (
	"fmt"
	"strings"
	"testing"

	"adjudicate/schema"
)

const (
	prAgentHeading   = "## PR Reviewer Guide 🔍\n\n"
	prAgentNoIssues  = "⚡&nbsp;<strong>No major issues detected</strong>"
	prAgentSecurity  = "🔒&nbsp;<strong>Security concerns</strong><br><br>\n\n<strong>Leak:</strong><br> The log holds unused codes."
	prAgentUpdated   = "#### (Review updated until commit https://github.com/acme/shop/commit/{head})\n\n"
	prAgentNotice    = "**[Persistent review](" + pull + "#issuecomment-1)** updated to latest commit https://github.com/acme/shop/commit/"
	prAgentNilCoupon = "A cart with no coupon panics."
	prAgentRounding  = "The total is rounded twice."
	prAgentThread    = "**Possible Issue**\n\n" + prAgentNilCoupon + "\n\n<!-- pr-agent-key-issue-location: 0123456789ab -->"
)

func prAgentTable(rows ...string) string {
	return "<table>\n<tr><td>" + strings.Join(rows, "</td></tr>\n<tr><td>") + "</td></tr>\n</table>\n\n"
}

// prAgentGuide is a guide that names the head.
func prAgentGuide(rows ...string) string {
	return prAgentHeading + prAgentUpdated + prAgentTable(rows...)
}

func prAgentAdvises(words string) string {
	return "✅&nbsp;<strong>Merge recommendation</strong>: " + words
}

func prAgentFocus(texts ...string) string {
	row := "⚡&nbsp;<strong>Recommended focus areas for review</strong><br><br>\n\n"
	for _, text := range texts {
		row += "<details><summary><a href='" + linkToLines("cart/total.go", "R42-R45") + "'><strong>Possible Issue</strong></a>\n\n" +
			text + "\n</summary>\n\n```go\ntotal -= coupon.Amount\n```\n\n</details>\n\n"
	}
	return row
}

func prAgentRecord(state, text string) string {
	return fmt.Sprintf(`{"body":"**Possible Issue**\n\n%s","finding_id":"%x","line_start":42,"path":"cart/total.go","state":%q}`, text, text, state)
}

func prAgentState(lastRun string, records ...string) string {
	return "<!-- pr-agent-review-state:v1\n{\"findings\":[" + strings.Join(records, ",") + "],\"last_run\":{" + lastRun + "},\"schema_version\":1}\n-->"
}

const prAgentFullRun = `"complete":true,"excluded_files":[],"head_sha":"{head}","kind":"full"`

func prAgentSuggests(title string, score int, impact string) string {
	return fmt.Sprintf("<tr><td>General</td>\n<td>\n\n<details><summary>%s</summary>\n\n___\n\n**%s in <code>total</code>, <br>please.**\n\n"+
		"[cart/total.go [42-45]](%s)\n\n<details><summary>Suggestion importance[1-10]: %d</summary>\n\nWhy: It helps.\n\n"+
		"</details></details></td><td align=center>%s\n\n</td></tr>", title, title, pull, score, impact)
}

func TestPRAgentsGuideIsTiedToACommit(t *testing.T) {
	unnamed := prAgentHeading + prAgentTable(prAgentNoIssues)
	standalone := "## Standalone PR Review\n\n" + prAgentUpdated + prAgentTable(prAgentNoIssues)
	testBotInAnyLineEnding(t, "pr-agent", []example{
		saying("by its state", "EARNED_PASS", actionsAccount, unnamed+prAgentState(prAgentFullRun)),
		saying("by its state before its update line", "UNEARNED stale", actionsAccount, prAgentGuide(prAgentNoIssues)+prAgentState(`"head_sha":"{first}"`)),
		saying("by the last of two states", "UNEARNED stale", actionsAccount, unnamed+prAgentState(prAgentFullRun)+"\n"+prAgentState(`"head_sha":"{first}"`)),
		saying("not by a broken state", "UNEARNED stale", actionsAccount, unnamed+"<!-- pr-agent-review-state:v1\n{broken\n-->"),
		saying("by its update line", "EARNED_PASS", actionsAccount, prAgentGuide(prAgentNoIssues)),
		saying("under a heading of the team's own", "EARNED_PASS", actionsAccount, "## Shop Review\n\n<!-- pr-agent:review:full -->\n\n"+prAgentUpdated),
		saying("not by the commit that it starts from", "UNEARNED stale", actionsAccount,
			"## Incremental PR Reviewer Guide 🔍\n\nStarting from commit https://github.com/acme/shop/commit/{head}\n\n"+prAgentTable(prAgentNoIssues)),
		{"by the newest update notice", "EARNED_PASS", func(s *scene) {
			s.comment(actionsAccount, 5, unnamed)
			s.comment(actionsAccount, 10, prAgentNotice+first)
			s.comment(actionsAccount, 65, prAgentNotice+head)
		}},
		{"not by another account's notice", "UNEARNED stale", func(s *scene) {
			s.comment(actionsAccount, 5, unnamed)
			s.comment(author, 65, prAgentNotice+head)
		}},
		saying("a notice is no guide", "absent", actionsAccount, prAgentNotice+head),
		{"by its check's text", "EARNED_PASS", func(s *scene) {
			s.check("github-actions", "PR Agent - Review", schema.ConclusionNeutral, "PR Reviewer Guide", "A review.").Text = unnamed
		}},
		{"by a job that passed around it", "EARNED_PASS", func(s *scene) {
			s.check("github-actions", "PR_Agent_job", schema.ConclusionSuccess, "", "")
			s.comment(actionsAccount, 65, unnamed)
		}},
		{"by a head that never moved", "EARNED_PASS", func(s *scene) {
			s.unmoved()
			s.comment(actionsAccount, 5, unnamed)
		}},
		{"not where none of its checks passed", "UNEARNED skipped stale", func(s *scene) {
			s.unmoved()
			s.check("github-actions", "pr-agent", schema.ConclusionSkipped, "", "")
			s.comment(actionsAccount, 5, unnamed)
		}},
		{"a standalone review beside its guide", "EARNED_PASS", func(s *scene) {
			s.comment(actionsAccount, 5, unnamed)
			s.comment(actionsAccount, 65, standalone)
		}},
		saying("a standalone review with no guide", "absent", actionsAccount, standalone),
		{"a standalone review from the policy's login", "EARNED_PASS", func(s *scene) {
			s.policy("reviewers: [{name: pr-agent, login: 'acme-review[bot]'}]")
			s.comment(bot("acme-review"), 65, standalone)
		}},
	})
}

func TestPRAgentIsKnownByItsForm(t *testing.T) {
	guide := prAgentGuide(prAgentNoIssues)
	testReviewer(t, "pr-agent", []example{
		saying("from a maintainer", "EARNED_PASS", maintainer, guide),
		saying("under Qodo's login", "EARNED_PASS", bot("qodo-merge-pro"), guide),
		saying("from the author", "UNEARNED no_access", author, guide),
		saying("from an outsider", "absent", outsider, guide),
		saying("quoted", "absent", maintainer, "It said:\n\n> "+prAgentHeading+"> <!-- pr-agent:review:full -->"),
		saying("in a fence", "absent", maintainer, "```\n"+guide+"```"),
		saying("a person's own words", "absent", maintainer, "Failed to review PR 7 yesterday, sorry."),
		remarking("a person's suggestion", "absent", maintainer, "", "**Suggestion:** read it from a list [or a map]"),
		saying("another workflow's text", "absent", actionsAccount, "## Coverage\n\nThis PR review raises it."),
		{"from another login than the policy's", "UNEARNED no_access", func(s *scene) {
			s.policy("reviewers: [{name: pr-agent, login: 'acme-review[bot]'}]")
			s.comment(actionsAccount, 65, guide)
		}},
	})
}

func TestPRAgentsVerdictsAndNotices(t *testing.T) {
	partial := func(name, body string) example {
		return example{name, "UNEARNED partial", func(s *scene) {
			s.policy("reviewers: [{name: pr-agent, accept_partial: false}]")
			s.comment(actionsAccount, 65, body)
		}}
	}
	testBotInAnyLineEnding(t, "pr-agent", []example{
		saying("safe to merge", "EARNED_PASS", actionsAccount, prAgentGuide("⚠️&nbsp;<strong>Risk level</strong>: High", prAgentAdvises("Safe to merge"))),
		saying("changes required", "BLOCKED negative_verdict [major/open]", actionsAccount, prAgentGuide(prAgentAdvises("Changes required"))),
		saying("on one line, behind a garbled tick", "BLOCKED negative_verdict [major/open]", actionsAccount, prAgentHeading+prAgentUpdated+
			"<table><tr><td>"+prAgentNoIssues+"</td></tr><tr><td>Ô£à&nbsp;<strong>Merge recommendation</strong>: Changes required</td></tr></table>"),
		saying("without a table", "BLOCKED negative_verdict [minor/open]", actionsAccount, prAgentHeading+prAgentUpdated+
			"### ✅ Merge recommendation: Changes required\n\n### ⚡ Recommended focus areas for review\n\n[**Rounding**]("+pull+")\n\n"+prAgentRounding),
		saying("which a resolved finding does not lift", "BLOCKED negative_verdict [minor/fixed major/open]", actionsAccount,
			prAgentGuide(prAgentAdvises("Changes required"))+prAgentState(prAgentFullRun, prAgentRecord("RESOLVED", prAgentRounding))),
		{"which lapses with its threads", "EARNED_PASS [major/resolved]", func(s *scene) {
			s.remarks(actionsAccount, "", prAgentThread)
			resolve(&s.Threads[0], maintainer)
			s.comment(actionsAccount, 66, prAgentGuide(prAgentAdvises("Changes required")))
		}},
		saying("with caution", "UNEARNED inconclusive", actionsAccount, prAgentGuide(prAgentAdvises("Merge with caution"))),
		saying("in other words", "UNEARNED inconclusive", actionsAccount, prAgentGuide(prAgentAdvises("Safe to merge once tested"))),
		partial("a coverage note", prAgentGuide(prAgentNoIssues)+"<hr>\n⚠️ **Review coverage:** The following files were not included"),
		partial("a partial run", prAgentGuide(prAgentNoIssues)+prAgentState(`"head_sha":"{head}","kind":"partial"`)),
		partial("excluded files", prAgentGuide(prAgentNoIssues)+prAgentState(`"head_sha":"{head}","excluded_files":["a.go"]`)),
		{"an incomplete run alone", "EARNED_PASS", func(s *scene) {
			s.policy("reviewers: [{name: pr-agent, accept_partial: false}]")
			s.comment(actionsAccount, 65, prAgentGuide(prAgentNoIssues)+prAgentState(`"complete":false,"head_sha":"{head}","kind":"full"`))
		}},
		saying("preparing", "UNEARNED running", actionsAccount, "Preparing review..."),
		saying("generating", "UNEARNED running", actionsAccount, "## Generating PR code suggestions\n\nWork in progress ..."),
		saying("failed", "UNEARNED errored", actionsAccount, "Failed to review PR\n\n**Reason:** The model timed out."),
		saying("rate limited", "UNEARNED refused", actionsAccount, "Failed to review PR\n\n**Reason:** The provider's rate limit was hit."),
		saying("skipped", "UNEARNED skipped", actionsAccount, "Incremental Review Skipped\nNo files were changed."),
		saying("a failed /improve", "absent", actionsAccount, "Failed to generate code suggestions for PR"),
		saying("a clean /improve", "absent", actionsAccount, "## PR Code Suggestions ✨\n\nNo code suggestions found for the PR."),
		{"a running job", "UNEARNED running", func(s *scene) { s.check("github-actions", "Run PR Agent", "", "", "") }},
		{"a green job", "UNEARNED green_only", func(s *scene) { s.check("github-actions", "pr-agent", schema.ConclusionSuccess, "", "") }},
	})
}

func TestPRAgentsFindingsCountOnce(t *testing.T) {
	withThread := func(name, want, body string) example {
		return example{name, want, func(s *scene) {
			s.remarks(actionsAccount, "", prAgentThread)
			s.comment(actionsAccount, 66, body)
		}}
	}
	state := func(records ...string) string { return prAgentState(prAgentFullRun, records...) }
	resolved := "<details><summary>✅ Resolved findings</summary>\n\n### cart/total.go:42\n\n**Possible Issue**\n\n" + prAgentNilCoupon + "\n\n</details>\n"
	improve := "## PR Code Suggestions ✨\n\n<table>" + prAgentSuggests("Guard the coupon", 9, "High") + prAgentSuggests("Rename it", 3, "Low") + "</table>\n\n"
	testBotInAnyLineEnding(t, "pr-agent", []example{
		saying("two under one header", "EARNED_PASS [minor/open minor/open]", actionsAccount, prAgentGuide(prAgentFocus(prAgentNilCoupon, prAgentRounding))),
		saying("two in the same words", "EARNED_PASS [minor/open minor/open]", actionsAccount, prAgentGuide(prAgentFocus(prAgentRounding, prAgentRounding))),
		saying("bare entries", "EARNED_PASS [minor/open minor/open]", actionsAccount,
			prAgentGuide(prAgentFocus()+"<a href='x'><strong>Keys</strong></a><br>Each `<tr>` needs one.\n\n<strong>Rounding</strong><br>Twice.")),
		saying("security beside no major issues", "BLOCKED open_findings [major/open]", actionsAccount, prAgentGuide(prAgentSecurity, prAgentNoIssues)),
		saying("an entry and its record", "EARNED_PASS [minor/open]", actionsAccount,
			prAgentGuide(prAgentFocus(prAgentNilCoupon))+state(prAgentRecord("ACTIVE", prAgentNilCoupon))),
		saying("an entry and its record in other words", "EARNED_PASS [minor/open]", actionsAccount,
			prAgentGuide(prAgentFocus(prAgentNilCoupon))+state(prAgentRecord("ACTIVE", "Guard the coupon."))),
		saying("a record that outlives its entry", "EARNED_PASS [minor/open minor/open]", actionsAccount,
			prAgentGuide(prAgentFocus(prAgentNilCoupon))+state(prAgentRecord("ACTIVE", prAgentRounding), prAgentRecord("ACTIVE", prAgentNilCoupon))),
		saying("a resolved entry and its record", "EARNED_PASS [minor/fixed]", actionsAccount,
			prAgentGuide(prAgentNoIssues)+resolved+state(prAgentRecord("RESOLVED", prAgentNilCoupon))),
		withThread("a thread and its record", "BLOCKED open_findings [major/open]", prAgentGuide(prAgentNoIssues)+state(prAgentRecord("ACTIVE", prAgentNilCoupon))),
		withThread("a thread that its record resolves", "EARNED_PASS [major/fixed]", prAgentGuide(prAgentNoIssues)+state(prAgentRecord("RESOLVED", prAgentNilCoupon))),
		withThread("a thread under Resolved findings", "EARNED_PASS [major/fixed]", prAgentGuide(prAgentNoIssues)+resolved),
		withThread("another concern resolved under its header", "BLOCKED open_findings [major/open minor/fixed]",
			prAgentGuide(prAgentNoIssues)+state(prAgentRecord("RESOLVED", prAgentRounding))),
		saying("suggestions, without the earlier ones", "UNEARNED silent [minor/open nit/open]", actionsAccount,
			improve+"#### Previous suggestions\n\n<table>"+prAgentSuggests("Old", 9, "High")),
		{"a suggestion in the table and on its line", "UNEARNED silent [minor/open nit/open]", func(s *scene) {
			s.remarks(actionsAccount, "", "**Suggestion:** Guard the coupon in `total`, please. [possible issue, importance: 9]")
			s.comment(actionsAccount, 66, improve)
		}},
		remarking("suggestions on lines", "UNEARNED silent [nit/open minor/open]", actionsAccount, "",
			"**Suggestion:** Rename it. [general, importance: 6]", "**Suggestion:** Guard it. [possible issue]"),
	})
}

func TestPRAgentsFindingKeepsItsIdentity(t *testing.T) {
	wantSameFinding(t, "pr-agent", actionsAccount, prAgentGuide(prAgentFocus(prAgentRounding)), prAgentGuide(prAgentFocus(prAgentNilCoupon, prAgentRounding)))
	listed := lastFindingAfter(t, "pr-agent", actionsAccount, prAgentGuide(prAgentFocus(prAgentRounding)))
	recorded := lastFindingAfter(t, "pr-agent", actionsAccount, prAgentGuide(prAgentNoIssues)+prAgentState(prAgentFullRun, prAgentRecord("ACTIVE", prAgentRounding)))
	if listed.ID != recorded.ID {
		t.Errorf("the entry %s is %s in the state", listed.ID, recorded.ID)
	}

	s := newScene(t)
	s.comment(actionsAccount, 65, prAgentGuide(prAgentSecurity, prAgentFocus(prAgentRounding))+prAgentState(prAgentFullRun, prAgentRecord("ACTIVE", prAgentRounding)))
	s.wantListing("pr-agent", ":0 Security concerns: Security concerns: Leak: The log holds unused codes.",
		"cart/total.go:42 Recommended focus areas: Possible Issue: "+prAgentRounding)
}
