package store

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/rogpeppe/go-internal/lockedfile"

	"adjudicate/cmd/internal/pull"
	"adjudicate/schema"
)

// ListingName is the name of the listing in a folder of snapshots.
const ListingName = "adjudicate-listing.json"

const listingVersion = 1

// Listing names every merge that a bulk fetch into a folder has found, so that an audit can tell
// which have no snapshot. It is written before the first snapshot, and only grows. The snapshots
// say what is saved: after an interrupted run, a merge may have neither a snapshot nor a failure.
type Listing struct {
	SchemaVersion int     `json:"schema_version"`
	Merges        []Merge `json:"merges"` // by repository, then by number
}

// Merge is a merged pull request that GitHub listed.
type Merge struct {
	Host     string    `json:"host,omitzero"` // absent for github.com
	Repo     string    `json:"repo"`
	Number   int       `json:"number"`
	URL      string    `json:"url"`
	MergedAt time.Time `json:"merged_at"`
	Failure  string    `json:"failure,omitzero"` // why the last attempt saved no complete snapshot
}

// Key is the key of the merged pull request.
func (m Merge) Key() pull.Key { return pull.NewKey(m.Host, m.Repo, m.Number) }

// SnapshotName is the name of a pull request's snapshot in a folder, such as acme.shop.513.json.
func SnapshotName(key pull.Key) string {
	return fmt.Sprintf("%s%d.json", SnapshotPrefix(key), key.Number())
}

// SnapshotPrefix is how the names of all snapshots of a pull request's repository begin.
func SnapshotPrefix(key pull.Key) string {
	prefix := strings.ReplaceAll(key.Repo(), "/", ".") + "."
	if key.Host() == "" {
		return prefix
	}
	return strings.ReplaceAll(key.Host(), ":", "_") + "@" + prefix
}

// IsListing reports whether a path is a listing, and so no snapshot.
func IsListing(path string) bool { return filepath.Base(path) == ListingName }

// ReadListing reads the listing at a path. Its errors name the file.
func ReadListing(path string) (Listing, error) {
	content, err := ReadFile(path)
	if err != nil {
		return Listing{}, fmt.Errorf("reading the listing: %w", err)
	}
	var listing Listing
	text, err := schema.DecodeText(content)
	if err == nil {
		err = json.Unmarshal(text, &listing)
	}
	switch {
	case listing.SchemaVersion > listingVersion:
		return Listing{}, Fault{path, fmt.Errorf("version %d is newer than this program reads (%d); upgrade adjudicate",
			listing.SchemaVersion, listingVersion)}
	case err == nil && (listing.SchemaVersion < 1 || slices.ContainsFunc(listing.Merges, Merge.unnamed)):
		err = errors.New("schema_version, or a merge's repo, number or merged_at, is missing")
	}
	if err != nil {
		return Listing{}, fmt.Errorf("%s is damaged (%w); delete it and run the bulk fetch again, which keeps the snapshots", path, err)
	}
	return listing, nil
}

func (m Merge) unnamed() bool { return m.Repo == "" || m.Number < 1 || m.MergedAt.IsZero() }

// RecordMerges adds merges that were found, and the outcome of those that were attempted, to the
// listing of a folder. A merge that was only found keeps the failure of an earlier run.
func RecordMerges(dir string, found, attempted []Merge) error {
	unlock, err := lockedfile.MutexAt(filepath.Join(dir, "."+ListingName+".lock")).Lock() // runs for several repositories may share a folder
	if err != nil {
		return fmt.Errorf("locking the listing: %w", err)
	}
	defer unlock()
	path := filepath.Join(dir, ListingName)
	earlier, err := ReadListing(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	byKey := map[pull.Key]Merge{}
	for _, merge := range slices.Concat(found, earlier.Merges, attempted) {
		byKey[merge.Key()] = merge
	}
	merges := slices.SortedFunc(maps.Values(byKey), func(a, b Merge) int { return a.Key().Compare(b.Key()) })
	content, err := json.Marshal(Listing{listingVersion, merges}, jsontext.WithIndent("  "), jsontext.AllowInvalidUTF8(true))
	if err != nil {
		return fmt.Errorf("encoding the listing: %w", err)
	}
	return WriteFile(path, append(content, '\n'))
}
