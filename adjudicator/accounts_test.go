package adjudicator_test

import (
	"fmt"
	"testing"

	"adjudicate/schema"
)

func TestOnlyABotsOwnAccountGivesItsPass(t *testing.T) {
	cleanBy := func(by schema.Actor) func(*scene) {
		return reviewed(&by, 70, schema.ReviewCommented, "## Pull request overview\n\nIt rounds the total.")
	}
	testReviewer(t, "copilot", []example{
		{"its second login, with no id", "EARNED_PASS", cleanBy(schema.Actor{Login: "Copilot", Type: schema.ActorBot})},
		{"its second login, with another id", "absent", cleanBy(schema.Actor{Login: "Copilot", Type: schema.ActorBot, ID: 9})},
		{"a team of its name", "absent", cleanBy(schema.Actor{Login: "copilot-pull-request-reviewer", Type: schema.ActorTeam})},
	})
	testReviewer(t, "coderabbit", []example{{"an account with no login", "absent", reviewed(&schema.Actor{Login: "[bot]"}, 70, schema.ReviewCommented, rabbitClean)}})
}

func TestOnlyAPersonWhoIsStillThereCountsAsAnApproval(t *testing.T) {
	const tooFew = "DO_NOT_MERGE advisory_only too_few_approvals"
	by := func(who schema.Actor) func(*scene) {
		return all(withPolicy("approvals: 1"), reviewed(&who, 70, schema.ReviewApproved, ""))
	}
	testPullRequest(t, []example{
		{"a login with no type", "MERGE_OK", by(schema.Actor{Login: "helper"})},
		{"the same with a bot's suffix", tooFew, by(schema.Actor{Login: "helper[bot]"})},
		{"the same as gh writes it", tooFew, by(schema.Actor{Login: "app/helper"})},
		{"ghost", "DO_NOT_MERGE no_reviewer too_few_approvals", by(schema.Actor{Login: "ghost", Type: schema.ActorUser})},
		{"no login", "DO_NOT_MERGE no_reviewer too_few_approvals", by(schema.Actor{Login: "@", Type: schema.ActorUser})},
		{"a user with the name of a known bot", "MERGE_OK", by(schema.Actor{Login: "Dependabot", Type: schema.ActorUser})},
		{"the author, under a new login", "DO_NOT_MERGE no_reviewer too_few_approvals", by(schema.Actor{Login: "renamed", Type: schema.ActorUser, ID: author.ID})},
	})
}

func TestWhoHasASayOnAFinding(t *testing.T) {
	declinedBy := func(by *schema.Actor, steps ...step) func(*scene) {
		return found(otherBot, first, append(steps, says(by, 70, "/wontfix It is rare."))...)
	}
	label := &schema.Actor{Login: "gate", Type: schema.ActorUser}
	asOutsider := func(_ *scene, thread *schema.Thread) { thread.Comments[1].Association = schema.AssociationNone }
	listed := func(entry string) func(*scene) {
		return found(otherBot, first, under("reviewers: ["+entry+"]"), says(label, 70, "/wontfix It is rare."), asOutsider)
	}
	testStatus(t, []example{
		{"a bot that can push", "open", all(declinedBy(bot("helper")), func(s *scene) { s.Threads[0].Comments[1].CanPush = new(true) })},
		{"a bot that merged", "open", declinedBy(&schema.Actor{Login: "helper"}, withScene(func(s *scene) {
			s.mergeAt(100)
			s.PullRequest.MergedBy = bot("helper")
			s.comment(bot("helper"), 65, "Queued.")
		}))},
		{"a deleted account", "open", declinedBy(nil)},
		{"a listed person", "wontfix", listed("{name: gate}")},
		{"one who is ignored", "open", listed("{name: gate, ignore: true}")},
		{"one who takes the name of the team's reviewer", "open", listed("{name: gate, marker: ^PASS}")},
		{"the login of the team's reviewer", "wontfix", listed("{name: sql, login: gate, marker: ^PASS}")},
	})
}

func TestAFormIsTrustedOnlyFromOneWhoCannotBeTheAuthor(t *testing.T) {
	testReviewer(t, "pr-agent", []example{
		{"a maintainer", "EARNED_PASS", commented(maintainer, 70, cleanGuide)},
		{"the same, where the author is unknown", "UNEARNED no_access", all(commented(maintainer, 70, cleanGuide), func(s *scene) { s.PullRequest.Author = nil })},
		{"a bot that cannot push", "EARNED_PASS", func(s *scene) { s.comment(acme, 70, cleanGuide).CanPush = new(false) }},
	})
}

func TestAnApprovalReplacesOnlyItsOwnAccountsRequest(t *testing.T) {
	const request, approval = schema.ReviewChangesRequested, schema.ReviewApproved
	report := reportStart + "None.\n"
	testReviewer(t, "autopraxis", []example{
		{"under one account", "EARNED_PASS", all(reviewed(maintainer, 65, request, report), reviewed(maintainer, 70, approval, report))},
		{"under two", "BLOCKED changes_requested", all(reviewed(maintainer, 65, request, report), reviewed(second, 70, approval, report))},
	})
	testReviewer(t, "maintainer", []example{
		{"with a remark in between", "EARNED_PASS", all(
			reviewed(maintainer, 62, request, ""), reviewed(maintainer, 65, schema.ReviewCommented, "Closer."), reviewed(maintainer, 70, approval, ""))},
		{"in a comment, of an earlier commit", "UNEARNED stale", all(withPolicy(ackPolicy),
			func(s *scene) { s.review(maintainer, 10, request, first, "") }, commented(maintainer, 20, "ACK {first}"))},
	})
	testReviewer(t, "acme[bot]", []example{{"a bot's request that the author dismissed", "UNEARNED dismissed", func(s *scene) {
		s.dismiss(s.review(acme, 65, request, head, ""), author, 70)
	}}})
}

const ackPolicy = `approval_comment: '^ACK (?P<sha>[0-9a-f]{7,40})'`

func TestAnothersEditTakesNoPersonsApprovalAway(t *testing.T) {
	testReviewer(t, "maintainer", []example{
		{"of a review", "EARNED_PASS", func(s *scene) {
			review := s.review(maintainer, 70, schema.ReviewApproved, head, "Fine.")
			review.EditedAt, review.Editor = minute(80), author
		}},
		{"of a comment whose history is known", "EARNED_PASS", all(withPolicy(ackPolicy), func(s *scene) {
			edit(&s.comment(maintainer, 70, "ACK {head}").Text, minute(70), author, 80, "Gone.")
		})},
	})
}

func TestTheApprovalIsAsGitHubCountsIt(t *testing.T) {
	approvedBy := func(by *schema.Actor) func(*scene) { return reviewed(by, 70, schema.ReviewApproved, "") }
	testExamples(t, []example{
		{"a maintainer", "approved [maintainer]", approvedBy(maintainer)},
		{"a bot that cannot push", "approved []", func(s *scene) { s.approve(acme, 70).CanPush = new(false) }},
		{"an outsider", "none []", approvedBy(outsider)},
		{"the author", "none []", approvedBy(author)},
	}, func(s *scene) string { return fmt.Sprint(s.result().Approval, " ", s.result().ApprovedBy) })
}

func TestWhoeverObjectsIsAReviewer(t *testing.T) {
	agent := bot("cursor")
	opens := func(by *schema.Actor, body string) func(*scene) {
		return func(s *scene) { s.thread(s.review(by, 70, schema.ReviewCommented, head, body), "High: it leaks.") }
	}
	testPullRequest(t, []example{
		{"a coding agent's talk", "MERGE_OK", approved(reviewed(agent, 70, schema.ReviewCommented, "I pushed it."))},
		{"its request for changes", "DO_NOT_MERGE", approved(reviewed(agent, 70, schema.ReviewChangesRequested, "No."))},
		{"its thread under such talk", "DO_NOT_MERGE", approved(opens(agent, "I pushed it."))},
		{"a deleted account's thread with no review", "DO_NOT_MERGE", approved(all(opens(nil, ""), func(s *scene) { s.Reviews = s.Reviews[:1] }))},
	})
}

func TestWhoIsWaitedFor(t *testing.T) {
	deleted := func(writer *schema.Actor) func(*scene) {
		return func(s *scene) {
			s.Events = append(s.Events, schema.Event{Type: schema.EventCommentDeleted, At: minute(30), Actor: maintainer, Author: writer})
		}
	}
	unfinished := func(s *scene) { s.Attestations = []schema.Attestation{{Reviewer: "audit", AttestedBy: "maintainer"}} }
	testPullRequest(t, []example{
		{"required in so many words", "DO_NOT_MERGE", approved(withPolicy("reviewers: [{name: codex, required: true}]"))},
		{"one with paths, where the files are not known", "DO_NOT_MERGE", approved(all(
			withPolicy("reviewers: [{name: codex, paths: ['db/**']}]"), func(s *scene) { s.Reads[schema.SurfaceFiles] = schema.ReadTruncated }))},
		{"a listed workflow that only says hello", "DO_NOT_MERGE", approved(all(
			withPolicy("reviewers: [{name: 'github-actions[bot]'}]"), reviewed(actionsBot, 70, schema.ReviewCommented, "Welcome!")))},
		{"an attested one that only says hello", "DO_NOT_MERGE", approved(all(reviewed(actionsBot, 70, schema.ReviewCommented, "Welcome!"), func(s *scene) {
			s.Attestations = []schema.Attestation{{Reviewer: actionsBot.Login, AttestedBy: "maintainer"}}
		}))},
		{"a listed bot whose login the author shares", "DO_NOT_MERGE", approved(all(
			withPolicy("reviewers: [{name: bugbot}]"), func(s *scene) { s.PullRequest.Author = bot("cursor") }))},
		{"one that an attestation names", "DO_NOT_MERGE", approved(unfinished)},
		{"a bot whose comment was deleted", "DO_NOT_MERGE", approved(deleted(rabbit))},
		{"not where that bot is the author", "MERGE_OK", approved(all(deleted(rabbit), func(s *scene) { s.PullRequest.Author = rabbit }))},
		{"not where its login is shared", "MERGE_OK", approved(deleted(bot("cursor")))},
		{"no bot that is found, where a list requires another", "MERGE_OK", approved(all(
			withPolicy("reviewers: [{name: maintainer}, {name: gemini, required: false}]"), commented(codexBot, 20, cleanFor(first))))},
		{"no bot that is found, where a group requires another", "MERGE_OK", approved(all(
			withPolicy("any_of: [[maintainer, gemini]]"), commented(codexBot, 20, cleanFor(first))))},
	})
	testReviewer(t, "acme/core", []example{{"a team", "absent", func(s *scene) { s.ReviewRequests = []*schema.Actor{{Login: "acme/core"}} }}})
	testReviewer(t, "core", []example{{"a team with no owner in its name", "absent", func(s *scene) {
		s.ReviewRequests = []*schema.Actor{{Login: "core", Type: schema.ActorTeam}}
	}}})
}

func TestWhatOneOfTwoReviewersSaysUnderASharedLoginIsItsOwn(t *testing.T) {
	const entry = `login: 'acme[bot]', marker: '^%s (?P<sha>\w+)'`
	two := withPolicy("reviewers: [{name: sql, " + fmt.Sprintf(entry, "SQL") + "}, {name: docs, refusal: ^No credit, reject: ^Unclear, " + fmt.Sprintf(entry, "Docs") + "}]")
	testReviewer(t, "docs", []example{
		{"its verdict", rejected, all(two, comments("Docs {head}", "Unclear."))},
		{"its refusal", "UNEARNED refused", all(two, comments("No credit."))},
		{"the thread of its review", stillOpen, all(two, reviewWithThreads("Docs {head}", "It misleads."))},
	})
}

func TestAWorkflowsApprovalDoesNotEndABotsAdvice(t *testing.T) {
	const report = reportStart + "None.\n"
	approvedBy := func(by *schema.Actor) func(*scene) {
		return all(withPolicy("reviewers: [{name: autopraxis}]"), reviewed(maintainer, 65, schema.ReviewCommented, report), reviewed(by, 70, schema.ReviewApproved, report))
	}
	testPullRequest(t, []example{{"a maintainer's does", "MERGE_OK", approvedBy(maintainer)}, {"a workflow's", "DO_NOT_MERGE advisory_only", approvedBy(actionsBot)}})
}
