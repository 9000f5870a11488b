package ledger

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/gocarina/gocsv"

	"adjudicate/schema"
)

// A batch is what is in memory at once: this many records, or fewer with this many bytes.
const (
	batchSize  = 512
	batchBytes = 1 << 20
)

// table hands gocsv a header and cells.
type table [][]string

func (t table) GetCSVRows() ([][]string, error) { return t, nil }

// decode visits the rows in order. wanted is asked at each record, and may accept only one that
// passes [sheet.check]. Of the row's times it gives OccurredAt; LoggedAt stays zero.
func (s *sheet) decode(wanted func() (occurredAt time.Time, ok bool), visit func(Row)) error {
	columns := slices.DeleteFunc(slices.Clone(s.columns), func(column string) bool {
		return column == "" || column == "occurred_at" || column == "logged_at" // gocsv knows one form of a time
	})
	type beside struct {
		occurredAt time.Time
		resolution string
	}
	for {
		batch, size := table{columns}, 0
		var besides []beside
		for len(besides) < batchSize && size < batchBytes && s.scan() {
			if at, ok := wanted(); ok {
				batch, besides, size = append(batch, s.cellsOf(columns)), append(besides, beside{at, s.cellAt(s.resolution)}), size+s.size
			}
		}
		if s.err != nil || len(besides) == 0 {
			return s.err
		}
		var rows []Row
		if err := gocsv.UnmarshalDecoder(batch, &rows); err != nil {
			return err
		}
		for i, row := range rows {
			row.OccurredAt, row.Resolution, row.Verdict = besides[i].occurredAt, besides[i].resolution, strings.ToUpper(row.Verdict)
			row.Cause, row.Outcome = schema.Cause(word(string(row.Cause))), Outcome(word(string(row.Outcome)))
			visit(row)
		}
	}
}

func (s *sheet) cellsOf(columns []string) []string {
	cells := make([]string, len(columns))
	for i, column := range columns {
		cells[i] = s.cell(column)
		if column == "pr" {
			cells[i] = strconv.Itoa(parseNumber(cells[i]))
		}
	}
	return cells
}
