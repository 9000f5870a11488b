package ledger

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"golang.org/x/text/encoding"

	"adjudicate/schema"
)

var monday = time.Date(2026, 9, 28, 9, 0, 0, 0, time.UTC)

func sampleRow(pr int) Row {
	return Row{
		OccurredAt: monday.AddDate(0, 0, -3), Repo: "acme/shop", PR: pr, HeadSHA: "5c78cf4" + strings.Repeat("a", 33),
		Subject: "coderabbit", Verdict: "UNEARNED", Cause: schema.CauseRefused, Detail: `declined: "Limit reached, café 🐇; wait"`,
		Outcome: Merged, Author: "dev-a", URL: fmt.Sprintf("https://github.com/acme/shop/pull/%d", pr), Snapshot: "s.json", LoggedAt: monday,
	}
}

func ledgerFile(t *testing.T, content []byte) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "ledger.csv")
	if err := os.WriteFile(path, content, 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func contentOf(t *testing.T, path string) []byte {
	t.Helper()
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return content
}

// extended is the content after an append, which must add this many rows.
func extended(t testing.TB, content []byte, want int, rows ...Row) []byte {
	t.Helper()
	addition, added, err := extend(inMemory(content), rows)
	if err != nil || len(added) != want {
		t.Fatalf("added %d rows, want %d; error %v; to %q", len(added), want, err, content)
	}
	return slices.Concat(content, addition)
}

func encoded(t *testing.T, c encoding.Encoding, text string) []byte {
	t.Helper()
	content, err := cmp.Or(c, encoding.Nop).NewEncoder().Bytes([]byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return content
}

// strictly reads CSV as another program would.
func strictly(t *testing.T, text []byte) [][]string {
	t.Helper()
	reader := csv.NewReader(bytes.NewReader(text))
	reader.FieldsPerRecord = -1
	table, err := reader.ReadAll()
	if err != nil {
		t.Fatalf("%v in %q", err, text)
	}
	return table
}

func TestANewLedgerHasTheHeaderAndARepeatedRunAddsNothing(t *testing.T) {
	path := filepath.Join(t.TempDir(), "ledger.csv")
	for run, want := range []int{1, 0} {
		if added, err := Append(path, []Row{sampleRow(1), sampleRow(1)}); err != nil || len(added) != want {
			t.Fatalf("run %d added %d rows, want %d; error %v", run, len(added), want, err)
		}
	}
	want := "occurred_at,repo,pr,head_sha,subject,verdict,cause,detail,outcome,override_by,override_reason,author,merged_by,merge_commit,url,snapshot,logged_at\n" +
		"2026-09-25T09:00:00Z,acme/shop,1,5c78cf4aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa,coderabbit,UNEARNED,refused," +
		`"declined: ""Limit reached, café 🐇; wait""",merged,,,dev-a,,,https://github.com/acme/shop/pull/1,s.json,2026-09-28T09:00:00Z` + "\n"
	if got := string(contentOf(t, path)); got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
	if files, _ := os.ReadDir(filepath.Dir(path)); len(files) != 1 {
		t.Errorf("the folder holds %v, want the ledger alone", files)
	}
}

func TestEachPartOfTheIdentityMakesANewRow(t *testing.T) {
	first := extended(t, nil, 1, sampleRow(1))
	for _, change := range []func(*Row){
		func(r *Row) { r.Repo = "acme/api" }, func(r *Row) { r.PR = 2 }, func(r *Row) { r.HeadSHA = strings.Repeat("b", 40) },
		func(r *Row) { r.Subject = "codex" }, func(r *Row) { r.Cause = schema.CauseStale },
		func(r *Row) { r.Outcome = Stopped }, func(r *Row) { r.OverrideBy = "maintainer" },
	} {
		row := sampleRow(1)
		change(&row)
		extended(t, first, 1, row)
	}
	later := sampleRow(1)
	later.Repo, later.Detail, later.OccurredAt, later.LoggedAt = "Acme/Shop", "other words", monday, monday.Add(time.Hour)
	extended(t, first, 0, later)
}

func TestAFileThatIsNoLedgerIsRefusedAndLeftUntouched(t *testing.T) {
	for content, want := range map[string]string{
		`{"schema_version": 1}`:                     "no header",
		"name,amount\nrent,12\n":                    "no header",
		"PK\x03\x04\x14\x00":                        "Save the sheet as CSV",
		"\x00\x01\x02":                              "no header",
		strings.Replace(header, "head_sha,", "", 1): "line 1 lacks head_sha",
		"Title\nAuthor," + header:                   "line 2 has the column author twice",
	} {
		path := ledgerFile(t, []byte(content))
		_, err := Append(path, []Row{sampleRow(1)})
		if !errors.Is(err, ErrNotLedger) || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), path) {
			t.Errorf("%q: error %v, want %q", content, err, want)
		}
		if got := string(contentOf(t, path)); got != content {
			t.Errorf("%q became %q", content, got)
		}
	}
	if _, err := Append(t.TempDir(), nil); !errors.Is(err, ErrNotLedger) {
		t.Errorf("a folder: error %v", err)
	}
	if _, err := Append(filepath.Join(t.TempDir(), "absent", "l.csv"), nil); err == nil || errors.Is(err, ErrNotLedger) {
		t.Errorf("a missing folder: error %v, want a failed write", err)
	}
}

func TestAWriteKilledAtAnyByteCostsNoRow(t *testing.T) {
	plainRow := sampleRow(1)
	plainRow.Detail = "in ASCII"
	rows := []Row{plainRow, sampleRow(2), sampleRow(3)}
	for c, start := range map[encoding.Encoding]string{encoding.Nop: "", utf16LE: "\uFEFF\r\n", utf16BE: "\uFEFF\r\n"} {
		before := encoded(t, c, start)
		if c != encoding.Nop {
			before = extended(t, before, 1, plainRow)
		}
		whole := slices.Concat(before, must(t)(extend(inMemory(before), rows[:2])))
		for cut := len(before); cut < len(whole); cut++ {
			torn := whole[:cut:cut]
			mended := slices.Concat(torn, must(t)(extend(inMemory(torn), rows)))
			extended(t, mended, 0, rows...)
			text := []byte(strings.TrimPrefix(decode(c, string(mended)), byteOrderMark))
			if !utf8.Valid(text) || bytes.ContainsRune(text, utf8.RuneError) {
				t.Fatalf("cut at %d: no valid text: %q", cut, text)
			}
			expectWholeRows(t, strictly(t, text), rows)
		}
	}
}

func must(t *testing.T) func([]byte, []Row, error) []byte {
	return func(addition []byte, _ []Row, err error) []byte {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return addition
	}
}

func expectWholeRows(t *testing.T, table [][]string, rows []Row) {
	t.Helper()
	for _, row := range rows {
		if !slices.ContainsFunc(table, func(cells []string) bool {
			return len(cells) == len(allColumns) && cells[2] == strconv.Itoa(row.PR) && cells[7] == row.Detail && cells[15] == row.Snapshot
		}) {
			t.Fatalf("no whole row for #%d in %q", row.PR, table)
		}
	}
}

func TestAnOpenQuoteInTheMiddleHidesNoLaterRow(t *testing.T) {
	later := strings.TrimPrefix(string(extended(t, nil, 1, sampleRow(2))), header)
	content := []byte(header + "2026-09-25T09:00:00Z,acme/shop,1,abc,codex,UNEARNED,stale,\"cut he\n" + later)
	content = extended(t, content, 1, sampleRow(2), sampleRow(3))
	extended(t, content, 0, sampleRow(2), sampleRow(3))
}

const childLedger, childNumber = "LEDGER_TEST_FILE", "LEDGER_TEST_NUMBER"

func TestTwentyProcessesAtOnceLoseNothingAndTearNothing(t *testing.T) {
	const processes, each = 20, 5
	if path := os.Getenv(childLedger); path != "" {
		number, _ := strconv.Atoi(os.Getenv(childNumber))
		_, _ = os.Stdin.Read(make([]byte, 1)) // all start when the parent closes the pipe
		for i := range each {
			if _, err := Append(path, []Row{sampleRow(1000 + i), sampleRow(1 + number*each + i)}); err != nil {
				t.Fatal(err)
			}
		}
		return
	}
	path := filepath.Join(t.TempDir(), "ledger.csv")
	gate, release, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	defer gate.Close()
	var children []*exec.Cmd
	for number := range processes {
		child := rerun(t, path)
		child.Env, child.Stdin = append(child.Env, childNumber+"="+strconv.Itoa(number)), gate
		if err := child.Start(); err != nil {
			t.Fatal(err)
		}
		children = append(children, child)
	}
	release.Close()
	for _, child := range children {
		if err := child.Wait(); err != nil {
			t.Errorf("%v: %s", err, child.Stdout)
		}
	}
	var want []Row
	for i := range processes * each {
		want = append(want, sampleRow(1+i), sampleRow(1000+i%each))
	}
	table := strictly(t, contentOf(t, path))
	expectWholeRows(t, table, want)
	if len(table) != 1+processes*each+each {
		t.Errorf("%d lines, want the header, %d rows of one process each, and %d that all share", len(table), processes*each, each)
	}
}

// rerun is the running test as a process of its own.
func rerun(t *testing.T, path string) *exec.Cmd {
	child := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
	child.Env, child.Stdout = append(os.Environ(), childLedger+"="+path), &bytes.Buffer{}
	return child
}

func manyRows(count int) []Row {
	rows := make([]Row, count)
	for i := range rows {
		rows[i] = sampleRow(1 + i)
	}
	return rows
}

func BenchmarkAppendOneRow(b *testing.B) {
	for _, count := range []int{10_000, 100_000} {
		b.Run(strconv.Itoa(count), func(b *testing.B) {
			content := extended(b, nil, count, manyRows(count)...)
			for b.Loop() {
				extended(b, content, 1, sampleRow(count+1))
			}
		})
	}
}
