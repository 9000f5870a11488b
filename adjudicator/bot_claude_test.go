package adjudicator_test

import (
	"fmt"
	"testing"

	"adjudicate/schema"
)

var claudeBot = bot("claude")

const (
	claudeRun      = "https://github.com/acme/shop/actions/runs/900"
	claudeFinished = "**Claude finished @dev-a's task in 4m 2s** —— [View job](" + claudeRun + ")\n\n---\n- [x] Read the diff\n\n"
	claudeClean    = "## Code review\n\nNo issues found. Checked for bugs and CLAUDE.md compliance.\n\n🤖 Generated with [Claude Code](https://claude.ai/code)"
	claudeTable    = "| Severity | File:Line | Issue |\n|---|---|---|\n"
)

func (s *scene) claudeJob(name string, conclusion schema.Conclusion) *schema.CheckRun {
	job := s.check("github-actions", name, conclusion, "", "")
	job.WorkflowRunID = 900
	return job
}

func (s *scene) claudeCheck(title, text string) *schema.CheckRun {
	check := s.check("claude", "Claude Code Review", schema.ConclusionNeutral, title, "")
	check.Text = placeholders.Replace(text)
	return check
}

func claudeCounts(normal int) string {
	return fmt.Sprintf("\n<!-- bughunter-severity: {\"nit\":1,\"normal\":%d,\"pre_existing\":0} -->\n", normal)
}

func TestClaudesAction(t *testing.T) {
	duringJob := func(name, want, body string) example {
		return example{name, want, func(s *scene) {
			s.claudeJob("claude-review", schema.ConclusionSuccess)
			s.comment(claudeBot, 65, body)
		}}
	}
	marked := func(name, want, body string) example {
		return example{name, want, func(s *scene) {
			s.policy("reviewers: [{name: claude, marker: '^Approved (?P<sha>[0-9a-f]+)$'}]")
			duringJob(name, want, body).build(s)
		}}
	}
	testBotInAnyLineEnding(t, "claude", []example{
		duringJob("the clean message", "EARNED_PASS", claudeClean),
		saying("the clean message with no job", "UNEARNED stale", claudeBot, claudeClean),
		remarking("the clean message as a review", "EARNED_PASS", claudeBot, claudeClean),
		duringJob("the clean message and more", "UNEARNED inconclusive", claudeClean+"\n\nBut it panics."),
		duringJob("finished", "EARNED_PASS", claudeFinished+claudeClean),
		duringJob("finished with prose", "UNEARNED inconclusive", claudeFinished+"Looks good."),
		duringJob("finished with an open box", "UNEARNED inconclusive", claudeFinished+"- [ ] Review it"),
		duringJob("finished with only code", "UNEARNED inconclusive", claudeFinished+"```\nIt panics.\n```"),
		duringJob("finished in another run", "UNEARNED stale", "**Claude finished @dev-a's task** —— [View job]("+claudeRun+"1)"),
		duringJob("prose with no header", "UNEARNED inconclusive", "## Review\n- [x] Tests\n\nLooks good."),
		duringJob("a heading alone", "UNEARNED inconclusive", "## Code review"),
		marked("prose with the policy's marker", "EARNED_PASS", claudeFinished+"Looks good.\n\nApproved {head}"),
		marked("prose with the marker of another commit", "UNEARNED inconclusive", "Looks good.\n\nApproved {first}"),
		saying("prose with no job", "absent", claudeBot, "Looks good."),
		saying("working", "UNEARNED running", claudeBot, "Claude Code is working… <img src=\"x\">\n\n[View job run]("+claudeRun+")"),
		duringJob("a checklist with no header", "UNEARNED running", "### Reviewing\n\n- [x] Read\n- [ ] Write"),
		saying("an error", "UNEARNED errored", claudeBot, "**Claude encountered an error after 48s** —— [View job]("+claudeRun+")"),
		{"threads during its job", "BLOCKED open_findings [major/open]", func(s *scene) {
			s.claudeJob("Claude PR Review", schema.ConclusionSuccess)
			s.remarks(claudeBot, "", "It panics.")
		}},
		{"settled threads during its job", "EARNED_PASS [major/resolved]", func(s *scene) {
			s.claudeJob("claude-review", schema.ConclusionSuccess)
			s.claudeJob("claude-review-docs", schema.ConclusionSuccess).CompletedAt = minute(62)
			s.remarks(claudeBot, "", "It panics.")
			resolve(&s.Threads[0], maintainer)
		}},
		{"threads after its job", "UNEARNED green_only [nit/open]", func(s *scene) {
			s.claudeJob("claude-review", schema.ConclusionSuccess).CompletedAt = minute(62)
			s.remarks(claudeBot, "", "nit: a name")
		}},
	})
}

func TestClaudesChecksAndLogins(t *testing.T) {
	asActions := func(name, want, body string) example {
		return example{name, want, func(s *scene) {
			s.policy("reviewers: [{name: claude, login: 'github-actions[bot]'}]")
			s.claudeJob("claude-review", schema.ConclusionSuccess)
			s.comment(actionsAccount, 65, body)
		}}
	}
	testReviewer(t, "claude", []example{
		{"a job named only claude", "absent", func(s *scene) { s.claudeJob("claude", schema.ConclusionSuccess) }},
		{"a linked job", "BLOCKED check_failed", func(s *scene) {
			s.claudeJob("claude", schema.ConclusionFailure)
			s.comment(claudeBot, 65, claudeFinished)
		}},
		{"the only job of a run, linked by its address", "BLOCKED check_failed", func(s *scene) {
			s.check("github-actions", "assistant", schema.ConclusionFailure, "", "").URL = claudeRun + "/job/1"
			s.comment(claudeBot, 65, claudeFinished)
		}},
		{"the tests in the linked run", "EARNED_PASS", func(s *scene) {
			s.claudeJob("claude", schema.ConclusionSuccess)
			s.claudeJob("test", schema.ConclusionFailure)
			s.comment(claudeBot, 65, claudeFinished)
		}},
		{"a running job named like another bot", "absent", func(s *scene) {
			s.claudeJob("claude-review", "")
			s.review(bot("acme-claude-review"), 5, schema.ReviewApproved, first, "")
		}},
		{"a job named like the managed check", "UNEARNED green_only", func(s *scene) {
			s.claudeJob("Claude Code Review", schema.ConclusionSuccess).Text = claudeCounts(0)
		}},
		{"Claude Approvals", "UNEARNED green_only", func(s *scene) {
			s.check("claude", "Claude Approvals", schema.ConclusionSuccess, "", "")
			s.approve(claudeBot, 65)
		}},
		asActions("its form under the workflow's login", "EARNED_PASS", claudeFinished),
		asActions("another workflow's text", "UNEARNED green_only", "Coverage is 80%."),
		saying("the workflow's login with no policy", "absent", actionsAccount, claudeFinished),
	})
}

func TestClaudesManagedReview(t *testing.T) {
	checked := func(name, want, title, text string) example {
		return example{name, want, func(s *scene) { s.claudeCheck(title, text) }}
	}
	const notice = "## Claude Code Review\n\n"
	testBotInAnyLineEnding(t, "claude", []example{
		checked("clean", "EARNED_PASS", "Code review found no issues", "<!-- bughunter-clean -->"+claudeCounts(0)),
		checked("a severity line that is not last", "UNEARNED green_only", "Code review completed", claudeCounts(0)+"More."),
		checked("a severity line with no counts", "UNEARNED green_only", "Code review completed", "<!-- bughunter-severity: {} -->"),
		{"a kept result", "UNEARNED stale", func(s *scene) {
			s.claudeCheck("Code review skipped — no new changes", claudeCounts(0)).Conclusion = schema.ConclusionSkipped
		}},
		checked("not repeated", "UNEARNED stale", "Code review not repeated — earlier findings still open", ""),
		checked("queued", "UNEARNED running", "Code review queued...", ""),
		checked("declined for size", "UNEARNED refused", "Code review declined", "This pull request is too large."),
		checked("declined otherwise", "UNEARNED skipped", "Code review declined", "It is a draft."),
		checked("not run", "UNEARNED skipped", "Code review not run: no policy rule uses it", ""),
		checked("failed", "UNEARNED errored", "Code review failed", claudeCounts(0)),
		checked("timed out", "UNEARNED errored", "Code review timed out", ""),
		remarking("a spend limit", "UNEARNED refused", claudeBot, "⚠️ **Code review skipped** — your organization's overage spend limit has been reached"),
		remarking("manual reviews", "UNEARNED skipped", claudeBot, notice+"This repository is configured for manual code reviews."),
		remarking("a fork", "UNEARNED skipped", claudeBot, notice+"This pull request is from a fork — automated review is disabled."),
		{"prose beside its check", "UNEARNED green_only", func(s *scene) {
			s.claudeCheck("Code review completed", "")
			s.remarks(claudeBot, "LGTM")
		}},
		checked("rows", "BLOCKED open_findings [major/open nit/open nit/open]", "2 issues", claudeTable+
			"| Important | ´a.go:1´ | A |\n| \u00adƒƒí Nit | ´a.go:1´ | B |\n| 🟣 Pre-existing | ´a.go:3´ | C |\n"+claudeCounts(1)),
		remarking("a dot is a label only above its folded reasoning", "BLOCKED open_findings [nit/open major/open]", claudeBot, "",
			"🟡 The name is vague.\n\n<details>\n<summary>Extended reasoning...</summary>\n\nIt is.\n</details>", "🟡 The name is vague."),
		checked("more Important findings than rows", "UNEARNED count_mismatch", "1 issue", claudeCounts(1)),
		{"a count that includes an earlier round", "EARNED_PASS [major/resolved]", func(s *scene) {
			s.remarksOn(first, claudeBot, "", "🔴 **Important** It panics.")
			resolve(&s.Threads[0], maintainer)
			s.claudeCheck("1 issue", claudeCounts(1))
		}},
		{"a row, an annotation and a bare thread", "EARNED_PASS [nit/open]", func(s *scene) {
			s.remarks(claudeBot, "", "The name is vague.")
			s.claudeCheck("1 issue", claudeTable+"| 🟡 Nit | ´cart/total.go:42´ | Rename it |\n"+claudeCounts(0)).Annotations = []schema.Annotation{
				{Level: schema.AnnotationWarning, Path: "cart/total.go", Line: 40, Title: "🟡 Nit: Rename it"},
			}
		}},
		{"an annotation with no label", "BLOCKED open_findings [major/open]", func(s *scene) {
			s.claudeCheck("1 issue", claudeCounts(1)).Annotations = []schema.Annotation{{Level: schema.AnnotationFailure, Path: "a.go", Line: 1, Message: "It panics."}}
		}},
	})
}

func TestClaudesWithheldNitsAreACaveat(t *testing.T) {
	s := newScene(t)
	s.claudeCheck("Code review completed", "2 nits found and not posted"+claudeCounts(0))
	if r := s.reviewer("claude"); r.Verdict != schema.EarnedPass || len(r.Caveats) != 1 {
		t.Errorf("got %s with the caveats %q", r.Verdict, r.Caveats)
	}
}
