package store

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path/filepath"
	"strings"
	"syscall"

	"adjudicate/adjudicator"
	"adjudicate/schema"
)

// Stdin is the path that stands for standard input.
const Stdin = "-"

// DisplayName is a path as a message names it.
func DisplayName(path string) string {
	if path == Stdin {
		return "standard input"
	}
	return path
}

// IOError marks a read or write that failed through no fault of the input, so that trying again may help.
type IOError struct{ Err error }

func (e IOError) Error() string { return e.Err.Error() }

func (e IOError) Unwrap() error { return e.Err }

// Reader reads the files that a user names. Its errors name the file.
type Reader struct {
	Stdin    io.Reader
	Warn     func(message string) // told of each file that a scan skips
	Progress io.Writer            // where a scan draws its bar, or nil
}

// Read gives the content of a file, or of standard input.
func (r Reader) Read(path string) (content []byte, err error) {
	if path == Stdin {
		content, err = readBounded(r.Stdin, 0)
	} else {
		content, err = ReadFile(path)
	}
	if err == nil {
		return content, nil
	}
	err = Fault{DisplayName(path), WithoutPath(err)}
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.EISDIR) || errors.Is(err, ErrTooLarge) {
		return nil, err // the name or the file is wrong, and trying again will not help
	}
	return nil, IOError{err}
}

// Snapshot reads a snapshot. Given something else, it says which command takes that.
func (r Reader) Snapshot(path string) (*File, error) {
	content, err := r.Read(path)
	switch {
	case errors.Is(err, fs.ErrNotExist) && (strings.Contains(path, "/pull/") || strings.Contains(path, "#")):
		return nil, fmt.Errorf("%s is a pull request, not a snapshot of one. Run:\n  adjudicate fetch %s | adjudicate -", path, path)
	case errors.Is(err, syscall.EISDIR):
		return nil, fmt.Errorf("%s is a folder. For merged pull requests run adjudicate audit, and for open ones adjudicate digest", path)
	case err != nil:
		return nil, err
	}
	file, err := DecodeSnapshot(path, content)
	if err == nil {
		return file, nil
	}
	if hint := otherFormats[strings.ToLower(filepath.Ext(path))]; hint != "" {
		err = fmt.Errorf("%w. %s", err, hint)
	}
	return nil, Fault{DisplayName(path), err}
}

var otherFormats = map[string]string{
	".csv":  "A snapshot is JSON; to review a ledger, run adjudicate ledger FILE",
	".yaml": "A snapshot is JSON; a policy goes after --policy",
	".yml":  "A snapshot is JSON; a policy goes after --policy",
}

// Policy reads a policy.
func (r Reader) Policy(path string) (*schema.Policy, error) {
	content, err := r.Read(path)
	if err != nil {
		return nil, err
	}
	policy, err := DecodePolicy(content)
	if err != nil {
		return nil, Fault{DisplayName(path), err}
	}
	return policy, nil
}

// DecodeSnapshot validates a snapshot, and the reviewers' names in its policy too.
func DecodeSnapshot(path string, content []byte) (*File, error) {
	snapshot, err := schema.DecodeSnapshot(content)
	if errors.Is(err, schema.ErrNotSnapshot) {
		return nil, fmt.Errorf("%w. If it is saved gh or API output, run:\n  adjudicate import %s | adjudicate -", err, path)
	}
	if err == nil && snapshot.Policy != nil {
		err = adjudicator.CheckPolicy(snapshot.Policy)
		if fault, ok := errors.AsType[*schema.Error](err); ok {
			fault.Pointer = "/policy" + fault.Pointer
		}
	}
	if err != nil {
		return nil, schema.Locate(err, content)
	}
	return &File{Path: path, Size: int64(len(content)), SHA256: Hash(content), Snapshot: snapshot}, nil
}

// DecodePolicy validates a policy, and its reviewers' names too.
func DecodePolicy(content []byte) (*schema.Policy, error) {
	policy, err := schema.DecodePolicy(content)
	if err != nil {
		return nil, err
	}
	if err := adjudicator.CheckPolicy(policy); err != nil {
		return nil, schema.Locate(err, content)
	}
	return policy, nil
}
