package ledger

import (
	"bufio"
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
)

// maxRecord bounds what encoding/csv holds at once, which for a line of commas is forty times the line.
const maxRecord = 4 << 20

var errTooLong = fmt.Errorf("the row is longer than the limit of %d MiB", maxRecord>>20)

// recordReader is a [csv.Reader] that starts again on the next line after a record with wrong
// quotes, so that a quote which is never closed cannot swallow the rows below it.
type recordReader struct {
	// These tell of the record that scan read last, which a quoted cell can spread over several lines.
	line      int
	size      int      // in bytes
	cells     []string // as the text that they stand for
	openQuote bool     // it ends inside a quoted cell
	tooLong   bool     // it has no cells, because it was passed over
	conflict  string   // the marker of Git's that it is

	err error // the failed read that ended scan
	// windows1252Lead is how many more records were in Windows-1252 than in UTF-8. One in ASCII is in neither.
	windows1252Lead int

	separator rune
	csv       *csv.Reader
	window    window
	// buffer and lineBuffer serve one csv.Reader after another, which would each make their own.
	buffer, lineBuffer *bufio.Reader
	lines              int // how many are behind
}

// window is the text from the start of the next record on, as far as it was read.
type window struct {
	text  io.Reader
	ahead bytes.Buffer
	given int  // how much of ahead the csv.Reader has
	full  bool // it asked for more than maxRecord
}

func (w *window) Read(p []byte) (int, error) {
	if w.given < w.ahead.Len() {
		// Little at a time, because a file with wrong quotes on every line starts again on each.
		n := copy(p[:min(len(p), 512)], w.ahead.Bytes()[w.given:])
		w.given += n
		return n, nil
	}
	w.full = w.given > maxRecord
	if w.full {
		return 0, errTooLong
	}
	n, err := w.text.Read(p)
	w.ahead.Write(p[:n])
	w.given += n
	return n, err
}

func newRecordReader(text io.Reader, separator rune) *recordReader {
	r := &recordReader{window: window{text: text}, separator: separator, buffer: bufio.NewReader(nil), lineBuffer: bufio.NewReader(nil)}
	r.restart()
	return r
}

func (r *recordReader) restart() {
	r.window.given, r.window.full = 0, false
	r.csv = r.newCSV(r.buffer, &r.window)
}

func (r *recordReader) newCSV(buffer *bufio.Reader, text io.Reader) *csv.Reader {
	buffer.Reset(text)
	reader := csv.NewReader(buffer)
	reader.Comma, reader.FieldsPerRecord, reader.TrimLeadingSpace, reader.ReuseRecord = r.separator, -1, r.separator != '\t', true
	return reader
}

// pass moves the window's start.
func (r *recordReader) pass(size int) {
	r.lines += bytes.Count(r.window.ahead.Next(size), []byte("\n"))
	r.window.given -= size
}

// scan reads the next record, and reports whether there is one. The cells are good until the next call.
func (r *recordReader) scan() bool {
	start := r.csv.InputOffset()
	cells, err := r.csv.Read()
	for r.window.full && blankLines(r.window.ahead.Bytes()) > 0 { // they are no part of the record
		r.pass(blankLines(r.window.ahead.Bytes()))
		r.restart()
		start = 0
		cells, err = r.csv.Read()
	}
	_, wrongQuotes := errors.AsType[*csv.ParseError](err)
	lineAlone := wrongQuotes || r.window.full
	if err != nil && !lineAlone {
		return r.fail(err)
	}
	size := int(r.csv.InputOffset() - start)
	blank := blankLines(r.window.ahead.Bytes()[:size])
	r.pass(blank)
	text := r.window.ahead.Bytes()[:size-blank]
	r.line, r.cells, r.openQuote, r.tooLong, r.conflict = r.lines+1, cells, false, false, conflictMarker(text)
	switch end := bytes.IndexByte(text, '\n'); {
	case r.window.full && end < 0:
		return r.passLongLine()
	case lineAlone && end >= 0:
		text = text[:end+1]
	}
	if lineAlone {
		r.cells, r.openQuote = r.readAlone(string(text))
	}
	r.size = len(text)
	r.toPlainText(text)
	r.pass(len(text))
	if lineAlone {
		r.restart()
	}
	return true
}

func (r *recordReader) fail(err error) bool {
	if !errors.Is(err, io.EOF) {
		r.err = err
	}
	return false
}

func blankLines(text []byte) int { return len(text) - len(bytes.TrimLeft(text, "\r\n")) }

func (r *recordReader) toPlainText(record []byte) {
	windows1252 := !utf8.Valid(record)
	if windows1252 {
		r.windows1252Lead++
	} else if utf8.RuneCount(record) < len(record) {
		r.windows1252Lead--
	}
	for i, cell := range r.cells {
		if cell == "" {
			continue
		}
		if windows1252 {
			cell = decode(charmap.Windows1252, cell)
		}
		r.cells[i] = plain(cell)
	}
}

// passLongLine reads to the end of a line without keeping it.
func (r *recordReader) passLongLine() bool {
	ahead, quotes := &r.window.ahead, 0
	for {
		part, _, ended := bytes.Cut(ahead.Bytes(), []byte("\n"))
		quotes += bytes.Count(part, []byte(`"`))
		r.pass(len(part))
		if ended {
			r.pass(1)
			break
		}
		n, err := ahead.ReadFrom(io.LimitReader(r.window.text, 64<<10))
		if err != nil {
			return r.fail(err)
		}
		if n == 0 {
			break
		}
	}
	r.cells, r.size, r.tooLong, r.openQuote = nil, 0, true, quotes%2 == 1
	r.restart()
	return true
}

// readAlone reads a line that lacks its closing quote, or has a stray one as in: a 5" disk.
func (r *recordReader) readAlone(line string) (cells []string, openQuote bool) {
	cells, err := r.newCSV(r.lineBuffer, strings.NewReader(line+`"`)).Read()
	if err == nil {
		return cells, true
	}
	lenient := r.newCSV(r.lineBuffer, strings.NewReader(line))
	lenient.LazyQuotes = true
	cells, _ = lenient.Read() // with LazyQuotes no text is an error
	return cells, false
}

const (
	conflictStart  = "<<<<<<<"
	conflictMiddle = "======="
	conflictEnd    = ">>>>>>>"
	conflictBase   = "|||||||"
)

// conflictMarker gives the marker that a line starts with. A longer run is a rule under a title, or an empty row.
func conflictMarker(line []byte) string {
	for _, marker := range []string{conflictStart, conflictMiddle, conflictEnd, conflictBase} {
		rest, found := bytes.CutPrefix(line, []byte(marker))
		if found && !bytes.HasPrefix(rest, []byte(marker[:1])) && (marker != conflictBase || bytes.HasPrefix(rest, []byte(" "))) {
			return marker
		}
	}
	return ""
}
