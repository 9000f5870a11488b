package adjudicator_test

import (
	"strings"
	"testing"
	"time"

	"adjudicate/schema"
)

const (
	base    = "0b0b0b0b0b0b0b0b0b0b0b0b0b0b0b0b0b0b0b0b"
	dropped = "4d4d4d4d4d4d4d4d4d4d4d4d4d4d4d4d4d4d4d4d"
)

// withParents gives each commit one parent, and two to those named.
func (s *scene) withParents(merges ...string) {
	before := base
	for i, commit := range s.Commits {
		parents := []string{before}
		if strings.Contains(strings.Join(merges, " "), commit.SHA) {
			parents = append(parents, base)
		}
		s.Commits[i].Parents, before = &parents, commit.SHA
	}
}

// change says which change some commits carry. Commits with the same letter carry the same.
func (s *scene) change(letter string, commits ...string) {
	for _, commit := range commits {
		s.Diffs = append(s.Diffs, schema.Diff{Commit: commit, Digest: strings.Repeat(letter, 64)})
	}
}

func (s *scene) push(kind schema.EventType, by *schema.Actor, at int, before, after string) {
	s.Events = append(s.Events, schema.Event{Type: kind, At: minute(at), Actor: by, Before: before, After: after})
}

func (s *scene) forcePush(by *schema.Actor, at int, before, after string) {
	s.push(schema.EventForcePushed, by, at, before, after)
}

func (s *scene) dismiss(review *schema.Review, by *schema.Actor, at int) {
	s.Events = append(s.Events, schema.Event{Type: schema.EventReviewDismissed, At: minute(at), Actor: by, ReviewID: review.ID, PreviousState: review.State})
	review.State = schema.ReviewDismissed
}

func TestNobodyEarnsOnTheirOwnCode(t *testing.T) {
	approved := func(build func(*scene)) func(*scene) {
		return func(s *scene) { build(s); s.approve(maintainer, 70) }
	}
	wrote := func(policy string, commits ...int) func(*scene) {
		return approved(func(s *scene) {
			s.policy(policy)
			for _, i := range commits {
				s.Commits[i].Author = maintainer
			}
			s.withParents()
		})
	}
	coAuthorOf := func(writer *schema.Actor) func(*scene) {
		return approved(func(s *scene) {
			s.withParents()
			s.Commits[1].Author, s.Commits[1].CoAuthors = writer, &[]*schema.Actor{maintainer}
		})
	}
	pushed := func(kind schema.EventType, by *schema.Actor, after, letter string) func(*scene) {
		return approved(func(s *scene) {
			s.withParents()
			s.push(kind, by, 60, dropped, after)
			s.change("a", dropped)
			if letter != "" {
				s.change(letter, after)
			}
		})
	}
	const ownCode = "UNEARNED own_code"
	testReviewer(t, "maintainer", []example{
		{"the head", ownCode, wrote("{}", 1)},
		{"an earlier commit", "EARNED_PASS", wrote("{}", 0)},
		{"an earlier commit, under all", ownCode, wrote("independence: all", 0)},
		{"the head, under none", "EARNED_PASS", wrote("independence: none", 1)},
		{"an update from the base", "EARNED_PASS", approved(func(s *scene) { s.Commits[1].Author = maintainer; s.withParents(head) })},
		{"the commit below an update", ownCode, approved(func(s *scene) { s.Commits[0].Author = maintainer; s.withParents(head) })},
		{"as the driver of an agent", ownCode, coAuthorOf(bot("agent"))},
		{"beside an agent that another drove", "EARNED_PASS", approved(func(s *scene) {
			s.Commits[0].Author, s.Commits[1].Author, s.Commits[1].CoAuthors = maintainer, bot("agent"), &[]*schema.Actor{second}
			s.withParents()
		})},
		{"as the giver of a suggestion", "EARNED_PASS", coAuthorOf(author)},
		{"a force-push that alters the change", ownCode, pushed(schema.EventForcePushed, maintainer, head, "b")},
		{"a force-push that keeps it", "EARNED_PASS", pushed(schema.EventForcePushed, maintainer, head, "a")},
		{"a force-push with no digest", "EARNED_PASS", pushed(schema.EventForcePushed, maintainer, head, "")},
		{"another's force-push", "EARNED_PASS", pushed(schema.EventForcePushed, author, head, "b")},
		{"a force-push from a commit with no digest", "EARNED_PASS", approved(func(s *scene) { s.forcePush(maintainer, 60, dropped, head); s.change("b", head) })},
		{"another's force-push, above an earlier commit of theirs", "EARNED_PASS",
			all(pushed(schema.EventForcePushed, author, head, "b"), func(s *scene) { s.Commits[0].Author = maintainer })},
		{"a force-push of an earlier commit", "EARNED_PASS", pushed(schema.EventForcePushed, maintainer, first, "b")},
		{"an ordinary push of another's commit", "EARNED_PASS", pushed(schema.EventPushed, maintainer, head, "b")},
		{"a force-push that the author then rebased", ownCode, approved(func(s *scene) {
			s.forcePush(maintainer, 30, dropped, middle)
			s.forcePush(author, 60, middle, head)
			s.change("a", dropped)
			s.change("b", middle, head)
		})},
		{"with no parents, every commit", ownCode, approved(func(s *scene) { s.Commits[0].Author, s.Commits[1].Author = maintainer, maintainer })},
		{"with no parents, two of three", "EARNED_PASS", approved(func(s *scene) {
			s.withMiddleCommit()
			s.Commits[1].Author, s.Commits[2].Author = maintainer, maintainer
		})},
		{"with no parents, three of six", "EARNED_PASS", approved(func(s *scene) {
			for i, by := range []*schema.Actor{maintainer, maintainer, maintainer, author} {
				s.Commits = append([]schema.Commit{{SHA: strings.Repeat(string(rune('5'+i)), 40), Author: by}}, s.Commits...)
			}
		})},
		{"the head, with no approval", "UNEARNED comment_only", func(s *scene) {
			s.Commits[1].Author = maintainer
			s.withParents()
			s.review(maintainer, 70, schema.ReviewCommented, head, "I pushed a fix.")
		}},
	})
}

func TestARequestForChangesOutlastsTheAuthorsDismissal(t *testing.T) {
	dismissed := func(state schema.ReviewState, by *schema.Actor, then func(*scene)) func(*scene) {
		return func(s *scene) { s.dismiss(s.review(maintainer, 65, state, head, ""), by, 80); then(s) }
	}
	const stands, gone, request = "BLOCKED changes_requested dismissed", "UNEARNED dismissed", schema.ReviewChangesRequested
	testReviewer(t, "maintainer", []example{
		{"by the author", stands, dismissed(request, author, func(*scene) {})},
		{"by another", gone, dismissed(request, second, func(*scene) {})},
		{"an approval, by the author", gone, dismissed(schema.ReviewApproved, author, func(*scene) {})},
		{"then another approves", gone, dismissed(request, author, func(s *scene) { s.approve(second, 90) })},
		{"another had approved", stands, dismissed(request, author, func(s *scene) { s.approve(second, 70) })},
		{"then an outsider approves", stands, dismissed(request, author, func(s *scene) { s.approve(outsider, 90) })},
		{"then they approve", "EARNED_PASS", dismissed(request, author, func(s *scene) { s.approve(maintainer, 90) })},
		{"not dismissed, and another approves", "BLOCKED changes_requested", func(s *scene) {
			s.review(maintainer, 65, request, head, "")
			s.approve(second, 90)
		}},
	})
}

func TestAPassThatAnyWorkflowCouldGiveIsAdvisory(t *testing.T) {
	under := func(policy string) func(*scene) {
		return func(s *scene) {
			s.policy(policy)
			s.review(bot("github-actions"), 70, schema.ReviewApproved, head, reportStart+"None.\n")
		}
	}
	testPullRequest(t, []example{
		{"listed by name", "DO_NOT_MERGE advisory_only", under("reviewers: [{name: autopraxis}]")},
		{"listed with the app", "MERGE_OK", under("reviewers: [{name: autopraxis, app: github-actions}]")},
		{"listed with the login", "MERGE_OK", under("reviewers: [{name: autopraxis, login: 'github-actions[bot]'}]")},
		{"said to be no advice", "MERGE_OK", under("reviewers: [{name: autopraxis, advisory: false}]")},
	})
}

func TestAccessAtTheMerge(t *testing.T) {
	cannotPush := func(fetchedAt, askedAt int) func(*scene) {
		return func(s *scene) {
			s.mergeAt(100)
			s.FetchedAt, s.approve(maintainer, 70).CanPush = minute(fetchedAt), new(false)
			s.Events = append(s.Events, schema.Event{Type: schema.EventReviewRequested, At: minute(askedAt), Reviewer: maintainer})
		}
	}
	const days = 24 * 60
	testReviewer(t, "maintainer", []example{
		{"asked, and fetched days later", "UNEARNED evidence_lost", cannotPush(3*days, 5)},
		{"asked, and fetched at once", "UNEARNED no_access", cannotPush(200, 5)},
		{"asked only after the merge", "UNEARNED no_access", cannotPush(3*days, 150)},
		{"the one who merged", "EARNED_PASS", func(s *scene) { cannotPush(200, 5)(s); s.PullRequest.MergedBy = maintainer }},
		{"named as the merger of an open pull request", "BLOCKED changes_requested", func(s *scene) {
			s.review(maintainer, 65, schema.ReviewChangesRequested, head, "")
			s.PullRequest.MergedBy = maintainer
		}},
	})
}

func TestAnApprovalInAComment(t *testing.T) {
	acked := func(body string, then func(*scene, *schema.Comment)) func(*scene) {
		return func(s *scene) {
			s.policy(`approval_comment: '^(?:> )?ACK (?P<sha>[0-9a-f]{7,40})'`)
			then(s, s.comment(maintainer, 70, body))
		}
	}
	plain := func(*scene, *schema.Comment) {}
	requestsAt := func(at int) func(*scene, *schema.Comment) {
		return func(s *scene, _ *schema.Comment) { s.review(maintainer, at, schema.ReviewChangesRequested, head, "") }
	}
	testReviewer(t, "maintainer", []example{
		{"of the head", "EARNED_PASS", acked("ACK {head}", plain)},
		{"of an earlier commit", "UNEARNED stale", acked("ACK {first}", plain)},
		{"in a quote", "absent", acked("> ACK {head}", plain)},
		{"in code", "absent", acked("```\nACK {head}\n```", plain)},
		{"before a request for changes", "BLOCKED changes_requested", acked("ACK {head}", requestsAt(80))},
		{"after one", "EARNED_PASS", acked("ACK {head}", requestsAt(65))},
		{"after one that has no time", "BLOCKED changes_requested", acked("ACK {head}", func(s *scene, _ *schema.Comment) {
			s.review(maintainer, 0, schema.ReviewChangesRequested, head, "").SubmittedAt = time.Time{}
		})},
		{"of an unknown commit, after one", "BLOCKED changes_requested stale", acked("ACK 9999999", requestsAt(65))},
		{"that the author edited in, after one", "BLOCKED changes_requested edited_by_other", acked("ACK {head}", func(s *scene, c *schema.Comment) {
			c.EditedAt, c.Editor = minute(80), author
			requestsAt(65)(s, c)
		})},
		{"in the request for changes itself", "BLOCKED changes_requested", acked("", func(s *scene, _ *schema.Comment) {
			s.review(maintainer, 80, schema.ReviewChangesRequested, head, "ACK {head}")
		})},
		{"before one that was dismissed", "UNEARNED dismissed", acked("ACK {head}", func(s *scene, _ *schema.Comment) {
			s.dismiss(s.review(maintainer, 80, schema.ReviewChangesRequested, head, ""), second, 90)
		})},
		{"that the author edited in", "UNEARNED edited_by_other", acked("ACK {head}", func(_ *scene, c *schema.Comment) { c.EditedAt, c.Editor = minute(80), author })},
		{"without write access", "UNEARNED no_access", acked("ACK {head}", func(_ *scene, c *schema.Comment) { c.CanPush = new(false) })},
		{"where the author is unknown", "absent", acked("ACK {head}", func(s *scene, _ *schema.Comment) { s.PullRequest.Author = nil })},
	})
}

func TestAnApprovalOfAnEarlierCommitIsReportedWhateverFollowed(t *testing.T) {
	thenRequests := func(commit string) func(*scene) {
		return func(s *scene) {
			s.review(maintainer, 65, schema.ReviewApproved, commit, "")
			s.review(maintainer, 70, schema.ReviewChangesRequested, head, "")
		}
	}
	testExamples(t, []example{{"of an earlier commit", "earlier", thenRequests(first)}, {"of the head, and taken back", "never", thenRequests(head)}},
		func(s *scene) string { return string(s.result().Approved) })
}

func TestItIsTheTurnOfAReviewerWhoIsAskedAgain(t *testing.T) {
	requests := withScene(func(s *scene) { s.Reviews[0].State = schema.ReviewChangesRequested })
	asked := withScene(func(s *scene) { s.ReviewRequests = append(s.ReviewRequests, second) })
	fixed := says(author, 70, "Fixed in {head}")
	testExamples(t, []example{
		{"with its findings fixed", "reviewer", found(second, first, requests, fixed, asked)},
		{"with one not answered", "author", found(second, first, requests, asked)},
		{"not asked", "author", found(second, first, requests, fixed)},
	}, func(s *scene) string { return string(s.reviewer("maintainer-b").Reasons[0].Who) })
}
