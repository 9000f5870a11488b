package ledger

import (
	"errors"
	"fmt"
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
func open(path string, flag int) (*lockedfile.File, fs.FileInfo, error) {
	info, err := os.Stat(path)
	if err == nil && info.IsDir() {
		return nil, nil, fmt.Errorf("%w: it is a folder. Name a CSV file", ErrNotLedger)
	}
	if err == nil && flag != os.O_RDONLY && !info.Mode().IsRegular() {
		return nil, nil, errors.New("rows can be appended only to a regular file")
	}
	file, err := lockedfile.OpenFile(path, flag, 0o666)
	if err != nil {
		return nil, nil, err
	}
	info, err = file.Stat() // the size holds only under the lock
	if err == nil && info.Size() > maxBytes {
		err = errTooLarge
	}
	if err != nil {
		_ = file.Close()
		return nil, nil, err
	}
	return file, info, nil
}

// naming puts the path before an error, once.
func naming(path string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s: %w", path, store.WithoutPath(err))
}
