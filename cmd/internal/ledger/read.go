package ledger

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"time"
)

// Damage is a line that holds something, and is no row.
type Damage struct {
	Line    int    `json:"line"`    // its number in the file
	Problem string `json:"problem"` // what is wrong with it
}

// Damages counts every damaged row, and names the first [maxDamages].
type Damages struct {
	First []Damage
	Count int
}

const maxDamages = 100_000

func (d *Damages) add(line int, fault error) {
	d.Count++
	if len(d.First) < maxDamages {
		d.First = append(d.First, Damage{line, fault.Error()})
	}
}

// File is a ledger that is open for reading, as it was written or as a spreadsheet saved it.
//
// Its errors start with its name. One that neither wraps [ErrNotLedger] nor is a [DateOrderError] is a failed read.
type File struct {
	name    string
	content *io.SectionReader
	order   DateOrder
	release func()
}

// Open waits for an append in progress, and so never sees half of one.
func Open(path string, order DateOrder) (*File, error) {
	file, info, err := open(path, os.O_RDONLY)
	if err != nil {
		return nil, naming(path, err)
	}
	if !info.Mode().IsRegular() {
		defer file.Close()
		return OpenStream(file, path, order)
	}
	return &File{path, io.NewSectionReader(file, 0, info.Size()), order, func() { _ = file.Close() }}, nil
}

// maxHeld is the size above which a stream goes to a temporary file.
const maxHeld = 8 << 20

// OpenStream takes in the whole stream, because a ledger is read more than once.
func OpenStream(stream io.Reader, name string, order DateOrder) (*File, error) {
	start, err := io.ReadAll(io.LimitReader(stream, maxHeld))
	if err != nil || len(start) < maxHeld {
		return &File{name, inMemory(start), order, func() {}}, naming(name, err)
	}
	temporary, err := os.CreateTemp("", "adjudicate-ledger-")
	if err != nil {
		return nil, fmt.Errorf("%s: no temporary file can hold it (%s); give the ledger by its name", name, err.Error())
	}
	_ = os.Remove(temporary.Name()) // where an open file can be removed, not even Ctrl-C leaves it behind
	release := func() { _, _ = temporary.Close(), os.Remove(temporary.Name()) }
	size, err := io.Copy(temporary, io.LimitReader(io.MultiReader(bytes.NewReader(start), stream), maxBytes+1))
	if size > maxBytes {
		err = errTooLarge
	}
	if err != nil {
		release()
		return nil, naming(name, err)
	}
	return &File{name, io.NewSectionReader(temporary, 0, size), order, release}, nil
}

func inMemory(content []byte) *io.SectionReader {
	return io.NewSectionReader(bytes.NewReader(content), 0, int64(len(content)))
}

// Close lets appends go on.
func (f *File) Close() { f.release() }

// MostRows is a number of rows that a file of this size cannot exceed.
func (f *File) MostRows() int { return int(f.content.Size()) / len("46286,a,1,,c,merged\n") }

// Rows visits the rows in the order of the file, without LoggedAt, which no review uses. It can be called again.
func (f *File) Rows(visit func(Row)) (Damages, error) {
	damaged, err := f.rows(visit)
	return damaged, naming(f.name, err)
}

func (f *File) rows(visit func(Row)) (damaged Damages, err error) {
	text, err := openText(f.content)
	if err != nil {
		return damaged, err
	}
	if text.isBlank() {
		return damaged, fmt.Errorf("%w: the file is empty. Rows come from --ledger on the commands check and audit", ErrNotLedger)
	}
	s, err := openSheet(text, reviewColumns)
	if err != nil {
		return damaged, err
	}
	var orderErr error
	err = s.decode(func() (time.Time, bool) {
		var occurred date
		fault := s.check()
		if fault == nil {
			occurred = parseDate(s.cell("occurred_at"))
			if f.order == DetectOrder && occurred.ambiguous() {
				f.order, orderErr = detectOrder(text)
			}
			fault = occurred.check(s.cell("occurred_at"), f.order)
		}
		if fault != nil && !errors.Is(fault, errNoRow) {
			damaged.add(s.line, fault)
		}
		return occurred.in(f.order), fault == nil
	}, visit)
	return damaged, cmp.Or(err, orderErr)
}

// ReadFile visits the rows of the ledger at a path once, as [File.Rows] does, and gives the first damaged ones.
func ReadFile(path string, order DateOrder, visit func(Row)) ([]Damage, error) {
	file, err := Open(path, order)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	damaged, err := file.Rows(visit)
	return damaged.First, err
}
