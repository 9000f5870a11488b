package adjudicator_test

import (
	"strconv"
	"testing"
	"time"

	"adjudicate/schema"
)

func merged(then func(*scene)) func(*scene) {
	return func(s *scene) {
		s.mergeAt(100)
		then(s)
	}
}

func TestTextsAreTakenAsTheyStoodAtTheMerge(t *testing.T) {
	editedLater := func(revisions int) func(*scene) {
		return merged(func(s *scene) {
			comment := s.comment(codexBot, 70, cleanFor(head))
			for i := 1; i < revisions; i++ {
				edit(&comment.Text, comment.CreatedAt, codexBot, 100+i, cleanFor(head))
			}
		})
	}
	testReviewer(t, "codex", []example{
		{"99 revisions", "EARNED_PASS", editedLater(99)},
		{"100 revisions, of which GitHub may have dropped some", "UNEARNED evidence_lost", editedLater(100)},
		{"edited later with no history", "UNEARNED evidence_lost", func(s *scene) {
			editedLater(2)(s)
			s.Comments[0].Edits = nil
		}},
		{"100 revisions, of which two were before the merge", "EARNED_PASS", func(s *scene) {
			editedLater(100)(s)
			s.Comments[0].Edits[1].At = minute(80)
		}},
		{"edited later than its history shows", "UNEARNED evidence_lost", merged(func(s *scene) {
			comment := s.comment(codexBot, 70, "Working.")
			edit(&comment.Text, comment.CreatedAt, codexBot, 80, "Still working.")
			comment.Body, comment.EditedAt = cleanFor(head), minute(110)
		})},
		{"edited later by another", "EARNED_PASS", merged(func(s *scene) {
			edit(&s.comment(codexBot, 70, cleanFor(head)).Text, minute(70), author, 110, "Gone.")
		})},
		{"posted in the second of the merge", "EARNED_PASS", merged(func(s *scene) { s.comment(codexBot, 100, cleanFor(head)) })},
		{"a thumbs-up after the merge", "absent", merged(func(s *scene) {
			s.unmoved()
			s.PullRequest.Reactions = []schema.Reaction{{Content: schema.ReactionThumbsUp, Actor: codexBot, At: minute(101)}}
		})},
	})
}

func TestRequestsAndReviewsAreRewound(t *testing.T) {
	event := func(s *scene, kind schema.EventType, at int) {
		s.Events = append(s.Events, schema.Event{Type: kind, At: minute(at), Reviewer: maintainer})
	}
	testReviewer(t, "maintainer", []example{
		{"asked before, and reviewed after", "UNEARNED requested", merged(func(s *scene) {
			event(s, schema.EventReviewRequested, 1)
			s.approve(maintainer, 110)
		})},
		{"asked after", "absent", merged(func(s *scene) {
			event(s, schema.EventReviewRequested, 110)
			s.ReviewRequests = append(s.ReviewRequests, maintainer)
		})},
		{"let off after", "UNEARNED requested", merged(func(s *scene) { event(s, schema.EventReviewRequestRemoved, 110) })},
		{"let off before", "absent", merged(func(s *scene) {
			event(s, schema.EventReviewRequested, 1)
			event(s, schema.EventReviewRequestRemoved, 2)
		})},
		{"asked after, and let off again", "absent", merged(func(s *scene) {
			event(s, schema.EventReviewRequested, 110)
			event(s, schema.EventReviewRequestRemoved, 120)
		})},
		{"asked, and has reviewed", "UNEARNED comment_only", merged(func(s *scene) {
			event(s, schema.EventReviewRequested, 1)
			s.review(maintainer, 70, schema.ReviewCommented, head, "Hm.")
		})},
		{"dismissed after, from a state that is not known", "UNEARNED dismissed", merged(func(s *scene) {
			s.dismiss(s.approve(maintainer, 70), second, 110)
			s.Events[0].PreviousState = ""
		})},
		{"a thread in a review that was never submitted", "absent", func(s *scene) { s.thread(s.review(maintainer, 70, schema.ReviewPending, head, ""), "It leaks.") }},
		{"a thread drafted before and submitted after", "absent", merged(func(s *scene) {
			s.thread(s.review(maintainer, 110, schema.ReviewCommented, head, ""), "It leaks.").Comments[0].CreatedAt = minute(90)
		})},
		{"an approval whose text was lost", "EARNED_PASS", merged(func(s *scene) { s.approve(maintainer, 70).EditedAt = minute(110) })},
	})
}

func TestAWorkflowThatIsRunAgainAfterTheMergeHadEnded(t *testing.T) {
	endsLater := func(job string) func(*scene) {
		return merged(approved(func(s *scene) {
			s.workflow(1, "success", "test=success", job+"=success").CompletedAt = minute(210)
			s.CheckRuns[1].StartedAt, s.CheckRuns[1].CompletedAt = minute(200), minute(209)
		}))
	}
	testPullRequest(t, []example{
		{"the same job", "MERGE_OK", endsLater("test")},
		{"two jobs that had run", "MERGE_OK", merged(approved(func(s *scene) {
			s.workflow(1, "success", "test=success", "lint=success", "test=success", "lint=success").CompletedAt = minute(210)
			s.CheckRuns[2].StartedAt, s.CheckRuns[3].StartedAt = minute(200), minute(200)
		}))},
		{"a run that was only queued afterwards", "MERGE_OK", merged(approved(func(s *scene) {
			s.workflow(1, "", "test=").CreatedAt = minute(200)
			s.CheckRuns[0].StartedAt = time.Time{}
		}))},
		{"a job that had not run", "DO_NOT_MERGE check_running", endsLater("deploy")},
	})
}

func TestALateFindingIsListedWithItsStatusToday(t *testing.T) {
	s := newScene(t)
	s.mergeAt(100)
	s.approve(maintainer, 70)
	s.reply(s.thread(s.review(second, 110, schema.ReviewCommented, head, ""), "It leaks."), maintainer, 120, "/wontfix Rare.")
	s.thread(&s.Reviews[1], "It locks.")
	result := s.result()
	if late := result.LateFindings; result.Verdict != schema.MergeOK || len(late) != 2 || late[0].Blocking || !late[1].Blocking {
		t.Errorf("%s, %+v", result.Verdict, late)
	}
}

func TestALateFindingIsFoundWhereverItStands(t *testing.T) {
	const review = "<!-- autopraxis-pr-review repo=acme/shop pr=7 head={head} digest=0 -->\n## Verdict\n- status: approve\n\n## Findings\n- severity: major\n  claim: It leaks."
	testExamples(t, []example{
		{"in a review under a person's login", "1", merged(func(s *scene) { s.review(maintainer, 110, schema.ReviewCommented, head, review) })},
		{"in a check's annotation", "1", merged(func(s *scene) {
			run := s.check("coderabbitai", "CodeRabbit", "success", "", "")
			run.CompletedAt, run.Annotations = minute(110), []schema.Annotation{{Level: "failure", Path: "a.go", Message: "It leaks."}}
		})},
		{"edited into a review", "1", merged(func(s *scene) {
			edit(&s.review(maintainer, 70, schema.ReviewCommented, head, "Hm.").Text, minute(70), maintainer, 110, review)
		})},
		{"edited into a comment, with others after it", "1", merged(func(s *scene) {
			edit(&s.comment(maintainer, 70, "Hm.").Text, minute(70), maintainer, 110, "Blocker: it leaks.")
			s.comment(second, 75, "Fine.")
		})},
		{"in a review, with others after it", "1", merged(func(s *scene) {
			s.review(maintainer, 110, schema.ReviewCommented, head, review)
			s.approve(second, 70)
			s.approve(second, 120)
		})},
		{"not where it is only said again", "0", merged(func(s *scene) {
			s.review(maintainer, 70, schema.ReviewCommented, head, review)
			s.review(maintainer, 110, schema.ReviewCommented, head, review)
		})},
	}, func(s *scene) string { return strconv.Itoa(len(s.result().LateFindings)) })
}

func TestAnApprovalThatIsAMarkerOutlastsItsText(t *testing.T) {
	testReviewer(t, "copilot", []example{{"edited after the merge", "EARNED_PASS", merged(func(s *scene) {
		s.review(bot("copilot-pull-request-reviewer"), 70, schema.ReviewApproved, head, "### Approved").EditedAt = minute(110)
	})}})
}
