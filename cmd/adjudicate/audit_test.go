package main

import (
	"encoding/csv"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"

	"adjudicate/cmd/internal/audit"
	"adjudicate/cmd/internal/store"
)

const (
	exampleMerges = "../../examples/merges"
	earnedMerge   = exampleMerges + "/acme.api.9.json"
	refusedMerge  = exampleMerges + "/acme.api.17.json"
)

func auditAsJSON(t *testing.T, want status, args ...string) audit.Audit {
	t.Helper()
	got := adjudicate(t, append([]string{"audit", "--format", "json"}, args...)...)
	got.expect(t, want)
	var a audit.Audit
	if err := json.Unmarshal([]byte(got.stdout), &a); err != nil {
		t.Fatal(err)
	}
	return a
}

func csvRows(t *testing.T, text string) [][]string {
	t.Helper()
	rows, err := csv.NewReader(strings.NewReader(text)).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	return rows
}

func TestTheExampleMergesShowEveryClassALateFindingAndAMissingSnapshot(t *testing.T) {
	a := auditAsJSON(t, statusRefused, exampleMerges)
	for _, class := range audit.Classes() {
		if a.Totals.Of(class) == 0 {
			t.Errorf("no merge is %s", class)
		}
	}
	if len(a.LateFindings) != 1 || len(a.Missing) != 1 || a.LeftOut.NotMerged != 2 || len(a.Unreadable) != 0 {
		t.Errorf("late: %v, missing: %v, left out: %+v, unreadable: %v", a.LateFindings, a.Missing, a.LeftOut, a.Unreadable)
	}
}

func TestAuditTellsAnUnearnedMergeWithItsLink(t *testing.T) {
	adjudicate(t, "audit", refusedMerge).expect(t, statusRefused,
		"#17 merged 93 seconds after CodeRabbit refused the head; its last review was of 5c78cf4\n  https://github.com/acme/api/pull/17 · never approved\n")
	invocation{args: []string{"audit", "-"}, stdin: contentOf(t, earnedMerge)}.run(t).expect(t, statusOK, "100% earned")
}

func TestAuditHasOneStatusAndOneOutputInEachFormatHoweverItIsScheduled(t *testing.T) {
	files, err := filepath.Glob(exampleMerges + "/*.json")
	if err != nil {
		t.Fatal(err)
	}
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	for _, format := range []string{"text", "markdown", "json", "csv", "html"} {
		var outputs []string
		for _, cores := range []int{1, 8} {
			runtime.GOMAXPROCS(cores)
			slices.Reverse(files)
			got := adjudicate(t, append([]string{"audit", "--format", format}, files...)...)
			got.expect(t, statusRefused, "93 seconds")
			outputs = append(outputs, got.stdout+got.stderr)
		}
		if outputs[0] != outputs[1] {
			t.Errorf("%s differs between runs", format)
		}
	}
}

func TestAuditNamesWhatItCannotReadAndAuditsTheRest(t *testing.T) {
	cut := tempFile(t, "cut.json", contentOf(t, earnedMerge)[:200])
	a := auditAsJSON(t, statusBadInput, filepath.Dir(cut), "absent", tempFile(t, store.ListingName, "{"), refusedMerge)
	if a.Totals.Merged != 1 || len(a.Unreadable) != 3 || a.Unreadable[1].Path != cut || !strings.HasPrefix(a.Unreadable[1].Error, "line ") {
		t.Errorf("%d merges; unreadable: %v", a.Totals.Merged, a.Unreadable)
	}
	if got := adjudicate(t, "audit", "--format", "csv", cut, earnedMerge); !strings.Contains(got.stderr, cut+": line") {
		t.Errorf("standard error is %q", got.stderr)
	}
}

func TestAnAuditOfNoSnapshotIsNoPass(t *testing.T) {
	adjudicate(t, "audit", t.TempDir()).expect(t, statusBadInput, "no snapshot in")
	adjudicate(t, "audit", filepath.Join(exampleMerges, store.ListingName)).expect(t, statusBadInput, "No snapshot for 22 merges")
	adjudicate(t, "audit", exampleMerges+"/acme.shop.503.open.json").expect(t, statusOK, "No merge was audited", "not merged")
}

func TestAuditKeepsToThePeriod(t *testing.T) {
	a := auditAsJSON(t, statusOK, exampleMerges, "--since", "2026-09-01", "--until", "2026-09-02")
	if a.Totals.Merged != 2 || len(a.Missing) != 0 {
		t.Errorf("%d merges; missing: %v", a.Totals.Merged, a.Missing)
	}
	adjudicate(t, "audit", exampleMerges, "--since", "last week").expect(t, statusBadInput, "--since")
}

func TestAuditReplaysHistoryUnderAnotherPolicy(t *testing.T) {
	own := auditAsJSON(t, statusOK, earnedMerge).Merges[0]
	stricter := auditAsJSON(t, statusRefused, earnedMerge, "--policy", tempFile(t, "p.yaml", "approvals: 1\n")).Merges[0]
	if stricter.Class != audit.PartlyReviewed || stricter.Policy.SHA256 == own.Policy.SHA256 {
		t.Errorf("under the stricter policy: %+v", stricter)
	}
}

func TestAuditCSVHasARowForEveryMerge(t *testing.T) {
	rows := csvRows(t, adjudicate(t, "audit", exampleMerges, "--format", "csv").stdout)
	cell := func(pr, column string) string {
		return rows[slices.IndexFunc(rows, func(row []string) bool { return row[1] == pr })][slices.Index(rows[0], column)]
	}
	got := []string{cell("503", "author"), cell("503", "merged_by"), cell("503", "approved_by"), cell("503", "causes"), cell("508", "class")}
	if want := []string{"dev-a", "maintainer", "maintainer", "refused (coderabbit)", "no_snapshot"}; len(rows) != 23 || !slices.Equal(got, want) {
		t.Errorf("%d rows; got %q, want %q", len(rows), got, want)
	}
	if len(cell("503", "snapshot_sha256")) != 64 || len(cell("503", "policy_sha256")) != 64 || len(cell("503", "merge_commit")) != 40 {
		t.Error("a hash is missing")
	}
}

func TestAuditLogsEachRowOnce(t *testing.T) {
	path := filepath.Join(t.TempDir(), "ledger.csv")
	again := tempFile(t, "again.json", contentOf(t, refusedMerge))
	adjudicate(t, "audit", refusedMerge, again, earnedMerge, "--ledger", path).expect(t, statusRefused, "1 row added")
	adjudicate(t, "audit", refusedMerge, "--ledger", path).expect(t, statusRefused, "0 rows added")
	if rows := csvRows(t, contentOf(t, path)); len(rows) != 2 {
		t.Errorf("the ledger is %q", rows)
	}
}

func TestAuditStillReportsWhenTheLedgerFails(t *testing.T) {
	adjudicate(t, "audit", refusedMerge, "--ledger", filepath.Join(t.TempDir(), "absent", "l.csv")).expect(t, statusIO, "93 seconds", "No row was added")
	adjudicate(t, "audit", refusedMerge, "--ledger", tempFile(t, "other.csv", "a,b\n1,2\n")).expect(t, statusBadInput, "93 seconds", "left as it is")
}

func TestTheExampleLedgerIsInStepWithTheExampleMerges(t *testing.T) {
	t.Chdir("../..")
	fresh := filepath.Join(t.TempDir(), "ledger.csv")
	// To renew examples/ledger.csv, delete it and run these with --ledger examples/ledger.csv.
	for _, args := range [][]string{
		{"audit", "examples/merges"},
		{"check", "examples/merges/acme.shop.500.open.json"},
		{"check", "examples/merges/acme.shop.503.open.json", "--override-by", "maintainer", "--override-reason", "Checkout is down for large carts"},
	} {
		adjudicate(t, append(args, "--ledger", fresh)...).expect(t, statusRefused)
	}
	withoutLoggedAt := func(path string) (lines string) {
		for _, row := range csvRows(t, contentOf(t, path)) {
			lines += strings.ReplaceAll(strings.Join(row[:len(row)-1], ","), `\`, "/") + "\n"
		}
		return lines
	}
	if got, want := withoutLoggedAt("examples/ledger.csv"), withoutLoggedAt(fresh); got != want {
		t.Errorf("examples/ledger.csv holds:\n%s\nThe merges give:\n%s", got, want)
	}
}
