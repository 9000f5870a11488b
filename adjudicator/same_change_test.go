package adjudicator_test

import (
	"testing"

	"adjudicate/schema"
)

// rebased is a scene whose head replaced the commit first at minute 60, with the same change.
func rebased(policy string, build func(*scene)) func(*scene) {
	return func(s *scene) {
		s.policy(policy)
		s.Commits = s.Commits[1:]
		s.forcePush(author, 60, first, head)
		s.change("a", first, head)
		build(s)
	}
}

func TestAnApprovalCarriesOverOnlyTheSameChange(t *testing.T) {
	approved := func(commit string, then func(*scene)) func(*scene) {
		return func(s *scene) { s.review(maintainer, 20, schema.ReviewApproved, commit, ""); then(s) }
	}
	const on, stale = "carry_over: true", "UNEARNED stale"
	nothing := func(*scene) {}
	testReviewer(t, "maintainer", []example{
		{"with the setting", "EARNED_PASS", rebased(on, approved(first, nothing))},
		{"without it", stale, rebased("{}", approved(first, nothing))},
		{"turned off for the reviewer", stale, rebased(on+"\nreviewers: [{name: maintainer, carry_over: false}]", approved(first, nothing))},
		{"moved by GitHub", "EARNED_PASS", rebased(on, approved(head, nothing))},
		{"with no digests", stale, rebased(on, approved(first, func(s *scene) { s.Diffs = nil }))},
		{"with two digests for one commit", stale, rebased(on, approved(first, func(s *scene) { s.change("b", first); s.change("a", first) }))},
		{"with one digest twice", "EARNED_PASS", rebased(on, approved(first, func(s *scene) { s.change("a", first) }))},
		{"over a change of base", stale, rebased(on, approved(first, func(s *scene) {
			s.Events = append(s.Events, schema.Event{Type: schema.EventBaseChanged, At: minute(30)})
		}))},
		{"with no time", stale, rebased(on, approved(first, func(s *scene) { s.Reviews[0].SubmittedAt = schema.Review{}.SubmittedAt }))},
		{"moved once before, from another change", stale, rebased(on, approved(first, func(s *scene) { s.forcePush(author, 30, dropped, first) }))},
	})
}

func TestAnApprovalIsOlderThanThePushOfItsCommit(t *testing.T) {
	testReviewer(t, "maintainer", []example{{"although the commit is dated back", "UNEARNED stale", func(s *scene) {
		s.Commits[1].CommittedAt = minute(-1)
		s.push(schema.EventPushed, author, 60, first, head)
		s.approve(maintainer, 20)
	}}})
}

func TestABotsReviewCarriesOverWhole(t *testing.T) {
	const entry = "carry_over: true\nreviewers: [{name: gate, login: 'gate[bot]', marker: '^PASS (?P<sha>[0-9a-f]+)'"
	gate, plain, withCheck := bot("gate"), entry+"}]", entry+", check: Gate}]"
	testReviewer(t, "gate", []example{
		{"by the commit that it names", "EARNED_PASS", rebased(plain, func(s *scene) { s.comment(gate, 20, "PASS {first}") })},
		{"not where its review is of another change", "UNEARNED stale", rebased(plain, func(s *scene) { s.review(gate, 20, schema.ReviewCommented, dropped, "PASS {first}") })},
		{"in a review of that commit", "EARNED_PASS", rebased(plain, func(s *scene) { s.review(gate, 20, schema.ReviewCommented, first, "PASS {first}") })},
		{"in a review that came just after the push", "EARNED_PASS", rebased(plain, func(s *scene) { s.review(gate, 61, schema.ReviewCommented, head, "PASS {first}") })},
		{"not over a dismissal", "UNEARNED dismissed stale", rebased(plain, func(s *scene) {
			s.comment(gate, 20, "PASS {first}")
			s.dismiss(s.review(gate, 21, schema.ReviewApproved, first, ""), maintainer, 30)
		})},
		{"not while its check has not passed on the head", "UNEARNED stale", rebased(withCheck, func(s *scene) { s.comment(gate, 20, "PASS {first}") })},
	})
	testReviewer(t, "coderabbit", []example{{"not where that run lost its findings", "UNEARNED stale", rebased("carry_over: true", func(s *scene) {
		s.review(rabbit, 20, schema.ReviewCommented, first, rabbitClean)
		s.comment(rabbit, 21, rabbitLost)
	})}})
}

func TestTheResultSaysWhatWasCarriedOver(t *testing.T) {
	approved := func(s *scene) { s.review(maintainer, 20, schema.ReviewApproved, head, "") }
	s := newScene(t)
	rebased("{}", approved)(s)
	if reason := s.reviewer("maintainer").Reasons[0]; !reason.SameChange || reason.PolicyLine != "carry_over: true" || s.result().Approved != schema.ApprovedSameChange {
		t.Errorf("by default the reason is %+v, and approved is %s", reason, s.result().Approved)
	}
	s.policy("carry_over: true")
	if r := s.reviewer("maintainer"); !r.Marker.CarriedOver || r.Marker.Commit != first || len(r.Caveats) == 0 {
		t.Errorf("the marker is %+v, with the caveats %q", r.Marker, r.Caveats)
	}
}

func TestNothingIsCarriedOverBesideAReviewOfTheHead(t *testing.T) {
	s := newScene(t)
	rebased("carry_over: true", func(s *scene) {
		s.review(rabbit, 70, schema.ReviewCommented, head, rabbitClean)
		s.review(rabbit, 80, schema.ReviewCommented, first, rabbitClean)
	})(s)
	if marker := s.reviewer("coderabbit").Marker; marker.CarriedOver || marker.Commit != head {
		t.Errorf("the marker is %+v", marker)
	}
}

func TestWhatAPersonApproved(t *testing.T) {
	testExamples(t, []example{
		{"the head", "head", func(s *scene) { s.approve(maintainer, 70) }},
		{"an earlier commit", "earlier", func(s *scene) { s.review(maintainer, 20, schema.ReviewApproved, first, "") }},
		{"the same change, carried over", "same_change", rebased("carry_over: true", func(s *scene) {
			s.review(maintainer, 20, schema.ReviewApproved, first, "")
			s.review(second, 25, schema.ReviewCommented, first, "Hm.")
		})},
		{"an earlier commit, beside one who did not", "earlier", func(s *scene) {
			s.review(maintainer, 20, schema.ReviewApproved, first, "")
			s.review(second, 25, schema.ReviewCommented, first, "Hm.")
		}},
		{"an outsider", "never", func(s *scene) { s.approve(outsider, 70) }},
		{"a bot", "never", func(s *scene) { s.approve(otherBot, 70) }},
		{"dismissed", "never", func(s *scene) { s.dismiss(s.approve(maintainer, 70), second, 80) }},
		{"their own code", "never", func(s *scene) { s.Commits[1].Author = maintainer; s.withParents(); s.approve(maintainer, 70) }},
	}, func(s *scene) string { return string(s.result().Approved) })
}

func TestARebaseShedsNoLaterWordThatIsNotUnderstood(t *testing.T) {
	const policy = "{carry_over: true, reviewers: [{name: gate, login: 'gate[bot]', marker: '^PASS (?P<sha>[0-9a-f]+)'}, {name: codex}]}"
	gate, codex := bot("gate"), bot("chatgpt-codex-connector")
	passed := func(then func(*scene)) func(*scene) {
		return func(s *scene) {
			s.policy(policy)
			s.change("a", first, head)
			s.comment(gate, 20, "PASS {first}")
			s.comment(codex, 20, "Codex Review: Didn't find any major issues.\n\n**Reviewed commit:** ´{first}´")
			then(s)
		}
	}
	reviews := func(by *schema.Actor, at int, commit string) func(*scene) {
		return passed(func(s *scene) { s.review(by, at, schema.ReviewCommented, commit, "Hold on.") })
	}
	testReviewer(t, "gate", []example{
		{"a comment that names the commit", "UNEARNED unrecognized", passed(func(s *scene) { s.comment(gate, 30, "Trouble in {first}") })},
		{"a review of it", "UNEARNED unrecognized", reviews(gate, 30, first)},
	})
	testReviewer(t, "codex", []example{
		{"a later review", "UNEARNED unrecognized", reviews(codex, 30, first)},
		{"an earlier review", "EARNED_PASS", reviews(codex, 10, first)},
		{"a review of another change", "EARNED_PASS", reviews(codex, 30, dropped)},
		{"with nothing carried over", "UNEARNED stale", func(s *scene) { reviews(codex, 30, first)(s); s.Policy = nil }},
	})
}

func TestARebaseShedsNoUnknownVerdict(t *testing.T) {
	copilot := bot("copilot-pull-request-reviewer")
	verdictOn := func(commit string) func(*scene) {
		return func(s *scene) {
			s.policy("carry_over: true")
			s.change("a", first, head)
			s.review(copilot, 20, schema.ReviewCommented, first, "## Pull request overview\n\nIt rounds the total.")
			s.review(copilot, 30, schema.ReviewCommented, commit, "<!-- ccr-overview-v2 -->\n### 🟣 Think again\n\nIt rounds twice.")
		}
	}
	testReviewer(t, "copilot", []example{
		{"of the same change", "UNEARNED unrecognized", verdictOn(first)},
		{"of another", "EARNED_PASS", verdictOn(dropped)},
	})
}
