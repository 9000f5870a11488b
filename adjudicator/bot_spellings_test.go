package adjudicator_test

import (
	"fmt"
	"strings"
	"testing"

	"adjudicate/schema"
)

// reviewBy is a commented review of the head, with the threads that it opens.
func reviewBy(by *schema.Actor, body string, threads ...string) func(*scene) {
	return reviewAt(by, 70, head, body, threads...)
}

func reviewAt(by *schema.Actor, at int, commit, body string, threads ...string) func(*scene) {
	return func(s *scene) {
		review := s.review(by, at, schema.ReviewCommented, commit, body)
		for _, thread := range threads {
			s.thread(review, thread)
		}
	}
}

func commentAt(by *schema.Actor, at int, body string) func(*scene) {
	return func(s *scene) { s.comment(by, at, body) }
}

func inOrder(steps ...func(*scene)) func(*scene) {
	return func(s *scene) {
		for _, step := range steps {
			step(s)
		}
	}
}

// rewrite changes every body in a scene.
func (s *scene) rewrite(change func(string) string) {
	for i := range s.Reviews {
		s.Reviews[i].Body = change(s.Reviews[i].Body)
	}
	for i := range s.Comments {
		s.Comments[i].Body = change(s.Comments[i].Body)
	}
	for _, thread := range s.Threads {
		for i := range thread.Comments {
			thread.Comments[i].Body = change(thread.Comments[i].Body)
		}
	}
}

// testEverySpelling runs the examples as they are, and in each form that means the same.
func testEverySpelling(t *testing.T, reviewer string, examples []example) {
	t.Helper()
	for name, changes := range map[string][]string{
		"as written":     nil,
		"CRLF":           {"\n", "\r\n"},
		"no blank lines": {"\n\n", "\n"},
		"wrapped":        {"</summary><blockquote>\n", "</summary><blockquote><dl><dd>\n", "</blockquote></details>", "</dd></dl></blockquote></details>"},
		"a code page": {
			"✅", "Ô£à", "⚠️", "ÔÜá´©Å", "🟠", "\u00adƒƒá", "🟡", "\u00adƒƒí", "🔴", "\u00adƒö┤", "🧹", "\u00adƒº╣", "💡", "\u00adƒÆí", "🟢", "\u00adƒƒó", "🔵", "\u00adƒöÁ", "·", "┬À",
		},
	} {
		t.Run(name, func(t *testing.T) {
			testExamples(t, examples, func(s *scene) string {
				s.rewrite(strings.NewReplacer(changes...).Replace)
				return s.outcomeOf(reviewer)
			})
		})
	}
}

// testFindingPlaces checks where each finding stands and what it is called, as in "cart/total.go:42 Round once.".
func testFindingPlaces(t *testing.T, reviewer string, examples []example) {
	t.Helper()
	testExamples(t, examples, func(s *scene) string {
		var lines []string
		for _, f := range s.reviewer(reviewer).Findings {
			lines = append(lines, fmt.Sprintf("%s:%d %s", f.Path, f.Line, f.Title))
		}
		return strings.Join(lines, " | ")
	})
}

// testCaveats checks what a reviewer's pass comes with.
func testCaveats(t *testing.T, reviewer string, examples []example) {
	t.Helper()
	testExamples(t, examples, func(s *scene) string { return strings.Join(s.reviewer(reviewer).Caveats, " | ") })
}
