package adjudicator_test

import (
	"testing"
	"time"

	"adjudicate/schema"
)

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
