package ledger

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/gocarina/gocsv"

	"adjudicate/cmd/internal/render"
)

// ErrNotLedger is wrapped by the error for a file that is no ledger.
var ErrNotLedger = errors.New("not a ledger")

var (
	// header is the first line of a new ledger, from the tags of [Row].
	header, _  = gocsv.MarshalString([]Row{})
	allColumns = strings.Split(strings.TrimSpace(header), ",")
	// reviewColumns are those without which no review is possible.
	reviewColumns = []string{"occurred_at", "repo", "pr", "subject", "cause", "outcome"}
)

const (
	separators = ",;\t|"
	// maxHeaderLine is how far down the header is looked for.
	maxHeaderLine = 50
	// minKnownColumns tells a header from a title that happens to hold a column's name.
	minKnownColumns = 4
)

// sheet is a ledger as a spreadsheet laid it out, ready to read below its header.
type sheet struct {
	*recordReader
	columns []string // by position; empty for a column that a person added
}

// openSheet finds the header, and checks that it has the needed columns.
func openSheet(file *textFile, needed []string) (*sheet, error) {
	var highest *sheet
	for _, separator := range separators {
		s := &sheet{recordReader: newRecordReader(file.reader(), separator)}
		if s.findHeader() && (highest == nil || s.line < highest.line) {
			highest = s
		}
		if s.err != nil {
			return nil, s.err
		}
	}
	switch {
	case highest != nil:
		return highest, highest.checkColumns(needed)
	case strings.HasPrefix(file.head, "PK\x03\x04"):
		return nil, fmt.Errorf("%w: it is a workbook or an archive. Save the sheet as CSV", ErrNotLedger)
	}
	return nil, fmt.Errorf("%w: it has no header with the columns %s. Name a ledger, or a new file for --ledger to start",
		ErrNotLedger, strings.Join(reviewColumns, ", "))
}

func (s *sheet) findHeader() bool {
	for s.scan() && s.line <= maxHeaderLine {
		s.columns = columnsOf(s.cells)
		if render.CountOf(s.columns, func(column string) bool { return column != "" }) >= minKnownColumns {
			return true
		}
	}
	return false
}

// columnsOf takes "Occurred At" for occurred_at. It gives "" for a column that is not the ledger's.
func columnsOf(cells []string) []string {
	columns := make([]string, len(cells))
	for i, cell := range cells {
		name := only(func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }, cell)
		for _, column := range allColumns {
			if strings.EqualFold(name, strings.ReplaceAll(column, "_", "")) {
				columns[i] = column
			}
		}
	}
	return columns
}

func (s *sheet) checkColumns(needed []string) error {
	missing := slices.DeleteFunc(slices.Clone(needed), func(column string) bool { return slices.Contains(s.columns, column) })
	if len(missing) > 0 {
		return fmt.Errorf("%w: the header on line %d lacks %s. If this is a ledger, add what is missing, in any position",
			ErrNotLedger, s.line, strings.Join(missing, ", "))
	}
	for i, column := range s.columns {
		if column != "" && slices.Index(s.columns, column) != i {
			return fmt.Errorf("%w: the header on line %d has the column %s twice. Rename the one that was added", ErrNotLedger, s.line, column)
		}
	}
	return nil
}

// cell gives the current record's text in a column, which the sheet or the record may lack.
func (s *sheet) cell(column string) string {
	i := slices.Index(s.columns, column)
	if i < 0 || i >= len(s.cells) {
		return ""
	}
	return s.cells[i]
}
