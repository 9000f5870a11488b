package adjudicator_test

import (
	"testing"

	"adjudicate/adjudicator"
	"adjudicate/schema"
)

// raised is a scene in which a listed bot raised a major finding on the first commit, and approved the head.
func raised(then func(*scene, *schema.Thread)) func(*scene) {
	return func(s *scene) {
		s.policy("reviewers: [{name: 'acme-review[bot]'}]")
		thread := s.thread(s.review(otherBot, 10, schema.ReviewCommented, first, ""), "It leaks.")
		s.approve(otherBot, 70)
		then(s, thread)
	}
}

func replied(by *schema.Actor, body string) func(*scene) {
	return raised(func(s *scene, thread *schema.Thread) { s.reply(thread, by, 80, body) })
}

const stillOpen = "BLOCKED open_findings [major/open]"

func TestWhatSettlesAFinding(t *testing.T) {
	testReviewer(t, "acme-review[bot]", []example{
		{"fixed, in a link", "EARNED_PASS [major/fixed]", replied(author, "Fixed in "+pull+"/commits/{head}")},
		{"addressed, in code", "EARNED_PASS [major/fixed]", replied(author, "Addressed in commit ´"+head[:8]+"´: it closes the file.")},
		{"fixed, in a commit of no pull request", stillOpen, replied(author, "/fixed 9999999")},
		{"fixed, says an outsider", stillOpen, replied(outsider, "/fixed {head}")},
		{"fixed, says another bot", stillOpen, replied(bot("helper"), "/fixed {head}")},
		{"not fixed in", stillOpen, replied(author, "Not fixed in {head} yet.")},
		{"a quoted disposition", stillOpen, replied(maintainer, "> /wontfix It is rare.\n\nI disagree.")},
		{"a disposition on the second line", stillOpen, replied(maintainer, "Try this:\n/wontfix It is rare.")},
		{"a hidden reason", stillOpen, replied(maintainer, "/wontfix <!-- why -->")},
		{"a dispute", "BLOCKED open_findings [major/disputed]", replied(author, "/dispute It cannot happen.")},
		{"a disposition that the author edited in", stillOpen, raised(func(s *scene, thread *schema.Thread) {
			s.reply(thread, maintainer, 80, "Please fix.")
			edit(&thread.Comments[1].Text, minute(80), author, 90, "/wontfix Fine.")
		})},
		{"a label that the author edited in", stillOpen, raised(func(_ *scene, thread *schema.Thread) {
			edit(&thread.Comments[0].Text, minute(10), author, 90, "nit: It leaks.")
		})},
		{"the same, with no history", stillOpen, raised(func(_ *scene, thread *schema.Thread) {
			edit(&thread.Comments[0].Text, minute(10), author, 90, "nit: It leaks.")
			thread.Comments[0].Edits = nil
		})},
		{"an edit of a hidden comment lapses nothing", "EARNED_PASS [major/wontfix]", raised(func(s *scene, thread *schema.Thread) {
			s.reply(thread, maintainer, 80, "/wontfix It is rare.")
			edit(&thread.Comments[0].Text, minute(10), otherBot, 90, "It leaks.\r\n\r\n<!-- replied -->")
		})},
		{"fixed after a force-push", "EARNED_PASS [major/fixed]", raised(func(s *scene, thread *schema.Thread) {
			s.Commits[0].SHA = "3c" + first[2:]
			s.reply(thread, author, 80, "/fixed "+s.Commits[0].SHA)
		})},
		{"resolved by nobody known", "BLOCKED open_findings [major/author_resolved]", raised(func(_ *scene, thread *schema.Thread) { resolve(thread, nil) })},
		{"resolved by another bot, typed as a user", "BLOCKED open_findings [major/author_resolved]", raised(func(_ *scene, thread *schema.Thread) {
			resolve(thread, &schema.Actor{Login: "coderabbitai", Type: schema.ActorUser})
		})},
		{"resolved by another bot, whose login does not show it", "BLOCKED open_findings [major/author_resolved]", raised(func(_ *scene, thread *schema.Thread) {
			resolve(thread, &schema.Actor{Login: "helper", Type: schema.ActorBot})
		})},
		{"resolved by the reviewer, on a command from before the thread", "EARNED_PASS [major/resolved]", raised(func(s *scene, thread *schema.Thread) {
			s.comment(author, 5, "@acme-review resolve")
			resolve(thread, otherBot)
		})},
		{"resolved, with no author known", "BLOCKED open_findings [major/author_resolved]", raised(func(s *scene, thread *schema.Thread) {
			s.PullRequest.Author = nil
			resolve(thread, maintainer)
		})},
		{"resolved by the reviewer", "EARNED_PASS [major/resolved]", raised(func(_ *scene, thread *schema.Thread) { resolve(thread, otherBot) })},
		{"resolved by the reviewer, on a command in the thread", "BLOCKED open_findings [major/author_resolved]", raised(func(s *scene, thread *schema.Thread) {
			s.reply(thread, author, 80, "@acme-review resolve")
			resolve(thread, otherBot)
		})},
	})
}

func TestADuplicateIsAsOpenAsItsOriginal(t *testing.T) {
	twice := func(answer func(s *scene, a, b string) (string, string)) func(*scene) {
		return raised(func(s *scene, _ *schema.Thread) {
			s.thread(&s.Reviews[0], "It leaks here too.")
			findings := s.reviewer("acme-review[bot]").Findings
			toA, toB := answer(s, findings[0].ID, findings[1].ID)
			s.reply(&s.Threads[0], maintainer, 80, toA)
			s.reply(&s.Threads[1], maintainer, 80, toB)
		})
	}
	const bothOpen = "BLOCKED open_findings [major/open major/open]"
	testReviewer(t, "acme-review[bot]", []example{
		{"settled", "EARNED_PASS [major/duplicate major/wontfix]", twice(func(_ *scene, _, b string) (string, string) { return "/duplicate " + b, "/wontfix Rare." })},
		{"open", bothOpen, twice(func(_ *scene, _, b string) (string, string) { return "/duplicate " + b, "Hm." })},
		{"a cycle", bothOpen, twice(func(_ *scene, a, b string) (string, string) { return "/duplicate " + b, "/duplicate " + a })},
		{"of itself and of nothing", bothOpen, twice(func(_ *scene, a, _ string) (string, string) { return "/duplicate " + a, "/duplicate 12345678" })},
	})
}

func TestAnAckCountsOnlyWithItsOwnMarkerInTheOpen(t *testing.T) {
	acked := func(wrap func(marker string) string) func(*scene) {
		return raised(func(s *scene, _ *schema.Thread) {
			s.comment(maintainer, 80, "/wontfix It is rare.\n\n"+wrap(adjudicator.AckMarker(s.reviewer("acme-review[bot]").Findings[0])))
		})
	}
	testReviewer(t, "acme-review[bot]", []example{
		{"plain", "EARNED_PASS [major/wontfix]", acked(func(m string) string { return m })},
		{"quoted", stillOpen, acked(func(m string) string { return "> " + m })},
		{"fenced", stillOpen, acked(func(m string) string { return "```\n" + m + "\n```" })},
		{"inside a line", stillOpen, acked(func(m string) string { return "See " + m })},
		{"another revision", stillOpen, acked(func(m string) string { return m[:len(m)-8] + " -->" })},
	})
}

func TestAFindingKeepsItsIDWhenOthersComeAndItsTextChanges(t *testing.T) {
	s := newScene(t)
	raised(func(*scene, *schema.Thread) {})(s)
	before := s.reviewer("acme-review[bot]").Findings[0]
	edit(&s.Threads[0].Comments[0].Text, minute(10), otherBot, 90, "It leaks, and it locks.")
	s.thread(s.review(otherBot, 5, schema.ReviewCommented, first, ""), "An earlier one.")
	if after := s.reviewer("acme-review[bot]").Findings[1]; after.ID != before.ID || after.Revision == before.Revision {
		t.Errorf("before %+v\nafter %+v", before, after)
	}
}

func TestASeverityCountsOnlyAsALabel(t *testing.T) {
	for body, want := range map[string]schema.Severity{
		"nit: spacing": "nit", "Nit - spacing": "nit", "[nitpick] spacing": "nit", "(non-blocking) a thought": "nit",
		"suggestion (non-blocking): rename": "nit", "**Minor**: rename": "minor", "[P2] rename": "minor", "🟡 Medium: rename": "minor",
		"Ô£à **Low** rename": "nit", "Critical: it leaks": "blocker", "_Trivial_": "nit",
		"Low memory kills this": "major", "**Low memory** kills this": "major", "This is minor: no": "major",
		"Nitrogen levels are unchecked": "major", "> nit: you said\n\nIt is no nit.": "major", "🟢 Rename it": "major",
	} {
		s := newScene(t)
		s.thread(s.review(maintainer, 70, schema.ReviewCommented, head, ""), body)
		if got := s.reviewer("maintainer").Findings[0].Severity; got != want {
			t.Errorf("%q is %s, want %s", body, got, want)
		}
	}
}

func TestTheAuthorsOwnThreadsAreListedAndNeverBlock(t *testing.T) {
	s := newScene(t)
	s.thread(s.review(author, 65, schema.ReviewCommented, head, ""), "Critical: look here.")
	s.approve(maintainer, 70)
	if result := s.result(); result.Verdict != schema.MergeOK || len(result.OtherFindings) != 1 || result.OtherFindings[0].Blocking {
		t.Errorf("%+v", result)
	}
}

func TestADismissedApprovalSettlesNoThread(t *testing.T) {
	s := newScene(t)
	s.thread(s.review(maintainer, 10, schema.ReviewCommented, first, ""), "It leaks.")
	id := s.review(maintainer, 70, schema.ReviewDismissed, head, "").ID
	s.Events = append(s.Events, schema.Event{Type: schema.EventReviewDismissed, At: minute(80), ReviewID: id, PreviousState: schema.ReviewApproved})
	if got := s.outcomeOf("maintainer"); got != "BLOCKED open_findings dismissed [major/open]" {
		t.Error(got)
	}
}

func TestAnAnnotationAtAThreadsPlaceIsThatFinding(t *testing.T) {
	annotated := func(level schema.AnnotationLevel, message string) func(*scene) {
		return func(s *scene) {
			s.policy("reviewers: [{name: sql, app: sql, check: SQL}]")
			s.thread(s.review(bot("sql"), 65, schema.ReviewCommented, head, ""), "nit: a long line")
			s.check("sql", "SQL", "success", "", "").Annotations = []schema.Annotation{{Level: level, Path: "cart/total.go", Line: 42, Message: message}}
		}
	}
	testReviewer(t, "sql", []example{
		{"a warning", "EARNED_PASS [nit/open]", annotated("warning", "A long line.")},
		{"a failure", "BLOCKED open_findings [major/open]", annotated("failure", "It locks the table.")},
		{"a failure that calls itself a nit", "EARNED_PASS [nit/open]", annotated("failure", "nit: a long line")},
	})
}
