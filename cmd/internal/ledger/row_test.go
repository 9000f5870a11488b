package ledger

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"adjudicate/cmd/internal/render"
	"adjudicate/schema"
)

func TestRowsAreForBlockedAndRequiredUnearnedReviewersAndHolds(t *testing.T) {
	stale := []schema.Reason{{Cause: schema.CauseStale, Detail: "it read 5c78cf4."}, {Cause: schema.CauseSilent}}
	result := schema.Result{
		Reviewers: []schema.ReviewerResult{
			{Name: "earned", Required: true, Verdict: schema.EarnedPass},
			{Name: "optional", Reasons: stale},
			{Name: "excused", Required: true, Excused: true, Reasons: stale},
			{Name: "blocker", Verdict: schema.Blocked, Reasons: []schema.Reason{{Cause: schema.CauseNegativeVerdict, Detail: "it said no.", Quote: "Do not\nmerge"}}},
		},
		Holds: []schema.Hold{{Cause: schema.CauseCheckFailed, Subject: "e2e", Detail: "fails on main too"}},
	}
	var got []string
	for _, row := range Rows(result, Override{}, monday) {
		got = append(got, fmt.Sprint(row.Subject, " ", row.Verdict, " ", row.Cause, " ", row.Detail))
	}
	want := []string{
		"excused UNEARNED stale it read 5c78cf4.", `blocker BLOCKED negative_verdict it said no: "Do not merge"`, "e2e DO_NOT_MERGE check_failed fails on main too",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q\nwant %q", got, want)
	}
}

func TestTheOutcomeFollowsTheOverrideAndTheState(t *testing.T) {
	for _, c := range []struct {
		state     schema.State
		autoMerge bool
		override  Override
		want      Outcome
	}{
		{schema.StateOpen, false, Override{}, Stopped},
		{schema.StateOpen, true, Override{}, AutoMerge},
		{schema.StateClosed, true, Override{}, Stopped},
		{schema.StateMerged, true, Override{}, Merged},
		{schema.StateMerged, false, Override{"maintainer", "outage"}, Overridden},
	} {
		result := schema.Result{State: c.state, AutoMerge: c.autoMerge, Holds: []schema.Hold{{}}}
		if row := Rows(result, c.override, monday)[0]; row.Outcome != c.want || row.OverrideReason != c.override.Reason {
			t.Errorf("%+v gives %+v", c, row)
		}
	}
}

func TestALongQuoteIsCutBetweenCharacters(t *testing.T) {
	got := describe(schema.Reason{Detail: "declined", Quote: strings.Repeat("é", 5000)})
	if want := `declined: "` + strings.Repeat("é", maxExcerpt) + `…"`; got != want {
		t.Errorf("got %q", got)
	}
}

func TestNoCellCanStartAFormula(t *testing.T) {
	for text, want := range map[string]string{
		"=1+1": "'=1+1", "+1": "'+1", "-1": "'-1", "@SUM(A1)": "'@SUM(A1)", "＝1": "'＝1", "\t =1": "'=1", "\r=1": "'=1", `"=1`: `'"=1`,
		"a;=1,@b": "a;'=1,'@b", "a\n=1": "a =1", "dev-a, x = 1": "dev-a, x = 1", "\x1b[31m\u202e": "[31m",
	} {
		if got := render.CSVCell(text); got != want {
			t.Errorf("CSVCell(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestAGuardedCellIsReadBackAndNotLoggedTwice(t *testing.T) {
	row := sampleRow(1)
	row.Subject, row.OverrideBy, row.Detail = "@acme/team", "-dev", "=cmd;+1"
	content := extended(t, nil, 1, row)
	if cells := strictly(t, content)[1]; cells[4] != "'@acme/team" || cells[7] != "'=cmd;'+1" {
		t.Errorf("written as %q", cells)
	}
	if got := parsed(t, content).Rows[0]; got.Subject != row.Subject || got.Detail != row.Detail {
		t.Errorf("read back as %+v", got)
	}
	extended(t, content, 0, row)
	extended(t, []byte(strings.ReplaceAll(string(content), "'", "")), 0, row)
}
