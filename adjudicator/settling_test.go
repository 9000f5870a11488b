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
