package adjudicator_test

import (
	"testing"
	"time"

	"adjudicate/schema"
)

func TestAFixMustBeKnownToComeAfterItsFinding(t *testing.T) {
	claims := func(commit string) step { return says(author, 70, "Fixed in "+commit) }
	cut := withScene(func(s *scene) { s.Reads[schema.SurfaceCommits] = schema.ReadTruncated })
	testStatus(t, []example{
		{"on an unknown commit, by its date", "fixed", found(otherBot, "", claims(head))},
		{"on an unknown commit, with an earlier date", "open", found(otherBot, "", claims(first))},
		{"on an unknown commit at an unknown time", "open", found(otherBot, "", claims(head), func(_ *scene, thread *schema.Thread) {
			thread.Comments[0].CreatedAt = time.Time{}
		})},
		{"the head, on a list that was cut", "fixed", found(otherBot, first, claims(head), cut, withScene(func(s *scene) { s.Commits = s.Commits[:1] }))},
		{"another, where the finding's commit may be in the part that was cut", "open", found(otherBot, middle, claims(first), cut)},
		{"digits that fit two commits", "open", found(otherBot, first, claims(head[:8]), withScene(func(s *scene) {
			s.push(schema.EventPushed, author, 50, head[:10]+dropped[10:], head)
		}))},
		{"the finding's own commit, named by a maintainer", "open", found(otherBot, first, says(maintainer, 70, "/fixed {first}"))},
	})
}

func TestAFixMustComeAfterTheFindingWasRaisedAgain(t *testing.T) {
	const concern = "_⚠️ Potential issue_ | _🟠 Major_\n\n**Guard the coupon**\n\nIt panics."
	again := rabbitClean + "\n\n" + folded("♻️ Duplicate comments (1)", folded("cart/total.go (1)", "´42´: "+concern))
	claimed := func(fix string, at int, againOn string, then ...func(*scene)) func(*scene) {
		return func(s *scene) {
			s.withMiddleCommit()
			s.reply(s.thread(s.review(rabbit, 10, schema.ReviewCommented, first, "**Actionable comments posted: 1**"), concern), author, at, "Fixed in "+fix)
			s.review(rabbit, 30, schema.ReviewCommented, againOn, again)
			all(append(then, rabbitPassesAt(70))...)(s)
		}
	}
	rewritten := func(s *scene) { s.forcePush(author, 60, dropped, head) }
	testStatus(t, []example{
		{"a later commit", "fixed", claimed(head, 25, middle)},
		{"the commit that it was raised again on", "open", claimed(middle, 40, middle)},
		{"a rewritten commit, named afterwards", "fixed", claimed(dropped, 40, middle, rewritten)},
		{"a rewritten commit, named before", "open", claimed(dropped, 25, middle, rewritten)},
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

func TestAFixOutlastsTheForcePushesThatLeaveItIn(t *testing.T) {
	push := func(at int, before, after string) step {
		return withScene(func(s *scene) { s.forcePush(author, at, before, after) })
	}
	testStatus(t, []example{
		{"its commit is still there", "fixed", found(otherBot, first, withScene((*scene).withMiddleCommit), says(author, 30, "Fixed in "+middle), push(60, dropped, head))},
		{"its change came back", "fixed", found(otherBot, first, says(author, 20, "Fixed in "+dropped), push(30, dropped, middle), push(60, middle, head),
			withScene(func(s *scene) { s.change("a", dropped, head) }))},
		{"it was stamped after the push", "fixed", found(otherBot, first, push(60, dropped, head), says(otherBot, 70, "✅ Resolved in "+dropped))},
		{"a maintainer's word, beside a claim that is gone", "resolved", found(otherBot, first, says(author, 30, "Fixed in "+dropped), push(60, dropped, head),
			under("self_triage: true"), resolves(author))},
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
