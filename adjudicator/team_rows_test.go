package adjudicator_test

import (
	"fmt"
	"testing"

	"adjudicate/schema"
)

var acme = bot("acme")

// acmeWith lists a reviewer of the team's own with some more keys, and builds the rest of the scene.
func acmeWith(keys string, build func(*scene)) func(*scene) {
	return func(s *scene) {
		s.policy("reviewers: [{name: gate, login: 'acme[bot]', " + keys + "}]")
		build(s)
	}
}

// comments has acme write some comments, a minute apart.
func comments(bodies ...string) func(*scene) {
	return func(s *scene) {
		for i, body := range bodies {
			s.comment(acme, 65+i, body)
		}
	}
}

func reviewWithThreads(body string, threads ...string) func(*scene) {
	return func(s *scene) {
		review := s.review(acme, 65, schema.ReviewCommented, head, body)
		for _, thread := range threads {
			s.thread(review, thread)
		}
	}
}

func TestATeamsRowsDescribeItsOwnReviewer(t *testing.T) {
	const done = `{matches: '^Done at (?P<sha>[0-9a-f]+)', means: finished}`
	row := func(tests string) string { return "messages: [{" + tests + ", means: finished}]" }
	testReviewer(t, "gate", []example{
		{"a marker for the head", "EARNED_PASS", acmeWith("messages: ["+done+"]", comments("**Done** at `{head}`"))},
		{"a marker for another commit", "UNEARNED stale", acmeWith("messages: ["+done+"]", comments("Done at {first}"))},
		{"a quoted marker", "UNEARNED silent", acmeWith("messages: ["+done+"]", comments("> Done at {head}"))},
		{"words pasted with their markup", "EARNED_PASS", acmeWith(row("opens: '✅ **All Clear**'"), reviewWithThreads("✅ **All Clear** today"))},
		{"in another place", "UNEARNED unrecognized", acmeWith(row("in: [comment], opens: done"), reviewWithThreads("Done"))},
		{"below the first line", "UNEARNED unrecognized", acmeWith(row("opens: done"), reviewWithThreads("Hello\n\nDone"))},
		{"within two lines", "EARNED_PASS", acmeWith(row("within: 2, says: [over, done]"), reviewWithThreads("Hello\n\nAll done"))},
		{"the last hidden comment", "EARNED_PASS", acmeWith(row("at: last, hidden: '<!-- acme', raw: ok$"), reviewWithThreads("<!-- acme no -->\n<!-- acme ok -->"))},
		{"with a line that is missing", "UNEARNED unrecognized", acmeWith(row("opens: done, with: [{says: signed}]"), reviewWithThreads("Done"))},
		{"without a line far below", "UNEARNED unrecognized", acmeWith(row("opens: done, without: [{says: draft}]"), reviewWithThreads("Done\n\nA draft"))},
		{"a commit far below", "UNEARNED stale", acmeWith(row(`opens: done, commit: [{matches: 'read (?P<sha>\w+)'}]`), reviewWithThreads("Done\n\nRead {first}"))},
		{"a count that its threads meet", "EARNED_PASS [nit/open]", acmeWith(row(`matches: '(?P<count>\d+) issue'`), reviewWithThreads("1 issue", "nit: a"))},
		{"a count that they miss", "UNEARNED count_mismatch [nit/open]", acmeWith(row(`matches: '(?P<count>\d+) issue'`), reviewWithThreads("2 issues", "nit: a"))},
		{"a count in a comment", "UNEARNED count_mismatch", acmeWith(row(`matches: '(?P<count>\d+) at (?P<sha>\w+)'`), comments("2 at {head}"))},
		{"the first row wins", "UNEARNED skipped", acmeWith("messages: [{says: nothing read, means: skipped}, "+done+"]", comments("Done at {head}, nothing read"))},
		{"a remark beside an earlier row", "UNEARNED partial", acmeWith("messages: ["+done+", {at: anywhere, says: left out, means: partial}]", comments("Done at {head}\n\nTwo files left out"))},
		{"a remark has the commit of its message", "UNEARNED stale", acmeWith("messages: ["+done+", {says: unsafe, means: negative_verdict}]", comments("Done at {first}: unsafe"))},
		{"a row outranks a guessed refusal", "EARNED_PASS", acmeWith("messages: ["+done+"]", comments("Done at {head}, with the quota exceeded"))},
		{"refusal outranks a row", "UNEARNED refused", acmeWith("refusal: unpaid, messages: ["+done+"]", comments("Done at {head}, unpaid"))},
		{"a conclusion", "EARNED_PASS", acmeWith("check: Gate, "+row("conclusion: [neutral]"), func(s *scene) { s.check("acme", "Gate", schema.ConclusionNeutral, "", "") })},
		{"a passed check is no marker beside a row", "UNEARNED green_only", acmeWith("check: Gate, "+row("opens: done"), func(s *scene) {
			s.check("acme", "Gate", schema.ConclusionSuccess, "Idle", "")
		})},
		{"threads", "BLOCKED open_findings [blocker/open minor/open nit/open major/open]", acmeWith(
			row("opens: done")+`, threads: [{opens: well done, severity: none}, {raw: ^🔥, severity: blocker}, {at: anywhere, matches: '^risk (?P<severity>\w+)'}]`,
			reviewWithThreads("Done", "Well done", "🔥 It leaks", "Slow\n\nRisk medium", "nit: a", "It rounds"))},
		{"threads of a bot that earns by approving", "EARNED_PASS [minor/open]", acmeWith("threads: [{severity: minor}]", func(s *scene) { s.thread(s.approve(acme, 65), "It rounds") })},
		{"a thread that is no finding meets a count", "EARNED_PASS", acmeWith(row(`matches: '(?P<count>\d+) at (?P<sha>\w+)'`)+", threads: [{severity: none}]", func(s *scene) {
			s.thread(s.review(acme, 64, schema.ReviewCommented, head, ""), "Well done")
			s.comment(acme, 65, "1 at {head}")
		})},
		{"a thread that another account rewrote", "BLOCKED open_findings [major/open]", acmeWith(row("opens: done")+", threads: [{severity: none}]", func(s *scene) {
			reviewWithThreads("Done", "Well done")(s)
			text := &s.Threads[0].Comments[0].Text
			text.EditedAt, text.Editor = minute(70), author
		})},
	})
}

func TestARowsSetUpIsTheAdviceOfItsNotice(t *testing.T) {
	s := newScene(t)
	acmeWith("marker: ^Done, messages: [{says: unpaid, means: refused, set_up: Pay the bill.}]", comments("The plan is unpaid."))(s)
	if got := s.reviewer("gate").Reasons[0]; got.Cause != schema.CauseRefused || got.SetUp != "Pay the bill." {
		t.Errorf("got %+v", got)
	}
}

func TestATeamsRowsComeBeforeThoseOfABuiltInReviewer(t *testing.T) {
	says := func(keys, body string, threads ...string) func(*scene) {
		return func(s *scene) {
			s.policy("reviewers: [{name: codacy, " + keys + "}]")
			review := s.review(bot("codacy-production"), 65, schema.ReviewCommented, head, body)
			for _, thread := range threads {
				s.thread(review, thread)
			}
		}
	}
	const overview = "### Pull Request Overview\n\n"
	const outside = "<details><summary>1 comment outside of the diff</summary>\n\n> <sub>`line 3` HIGH RISK</sub>\n> It leaks.\n\n</details>"
	testReviewer(t, "codacy", []example{
		{"new wording", "EARNED_PASS", says("messages: [{opens: at a glance, means: finished}]", "### At a glance")},
		{"its own wording still holds", "EARNED_PASS", says("messages: [{opens: at a glance, means: finished}]", overview)},
		{"a notice in the form of its marker", "UNEARNED refused", says("messages: [{at: anywhere, says: trial ended, means: refused}]", overview+"Your trial ended.")},
		{"the findings of such a message stay", "BLOCKED open_findings [major/open]", says("messages: [{opens: pull request, means: nothing}]", overview+outside)},
		{"a remark keeps its marker", "UNEARNED inconclusive", says("messages: [{at: anywhere, says: unsure, means: inconclusive}]", overview+"I am unsure.")},
		{"reject", "BLOCKED negative_verdict [major/open]", says("reject: ^Do not merge", overview+"Do not merge.")},
		{"threads", "BLOCKED open_findings [nit/open major/open]", says("threads: [{at: anywhere, says: naming, severity: nit}]", overview,
			"<sub>HIGH RISK</sub>\n\nNaming is off.", "<sub>HIGH RISK</sub>\n\nIt leaks.")},
	})
	under := func(name, keys string, build func(*scene)) func(*scene) {
		return func(s *scene) {
			s.policy("reviewers: [{name: " + name + ", " + keys + "}]")
			build(s)
		}
	}
	const anyReview = "messages: [{in: [review], raw: ., means: finished}]"
	testExamples(t, []example{
		{"the commit that its own marker names", "UNEARNED stale", under("augment", anyReview, func(s *scene) {
			s.review(bot("augmentcode"), 65, schema.ReviewCommented, head, "Review completed with 0 suggestions.\n\nReviewed commit: {first}")
		})},
		{"finished does not lift a verdict", "BLOCKED negative_verdict [major/open]", under("codescene", anyReview, func(s *scene) {
			s.review(bot("codescene-delta-analysis"), 65, schema.ReviewCommented, head, "[//]: # (cs-code-health)\n\n**Gates Failed**")
		})},
		{"finished supplies a verdict that was missing", "EARNED_PASS", under("claude", "messages: [{at: last, opens: ship it, means: finished, commit: [{matches: 'it at (?P<sha>\\w+)'}]}]", func(s *scene) {
			s.check("github-actions", "claude-review", schema.ConclusionSuccess, "", "")
			s.comment(bot("claude"), 65, "## Code review\n\nNo issues found. Checked for bugs and CLAUDE.md compliance.\n\nShip it at {head}")
		})},
		{"a notice in another block of its comment stays", "UNEARNED refused stale", under("coderabbit", "messages: [{at: last, opens: all clear, means: finished}]", func(s *scene) {
			const limit = "<!-- %sauto-generated comment: rate limited by coderabbit.ai -->\n"
			s.comment(bot("coderabbitai"), 65, fmt.Sprintf(limit+"> Rate limit exceeded\n"+limit, "This is an ", "end of ")+"\nAll clear")
		})},
		{"no marker stands in its history", "UNEARNED silent", under("kilo", "messages: [{at: anywhere, opens: all clear, means: finished}]", func(s *scene) {
			s.unmoved()
			s.comment(bot("kilo-code-bot"), 65, "Hello\n\n<!-- kilo-review-history -->\nAll clear")
		})},
		{"new wording under a shared login", "BLOCKED open_findings [blocker/open]", under("bugbot", "messages: [{opens: swept, means: finished}], threads: [{opens: boom, severity: blocker}]", func(s *scene) {
			s.review(bot("cursor"), 65, schema.ReviewCommented, head, "Swept the change")
			s.thread(s.review(bot("cursor"), 66, schema.ReviewCommented, head, ""), "Boom: it leaks")
		})},
	}, func(s *scene) string { return s.outcomeOf(s.Policy.Reviewers[0].Name) })
}

func TestAReviewerOfTheTeamsOwnIsHeldToItsLatestWord(t *testing.T) {
	const keys = `marker: '^PASS (?P<sha>[0-9a-f]{7,40})', reject: '^FAIL (?P<sha>[0-9a-f]{7,40})'`
	const rejected = "BLOCKED negative_verdict [major/open]"
	passThen := func(later func(*scene)) func(*scene) {
		return acmeWith(keys, func(s *scene) {
			s.comment(acme, 65, "PASS {head}")
			later(s)
		})
	}
	review := func(at int, state schema.ReviewState, commit, body string) func(*scene) {
		return func(s *scene) { s.review(acme, at, state, commit, body) }
	}
	testReviewer(t, "gate", []example{
		{"a rejection after a pass", rejected, acmeWith(keys, comments("PASS {head}", "FAIL {head}"))},
		{"a pass after a rejection", "EARNED_PASS", acmeWith(keys, comments("FAIL {head}", "PASS {head}"))},
		{"a pass in another place", "EARNED_PASS", passThen(review(62, schema.ReviewCommented, head, "FAIL {head}"))},
		{"both in one text", rejected, acmeWith(keys, comments("FAIL {head}\nPASS {head}"))},
		{"a rejection of another commit", "EARNED_PASS", acmeWith(keys, comments("PASS {head}", "FAIL {first}"))},
		{"a check that passes after a rejection", rejected, acmeWith("check: Gate, reject: ^FAIL", func(s *scene) {
			s.comment(acme, 65, "FAIL")
			s.check("acme", "Gate", schema.ConclusionSuccess, "", "")
		})},
		{"a later comment on the head", "UNEARNED unrecognized", acmeWith(keys, comments("PASS {head}", "On reflection `2b2b2b2` is unsafe."))},
		{"an earlier one", "EARNED_PASS", acmeWith(keys, comments("Reading {head}", "PASS {head}"))},
		{"one on another commit", "EARNED_PASS", acmeWith(keys, comments("PASS {head}", "Compared with {first}"))},
		{"a later notice", "EARNED_PASS", acmeWith(keys+", refusal: ^Busy", comments("PASS {head}", "Busy, so {head} is not read again"))},
		{"a later review", "UNEARNED unrecognized", passThen(review(70, schema.ReviewCommented, head, "It is unsafe."))},
		{"a later review of another commit", "EARNED_PASS", passThen(review(70, schema.ReviewCommented, first, "It is unsafe."))},
		{"a later approval", "EARNED_PASS", passThen(review(70, schema.ReviewApproved, head, "Fine."))},
		{"a later empty review", "EARNED_PASS [nit/open]", passThen(func(s *scene) { s.thread(s.review(acme, 70, schema.ReviewCommented, head, ""), "nit: a") })},
		{"a comment beside a check that is its marker", "EARNED_PASS", acmeWith("check: Gate", func(s *scene) {
			s.check("acme", "Gate", schema.ConclusionSuccess, "", "")
			s.comment(acme, 75, "The report on {head} is ready.")
		})},
		{"a comment of another workflow", "EARNED_PASS", func(s *scene) {
			s.policy("reviewers: [{name: gate, login: 'github-actions[bot]', " + keys + "}]")
			s.comment(bot("github-actions"), 65, "PASS {head}")
			s.comment(bot("github-actions"), 70, "Deployed {head}")
		}},
	})
}

func TestNoMarkerOfThePolicyStandsInANotice(t *testing.T) {
	const marker = `marker: '^PASS (?P<sha>[0-9a-f]+)'`
	said := func(name, login, opening string) func(*scene) {
		return all(withPolicy("reviewers: [{name: "+name+", "+marker+"}]"), commented(bot(login), 70, opening+"\n\nPASS {head}"))
	}
	testReviewer(t, "codex", []example{{"a refusal", "UNEARNED refused", said("codex", "chatgpt-codex-connector", "You have reached your Codex usage limits for code reviews.")}})
	testReviewer(t, "claude", []example{{"a result that was kept", "UNEARNED stale", said("claude", "claude", "Code review not repeated")}})
	testReviewer(t, "coderabbit", []example{{"beside a notice that is one block of a standing comment", "EARNED_PASS",
		said("coderabbit", "coderabbitai", limitNotice("Please wait."))}})
}

func TestAPassedCheckIsNoMarkerWhereItsRunRefused(t *testing.T) {
	gate := func(parts ...func(*scene)) func(*scene) {
		return acmeWith("check: Gate, refusal: ^No credit", all(parts...))
	}
	passes := checked("acme", "Gate", "success", "", 61, 70)
	testReviewer(t, "gate", []example{
		{"in a guessed form", "UNEARNED refused", gate(checked("acme", "Gate", "success", "Out of quota", 61, 70))},
		{"a refusal long after it", "EARNED_PASS", gate(passes, commented(acme, 90, "No credit."))},
	})
}

func TestARowOverrulesOnlyThePostThatItFits(t *testing.T) {
	sourcery := bot("sourcery-ai")
	const unsure = "Hey - I've reviewed your changes and they look great!\n\n### Sourcery assessment\n\n**Needs a human reviewer.** It moves money."
	under := func(row string) func(*scene) {
		return all(withPolicy("reviewers: [{name: sourcery, messages: ["+row+"]}]"), reviewed(sourcery, 70, schema.ReviewCommented, unsure))
	}
	testReviewer(t, "sourcery", []example{{"another's doubt stands", "UNEARNED inconclusive", under("{opens: on holiday, means: nothing}")}})
	testReviewer(t, "codex", []example{{"the commit that a row names replaces its own", "UNEARNED stale", all(
		withPolicy(`reviewers: [{name: codex, messages: [{at: last, matches: 'built from (?P<sha>\w+)', means: finished}]}]`),
		commented(codexBot, 70, cleanFor(head)+"\n\nBuilt from {first}"))}})
}
