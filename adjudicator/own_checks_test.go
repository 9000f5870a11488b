package adjudicator_test

import (
	"testing"
	"time"

	"adjudicate/schema"
)

var rabbit = bot("coderabbitai")

const (
	rabbitClean = "**Actionable comments posted: 0**"
	rabbitLost  = "<!-- This is an auto-generated comment: summarize by coderabbit.ai -->\n<!-- This is an auto-generated comment: failure by coderabbit.ai -->\n\n" +
		"> [!CAUTION]\n> ## Review failed\n>\n> Failed to post review comments\n\n<!-- end of auto-generated comment: failure by coderabbit.ai -->"
)

func rabbitPassesAt(at int) func(*scene) {
	return reviewed(rabbit, at, schema.ReviewCommented, rabbitClean)
}

func TestAMarkerWaitsForItsOwnCheckToPass(t *testing.T) {
	passedWith := func(check func(*scene)) func(*scene) {
		return acmeWith("app: acme, check: Gate, "+passOrFail, all(commented(acme, 62, "PASS {head}"), check))
	}
	inRun := func(started time.Time) func(*scene) {
		return func(s *scene) {
			run := s.workflowRun("pull_request", schema.ConclusionSuccess)
			job := s.check("acme", "Gate", "success", "", "")
			if job.WorkflowRunID, job.StartedAt = run, started; started.IsZero() {
				job.CompletedAt = started
			}
		}
	}
	testReviewer(t, "gate", []example{
		{"one that passed", "EARNED_PASS", passedWith(inRun(minute(61)))},
		{"one with no times", "EARNED_PASS", passedWith(inRun(time.Time{}))},
		{"one for an earlier pull request", "UNEARNED stale", passedWith(inRun(minute(-10)))},
		{"one that was skipped", "UNEARNED skipped", passedWith(checked("acme", "Gate", "skipped", "", 61, 70))},
		{"a run that passed after a status did", "EARNED_PASS", passedWith(func(s *scene) {
			s.check("acme", "Gate", "success", "", "")
			s.status(acme, 65, "Gate", schema.StatusSuccess, "")
		})},
	})
}

func TestOnlyTheReviewersOwnRefusalExcusesItsRedCheck(t *testing.T) {
	const red = "BLOCKED check_failed"
	gate := func(parts ...func(*scene)) func(*scene) {
		return acmeWith("check: Gate, refusal: ^No credit", all(parts...))
	}
	fails := checked("acme", "Gate", "failure", "", 61, 70)
	testReviewer(t, "gate", []example{
		{"in its comment", "UNEARNED refused", gate(fails, commented(acme, 65, "No credit."))},
		{"that the author edited in", red + " edited_by_other", gate(fails, func(s *scene) {
			refusal := s.comment(acme, 65, "No credit.")
			refusal.EditedAt, refusal.Editor = minute(80), author
		})},
	})
	policy, rabbitFails := withPolicy("reviewers: [{name: coderabbit, refusal: ^No credit}]"), checked("coderabbitai", "CodeRabbit", "failure", "", 61, 70)
	testReviewer(t, "coderabbit", []example{
		{"after its review", "EARNED_PASS", all(policy, rabbitFails, rabbitPassesAt(62), commented(rabbit, 65, "No credit."))},
		{"before its review", red, all(policy, rabbitFails, commented(rabbit, 62, "No credit."), rabbitPassesAt(65))},
		{"in that check, before its review", "EARNED_PASS", all(policy, checked("coderabbitai", "CodeRabbit", "failure", "No credit", 61, 62), rabbitPassesAt(65))},
	})
	refusedBy := func(by *schema.Actor) func(*scene) {
		return all(withPolicy("reviewers: [{name: pr-agent, refusal: 'No credit'}]"), checked("github-actions", "pr_agent_job", "failure", "", 61, 70),
			commented(by, 65, cleanGuide+"\n\nNo credit."))
	}
	testReviewer(t, "pr-agent", []example{
		{"under a workflow's account", "UNEARNED refused", refusedBy(actionsBot)},
		{"in its form, by the author", red + " refused", refusedBy(author)},
	})
}

func TestARunThatLostItsFindingsGivesNoPass(t *testing.T) {
	const lost, errored = "Failed to post review comments", "UNEARNED errored"
	lostInCheck := func(from, to int) func(*scene) {
		return checked("coderabbitai", "CodeRabbit", "success", lost, from, to)
	}
	lostInEdit := func(at int) func(*scene) {
		return func(s *scene) { edit(&s.comment(rabbit, 5, "Hello.").Text, minute(5), rabbit, at, rabbitLost) }
	}
	testReviewer(t, "coderabbit", []example{
		{"a review before that run", "EARNED_PASS", all(rabbitPassesAt(62), lostInCheck(65, 70))},
		{"a review during it", errored, all(rabbitPassesAt(66), lostInCheck(65, 70))},
		{"a review between two such messages", errored, all(commented(rabbit, 62, rabbitLost), rabbitPassesAt(65), commented(rabbit, 68, rabbitLost))},
		{"a review of the same change, where an older comment says so last", "UNEARNED stale", rebased("carry_over: true", all(
			lostInEdit(21), commented(rabbit, 10, rabbitLost), func(s *scene) { s.review(rabbit, 20, schema.ReviewCommented, first, rabbitClean) }))},
	})
}

func TestAReviewerIsRunningUntilItIsKnownToHaveFinished(t *testing.T) {
	gate := func(check string, parts ...func(*scene)) func(*scene) {
		return acmeWith(check+"messages: [{opens: Working, means: running}], "+passOrFail, all(append(parts, commented(acme, 80, "PASS {head}"))...))
	}
	testReviewer(t, "gate", []example{
		{"by an earlier comment", "EARNED_PASS", gate("", commented(acme, 62, "Working."))},
		{"by a comment with no time", "UNEARNED running", gate("", func(s *scene) { s.comment(acme, 0, "Working.").CreatedAt = time.Time{} })},
		{"by a green check that nothing has replaced", "UNEARNED running", gate("check: Gate, ", checked("acme", "Gate", "success", "Working", 61, 62))},
	})
}

func TestOfACheckRunAndAStatusTheNewerCounts(t *testing.T) {
	const red = "BLOCKED check_failed"
	gate := func(parts ...func(*scene)) func(*scene) { return acmeWith("check: Gate", all(parts...)) }
	status := func(state schema.StatusState, at time.Time) func(*scene) {
		return func(s *scene) {
			s.status(acme, 0, "Gate", state, "")
			s.Statuses[len(s.Statuses)-1].CreatedAt = at
		}
	}
	ran := func(conclusion schema.Conclusion, to int) func(*scene) {
		return checked("acme", "Gate", conclusion, "", 61, to)
	}
	testReviewer(t, "gate", []example{
		{"a newer status", "EARNED_PASS", gate(ran("failure", 70), status("success", minute(80)))},
		{"a red status with no time", red, gate(ran("success", 70), status("failure", time.Time{}))},
		{"a red run with no times", red, gate(ran("failure", 70), status("success", minute(80)), func(s *scene) {
			s.CheckRuns[0].StartedAt, s.CheckRuns[0].CompletedAt = time.Time{}, time.Time{}
		})},
		{"a replaced run that ended after the status", red, gate(ran("success", 90), ran("success", 70), status("failure", minute(80)))},
	})
}

func TestACheckIsAReviewersOnlyFromItsPublisher(t *testing.T) {
	const silent = "UNEARNED silent"
	from := func(app *schema.App) func(*scene) {
		return func(s *scene) { s.check("", "Gate", "success", "", "").App = app }
	}
	statusBy := func(by *schema.Actor) func(*scene) {
		return func(s *scene) { s.status(by, 70, "Gate", schema.StatusSuccess, "") }
	}
	testReviewer(t, "gate", []example{
		{"its app", "EARNED_PASS", acmeWith("check: Gate", from(&schema.App{Slug: "acme"}))},
		{"another app", silent, acmeWith("check: Gate", from(&schema.App{Slug: "other"}))},
		{"an app that is known by its id alone", silent, acmeWith("check: Gate", from(&schema.App{ID: 5}))},
		{"a status with no creator", "EARNED_PASS", acmeWith("check: Gate", statusBy(nil))},
		{"a status of its login, beside another app", "EARNED_PASS", acmeWith("check: Gate, app: other", statusBy(acme))},
	})
	named := withPolicy("reviewers: [{name: coderabbit, check: Gate, marker: ^Done}]")
	doneBy := func(app schema.App) func(*scene) {
		return func(s *scene) { s.check("", "Gate", "success", "Done", "").App = &app }
	}
	testReviewer(t, "coderabbit", []example{
		{"under the name that the policy gives", "EARNED_PASS", all(named, doneBy(schema.App{Slug: "coderabbitai"}))},
		{"the same from another app", silent, all(named, doneBy(schema.App{Slug: "other"}))},
		{"the same from another app's id", silent, all(named, doneBy(schema.App{ID: 5}))},
		{"the same as the author's status", silent, all(named, func(s *scene) { s.status(author, 70, "Gate", schema.StatusSuccess, "Done") })},
		{"with a login of the team's, from another app", silent, all(withPolicy("reviewers: [{name: coderabbit, login: 'acme[bot]', marker: ^Done}]"),
			checked("other", "CodeRabbit", "success", "Done", 61, 70))},
		{"with a login of the team's, from that app", "EARNED_PASS", all(withPolicy("reviewers: [{name: coderabbit, login: 'acme[bot]', marker: ^Done}]"),
			checked("acme", "CodeRabbit", "success", "Done", 61, 70))},
		{"with an app of the team's", "EARNED_PASS", all(withPolicy("reviewers: [{name: coderabbit, app: acme, marker: ^Done}]"),
			checked("acme", "CodeRabbit", "success", "Done", 61, 70))},
	})
}

func TestACheckThatNoReviewerAnswersForHoldsTheMerge(t *testing.T) {
	const failed, running = "DO_NOT_MERGE check_failed", "DO_NOT_MERGE check_running"
	testPullRequest(t, []example{
		{"of an ignored reviewer", failed, approved(acmeWith("check: Gate, ignore: true", checked("acme", "Gate", "failure", "", 61, 70)))},
		{"named after an ignored bot", running, approved(all(withPolicy("reviewers: [{name: 'acme[bot]', ignore: true}]"), checked("ci", "acme", "", "", 61, 0)))},
		{"named after a reviewer with another check", running, approved(all(
			withPolicy("reviewers: [{name: 'acme[bot]', check: Gate, required: false}]"), checked("ci", "acme", "", "", 61, 0)))},
		{"named after a bot, and red", failed, approved(all(reviewed(acme, 65, schema.ReviewApproved, ""), checked("ci", "acme", "failure", "", 61, 70)))},
		{"of a bot that opened the pull request", failed, approved(func(s *scene) {
			s.PullRequest.Author = rabbit
			s.check("coderabbitai", "CodeRabbit", "failure", "", "")
		})},
	})
}

func TestASkipOutsideItsPathsTakesNoReviewAway(t *testing.T) {
	policy, skipped := withPolicy("reviewers: [{name: coderabbit, paths: ['db/**']}]"), checked("coderabbitai", "CodeRabbit", "skipped", "", 61, 70)
	testPullRequest(t, []example{
		{"a skip alone", "DO_NOT_MERGE advisory_only", all(policy, skipped)},
		{"a review too", "MERGE_OK", all(policy, skipped, rabbitPassesAt(75))},
	})
}

func TestAReviewerWithACheckNeedsAllChecksToBeRead(t *testing.T) {
	unread := func(entry string, parts ...func(*scene)) func(*scene) {
		return all(withPolicy("{checks: {scope: none}, reviewers: ["+entry+"]}"), all(parts...),
			func(s *scene) { s.Reads[schema.SurfaceCheckRuns] = schema.ReadTruncated })
	}
	clean := commented(codexBot, 70, cleanFor(head))
	testPullRequest(t, []example{
		{"one that has none", "MERGE_OK", unread("{name: codex}", clean)},
		{"one that the policy gives one", "DO_NOT_MERGE", unread("{name: codex, check: Gate}", clean)},
	})
}

func TestARefusalInOneCheckDoesNotExcuseTheResultOfAnother(t *testing.T) {
	const keys = "reviewers: [{name: deepsource, refusal: ^No credit, marker: ^Done}]"
	reports := func(name string, at int, state schema.StatusState, words string) func(*scene) {
		return func(s *scene) { s.status(bot("deepsource-io"), at, "DeepSource: "+name, state, words) }
	}
	fails := all(withPolicy(keys), reports("Go", 62, schema.StatusFailure, "Done"))
	testExamples(t, []example{
		{"in another check", "BLOCKED", all(fails, reports("SQL", 65, schema.StatusFailure, "No credit"))},
		{"a later comment speaks for all", "EARNED_PASS", all(fails, commented(bot("deepsource-io"), 65, "No credit"))},
	}, func(s *scene) string { return s.reviewer("deepsource").Verdict.String() })
}
