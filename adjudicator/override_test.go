package adjudicator_test

import (
	"testing"

	"adjudicate/schema"
)

func TestWhoMayOverride(t *testing.T) {
	said := func(by *schema.Actor, body string, then ...func(*scene, *schema.Comment)) func(*scene) {
		return func(s *scene) {
			comment := s.comment(by, 70, body)
			for _, change := range then {
				change(s, comment)
			}
		}
	}
	const command = "/merge-anyway {head} Checkout is down."
	testExamples(t, []example{
		{"a maintainer", "maintainer: Checkout is down.", said(maintainer, command+"\nMore.")},
		{"with a dash before the reason", "maintainer: Checkout is down.", said(maintainer, "/merge-anyway {head} - Checkout is down.")},
		{"with only a dash", "", said(maintainer, "/merge-anyway {head} —")},
		{"the author", "", said(author, command)},
		{"an outsider", "", said(outsider, command)},
		{"a bot", "", said(bot("helper"), command)},
		{"for another commit", "", said(maintainer, "/merge-anyway {first} Checkout is down.")},
		{"with no commit", "", said(maintainer, "/merge-anyway")},
		{"with a hidden reason", "", said(maintainer, "/merge-anyway {head} <!-- why -->")},
		{"under a longer command", "", said(maintainer, "/merge-anyway-later {head} Checkout is down.")},
		{"last edited by another", "", said(maintainer, command, func(_ *scene, c *schema.Comment) { c.EditedAt, c.Editor = minute(80), author })},
		{"once edited by another", "", said(maintainer, "Wait.", func(_ *scene, c *schema.Comment) {
			edit(&c.Text, c.CreatedAt, author, 75, command)
			edit(&c.Text, c.CreatedAt, maintainer, 80, command+"\n")
		})},
		{"after the merge", "late maintainer: Checkout is down.", said(maintainer, command, func(s *scene, _ *schema.Comment) { s.mergeAt(65) })},
		{"edited in after the merge", "late maintainer: Checkout is down.", said(maintainer, "Wait.", func(s *scene, c *schema.Comment) {
			s.mergeAt(75)
			edit(&c.Text, c.CreatedAt, maintainer, 80, command)
		})},
	}, func(s *scene) string {
		o := s.result().Override
		if o == nil {
			return ""
		}
		return map[bool]string{true: "late "}[o.Late] + o.By + ": " + o.Reason
	})
}
