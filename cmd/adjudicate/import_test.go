package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const (
	savedView    = "../../examples/gh/view.json"
	savedThreads = "../../examples/gh/threads.json"
)

func TestImportPrintsOnlyTheSnapshotOnStandardOutput(t *testing.T) {
	got := adjudicate(t, "import", savedView, savedThreads)
	got.expect(t, statusOK, "threads.json: 1 thread", "complete: reviews, comments, threads, commits")
	invocation{args: []string{"validate", "-"}, stdin: got.stdout}.run(t).expect(t, statusOK, "a valid snapshot")

	output := filepath.Join(t.TempDir(), "514.json")
	toFile := adjudicate(t, "import", savedThreads, savedView, "-o", output)
	if written, err := os.ReadFile(output); err != nil || string(written) != got.stdout || toFile.stdout != "" {
		t.Errorf("-o wrote %q and printed %q: %v", written, toFile.stdout, err)
	}
}

func TestImportNeverCostsAnInputOrAnEarlierSnapshot(t *testing.T) {
	const content = `{"reviews":[]}`
	input := tempFile(t, "dump.json", content)
	link := filepath.Join(filepath.Dir(input), "link.json")
	if err := os.Link(input, link); err != nil {
		t.Fatal(err)
	}
	adjudicate(t, "import", savedView, input, "-o", link).expect(t, statusBadInput, "would overwrite the input")
	adjudicate(t, "import", savedThreads, "-o", input).expect(t, statusBadInput, "do not name the head")
	if kept, err := os.ReadFile(input); err != nil || string(kept) != content {
		t.Errorf("the file is now %q: %v", kept, err)
	}
	adjudicate(t, "import", savedView, "-o", filepath.Join(input, "below.json")).expect(t, statusIO, "writing")
}

func TestImportNamesTheFlagThatIsWrong(t *testing.T) {
	for flag, want := range map[string]string{
		"--head=abc1234":         "--head: expected a full commit SHA",
		"--repo=shop":            `--repo: "shop" is no repository`,
		"--pr=-1":                "--pr: expected the number",
		"--fetched-at=yesterday": "--fetched-at: expected a time",
		"--complete=review":      `"review" is no surface`,
	} {
		adjudicate(t, "import", savedView, flag).expect(t, statusBadInput, want)
	}
}

func TestImportKeepsControlCharactersOffTheTerminal(t *testing.T) {
	got := invocation{args: []string{"import", savedView, "-"}, stdin: `{"\u001b[2J\u202e":1}`}.run(t)
	if got.expect(t, statusOK, "standard input was not understood"); strings.ContainsAny(got.stderr, "\x1b\u202e") {
		t.Errorf("%q", got.stderr)
	}
}

func TestAnImportedSnapshotHoldsNoFolderOfTheUsers(t *testing.T) {
	got := adjudicate(t, "import", "../../examples/gh/view.json")
	if !strings.Contains(got.stdout, "view.json") || strings.Contains(got.stdout, "examples") {
		t.Errorf("the reasons should name the file and not its folder:\n%s", got.stdout)
	}
}
