package adjudicator_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"adjudicate/adjudicator"
	"adjudicate/adjudicator/internal/bots"
	"adjudicate/adjudicator/internal/reading"
	"adjudicate/schema"
)

// saysEverywhere has a bot write one body as a review, a comment, a thread, a reply and its check.
func (s *scene) saysEverywhere(b *reading.Bot, body string) {
	login := loginOf(b)
	by := bot(login)
	s.reply(s.thread(s.review(by, 65, schema.ReviewCommented, head, body), body), by, 66, body)
	s.comment(by, 67, body)
	if b.Check != "" {
		s.check(login, b.Check, schema.ConclusionSuccess, "", body)
	}
}

// longestMessages gives the longest message in each folder of the bots' testdata. They lead far into each bot's code.
func longestMessages(tb testing.TB) map[string]string {
	tb.Helper()
	longest := map[string]string{}
	for _, b := range bots.All() {
		for _, path := range savedFiles(tb, b) {
			folder := b.Name + " " + filepath.Base(filepath.Dir(path))
			for _, post := range readSavedPosts(tb, path) {
				if body := placeholders.Replace(post.Body); len(body) > len(longest[folder]) {
					longest[folder] = body
				}
			}
		}
	}
	return longest
}

func addSavedMessages(f *testing.F) {
	for _, body := range longestMessages(f) {
		f.Add(body)
	}
}

func FuzzAnyBodyFromAnyBotIsJudged(f *testing.F) {
	addSavedMessages(f)
	f.Fuzz(func(t *testing.T, body string) {
		s := newScene(t)
		for _, b := range bots.All() {
			s.saysEverywhere(b, strings.ToValidUTF8(body, ""))
		}
		for _, r := range s.result().Reviewers {
			if r.Verdict == schema.EarnedPass && (r.Marker == nil || r.BlockingOpen > 0) {
				t.Errorf("%s earns with no marker, or with an open finding", r.Name)
			}
			for _, finding := range r.Findings {
				if finding.Title == "" || finding.Severity == "" {
					t.Errorf("%s has a finding with no title or severity: %+v", r.Name, finding)
				}
			}
		}
	})
}

// hostileBodies are an opening and a piece to repeat, in which {n} counts up.
var hostileBodies = map[string][2]string{
	"links":          {"", "[a]("},
	"brackets":       {"", strings.Repeat("[", 999) + "](a)"},
	"angles":         {"", "<"},
	"open tags":      {"", "<b "},
	"backticks":      {"", "´ ´´ ´´´ <a"},
	"comments":       {"", "<!--\n"},
	"nested blocks":  {"", "<details><summary>A (1)</summary>"},
	"summaries":      {"", "<summary>Nitpick comments (1)</summary>\n"},
	"faulty fences":  {"<details>\n", "´´´\n---\n ´´´a\n**a**\n"},
	"short lines":    {"", "a\n"},
	"headings":       {"", "### Findings\n- a\n"},
	"bold titles":    {"", "**Previously missed (1)**\nFiles reviewed: 1/1\n**A comments (1)**\n"},
	"unknown blocks": {"", "<details><summary>A{n} (1)</summary></details>\n"},
	"entries":        {"<details><summary>Nitpick comments (1)</summary>\n", "´{n}´: **A**\n<!-- cr-comment:{n} -->\n"},
	"places":         {"### Suppressed comments (1)\n", "**a.go:{n}**\n* A\n"},
	"badges":         {"### Codex Review\n\n", "![P1 Badge](a) A{n}\n"},
	"votes":          {"", "Nit (1 vote): {n} "},
	"thread links":   {"**1 open finding**\n", "- [A](#discussion_r{n})\n"},
}

func repeatTo(size int, opening, piece string) string {
	var body strings.Builder
	body.WriteString(opening)
	for n := 1; body.Len() < size; n++ {
		body.WriteString(strings.ReplaceAll(piece, "{n}", fmt.Sprint(n)))
	}
	return body.String()
}

// BenchmarkHostileBody shows that time grows in step with the input: both sizes have about the same MB/s.
func BenchmarkHostileBody(b *testing.B) {
	bodies := map[string][2]string{}
	for name, body := range hostileBodies {
		bodies[name] = body
	}
	for name, form := range longestMessages(b) {
		bodies[name] = [2]string{"", form + "\n"}
	}
	for name, body := range bodies {
		for _, size := range []int{32 << 10, 256 << 10} {
			b.Run(fmt.Sprintf("%s/%dKiB", name, size>>10), func(b *testing.B) {
				s := newScene(nil)
				for _, reviewer := range bots.All() {
					s.saysEverywhere(reviewer, repeatTo(size, body[0], body[1]))
				}
				b.SetBytes(int64(size * (4*len(s.Reviews) + len(s.CheckRuns))))
				for b.Loop() {
					if _, err := adjudicator.Adjudicate(&s.Snapshot, nil); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}

// FuzzNoTwoFindingsShareAnID gives one text to each bot, in every place where it writes.
func FuzzNoTwoFindingsShareAnID(f *testing.F) {
	addSavedMessages(f)
	f.Fuzz(func(t *testing.T, text string) {
		s := newScene(t)
		for _, b := range bots.All() {
			s.saysEverywhere(b, text)
		}
		seen := map[string]bool{}
		for _, reviewer := range s.result().Reviewers {
			for _, finding := range reviewer.Findings {
				if seen[finding.ID] {
					t.Errorf("%s stands twice", finding.ID)
				}
				seen[finding.ID] = true
			}
		}
	})
}
