package store

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Entry is a file that should hold a snapshot.
type Entry struct {
	Path string
	Size int64
}

// Bytes is the size of the file.
func (e Entry) Bytes() int64 { return e.Size }

// Fault is a file or folder that could not be read.
type Fault struct {
	Path string
	Err  error // it does not repeat the path
}

func (f Fault) Error() string { return f.Path + ": " + f.Err.Error() }

func (f Fault) Unwrap() error { return f.Err }

// Found is what lies under some paths: in the order of the paths, and by name within a folder.
type Found struct {
	Files    []Entry
	Listings []string // the paths of the listings that bulk fetches left
	Faults   []Fault
}

var (
	errNotRegular = errors.New("not a regular file")
	errBrokenLink = errors.New("a link whose target cannot be found")
)

// Find lists the snapshot files under paths, each once however many links lead to it. A path is
// taken whatever its name. In a folder, at any depth, it takes what ends in .json and is not hidden.
// Standard input comes last.
func Find(paths []string) Found {
	f := finder{seen: map[string]bool{}}
	for _, path := range paths {
		if path == Stdin {
			continue
		}
		info, err := os.Stat(path)
		if err != nil {
			f.fault(path, err)
			continue
		}
		f.take(path, resolve(path), info)
	}
	if slices.Contains(paths, Stdin) {
		f.Files = append(f.Files, Entry{Path: Stdin})
	}
	return f.Found
}

type finder struct {
	Found
	seen map[string]bool // by resolved path, which also ends a loop of links
}

func (f *finder) take(path, resolved string, info fs.FileInfo) {
	if f.seen[resolved] {
		return
	}
	f.seen[resolved] = true
	switch {
	case info.IsDir():
		f.search(path, resolved)
	case IsListing(path):
		f.Listings = append(f.Listings, path)
	default:
		f.Files = append(f.Files, Entry{Path: path, Size: info.Size()})
	}
}

func (f *finder) search(path, resolved string) {
	children, err := os.ReadDir(path)
	if err != nil {
		f.fault(path, err)
	}
	// Not filepath.Join, which would take link/.. for the folder that holds the link.
	prefix := strings.TrimSuffix(path, string(filepath.Separator)) + string(filepath.Separator)
	if path == "." {
		prefix = ""
	}
	for _, child := range children {
		if !isHidden(child.Name()) {
			f.consider(prefix+child.Name(), filepath.Join(resolved, child.Name()), child.Type())
		}
	}
}

// consider takes an entry of a folder if it is a folder or a snapshot file, or a link to one.
func (f *finder) consider(path, resolved string, kind fs.FileMode) {
	extension := filepath.Ext(path)
	isJSON := strings.EqualFold(extension, ".json")
	if kind.IsRegular() && !isJSON {
		return
	}
	isLink := kind&(fs.ModeSymlink|fs.ModeIrregular) != 0 // a junction on Windows is irregular
	if isLink {
		resolved = resolve(path)
	}
	info, err := os.Stat(path)
	switch {
	case isLink && errors.Is(err, fs.ErrNotExist):
		if isJSON || extension == "" { // with no extension it may have led to a folder
			f.fault(path, errBrokenLink)
		}
	case err != nil:
		f.fault(path, err)
	case info.IsDir(), isJSON && info.Mode().IsRegular():
		f.take(path, resolved, info)
	case isJSON: // reading a pipe would wait for ever
		f.fault(path, errNotRegular)
	}
}

func (f *finder) fault(path string, err error) {
	f.Faults = append(f.Faults, Fault{Path: path, Err: WithoutPath(err)})
}

// isHidden covers dot-files, which include those that [WriteFile] has not finished, and the
// scratch files of editors and of macOS's zip.
func isHidden(name string) bool {
	return strings.HasPrefix(name, ".") || strings.HasPrefix(name, "~$") || name == "__MACOSX"
}

// resolve gives a file one name. A path that cannot be resolved, such as a shell's pipe, stands for itself.
func resolve(path string) string {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	if filepath.IsAbs(path) {
		return path
	}
	folder, err := os.Getwd()
	if err == nil {
		folder, err = filepath.EvalSymlinks(folder)
	}
	if err != nil {
		return path
	}
	return filepath.Join(folder, path)
}
