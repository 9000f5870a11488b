package adjudicator_test

import (
	"testing"

	"adjudicate/schema"
)

func TestAnApprovalAcceptsAnAnswer(t *testing.T) {
	declined := func(steps ...step) func(*scene) {
		return found(second, first, append([]step{says(author, 70, "/wontfix It is rare.")}, steps...)...)
	}
	requests := withScene(func(s *scene) { s.Reviews[0].State = schema.ReviewChangesRequested })
	authorDismisses := func(at int) step { return withScene(func(s *scene) { s.dismiss(&s.Reviews[0], author, at) }) }
	wrote := func(i int) step {
		return withScene(func(s *scene) { s.Commits[i].Author = maintainer; s.withParents() })
	}
	testStatus(t, []example{
		{"by a maintainer", "wontfix", declined(approves(maintainer, 80))},
		{"before the answer", "disputed", declined(approves(maintainer, 65))},
		{"in the same second", "disputed", declined(approves(maintainer, 70))},
		{"by an outsider", "disputed", declined(approves(outsider, 80))},
		{"by a bot", "disputed", declined(approves(otherBot, 80))},
		{"that is dismissed", "disputed", declined(withScene(func(s *scene) { s.dismiss(s.approve(maintainer, 80), second, 90) }))},
		{"of their own code", "disputed", declined(wrote(1), approves(maintainer, 80))},
		{"by one who later pushed", "wontfix", found(second, first, says(author, 20, "/wontfix It is rare."), wrote(1),
			withScene(func(s *scene) { s.review(maintainer, 30, schema.ReviewApproved, first, "") }))},
		{"above approval_accepts", "disputed", declined(under("approval_accepts: minor"), approves(maintainer, 80))},
		{"under a request for changes", "disputed", declined(requests, approves(maintainer, 80))},
		{"before the author dismissed that", "disputed", declined(requests, authorDismisses(90), approves(maintainer, 80))},
		{"after the author dismissed that", "wontfix", declined(requests, authorDismisses(75), approves(maintainer, 80))},
		{"an answer that was edited in afterwards", "disputed", found(second, first, says(author, 70, "Looking."), approves(maintainer, 80),
			func(_ *scene, thread *schema.Thread) {
				edit(&thread.Comments[1].Text, minute(70), author, 90, "/wontfix It is rare.")
			})},
		{"the same, with no history", "disputed", declined(approves(maintainer, 80), func(_ *scene, thread *schema.Thread) { thread.Comments[1].EditedAt = minute(90) })},
		{"an answer to an earlier text", "author_resolved", found(second, head, says(author, 70, "It is rare."), resolves(author), approves(maintainer, 80),
			func(_ *scene, thread *schema.Thread) {
				edit(&thread.Comments[0].Text, minute(10), second, 75, "High: it leaks twice.")
			})},
		{"a disposition with no reason", "open", found(second, first, says(author, 70, "/wontfix"), approves(maintainer, 80))},
		{"a dispute with no reason", "open", found(second, first, says(author, 70, "/dispute"), approves(maintainer, 80))},
		{"a reply that another wrote in", "author_resolved", found(second, head, says(author, 70, "It is rare."), resolves(author), approves(maintainer, 95),
			func(_ *scene, thread *schema.Thread) {
				thread.Comments[1].EditedAt, thread.Comments[1].Editor = minute(75), outsider
			})},
		{"a bot's finding, under its request for changes", "wontfix", found(otherBot, first, requests, says(author, 70, "/wontfix It is rare."), approves(maintainer, 80))},
		{"an outsider's disposition", "open", found(second, first, says(outsider, 70, "/wontfix It is rare."), approves(maintainer, 80))},
		{"an outsider's reply in a resolved thread", "author_resolved", found(second, head, says(outsider, 70, "It is rare."), resolves(author), approves(maintainer, 80))},
		{"a duplicate of nothing", "open", found(second, first, says(author, 70, "/duplicate 12345678"), approves(maintainer, 80))},
	})
}

func TestResolvingIsAnAnswerOnlyWithAReplyOrACommit(t *testing.T) {
	resolved := func(commit string, steps ...step) func(*scene) {
		return found(second, commit, append(steps, resolves(author), approves(maintainer, 80))...)
	}
	const unsettled = "author_resolved"
	testStatus(t, []example{
		{"with neither", unsettled, resolved(head)},
		{"with a reply", "resolved", resolved(head, says(author, 70, "The caller checks it."))},
		{"with a reply, under recheck_fixes", unsettled, resolved(head, under("recheck_fixes: true"), says(author, 70, "The caller checks it."))},
		{"with a claim of a commit that never was", unsettled, resolved(head, says(author, 70, "Fixed in 9999999"))},
		{"with a claim of a commit that is there, and no later", "resolved", resolved(head, says(author, 70, "Fixed in {first}"))},
		{"with only earlier commits and an update", unsettled, resolved(middle, withScene(func(s *scene) { s.withMiddleCommit(); s.withParents(middle, head) }))},
		{"with a later commit that is undone again", unsettled, resolved(first, withScene(func(s *scene) {
			s.withMiddleCommit()
			s.withParents(head)
			s.change("a", first, head)
		}))},
		{"with an approval of its own commit, rebased since", unsettled, found(second, dropped, resolves(author), withScene(func(s *scene) {
			s.review(maintainer, 30, schema.ReviewApproved, dropped, "")
			s.forcePush(author, 60, dropped, head)
		}))},
		{"on an unknown commit, and approved before a rebase", unsettled, found(second, "", resolves(author), withScene(func(s *scene) {
			s.review(maintainer, 30, schema.ReviewApproved, dropped, "")
			s.forcePush(author, 60, dropped, head)
		}))},
		{"with an approval of no commit, before a push of none", unsettled, found(second, first, resolves(author), withScene(func(s *scene) {
			s.review(maintainer, 30, schema.ReviewApproved, "", "")
			s.forcePush(author, 60, "", head)
		}))},
		{"with a commit", "resolved", resolved(first)},
		{"with a commit, under recheck_fixes", unsettled, resolved(first, under("recheck_fixes: true"))},
		{"with an update from the base", unsettled, resolved(first, withScene(func(s *scene) { s.withParents(head) }))},
		{"with a rebase", unsettled, resolved(dropped, withScene(func(s *scene) { s.change("a", dropped, head) }))},
		{"with a rebase and an update", unsettled, resolved(dropped, withScene(func(s *scene) { s.change("a", dropped, first); s.withParents(head) }))},
		{"with a commit, and unresolved", "open", found(second, first, approves(maintainer, 80))},
		{"with a commit that the approval did not read", unsettled, found(second, first, resolves(author),
			withScene(func(s *scene) { s.review(maintainer, 30, schema.ReviewApproved, first, "") }))},
		{"with a commit that was approved and then rebased", "resolved", found(second, base, resolves(author), withScene(func(s *scene) {
			s.review(maintainer, 30, schema.ReviewApproved, dropped, "")
			s.forcePush(author, 60, dropped, head)
		}))},
		{"with an approval of a commit that never was the head", unsettled, found(second, base, resolves(author),
			withScene(func(s *scene) { s.review(maintainer, 30, schema.ReviewApproved, dropped, "") }))},
	})
}

func TestAgreementAcceptsAnAnswer(t *testing.T) {
	declined := func(steps ...step) func(*scene) {
		return found(second, first, append([]step{under("approval_accepts: none"), says(author, 70, "/wontfix It is rare.")}, steps...)...)
	}
	testStatus(t, []example{
		{"by the finder", "wontfix", declined(says(second, 80, "Agreed."))},
		{"by another maintainer", "wontfix", declined(says(maintainer, 80, "Makes sense."))},
		{"by an outsider", "disputed", declined(says(outsider, 80, "Agreed."))},
		{"by the author", "disputed", declined(says(author, 80, "Agreed."))},
		{"that the author edited", "disputed", declined(says(maintainer, 80, "Agreed."), editedByAuthor(2))},
		{"with another maintainer", "disputed", declined(says(maintainer, 75, "I would rather see it go."), says(second, 80, "Agreed."))},
		{"by a finder without write access", "disputed", found(outsider, first, says(author, 70, "/wontfix It is rare."), says(outsider, 80, "Agreed."))},
		{"to a promise", "open", found(second, first, says(author, 70, "Will fix."), says(second, 80, "OK"))},
		{"before the answer was edited in", "disputed", found(otherBot, first, says(author, 70, "Will fix."), says(maintainer, 80, "OK"),
			func(_ *scene, thread *schema.Thread) {
				edit(&thread.Comments[1].Text, minute(70), author, 90, "/wontfix It is rare.")
			})},
		{"to a fix, under recheck_fixes", "fixed", found(second, first, under("recheck_fixes: true"), says(author, 70, "Fixed in {head}"), says(second, 80, "LGTM"))},
	})
}

func TestAgreementMustBeWithTheAuthorsAnswer(t *testing.T) {
	declined := func(steps ...step) func(*scene) {
		return found(second, first, append([]step{says(author, 70, "/wontfix It is rare.")}, steps...)...)
	}
	asks := says(second, 72, "How rare?")
	testStatus(t, []example{
		{"with the author", "wontfix", declined(says(maintainer, 80, "I agree with @dev-a."))},
		{"with the finder", "disputed", declined(says(maintainer, 80, "I agree with @maintainer-b."))},
		{"with a condition", "disputed", declined(says(maintainer, 80, "OK, provided that it is logged."))},
		{"in a hidden comment", "disputed", declined(says(maintainer, 80, "<!-- Agreed. -->"))},
		{"after an answered question", "wontfix", declined(asks, says(author, 75, "Once a year."), says(second, 80, "OK"))},
		{"after an open question", "disputed", declined(says(maintainer, 72, "How rare?"), says(second, 80, "OK"))},
		{"with a promise", "disputed", declined(asks, says(author, 75, "Too often. I'll fix it."), says(second, 80, "OK"))},
		{"with a promise in a resolved thread", "disputed", declined(resolves(author), asks, says(author, 75, "I'll fix it."), says(second, 80, "OK"))},
		{"the finder's, and then second thoughts", "author_resolved", found(second, first, resolves(author), says(second, 70, "OK"), says(second, 75, "Wait."))},
		{"with the finder's own reply, where the author is unknown", "author_resolved", found(second, head, noAuthor, resolves(nil),
			says(second, 70, "Refunds too."), approves(maintainer, 80))},
		{"with a second decision", "false_positive", declined(asks, says(author, 75, "/false-positive It will never run."), says(second, 80, "OK"))},
		{"the finder's, with a silent fix", "resolved", found(second, first, resolves(author), says(second, 70, "Looks good now."))},
		{"the finder's other words", "author_resolved", found(second, first, resolves(author), says(second, 70, "I will look."))},
		{"another's, which may be with the finding", "author_resolved", found(second, first, resolves(author), says(maintainer, 70, "+1"))},
		{"the finder's, before the commit", "author_resolved", found(second, first, resolves(author), says(second, 20, "OK"))},
		{"the finder's, in an open thread", "open", found(second, first, says(second, 70, "OK"))},
		{"the finder's, with another maintainer", "author_resolved", found(second, first, resolves(author), says(maintainer, 65, "Refunds too."), says(second, 70, "Agreed."))},
	})
}
