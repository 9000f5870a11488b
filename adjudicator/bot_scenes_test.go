package adjudicator_test

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"
	"testing"

	"adjudicate/schema"
)

var actionsAccount = bot("github-actions")

// remarks adds a commented review of the head, with a thread for each further body.
// The threads stand at cart/total.go:42, 43 and so on.
func (s *scene) remarks(by *schema.Actor, body string, threads ...string) *schema.Review {
	return s.remarksOn(head, by, body, threads...)
}

// remarksOn is remarks for either commit: at minute 5 for the first, and at minute 65 for the head.
func (s *scene) remarksOn(commit string, by *schema.Actor, body string, threads ...string) *schema.Review {
	at := 65
	if commit == first {
		at = 5
	}
	review := s.review(by, at, schema.ReviewCommented, commit, body)
	for i, text := range threads {
		s.thread(review, text).Line += i
	}
	return review
}

// saying is an example in which an account leaves one comment after the push.
func saying(name, want string, by *schema.Actor, body string) example {
	return example{name, want, func(s *scene) { s.comment(by, 65, body) }}
}

// remarking is an example in which an account leaves one review of the head.
func remarking(name, want string, by *schema.Actor, body string, threads ...string) example {
	return example{name, want, func(s *scene) { s.remarks(by, body, threads...) }}
}

// testBotInAnyLineEnding runs each example as it is written, and again with CRLF in every text.
func testBotInAnyLineEnding(t *testing.T, name string, examples []example) {
	t.Helper()
	all := slices.Clone(examples)
	for _, e := range examples {
		all = append(all, example{e.name + ", with CRLF", e.want, func(s *scene) {
			e.build(s)
			s.useCRLF()
		}})
	}
	testReviewer(t, name, all)
}

func (s *scene) useCRLF() {
	texts := []*string{&s.PullRequest.Body}
	for i := range s.Reviews {
		texts = append(texts, &s.Reviews[i].Body)
	}
	for i := range s.Comments {
		texts = append(texts, &s.Comments[i].Body)
	}
	for _, thread := range s.Threads {
		for i := range thread.Comments {
			texts = append(texts, &thread.Comments[i].Body)
		}
	}
	for i := range s.CheckRuns {
		texts = append(texts, &s.CheckRuns[i].Summary, &s.CheckRuns[i].Text)
	}
	for _, text := range texts {
		*text = strings.ReplaceAll(*text, "\n", "\r\n")
	}
}

// linkToLines is a link to lines of a changed file, such as "R40-R42".
func linkToLines(path, lines string) string {
	return fmt.Sprintf("%s/files#diff-%x%s", pull, sha256.Sum256([]byte(path)), lines)
}

// wantListing checks where a reviewer's findings stand and what they are called, as in "cart/total.go:42 thread: Title".
func (s *scene) wantListing(name string, want ...string) {
	s.t.Helper()
	var got []string
	for _, f := range s.reviewer(name).Findings {
		got = append(got, fmt.Sprintf("%s:%d %s: %s", f.Path, f.Line, f.Place, f.Title))
	}
	if !slices.Equal(got, want) {
		s.t.Errorf("got  %q\nwant %q", got, want)
	}
}

// lastFindingAfter gives a reviewer's last finding in a scene with only one comment.
func lastFindingAfter(t *testing.T, name string, by *schema.Actor, body string) schema.Finding {
	t.Helper()
	s := newScene(t)
	s.comment(by, 65, body)
	findings := s.reviewer(name).Findings
	if len(findings) == 0 {
		t.Fatalf("no finding in %q", body)
	}
	return findings[len(findings)-1]
}

// wantSameFinding checks that an edit of a comment leaves the id and revision of its last finding alone.
func wantSameFinding(t *testing.T, name string, by *schema.Actor, before, after string) {
	t.Helper()
	a, b := lastFindingAfter(t, name, by, before), lastFindingAfter(t, name, by, after)
	if a.ID != b.ID || a.Revision != b.Revision {
		t.Errorf("%s (%q) became %s (%q)", a.ID, a.Text, b.ID, b.Text)
	}
}

// FuzzNoTwoFindingsShareAnID gives one text to each bot, in every place where it writes.
func FuzzNoTwoFindingsShareAnID(f *testing.F) {
	for _, seed := range []string{
		prAgentGuide(prAgentSecurity, prAgentFocus(prAgentRounding, prAgentRounding)) + prAgentState(prAgentFullRun, prAgentRecord("ACTIVE", "A")),
		"## PR Code Suggestions\n" + prAgentSuggests("A", 9, "High"),
		qodoResult(qodoHigh + qodoEntry(1, qodoFixed) + qodoEntry(2, qodoGuard)),
		greptileOpening + greptileListed + greptileFooter,
		bugbotFoundOne + bugbotOldEntry,
		geminiReview + geminiFolded + "### a.go (1)\n![low](x)",
		claudeFinished + claudeTable + "| Nit | a.go:1 | A |" + claudeCounts(1),
		sourceryOneIssue + "**Security issues**:\n- A\n" + sourceryAssessment + "Blocking findings: `a.go:1`",
		devinClean + devinThread(`"kind": "bug"`, "🔴 **A**"),
		cubicReview("2 issues found", cubicViolation("42", "P1: A")),
		autopraxisReview("block", autopraxisItem("nit", "a.go:1", "no")) + "- settled: a.go:1",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		s := newScene(t)
		for _, by := range []*schema.Actor{actionsAccount, qodoBot, greptileBot, cursorBot, geminiBot, claudeBot, sourceryBot, devinBot, cubicBot} {
			s.remarks(by, text, text)
			s.comment(by, 66, text)
		}
		s.claudeCheck("", text)
		s.greptileCheck(schema.ConclusionSuccess, text)
		s.bugbotCheck(schema.ConclusionSuccess, text)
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
