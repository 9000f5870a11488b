package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"adjudicate/schema"
)

var actionsCommand = regexp.MustCompile(`(?m)^[\s\p{Z}]*::.*|##\[.*`)

// Nearly every word is a command, so that some line starts with one wherever the text is wrapped.
var commandingText = strings.Repeat("::error::forged ", 12) + "##[error]forged\n  ::stop-commands::forged"

func commandingSnapshot(t *testing.T, example string) string {
	t.Helper()
	file, err := os.ReadFile(example)
	if err != nil {
		t.Fatal(err)
	}
	snapshot, err := schema.DecodeSnapshot(file)
	if err != nil {
		t.Fatal(err)
	}
	snapshot.PullRequest.Title = commandingText
	snapshot.CheckRuns = append(snapshot.CheckRuns, schema.CheckRun{ID: 1, Name: commandingText, Status: schema.RunQueued})
	snapshot.Threads = append(snapshot.Threads, schema.Thread{ID: "t", Path: commandingText, Resolved: new(false), Comments: []schema.ThreadComment{{
		ID: "c", CreatedAt: snapshot.PullRequest.CreatedAt,
		Text: schema.Text{Author: &schema.Actor{Login: "reviewer"}, Association: schema.AssociationMember, Body: commandingText},
	}}})
	file, err = schema.EncodeSnapshot(snapshot)
	if err != nil || actionsCommand.Match(file) {
		t.Fatalf("the snapshot itself holds %q, or gives %v", actionsCommand.Find(file), err)
	}
	return tempFile(t, "pr.json", string(file))
}

func TestNoOutputCommandsGitHubActions(t *testing.T) {
	merges, _ := filepath.Glob("../../examples/merges/*.json")
	open, merged := commandingSnapshot(t, passingSnapshot), commandingSnapshot(t, merges[0])
	ledger := filepath.Join(t.TempDir(), "ledger.csv")
	runs := [][]string{
		{"check", open, "--ledger", ledger}, {"audit", merged, "--format", "csv"}, {"audit", merged, "--format", "html"},
		{"check", "missing\n::error::forged ##[error]"},
	}
	for _, format := range []string{"text", "markdown", "json"} {
		for _, args := range [][]string{{"check", open}, {"findings", open, "--all"}, {"digest", open}, {"audit", merged}, {"ledger", ledger}} {
			runs = append(runs, append(args, "--format", format))
		}
	}
	showing := 0
	for _, args := range runs {
		got := adjudicate(t, args...)
		if command := actionsCommand.FindString(got.stdout + got.stderr); command != "" {
			t.Errorf("%q prints %q", args, command)
		}
		if strings.Contains(got.stdout+got.stderr, "forged") {
			showing++
		}
	}
	if showing < len(runs)/2 {
		t.Errorf("only %d of %d runs show the text at all", showing, len(runs))
	}
}

func TestJSONKeepsTheTextOfAnActionsCommand(t *testing.T) {
	printed := adjudicate(t, commandingSnapshot(t, passingSnapshot), "--format", "json").stdout
	result, err := schema.DecodeResult([]byte(printed))
	if err != nil || result.Title != commandingText {
		t.Errorf("got %v from:\n%s", err, printed)
	}
}
