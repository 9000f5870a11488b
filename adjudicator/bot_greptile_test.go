package adjudicator_test

import (
	"testing"

	"adjudicate/schema"
)

var greptileBot = bot("greptile-apps")

const (
	greptileOpening = "<!-- greptile_summary -->\n<h2><a href=\"x\"><img alt=\"Retrigger\" src=\"x\"></a>Confidence Score: 2/5</h2>\n\n**[Critical risk]** Do not merge.\n\n"
	greptileFooter  = "<sub>Reviews (1) · Last reviewed commit: [\"Round once\"](https://github.com/acme/shop/commit/{head}) · [Re-trigger](https://app.example.com)</sub>"
	greptileOutside = "<!-- greptile_outside_diff -->\n\n<h3>Comments Outside Diff</h3>\n\nThese could not be posted inline.\n\n"
	greptileListed  = "<details open><summary><h3>Additional Comments (1)</h3></summary>\n\n1. ´cart/tax.go´, line 7-9 ([link](x))\n\n" +
		"   **logic:** The rate is wrong.\n\n   1. It is read.\n   2. It is lost.\n\n</details>\n\n"
)

func greptileSays(badge, title string) string {
	return "<img alt=\"" + badge + "\" src=\"x.svg\" align=\"top\">&nbsp;**" + title + "**"
}

func (s *scene) greptileCheck(conclusion schema.Conclusion, tally string) {
	s.check("greptile-apps", "Greptile Review", conclusion, "", "Greptile has reviewed the Pull Request.\n\n"+tally)
}

func TestGreptilesMarkers(t *testing.T) {
	described := func(name, want string, editor *schema.Actor, body string) example {
		return example{name, want, func(s *scene) { edit(&s.PullRequest.Text, minute(0), editor, 65, body) }}
	}
	block := "Rounds once.\n\n<!-- greptile_comment -->\n\n<h3>Greptile Summary</h3>\n\n"
	testBotInAnyLineEnding(t, "greptile", []example{
		saying("a footer, whatever the score", "EARNED_PASS", greptileBot, greptileOpening+greptileFooter),
		saying("a footer with no link", "EARNED_PASS", greptileBot, "<h3>Greptile Summary</h3>\n\n<sub>Last reviewed commit: "+head[:7]+"</sub>"),
		saying("a subject that names the head", "UNEARNED stale", greptileBot, greptileOpening+
			"<sub>Reviews (2): Last reviewed commit: [\"a](/commit/{head}) {head}\"](https://github.com/acme/shop/commit/{first})</sub>"),
		saying("a subject that names the head, with no commit in the target", "UNEARNED stale", greptileBot,
			greptileOpening+"<sub>Last reviewed commit: [see /commit/{head}](https://app.example.com)</sub>"),
		saying("no commit", "UNEARNED stale", greptileBot, "## Greptile Overview\n\nIt rounds."),
		{"no commit, during its check", "EARNED_PASS", func(s *scene) {
			s.check("greptile-apps", "Greptile Review", schema.ConclusionSuccess, "", "")
			s.comment(greptileBot, 65, greptileOpening)
		}},
		described("its block in the description", "EARNED_PASS", greptileBot, block+greptileFooter),
		described("a block that the author wrote", "UNEARNED edited_by_other", author, block+greptileFooter),
		described("the author's footer after its block", "UNEARNED stale", greptileBot, block+"<!-- /greptile_comment -->\n\n"+greptileFooter),
		remarking("a tally", "EARNED_PASS", greptileBot, "<sub>1 file reviewed, no comments</sub>"),
		remarking("a tally below a list", "EARNED_PASS [minor/open]", greptileBot, greptileListed+"<sub>9 files reviewed, 1 comment</sub>"),
		remarking("an empty review with threads", "EARNED_PASS [minor/open]", greptileBot, "", greptileSays("P2", "Name it")),
		remarking("another review", "UNEARNED unrecognized", greptileBot, "A new kind of report."),
		{"its check", "EARNED_PASS", func(s *scene) { s.greptileCheck(schema.ConclusionSuccess, "10 files reviewed, 0 comments added.") }},
		{"its check, with no file", "UNEARNED green_only", func(s *scene) { s.greptileCheck(schema.ConclusionSuccess, "0 files reviewed, 0 comments added.") }},
		{"its check, neutral", "UNEARNED green_only", func(s *scene) { s.greptileCheck(schema.ConclusionNeutral, "2 files reviewed, 0 comments added.") }},
		{"its check, red", "BLOCKED check_failed", func(s *scene) { s.greptileCheck(schema.ConclusionFailure, "2 files reviewed, 0 comments added.") }},
		{"an approval", "UNEARNED green_only", func(s *scene) { s.approve(greptileBot, 65) }},
	})
}

func TestGreptilesNotices(t *testing.T) {
	const status = "<!-- greptile-status -->\n"
	testBotInAnyLineEnding(t, "greptile", []example{
		remarking("paused", "UNEARNED refused", greptileBot, "Greptile has paused reviews on this repository — ask an admin."),
		remarking("a credit limit", "UNEARNED refused", greptileBot, "`dev-a` has reached the 50-credit limit for trial accounts."),
		saying("an ended trial", "UNEARNED refused", greptileBot, "Your trial has ended. [Reactivate Greptile](x) to resume code reviews."),
		saying("too many files", "UNEARNED refused", greptileBot, status+"Too many files changed for review."),
		saying("a label named like a limit", "UNEARNED skipped", greptileBot, status+"PR label `trial` disables reviews."),
		saying("an excluded author", "UNEARNED skipped", greptileBot, status+"PR author is in the excluded authors list."),
		saying("an error", "UNEARNED errored", greptileBot, "Greptile encountered an error while reviewing this PR."),
		saying("an answer about the code", "absent", greptileBot, "The credit card form is fine."),
		saying("a summary about credits", "EARNED_PASS", greptileBot, "<h3>Greptile Summary</h3>\n\nAdds trial credits.\n\n"+greptileFooter),
		{"a red check with no credits", "UNEARNED refused", func(s *scene) {
			s.check("greptile-apps", "Greptile Review", schema.ConclusionFailure, "Review", "You have used all 50 credits included in the free plan.")
		}},
	})
}

func TestGreptilesFindingsAndCounts(t *testing.T) {
	bullet := func(badge, title string) string {
		return "- " + greptileSays(badge, title) + " ´cart/tax.go:7´ <a href=\"x\">▶</a>\n\nWhy it matters.\n\n"
	}
	summary := func(entries string) string {
		return greptileOpening + "<h2>Findings</h2>\n\n" + entries + "\n<h3>Summary</h3>\n\n- It rounds.\n\n" + greptileFooter
	}
	testBotInAnyLineEnding(t, "greptile", []example{
		remarking("by badge or label", "BLOCKED open_findings [blocker/open major/open nit/open major/open]", greptileBot, "",
			greptileSays("P0", "A"), "**logic:** B", "**style:** C", "D"),
		{"an entry and the thread that it links to", "EARNED_PASS [minor/open]", func(s *scene) {
			s.remarks(greptileBot, "", "Name it.")
			s.comment(greptileBot, 66, summary("1. "+greptileSays("P2", "A vague name")+" <a href=\""+s.Threads[0].Comments[0].URL+"\">▶</a>\n"))
		}},
		{"an entry and a thread with no address", "EARNED_PASS [minor/open]", func(s *scene) {
			s.remarks(greptileBot, "", greptileSays("P2", "Name it"))
			s.Threads[0].Comments[0].URL = ""
			s.comment(greptileBot, 66, summary("1. "+greptileSays("P2", "Name it")+" <a href=\"#discussion_r99\">▶</a>\n"))
		}},
		saying("an entry with no thread", "BLOCKED open_findings [major/open]", greptileBot, summary("1. "+greptileSays("P1", "A")+"\n")),
		{"an entry and its bullet", "BLOCKED open_findings [major/open minor/open]", func(s *scene) {
			s.comment(greptileBot, 65, greptileOutside+bullet("P1", "A")+bullet("P2", "B"))
			s.comment(greptileBot, 66, summary("1. "+greptileSays("P1", "A")+"\n"))
			s.greptileCheck(schema.ConclusionSuccess, "3 files reviewed, 2 comments added.")
		}},
		saying("bullets with no heading", "BLOCKED open_findings [major/open]", greptileBot, "<!-- greptile_outside_diff -->\n"+bullet("P1", "A")),
		saying("no bullets left", "absent", greptileBot, greptileOutside+"No findings outside the diff remain."),
		saying("bold paths", "UNEARNED silent [minor/open nit/open]", greptileBot, "<details>\n<summary>Additional Comments (2)</summary>\n\n"+
			"**´cart/tax.go´**\n**´rate´ is not ´Rate´**\n\n1. ´a.go´\n\n---\n\n**´cart/tax.go´**\n**style:** Rename it.\n</details>"),
		{"more declared than this run's threads", "UNEARNED count_mismatch [minor/open minor/open]", func(s *scene) {
			s.remarksOn(first, greptileBot, "", greptileSays("P2", "A"))
			s.remarks(greptileBot, "", greptileSays("P2", "B"))
			s.greptileCheck(schema.ConclusionSuccess, "3 files reviewed, 2 comments added.")
		}},
		{"ten declared", "UNEARNED count_mismatch", func(s *scene) { s.greptileCheck(schema.ConclusionSuccess, "3 files reviewed, 10 comments added.") }},
		{"a review's count, with the list that follows it", "EARNED_PASS [minor/open minor/open]", func(s *scene) {
			s.remarks(greptileBot, "<sub>3 files reviewed, 2 comments</sub>", greptileSays("P2", "A"))
			s.comment(greptileBot, 66, greptileListed)
		}},
		{"an earlier count, which a later list does not meet", "UNEARNED count_mismatch [minor/open]", func(s *scene) {
			s.remarksOn(first, greptileBot, "<sub>3 files reviewed, 1 comment</sub>")
			s.remarks(greptileBot, "<sub>3 files reviewed, 1 comment</sub>")
			s.comment(greptileBot, 66, greptileListed)
		}},
	})
}

func TestGreptilesEntryKeepsItsIdentity(t *testing.T) {
	failed := func(entries string) string {
		return "<!-- greptile_failed_comments -->\n<details><summary><h3>Comments Outside Diff (1)</h3></summary>\n\n" + entries + "</details>\n\n" + greptileFooter
	}
	entry := ". ´cart/tax.go´, line 7-9 ([link](x))\n\n   " + greptileSays("P1", "The rate is lost") + "\n\n"
	wantSameFinding(t, "greptile", greptileBot, failed("1. ´a.go´, line 1\n\n   Old.\n\n2"+entry), failed("1"+entry))
	s := newScene(t)
	s.comment(greptileBot, 65, failed("1"+entry))
	s.wantListing("greptile", "cart/tax.go:7 Comments Outside Diff: The rate is lost")
}
