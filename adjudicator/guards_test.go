package adjudicator_test

import (
	"testing"

	"adjudicate/schema"
)

const middle = "3c3c3c3c3c3c3c3c3c3c3c3c3c3c3c3c3c3c3c3c"

// withMiddleCommit puts a third commit between the first and the head.
func (s *scene) withMiddleCommit() {
	s.Commits = []schema.Commit{s.Commits[0], {SHA: middle, CommittedAt: minute(20), Author: author}, s.Commits[1]}
}

func TestAFixMustBeLaterThanItsFinding(t *testing.T) {
	fixedIn := func(raisedOn, fix string) func(*scene) {
		return func(s *scene) {
			s.withMiddleCommit()
			s.policy("reviewers: [{name: 'acme-review[bot]'}]")
			s.reply(s.thread(s.review(otherBot, 30, schema.ReviewCommented, raisedOn, ""), "It leaks."), author, 80, "Fixed in "+fix)
			s.approve(otherBot, 70)
		}
	}
	testReviewer(t, "acme-review[bot]", []example{
		{"a later commit", "EARNED_PASS [major/fixed]", fixedIn(first, middle)},
		{"an earlier commit", stillOpen, fixedIn(middle, first)},
	})
}

func TestOnlyALaterApprovalLiftsInconclusive(t *testing.T) {
	approvedAt := func(at int) func(*scene) {
		return func(s *scene) {
			s.review(bot("sourcery-ai"), 70, schema.ReviewCommented, head,
				"Hey - I've reviewed your changes and they look great!\n\n### Sourcery assessment\n\n**Needs a human reviewer.** It moves money.")
			s.approve(maintainer, at)
		}
	}
	testReviewer(t, "sourcery", []example{
		{"a later approval", "EARNED_PASS", approvedAt(75)},
		{"an earlier approval", "UNEARNED inconclusive", approvedAt(65)},
	})
}

func TestResolvingDoesNotFixWhatWasRaisedAgain(t *testing.T) {
	const concern = "_⚠️ Potential issue_ | _🟠 Major_\n\n**Guard the coupon**\n\nIt panics."
	const again = "<details>\n<summary>♻️ Duplicate comments (1)</summary><blockquote>\n\n<details>\n<summary>cart/total.go (1)</summary><blockquote>\n\n" +
		"´42´: " + concern + "\n\n</blockquote></details>\n\n</blockquote></details>"
	resolvedThen := func(secondReview string) func(*scene) {
		return func(s *scene) {
			thread := s.thread(s.review(rabbit, 10, schema.ReviewCommented, first, "**Actionable comments posted: 1**"), concern)
			thread.Outdated = true
			resolve(thread, author)
			s.review(rabbit, 70, schema.ReviewCommented, head, rabbitClean+"\n\n"+secondReview)
		}
	}
	testReviewer(t, "coderabbit", []example{
		{"raised once", "EARNED_PASS [major/fixed]", resolvedThen("")},
		{"raised again", "BLOCKED open_findings [major/author_resolved]", resolvedThen(again)},
	})
}

const (
	cleanGuide  = "## PR Reviewer Guide 🔍\n\n#### (Review updated until commit https://github.com/acme/shop/commit/{head})\n\n<table><tr><td>⚡&nbsp;<strong>No major issues detected</strong></td></tr></table>"
	reportStart = "<!-- autopraxis-pr-review repo=acme/shop pr=7 head={head} digest=00 -->\n# PR Review\n\n## Verdict\n- status: approve\n\n## Findings\n"
)

func TestAPersonOfUnknownAccessGivesNoBotsPass(t *testing.T) {
	for name, body := range map[string]string{"pr-agent": cleanGuide, "autopraxis": reportStart + "None.\n"} {
		postedAs := func(association schema.Association) func(*scene) {
			return func(s *scene) { s.review(maintainer, 70, schema.ReviewCommented, head, body).Association = association }
		}
		testReviewer(t, name, []example{
			{name + ", by a member", "EARNED_PASS", postedAs(schema.AssociationMember)},
			{name + ", by a person of unknown access", "UNEARNED no_access", postedAs("")},
		})
	}
}

func TestAnUpdateNoticeThatAnotherEditedTiesNothingToTheHead(t *testing.T) {
	const notice = "[Code review](" + pull + ") by qodo was updated up to the latest commit https://github.com/acme/shop/commit/{head}"
	editedBy := func(editor *schema.Actor) func(*scene) {
		return func(s *scene) {
			qodo := bot("qodo-code-review")
			result := s.comment(qodo, 5, "<h3>Qodo is busy working</h3>")
			edit(&result.Text, result.CreatedAt, qodo, 64, "<h3>Code Review by Qodo</h3>\n\n<code>🐞 Bugs (0)</code>\n\n<h3>Great, no issues found!</h3>\n\n"+
				"<!-- https://github.com/acme/shop/commit/{head} -->")
			update := s.comment(qodo, 65, notice)
			update.EditedAt, update.Editor = minute(66), editor
		}
	}
	testReviewer(t, "qodo", []example{
		{"edited by itself", "EARNED_PASS", editedBy(bot("qodo-code-review"))},
		{"edited by the author", "UNEARNED edited_by_other stale", editedBy(author)},
	})
}

func TestAnUntrustedPostSettlesNoFinding(t *testing.T) {
	state := func(status string) string {
		return cleanGuide + "\n\n<!-- pr-agent-review-state:v1\n" + `{"findings":[{"body":"**Possible Issue**\n\nIt panics.","finding_id":"1","line_start":42,` +
			`"path":"cart/total.go","state":"` + status + `"}],"last_run":{"complete":true,"head_sha":"{head}","kind":"full"},"schema_version":1}` + "\n-->"
	}
	resolvedBy := func(by *schema.Actor) func(*scene) {
		return func(s *scene) {
			s.comment(bot("github-actions"), 65, state("ACTIVE"))
			s.comment(by, 70, state("RESOLVED"))
		}
	}
	testReviewer(t, "pr-agent", []example{
		{"by the bot", "EARNED_PASS [minor/fixed]", resolvedBy(bot("github-actions"))},
		{"by the author", "EARNED_PASS [minor/open]", resolvedBy(author)},
	})
}
