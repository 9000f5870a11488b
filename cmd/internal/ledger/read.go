package ledger

import (
	"bytes"
	"slices"
)

// Ledger is what a file holds.
type Ledger struct {
	Rows    []Row // in the order of the file, and without LoggedAt, which no review uses
	Damaged []Damage
}

// Damage is a line that holds something, and is no row.
type Damage struct {
	Line    int    `json:"line"`
	Problem string `json:"problem"`
}

// Parse reads a ledger as it was written, or as a spreadsheet saved it.
func Parse(content []byte, order DateOrder) (Ledger, error) {
	charset := charsetOf(content)
	text, err := charset.decode(content)
	if err != nil {
		return Ledger{}, err
	}
	if len(bytes.TrimSpace(text)) == 0 {
		return Ledger{}, errEmpty
	}
	sheet, err := openSheet(text, charset, reviewColumns)
	if err != nil {
		return Ledger{}, err
	}
	var ledger Ledger
	var dates []dateCell
	err = sheet.scan(func(e entry) {
		if e.fault != nil {
			ledger.Damaged = append(ledger.Damaged, Damage{e.number, e.fault.Error()})
			return
		}
		ledger.Rows, dates = append(ledger.Rows, e.row), append(dates, dateCell{parseDate(e.occurredAt), e.number, e.occurredAt})
	})
	if err == nil && order == DetectOrder {
		order, err = detectOrder(dates)
	}
	if err != nil {
		return Ledger{}, err
	}
	ledger.setDates(dates, order)
	return ledger, nil
}

// setDates takes one date for each row, and counts a row whose date cannot be read as damaged.
func (l *Ledger) setDates(dates []dateCell, order DateOrder) {
	dated := l.Rows[:0]
	for i, row := range l.Rows {
		if row.OccurredAt = dates[i].in(order); row.OccurredAt.IsZero() {
			l.Damaged = append(l.Damaged, Damage{dates[i].line, dates[i].fault(order)})
		} else {
			dated = append(dated, row)
		}
	}
	l.Rows = dated
	slices.SortFunc(l.Damaged, func(a, b Damage) int { return a.Line - b.Line })
}
