package store

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"adjudicate/cmd/internal/pull"
	"adjudicate/schema"
)

// Scanned is what a job kept of the snapshots under its paths.
type Scanned[T any] struct {
	Kept       []T // in the order of the files, whatever the scheduling
	Listings   []string
	Unreadable []Fault
	Superseded int // the snapshots that [ScanNewest] left out
}

// Scan reads every snapshot under paths, on every core, and warns of those that it cannot read.
// keep runs concurrently. It should copy the strings that it returns, which would otherwise hold
// the whole file in memory. Finding nothing at all is an error; with no readable snapshot, Kept is empty.
func Scan[T any](r Reader, paths []string, keep func(*File) (T, error)) (Scanned[T], error) {
	found := Find(paths)
	if len(found.Files)+len(found.Faults)+len(found.Listings) == 0 {
		return Scanned[T]{}, fmt.Errorf("no snapshot in %s: a folder is searched for files that end in .json. adjudicate fetch --dir saves them",
			strings.Join(paths, ", "))
	}

	type attempt struct {
		value T
		err   error
	}
	attempts := Map(r, "Reading snapshots", found.Files, func(entry Entry) (a attempt) {
		var file *File
		file, a.err = r.Snapshot(entry.Path)
		if a.err == nil {
			a.value, a.err = keep(file)
		}
		return a
	})

	s := Scanned[T]{Kept: make([]T, 0, len(attempts)), Listings: found.Listings}
	for _, fault := range found.Faults {
		s.Unreadable = append(s.Unreadable, r.skip(fault.Path, fault))
	}
	for i, a := range attempts {
		if a.err != nil {
			s.Unreadable = append(s.Unreadable, r.skip(found.Files[i].Path, a.err))
		} else {
			s.Kept = append(s.Kept, a.value)
		}
	}
	return s, nil
}

// ScanNewest is [Scan] for a job that counts a pull request once, by its newest snapshot. Having
// none to count is an error.
func ScanNewest[T any](r Reader, paths []string, keep func(*File) (T, error)) (Scanned[T], error) {
	type version struct {
		pull      pull.Key
		fetchedAt time.Time
		ended     bool
		value     T
	}
	all, err := Scan(r, paths, func(file *File) (version, error) {
		value, err := keep(file)
		return version{pull.OfSnapshot(file.Snapshot), file.Snapshot.FetchedAt, file.Snapshot.PullRequest.State != schema.StateOpen, value}, err
	})
	if err == nil && len(all.Kept) == 0 {
		err = errors.New("no snapshot could be read")
	}
	newest := map[pull.Key]int{}
	for i, v := range all.Kept {
		best, seen := newest[v.pull]
		if order := v.fetchedAt.Compare(all.Kept[best].fetchedAt); !seen || order > 0 || order == 0 && v.ended {
			newest[v.pull] = i
		}
	}
	s := Scanned[T]{Unreadable: all.Unreadable, Superseded: len(all.Kept) - len(newest)}
	for i, v := range all.Kept {
		if newest[v.pull] == i {
			s.Kept = append(s.Kept, v.value)
		}
	}
	return s, err
}

// Listings reads what bulk fetches left, and warns of each listing that is damaged.
func (r Reader) Listings(paths []string) (listings []ListingFile, damaged []Fault) {
	for _, path := range paths {
		listing, err := readListingFile(path)
		if err != nil {
			damaged = append(damaged, r.skip(path, err))
		} else {
			listings = append(listings, listing)
		}
	}
	return listings, damaged
}

// skip warns of a file that cannot be used.
func (r Reader) skip(path string, err error) Fault {
	fault, ok := errors.AsType[Fault](err)
	if !ok {
		fault = Fault{DisplayName(path), err}
	}
	r.Warn(fault.Error())
	return fault
}
