package ledger

import (
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/gocarina/gocsv"

	"adjudicate/schema"
)

// entry is a record below the header: a row, or the reason why it is none.
type entry struct {
	record
	row   Row // without its times: the order of day and month takes the whole file to tell
	fault error
}

var (
	errCutOff = errors.New("the row is cut off")
	// errNoRow marks an empty row or a repeated header, which is no damage.
	errNoRow = errors.New("no row")
)

// batchSize is how many records are in memory at once.
const batchSize = 512

// each visits the records below the header, in order.
func (s *sheet) each(visit func(entry)) error {
	for {
		batch, err := s.readBatch()
		if err != nil || len(batch) == 0 {
			return err
		}
		for _, e := range batch {
			visit(e)
		}
	}
}

// table hands gocsv a header and cells.
type table [][]string

func (t table) GetCSVRows() ([][]string, error) { return t, nil }

func (s *sheet) readBatch() ([]entry, error) {
	batch, cells := make([]entry, 0, batchSize), table{slices.Clone(s.columns)}
	for i, column := range s.columns {
		if column == "occurred_at" || column == "logged_at" {
			cells[0][i] = ""
		}
	}
	for len(batch) < batchSize {
		next, err := s.read()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, err
		}
		e := entry{record: next, fault: s.check(next)}
		var usable []string
		if e.fault == nil {
			usable = next.cells
			usable[slices.Index(s.columns, "pr")] = strconv.Itoa(parseNumber(s.cell(next, "pr")))
		}
		batch, cells = append(batch, e), append(cells, usable)
	}
	var rows []Row
	err := gocsv.UnmarshalDecoder(cells, &rows)
	for i, row := range rows {
		row.Verdict, row.Cause, row.Outcome = strings.ToUpper(row.Verdict), schema.Cause(word(string(row.Cause))), Outcome(word(string(row.Outcome)))
		batch[i].row = row
	}
	return batch, err
}

// sparseColumns may be missing at the end of a line, where a spreadsheet leaves empty cells off.
var sparseColumns = []string{"", "override_by", "override_reason", "merged_by", "merge_commit"}

// check says why a record is no row.
func (s *sheet) check(r record) error {
	shared := min(len(r.cells), len(s.columns))
	pr, outcome := s.cell(r, "pr"), s.cell(r, "outcome")
	switch {
	case r.openQuote:
		return fmt.Errorf("%w inside a quoted cell", errCutOff)
	case !hasText(r.cells), strings.EqualFold(pr, "pr") && slices.Equal(columnsOf(r.cells), s.columns):
		return errNoRow
	case hasText(r.cells[shared:]):
		return fmt.Errorf("the row has %d cells and the header has %d", len(r.cells), len(s.columns))
	case slices.ContainsFunc(s.columns[shared:], func(column string) bool { return !slices.Contains(sparseColumns, column) }):
		return fmt.Errorf("%w after %d of %d cells", errCutOff, len(r.cells), len(s.columns))
	case isCutOffTime(s.cell(r, "occurred_at")), isCutOffTime(s.cell(r, "logged_at")):
		return errCutOff
	case s.cell(r, "repo") == "":
		return errors.New("repo is empty")
	case parseNumber(pr) < 1:
		return fmt.Errorf("pr is %s, not the number of a pull request", shown(pr))
	case s.cell(r, "cause") == "":
		return errors.New("cause is empty")
	case !slices.Contains(Outcomes, Outcome(word(outcome))):
		return fmt.Errorf("outcome is %s, not merged, auto_merge, override or stopped", shown(outcome))
	}
	return nil
}

var timeShape = regexp.MustCompile(`^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d$`)

// isCutOffTime reports whether a cell starts as the times written here do, and ends where no time ends.
func isCutOffTime(cell string) bool {
	const whole = "2006-01-01T11:11:11"
	if len(cell) >= len(whole) || slices.Contains([]int{0, len(time.DateOnly), len("2006-01-01T11:11")}, len(cell)) {
		return false
	}
	return timeShape.MatchString(cell + whole[len(cell):])
}
