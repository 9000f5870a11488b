package ledger

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
)

// ErrNotLedger is wrapped by the error for a file that is no ledger. Any other error is a failed read or write.
var ErrNotLedger = errors.New("not a ledger")

var errEmpty = fmt.Errorf("%w: the file is empty. Rows come from --ledger on the commands check and audit", ErrNotLedger)

const (
	separators = ",;\t|"
	// maxTitleLines is how far down the header is looked for.
	maxTitleLines = 50
	// minKnownColumns tells a header from a title that happens to hold a column's name.
	minKnownColumns = 4
)

// sheet is a ledger file, with the form that it was saved in.
type sheet struct {
	charset   charset
	separator rune
	newline   string
	columns   []string // by position; empty for a column that a person added
	text      []byte   // the whole file as UTF-8
	body      cursor   // where the rows start
}

// openSheet finds the header in a file's text, and checks that it has the needed columns.
func openSheet(text []byte, charset charset, needed []string) (*sheet, error) {
	s := &sheet{charset: charset, newline: newlineOf(text), text: text}
	if s.newline == "\r" {
		s.text = bytes.ReplaceAll(text, []byte("\r"), []byte("\n"))
	}
	for at := (cursor{rest: s.text, line: 1}); at.line <= maxTitleLines && len(at.rest) > 0; at.skipLine() {
		for _, separator := range separators {
			s.separator, s.body = separator, at
			s.columns = columnsOf(s.body.next(separator).cells)
			if countKnown(s.columns) >= minKnownColumns {
				return s, s.checkColumns(at.line, needed)
			}
		}
	}
	if bytes.HasPrefix(text, []byte("PK\x03\x04")) {
		return nil, fmt.Errorf("%w: it is a workbook or an archive. Save the sheet as CSV", ErrNotLedger)
	}
	return nil, fmt.Errorf("%w: it has no header with the columns %s. Name a ledger, or a new file for --ledger to start",
		ErrNotLedger, strings.Join(reviewColumns, ", "))
}

// newlineOf goes by the last line, because a title or a header can hold a line break of its own.
func newlineOf(text []byte) string {
	last := bytes.LastIndexByte(text, '\n')
	switch {
	case last > 0 && text[last-1] == '\r':
		return "\r\n"
	case bytes.Count(text, []byte("\r")) > 2*bytes.Count(text, []byte("\n")):
		return "\r"
	}
	return "\n"
}

func columnsOf(cells []string) []string {
	columns := make([]string, len(cells))
	for i, cell := range cells {
		columns[i] = columnNamed(cell)
	}
	return columns
}

// columnNamed takes "Occurred At" for occurred_at. It gives "" for a column that is not the ledger's.
func columnNamed(cell string) string {
	squeeze := func(name string) string {
		return only(func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }, name)
	}
	name := squeeze(cell)
	for _, column := range allColumns {
		if strings.EqualFold(name, squeeze(column)) {
			return column
		}
	}
	return ""
}

func countKnown(columns []string) int {
	count := 0
	for _, column := range columns {
		if column != "" {
			count++
		}
	}
	return count
}

func (s *sheet) checkColumns(line int, needed []string) error {
	missing := slices.DeleteFunc(slices.Clone(needed), func(column string) bool { return slices.Contains(s.columns, column) })
	if len(missing) > 0 {
		return fmt.Errorf("%w: the header on line %d lacks %s. If this is a ledger, add what is missing, in any position",
			ErrNotLedger, line, strings.Join(missing, ", "))
	}
	for i, column := range s.columns {
		if column != "" && slices.Index(s.columns, column) != i {
			return fmt.Errorf("%w: the header on line %d has the column %s twice. Rename the one that was added", ErrNotLedger, line, column)
		}
	}
	return nil
}
