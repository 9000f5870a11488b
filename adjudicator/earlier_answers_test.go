package adjudicator_test

import (
	"fmt"
	"testing"
	"time"

	"adjudicate/adjudicator"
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

func TestAnAnswerIsToTheTextThatItSaw(t *testing.T) {
	rewords := func(at int) step {
		return func(_ *scene, thread *schema.Thread) {
			edit(&thread.Comments[0].Text, minute(10), otherBot, at, "High: it leaks twice.")
		}
	}
	testStatus(t, []example{
		{"an answer after an edit", "wontfix", found(otherBot, first, rewords(20), says(maintainer, 70, "/wontfix It is rare."))},
		{"an answer with no time, and no edit", "wontfix", found(otherBot, first, says(maintainer, 0, "/wontfix It is rare."), func(_ *scene, thread *schema.Thread) {
			thread.Comments[1].CreatedAt = time.Time{}
		})},
		{"an earlier text that is gone may have been another", "open", found(otherBot, first, says(maintainer, 15, "/wontfix It is rare."), rewords(20),
			func(_ *scene, thread *schema.Thread) { thread.Comments[0].Edits[0].Body = nil })},
	})
}

func TestWhoseAckCounts(t *testing.T) {
	acked := func(by *schema.Actor, write func(marker string) string, steps ...step) func(*scene) {
		return found(otherBot, first, append(steps, withScene(func(s *scene) { s.comment(by, 70, write(adjudicator.AckMarker(s.firstFinding()))) }))...)
	}
	fixed := func(marker string) string { return "/fixed {head}\n\n" + marker }
	agent := bot("agent")
	opensIt := withScene(func(s *scene) { s.PullRequest.Author = agent })
	testStatus(t, []example{
		{"a bot that is the author", "fixed", acked(agent, fixed, opensIt)},
		{"its reply in everyday words", "fixed", found(otherBot, first, opensIt, says(agent, 70, "Fixed in {head}"))},
		{"another bot", "open", acked(agent, fixed)},
		{"not the reviewer's own dispute", "open", acked(otherBot, func(marker string) string { return "/dispute It matters.\n\n" + marker })},
		{"not the marker's words in the open", "open", acked(maintainer, func(marker string) string {
			return "/wontfix It is rare.\n\n" + marker[len("<!-- "):len(marker)-len(" -->")] + "\n\n" + adjudicator.AckMarker(schema.Finding{ID: "0", Revision: "0"})
		})},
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

func TestWhoResolvedAThread(t *testing.T) {
	told := func(by *schema.Actor, at int, body string) step { return withScene(commented(by, at, body)) }
	const command = "@acme-review resolve"
	testStatus(t, []example{
		{"a maintainer, where the bot's stamp does not count", "resolved", found(otherBot, head, says(otherBot, 70, "✅ Resolved in {head}"), resolves(maintainer))},
		{"a person, whatever they were told", "resolved", found(second, head, told(author, 20, "@maintainer-b resolve"), resolves(second))},
		{"the bot, where another lists the command", "resolved", found(otherBot, head, told(rabbit, 20, command), resolves(otherBot))},
		{"the bot, told by an agent that is the author", "author_resolved", found(otherBot, head, told(bot("cursor"), 20, command), resolves(otherBot),
			withScene(func(s *scene) { s.PullRequest.Author = bot("cursor") }))},
		{"the bot, told only after the merge", "resolved", found(otherBot, head, told(author, 110, command), resolves(otherBot), withScene(func(s *scene) { s.mergeAt(100) }))},
		{"the bot, told in an edit after the merge", "resolved", found(otherBot, head, resolves(otherBot), withScene(merged(func(s *scene) {
			edit(&s.comment(author, 20, "Looking.").Text, minute(20), author, 110, command)
		})))},
		{"the bot, told in a text with no time for its finding", "author_resolved", found(otherBot, head, told(author, 20, command), resolves(otherBot),
			func(_ *scene, thread *schema.Thread) { thread.Comments[0].CreatedAt = time.Time{} })},
		{"a maintainer, in a thread that was first answered after the merge", "open", found(otherBot, head, resolves(maintainer),
			says(author, 110, "Done."), withScene(func(s *scene) { s.mergeAt(100) }))},
		{"the same, with a reply before the merge", "resolved", found(otherBot, head, resolves(maintainer), says(author, 70, "Done."),
			says(author, 110, "Thanks."), withScene(func(s *scene) { s.mergeAt(100) }))},
	})
}

func TestAFindingIsAsOldAsItsWords(t *testing.T) {
	editedIn := func(at int) func(*scene) {
		return func(s *scene) {
			edit(&s.comment(maintainer, 62, "Looking.").Text, minute(62), maintainer, at, "Blocker: it leaks.")
			s.approve(maintainer, 70)
		}
	}
	testStatus(t, []example{{"edited in before their approval", "resolved", editedIn(65)}, {"after it", "open", editedIn(80)}})
}

func TestTheAuthorCannotMakeANoteOfAFinding(t *testing.T) {
	testStatus(t, []example{{"by adding the marker", "open", func(s *scene) {
		comment := s.comment(maintainer, 70, "Blocker: it leaks.\n\n"+adjudicator.NoteMarkerPrefix+"x -->")
		comment.EditedAt, comment.Editor = minute(80), author
	}}})
}

func TestADecisionHoldsForAFindingThatIsPostedAgain(t *testing.T) {
	bugbot := bot("cursor")
	postedAgain := func(id string, steps ...step) func(*scene) {
		return func(s *scene) {
			const finding = "### It leaks\n\n**High Severity**\n\n<!-- BUGBOT_BUG_ID: %s -->"
			s.reply(s.thread(s.review(bugbot, 10, schema.ReviewCommented, first, ""), fmt.Sprintf(finding, "a")), maintainer, 20, "/wontfix It is rare.")
			thread := s.thread(s.review(bugbot, 70, schema.ReviewCommented, head, ""), fmt.Sprintf(finding, id))
			for _, next := range steps {
				next(s, thread)
			}
		}
	}
	testExamples(t, []example{
		{"under its id", "wontfix", postedAgain("a")},
		{"under another", "open", postedAgain("b")},
		{"under an id that the author may have written", "open", postedAgain("a", editedByAuthor(0))},
		{"where a maintainer now objects", "disputed", postedAgain("a", says(second, 80, "/dispute It is common."))},
		{"where it is settled by itself", "resolved", postedAgain("a", resolves(second))},
	}, func(s *scene) string { return string(s.reviewer("bugbot").Findings[1].Status) })
}
