package store

import (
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

func TestTheListingKeepsEarlierRunsAndTheLatestOutcome(t *testing.T) {
	dir := t.TempDir()
	for _, run := range [][2][]Merge{
		{{listedMerge("acme/shop", 10, "")}, {listedMerge("acme/shop", 9, "timeout"), listedMerge("acme/shop", 8, "timeout")}},
		{{listedMerge("acme/api", 9, ""), listedMerge("acme/shop", 9, "")}, {listedMerge("acme/shop", 8, "")}},
	} {
		if err := RecordMerges(dir, run[0], run[1]); err != nil {
			t.Fatal(err)
		}
	}
	listing, err := ReadListing(filepath.Join(dir, ListingName))
	want := []Merge{
		listedMerge("acme/api", 9, ""), listedMerge("acme/shop", 8, ""),
		listedMerge("acme/shop", 9, "timeout"), listedMerge("acme/shop", 10, ""),
	}
	if err != nil || !slices.Equal(listing.Merges, want) {
		t.Errorf("got %+v, %v", listing.Merges, err)
	}
}

func TestADamagedOrNewerListingIsRefusedAndKept(t *testing.T) {
	for content, want := range map[string]string{
		`{"schema_version": 1, "merges": [`:     "is damaged",
		`{"schema_version": 1, "merges": [{}]}`: "is damaged",
		`{"schema_version": 3}`:                 "upgrade adjudicate",
	} {
		path := filepath.Join(t.TempDir(), ListingName)
		if err := WriteFile(path, []byte(content)); err != nil {
			t.Fatal(err)
		}
		err := RecordMerges(filepath.Dir(path), nil, nil)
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
