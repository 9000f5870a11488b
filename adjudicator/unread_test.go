package adjudicator_test

import (
	"strings"
	"testing"

	"adjudicate/adjudicator/internal/bots"
	"adjudicate/schema"
)

const highBadge = "![high](high.svg) Two coupons take the total below zero."

func folded(title, content string) string {
	return "<details>\n<summary>" + title + "</summary>\n\n" + content + "\n\n</details>\n\n"
}

func (s *scene) shortfallsOf(reviewer string) string {
	var titles []string
	for _, f := range s.reviewer(reviewer).Shortfalls {
		titles = append(titles, f.Title)
	}
	return strings.Join(titles, " | ")
}

func TestASectionThatShowsFindingsAndGivesNoneIsAShortfall(t *testing.T) {
	for section, want := range map[string]string{
		folded("Held back (2)", "Two of them."):                                  `2 declared, 0 found: section "held back"`,
		folded("Held back: 2", "Two of them."):                                   `2 declared, 0 found: section "held back"`,
		folded("3 held back", "Three of them."):                                  `3 declared, 0 found: section "held back"`,
		folded("<b>1 overlooked issue</b>", folded(highBadge, "Clamp it.")):      `1 declared, 0 found: section "overlooked issue"`,
		folded("Findings in unchanged files (1)", "One."):                        `1 declared, 0 found: section "findings in unchanged files"`,
		folded("New since the last review (1)", "One."):                          `1 declared, 0 found: section "new since the last review"`,
		folded("Outside the changed lines (1)", "One."):                          `1 declared, 0 found: section "outside the changed lines"`,
		folded("Review comments (1)", "One."):                                    `1 declared, 0 found: section "review comments"`,
		folded("Not yet addressed (1)", "One."):                                  `1 declared, 0 found: section "not yet addressed"`,
		folded("Further remarks", highBadge):                                     `1 declared, 0 found: section "further remarks"`,
		folded("Further remarks", "- 🟠 **Major**: it leaks.\n- P2: it is slow."): `2 declared, 0 found: section "further remarks"`,
		folded("Further remarks", "**High Severity**"):                           `1 declared, 0 found: section "further remarks"`,
		folded("Files reviewed (2)", highBadge):                                  `1 declared, 0 found: section "files reviewed (2)"`,
		folded("![high](high.svg) A fixed buffer", "It overflows."):              `1 declared, 0 found: section "a fixed buffer"`,
		folded("Details", "### Set aside (1)\n\nOne."):                           `1 declared, 0 found: section "set aside"`,
		"### 2 more problems\n\nTwo.":                                            `2 declared, 0 found: section "more problems"`,
		folded("Also: 1 bug, 2 nits", "Three."):                                  `3 declared, 0 found: section "also: 1 bug, 2 nits"`,
		"### All checks passed\n\n" + folded("More", highBadge):                  `1 declared, 0 found: section "more"`,
		"**4 hidden findings**":                                                  `4 declared, 0 found: section "hidden findings"`,
		highBadge:                                                                `1 declared, 0 found: section "code review"`,
		"### Resolved\n\n" + folded("Held back (1)", "One."):                     `1 declared, 0 found: section "held back"`,
		folded("Left (1)", "A.") + folded("Left (1)", "B."):                      `1 declared, 0 found: section "left" | 1 declared, 0 found: section "left" 2`,

		folded("Held back (0)", "None."):                                    "",
		folded("Files with comments (2)", "Two."):                           "",
		folded("Changed files (3)", folded("Bug fixes (2)", "Two.")):        "",
		folded("Overview (3 files)", "Three."):                              "",
		folded("Changes since the last review (2)", "Two."):                 "",
		"### Bug fixes (2)\n\n### New features (3)":                         "",
		folded("Review details", folded("Code graph analysis (2)", "Two.")): "",
		folded("What changed in this PR", "### Storage (2)"):                "",
		folded("2 commits", "Two."):                                         "",
		folded("Context used (4)", "Four."):                                 "",
		folded("Possibly related issues (2)", "Two."):                       "",
		folded("Resolved since last review (1)", highBadge):                 "",
		folded("No longer relevant (1)", highBadge):                         "",
		folded("Prompt for agents (all 1 issues)", highBadge):               "",
		"### Fixed findings\n\n" + folded(highBadge, "Clamped."):            "",
		"It fixes 2 issues (3), and closes 4 bugs.":                         "",
		"### Option: 2\n\n### 404 pages\n\n### Plans (2026)":                "",
		"### Phase 2 error handling\n\n### 404 errors":                      "",
		"* **Minor**: the docs are reworded.":                               "",
		"**Merge risk:** ![high](high.svg)":                                 "",
		"´´´\n" + folded("Held back (1)", highBadge) + "´´´":                "",
	} {
		s := newScene(t)
		s.review(bot("gemini-code-assist"), 65, schema.ReviewCommented, head, "## Code Review\n\nIt rounds once.\n\n"+section)
		if got := s.shortfallsOf("gemini"); got != want {
			t.Errorf("%q:\ngot  %s\nwant %s", section, got, want)
		}
	}
}

func TestEveryBotIsHeldToItsSections(t *testing.T) {
	for _, b := range bots.All() {
		if b.KnownByForm() && (b.Shared || len(b.Logins) == 0) {
			continue // a review in no known form is not theirs
		}
		s := newScene(t)
		s.review(bot(loginOf(b)), 65, schema.ReviewCommented, head, "Done.\n\n"+folded("Held back (1)", "One."))
		if got := s.shortfallsOf(b.Name); !strings.HasPrefix(got, "1 declared, 0 found") || strings.Contains(got, "|") {
			t.Errorf("%s has the shortfalls %q", b.Name, got)
		}
	}
}

func TestWhereSectionsAreLookedFor(t *testing.T) {
	gemini := bot("gemini-code-assist")
	clean := func(s *scene) *schema.Review {
		return s.review(gemini, 65, schema.ReviewCommented, head, "## Code Review")
	}
	listing := func(line string) func(*scene) {
		return func(s *scene) {
			s.thread(clean(s), "![low](low.svg)\n\nName the coupon.")
			s.comment(gemini, 66, folded("Notes (1)", line))
		}
	}
	testReviewer(t, "gemini", []example{
		{"in a review of an earlier commit", "UNEARNED count_mismatch", func(s *scene) {
			s.review(gemini, 5, schema.ReviewCommented, first, "## Code Review\n\n"+folded("Held back (1)", "One."))
			clean(s)
		}},
		{"not under the headings of an answer", "EARNED_PASS", func(s *scene) {
			clean(s)
			s.comment(gemini, 70, "You asked what is left.\n\n### Open issues (2)\n\n"+highBadge)
		}},
		{"not in a summary of the change", "EARNED_PASS", func(s *scene) {
			clean(s)
			s.comment(gemini, 62, "## Summary of Changes\n\n"+folded("Highlights (3)", "Three."))
		}},
		{"not where threads are missing", "UNEARNED incomplete", func(s *scene) {
			clean(s).Body += "\n\n" + folded("Held back (1)", "One.")
			s.Reads[schema.SurfaceThreads] = schema.ReadNotRead
		}},
		{"a list of something else", "UNEARNED count_mismatch [nit/open]", listing("- Clamp the total.")},
		{"a list of its threads by title", "EARNED_PASS [nit/open]", listing("- ![low](low.svg) Name the coupon")},
		{"a list of its threads by link", "EARNED_PASS [nit/open]", listing("- [The error](#discussion_r2)")},
	})
	const result = "**Final Result:** Bugbot completed review - no issues found!\n\n"
	testReviewer(t, "bugbot", []example{
		{"in its check", "UNEARNED count_mismatch", func(s *scene) {
			s.check("cursor", "Cursor Bugbot", "success", "", result+folded("Held back (1)", "One."))
		}},
		{"not in a run that was replaced", "EARNED_PASS", func(s *scene) {
			s.check("cursor", "Cursor Bugbot", "success", "", result+folded("Held back (1)", "One."))
			s.check("cursor", "Cursor Bugbot", "success", "", result)
		}},
	})
	const block = "<!-- greptile_comment -->\n<h3>Greptile Summary</h3>\n\nLast reviewed commit: {head}\n\n"
	describe := func(body string) func(*scene) {
		return func(s *scene) { edit(&s.PullRequest.Text, minute(0), bot("greptile-apps"), 65, body) }
	}
	testReviewer(t, "greptile", []example{
		{"in its block of the description", "UNEARNED count_mismatch", describe(block + folded("Held back (1)", "One."))},
		{"not in the author's part", "EARNED_PASS", describe(folded("To do (1)", "A.") + block + "<!-- /greptile_comment -->\n" + folded("Bugs (1)", "B."))},
	})
	testReviewer(t, "claude", []example{
		{"not in free prose", "UNEARNED inconclusive", func(s *scene) {
			s.check("github-actions", "claude-review", "success", "", "")
			s.comment(bot("claude"), 65, "It reads well.\n\n"+folded("Small things (2)", "Two."))
		}},
	})
}
