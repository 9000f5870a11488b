package ledger

import (
	"errors"
	"fmt"
	"math"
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
	// sparseColumns may be missing at the end of a line, where a spreadsheet leaves empty cells off.
	sparseColumns = []string{"", "override_by", "override_reason", "merged_by", "merge_commit"}
)

const (
	separators = ",;\t|"
	// usualHeaderLine is how far down the header is looked for with every separator, before the whole file is searched.
	usualHeaderLine = 50
	// minKnownColumns tells a header from a title that happens to hold a column's name.
	minKnownColumns = 4
	// resolutionColumn is one that people add, and the program never writes.
	resolutionColumn = "resolution"
)

// sheet is a ledger as a spreadsheet laid it out, ready to read from its first line: sorting can put rows above the header.
type sheet struct {
	*recordReader
	headerLine int
	columns    []string       // by position; empty for a column that a person added
	positions  map[string]int // of the ledger's columns
	resolution int            // the position of that column, or -1
	fewest     int            // the cells that a whole row has at least
	inConflict bool           // one of Git's conflicts has begun
}

// openSheet finds the header, and checks that it has the needed columns.
func openSheet(file *textFile, needed []string) (*sheet, error) {
	found, err := findHeader(file)
	switch {
	case err != nil:
		return nil, err
	case found != nil:
		s := newSheet(newRecordReader(file.reader(), found.separator), found.line, found.cells)
		return s, s.checkColumns(needed)
	case strings.HasPrefix(file.head, "PK\x03\x04"):
		return nil, fmt.Errorf("%w: it is a workbook or an archive. Save the sheet as CSV", ErrNotLedger)
	}
	return nil, fmt.Errorf("%w: it has no header with the columns %s. Name a ledger, or a new file for --ledger to start",
		ErrNotLedger, strings.Join(reviewColumns, ", "))
}

func newSheet(records *recordReader, headerLine int, titles []string) *sheet {
	s := &sheet{recordReader: records, headerLine: headerLine, columns: columnsOf(titles), positions: map[string]int{}}
	s.resolution = slices.IndexFunc(titles, func(title string) bool { return bareName(title) == resolutionColumn })
	for i, column := range s.columns {
		if _, seen := s.positions[column]; column != "" && !seen {
			s.positions[column] = i
		}
		if !slices.Contains(sparseColumns, column) {
			s.fewest = i + 1
		}
	}
	return s
}

// findHeader gives a reader that stands on the header, or nil.
func findHeader(file *textFile) (highest *recordReader, err error) {
	candidates := []rune(separators)
	for _, separator := range candidates {
		r := newRecordReader(file.reader(), separator)
		if r.scanToHeader(usualHeaderLine) && (highest == nil || r.line < highest.line) {
			highest = r
		}
		err = errors.Join(err, r.err)
	}
	// Each try can cost a reading of the file, so the likeliest comes first.
	slices.SortStableFunc(candidates, func(a, b rune) int { return strings.Count(file.head, string(b)) - strings.Count(file.head, string(a)) })
	for _, separator := range candidates {
		if highest != nil || err != nil {
			break
		}
		r := newRecordReader(file.reader(), separator)
		if r.scanToHeader(math.MaxInt) {
			highest = r
		}
		err = r.err
	}
	return highest, err
}

func (r *recordReader) scanToHeader(lastLine int) bool {
	for r.scan() && r.line <= lastLine {
		if len(r.cells) >= minKnownColumns && render.CountOf(r.cells, func(cell string) bool { return columnOf(cell) != "" }) >= minKnownColumns {
			return true
		}
	}
	return false
}

func bareName(title string) string {
	return strings.ToLower(only(func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }, title))
}

var columnsByBareName = func() map[string]string {
	columns := map[string]string{}
	for _, column := range allColumns {
		columns[bareName(column)] = column
	}
	return columns
}()

// columnOf takes "Occurred At" for occurred_at. It gives "" for a column that is not the ledger's.
func columnOf(title string) string { return columnsByBareName[bareName(title)] }

func columnsOf(titles []string) []string {
	columns := make([]string, len(titles))
	for i, title := range titles {
		columns[i] = columnOf(title)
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
		if column != "" && s.positions[column] != i {
			return fmt.Errorf("%w: the header on line %d has the column %s twice. Rename the one that was added", ErrNotLedger, s.headerLine, column)
		}
	}
	return nil
}

// cell gives the current record's text in a column, which the sheet or the record may lack.
func (s *sheet) cell(column string) string {
	if i, found := s.positions[column]; found {
		return s.cellAt(i)
	}
	return ""
}

func (s *sheet) cellAt(position int) string {
	if position < 0 || position >= len(s.cells) {
		return ""
	}
	return s.cells[position]
}
