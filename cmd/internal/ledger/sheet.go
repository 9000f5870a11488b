package ledger

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"

	"github.com/gocarina/gocsv"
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
	headerLine int
	columns    []string // by position; empty for a column that a person added
	above      []record // the header, and what stands over it
}

// openSheet finds the header, and checks that it has the needed columns.
func openSheet(file *textFile, needed []string) (*sheet, error) {
	var found []*sheet
	for _, separator := range separators {
		s := &sheet{recordReader: newRecordReader(file.reader(), separator)}
		ok, err := s.findHeader()
		if err != nil {
			return nil, err
		}
		if ok {
			found = append(found, s)
		}
	}
	switch {
	case len(found) > 0:
		s := slices.MinFunc(found, func(a, b *sheet) int { return a.headerLine - b.headerLine })
		return s, s.checkColumns(needed)
	case strings.HasPrefix(file.head, "PK\x03\x04"):
		return nil, fmt.Errorf("%w: it is a workbook or an archive. Save the sheet as CSV", ErrNotLedger)
	}
	return nil, fmt.Errorf("%w: it has no header with the columns %s. Name a ledger, or a new file for --ledger to start",
		ErrNotLedger, strings.Join(reviewColumns, ", "))
}

func (s *sheet) findHeader() (bool, error) {
	for {
		next, err := s.read()
		if errors.Is(err, io.EOF) || next.line > maxHeaderLine {
			return false, nil
		} else if err != nil {
			return false, err
		}
		s.headerLine, s.columns, s.above = next.line, columnsOf(next.cells), append(s.above, next)
		if len(slices.DeleteFunc(slices.Clone(s.columns), func(column string) bool { return column == "" })) >= minKnownColumns {
			return true, nil
		}
	}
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
			ErrNotLedger, s.headerLine, strings.Join(missing, ", "))
	}
	for i, column := range s.columns {
		if column != "" && slices.Index(s.columns, column) != i {
			return fmt.Errorf("%w: the header on line %d has the column %s twice. Rename the one that was added", ErrNotLedger, s.headerLine, column)
		}
	}
	return nil
}

// cell gives a record's text in a column, which the sheet or the record may lack.
func (s *sheet) cell(r record, column string) string {
	i := slices.Index(s.columns, column)
	if i < 0 || i >= len(r.cells) {
		return ""
	}
	return r.cells[i]
}
