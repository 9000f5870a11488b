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
	Line    int    `json:"line"`
	Problem string `json:"problem"`
}

// ReadFile is [Read] for a file. It waits for an append in progress, and so never sees half of one.
func ReadFile(path string, order DateOrder, visit func(Row)) ([]Damage, error) {
	file, info, err := open(path, os.O_RDONLY)
	if err != nil {
		return nil, naming(path, err)
	}
	defer file.Close()
	if !info.Mode().IsRegular() {
		return Read(file, path, order, visit)
	}
	damaged, err := read(io.NewSectionReader(file, 0, info.Size()), order, visit)
	return damaged, naming(path, err)
}

// Read visits the rows of a ledger as it was written, or as a spreadsheet saved it. They come in
// the order of the file and without LoggedAt, which no review uses. A stream is held in memory,
// because it is read more than once.
//
// The error starts with the name. One that neither wraps [ErrNotLedger] nor is a [DateOrderError] is a failed read.
func Read(stream io.Reader, name string, order DateOrder, visit func(Row)) ([]Damage, error) {
	content, err := io.ReadAll(io.LimitReader(stream, maxBytes+1))
	if len(content) > maxBytes {
		err = errTooLarge
	}
	if err != nil {
		return nil, naming(name, err)
	}
	damaged, err := read(inMemory(content), order, visit)
	return damaged, naming(name, err)
}

func inMemory(content []byte) *io.SectionReader {
	return io.NewSectionReader(bytes.NewReader(content), 0, int64(len(content)))
}

func read(content *io.SectionReader, order DateOrder, visit func(Row)) (damaged []Damage, err error) {
	file, err := openText(content)
	if err != nil {
		return nil, err
	}
	if file.isBlank() {
		return nil, fmt.Errorf("%w: the file is empty. Rows come from --ledger on the commands check and audit", ErrNotLedger)
	}
	s, err := openSheet(file, reviewColumns)
	if err != nil {
		return nil, err
	}
	var orderErr error
	err = s.decode(func() (time.Time, bool) {
		fault, occurred := s.check(), parseDate(s.cell("occurred_at"))
		if fault == nil && order == DetectOrder && occurred.ambiguous() {
			order, orderErr = detectOrder(file)
		}
		fault = cmp.Or(fault, occurred.check(s.cell("occurred_at"), order))
		if fault != nil && !errors.Is(fault, errNoRow) {
			damaged = append(damaged, Damage{s.line, fault.Error()})
		}
		return occurred.in(order), fault == nil
	}, visit)
	return damaged, cmp.Or(err, orderErr)
}
