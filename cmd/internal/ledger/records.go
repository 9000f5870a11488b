package ledger

import (
	"bytes"
	"encoding/csv"
	"errors"
	"io"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
)

// record is one CSV record, which a quoted cell can spread over several lines of the file.
type record struct {
	line        int
	cells       []string // as the text that they stand for
	openQuote   bool     // it ends inside a quoted cell
	ascii       bool     // it reads the same in UTF-8 and Windows-1252
	windows1252 bool     // it is not valid UTF-8
}

// recordReader is a [csv.Reader] that starts again on the next line after a record with wrong
// quotes, so that a quote which is never closed cannot swallow the rows below it.
type recordReader struct {
	text      io.Reader
	separator rune
	csv       *csv.Reader
	ahead     bytes.Buffer // what csv has taken from text, beyond the last record
	lines     int          // how many are behind
}

func newRecordReader(text io.Reader, separator rune) *recordReader {
	r := &recordReader{text: text, separator: separator}
	r.restart()
	return r
}

func (r *recordReader) restart() {
	r.csv = r.newCSV(io.MultiReader(bytes.NewReader(r.ahead.Bytes()), io.TeeReader(r.text, &r.ahead)))
}

func (r *recordReader) newCSV(text io.Reader) *csv.Reader {
	reader := csv.NewReader(text)
	reader.Comma, reader.FieldsPerRecord, reader.TrimLeadingSpace = r.separator, -1, r.separator != '\t'
	return reader
}

// read gives the next record, or [io.EOF].
func (r *recordReader) read() (record, error) {
	start := r.csv.InputOffset()
	cells, err := r.csv.Read()
	_, wrongQuotes := errors.AsType[*csv.ParseError](err)
	if err != nil && !wrongQuotes {
		return record{}, err
	}
	taken := r.ahead.Bytes()[:r.csv.InputOffset()-start]
	text := bytes.TrimLeft(taken, "\r\n")
	blank := taken[:len(taken)-len(text)]
	next := record{line: r.lines + bytes.Count(blank, []byte("\n")) + 1, cells: cells}
	if wrongQuotes {
		text = bytes.SplitAfterN(text, []byte("\n"), 2)[0]
		next.cells, next.openQuote = r.readAlone(string(text))
	}
	next.windows1252 = !utf8.Valid(text)
	next.ascii = !next.windows1252 && utf8.RuneCount(text) == len(text)
	r.lines += bytes.Count(r.ahead.Next(len(blank)+len(text)), []byte("\n"))
	if wrongQuotes {
		r.restart()
	}
	for i, cell := range next.cells {
		if next.windows1252 {
			cell = decode(charmap.Windows1252, cell)
		}
		next.cells[i] = plain(cell)
	}
	return next, nil
}

// readAlone reads a line that lacks its closing quote, or has a stray one as in: a 5" disk.
func (r *recordReader) readAlone(line string) (cells []string, openQuote bool) {
	cells, err := r.newCSV(strings.NewReader(line + `"`)).Read()
	if err == nil {
		return cells, true
	}
	lenient := r.newCSV(strings.NewReader(line))
	lenient.LazyQuotes = true
	cells, _ = lenient.Read() // with LazyQuotes no text is an error
	return cells, false
}
