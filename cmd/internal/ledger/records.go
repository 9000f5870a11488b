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

// recordReader is a [csv.Reader] that starts again on the next line after a record with wrong
// quotes, so that a quote which is never closed cannot swallow the rows below it.
type recordReader struct {
	// These tell of the record that scan read last, which a quoted cell can spread over several lines.
	line      int
	cells     []string // as the text that they stand for
	openQuote bool     // it ends inside a quoted cell

	err error // the failed read that ended scan
	// windows1252Lead is how many more records were in Windows-1252 than in UTF-8. One in ASCII is in neither.
	windows1252Lead int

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

// scan reads the next record, and reports whether there is one.
func (r *recordReader) scan() bool {
	start := r.csv.InputOffset()
	cells, err := r.csv.Read()
	_, wrongQuotes := errors.AsType[*csv.ParseError](err)
	if err != nil && !wrongQuotes {
		if !errors.Is(err, io.EOF) {
			r.err = err
		}
		return false
	}
	taken := r.ahead.Bytes()[:r.csv.InputOffset()-start]
	text := bytes.TrimLeft(taken, "\r\n")
	blank := taken[:len(taken)-len(text)]
	r.line, r.cells, r.openQuote = r.lines+bytes.Count(blank, []byte("\n"))+1, cells, false
	if wrongQuotes {
		text = bytes.SplitAfterN(text, []byte("\n"), 2)[0]
		r.cells, r.openQuote = r.readAlone(string(text))
	}
	windows1252 := !utf8.Valid(text)
	if windows1252 {
		r.windows1252Lead++
	} else if utf8.RuneCount(text) < len(text) {
		r.windows1252Lead--
	}
	r.lines += bytes.Count(r.ahead.Next(len(blank)+len(text)), []byte("\n"))
	if wrongQuotes {
		r.restart()
	}
	for i, cell := range r.cells {
		if windows1252 {
			cell = decode(charmap.Windows1252, cell)
		}
		r.cells[i] = plain(cell)
	}
	return true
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
