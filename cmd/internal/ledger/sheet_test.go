package ledger

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
)

type contents struct {
	Rows    []Row
	Damaged []Damage
}

func parse(content []byte, order DateOrder) (got contents, err error) {
	file, err := OpenStream(bytes.NewReader(content), "l.csv", order)
	if err != nil {
		return got, err
	}
	defer file.Close()
	damaged, err := file.Rows(func(row Row) { got.Rows = append(got.Rows, row) })
	got.Damaged = damaged.First
	return got, err
}

func parsed(t testing.TB, content []byte) contents {
	t.Helper()
	got, err := parse(content, DetectOrder)
	if err != nil {
		t.Fatal(err)
	}
	return got
}

// savedForm is one way in which a spreadsheet saves a ledger.
type savedForm struct {
	charset   encoding.Encoding
	separator rune
	newline   string
	above     string                                  // what stands above the header
	change    func(line int, cells []string) []string // line 0 is the header
	unended   bool
}

func (f savedForm) save(t *testing.T, rows ...Row) []byte {
	t.Helper()
	var text bytes.Buffer
	writer := csv.NewWriter(&text)
	writer.Comma = f.separator
	table := strictly(t, extended(t, nil, len(rows), rows...))
	for i := range table {
		if f.change != nil {
			table[i] = f.change(i, table[i])
		}
	}
	if err := writer.WriteAll(table); err != nil {
		t.Fatal(err)
	}
	saved := strings.ReplaceAll(f.above+text.String(), "\n", f.newline)
	if f.unended {
		saved = strings.TrimSuffix(saved, f.newline)
	}
	return encoded(t, f.charset, saved)
}

func movedAndAdded(line int, cells []string) []string {
	slices.Reverse(cells)
	return slices.Concat([]string{""}, cells, []string{[]string{"Notes", "two\nlines, café"}[min(line, 1)]})
}

func retitled(line int, cells []string) []string {
	if line > 0 {
		return cells
	}
	return strings.Split(strings.ToUpper(strings.ReplaceAll(strings.TrimSpace(header), "_", " ")), ",")
}

func TestASavedLedgerIsReadAndAppendedToInItsOwnForm(t *testing.T) {
	for name, form := range map[string]savedForm{
		"semicolons":           {separator: ';', newline: "\r\n"},
		"byte-order mark":      {separator: ',', newline: "\r\n", above: "\uFEFF"},
		"Windows-1252":         {charset: charmap.Windows1252, separator: ';', newline: "\r\n", unended: true},
		"Unicode text":         {charset: utf16LE, separator: '\t', newline: "\r\n", above: "\uFEFF"},
		"big-endian":           {charset: utf16BE, separator: ',', newline: "\n", above: "\uFEFF", unended: true},
		"UTF-16 with no mark":  {charset: utf16LE, separator: '|', newline: "\n"},
		"49 lines above":       {separator: ',', newline: "\n", above: strings.Repeat("title\n", 49)},
		"Macintosh":            {separator: ',', newline: "\r"},
		"separator hint":       {separator: ';', newline: "\r\n", above: "sep=;\n"},
		"title and empty rows": {separator: ',', newline: "\n", above: "\"Ledger, by repo\",,\n,,\n\n", change: retitled},
		"moved and added":      {separator: ';', newline: "\r\n", change: movedAndAdded, unended: true},
	} {
		t.Run(name, func(t *testing.T) {
			rows := []Row{sampleRow(1), sampleRow(2)}
			for i := range rows {
				rows[i].Detail = `declined: "café; wait, please"`
			}
			after := extended(t, form.save(t, rows[0]), 1, rows...)
			extended(t, after, 0, rows...)
			got := parsed(t, after)
			for i := range got.Rows {
				got.Rows[i].LoggedAt = monday
			}
			if !slices.Equal(got.Rows, rows) || got.Damaged != nil {
				t.Errorf("read back as %+v", got)
			}
			form.unended = false
			if want := form.save(t, rows...); form.change == nil && !bytes.Equal(after, want) {
				t.Errorf("got  %q\nwant %q", after, want)
			}
		})
	}
}

func TestWhatWindows1252LacksIsKeptAndTellsRowsApart(t *testing.T) {
	rows := []Row{sampleRow(1), sampleRow(1), sampleRow(1)}
	rows[0].Detail, rows[1].Subject, rows[2].Subject = "café", "测试", "构建"
	content := extended(t, savedForm{charset: charmap.Windows1252, separator: ';', newline: "\r\n"}.save(t, rows[0]), 2, rows...)
	extended(t, content, 0, rows...)
	if got := parsed(t, content).Rows[2]; got.Subject != "构建" || got.Detail != rows[2].Detail || !bytes.Contains(content, []byte("caf\xe9 &#128007;")) {
		t.Errorf("read back as %+v", got)
	}
}

func TestInMixedEncodingsEveryRowIsReadAndNewRowsFollowMost(t *testing.T) {
	rows := []Row{sampleRow(1), sampleRow(2), sampleRow(3), sampleRow(4)}
	for i := range rows {
		rows[i].Subject = "café"
	}
	for legacy, wantUTF8 := range map[int]bool{1: true, 2: false} {
		mixed := bytes.Replace(bytes.ReplaceAll(extended(t, nil, 3, rows[:3]...), []byte("🐇"), nil), []byte("é"), []byte("\xe9"), 2*legacy)
		after := extended(t, mixed, 1, rows...)
		got := parsed(t, after).Rows
		if len(got) != 4 || slices.ContainsFunc(got, func(r Row) bool { return r.Subject != "café" }) || utf8.Valid(after[len(mixed):]) != wantUTF8 {
			t.Errorf("with %d rows in Windows-1252: %q", legacy, after)
		}
	}
}

func TestALongLedgerKeepsItsFormAndItsLineNumbers(t *testing.T) {
	rows := manyRows(3 * batchSize)
	for _, form := range []savedForm{{separator: ',', newline: "\r"}, {charset: utf16BE, separator: ';', newline: "\r\n", above: byteOrderMark}} {
		torn := slices.Concat(form.save(t, rows[1:]...), encoded(t, form.charset, `"cut`))
		after := extended(t, torn, 1, rows...)
		got := parsed(t, after)
		want := []Damage{{len(rows) + 1, fmt.Sprintf("the row is cut off after 1 of %d cells", len(allColumns))}}
		if len(got.Rows) != len(rows) || !slices.Equal(got.Damaged, want) || !bytes.HasSuffix(after, encoded(t, form.charset, "Z"+form.newline)) {
			t.Errorf("%q: %d rows, damaged %v", form.newline, len(got.Rows), got.Damaged)
		}
	}
}

func TestACellThatASpreadsheetRewroteIsStillTheSameRow(t *testing.T) {
	digits := "1234567890123456789012345678901234567891"
	for _, c := range []struct {
		column, original, saved, other string
	}{
		{"head_sha", digits, "1.23457E+39", "2" + digits[1:]},
		{"head_sha", digits, "1,23E+39", "2" + digits[1:]},
		{"head_sha", digits, digits[:15] + strings.Repeat("0", 25), "2" + digits[1:]},
		{"head_sha", digits, digits, digits[:39] + "2"},
		{"head_sha", strings.Repeat("0", 38) + "12", "12", strings.Repeat("0", 38) + "13"},
		{"pr", "1234", "1,234", "1"},
		{"pr", "1234", "1.2340E+03", "1230"},
		{"pr", "1000", "1.000", "1"},
		{"pr", "512", "512,00", "51200"},
		{"subject", "🧪 tests", "?? tests", "🧪 lint"},
		{"subject", "3.10", "3.1", "3.11"},
	} {
		with := func(value string) []byte {
			return savedForm{separator: ';', newline: "\n", change: func(line int, cells []string) []string {
				if line > 0 {
					cells[slices.Index(allColumns, c.column)] = value
				}
				return cells
			}}.save(t, sampleRow(1))
		}
		extended(t, with(c.saved), 0, parsed(t, with(c.original)).Rows...)
		extended(t, with(c.saved), 1, parsed(t, with(c.other)).Rows...)
	}
}

const shortHeader = "occurred_at;repo;pr;subject;cause;outcome\n"

func withDates(dates ...string) []byte {
	return []byte(shortHeader + strings.Join(dates, ";acme/shop;1;codex;stale;merged\n") + ";acme/shop;1;codex;stale;merged\n")
}

func TestRewrittenDatesAreRead(t *testing.T) {
	for want, cells := range map[string][]string{
		"2026-09-21T15:04:00Z": {
			"2026-09-21T17:04:00+02:00", "2026-09-21 15:04", "2026-09-21 15:04:00.000 UTC", "2026-09-21 10:04:00-05", "2026/9/21 15:04",
			"21/09/2026 15:04", "9/21/26 3:04 PM", "9/21/2026, 3:04:00\u202fpm", "21.09.2026 15:04", "46286,6277777778",
		},
		"2026-09-21T00:00:00Z": {"2026-09-21", "21-Sep-26", "Monday, September 21, 2026", "46286", "9/21/2026 12:00 AM"},
		"2026-09-03T00:00:00Z": {"03.09.2026"},
		"2026-09-09T00:00:00Z": {"09/09/2026"},
	} {
		for _, cell := range cells {
			if got := parsed(t, withDates(cell)); len(got.Rows) != 1 || !got.Rows[0].OccurredAt.Equal(instant(t, want)) {
				t.Errorf("%s gives %+v, want %s", cell, got, want)
			}
		}
	}
}

func TestTheOrderOfDayAndMonthIsProvenOrAskedFor(t *testing.T) {
	for proof, want := range map[string]time.Month{"21/09/2026": time.April, "09/21/2026": time.March} {
		if got := parsed(t, withDates("03/04/2026", proof)).Rows[0].OccurredAt.Month(); got != want {
			t.Errorf("beside %s the month is %v", proof, got)
		}
	}
	for want, dates := range map[string][]string{
		`line 3: the date "03/04/2026" could be day-first (3 April) or month-first (March 4)`: {"2026-09-21", "03/04/2026"},
		"day first on line 3, month first on line 4":                                          {"03/04/2026", "21/09/2026", "09/21/2026"},
	} {
		if _, err := parse(withDates(dates...), DetectOrder); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v, want %s", dates, err, want)
		}
	}
	got, err := parse(withDates("03/04/2026", "21/09/2026"), MonthFirst)
	if err != nil || got.Rows[0].OccurredAt.Month() != time.March || !slices.Equal(got.Damaged, []Damage{{3, `occurred_at is "21/09/2026", not a month-first date`}}) {
		t.Errorf("month first gives %+v, %v", got, err)
	}
}

func TestEachDamagedRowIsNamedByItsLineAndTheRestIsRead(t *testing.T) {
	got := parsed(t, []byte("Title\n"+shortHeader+strings.Join([]string{
		"2026-09-21;acme/shop;1;\"two\nlines\";stale;merged",
		"", ";;;;;",
		"#######;acme/shop;2;codex;stale;merged",
		"2026-09-21;acme/shop;3;\"never closed",
		"2026-09-21;acme/shop;4;a 5\" disk;stale;Auto-Merge",
		"2026-09-21;acme/shop;1.23E+03;codex;stale;merged",
		"2026-09-21;acme/shop;5;codex;stale;shipped",
		"2026-09-21;acme/shop;6;codex;stale;merged;more",
		strings.TrimSpace(shortHeader),
		"2026-09-21;acme/sh",
	}, "\n")))
	want := []Damage{
		{7, `occurred_at is "#######", not a time such as 2026-09-21T09:00:00Z`},
		{8, "the row is cut off inside a quoted cell"},
		{10, `pr is "1.23E+03", not the number of a pull request`},
		{11, `outcome is "shipped", not merged, auto_merge, override or stopped`},
		{12, "the row has 7 cells and the header has 6"},
		{14, "the row is cut off after 2 of 6 cells"},
	}
	if !slices.Equal(got.Damaged, want) || len(got.Rows) != 2 || got.Rows[1].Outcome != AutoMerge {
		t.Errorf("got %+v", got)
	}
}

func FuzzAnAppendedRowIsAlwaysFoundAgain(f *testing.F) {
	f.Add(extended(f, nil, 1, sampleRow(1)), "codex")
	f.Add([]byte(strings.TrimSpace(header)+"\r\na,\"b\r\n"), "'=é")
	f.Add([]byte(strings.ReplaceAll(header, ",", ";")+"\xe9\xe9;\n"), "&#300;=测")
	f.Fuzz(func(t *testing.T, content []byte, subject string) {
		row := sampleRow(2)
		row.Subject = subject
		addition, _, err := extend(inMemory(content), []Row{row})
		if err == nil {
			extended(t, slices.Concat(content, addition), 0, row)
		}
		_, _ = parse(content, DetectOrder) // it may refuse, and must not panic
	})
}
