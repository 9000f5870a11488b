package store

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/go-json-experiment/json"

	"adjudicate/cmd/internal/pull"
	"adjudicate/schema"
)

// ListingName is the name of the listing in a folder of snapshots.
const ListingName = "adjudicate-listing.json"

const listingVersion = 2

// Listing is what the bulk fetches into a folder have found, so that an audit can tell what is
// missing or was changed. It is written before the first snapshot. Version 1 has only merges.
type Listing struct {
	SchemaVersion int        `json:"schema_version"`
	Windows       []Window   `json:"windows"`            // each period that was listed in full, by repository and start
	Merges        []Merge    `json:"merges"`             // every merge that a run found, by repository and number
	Pushes        []Push     `json:"pushes"`             // each update that no merged pull request explains, by repository and time
	Unlisted      []Unlisted `json:"unlisted,omitempty"` // each period that a run failed to list or did not reach, by repository and start
}

// Window is a period, with both ends, whose merges were listed in full. Its pushes were read too,
// but for the parts in UnreadPushes. Windows may overlap, and what any of them read is known.
type Window struct {
	Host         string    `json:"host,omitzero"` // absent for github.com
	Repo         string    `json:"repo"`
	Base         string    `json:"base,omitzero"`   // the value of --base; absent where the merges into any branch were listed
	Branch       string    `json:"branch,omitzero"` // the branch whose pushes were read: the base, or else the default branch
	Since        time.Time `json:"since"`
	Until        time.Time `json:"until"`                   // the end of the period, which is included and never after the time of listing
	ListedAt     time.Time `json:"listed_at"`               // when it was listed
	UnreadPushes []Unread  `json:"unread_pushes,omitempty"` // the parts in which a push may have been missed
}

// Unread is a part of a window in which a push may have been missed.
type Unread struct {
	Since time.Time `json:"since"`
	Until time.Time `json:"until"`
	Why   string    `json:"why"` // why the pushes were not read
}

// Unlisted is a period that a bulk fetch was asked for, and for which it recorded no [Window].
// Without it, an audit would not know of a repository that could never be listed.
type Unlisted struct {
	Host  string    `json:"host,omitzero"` // absent for github.com
	Repo  string    `json:"repo"`          // owner/name, as it was asked for; owner/* for an owner whose repositories are not known
	Base  string    `json:"base,omitzero"` // absent where the merges into any branch were asked for
	Since time.Time `json:"since"`
	Until time.Time `json:"until"`
	Why   string    `json:"why"` // why the merges were not listed
}

// Merge is a merged pull request that GitHub listed. After an interrupted run it may have neither
// a snapshot nor a failure.
type Merge struct {
	Host     string    `json:"host,omitzero"` // absent for github.com
	Repo     string    `json:"repo"`
	Number   int       `json:"number"`
	URL      string    `json:"url"`
	MergedAt time.Time `json:"merged_at"`
	BaseRef  string    `json:"base_ref,omitzero"`
	SHA256   string    `json:"sha256,omitzero"`  // the hash of the snapshot as a bulk fetch wrote it; absent where none recorded one
	Failure  string    `json:"failure,omitzero"` // why the last attempt saved no complete snapshot
}

// PushType says how a branch was updated.
type PushType string

// The values of [PushType].
const (
	PlainPush PushType = "push"
	ForcePush PushType = "force_push"
)

// Push is an update of the audited branch that no merged pull request explains.
type Push struct {
	Host   string       `json:"host,omitzero"` // absent for github.com
	Repo   string       `json:"repo"`
	Ref    string       `json:"ref"`            // the branch, without refs/heads/
	Type   PushType     `json:"type"`           // how the branch was updated
	Before string       `json:"before"`         // the branch's commit before the push
	After  string       `json:"after"`          // its commit after the push
	At     time.Time    `json:"at"`             // when it was pushed
	Actor  schema.Actor `json:"actor,omitzero"` // who pushed; absent where GitHub names nobody
}

// Key is the key of the window's repository: its number is 0.
func (w Window) Key() pull.Key { return pull.NewKey(w.Host, w.Repo, 0) }

// Key is the key of the period's repository: its number is 0.
func (u Unlisted) Key() pull.Key { return pull.NewKey(u.Host, u.Repo, 0) }

// Key is the key of the push's repository: its number is 0.
func (p Push) Key() pull.Key { return pull.NewKey(p.Host, p.Repo, 0) }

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
	file, err := readListingFile(path)
	return file.Listing, err
}

// ListingFile is a listing, with its path and the hash of its bytes.
type ListingFile struct {
	schema.FileRef
	Listing
}

func readListingFile(path string) (ListingFile, error) {
	content, err := ReadFile(path)
	if err != nil {
		return ListingFile{}, fmt.Errorf("reading the listing: %w", err)
	}
	listing, err := decodeListing(path, content)
	if err == nil {
		err = listing.applyJournal(filepath.Dir(path))
	}
	return ListingFile{schema.FileRef{Path: path, SHA256: Hash(content)}, listing}, err
}

func decodeListing(path string, content []byte) (Listing, error) {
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
	case err == nil && slices.ContainsFunc(listing.Windows, Window.unnamed):
		err = errors.New("a window's repo, since or until is missing")
	case err == nil && slices.ContainsFunc(listing.Unlisted, Unlisted.unnamed):
		err = errors.New("an unlisted period's repo, since or until is missing")
	case err == nil && slices.ContainsFunc(listing.Pushes, Push.unnamed):
		err = errors.New("a push's repo, ref, after or at is missing")
	}
	if err != nil {
		return Listing{}, fmt.Errorf("%s is damaged (%w); restore it, or delete it and run the bulk fetch again, "+
			"which keeps the snapshots but has no hashes for them", path, err)
	}
	return listing, nil
}

func (m Merge) unnamed() bool { return m.Repo == "" || m.Number < 1 || m.MergedAt.IsZero() }

func (w Window) unnamed() bool { return w.Repo == "" || w.Since.IsZero() || w.Until.IsZero() }

func (p Push) unnamed() bool { return p.Repo == "" || p.Ref == "" || p.After == "" || p.At.IsZero() }

func (u Unlisted) unnamed() bool { return u.Repo == "" || u.Since.IsZero() || u.Until.IsZero() }
