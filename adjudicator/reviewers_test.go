package adjudicator_test

import (
	"strings"
	"testing"

	"adjudicate/adjudicator"
	"adjudicate/schema"
)

var (
	otherBot   = bot("acme-review")
	actionsBot = bot("github-actions")
)

func TestAPersonEarnsOnlyByAnApprovalThatStands(t *testing.T) {
	testReviewer(t, "maintainer", []example{
		{"an approval", "EARNED_PASS", func(s *scene) { s.approve(maintainer, 70) }},
		{"a request for changes in the same second", "BLOCKED changes_requested", func(s *scene) {
			s.review(maintainer, 70, schema.ReviewChangesRequested, head, "")
			s.approve(maintainer, 70)
		}},
		{"a request for changes with no time", "BLOCKED changes_requested", func(s *scene) {
			s.review(maintainer, 0, schema.ReviewChangesRequested, first, "").SubmittedAt = s.PullRequest.MergedAt
			s.approve(maintainer, 70)
		}},
		{"an approval under a new login of the same id", "EARNED_PASS", func(s *scene) {
			s.review(maintainer, 10, schema.ReviewChangesRequested, first, "")
			s.approve(&schema.Actor{Login: "renamed", ID: maintainer.ID}, 70)
		}},
		{"an association that is not known", "UNEARNED no_access", func(s *scene) { s.approve(maintainer, 70).Association = "sponsor" }},
		{"named as a triager", "EARNED_PASS", func(s *scene) {
			s.policy("triagers: [Maintainer]")
			s.approve(maintainer, 70).CanPush = new(false)
		}},
		{"listed, and only says so in a comment", "UNEARNED comment_only", func(s *scene) {
			s.policy("reviewers: [{name: maintainer}]")
			s.comment(maintainer, 70, "Approved.")
		}},
		{"listed, and the author", "absent", func(s *scene) {
			s.policy("reviewers: [{name: maintainer}]")
			s.PullRequest.Author = maintainer
		}},
		{"a pasted note", "absent", func(s *scene) {
			s.review(maintainer, 70, schema.ReviewCommented, head, "## PR Reviewer Guide\n\n"+adjudicator.NoteMarkerPrefix+"x -->")
		}},
	})
}

func TestANoteIsNoEvidence(t *testing.T) {
	note := "## PR Reviewer Guide\n\n" + adjudicator.NoteMarkerPrefix + "x -->\r\n"
	testReviewer(t, "pr-agent", []example{{"pasted", "absent", func(s *scene) { s.comment(maintainer, 70, note) }}})
	testReviewer(t, "codex", []example{{"echoed by a bot, it hides nothing", "UNEARNED refused", func(s *scene) {
		s.comment(codexBot, 70, "You have reached your Codex usage limits for code reviews.\n\n"+note)
	}}})
}

func TestDeletedAccountsStayApartAndNeverEarn(t *testing.T) {
	s := newScene(t)
	s.review(nil, 65, schema.ReviewChangesRequested, head, "No.")
	s.approve(nil, 70)
	if got := s.outcomeOf("ghost") + ", " + s.outcomeOf("ghost (2)"); got != "BLOCKED changes_requested no_access, UNEARNED no_access" {
		t.Error(got)
	}
}

func TestAPersonCannotPassForABot(t *testing.T) {
	userNamed := func(login string) *schema.Actor { return &schema.Actor{Login: login, Type: schema.ActorUser, ID: 9} }
	testPullRequest(t, []example{
		{"listed with its suffix", "DO_NOT_MERGE", func(s *scene) {
			s.policy("reviewers: [{name: 'acme-review[bot]'}]")
			s.approve(userNamed("acme-review"), 70)
		}},
		{"listed without, and seen to be a bot", "DO_NOT_MERGE", func(s *scene) {
			s.policy("reviewers: [{name: acme-review}]")
			s.comment(otherBot, 65, "Out of quota.")
			s.approve(userNamed("acme-review"), 70)
		}},
		{"a built-in name", "DO_NOT_MERGE", func(s *scene) {
			s.policy("reviewers: [{name: codex}]")
			s.approve(userNamed("codex"), 70)
		}},
		{"a person who is meant", "MERGE_OK", func(s *scene) {
			s.policy("reviewers: [{name: '@codex'}]")
			s.approve(userNamed("codex"), 70)
		}},
	})
}

func TestAPassThatRestsOnAnAssumptionSaysSo(t *testing.T) {
	s := newScene(t)
	s.approve(maintainer, 70)
	s.approve(second, 70).CanPush = new(true)
	s.comment(codexBot, 70, cleanFor(head)).EditedAt = minute(80)
	for name, want := range map[string]string{"maintainer": "whether this account can push", "maintainer-b": "", "codex": "who edited it"} {
		if got := strings.Join(s.reviewer(name).Caveats, ""); !strings.Contains(got, want) || want == "" && got != "" {
			t.Errorf("%s: %q", name, got)
		}
	}
}

func TestAnAccountIsOneUnderAnyOfItsLogins(t *testing.T) {
	s := newScene(t)
	s.policy("reviewers: [{name: renamed}]")
	s.review(maintainer, 10, schema.ReviewChangesRequested, first, "")
	s.approve(&schema.Actor{Login: "renamed", Type: schema.ActorUser, ID: maintainer.ID}, 70)
	if result := s.result(); result.Verdict != schema.MergeOK || result.Approval != schema.ApprovalApproved || len(result.Reviewers) != 1 {
		t.Errorf("%+v", result)
	}
}

func TestTheAuthorIsNoReviewer(t *testing.T) {
	opens := func(by *schema.Actor, policy string) func(*scene) {
		return approved(func(s *scene) {
			s.policy(policy)
			s.PullRequest.Author = by
		})
	}
	testPullRequest(t, []example{
		{"under another id", "DO_NOT_MERGE no_reviewer", func(s *scene) { s.approve(&schema.Actor{Login: "Dev-A", Type: schema.ActorUser, ID: 9}, 70) }},
		{"a listed bot", "MERGE_OK", opens(otherBot, "reviewers: [{name: 'acme-review[bot]'}]")},
		{"a built-in bot", "MERGE_OK", opens(bot("coderabbitai"), "reviewers: [{name: coderabbit}]")},
		{"but a workflow under its login is", "DO_NOT_MERGE", opens(actionsBot, "reviewers: [{name: sql, login: 'github-actions[bot]', marker: Done}]")},
		{"and so is a reviewer whose coding agent it is", "DO_NOT_MERGE", opens(bot("Copilot"), "reviewers: [{name: copilot}]")},
		{"whose findings count", "DO_NOT_MERGE", approved(func(s *scene) {
			s.PullRequest.Author = bot("Copilot")
			s.thread(s.review(bot("copilot-pull-request-reviewer"), 70, schema.ReviewCommented, head, ""), "It leaks.").Comments[0].Author = bot("Copilot")
		})},
	})
}

func TestAReviewerWithASharedLoginCanBeAsked(t *testing.T) {
	testReviewer(t, "claude", []example{{"asked", "UNEARNED requested", func(s *scene) { s.ReviewRequests = append(s.ReviewRequests, bot("claude")) }}})
}

func TestAnOutsidersReviewInABotsFormIsNothing(t *testing.T) {
	s := newScene(t)
	s.thread(s.review(outsider, 70, schema.ReviewCommented, head, "<!-- autopraxis-pr-review repo=acme/shop pr=7 head={head} digest=0 -->\n# PR Review"), "It leaks.")
	if reviewers := s.result().Reviewers; len(reviewers) > 0 {
		t.Errorf("%+v", reviewers)
	}
}

func TestACheckThatWasReadInPartIsNotSaidToBeReadWithItsOutput(t *testing.T) {
	for read, want := range map[schema.Read]string{
		schema.ReadComplete: "its check, with output and annotations", schema.ReadTruncated: "its check (perhaps without its output)",
	} {
		s := newScene(t)
		s.check("github-advanced-security", "CodeQL", "success", "", "")
		s.Reads[schema.SurfaceCheckRuns] = read
		if places := s.reviewer("code-scanning").PlacesRead; places[len(places)-1] != want {
			t.Errorf("%s: got %q, want %s last", read, places, want)
		}
	}
}
