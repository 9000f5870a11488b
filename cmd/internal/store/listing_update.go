package store

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/rogpeppe/go-internal/lockedfile"
)

// ListingOf reads the listing of a folder, which is empty where the folder has none.
func ListingOf(dir string) (Listing, error) {
	listing, err := ReadListing(filepath.Join(dir, ListingName))
	if errors.Is(err, fs.ErrNotExist) {
		return Listing{}, nil
	}
	return listing, err
}

// UpdateListing changes the listing of a folder, while every other run that shares the folder
// waits. It also writes into the file what [RecordFetch] has noted.
func UpdateListing(dir string, change func(*Listing) error) error {
	unlock, err := lockListing(dir)
	if err != nil {
		return err
	}
	defer unlock()
	listing, err := ListingOf(dir)
	if err != nil {
		return err
	}
	listing.sort()
	if err := change(&listing); err != nil {
		return err
	}
	listing.SchemaVersion = listingVersion
	listing.sort()
	content, err := json.Marshal(listing, jsontext.WithIndent("  "), jsontext.AllowInvalidUTF8(true))
	if err != nil {
		return fmt.Errorf("encoding the listing: %w", err)
	}
	if err := WriteFile(filepath.Join(dir, ListingName), append(content, '\n')); err != nil {
		return err
	}
	return removeJournal(dir)
}

func lockListing(dir string) (unlock func(), err error) {
	unlock, err = lockedfile.MutexAt(filepath.Join(dir, "."+ListingName+".lock")).Lock()
	if err != nil {
		return nil, fmt.Errorf("locking the listing: %w", err)
	}
	return unlock, nil
}

func (l *Listing) sort() {
	slices.SortStableFunc(l.Merges, func(a, b Merge) int { return a.Key().Compare(b.Key()) })
	slices.SortStableFunc(l.Windows, func(a, b Window) int { return cmp.Or(a.Key().Compare(b.Key()), a.Since.Compare(b.Since)) })
	slices.SortStableFunc(l.Unlisted, func(a, b Unlisted) int { return cmp.Or(a.Key().Compare(b.Key()), a.Since.Compare(b.Since)) })
	slices.SortStableFunc(l.Pushes, func(a, b Push) int { return cmp.Or(a.Key().Compare(b.Key()), a.At.Compare(b.At)) })
}

// Entry adds a merge that was found, and gives its entry, which is good until the next call. One
// that was listed before keeps its hash and its failure. It is for use within [UpdateListing].
func (l *Listing) Entry(found Merge) *Merge {
	key := found.Key()
	i, listed := slices.BinarySearchFunc(l.Merges, found, func(m, _ Merge) int { return m.Key().Compare(key) })
	if !listed {
		l.Merges = slices.Insert(l.Merges, i, found)
	}
	l.Merges[i].BaseRef = found.BaseRef // version 1 has none
	return &l.Merges[i]
}

// AddWindow records a window. Where it was read whole, it replaces the earlier ones that lie within it.
func (l *Listing) AddWindow(w Window) {
	l.Windows = append(slices.DeleteFunc(l.Windows, func(old Window) bool {
		return len(w.UnreadPushes) == 0 && old.Key() == w.Key() && old.Base == w.Base && old.Branch == w.Branch &&
			!old.Since.Before(w.Since) && !old.Until.After(w.Until)
	}), w)
}

// AddUnlisted records a period in place of the earlier ones that lie within it.
func (l *Listing) AddUnlisted(u Unlisted) {
	l.RemoveUnlisted(u)
	l.Unlisted = append(l.Unlisted, u)
}

// RemoveUnlisted takes out a period, and those of its repository and base that lie within it.
func (l *Listing) RemoveUnlisted(u Unlisted) {
	l.Unlisted = slices.DeleteFunc(l.Unlisted, func(old Unlisted) bool {
		return old.Key() == u.Key() && old.Base == u.Base && !old.Since.Before(u.Since) && !old.Until.After(u.Until)
	})
}

// RecordPushes adds the direct pushes that the listing lacks. It takes one out only where a merge
// has turned out to explain it: GitHub marks a pull request as merged some seconds after its push.
func (l *Listing) RecordPushes(direct, explained []Push) {
	seen := map[Push]bool{}
	for _, push := range explained {
		seen[push.identity()] = true
	}
	l.Pushes = slices.DeleteFunc(append(l.Pushes, direct...), func(push Push) bool {
		again := seen[push.identity()]
		seen[push.identity()] = true
		return again
	})
}

// identity leaves out what can differ between two reads of one push, such as the actor's login.
func (p Push) identity() Push {
	return Push{Repo: p.Key().Repository(), Ref: p.Ref, Before: p.Before, After: p.After, At: p.At.UTC()}
}

// Within cuts the part down to a period, and reports whether any of it is left.
func (u Unread) Within(since, until time.Time) (Unread, bool) {
	if u.Since.Before(since) {
		u.Since = since
	}
	if u.Until.After(until) {
		u.Until = until
	}
	return u, !u.Since.After(u.Until)
}
