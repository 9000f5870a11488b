package adjudicator_test

import (
	"testing"
	"time"

	"adjudicate/schema"
)

const (
	passOrFail = `marker: '^PASS (?P<sha>[0-9a-f]+)', reject: ^FAIL`
	rejected   = "BLOCKED negative_verdict [major/open]"
)

func TestANegativeVerdictStandsUntilALaterWord(t *testing.T) {
	const remark = schema.ReviewCommented
	passes := commented(acme, 62, "PASS {head}")
	gate := func(parts ...func(*scene)) func(*scene) { return acmeWith(passOrFail, all(parts...)) }
	testReviewer(t, "gate", []example{
		{"in a review of the head that is older than the push is said to be", rejected, gate(reviewed(acme, 55, remark, "PASS {head}\n\nFAIL"))},
		{"with no time", rejected, gate(passes, func(s *scene) { s.comment(acme, 0, "FAIL").CreatedAt = time.Time{} })},
		{"in a review that was dismissed", "EARNED_PASS", gate(passes, func(s *scene) { s.dismiss(s.review(acme, 65, remark, head, "FAIL"), maintainer, 70) })},
		{"in words that may be from after the merge", "EARNED_PASS", gate(passes, merged(func(s *scene) { s.comment(acme, 65, "FAIL").EditedAt = minute(110) }))},
		{"beside a finding, both are told", "BLOCKED open_findings negative_verdict [major/open major/open]", gate(passes, commented(acme, 65, "FAIL"),
			func(s *scene) { s.thread(s.review(acme, 70, remark, head, ""), highBadge) })},
	})
}

func TestABuiltInBotTakesAVerdictBackOnlyInPlaceOrInALaterRun(t *testing.T) {
	policy, fails := withPolicy("reviewers: [{name: coderabbit, "+passOrFail+"}]"), commented(rabbit, 63, "FAIL")
	ran := func(from, to int) func(*scene) { return checked("coderabbitai", "CodeRabbit", "success", "", from, to) }
	testReviewer(t, "coderabbit", []example{
		{"a later marker elsewhere", rejected, all(policy, fails, rabbitPassesAt(68))},
		{"a later run with a marker", "EARNED_PASS", all(policy, fails, ran(65, 70), rabbitPassesAt(68))},
		{"a later run with none", rejected, all(policy, rabbitPassesAt(62), fails, ran(65, 70))},
		{"a run whose start is not known", rejected, all(policy, fails, ran(65, 64), rabbitPassesAt(68))},
		{"a run that another has replaced", rejected, all(policy, fails, ran(65, 70), rabbitPassesAt(68), checked("coderabbitai", "CodeRabbit", "skipped", "", 75, 76))},
	})
}

func TestOnlyAVerdictIsAnEchoOfAVerdict(t *testing.T) {
	gate := func(inComment, inCheck string) func(*scene) {
		return acmeWith("check: Gate, messages: [{opens: Some files, means: partial}], "+passOrFail,
			all(commented(acme, 62, "PASS {head}"), commented(acme, 65, inComment), checked("acme", "Gate", "success", inCheck, 61, 70)))
	}
	const both = "BLOCKED negative_verdict partial [major/open]"
	testReviewer(t, "gate", []example{
		{"a verdict in both", rejected, gate("FAIL", "FAIL")},
		{"a verdict in the check alone", both, gate("Some files were left out.", "FAIL")},
		{"a verdict in the comment alone", both, gate("FAIL", "Some files were left out.")},
	})
}

func TestARebaseShedsNoVerdictThatNamesNoCommit(t *testing.T) {
	carried := func(parts ...func(*scene)) func(*scene) {
		return rebased("carry_over: true\nreviewers: [{name: gate, login: 'acme[bot]', "+passOrFail+"}]", all(parts...))
	}
	passes, fails := commented(acme, 20, "PASS {first}"), commented(acme, 25, "FAIL")
	testReviewer(t, "gate", []example{
		{"of the last round", rejected, carried(passes, fails)},
		{"before a round on another change", rejected, carried(passes, fails, commented(acme, 30, "PASS "+dropped))},
	})
}

func TestWithNoPersonsPassADoubtWithNoTimeStands(t *testing.T) {
	testReviewer(t, "gate", []example{{"in a comment", "UNEARNED inconclusive", acmeWith("messages: [{opens: Unsure, means: inconclusive}], "+passOrFail, func(s *scene) {
		s.comment(acme, 62, "PASS {head}")
		s.comment(acme, 0, "Unsure.").CreatedAt = time.Time{}
	})}})
}

func TestWhichLaterWordsTakeAPassBack(t *testing.T) {
	const unknown = "UNEARNED unrecognized"
	passedThen := func(then func(*scene)) func(*scene) {
		return acmeWith(passOrFail, all(commented(acme, 62, "PASS {head}"), then))
	}
	testReviewer(t, "gate", []example{
		{"a comment with no time", unknown, passedThen(func(s *scene) { s.comment(acme, 0, "Trouble in {head}").CreatedAt = time.Time{} })},
		{"a number that the head opens with", "EARNED_PASS", passedThen(commented(acme, 65, "It took 2 minutes."))},
		{"digits that fit another commit too", unknown, passedThen(func(s *scene) {
			s.forcePush(author, 60, head[:10]+first[10:], head)
			s.comment(acme, 65, "Trouble in "+head[:8])
		})},
		{"a commit between bars", unknown, passedThen(commented(acme, 65, "Trouble|{head}|"))},
		{"a comment that may be from after the merge", "EARNED_PASS", passedThen(merged(func(s *scene) { s.comment(acme, 65, "Trouble in {head}").EditedAt = minute(110) }))},
		{"a review that may be from after the merge", "EARNED_PASS", passedThen(merged(func(s *scene) {
			s.review(acme, 65, schema.ReviewCommented, head, "Hold on.").EditedAt = minute(110)
		}))},
	})
	clean := commented(codexBot, 62, cleanFor(head))
	testReviewer(t, "codex", []example{
		{"a review with no time", unknown, all(clean, func(s *scene) {
			s.review(codexBot, 0, schema.ReviewCommented, head, "Hold on.").SubmittedAt = time.Time{}
		})},
		{"an approval", "EARNED_PASS", all(clean, reviewed(codexBot, 70, schema.ReviewApproved, "Ship it."))},
		{"a built-in bot's comment, although the policy gives a marker", "EARNED_PASS",
			all(withPolicy("reviewers: [{name: codex, marker: ^PASS}]"), clean, commented(codexBot, 70, "I have answered on {head}."))},
	})
}
