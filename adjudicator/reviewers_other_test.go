package adjudicator_test

import (
	"strings"
	"testing"
	"time"

	"adjudicate/schema"
)

func TestABotThatIsNotBuiltIn(t *testing.T) {
	testReviewer(t, "acme-review[bot]", []example{
		{"only comments", "absent", func(s *scene) { s.comment(otherBot, 70, "Preview deployed. Quota: fine.") }},
		{"refuses under a banner and a heading", "UNEARNED refused", func(s *scene) {
			s.review(otherBot, 70, schema.ReviewApproved, head, "![logo](x.png)\n\n## Acme\n\n> [!WARNING]\n> Usage limit reached.")
		}},
		{"fails for quota", "UNEARNED refused errored", func(s *scene) {
			s.review(otherBot, 70, schema.ReviewApproved, head, "Review failed: out of quota.")
		}},
		{"declines a repeat request with a second approval", "EARNED_PASS", func(s *scene) {
			s.approve(otherBot, 70)
			s.review(otherBot, 80, schema.ReviewApproved, head, "Out of quota.")
		}},
		{"stamps its thread", "EARNED_PASS [major/fixed]", func(s *scene) {
			s.thread(s.review(otherBot, 10, schema.ReviewCommented, first, ""), "High: it leaks.\n\n✅ Addressed in commit {head}")
			s.approve(otherBot, 70)
		}},
		{"speaks of quotation marks", "EARNED_PASS", func(s *scene) {
			s.review(otherBot, 70, schema.ReviewApproved, head, "The quotation marks are right.")
		}},
		{"gives a score that looks like progress", "EARNED_PASS", func(s *scene) { s.review(otherBot, 70, schema.ReviewApproved, head, "Confidence 4/5") }},
		{"has a running check of its name", "UNEARNED running", func(s *scene) {
			s.approve(otherBot, 70)
			s.check("github-actions", "acme-review", "", "", "")
		}},
		{"has a running check whose name is inside a word", "EARNED_PASS", func(s *scene) {
			s.approve(otherBot, 70)
			s.check("github-actions", "view", "", "", "")
		}},
		{"unlisted, its bare thread is minor", "UNEARNED comment_only [minor/open]", func(s *scene) {
			s.thread(s.review(otherBot, 70, schema.ReviewCommented, head, ""), "This leaks.")
		}},
		{"listed, its bare thread is major", "BLOCKED open_findings [major/open]", func(s *scene) {
			s.policy("reviewers: [{name: 'acme-review[bot]'}]")
			s.thread(s.approve(otherBot, 70), "This leaks.")
		}},
	})
}

func TestAReviewerOfTheTeamsOwn(t *testing.T) {
	const (
		withMarker   = "reviewers: [{name: sql, login: 'sql[bot]', marker: '^Done for (?P<sha>\\w+)$', refusal: '^No credit'}]"
		withBoth     = "reviewers: [{name: sql, login: 'sql[bot]', check: SQL, marker: '^Done for (?P<sha>\\w+)$'}]"
		withNoCommit = "reviewers: [{name: sql, login: 'sql[bot]', check: SQL, marker: ^Done}]"
		withCheck    = "reviewers: [{name: sql, app: sql, check: SQL, refusal: '^No credit'}]"
	)
	under := func(policy string, build func(*scene)) func(*scene) { return all(withPolicy(policy), build) }
	sql := bot("sql")
	testReviewer(t, "sql", []example{
		{"a marker", "EARNED_PASS", under(withMarker, func(s *scene) { s.comment(sql, 70, "Hello.\r\nDone for {head}\r\n") })},
		{"a marker in a fence", "UNEARNED silent", under(withMarker, func(s *scene) { s.comment(sql, 70, "~~~\nDone for {head}\n~~~") })},
		{"a marker beside a refusal", "UNEARNED refused", under(withMarker, func(s *scene) { s.comment(sql, 70, "Done for {head}\n\nNo credit.") })},
		{"an approval without its marker", "UNEARNED unrecognized", under(withMarker, func(s *scene) { s.approve(sql, 70) })},
		{"a marker and no check", "UNEARNED silent", under(withBoth, func(s *scene) { s.comment(sql, 70, "Done for {head}") })},
		{"a marker in a neutral check", "EARNED_PASS", under(withBoth, func(s *scene) { s.check("sql", "SQL", "neutral", "", "Done for {head}") })},
		{"a check alone", "EARNED_PASS", under(withCheck, func(s *scene) { s.check("sql", "SQL", "success", "", "") })},
		{"a neutral check alone", "UNEARNED green_only", under(withCheck, func(s *scene) { s.check("sql", "SQL", "neutral", "", "") })},
		{"a status of its app", "EARNED_PASS", under(withCheck, func(s *scene) { s.status(sql, 70, "SQL", "success", "") })},
		{"a status of the author", "UNEARNED silent", under(withCheck, func(s *scene) { s.status(author, 70, "SQL", "success", "") })},
		{"a green check whose run refused in a comment", "UNEARNED refused", under(withCheck, func(s *scene) {
			s.check("sql", "SQL", "success", "", "")
			s.comment(sql, 69, "No credit.")
		})},
		{"a red check that refuses", "UNEARNED refused", under(withCheck, func(s *scene) { s.check("sql", "SQL", "failure", "No credit", "") })},
		{"a red check that failed for what it found", "BLOCKED check_failed [minor/open]", under(withCheck, func(s *scene) {
			s.check("sql", "SQL", "failure", "SQL review failed", "").Annotations = []schema.Annotation{{Level: "warning", Path: "a.sql", Message: "Slow."}}
		})},
		{"a check that may have ended after the merge", "UNEARNED stale", under(withCheck, merged(func(s *scene) {
			s.check("sql", "SQL", "success", "", "").CompletedAt = time.Time{}
		}))},
		{"the head's marker above an older one", "EARNED_PASS", under(withMarker, func(s *scene) { s.comment(sql, 70, "Done for {head}\nDone for {first}") })},
		{"an approval whose marker may have come after the merge", "UNEARNED evidence_lost", under(withMarker, merged(func(s *scene) {
			s.review(sql, 70, schema.ReviewApproved, head, "Done for {head}").EditedAt = minute(110)
		}))},
		{"a review that got its marker after a change of base", "EARNED_PASS", under(withMarker, func(s *scene) {
			review := s.review(sql, 65, schema.ReviewCommented, head, "Started.")
			edit(&review.Text, minute(65), sql, 75, "Done for {head}")
			s.Events = append(s.Events, schema.Event{Type: schema.EventBaseChanged, At: minute(70)})
		})},
		{"an approval that a dismissed review replaced", "UNEARNED dismissed", under(withMarker, func(s *scene) {
			s.review(sql, 65, schema.ReviewApproved, head, "Done for {head}")
			s.review(sql, 70, schema.ReviewDismissed, head, "No.")
		})},
		{"no commit, during a check that passed", "EARNED_PASS", under(withNoCommit, func(s *scene) {
			s.check("sql", "SQL", "success", "", "")
			s.comment(sql, 70, "Done")
		})},
		{"no commit, after it", "UNEARNED stale", under(withNoCommit, func(s *scene) {
			s.check("sql", "SQL", "success", "", "")
			s.comment(sql, 71, "Done")
		})},
		{"no commit, during a neutral check", "UNEARNED stale", under(withNoCommit, func(s *scene) {
			s.check("sql", "SQL", "neutral", "", "")
			s.comment(sql, 70, "Done")
		})},
		{"annotations", "BLOCKED open_findings [major/open nit/open]", under(withCheck, func(s *scene) {
			s.check("sql", "SQL", "success", "", "").Annotations = []schema.Annotation{
				{Level: "notice", Path: "b.sql", Message: "Long."}, {Level: "failure", Path: "a.sql", Message: "Locks."},
				{Level: "failure", Path: ".github", Message: "Process completed with exit code 1."},
			}
		})},
	})
}

func TestACheckOnlyReviewerInActionsGetsACaveat(t *testing.T) {
	s := newScene(t)
	s.policy("reviewers: [{name: sql, app: github-actions, check: SQL}]")
	s.check("github-actions", "SQL", "success", "", "")
	s.comment(actionsBot, 65, "Coverage: rate limit tests added.")
	if r := s.reviewer("sql"); r.Verdict != schema.EarnedPass || !strings.Contains(strings.Join(r.Caveats, ""), "any pull request can add a job") {
		t.Errorf("%+v", r)
	}
}

func TestReviewersThatShareALoginAreToldApartByTheirMarkers(t *testing.T) {
	s := newScene(t)
	s.policy("reviewers: [{name: sql, login: 'github-actions[bot]', marker: '^SQL (?P<sha>\\w+)'}, {name: docs, login: 'github-actions[bot]', marker: '^Docs (?P<sha>\\w+)'}]")
	s.comment(actionsBot, 70, "Docs {head}")
	if got := s.outcomeOf("sql") + ", " + s.outcomeOf("docs"); got != "UNEARNED silent, EARNED_PASS" {
		t.Error(got)
	}
}

func TestARunningCheckBelongsToEachBotThatHasItsName(t *testing.T) {
	running := func(policy, login, check string) func(*scene) {
		return approved(func(s *scene) {
			s.policy(policy)
			s.approve(bot("a-claude-review"), 65)
			s.review(bot(login), 70, schema.ReviewApproved, head, "Done")
			s.check("github-actions", check, "", "", "")
		})
	}
	testPullRequest(t, []example{
		{"the second of two", "DO_NOT_MERGE", running("reviewers: [{name: 'b-claude-review[bot]'}]", "b-claude-review", "claude-review")},
		{"a part of a word", "DO_NOT_MERGE", running("reviewers: [{name: 'sql-linter[bot]'}]", "sql-linter", "lint")},
		{"a reviewer of the team's own", "DO_NOT_MERGE", running("reviewers: [{name: 'sqlcheck[bot]', marker: ^Done}]", "sqlcheck", "sqlcheck")},
		{"a short name inside a word", "DO_NOT_MERGE check_running", running("{}", "latest", "test")},
	})
}

func TestAnAppAndAUserWithOneLoginAreToldApart(t *testing.T) {
	s := newScene(t)
	s.review(&schema.Actor{Login: "acme", Type: schema.ActorBot, ID: 71}, 40, schema.ReviewChangesRequested, head, "")
	if kind := s.reviewer("acme").Kind; kind != schema.KindOtherBot {
		t.Errorf("the app alone is of the kind %s", kind)
	}
	s.approve(&schema.Actor{Login: "acme", Type: schema.ActorUser, ID: 72}, 41)
	if app, user := s.reviewer("acme[bot]").Kind, s.reviewer("acme").Kind; app != schema.KindOtherBot || user != schema.KindPerson {
		t.Errorf("the app is of the kind %s, and the user of the kind %s", app, user)
	}
}
