package ledger

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/gocarina/gocsv"

	"adjudicate/schema"
)

var (
	errCutOff = errors.New("the row is cut off")
	// errNoRow marks an empty row or a repeated header, which is no damage.
	errNoRow = errors.New("no row")
)

// batchSize is how many records are in memory at once.
const batchSize = 512

// table hands gocsv a header and cells.
type table [][]string

func (t table) GetCSVRows() ([][]string, error) { return t, nil }

// decode visits the rows below the header, in order. wanted is asked at each record, and may accept
// only one that passes [sheet.check]. Of the row's times it gives OccurredAt; LoggedAt stays zero.
func (s *sheet) decode(wanted func() (occurredAt time.Time, ok bool), visit func(Row)) error {
	columns := slices.Clone(s.columns)
	for i, column := range columns {
		if column == "occurred_at" || column == "logged_at" { // gocsv knows one form of a time
			columns[i] = ""
		}
	}
	for {
		batch, times := table{columns}, []time.Time{}
		for len(times) < batchSize && s.scan() {
			if at, ok := wanted(); ok {
				s.cells[slices.Index(columns, "pr")] = strconv.Itoa(parseNumber(s.cell("pr")))
				batch, times = append(batch, s.cells), append(times, at)
			}
		}
		if s.err != nil || len(times) == 0 {
			return s.err
		}
		var rows []Row
		if err := gocsv.UnmarshalDecoder(batch, &rows); err != nil {
			return err
		}
		for i, row := range rows {
			row.OccurredAt, row.Verdict = times[i], strings.ToUpper(row.Verdict)
			row.Cause, row.Outcome = schema.Cause(word(string(row.Cause))), Outcome(word(string(row.Outcome)))
			visit(row)
		}
	}
}

// sparseColumns may be missing at the end of a line, where a spreadsheet leaves empty cells off.
var sparseColumns = []string{"", "override_by", "override_reason", "merged_by", "merge_commit"}

// check says why the current record is no row.
func (s *sheet) check() error {
	shared := min(len(s.cells), len(s.columns))
	pr, outcome := s.cell("pr"), s.cell("outcome")
	switch {
	case s.openQuote:
		return fmt.Errorf("%w inside a quoted cell", errCutOff)
	case !hasText(s.cells), strings.EqualFold(pr, "pr") && slices.Equal(columnsOf(s.cells), s.columns):
		return errNoRow
	case hasText(s.cells[shared:]):
		return fmt.Errorf("the row has %d cells and the header has %d", len(s.cells), len(s.columns))
	case slices.ContainsFunc(s.columns[shared:], func(column string) bool { return !slices.Contains(sparseColumns, column) }):
		return fmt.Errorf("%w after %d of %d cells", errCutOff, len(s.cells), len(s.columns))
	case isCutOffTime(s.cell("occurred_at")), isCutOffTime(s.cell("logged_at")):
		return errCutOff
	case s.cell("repo") == "":
		return errors.New("repo is empty")
	case parseNumber(pr) < 1:
		return fmt.Errorf("pr is %s, not the number of a pull request", shown(pr))
	case s.cell("cause") == "":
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
