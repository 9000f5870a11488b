package adjudicator_test

import (
	"testing"
	"time"

	"adjudicate/schema"
)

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

func TestAnObjectionIsNotLostAlongTheWay(t *testing.T) {
	declines, approved := says(author, 70, "/wontfix It is rare."), approves(maintainer, 90)
	answered := func(steps ...step) func(*scene) {
		return found(second, first, append([]step{says(author, 30, "The caller checks it."), resolves(author), outdated}, steps...)...)
	}
	testStatus(t, []example{
		{"a decision and then a remark, before the finder's reply", "open", found(second, first, declines, says(author, 72, "See the docs."), says(second, 75, "That leaves refunds."), approved)},
		{"a reply that the author edited, in a resolved thread", "open", answered(says(second, 40, "Thanks!"), editedByAuthor(2))},
		{"the same, answered in words", "open", answered(says(second, 40, "Thanks!"), editedByAuthor(2), says(author, 50, "You are welcome."))},
		{"a denial that the author edited into another's reply is none", "fixed", answered(says(maintainer, 40, "Not fixed."), editedByAuthor(2))},
		{"a dispute with no reason is none", "fixed", answered(says(maintainer, 40, "/dispute"))},
		{"a question in an open thread, before any decision", "wontfix", found(second, first, says(author, 20, "Where?"), says(second, 25, "No, in checkout."), declines, approved)},
		{"a denial, a claim that does not count, and then a refusal", "open", found(second, first, says(second, 15, "It is still there."), says(author, 20, "Fixed in 9999999"), declines, approved)},
		{"a later claim, where the time of the push is unknown", "fixed", found(second, first, says(second, 40, "Not fixed."), says(author, 70, "Fixed in {head}"),
			withScene(func(s *scene) { s.PullRequest.HeadPushedAt = time.Time{} }))},
		{"a later claim that a rebase rewrote", "fixed", found(otherBot, first, withScene((*scene).withMiddleCommit), says(author, 25, "Fixed in "+middle),
			says(maintainer, 30, "Not fixed."), says(author, 40, "Fixed in "+dropped),
			withScene(func(s *scene) { s.forcePush(author, 60, dropped, head); s.change("a", dropped, head) }))},
		{"the finder's own dispute, without write access", "disputed", found(outsider, first, says(author, 70, "Fixed in {head}"), says(outsider, 75, "/dispute It leaks twice."))},
	})
}
