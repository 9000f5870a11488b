package adjudicator_test

import (
	"testing"

	"adjudicate/schema"
)

func TestAnExemptionEndsWhenAnotherPushes(t *testing.T) {
	exempt := func(build func(*scene)) func(*scene) {
		return func(s *scene) { s.policy("exempt: {authors: [dev-a]}"); build(s) }
	}
	updated := func(letter string, merges ...string) func(*scene) {
		return exempt(func(s *scene) {
			s.Commits[1].Author = maintainer
			s.withParents(merges...)
			s.change("a", first)
			s.change(letter, head)
		})
	}
	const ended = "DO_NOT_MERGE no_reviewer"
	testPullRequest(t, []example{
		{"an update that keeps the change", "MERGE_OK", updated("a", head)},
		{"an update that alters it", ended, updated("b", head)},
		{"another's commit that keeps it", ended, updated("a")},
		{"the author's own push", "MERGE_OK", exempt(func(s *scene) { s.push(schema.EventPushed, author, 60, first, head) })},
		{"a list of commits without the head", ended, exempt(func(s *scene) { s.Commits = s.Commits[:1] })},
		{"a push under the author's name", ended, exempt(func(s *scene) { s.push(schema.EventPushed, maintainer, 60, first, head) })},
		{"a rebase by another", "MERGE_OK", exempt(func(s *scene) { s.forcePush(maintainer, 60, dropped, head); s.change("a", dropped, head) })},
		{"the author's force-push since", "MERGE_OK", exempt(func(s *scene) { s.forcePush(maintainer, 30, first, dropped); s.forcePush(author, 60, dropped, head) })},
		{"the author's ordinary push since", ended, exempt(func(s *scene) {
			s.forcePush(maintainer, 30, dropped, first)
			s.push(schema.EventPushed, author, 60, first, head)
		})},
		{"an update, with events that were not read", "DO_NOT_MERGE incomplete", all(updated("a", head), func(s *scene) { s.Reads[schema.SurfaceEvents] = schema.ReadFailed })},
		{"a push of which no commit is known", ended, exempt(func(s *scene) { s.push(schema.EventPushed, maintainer, 60, "", "") })},
		{"events that were not read", "DO_NOT_MERGE incomplete", exempt(func(s *scene) { s.Reads[schema.SurfaceEvents] = schema.ReadFailed })},
	})
}

func TestAnExemptAuthorNeedsTheWholeListOfCommits(t *testing.T) {
	read := func(how schema.Read) func(*scene) {
		return func(s *scene) {
			s.policy("exempt: {authors: [dev-a]}")
			s.Reads[schema.SurfaceCommits] = how
		}
	}
	testPullRequest(t, []example{
		{"complete", "MERGE_OK", read(schema.ReadComplete)},
		{"truncated", "DO_NOT_MERGE no_reviewer", read(schema.ReadTruncated)},
	})
}
