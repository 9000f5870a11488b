package check

import (
	"slices"
	"strings"
	"testing"

	"adjudicate/adjudicator"
	"adjudicate/schema"
)

// reason has the words of the table of causes.
func reason(cause schema.Cause, who schema.Turn) schema.Reason {
	info, _ := adjudicator.Explain(cause)
	return schema.Reason{Cause: cause, Detail: info.Meaning, Action: info.Action, NextStep: info.NextStep, Who: who}
}

func hold(cause schema.Cause, subject string, who schema.Turn) schema.Hold {
	r := reason(cause, who)
	return schema.Hold{Cause: cause, Subject: subject, Detail: r.Detail, Action: r.Action, NextStep: r.NextStep, Who: who}
}

func required(name string, reasons ...schema.Reason) schema.ReviewerResult {
	return schema.ReviewerResult{Name: name, Required: true, Reasons: reasons}
}

// outline gives a line for each heading, and for each step its subjects and causes.
func outline(result schema.Result) []string {
	var lines []string
	groups, _ := turns(result, steps(result), textSteps)
	for _, group := range groups {
		lines = append(lines, group.Heading)
		for _, s := range group.Steps {
			line := subjects(s.Subjects) + ":"
			for _, p := range s.Points {
				line += " " + string(p.Cause)
			}
			lines = append(lines, line)
		}
	}
	return lines
}

func expectOutline(t *testing.T, result schema.Result, want ...string) {
	t.Helper()
	if got := outline(result); !slices.Equal(got, want) {
		t.Errorf("got  %q\nwant %q", got, want)
	}
}

func TestStepsAreGroupedByWhoseTurnItIsWithOneForEachReviewer(t *testing.T) {
	result := schema.Result{Author: "dev-a", Reviewers: []schema.ReviewerResult{
		required("codex", reason(schema.CauseRunning, schema.TurnNobody)),
		required("dev-b", reason(schema.CauseStale, schema.TurnReviewer)),
		required("gemini", reason(schema.CauseOpenFindings, schema.TurnMaintainer), reason(schema.CauseStale, schema.TurnAuthor)),
		required("qodo", reason(schema.CauseRefused, schema.TurnAuthor), reason(schema.CauseStale, schema.TurnAuthor)),
	}, Holds: []schema.Hold{hold(schema.CauseUnreadFindings, "qodo", schema.TurnAuthor), hold(schema.CauseCheckFailed, "test", schema.TurnAuthor)}}
	expectOutline(t, result,
		"The author's turn (dev-a)", "qodo: refused stale unread_findings", "test: check_failed",
		"A maintainer's turn", "gemini: open_findings stale", "A reviewer's turn", "dev-b: stale", "Nobody's turn: wait", "codex: running")
	if next := steps(result)[2].Next(); len(next) != 2 || !strings.HasPrefix(next[1], "For the author: ") {
		t.Errorf("%q", next)
	}
	result.State = schema.StateMerged
	if got := outline(result); len(got) != 6 || got[0] != "What stood against the merge" {
		t.Errorf("%q", got)
	}
}

func TestNobodyIsToldToAskABotThatIsWorthWaitingFor(t *testing.T) {
	limited, stale := reason(schema.CauseRefused, schema.TurnNobody), reason(schema.CauseStale, schema.TurnAuthor)
	limited.Action, stale.Ask = schema.ActionWait, "/review"
	s := steps(schema.Result{Reviewers: []schema.ReviewerResult{required("qodo", limited, stale)}})[0]
	if s.who() != schema.TurnNobody || len(s.Next()) != 1 || len(s.asks()) != 0 {
		t.Errorf("%+v", s)
	}
}

func TestOnlyTheBlockOfAnOptionalReviewerIsAStep(t *testing.T) {
	reviewer := schema.ReviewerResult{Name: "dev-b", Verdict: schema.Blocked, Reasons: []schema.Reason{
		reason(schema.CauseOpenFindings, schema.TurnAuthor), reason(schema.CauseCommentOnly, schema.TurnReviewer),
	}}
	expectOutline(t, schema.Result{Reviewers: []schema.ReviewerResult{reviewer}}, "The author's turn", "dev-b: open_findings")
}

func TestWhatOneFetchOrOneApprovalMendsIsOneStep(t *testing.T) {
	incomplete, state := reason(schema.CauseIncomplete, schema.TurnAuthor), hold(schema.CauseMergeState, "pull request", schema.TurnAuthor)
	state.Action = schema.ActionRefetch
	result := schema.Result{
		Reviewers: []schema.ReviewerResult{required("codex", incomplete), required("qodo", reason(schema.CauseStale, schema.TurnAuthor), incomplete)},
		Holds: []schema.Hold{
			hold(schema.CauseNoReviewer, "pull request", schema.TurnReviewer), hold(schema.CauseTooFewApprovals, "pull request", schema.TurnReviewer),
			state, hold(schema.CauseIncomplete, wholeSnapshot, schema.TurnAuthor),
		},
	}
	expectOutline(t, result,
		"The author's turn", "qodo: stale", "snapshot: incomplete merge_state", "A reviewer's turn", "pull request: no_reviewer too_few_approvals")
	for _, s := range steps(result) {
		if len(s.Next()) != 1 {
			t.Errorf("%q", s.Next())
		}
	}
}

func TestRunningChecksAreOneStepAndFailedOnesKeepTheirLinks(t *testing.T) {
	var result schema.Result
	for _, cause := range []schema.Cause{schema.CauseCheckRunning, schema.CauseCheckFailed} {
		for _, job := range []string{"linux", "macos"} {
			result.Holds = append(result.Holds, schema.Hold{Cause: cause, Subject: job, URL: "https://ci.example/" + job})
		}
	}
	got := steps(result)
	if len(got) != 3 || subjects(got[0].Subjects) != "linux, macos" || got[0].Points[0].URL != "" || got[2].Points[0].URL != "https://ci.example/macos" {
		t.Errorf("%+v", got)
	}
}

// views gives the text and the visible part of the note, each as one line.
func views(t *testing.T, result schema.Result) (text, visible string) {
	t.Helper()
	report := Report{Result: result}
	visible, _, _ = strings.Cut(string(noteOf(t, report).Markdown()), "<details>")
	return strings.Join(strings.Fields(string(report.text(false))), " "), visible
}

func TestAPolicyLineStandsOnceInTheTextAndFoldedInTheNote(t *testing.T) {
	stale := reason(schema.CauseStale, schema.TurnAuthor)
	stale.PolicyLine = "carry_over: true"
	result := schema.Result{Reviewers: []schema.ReviewerResult{required("codex", stale), required("qodo", stale)}}
	text, visible := views(t, result)
	note := string(noteOf(t, Report{Result: result}).Markdown())
	if strings.Count(text, "carry_over") != 1 || strings.Contains(visible, "carry_over") || strings.Count(note, "carry_over") != 1 {
		t.Errorf("%s\n%s", text, note)
	}
}

func TestTheTableGivesEachReasonWhole(t *testing.T) {
	long := schema.Reason{Cause: schema.CauseStale, Detail: strings.Repeat("many words ", 30) + "to the end"}
	text, visible := views(t, schema.Result{Reviewers: []schema.ReviewerResult{{Name: "dev-b", Reasons: []schema.Reason{long, {Detail: "a second one"}}}}})
	for _, view := range []string{text, visible} {
		if !strings.Contains(view, long.Detail+"; a second one") {
			t.Error(view)
		}
	}
}

func TestEachDecisionBehindAVerdictIsNamedWhereAReaderSeesIt(t *testing.T) {
	text, visible := views(t, schema.Result{
		Override: &schema.Override{By: "dev-b", Reason: "An outage.", Late: true},
		Reviewers: []schema.ReviewerResult{{
			Name: "codex", Verdict: schema.EarnedPass, Required: true, Advisory: true, Marker: &schema.Marker{Commit: verdictHead, CarriedOver: true},
			Review:   &schema.ReviewerReview{DismissedBy: "dev-c"},
			Findings: []schema.Finding{{Status: schema.FindingWontfix, AcceptedBy: "dev-d"}, {Status: schema.FindingFixed}},
		}},
	})
	for _, want := range []string{
		"by dev-b on", "after the merge: An outage.", "carried over from 9e107d9", "dismissed by dev-c",
		"dev-d accepted the author's answer to 1 finding", "cannot carry the merge alone",
	} {
		if !strings.Contains(text, want) || !strings.Contains(visible, want) {
			t.Errorf("%q is missing:\n%s\n%s", want, text, visible)
		}
	}
}
