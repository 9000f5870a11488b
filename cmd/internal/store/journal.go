package store

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// journalName is a file beside the listing, with a line for each merge that was fetched since the
// listing was last written. Writing the whole listing for each would cost the square of their number.
const journalName = "." + ListingName + ".journal"

// RecordFetch calls save while every other run that shares the folder waits, so that a snapshot and
// its hash cannot fall out of step. The merge that save gives, if any, has the outcome: a failure,
// a hash where it wrote the snapshot, or both. It counts as part of the listing from then on.
func RecordFetch(dir string, save func() (*Merge, error)) error {
	unlock, err := lockListing(dir)
	if err != nil {
		return err
	}
	defer unlock()
	merge, err := save()
	if err != nil || merge == nil {
		return err
	}
	if err := appendToJournal(filepath.Join(dir, journalName), merge); err != nil {
		return fmt.Errorf("adding to the listing: %w", err)
	}
	return nil
}

func appendToJournal(path string, merge *Merge) error {
	line, err := json.Marshal(merge, jsontext.AllowInvalidUTF8(true))
	if err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o666)
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(file, "\n%s", line) // the break comes first, so that a line that was cut off spoils no other
	return errors.Join(err, file.Sync(), file.Close())
}

// applyJournal passes over a line that a crash or a full disk cut off.
func (l *Listing) applyJournal(dir string) error {
	content, err := os.ReadFile(filepath.Join(dir, journalName))
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return fmt.Errorf("reading the listing: %w", err)
	}
	l.sort()
	for line := range bytes.Lines(content) {
		var fetched Merge
		err := json.Unmarshal(line, &fetched)
		if err == nil && !fetched.unnamed() {
			entry := l.Entry(fetched)
			entry.SHA256, entry.Failure = cmp.Or(fetched.SHA256, entry.SHA256), fetched.Failure
		}
	}
	return nil
}

func removeJournal(dir string) error {
	err := os.Remove(filepath.Join(dir, journalName))
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return err
}
