// Package store finds, reads and writes snapshot files.
package store

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"adjudicate/schema"
)

// ErrTooLarge is the error for input above [schema.MaxBytes].
var ErrTooLarge = fmt.Errorf("larger than the limit of %d MiB", schema.MaxBytes>>20)

// File is a snapshot with the file that it came from.
type File struct {
	Path     string
	Size     int64
	SHA256   string // its [Hash]
	Snapshot *schema.Snapshot
}

// Hash is the SHA-256 of a file's bytes, as sha256sum prints it.
func Hash(content []byte) string { return fmt.Sprintf("%x", sha256.Sum256(content)) }

// CanReadTwice is false for standard input and for a link, which may lead to a pipe.
func CanReadTwice(path string) bool {
	info, err := os.Lstat(path)
	return err == nil && info.Mode().IsRegular() && path != Stdin
}

// ReadFile reads a file, and refuses one that is too large before reading it.
func ReadFile(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	if info.Size() > schema.MaxBytes {
		return nil, ErrTooLarge
	}
	return readBounded(file, int(info.Size()))
}

// readBounded stops as soon as a stream is too large.
func readBounded(stream io.Reader, expectedSize int) ([]byte, error) {
	content := bytes.NewBuffer(make([]byte, 0, expectedSize+bytes.MinRead))
	if _, err := content.ReadFrom(io.LimitReader(stream, schema.MaxBytes+1)); err != nil {
		return nil, err
	}
	if content.Len() > schema.MaxBytes {
		return nil, ErrTooLarge
	}
	return content.Bytes(), nil
}

// WithoutPath strips the operation and the path from a file's error, for a message that names the file itself.
func WithoutPath(err error) error {
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		return failure.Err
	}
	return err
}
