package adjudicator_test

import (
	"fmt"
	"testing"
	"time"

	"adjudicate/adjudicator"
	"adjudicate/schema"
)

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
