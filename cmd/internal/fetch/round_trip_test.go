package fetch

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"adjudicate/cmd/internal/store"
	"adjudicate/schema"
)

// judgementOf is what a fetch must not change: the verdicts, their causes and the holds.
func judgementOf(t *testing.T, snapshot *schema.Snapshot) string {
	t.Helper()
	result := resultOf(t, snapshot)
	lines := []string{string(result.Verdict)}
	for _, reviewer := range result.Reviewers {
		lines = append(lines, fmt.Sprint(reviewer.Name, " ", reviewer.Verdict, " ", reviewer.FindingsTotal, reviewer.BlockingOpen))
		for _, reason := range reviewer.Reasons {
			lines = append(lines, string(reason.Cause))
		}
	}
	for _, hold := range result.Holds {
		lines = append(lines, fmt.Sprint(hold.Cause, " ", hold.Subject))
	}
	return strings.Join(lines, "; ")
}

func TestAnExampleServedAndFetchedAgainGetsTheSameJudgement(t *testing.T) {
	paths, _ := filepath.Glob("../../../examples/merges/*.json")
	fetched := 0
	for _, path := range append(paths, "../../../examples/worked_snapshot.json", "../../../examples/blocked_snapshot.json") {
		if store.IsListing(path) {
			continue
		}
		want, err := schema.DecodeSnapshot([]byte(contentOf(t, path)))
		if err != nil {
			t.Fatal(err)
		}
		if !(&File{Snapshot: want}).complete() {
			continue
		}
		fetched++
		got := serveGitHub(t, want).fetch(fmt.Sprint(want.PullRequest.Repo, "#", want.PullRequest.Number)).fetched(t)
		if judgementOf(t, got) != judgementOf(t, want) {
			t.Errorf("%s:\n got %s\nwant %s", path, judgementOf(t, got), judgementOf(t, want))
		}
	}
	if fetched < 10 {
		t.Errorf("only %d examples were fetched", fetched)
	}
}
