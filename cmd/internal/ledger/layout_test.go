package ledger

import (
	"bytes"
	"slices"
	"strings"
	"testing"
)

func linesOf(t *testing.T, rows ...Row) []string {
	t.Helper()
	return slices.Collect(strings.Lines(string(extended(t, nil, len(rows), rows...))))
}

func TestRowsAboveTheHeaderAreReadAndNeverWrittenAgain(t *testing.T) {
	for _, count := range []int{1, usualHeaderLine, 3 * batchSize} {
		for _, separator := range []rune{',', ';'} {
			rows := manyRows(count + 1)
			lines := slices.Sorted(strings.Lines(string(savedForm{separator: separator, newline: "\n"}.save(t, rows[:count]...))))
			after := extended(t, []byte("Merges of acme/shop\n"+strings.TrimSpace(strings.Join(lines, ""))), 1, rows...)
			if got := parsed(t, after); len(got.Rows) != len(rows) || got.Damaged != nil {
				t.Errorf("%d rows above the header: read %d, damaged %v", count, len(got.Rows), got.Damaged)
			}
		}
	}
}

func TestAboveTheHeaderADamagedRowIsNamedAndATitleIsNot(t *testing.T) {
	got := parsed(t, []byte(strings.Join([]string{
		"Ledger", "=======", "2026-09-28", "Repository;acme/shop", "Total;;12", "when;where;number;who;why;what",
		"2026-09-21T09:00:00Z;acme/sh", "21/09/2026;acme/shop", "#####;acme/shop;1;codex;stale;shipped", "#####;;1;codex;stale;merged", shortHeader,
	}, "\n")))
	var lines []int
	for _, damage := range got.Damaged {
		lines = append(lines, damage.Line)
	}
	if !slices.Equal(lines, []int{7, 8, 9, 10}) {
		t.Errorf("got %+v", got)
	}
}

func TestGitsConflictMarkersAreCalledByTheirName(t *testing.T) {
	rows := manyRows(2)
	l := linesOf(t, rows...)
	for _, content := range []string{
		l[0] + "<<<<<<< HEAD\n" + l[1] + "||||||| base\n=======\n" + l[2] + ">>>>>>> weekly\n",
		"<<<<<<< HEAD\n" + l[1] + "||||||| base\n=======\n" + l[0] + l[2] + ">>>>>>> weekly,,,\n",
	} {
		got := parsed(t, extended(t, []byte(content), 0, rows...))
		if len(got.Rows) != 2 || len(got.Damaged) != 4 || slices.ContainsFunc(got.Damaged, func(d Damage) bool { return !strings.Contains(d.Problem, "Git's conflict markers") }) {
			t.Errorf("got %+v", got)
		}
	}
	if got := parsed(t, []byte(strings.ReplaceAll(shortHeader, ";", "|")+"|||||||\n||||||||| \n")); got.Damaged != nil {
		t.Errorf("empty rows give %+v", got.Damaged)
	}
}

func TestAResolutionIsReadAndNeverWritten(t *testing.T) {
	l := linesOf(t, sampleRow(1))
	content := strings.TrimSpace(l[0]) + ", Resolution ,resolution\n" + strings.TrimSpace(l[1]) + ",plan raised\n"
	got := parsed(t, extended(t, []byte(content+l[0]), 1, manyRows(2)...))
	if len(got.Rows) != 2 || got.Rows[0].Resolution != "plan raised" || got.Rows[1].Resolution != "" || got.Damaged != nil {
		t.Errorf("got %+v", got)
	}
}

func TestALineBeyondTheLimitCostsOnlyItself(t *testing.T) {
	rows := manyRows(3)
	l := linesOf(t, rows[:2]...)
	tooLong := []Damage{{3, errTooLong.Error()}}
	for name, test := range map[string]struct {
		middle string
		want   []Damage
	}{
		"one cell":       {strings.Repeat("x", 2*maxRecord) + "\n", tooLong},
		"a stray quote":  {`a"` + strings.Repeat("x", maxRecord+9000) + "\n", tooLong},
		"an open quote":  {`"cut` + strings.Repeat("\n", maxRecord+9000), []Damage{{3, "the row is cut off inside a quoted cell"}}},
		"blank lines":    {strings.Repeat("\r\n", maxRecord), nil},
		"just within it": {strings.Replace(l[1], "café", strings.Repeat("x", maxRecord-1000), 1), nil},
	} {
		got := parsed(t, extended(t, []byte(l[0]+l[1]+test.middle+l[2]), 1, rows...))
		if len(got.Rows) < 3 || !slices.Equal(got.Damaged, test.want) {
			t.Errorf("%s: %d rows, damaged %v", name, len(got.Rows), got.Damaged)
		}
	}
	after := extended(t, []byte(l[0]+`"`+strings.Repeat("x", maxRecord+9000)), 1, rows[0])
	if !bytes.HasSuffix(after, []byte("x\"\n"+l[1])) {
		t.Errorf("the open quote at the end was not closed: %q", after[len(after)-400:])
	}
}

func TestDamagedRowsAreAllCountedAndTheFirstAreNamed(t *testing.T) {
	file, _ := OpenStream(strings.NewReader(header+strings.Repeat("x\n", maxDamages+5)), "l.csv", DetectOrder)
	if got, err := file.Rows(func(Row) {}); err != nil || got.Count != maxDamages+5 || len(got.First) != maxDamages {
		t.Errorf("%d counted and %d named: %v", got.Count, len(got.First), err)
	}
}
