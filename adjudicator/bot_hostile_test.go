package adjudicator_test

import (
	"fmt"
	"strings"
	"testing"

	"adjudicate/adjudicator"
	"adjudicate/adjudicator/internal/bots"
	"adjudicate/adjudicator/internal/reading"
	"adjudicate/schema"
)

// saysEverywhere has a bot write one body as a review, a comment, a thread, a reply and its check.
func (s *scene) saysEverywhere(b *reading.Bot, body string) {
	login := "github-actions"
	if len(b.Logins) > 0 {
		login = b.Logins[0]
	}
	by := bot(login)
	s.reply(s.thread(s.review(by, 65, schema.ReviewCommented, head, body), body), by, 66, body)
	s.comment(by, 67, body)
	if b.Check != "" {
		s.check(login, b.Check, schema.ConclusionSuccess, "", body)
	}
}

// formsOfBots are bodies that lead far into each bot's reader.
var formsOfBots = []string{
	rabbitActionable(1, rabbitQuoted(rabbitSection("⚠️ Outside diff range comments", rabbitEntry(3, rabbitMajor, "A."))), rabbitRange(head)),
	"**Outside diff range comments (1)**\n" + rabbitList("<em>Major</em> · A · <code>a.go:3</code>", "´a.go:3´"),
	rabbitNotice("failure", "## Review failed") + rabbitClean(head) + rabbitCovers(head) + "**Merge Risk:** High\n### Failed checks (1 error)\n| A | Error |\n**Retained concerns**\n- **High:** A",
	"<!-- codex-pull-request-review-summary -->\n" + codexState(codexRun(head, "completed", "true"), codexNoRun) + "#### Blocking findings (1)\n- [A](#discussion_r2) · **High**",
	codexHeading + codexInBody(3, 1, "A") + codexTable(codexRow("Code", "Completed", head)),
	copilotOverview("Changes recommended", "1", copilotBlock("Open (1)", copilotLink("High", 2)), copilotBlock("Previously missed (1)", rabbitBlock("A", "´a.go:3´"))),
	copilotDetailed(copilotGreen, 2, 1, "### Suppressed comments (1)\n**a.go:3**\n* Nit (1 vote): A\n| a.go | Critical (1 vote): B |"),
	"## PR Reviewer Guide\n<table><tr><td><details><summary><a href='a'><strong>A</strong></a></summary></details></td></tr></table>",
	"<h3>Code Review by Qodo</h3>\n<code>🐞 Bugs (1)</code>\n<details><summary>1. A <code>🐞 Bug</code></summary></details>",
	"<h3>Greptile Summary</h3>\n<details><summary>Comments Outside Diff (1)</summary>\n1. ´a.go´, line 3\n</details>\nLast reviewed commit: {head}",
	"**Claude finished @dev-a's task**\n### Issues\n1. **High:** A\n| 🔴 Important | ´a.go:3´ | A |",
	"<!-- BUGBOT_REVIEW -->\nCursor Bugbot has reviewed your changes and found 1 potential issue.\n### A\n**High Severity**",
}

func FuzzAnyBodyFromAnyBotIsJudged(f *testing.F) {
	for _, body := range formsOfBots {
		f.Add(placeholders.Replace(body))
	}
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
	"badges":         {codexHeading, "![P1 Badge](a) A{n}\n"},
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
	for i, form := range formsOfBots {
		bodies[fmt.Sprint("form ", i)] = [2]string{"", form + "\n"}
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
