package report

import (
	"cmp"
	"maps"
	"slices"

	"adjudicate/schema"
)

// causeCount is how many pull requests had one cause from one reviewer or hold.
type causeCount struct {
	subject string
	cause   schema.Cause
	count   int
}

// causeTable has a row for each reviewer and a column for each cause, the most frequent first.
type causeTable struct {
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

func newCauseTable(counts []causeCount) causeTable {
	bySubject, byCause, cells := map[string]int{}, map[schema.Cause]int{}, map[causeCount]int{}
	highest := 1
	for _, c := range counts {
		place := causeCount{subject: c.subject, cause: c.cause}
		bySubject[c.subject] += c.count
		byCause[c.cause] += c.count
		cells[place] += c.count
		highest = max(highest, cells[place])
	}
	table := causeTable{Causes: mostFrequent(byCause), Cut: max(len(bySubject), len(byCause)) > maxCauseTableSide}
	for _, subject := range mostFrequent(bySubject) {
		row := causeRow{Subject: subject}
		for _, cause := range table.Causes {
			n := cells[causeCount{subject: subject, cause: cause}]
			row.Cells = append(row.Cells, causeCell{Count: n, Heat: min(n, (n*maxHeat+highest-1)/highest)})
		}
		table.Rows = append(table.Rows, row)
	}
	return table
}

func mostFrequent[K cmp.Ordered](counts map[K]int) []K {
	keys := slices.SortedFunc(maps.Keys(counts), func(a, b K) int { return cmp.Or(counts[b]-counts[a], cmp.Compare(a, b)) })
	return keys[:min(len(keys), maxCauseTableSide)]
}
