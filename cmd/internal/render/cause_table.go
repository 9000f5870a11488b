package render

import (
	"cmp"
	"maps"
	"slices"

	"adjudicate/schema"
)

// CauseCount is how many pull requests had one cause from one reviewer or hold.
type CauseCount struct {
	Subject string
	Cause   schema.Cause
	Count   int
}

// CauseTable has a row for each reviewer and a column for each cause, the most frequent first.
type CauseTable struct {
	Causes []schema.Cause
	Rows   []causeRow
	Cut    bool // the rarest reviewers or causes are left out
}

type causeRow struct {
	Subject string
	Cells   []causeCell
}

type causeCell struct {
	Count int
	Heat  int // from 0 for none to maxHeat for the highest counts
}

const (
	maxHeat = 3
	// maxCauseTableSide has room for every known cause. An edited ledger can hold any number.
	maxCauseTableSide = 40
)

// NewCauseTable adds up the counts.
func NewCauseTable(counts []CauseCount) CauseTable {
	bySubject, byCause, cells := map[string]int{}, map[schema.Cause]int{}, map[CauseCount]int{}
	highest := 1
	for _, c := range counts {
		place := CauseCount{Subject: c.Subject, Cause: c.Cause}
		bySubject[c.Subject] += c.Count
		byCause[c.Cause] += c.Count
		cells[place] += c.Count
		highest = max(highest, cells[place])
	}
	table := CauseTable{Causes: MostFrequent(byCause), Cut: max(len(bySubject), len(byCause)) > maxCauseTableSide}
	for _, subject := range MostFrequent(bySubject) {
		row := causeRow{Subject: subject}
		for _, cause := range table.Causes {
			n := cells[CauseCount{Subject: subject, Cause: cause}]
			row.Cells = append(row.Cells, causeCell{Count: n, Heat: min(n, (n*maxHeat+highest-1)/highest)})
		}
		table.Rows = append(table.Rows, row)
	}
	return table
}

// MostFrequent lists the keys with the highest counts, the highest first, and no more than fit a table.
func MostFrequent[K cmp.Ordered](counts map[K]int) []K {
	keys := slices.SortedFunc(maps.Keys(counts), func(a, b K) int { return cmp.Or(counts[b]-counts[a], cmp.Compare(a, b)) })
	return keys[:min(len(keys), maxCauseTableSide)]
}
