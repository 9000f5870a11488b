package store

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// WriteFile replaces a file in one step, so that a crash or a full disk leaves the old one whole.
func WriteFile(path string, content []byte) error {
	if err := replace(path, content); err != nil {
		return fmt.Errorf("writing %s: %w", path, WithoutPath(err)) // the error's own path is the temporary file's
	}
	return nil
}

// KeepCopy sets a file's content aside, and gives the name: one that is free, and that no command
// takes for a snapshot. The copy is as private as the file.
func KeepCopy(path string, content []byte) (string, error) {
	for n := 1; ; n++ {
		name := fmt.Sprintf("%s.%d.bak", path, n)
		if _, err := os.Lstat(name); err == nil {
			continue
		}
		if info, err := os.Stat(path); err == nil {
			_ = os.WriteFile(name, nil, info.Mode().Perm()) // WriteFile keeps this mode, and reports what fails
		}
		return name, WriteFile(name, content)
	}
}

// Overwrites reports whether writing to output would replace an input. It compares the files
// themselves, so that a link or a redirected standard input is seen too.
func (r Reader) Overwrites(output, input string) bool {
	written, err := os.Stat(output)
	if err != nil || !written.Mode().IsRegular() {
		return false
	}
	read, err := os.Stat(input)
	if stdin, ok := r.Stdin.(*os.File); ok && input == Stdin {
		read, err = stdin.Stat()
	}
	return err == nil && os.SameFile(read, written)
}

func replace(path string, content []byte) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	mode := fs.FileMode(0o666)
	if info, err := os.Stat(path); err == nil {
		if !info.Mode().IsRegular() { // a device or a pipe must not be renamed over
			return os.WriteFile(path, content, mode)
		}
		mode = info.Mode().Perm()
	}
	temporary := filepath.Join(filepath.Dir(path), "."+rand.Text()+".tmp")
	file, err := os.OpenFile(temporary, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return err
	}
	_, err = file.Write(content)
	err = errors.Join(err, file.Sync(), file.Close())
	if err == nil {
		err = os.Rename(temporary, path)
	}
	if err != nil {
		_ = os.Remove(temporary) // the first failure is the one to report
	}
	return err
}
