package adjudicator_test

import (
	"strings"
	"testing"

	"adjudicate/adjudicator"
	"adjudicate/schema"
)

// step is something that happens to a finding.
type step func(*scene, *schema.Thread)

func says(by *schema.Actor, at int, body string) step {
	return func(s *scene, thread *schema.Thread) { s.reply(thread, by, at, body) }
}

func approves(by *schema.Actor, at int) step {
	return func(s *scene, _ *schema.Thread) { s.approve(by, at) }
}

func resolves(by *schema.Actor) step {
	return func(_ *scene, thread *schema.Thread) { resolve(thread, by) }
}

func under(policy string) step { return func(s *scene, _ *schema.Thread) { s.policy(policy) } }

func outdated(_ *scene, thread *schema.Thread) { thread.Outdated = true }

// editedByAuthor lets the author be the last to edit one of the thread's comments, with no history.
func editedByAuthor(i int) step {
	return func(_ *scene, thread *schema.Thread) {
		thread.Comments[i].EditedAt, thread.Comments[i].Editor = minute(90), author
	}
}

func withScene(change func(*scene)) step { return func(s *scene, _ *schema.Thread) { change(s) } }

// found is a scene in which a reviewer opens a major thread on a commit at minute 10.
func found(by *schema.Actor, commit string, steps ...step) func(*scene) {
	return func(s *scene) {
		thread := s.thread(s.review(by, 10, schema.ReviewCommented, commit, ""), "High: it leaks.")
		for _, next := range steps {
			next(s, thread)
		}
	}
}

// testStatus checks the status of the first finding in each example.
func testStatus(t *testing.T, examples []example) {
	t.Helper()
	testExamples(t, examples, func(s *scene) string { return string(s.firstFinding().Status) })
}

func (s *scene) firstFinding() schema.Finding {
	for _, r := range s.result().Reviewers {
		if len(r.Findings) > 0 {
			return r.Findings[0]
		}
	}
	return schema.Finding{}
}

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

func TestAnObjectionStandsAgainstTheAuthorsWord(t *testing.T) {
	claimed := func(finder *schema.Actor, steps ...step) func(*scene) {
		return found(finder, first, append([]step{withScene((*scene).withMiddleCommit), says(author, 30, "Fixed in "+middle)}, steps...)...)
	}
	denied := func(steps ...step) func(*scene) {
		return claimed(otherBot, append([]step{says(maintainer, 40, "Not fixed.")}, steps...)...)
	}
	answered := func(steps ...step) func(*scene) {
		return found(second, first, append([]step{says(author, 30, "The caller checks it."), resolves(author), outdated}, steps...)...)
	}
	testStatus(t, []example{
		{"a maintainer's denial", "open", denied()},
		{"an outsider's", "fixed", claimed(second, says(outsider, 40, "Not fixed."))},
		{"a bot's, of its own finding", "open", claimed(otherBot, says(otherBot, 40, "The issue remains."))},
		{"a bot's other reply", "fixed", claimed(otherBot, says(otherBot, 40, "I have noted that."))},
		{"a dispute", "disputed", claimed(second, says(maintainer, 40, "/dispute It leaks twice."))},
		{"any reply of the finder", "open", claimed(second, says(second, 40, "That leaves the refund path."))},
		{"any reply of another maintainer", "fixed", claimed(second, says(maintainer, 40, "That leaves the refund path."))},
		{"the finder's remark before the claim", "fixed", claimed(second, says(second, 20, "The refund path too."))},
		{"the finder's thanks, which the author edited in", "open", claimed(second, says(second, 40, "Thanks!"), editedByAuthor(2))},
		{"the objector's agreement, which the author edited in", "open", denied(says(maintainer, 50, "You're right."), editedByAuthor(3))},
		{"the finder's reply before any decision", "fixed", found(second, first, says(author, 20, "Where?"), says(second, 25, "In checkout."), resolves(author), outdated)},
		{"a later claim that does not count", "open", denied(says(author, 70, "Fixed in 9999999"))},
		{"a later refusal that reads like a commit", "open", denied(says(author, 70, "/wontfix abcdef0"))},
		{"a commit with the same change, below another", "open", found(otherBot, base, withScene((*scene).withMiddleCommit), says(author, 30, "Fixed in {first}"),
			says(maintainer, 40, "Not fixed."), says(author, 70, "Fixed in "+middle), withScene(func(s *scene) { s.change("a", first, middle) }))},
		{"an inner commit of a rebase", "open", found(otherBot, base, says(author, 30, "Fixed in "+dropped), says(maintainer, 40, "Not fixed."),
			says(author, 70, "Fixed in {first}"), withScene(func(s *scene) { s.forcePush(author, 60, dropped, head); s.change("a", dropped, head) }))},
		{"an outsider's dispute", "fixed", claimed(second, says(outsider, 40, "/dispute It leaks twice."))},
		{"a finder without write access decides nothing", "open", found(outsider, first, says(outsider, 40, "/wontfix It is rare."))},
		{"a stranger's dispute of an open finding", "open", found(second, first, says(outsider, 40, "/dispute It is rare."))},
		{"the same claim again", "open", denied(says(author, 70, "Fixed in "+middle))},
		{"an earlier commit", "open", found(otherBot, first, withScene((*scene).withMiddleCommit), says(author, 65, "Fixed in {head}"),
			says(maintainer, 70, "Not fixed."), says(author, 80, "Fixed in "+middle))},
		{"a later commit", "fixed", denied(says(author, 70, "Fixed in {head}"))},
		{"a later commit with the same change", "open", denied(says(author, 70, "Fixed in {head}"), withScene(func(s *scene) { s.change("a", middle, head) }))},
		{"a later commit, edited into the old claim", "open", denied(func(_ *scene, thread *schema.Thread) {
			edit(&thread.Comments[1].Text, minute(30), author, 70, "Fixed in {head}")
		})},
		{"the objector's later approval", "fixed", denied(approves(maintainer, 70))},
		{"the objector's earlier approval", "open", denied(withScene(func(s *scene) { s.review(maintainer, 35, schema.ReviewApproved, middle, "") }))},
		{"another's approval", "open", denied(approves(second, 70))},
		{"the objector's agreement", "fixed", denied(says(author, 50, "Clear your cache."), says(maintainer, 55, "You're right."))},
		{"a maintainer's own decision", "wontfix", denied(says(second, 50, "/wontfix It is rare."))},
		{"under self_triage", "open", found(second, first, under("self_triage: true"), says(author, 30, "/wontfix It is rare."), says(second, 40, "It is common."))},
		{"a question in a resolved thread", "open", answered(says(second, 40, "Which caller?"))},
		{"a question that is answered", "fixed", answered(says(second, 40, "Which caller?"), says(author, 50, "Checkout."))},
		{"a question after a claim, answered in words", "open", claimed(second, resolves(author), says(second, 40, "And refunds?"), says(author, 50, "They are fine."))},
		{"a no, answered in words", "open", answered(says(second, 40, "No, it does not."), says(author, 50, "It does."))},
		{"a question and a no, answered in words", "open", answered(says(second, 35, "Which caller?"), says(second, 40, "No, none does."), says(author, 50, "One does."))},
		{"a question before any answer", "fixed", found(second, first, says(second, 20, "Why is it open?"), resolves(author), outdated)},
	})
}

func TestAFixAndAForcePush(t *testing.T) {
	pushedAway := func(claim step, steps ...step) func(*scene) {
		push := withScene(func(s *scene) { s.forcePush(author, 60, dropped, head) })
		return found(otherBot, first, append([]step{claim, push}, steps...)...)
	}
	claim := says(author, 30, "Fixed in "+dropped)
	stamp := func(commit string) step {
		return func(_ *scene, thread *schema.Thread) {
			edit(&thread.Comments[0].Text, minute(10), otherBot, 30, "High: it leaks.\n\n✅ Resolved in "+commit)
		}
	}
	keeps := func(commits ...string) step { return withScene(func(s *scene) { s.change("a", commits...) }) }
	testStatus(t, []example{
		{"a claim", "open", pushedAway(claim)},
		{"resolved and outdated", "open", pushedAway(claim, resolves(author), outdated)},
		{"resolved by a maintainer", "resolved", pushedAway(claim, resolves(maintainer))},
		{"the push kept the change", "fixed", pushedAway(claim, keeps(dropped, head))},
		{"an inner commit, and the push kept the change", "fixed", pushedAway(says(author, 30, "Fixed in 9999999"), keeps(dropped, head))},
		{"the finder has passed the head", "fixed", pushedAway(claim, approves(otherBot, 70))},
		{"a person has", "fixed", pushedAway(claim, approves(maintainer, 70))},
		{"an outsider has", "open", pushedAway(claim, approves(outsider, 70))},
		{"the writer of the head has", "open", pushedAway(claim, approves(maintainer, 70), withScene(func(s *scene) { s.Commits[1].Author = maintainer; s.withParents() }))},
		{"a person had approved before", "open", pushedAway(claim, resolves(author), withScene(func(s *scene) { s.review(maintainer, 40, schema.ReviewApproved, dropped, "") }))},
		{"a claim after the push", "open", pushedAway(says(author, 65, "Fixed in "+dropped), approves(maintainer, 70))},
		{"a claim of the finding's own commit", "open", found(otherBot, middle, says(author, 30, "Fixed in "+middle), approves(maintainer, 70),
			withScene(func(s *scene) { s.forcePush(author, 60, dropped, head) }))},
		{"a claim of an earlier commit that is still there", "open", found(otherBot, middle, says(author, 30, "Fixed in {first}"), approves(maintainer, 70),
			withScene(func(s *scene) { s.withMiddleCommit(); s.forcePush(author, 60, dropped, head) }))},
		{"a claim of a commit for which there was no room", "open", found(otherBot, dropped, says(author, 30, "Fixed in 9999999"), approves(maintainer, 70),
			withScene(func(s *scene) { s.forcePush(author, 60, dropped, head) }))},
		{"a stamp", "open", pushedAway(stamp(dropped))},
		{"a stamp, and the push kept the change", "fixed", pushedAway(stamp(dropped), keeps(dropped, head))},
		{"a stamp of a commit that is still there", "fixed", pushedAway(stamp(middle), withScene((*scene).withMiddleCommit))},
		{"a stamp of a commit that no force-push dropped", "fixed", found(otherBot, first, stamp(dropped))},
		{"a stamp on the commit that it was raised on", "open", found(otherBot, head, stamp(head))},
		{"a claim of a rebase", "open", found(otherBot, first, says(author, 70, "Fixed in {head}"), keeps(first, head))},
		{"outdated by a rebase", "author_resolved", found(otherBot, first, resolves(author), outdated, keeps(first, head))},
	})
}

func TestAFinderWithdrawsInWords(t *testing.T) {
	withdraws := says(otherBot, 30, "I withdraw this.")
	testStatus(t, []example{
		{"the finder", "resolved", found(otherBot, first, withdraws)},
		{"the author", "open", found(otherBot, first, says(author, 30, "I withdraw this."))},
		{"and then says thanks", "resolved", found(otherBot, first, withdraws, says(otherBot, 40, "Thanks."))},
		{"and then says what the author edited", "open", found(otherBot, first, withdraws, says(otherBot, 40, "Thanks."), editedByAuthor(2))},
		{"and then asks", "open", found(otherBot, first, withdraws, says(otherBot, 40, "Please add a test."))},
		{"in a reply that is too long to be read to its end", "open", found(otherBot, first, says(otherBot, 30, "I withdraw this.\n\n"+strings.Repeat("So it goes.\n", 400)+"Please add a test."))},
		{"the same in one line", "open", found(otherBot, first, says(otherBot, 30, "I withdraw this. "+strings.Repeat("So it goes. ", 400)+"Please add a test."))},
		{"and then takes it back", "open", found(otherBot, first, withdraws, says(otherBot, 40, "It still leaks."))},
		{"in words that the author edited in", "open", found(otherBot, first, withdraws, editedByAuthor(1))},
	})
}

func TestABotResolvesForWhoeverToldIt(t *testing.T) {
	told := func(by *schema.Actor, at int, steps ...step) func(*scene) {
		command := withScene(func(s *scene) { s.comment(by, at, "@acme-review resolve") })
		return found(otherBot, head, append([]step{resolves(otherBot), command}, steps...)...)
	}
	testStatus(t, []example{
		{"a maintainer", "resolved", told(maintainer, 20)},
		{"the author", "author_resolved", told(author, 20)},
		{"another bot", "author_resolved", told(bot("helper"), 20)},
		{"the author, before the finding", "resolved", told(author, 5)},
		{"the author, and a maintainer before the finding", "author_resolved", told(author, 20, withScene(func(s *scene) { s.comment(maintainer, 5, "@acme-review resolve") }))},
		{"the author, in a maintainer's comment", "author_resolved", found(otherBot, head, resolves(otherBot), withScene(func(s *scene) {
			edit(&s.comment(maintainer, 15, "Looking.").Text, minute(15), author, 20, "@acme-review resolve")
		}))},
		{"the author, in a comment that a maintainer touched up", "author_resolved", told(author, 20, withScene(func(s *scene) {
			edit(&s.Comments[0].Text, minute(20), maintainer, 30, "@acme-review resolve.")
		}))},
		{"the author, who told it to approve", "author_resolved", found(otherBot, head, resolves(otherBot), says(author, 20, "@acme-review approve"))},
		{"nobody, in a sentence that names it", "resolved", found(otherBot, head, resolves(otherBot), says(author, 20, "Will acme-review resolve it?"))},
		{"the author, in its thread", "author_resolved", found(otherBot, head, resolves(otherBot), says(author, 20, "@acme-review resolve"))},
		{"nobody, but its comment was deleted", "author_resolved", found(otherBot, head, resolves(otherBot), withScene(func(s *scene) {
			s.Events = append(s.Events, schema.Event{Type: schema.EventCommentDeleted, At: minute(30), Actor: author, Author: otherBot})
		}))},
	})
}

func TestWhatAPersonsWordsAre(t *testing.T) {
	opens := func(body string, steps ...step) func(*scene) {
		return func(s *scene) {
			thread := s.thread(s.review(maintainer, 70, schema.ReviewCommented, head, ""), body)
			for _, next := range steps {
				next(s, thread)
			}
		}
	}
	testExamples(t, []example{
		{"praise", "", opens("Nice!")},
		{"praise that the author edited in", "major", opens("Nice!", editedByAuthor(0))},
		{"praise, and then thanks", "", opens("Nice!", says(maintainer, 80, "Thanks."))},
		{"praise that was written after the merge", "major", opens("Nice!", func(s *scene, thread *schema.Thread) { s.mergeAt(75); thread.Comments[0].EditedAt = minute(80) })},
		{"quoted praise", "major", opens("> praise: tidy\n\nIt leaks.")},
		{"a dismissed review with a grave label", "blocker", func(s *scene) {
			s.dismiss(s.review(maintainer, 70, schema.ReviewChangesRequested, head, "Blocker: it leaks."), author, 80)
		}},
		{"praise, and then a request", "major", opens("Nice!", says(maintainer, 80, "Please add a test."))},
		{"a nit with a word before it", "nit", opens("tiny nit: a blank line.")},
		{"not a nit", "major", opens("not nit: it leaks.")},
		{"a grave nit", "major", opens("important nit: it leaks.")},
		{"a note that blocks", "major", opens("note (blocking): it leaks.")},
		{"a label, under unlabelled", "major", opens("High: it leaks.", under("unlabelled: nit"))},
		{"no label after the author's edit, under unlabelled", "major", opens("It leaks.", under("unlabelled: nit"), editedByAuthor(0))},
		{"a comment with a grave label", "blocker", func(s *scene) { s.comment(maintainer, 70, "Blocker: it leaks.") }},
		{"the same after a mention", "blocker", func(s *scene) { s.comment(maintainer, 70, "@dev-a Blocker: it leaks.") }},
		{"the same from an outsider", "", func(s *scene) { s.comment(outsider, 70, "Blocker: it leaks.") }},
	}, func(s *scene) string { return string(s.firstFinding().Severity) })
}

func TestAnAckOutlastsALaterStampWithoutMovingTheRevision(t *testing.T) {
	s := newScene(t)
	found(otherBot, first)(s)
	before := s.firstFinding()
	s.comment(maintainer, 20, "/wontfix It is rare.\n\n"+adjudicator.AckMarker(before))
	edit(&s.Threads[0].Comments[0].Text, minute(10), otherBot, 30, "High: it leaks.\n\n✅ Resolved in "+dropped)
	s.forcePush(author, 60, dropped, head)
	if after := s.firstFinding(); after.Status != schema.FindingWontfix || after.Revision == before.Revision {
		t.Errorf("it is %s, at the revision %s", after.Status, after.Revision)
	}
}

func TestTheStepForOpenFindingsFitsTheirThreads(t *testing.T) {
	declines := says(author, 70, "/wontfix It is rare.")
	testExamples(t, []example{
		{"not answered", "author", found(second, head)},
		{"declined", "maintainer approving resolving", found(second, head, declines)},
		{"declined and resolved", "maintainer approving", found(second, head, declines, resolves(author))},
		{"declined, above approval_accepts", "maintainer resolving", found(second, head, declines, under("approval_accepts: minor"))},
		{"disputed by a maintainer", "author object", found(second, head, says(maintainer, 70, "/dispute It matters."))},
		{"resolved by an unknown account", "author", found(second, head, resolves(nil))},
	}, func(s *scene) string {
		reason := s.reviewer("maintainer-b").Reasons[0]
		words := []string{string(reason.Who)}
		for _, word := range []string{"approving", "resolving", "object"} {
			if strings.Contains(reason.NextStep, word) {
				words = append(words, word)
			}
		}
		if isOpen := !*s.Threads[0].Resolved; isOpen != strings.Contains(reason.SetUp, "resolved conversations") {
			s.t.Errorf("the set-up is %q", reason.SetUp)
		}
		return strings.Join(words, " ")
	})
}

func TestOnlyTheAuthorsThumbsDownDisputes(t *testing.T) {
	reacted := func(by *schema.Actor, content schema.ReactionContent, at int) func(*scene) {
		return found(otherBot, head, func(s *scene, thread *schema.Thread) {
			s.mergeAt(100)
			thread.Comments[0].Reactions = []schema.Reaction{{Content: content, Actor: by, At: minute(at)}}
		})
	}
	testStatus(t, []example{
		{"the author's", "disputed", reacted(author, schema.ReactionThumbsDown, 20)},
		{"another's", "open", reacted(outsider, schema.ReactionThumbsDown, 20)},
		{"a thumbs-up", "open", reacted(author, schema.ReactionThumbsUp, 20)},
		{"after the merge", "open", reacted(author, schema.ReactionThumbsDown, 110)},
	})
}
