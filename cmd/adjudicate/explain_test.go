package main

import (
	"strings"
	"testing"

	"adjudicate/adjudicator"
)

func TestExplainGivesTheMeaningTheStepAndTheSetUpOfEveryCause(t *testing.T) {
	all := adjudicate(t, "explain")
	for _, info := range adjudicator.Causes() {
		all.expect(t, statusOK, "\n"+string(info.Cause)+" ")
		got := adjudicate(t, "explain", string(info.Cause))
		got.stdout = strings.Join(strings.Fields(got.stdout), " ")
		got.expect(t, statusOK, info.Meaning, info.NextStep, info.SetUp)
	}
	adjudicate(t, "explain", "Green-Only").expect(t, statusOK, "UNEARNED")
	adjudicate(t, "explain", "stael").expect(t, statusBadInput, `the nearest is "stale"`)
	adjudicate(t, "explain", "BLOCKED").expect(t, statusBadInput, "is no cause. A cause stands in brackets")
}

func TestWrongUsageLeadsToTheHelpThatHasTheFlags(t *testing.T) {
	adjudicate(t, "override", "pr.json").expect(t, statusBadInput, "Run adjudicate override --help for")
	adjudicate(t, "pr.json", "--format", "md").expect(t, statusBadInput, "adjudicate check --help for")
}

func TestHelpIsACommandToo(t *testing.T) {
	if got, want := adjudicate(t, "help"), adjudicate(t, "--help"); got != want {
		t.Errorf("%+v", got)
	}
	adjudicate(t, "help", "ack").expect(t, statusOK, "Usage: adjudicate ack")
	adjudicate(t, "help", "stale").expect(t, statusBadInput, "is no command")
}
