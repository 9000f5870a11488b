package adjudicator_test

import (
	"testing"

	"adjudicate/schema"
)

func noAuthor(s *scene, _ *schema.Thread) { s.PullRequest.Author = nil }

func TestAReviewerWhoNamesACommitToFindFaultClaimsNoFix(t *testing.T) {
	said := func(by *schema.Actor, body string, steps ...step) func(*scene) {
		return found(second, first, append(steps, says(by, 70, body))...)
	}
	testStatus(t, []example{
		{"a plain claim", "fixed", said(maintainer, "Fixed in {head}, please have a look.")},
		{"with a but", "open", said(second, "Addressed in {head}, but refunds are left.")},
		{"with a denial", "open", said(maintainer, "A guard was added in {head}. It still leaks.")},
		{"of the author's work", "open", said(second, "You changed the call in {head}, which is the other one.")},
		{"with thanks for the author's work", "fixed", said(second, "Thanks, you fixed it in {head}.")},
		{"a command with a but", "fixed", said(maintainer, "/fixed {head} but the name stays")},
		{"the author's but", "fixed", said(author, "Fixed in {head}, but the name stays.")},
		{"the but of one who may be the author", "fixed", said(author, "Fixed in {head}, but the name stays.", noAuthor)},
		{"the finder's but, where the author is unknown", "open", said(second, "Addressed in {head}, but refunds are left.", noAuthor)},
	})
}

func TestAnObjectionFollowsTheAuthorsWord(t *testing.T) {
	declines, approved := says(author, 70, "/wontfix It is rare."), approves(maintainer, 90)
	silentFix := func(at int, body string) func(*scene) {
		return found(second, first, says(second, at, body), resolves(author), outdated)
	}
	testStatus(t, []example{
		{"a denial before the author declined", "wontfix", found(second, first, says(second, 20, "It is still there in refunds."), declines, approved)},
		{"the same, with a reply in between", "wontfix", found(second, first, says(second, 20, "It is still there."), says(author, 30, "Where?"), declines, approved)},
		{"a denial, a reply, and a claim of what it had seen", "open", found(second, first,
			says(second, 65, "Not fixed."), says(author, 68, "It is."), says(author, 70, "Fixed in {head}"))},
		{"a bot's, whose prompt may have been deleted", "open", found(otherBot, first, says(otherBot, 20, "It is still there."), declines, approved)},
		{"a dispute before the author declined", "disputed", found(second, first, says(second, 20, "/dispute It matters."), declines, approved)},
		{"a denial between a reply and that", "open", found(second, first, says(author, 15, "Done."), says(second, 20, "Not fixed."), declines, approved)},
		{"a denial in a thread that the author resolved", "open", found(second, first, resolves(author), says(second, 20, "Not fixed."), declines, approved)},
		{"a denial, and a claim of what it had seen", "open", found(second, first, says(second, 65, "Not fixed."), says(author, 70, "Fixed in {head}"))},
		{"a denial, and a claim of a later push", "fixed", found(second, first, says(second, 40, "Not fixed."), says(author, 70, "Fixed in {head}"))},
		{"a denial, and a corrected claim", "fixed", found(second, first, withScene((*scene).withMiddleCommit),
			says(author, 62, "Fixed in "+middle), says(second, 65, "Not fixed."), says(author, 70, "Fixed in {head}"))},
		{"a question on a mistyped commit", "fixed", found(second, first,
			says(author, 62, "Fixed in 9999999"), says(second, 65, "Which commit?"), says(author, 70, "Fixed in {head}"))},
		{"a question after a silent fix", "open", silentFix(70, "Why is this resolved?")},
		{"a question before it", "fixed", silentFix(20, "Is it ever closed?")},
		{"a bot's disagreement", "open", found(otherBot, first, declines, says(otherBot, 75, "I disagree: refunds reach it."), approved)},
		{"another's disagreement, perhaps with the bot", "wontfix", found(otherBot, first, declines, says(second, 75, "I disagree, it is safe."), approved)},
		{"the finder's disagreement with somebody else", "fixed", found(second, first, says(second, 20, "I disagree."), resolves(author), outdated)},
		{"the finder's claim that does not count", "open", found(second, first, declines, says(second, 75, "That was handled in {first} for orders alone."), approved)},
		{"where the author is unknown", "open", found(second, first, noAuthor, says(author, 70, "Fixed in {head}"), says(second, 75, "That leaves refunds."))},
		{"another's denial, where the author is unknown", "open", found(second, first, noAuthor, says(author, 70, "Fixed in {head}"), says(maintainer, 75, "Not fixed."))},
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

func TestAMaintainerWhoQuotesACommandGivesNone(t *testing.T) {
	afterAuthors := func(body string) func(*scene) {
		return found(otherBot, head, resolves(otherBot), withScene(func(s *scene) {
			s.comment(author, 20, "See ´@acme-review resolve´")
			s.comment(maintainer, 30, body)
		}))
	}
	testStatus(t, []example{
		{"in a quote", "author_resolved", afterAuthors("> @acme-review resolve\n\nPlease do not.")},
		{"in code", "author_resolved", afterAuthors("Never use ´@acme-review resolve´ here.")},
		{"in a hidden comment", "author_resolved", afterAuthors("<!-- @acme-review resolve -->")},
		{"after other words", "resolved", afterAuthors("These are fine. @acme-review resolve")},
		{"as code that opens the line", "resolved", afterAuthors("´@acme-review resolve´")},
	})
}

func TestARebaseReopensNoFixThatACarriedReviewSaw(t *testing.T) {
	rebased := func(policy string) func(*scene) {
		return found(otherBot, first, under(policy), says(author, 20, "Fixed in "+dropped), withScene(func(s *scene) {
			s.forcePush(author, 30, dropped, middle)
			s.review(maintainer, 40, schema.ReviewApproved, middle, "")
			s.forcePush(author, 60, middle, head)
			s.change("a", middle, head)
		}))
	}
	testStatus(t, []example{{"carried over", "fixed", rebased("carry_over: true")}, {"stale", "open", rebased("{}")}})
}

func TestEveryBotsStampSettlesItsThread(t *testing.T) {
	gemini := bot("gemini-code-assist")
	testStatus(t, []example{
		{"in its reply", "fixed", found(gemini, first, says(gemini, 70, "✅ Resolved in {head}"))},
		{"in another bot's", "open", found(gemini, first, says(otherBot, 70, "✅ Resolved in {head}"))},
		{"in a reply that the author edited", "open", found(gemini, first, says(gemini, 70, "✅ Resolved in {head}"), editedByAuthor(1))},
	})
}

func TestAGentleLabelIsSetOffAsAnyOther(t *testing.T) {
	var examples []example
	for want, openings := range map[string][]string{
		"nit": {"**Optional** inline it.", "_FYI_ it moves.", "**Super nit** rename it.", "Tiny nit, rename it.", "style nit - one line.", "Nits: two typos.",
			"suggestion (ux, non-blocking): log it.", "Non blocking: log it.", "@dev-a nit: rename it."},
		"major": {"Optional fields are dropped.", "**Note that** it leaks.", "**Security note** it leaks.", "**Not nit** it leaks.", "No nit, it leaks.",
			"´**note**´ is dropped.", "Non-blocking reads spin.", "The nit counter leaks."},
	} {
		for _, opening := range openings {
			examples = append(examples, example{opening, want, func(s *scene) { s.thread(s.review(maintainer, 70, schema.ReviewCommented, head, ""), opening) }})
		}
	}
	testExamples(t, examples, func(s *scene) string { return string(s.firstFinding().Severity) })
}
