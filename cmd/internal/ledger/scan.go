package ledger

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"io"
	"slices"

	"github.com/gocarina/gocsv"
)

// line is one CSV record, which a quoted cell can spread over several lines of the file.
type line struct {
	number    int
	cells     []string
	openQuote bool // it ends inside a quoted cell
}

// cursor is a position in CSV text.
type cursor struct {
	rest   []byte
	line   int
	reader *csv.Reader // reads on from rest, or is nil
}

func (c *cursor) advance(length int) []byte {
	passed := c.rest[:length]
	c.rest, c.line = c.rest[length:], c.line+bytes.Count(passed, []byte("\n"))
	return passed
}

func (c *cursor) skipLine() []byte {
	c.reader = nil
	if end := bytes.IndexByte(c.rest, '\n'); end >= 0 {
		return c.advance(end + 1)
	}
	return c.advance(len(c.rest))
}

// next reads a record. Where its quotes are wrong it takes one line alone, so that a quote
// which is never closed cannot swallow the rows below it.
func (c *cursor) next(separator rune) line {
	result := line{number: c.line}
	if len(c.rest) == 0 || c.rest[0] == '\n' || bytes.HasPrefix(c.rest, []byte("\r\n")) {
		c.skipLine() // the reader would pass over it, and put the count of lines out
		return result
	}
	if c.reader == nil {
		c.reader = newReader(c.rest, separator)
	}
	start := c.reader.InputOffset()
	cells, err := c.reader.Read()
	if err == nil {
		c.advance(int(c.reader.InputOffset() - start))
		result.cells = cells
		return result
	}
	text := c.skipLine()
	if result.cells, err = newReader(slices.Concat(text, []byte(`"`)), separator).Read(); err == nil {
		result.openQuote = true
		return result
	}
	lenient := newReader(text, separator)
	lenient.LazyQuotes = true
	result.cells, _ = lenient.Read() // with LazyQuotes no text is an error
	return result
}

func newReader(text []byte, separator rune) *csv.Reader {
	reader := csv.NewReader(bytes.NewReader(text))
	reader.Comma, reader.FieldsPerRecord, reader.TrimLeadingSpace = separator, -1, separator != '\t'
	return reader
}

// entry is a row of the file, or the reason why its line is none.
type entry struct {
	line
	row        Row // without its times
	occurredAt string
	fault      error
}

// batchSize bounds the memory that reading takes beyond the file's own bytes.
const batchSize = 512

// scan visits every line below the header that is not empty.
func (s *sheet) scan(visit func(entry)) error {
	for at := s.body; len(at.rest) > 0; {
		lines, table := make([]line, 0, batchSize), cellTable{s.columns}
		for len(lines) < batchSize && len(at.rest) > 0 {
			next := at.next(s.separator)
			for i, cell := range next.cells {
				next.cells[i] = plain(cell)
			}
			if next.openQuote || hasText(next.cells) && !s.repeatsHeader(next.cells) {
				lines, table = append(lines, next), append(table, next.cells)
			}
		}
		var records []record
		if err := gocsv.UnmarshalCSV(&table, &records); err != nil {
			return err
		}
		for i, record := range records {
			row, fault := record.row()
			if misfit := s.checkShape(lines[i]); misfit != nil {
				fault = misfit
			}
			visit(entry{line: lines[i], row: row, occurredAt: record.OccurredAt, fault: fault})
		}
	}
	return nil
}

func hasText(cells []string) bool {
	return slices.ContainsFunc(cells, func(cell string) bool { return cell != "" })
}

// repeatsHeader is true where two ledgers were joined end to end.
func (s *sheet) repeatsHeader(cells []string) bool {
	pr := slices.Index(s.columns, "pr")
	return pr < len(cells) && word(cells[pr]) == "pr" && slices.Equal(columnsOf(cells), s.columns)
}

func (s *sheet) checkShape(l line) error {
	if l.openQuote {
		return fmt.Errorf("%w inside a quoted cell", errCutOff)
	}
	if len(l.cells) > len(s.columns) && hasText(l.cells[len(s.columns):]) {
		return fmt.Errorf("the row has %d cells and the header has %d", len(l.cells), len(s.columns))
	}
	for _, column := range s.columns[min(len(l.cells), len(s.columns)):] {
		if column != "" && !slices.Contains(sparseColumns, column) {
			return fmt.Errorf("%w after %d of %d cells", errCutOff, len(l.cells), len(s.columns))
		}
	}
	return nil
}

// cellTable hands gocsv cells that are split already.
type cellTable [][]string

func (t *cellTable) ReadAll() ([][]string, error) { return *t, nil }

func (t *cellTable) Read() ([]string, error) {
	if len(*t) == 0 {
		return nil, io.EOF
	}
	first := (*t)[0]
	*t = (*t)[1:]
	return first, nil
}
