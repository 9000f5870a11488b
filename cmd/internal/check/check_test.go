package check

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"adjudicate/adjudicator"
	"adjudicate/cmd/internal/ack"
	"adjudicate/cmd/internal/findings"
	"adjudicate/cmd/internal/ledger"
	"adjudicate/cmd/internal/posts"
	"adjudicate/cmd/internal/render"
	"adjudicate/cmd/internal/render/rendertest"
	"adjudicate/schema"
)

const verdictHead = "9e107d9d372bb6826bd81d3542a419d6c0ffee00"

// reportOf has the text in every untrusted member, so many reviewers and holds, and so many
// findings for each reviewer.
func reportOf(text string, reviewers, findings int) Report {
	address := "https://github.com/acme/shop/pull/7#" + text
	finding := schema.Finding{
		ID: "0a1b2c3d", Reviewer: text, Severity: schema.SeverityMajor, Title: text, Path: text, URL: address, Place: text,
		Status: schema.FindingOpen, Blocking: true, Why: text, Response: &schema.Response{By: "dev-a", Text: text, URL: address},
		AcceptedBy: text, Objection: &schema.Response{By: text, Text: text, URL: address},
	}
	many := slices.Repeat([]schema.Finding{finding}, findings)
	marker := &schema.Marker{Quote: text, URL: address, Commit: verdictHead, CarriedOver: true}
	result := schema.Result{
		Repo: "acme/reviews", Number: 7, HeadSHA: verdictHead, State: schema.StateOpen, Title: text, Verdict: schema.DoNotMerge,
		ApprovedBy: []string{text}, Exempt: &schema.Exemption{Rule: schema.ExemptByPaths, Detail: text},
		Author: text, Override: &schema.Override{By: text, Reason: text, URL: address},
		LateFindings: many, OtherFindings: many, Caveats: []string{text},
		Policy:   schema.PolicyUsed{Source: schema.PolicyFromFile, Path: text, Expect: []string{text}},
		Snapshot: &schema.FileRef{Path: text, SHA256: "abc"},
	}
	var rows []ledger.Row
	for i := range reviewers {
		name := fmt.Sprint(text, i)
		result.Reviewers = append(result.Reviewers, schema.ReviewerResult{
			Name: name, Verdict: schema.Blocked, Required: true, Marker: marker, LastReviewed: marker, AttestedBy: text,
			Reasons: []schema.Reason{
				{Cause: schema.CauseOpenFindings, Detail: text, NextStep: "Settle them."},
				{Cause: schema.CauseRefused, Detail: name, Quote: text, URL: address, NextStep: text, Ask: "@codex review", PolicyLine: text, SetUp: text},
			},
			Check:    &schema.ReviewerCheck{Name: text, Status: schema.RunStatus(text), Conclusion: schema.Conclusion(text), URL: address},
			Review:   &schema.ReviewerReview{State: schema.ReviewCommented, URL: address, DismissedBy: text},
			Findings: many, FindingsTotal: findings, BlockingOpen: findings, PlacesRead: []string{text}, Caveats: []string{text},
			SetAside: []schema.SetAside{{Quote: text, URL: address, Why: text}},
		})
		result.Holds = append(result.Holds, schema.Hold{Cause: schema.CauseCheckFailed, Subject: name, Detail: text, URL: address, NextStep: text})
		result.Checks = append(result.Checks, schema.Check{Name: name, State: schema.CheckFailed, Detail: text, URL: address})
		rows = append(rows, ledger.Row{Subject: name})
	}
	return Report{Result: result, Override: ledger.Override{By: text, Reason: text}, Ledger: ledger.Logged{Path: text, Added: rows, Due: len(rows)}}
}

func noteOf(t rapid.TB, v Report) Note {
	t.Helper()
	note, err := v.Note()
	if err != nil {
		t.Fatal(err)
	}
	return note
}

// markdownsOf gives the note, the list of findings and the ack of a verdict.
func markdownsOf(t rapid.TB, v Report) []string {
	list, err := findings.NewList(v.Result, &schema.Snapshot{}, false).Render(render.FormatMarkdown, false)
	if err != nil {
		t.Fatal(err)
	}
	comment, err := ack.Ack{Disposition: ack.Wontfix, Reason: "Intended.", Findings: v.Result.LateFindings}.Body()
	if err != nil {
		t.Fatal(err)
	}
	comment, _ = strings.CutSuffix(comment, adjudicator.AckMarker(v.Result.LateFindings[0])+"\n")
	return []string{string(noteOf(t, v).Markdown()), string(list), comment}
}

func TestQuotedTextCannotChangeTheShapeOfMarkdownOrWakeABot(t *testing.T) {
	shape := func(t rapid.TB, markdown string) []string {
		elements, _ := rendertest.RenderedMarkdown(t, markdown)
		return slices.DeleteFunc(elements, func(e string) bool { return e == "a" || strings.Contains(e, "adjudicate:note") })
	}
	harmless := markdownsOf(t, reportOf("a", 1, 1))
	rapid.Check(t, func(t *rapid.T) {
		text := rendertest.HostileText().Filter(func(text string) bool { return render.Line(text) != "" }).Draw(t, "text")
		for i, markdown := range markdownsOf(t, reportOf(text, 1, 1)) {
			if live := rendertest.ObeyedByBots.FindString(markdown) + rendertest.ObeyedByTerminals.FindString(markdown); live != "" {
				t.Fatalf("%q in\n%s", live, markdown)
			}
			if !slices.Equal(shape(t, markdown), shape(t, harmless[i])) {
				t.Fatalf("the elements differ from those around harmless text:\n%s", markdown)
			}
		}
	})
}

func TestABotsNameNextToOurOwnWordsSpellsNoCommand(t *testing.T) {
	v := reportOf("a", 1, 1)
	v.Result.Reviewers[0].Reasons[0].NextStep = "Ask for a bugbot review."
	if note := noteOf(t, v).Markdown(); strings.Contains(string(note), "bugbot review") {
		t.Errorf("%s", note)
	}
}

func TestVerdictAndFindingsTextIsSafeAndFitsTheScreen(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		v := reportOf(strings.Repeat(rendertest.HostileText().Draw(t, "text"), rapid.IntRange(1, 20).Draw(t, "times")), 1, 1)
		list, err := findings.NewList(v.Result, &schema.Snapshot{}, false).Render(render.FormatText, false)
		if err != nil {
			t.Fatal(err)
		}
		for line := range strings.Lines(string(v.text(false)) + string(list)) {
			if render.Width(line) > render.ScreenWidth || rendertest.ObeyedByTerminals.MatchString(line) {
				t.Fatalf("%d columns: %q", render.Width(line), line)
			}
		}
	})
}

func TestTextStaysShortWithManyFindings(t *testing.T) {
	text := string(reportOf("a", 1, 200).text(false))
	if strings.Count(text, "\n") > 120 || !strings.Contains(text, "and 195 more") {
		t.Error(text)
	}
}

func TestANoteFitsAGitHubCommentAndSaysWhatItLeftOut(t *testing.T) {
	for name, v := range map[string]Report{
		"findings":  reportOf(strings.Repeat("word ", 30), 3, 200),
		"reviewers": reportOf("a", 150, 1),
		"accents":   reportOf("a"+strings.Repeat("\u0301", 2_000), 2, 20),
	} {
		note := string(noteOf(t, v).Markdown())
		lines := strings.Split(strings.TrimSpace(note), "\n")
		if len(note) > posts.MaxComment || !strings.Contains(note, "left out") || !strings.HasPrefix(lines[len(lines)-1], adjudicator.NoteMarkerPrefix) {
			t.Errorf("%s: %d bytes, ending in %s", name, len(note), lines[len(lines)-1])
		}
	}
}

func TestAPostedNoteIsKnownOnlyWhileItSaysTheSame(t *testing.T) {
	first := reportOf("a @b", 1, 1)
	posted := string(noteOf(t, first).Markdown())
	later := reportOf("a @b", 1, 1)
	later.Result.FetchedAt = time.Date(2026, 9, 28, 9, 0, 0, 0, time.UTC)
	later.Result.AsOf, later.Result.Snapshot, later.Ledger.Added = later.Result.FetchedAt, &schema.FileRef{Path: "-", SHA256: "def"}, nil
	for name, test := range map[string]struct {
		body    string
		verdict Report
		want    bool
	}{
		"a later snapshot":             {posted, later, true},
		"pasted in a browser":          {"FYI\r\n" + strings.ReplaceAll(posted, "\n", "\r\n"), later, true},
		"its verdict edited":           {strings.Replace(posted, "DO_NOT_MERGE", "MERGE_OK", 1), later, false},
		"one more finding in the note": {posted, reportOf("a @b", 1, 2), false},
	} {
		snapshot := &schema.Snapshot{Comments: []schema.Comment{{Text: schema.Text{Body: test.body}}}}
		if _, got := noteOf(t, test.verdict).PostedIn(snapshot); got != test.want {
			t.Errorf("%s: posted is %t", name, got)
		}
	}
}

func TestTheMergeCommandIsOnlyForAnOpenPullRequestThatPassed(t *testing.T) {
	result := schema.Result{Host: "git.example", Repo: "acme/" + strings.Repeat("a", 40), Number: 7, HeadSHA: verdictHead, Verdict: schema.MergeOK, State: schema.StateOpen}
	want := "  gh pr merge 7 -R git.example/" + result.Repo + " \\\n    --match-head-commit " + verdictHead + "\n"
	if text := string(Report{Result: result}.text(false)); !strings.HasSuffix(text, want) {
		t.Error(text)
	}
	merged, refused := result, result
	merged.State, refused.Verdict = schema.StateMerged, schema.DoNotMerge
	for _, other := range []schema.Result{merged, refused} {
		if text := string(Report{Result: other}.text(false)); strings.Contains(text, "gh pr merge") {
			t.Error(text)
		}
	}
}

func TestOnlyColourTellsColouredTextFromPlain(t *testing.T) {
	v := reportOf("a", 1, 1)
	coloured := string(v.text(true))
	if !strings.HasPrefix(coloured, "\x1b[1;31mDO_NOT_MERGE\x1b[0m") || rendertest.ColourCodes.ReplaceAllString(coloured, "") != string(v.text(false)) {
		t.Errorf("%q", coloured)
	}
}

func TestANegativeVerdictShowsTheIDsThatLiftIt(t *testing.T) {
	v := reportOf("a", 1, 1)
	v.Result.LateFindings, v.Result.Reviewers[0].Findings[0].AcceptedBy = nil, ""
	v.Result.Reviewers[0].Reasons = []schema.Reason{{Cause: schema.CauseNegativeVerdict, Quote: "Do not merge"}}
	if text := string(v.text(false)); !strings.Contains(text, "0a1b2c3d") || !strings.Contains(text, "Do not merge") {
		t.Error(text)
	}
}

func TestANitFromBeforeANegativeVerdictIsNotListedAsInTheWay(t *testing.T) {
	grave := schema.Finding{ID: "0a1b2c3d", Severity: schema.SeverityMinor, Status: schema.FindingOpen, Blocking: true}
	oldNit := schema.Finding{ID: "4e5f6a7b", Severity: schema.SeverityNit, Status: schema.FindingOpen}
	text := string(Report{Result: schema.Result{Reviewers: []schema.ReviewerResult{{
		Name: "codex", Verdict: schema.Blocked, Reasons: []schema.Reason{{Cause: schema.CauseNegativeVerdict}}, Findings: []schema.Finding{oldNit, grave},
	}}}}.text(false))
	if !strings.Contains(text, grave.ID) || strings.Contains(text, oldNit.ID) || !strings.Contains(text, "1 not settled and not blocking") {
		t.Error(text)
	}
}
