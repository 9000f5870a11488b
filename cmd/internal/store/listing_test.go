package store

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"adjudicate/cmd/internal/pull"
)

func listedMerge(repo string, number int, failure string) Merge {
	return Merge{Repo: repo, Number: number, MergedAt: time.Date(2026, 9, 1, 0, 0, 0, 0, time.UTC), Failure: failure}
}

func TestAMergeThatIsFoundAgainKeepsItsHashAndFailure(t *testing.T) {
	dir := t.TempDir()
	failed := listedMerge("acme/shop", 9, "timeout")
	failed.SHA256 = "abc"
	again := listedMerge("Acme/Shop", 9, "")
	again.BaseRef = "main"
	for _, found := range []Merge{listedMerge("acme/shop", 10, ""), failed, listedMerge("acme/api", 9, ""), again} {
		if err := UpdateListing(dir, func(l *Listing) error { l.Entry(found); return nil }); err != nil {
			t.Fatal(err)
		}
	}
	listing, err := ListingOf(dir)
	failed.BaseRef = "main"
	if want := []Merge{listedMerge("acme/api", 9, ""), failed, listedMerge("acme/shop", 10, "")}; err != nil || !slices.Equal(listing.Merges, want) {
		t.Errorf("got %+v, %v", listing.Merges, err)
	}
}

func TestOnlyAWholeWindowReplacesOneThatLiesWithinIt(t *testing.T) {
	day := func(n int) time.Time { return time.Date(2026, 9, n, 0, 0, 0, 0, time.UTC) }
	old := Window{Repo: "acme/shop", Branch: "main", Since: day(2), Until: day(8)}
	for name, change := range map[string]func(*Window){
		"":               func(*Window) {},
		"unread":         func(w *Window) { w.UnreadPushes = []Unread{{}} },
		"another repo":   func(w *Window) { w.Repo = "acme/api" },
		"one base":       func(w *Window) { w.Base = "main" },
		"another branch": func(w *Window) { w.Branch = "trunk" },
		"a later start":  func(w *Window) { w.Since = day(3) },
		"an earlier end": func(w *Window) { w.Until = day(7) },
	} {
		listing, next := Listing{Windows: []Window{old}}, old
		change(&next)
		listing.AddWindow(next)
		if replaced := len(listing.Windows) == 1; replaced != (name == "") {
			t.Errorf("%q: the windows are %+v", name, listing.Windows)
		}
	}
}

func TestADamagedOrNewerListingIsRefusedAndKept(t *testing.T) {
	for content, want := range map[string]string{
		`{"schema_version": 1, "merges": [`:                                                          "is damaged",
		`{"schema_version": 1, "merges": [{}]}`:                                                      "is damaged",
		`{"schema_version": 2, "windows": [{"repo": "acme/shop", "until": "2026-09-01T00:00:00Z"}]}`: "a window's repo, since or until",
		`{"schema_version": 2, "pushes": [{"repo": "acme/shop"}]}`:                                   "a push's repo",
		`{"schema_version": 2, "unlisted": [{"repo": "acme/shop"}]}`:                                 "an unlisted period's",
		`{"schema_version": 3}`:                                                                      "upgrade adjudicate",
	} {
		path := filepath.Join(t.TempDir(), ListingName)
		if err := WriteFile(path, []byte(content)); err != nil {
			t.Fatal(err)
		}
		err := UpdateListing(filepath.Dir(path), func(*Listing) error { return nil })
		if kept, _ := os.ReadFile(path); err == nil || !strings.Contains(err.Error(), want) || string(kept) != content {
			t.Errorf("%s gave %v, and is now %s", content, err, kept)
		}
	}
}

func TestSnapshotNamesTellHostsApartAndIgnoreCase(t *testing.T) {
	got := []string{SnapshotName(pull.NewKey("", "Acme/Shop", 513)), SnapshotName(pull.NewKey("git.example.com:8443", "acme/shop", 513))}
	if want := []string{"acme.shop.513.json", "git.example.com_8443@acme.shop.513.json"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAListingThatAnEditorSavedWithAByteOrderMarkOpens(t *testing.T) {
	path := filepath.Join(t.TempDir(), ListingName)
	if err := WriteFile(path, []byte("\ufeff"+`{"schema_version": 1, "merges": [{"repo": "acme/shop", "number": 9, "merged_at": "2026-09-01T00:00:00Z"}]}`)); err != nil {
		t.Fatal(err)
	}
	listing, err := ReadListing(path)
	if err != nil || !slices.Equal(listing.Merges, []Merge{listedMerge("acme/shop", 9, "")}) {
		t.Errorf("got %+v, %v", listing.Merges, err)
	}
}

func TestWhatAKilledRunRecordedIsReadAndThenWrittenIntoTheListing(t *testing.T) {
	dir, unchanged := t.TempDir(), func(*Listing) error { return nil }
	journal := filepath.Join(dir, journalName)
	hashed := listedMerge("acme/shop", 9, "")
	hashed.SHA256 = "abc"
	if err := errors.Join(
		UpdateListing(dir, unchanged),
		os.WriteFile(journal, []byte(`{"repo": "acme/shop", "number": 8, "merged_`), 0o600),
		RecordFetch(dir, func() (*Merge, error) { return &hashed, nil }),
		RecordFetch(dir, func() (*Merge, error) { return new(listedMerge("acme/shop", 9, "timeout")), nil }),
	); err != nil {
		t.Fatal(err)
	}
	hashed.Failure = "timeout"
	for range 2 {
		listing, err := ListingOf(dir)
		if err != nil || !slices.Equal(listing.Merges, []Merge{hashed}) {
			t.Errorf("got %+v, %v", listing.Merges, err)
		}
		err = UpdateListing(dir, unchanged)
		if _, statErr := os.Stat(journal); err != nil || statErr == nil {
			t.Errorf("the journal stays, or the update failed: %v", err)
		}
	}
}
