package adjudicator_test

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"adjudicate/adjudicator/internal/bots"
	"adjudicate/adjudicator/internal/description"
	"adjudicate/adjudicator/internal/reading"
)

// passingRounds gives, for each bot, files of its testdata that pass, and the line with which it rates a grave finding.
// Between them the files have each place where it writes, and a finding that a new section could be taken for a part of.
var passingRounds = map[string]struct {
	badge string
	files []string
}{
	"amazon-q":      {":stop_sign: **Logic Error**: It leaks.", []string{"messages/a-heading-that-denies.review.md"}},
	"augment":       {"**Severity: high**", []string{"messages/clean.review.md", "messages/clean-with-a-baseline.review.md"}},
	"autopraxis":    {"", []string{"messages/run-by-a-bot.review.md"}},
	"bugbot":        {"**High Severity**", []string{"messages/a-clean-check.txtar", "messages/a-clean-sentence.review.md"}},
	"claude":        {"🔴 **Important** It leaks.", []string{"managed/clean.txtar", "managed/withheld-nits.txtar"}},
	"codacy":        {"<sub>:red_circle: HIGH RISK</sub>", []string{"messages/lesser-issues.txtar", "messages/low-confidence.txtar"}},
	"code-scanning": {"", []string{"messages/no-new-alerts.txtar"}},
	"codeant":       {"**Assessment:** 🟠 ´Major´", []string{"messages/nitpicks.txtar"}},
	"coderabbit":    {"_⚠️ Potential issue_ | _🟠 Major_", []string{"sections/nitpicks.review.md", "places/a-flat-entry-with-a-shortened-title.review.md", "summary/a-completion-comment-during-its-check.txtar"}},
	"codescene":     {"", []string{"messages/passed-with-a-thread.txtar"}},
	"codex":         {"", []string{"messages/clean.comment.md", "summary/completed.comment.md", "findings/a-place-in-a-link.review.md"}},
	"copilot":       {"", []string{"layouts/classic.review.md", "overview/low.txtar"}},
	"cubic":         {"P1: It leaks.", []string{"messages/no-issues.review.md"}},
	"deepsource":    {`<img src="severity_indicator_major.svg"/>It leaks.`, []string{"messages/passed.comment.md"}},
	"devin":         {"🔴 **It leaks**", []string{"messages/no-issues-and-flags.review.md"}},
	"gemini":        {"", []string{"messages/a-review.review.md", "findings/a-counted-block-inside-an-entry.review.md"}},
	"gitar":         {"⚠️ <b>Bug:</b> It leaks", []string{"messages/approved-during-its-check.txtar"}},
	"greptile":      {`<img alt="P1" src="p1.svg"> It leaks.`, []string{"messages/a-tally.review.md", "messages/no-commit-during-its-check.txtar"}},
	"kilo":          {"**CRITICAL:** The handle leaks here.", []string{"messages/observations.txtar"}},
	"macroscope":    {"🟠 **High** ´a.go:1´", []string{"messages/clean.txtar"}},
	"pr-agent":      {"", []string{"commit/by-a-job-that-passed-around-it.txtar"}},
	"qodo":          {`<img src="high.svg" alt="Action required">`, []string{"commit/by-its-footer.comment.md"}},
	"seer":          {"<sub>Severity: HIGH</sub>", []string{"messages/passed.txtar"}},
	"sonar":         {"", []string{"messages/its-check.txtar", "messages/its-comment.txtar"}},
	"sourcery":      {"**issue (bug_risk):** It leaks.", []string{"messages/a-full-review.review.md", "findings/feedback.review.md"}},
}

func TestNoBotPassesWithAnUnreadSectionAndEachDoesWithAHarmlessOne(t *testing.T) {
	for _, b := range bots.All() {
		round, listed := passingRounds[b.Name]
		if !listed {
			t.Errorf("%s is not in passingRounds", b.Name)
		}
		for _, file := range round.files {
			posts := readSavedPosts(t, filepath.Join(folderOf(b), "testdata", file))
			for i, post := range posts {
				isMessage := post.Body != "" && (post.Kind == "review" || post.Kind == "comment")
				if isMessage || post.Kind == "check" {
					t.Run(b.Name+"/"+file+"/"+post.Kind, func(t *testing.T) { trySections(t, b, posts, i, cmp.Or(round.badge, highBadge)) })
				}
			}
		}
	}
}

// trySections adds each section to one of some posts, as a details block and under a heading.
func trySections(t *testing.T, b *reading.Bot, posts []savedPost, in int, ownBadge string) {
	for _, s := range []struct {
		title, content string
		passes         bool
	}{
		{"Held back (2)", "Two of them.", false},
		{"2 overlooked issues", "Two of them.", false},
		{"Further remarks", highBadge, false},
		{"Further remarks", ownBadge, false},
		{"Files reviewed (2)", "- a.go\n- b.go", true},
		{"Commits (2)", "- 1a1a1a1\n- 2b2b2b2", true},
		{"Context used (1)", "- The style guide", true},
		{"Resolved since last review (1)", highBadge, true},
	} {
		forms := []string{folded(s.title, s.content)}
		if !slices.Contains(b.FreeHeadings, description.Place(posts[in].Kind)) {
			forms = append(forms, "### "+s.title+"\n\n"+s.content)
		}
		for _, form := range forms {
			if got := outcomeWithSection(t, b, posts, in, form); strings.HasPrefix(got, "EARNED_PASS") != s.passes {
				t.Errorf("with %q: %s", form, got)
			}
		}
	}
}

func outcomeWithSection(t *testing.T, b *reading.Bot, posts []savedPost, in int, section string) string {
	t.Helper()
	s := newScene(t)
	for i, post := range posts {
		if i == in {
			post.Body = strings.TrimLeft(post.Body+"\n\n"+section, "\n")
		}
		s.addSaved(b, post)
	}
	return s.outcomeOf(b.Name)
}

func TestAReviewInAnUnknownFormTakesBackOnlyAnOlderPass(t *testing.T) {
	for _, b := range bots.All() {
		// Under a shared login such a review is not the bot's, and the managed review of Claude may say anything beside its check.
		if b.Shared || len(b.Logins) == 0 || b.Name == "claude" {
			continue
		}
		for at, want := range map[int]string{61: "EARNED_PASS", 90: "UNEARNED unrecognized"} {
			s := savedScene(t, b, filepath.Join(folderOf(b), "testdata", passingRounds[b.Name].files[0]))
			s.addSaved(b, savedPost{Kind: "review", Minute: at, Body: "## Second look\n\nTwo checkouts can spend one balance."})
			if got := s.outcomeOf(b.Name); !strings.HasPrefix(got, want) {
				t.Errorf("%s, at minute %d: got %s, want %s", b.Name, at, got, want)
			}
		}
	}
}
