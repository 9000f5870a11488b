package ledger

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/gocarina/gocsv"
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
	file, err := open(path, os.O_RDWR|os.O_CREATE)
	if err != nil {
		return nil, err
	}
	defer file.Close() // after Sync, closing loses nothing
	content, err := ReadAll(file)
	if err != nil {
		return nil, err
	}
	addition, added, err := extend(content, rows)
	if err != nil || len(addition) == 0 {
		return nil, err
	}
	if _, err = file.Write(addition); err == nil {
		err = file.Sync()
	}
	if err != nil {
		_ = file.Truncate(int64(len(content))) // where this fails too, the next append ends the torn row
	}
	return added, err
}

// extend gives the bytes to put after a ledger's content, and the rows in them.
func extend(content []byte, rows []Row) (addition []byte, added []Row, err error) {
	charset := charsetOf(content)
	rest := charset.restOfCharacter(content)
	text, err := charset.decode(append(content, rest...))
	if err != nil {
		return nil, nil, err
	}
	lead := restOfHeader(text)
	sheet, err := openSheet(append(text, lead...), charset, allColumns)
	if err != nil {
		return nil, nil, err
	}
	wanted, last := newPending(rows), entry{}
	err = sheet.scan(func(e entry) {
		if last = e; e.fault == nil {
			wanted.found(e.row)
		}
	})
	if added = wanted.take(); err != nil || len(added) == 0 && lead == "" {
		return nil, nil, err
	}
	if charset == charsetWindows1252 && errors.Is(last.fault, errCutOff) && utf8.Valid(append(content, restOfUTF8(content)...)) {
		sheet.charset, rest = charsetUTF8, restOfUTF8(content) // all that spoke against UTF-8 was a torn character
	}
	out := bytes.NewBuffer(rest)
	err = sheet.write(out, lead+sheet.restOfLine(last), added)
	return out.Bytes(), added, err
}

// restOfHeader completes a file that is empty, or whose first write was killed.
func restOfHeader(text []byte) string {
	switch {
	case len(bytes.TrimSpace(text)) == 0:
		return header + newlineOf(text)
	case len(text) < len(header) && strings.HasPrefix(header, string(text)):
		return header[len(text):] + "\n"
	}
	return ""
}

// restOfLine ends the last line, so that every CSV reader takes what follows for a new row.
func (s *sheet) restOfLine(last entry) string {
	lastLine := 1 + bytes.Count(bytes.TrimRight(s.text, "\r\n"), []byte("\n"))
	switch {
	case last.openQuote && last.number == lastLine:
		return `"` + s.newline
	case bytes.HasSuffix(s.text, []byte("\n")):
		return ""
	case bytes.HasSuffix(s.text, []byte("\r")):
		return "\n"
	}
	return s.newline
}

func (s *sheet) write(out io.Writer, lead string, rows []Row) error {
	encoded := s.charset.encoding().NewEncoder().Writer(out)
	if _, err := io.WriteString(encoded, lead); err != nil {
		return err
	}
	writer := &sheetWriter{sheet: s, out: encoded}
	writer.Writer = csv.NewWriter(&writer.line)
	writer.Comma = s.separator
	for batch := range slices.Chunk(rows, batchSize) {
		records := make([]record, len(batch))
		for i, row := range batch {
			records[i] = row.record()
		}
		if err := gocsv.MarshalCSVWithoutHeaders(records, writer); err != nil {
			return err
		}
	}
	return nil
}

// sheetWriter takes cells in the order of a new ledger, and writes them in a sheet's own form.
type sheetWriter struct {
	*csv.Writer
	sheet *sheet
	line  bytes.Buffer
	out   io.Writer
}

func (w *sheetWriter) Write(cells []string) error {
	arranged := make([]string, len(w.sheet.columns))
	for i, column := range w.sheet.columns {
		if column != "" {
			arranged[i] = Cell(w.sheet.charset.escapeCharacters(oneLine(cells[slices.Index(allColumns, column)])))
		}
	}
	w.line.Reset()
	if err := w.WriteAll([][]string{arranged}); err != nil {
		return err
	}
	_, err := io.WriteString(w.out, strings.TrimSuffix(w.line.String(), "\n")+w.sheet.newline)
	return err
}
