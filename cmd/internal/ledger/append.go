package ledger

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/gocarina/gocsv"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"

	"adjudicate/cmd/internal/render"
)

// Append adds the rows that the ledger lacks, in the form that the file was saved in, and returns them.
// It starts a ledger that does not exist, also with no rows. Any number of processes may call it at once.
//
// The error names the file. It wraps [ErrNotLedger] for a file that is no ledger; any other is a failed
// read or write. Either way the file keeps the bytes that it had.
func Append(path string, rows []Row) (added []Row, err error) {
	added, err = appendLocked(path, rows)
	switch {
	case errors.Is(err, ErrNotLedger):
		return nil, fmt.Errorf("%w. The file was left as it is", naming(path, err))
	case err != nil:
		return nil, fmt.Errorf("appending to the ledger %w. No row was added; it is safe to run this again", naming(path, err))
	}
	return added, nil
}

func appendLocked(path string, rows []Row) ([]Row, error) {
	file, info, err := open(path, os.O_RDWR|os.O_CREATE)
	if err != nil {
		return nil, err
	}
	defer file.Close() // after Sync, closing loses nothing
	addition, added, err := extend(io.NewSectionReader(file, 0, info.Size()), rows)
	if err != nil || len(addition) == 0 {
		return nil, err
	}
	_, err = file.WriteAt(addition, info.Size())
	if err == nil {
		err = file.Sync()
	}
	if err != nil {
		_ = file.Truncate(info.Size()) // where this fails too, the next append ends the torn row
	}
	return added, err
}

// extend gives the bytes to put after a ledger's content, and the rows in them.
func extend(content *io.SectionReader, rows []Row) (addition []byte, added []Row, err error) {
	file, err := openText(content)
	if err != nil {
		return nil, nil, err
	}
	if file.encoding != encoding.Nop {
		file.added = []byte(file.restOfCharacter())
	}
	lead := restOfHeader(file)
	file.add(lead)
	s, err := openSheet(file, allColumns)
	if err != nil {
		return nil, nil, err
	}
	wanted := newPending(rows)
	var lastFault error
	err = s.decode(func() (time.Time, bool) {
		lastFault = s.check()
		return time.Time{}, lastFault == nil && wanted.byNumber[parseNumber(s.cell("pr"))] != nil // decoding is the slow step
	}, wanted.found)
	added = wanted.take()
	if err != nil || len(added) == 0 && lead == "" {
		return nil, nil, err
	}
	if file.encoding == encoding.Nop {
		chooseEncoding(file, s.windows1252Lead, errors.Is(lastFault, errCutOff))
	}
	endLine(file, s.openQuote)
	text, err := s.format(added, file.encoding)
	file.add(text)
	return file.added, added, err
}

// chooseEncoding settles on UTF-8 or Windows-1252 for new rows. Where an editor has mixed the two, they follow most records.
func chooseEncoding(file *textFile, windows1252Lead int, cutOff bool) {
	rest := ""
	if cutOff {
		rest = file.restOfCharacter()
	}
	if rest != "" {
		windows1252Lead-- // half a character of UTF-8 is no sign of Windows-1252
	}
	if windows1252Lead > 0 && !strings.HasPrefix(file.head, byteOrderMark) {
		file.encoding = charmap.Windows1252
	} else {
		file.added = append(file.added, rest...)
	}
}

// restOfHeader completes a file that is empty, or whose first write was killed.
func restOfHeader(file *textFile) string {
	if file.isBlank() {
		return header
	}
	rest, torn := strings.CutPrefix(header, strings.TrimPrefix(file.head, byteOrderMark))
	if !torn || rest == "\n" {
		return ""
	}
	return rest
}

// endLine ends the last line, so that every CSV reader takes what follows for a new row.
func endLine(file *textFile, openQuote bool) {
	ending := file.ending()
	switch {
	case openQuote:
		file.add("\"\n")
	case strings.HasSuffix(ending, "\r") && file.newline != "\r":
		file.addExactly("\n")
	case !strings.HasSuffix(ending, "\n") && !strings.HasSuffix(ending, "\r"):
		file.add("\n")
	}
}

// format gives rows as CSV with the sheet's separator and columns.
func (s *sheet) format(rows []Row, in encoding.Encoding) (string, error) {
	rows = slices.Clone(rows)
	for i, row := range rows {
		rows[i].OccurredAt, rows[i].LoggedAt = row.OccurredAt.UTC().Truncate(time.Second), row.LoggedAt.UTC().Truncate(time.Second)
	}
	var text strings.Builder
	writer := sheetWriter{csv.NewWriter(&text), s.columns, in}
	writer.Comma = s.separator
	err := gocsv.MarshalCSVWithoutHeaders(rows, writer)
	return text.String(), err
}

// sheetWriter takes cells in the order of a new ledger, and writes them under a sheet's own columns.
type sheetWriter struct {
	*csv.Writer
	columns  []string
	encoding encoding.Encoding
}

func (w sheetWriter) Write(cells []string) error {
	arranged := make([]string, len(w.columns))
	for i, cell := range cells {
		if w.encoding == charmap.Windows1252 {
			// Escapes come first, because their semicolon can call for quotes or start a formula.
			cell = decode(w.encoding, encode(w.encoding, render.CSVLine(cell)))
		}
		arranged[slices.Index(w.columns, allColumns[i])] = render.CSVCell(cell)
	}
	return w.Writer.Write(arranged)
}
