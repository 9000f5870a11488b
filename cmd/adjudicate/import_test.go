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

func TestImportKeepsAFileThatCouldNotBeMadeAgain(t *testing.T) {
	merge, err := os.ReadFile("../../examples/merges/acme.shop.471.json")
	if err != nil {
		t.Fatal(err)
	}
	open := adjudicate(t, "import", savedView, savedThreads).stdout
	for content, want := range map[string]string{"my notes": "was no snapshot", string(merge): "was the snapshot of a merge", open: "", "": ""} {
		path := tempFile(t, "514.json", content)
		got := adjudicate(t, "import", savedView, "-o", path)
		kept, err := os.ReadFile(path + ".1.bak")
		if want == "" {
			if err == nil || strings.Contains(got.stderr, ".bak") {
				t.Errorf("a copy of %.20q was kept", content)
			}
			continue
		}
		got.expect(t, statusOK, want+", and is kept as "+path+".1.bak")
		adjudicate(t, "validate", path).expect(t, statusOK)
		if string(kept) != content {
			t.Errorf("kept %.20q, want %.20q", kept, content)
		}
	}
}

func TestImportIntoAFolderEndsWithOneSummaryAndAStatus(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "new")
	adjudicate(t, "import", "--dir", dir, "../../examples/gh").expect(t, statusOK, "1 pull request in 2 files: 1 saved in "+dir)
	if got, _ := os.ReadFile(filepath.Join(dir, "acme.shop.514.json")); string(got) != adjudicate(t, "import", savedView, savedThreads).stdout {
		t.Errorf("saved %s", got)
	}
	piped := `{"url":"https://github.com/acme/shop/pull/9","headRefOid":"` + strings.Repeat("a", 40) + `"}`
	invocation{args: []string{"import", "--dir", dir, "absent.json", "-"}, stdin: piped}.run(t).expect(t, statusBadInput, "absent.json", "1 saved", "1 file could not be used")
	invocation{args: []string{"import", "--dir", dir, "-"}, stdin: "[]"}.run(t).expect(t, statusBadInput, "0 pull requests")
	adjudicate(t, "import", "--dir", dir, savedView, "--pr", "514").expect(t, statusBadInput, "cannot be used with --dir")
	adjudicate(t, "import", "--dir", "", savedView).expect(t, statusBadInput, "--dir")
	adjudicate(t, "import", "--dir", filepath.Join(savedView, "below"), savedView).expect(t, statusIO, "--dir")
}
