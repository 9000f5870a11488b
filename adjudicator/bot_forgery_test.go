package adjudicator_test

import (
	"strings"
	"testing"

	"adjudicate/adjudicator/internal/bots"
	"adjudicate/schema"
)

// inMessagesAlone leaves a scene its reviews, comments and threads, and changes each. No review approves, so only words can earn.
func inMessagesAlone(change func(*schema.Text)) func(*scene) {
	return func(s *scene) {
		s.CheckRuns, s.Statuses, s.PullRequest.Reactions, s.PullRequest.Body = s.CheckRuns[:0], s.Statuses[:0], nil, ""
		for i := range s.Reviews {
			s.Reviews[i].State = schema.ReviewCommented
		}
		for _, text := range s.texts() {
			text.Edits = nil
			change(text)
		}
	}
}

// spoilers each turn any scene into one in which no bot has earned a pass.
var spoilers = map[string]func(*scene){
	"the author wrote it":            inMessagesAlone(func(text *schema.Text) { text.Author, text.Editor = author, nil }),
	"the author edited it":           inMessagesAlone(func(text *schema.Text) { text.EditedAt, text.Editor = minute(95), author }),
	"it may be from after the merge": merged(inMessagesAlone(func(text *schema.Text) { text.EditedAt = minute(110) })),
	"it is in a fence": all(func(s *scene) { s.Threads = s.Threads[:0] },
		inMessagesAlone(func(text *schema.Text) { text.Body = "~~~~~~~~\n" + text.Body + "\n~~~~~~~~" })),
	"it was dismissed": all(inMessagesAlone(func(*schema.Text) {}), func(s *scene) {
		s.Comments = s.Comments[:0]
		for i := range s.Reviews {
			s.Reviews[i].State = schema.ReviewDismissed
		}
	}),
	"a commit was pushed since": func(s *scene) {
		s.CheckRuns, s.Statuses = s.CheckRuns[:0], s.Statuses[:0]
		s.Commits = append(s.Commits, schema.Commit{SHA: middle, CommittedAt: minute(300), Author: author})
		s.PullRequest.HeadSHA, s.PullRequest.HeadPushedAt = middle, minute(301)
	},
	"the base was changed since": func(s *scene) {
		s.Events = append(s.Events, schema.Event{Type: schema.EventBaseChanged, At: minute(300)})
	},
	"another app published its check": checksAloneFrom(schema.App{Slug: "other", ID: 5}, bot("other")),
	"the author set its status":       checksAloneFrom(schema.App{ID: 5}, author),
}

func checksAloneFrom(app schema.App, creator *schema.Actor) func(*scene) {
	return func(s *scene) {
		s.Reviews, s.Comments, s.Threads, s.PullRequest.Reactions, s.PullRequest.Body = s.Reviews[:0], s.Comments[:0], s.Threads[:0], nil, ""
		for i := range s.CheckRuns {
			s.CheckRuns[i].App = &app
		}
		for i := range s.Statuses {
			s.Statuses[i].Creator = creator
		}
	}
}

func TestNoSavedMessageEarnsOnceItIsSpoilt(t *testing.T) {
	for _, b := range bots.All() {
		for _, path := range savedFiles(t, b) {
			for name, spoil := range spoilers {
				s := savedScene(t, b, path)
				spoil(s)
				if got := s.outcomeOf(b.Name); strings.HasPrefix(got, "EARNED_PASS") {
					t.Errorf("%s gives %s although %s", path, got, name)
				}
			}
		}
	}
}

func TestWhoElseMayPublishABotsCheck(t *testing.T) {
	const silent = "UNEARNED silent"
	listed := func(name string, build func(*scene)) func(*scene) {
		return all(withPolicy("reviewers: [{name: "+name+"}]"), build)
	}
	status := func(by *schema.Actor, name string) func(*scene) {
		return func(s *scene) { s.status(by, 70, name, schema.StatusSuccess, "") }
	}
	run := func(app *schema.App, name string) func(*scene) {
		return func(s *scene) { s.check("", name, "success", "", "").App = app }
	}
	const seers = "Seer Code Review"
	testReviewer(t, "seer", []example{
		{"a run with no app", "EARNED_PASS", listed("seer", run(nil, seers))},
		{"a status with no creator", "EARNED_PASS", listed("seer", status(nil, seers))},
		{"no workflow, by a run", silent, listed("seer", run(&schema.App{Slug: "github-actions"}, seers))},
		{"no workflow, by a status", silent, listed("seer", status(actionsBot, seers))},
	})
	testReviewer(t, "pr-agent", []example{
		{"a workflow, for a bot that runs in one", "UNEARNED green_only", listed("pr-agent", status(actionsBot, "pr-agent"))},
		{"the same, by the id of its app", "UNEARNED green_only", listed("pr-agent", run(&schema.App{ID: 15368}, "pr-agent"))},
		{"no user of that name", silent, listed("pr-agent", status(&schema.Actor{Login: "github-actions", Type: schema.ActorUser}, "pr-agent"))},
		{"no other bot", silent, listed("pr-agent", status(acme, "pr-agent"))},
		{"no other app", silent, listed("pr-agent", run(&schema.App{Slug: "other"}, "pr-agent"))},
	})
	testReviewer(t, "deepsource", []example{
		{"another of its own checks is not its review", silent, listed("deepsource", status(bot("deepsource-io"), "Coverage of the whole project"))},
	})
}

func TestABotThatEchoesAFormIsNotItsOwner(t *testing.T) {
	testReviewer(t, "pr-agent", []example{{"a bot that only reviews", "absent", commented(rabbit, 70, cleanGuide)}})
}
