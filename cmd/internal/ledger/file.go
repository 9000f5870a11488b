package ledger

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"github.com/rogpeppe/go-internal/lockedfile"

	"adjudicate/cmd/internal/store"
)

// maxBytes is room for about a million rows.
const maxBytes = 512 << 20

var errTooLarge = fmt.Errorf("%w: it is larger than the limit of %d MiB. Start a new file", ErrNotLedger, maxBytes>>20)

// open locks the ledger itself, through the handle that then reads and writes it. That leaves no
// lock file behind, and works on Windows, where a lock shuts out every other handle.
func open(path string, flag int) (*lockedfile.File, error) {
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return nil, fmt.Errorf("%w: it is a folder. Name a CSV file", ErrNotLedger)
	} else if err == nil && flag != os.O_RDONLY && !info.Mode().IsRegular() {
		return nil, errors.New("rows can be appended only to a regular file")
	}
	return lockedfile.OpenFile(path, flag, 0o666)
}

// ReadFile gives a ledger's bytes. It waits for an append in progress, and so never sees half of one.
func ReadFile(path string) ([]byte, error) {
	file, err := open(path, os.O_RDONLY)
	if err != nil {
		return nil, naming(path, err)
	}
	defer file.Close()
	content, err := ReadAll(file)
	return content, naming(path, err)
}

// ReadAll gives the bytes of a ledger that comes as a stream.
func ReadAll(stream io.Reader) ([]byte, error) {
	var content bytes.Buffer
	if file, ok := stream.(interface{ Stat() (fs.FileInfo, error) }); ok {
		if info, err := file.Stat(); err == nil && info.Size() > maxBytes {
			return nil, errTooLarge
		} else if err == nil {
			content.Grow(int(info.Size()) + bytes.MinRead)
		}
	}
	if _, err := content.ReadFrom(io.LimitReader(stream, maxBytes+1)); err != nil {
		return nil, err
	}
	if content.Len() > maxBytes {
		return nil, errTooLarge
	}
	return content.Bytes(), nil
}

// naming puts the path before an error, once.
func naming(path string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s: %w", path, store.WithoutPath(err))
}
