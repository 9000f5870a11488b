package audit

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"slices"
	"testing"
	"time"

	"adjudicate/cmd/internal/ledger"
	"adjudicate/cmd/internal/store"
	"adjudicate/schema"
)

const savedPath = "merges/acme.shop.17.json"

func listingOf(listing store.Listing) []store.ListingFile {
	return []store.ListingFile{{FileRef: schema.FileRef{Path: "merges/" + store.ListingName, SHA256: "11"}, Listing: listing}}
}

// listed17 is a listing that has this hash for the merge that [merged] gives.
func listed17(hash string) []store.ListingFile {
	return listingOf(store.Listing{Merges: []store.Merge{{Repo: "acme/shop", Number: 17, MergedAt: mergedAt, BaseRef: "main", SHA256: hash}}})
}

func inFile(path, hash string, result schema.Result) *Merge {
	result.Snapshot = &schema.FileRef{Path: path, SHA256: hash}
	return mergeOf(result)
}

func TestASnapshotThatIsNotTheSavedFileMakesItsMergeUnknown(t *testing.T) {
	refused, earned := merged(reviewer("codex", schema.CauseRefused)), merged(reviewer("codex"))
	earned.FetchedAt = mergedAt // the earliest would be judged
	for name, c := range map[string]struct {
		hash      string
		snapshots []*Merge
		class     Class
		altered   []string
	}{
		"as saved":                      {"aa", []*Merge{inFile(savedPath, "aa", refused)}, Unreviewed, nil},
		"as saved, and renamed":         {"AA", []*Merge{inFile("other.json", "aa", refused)}, Unreviewed, nil},
		"edited":                        {"aa", []*Merge{inFile(savedPath, "bb", earned)}, Unknown, []string{savedPath}},
		"edited and renamed":            {"aa", []*Merge{inFile("other.json", "bb", earned)}, Unknown, []string{"other.json"}},
		"edited, with a copy as saved":  {"aa", []*Merge{inFile("./"+savedPath, "bb", earned), inFile("copy.json", "aa", refused)}, Unknown, []string{"./" + savedPath}},
		"as saved, with an earlier one": {"aa", []*Merge{inFile(savedPath, "aa", refused), inFile("copy.json", "bb", earned)}, Unreviewed, nil},
		"with no hash":                  {"", []*Merge{inFile(savedPath, "bb", earned)}, Earned, nil},
	} {
		a := New(Input{Snapshots: c.snapshots, Listings: listed17(c.hash)}, Options{})
		var paths []string
		for _, altered := range a.Altered {
			paths = append(paths, altered.Path)
		}
		if len(a.Merges) != 1 || a.Merges[0].Class != c.class || !slices.Equal(paths, c.altered) || len(a.Missing) > 0 {
			t.Errorf("%s: %+v, altered %q, missing %v", name, a.Merges[0], paths, a.Missing)
		}
	}
}

func TestNothingInAnAlteredSnapshotIsBelieved(t *testing.T) {
	edited := merged(reviewer("codex"))
	edited.AsOf, edited.BaseRef, edited.Approved = mergedAt.AddDate(-1, 0, 0), "other", schema.ApprovedHead
	input := Input{Snapshots: []*Merge{inFile(savedPath, "bb", edited)}, Listings: listed17("aa")}
	a := New(input, Options{Period: ledger.Period{Since: mergedAt}, Narrowing: Narrowing{Base: "main"}})
	if a.Totals.Unknown != 1 || a.Merges[0].Approved != "" || len(a.Reviewers) > 0 {
		t.Errorf("got %+v", a)
	}
	expectEqual(t, len(New(input, Options{Narrowing: Narrowing{Classes: []Class{Earned}}}).Altered), 1)
	expectEqual(t, len(New(input, Options{Narrowing: Narrowing{Base: "other"}}).Altered), 0)
}

func TestOnlyAListedMergeOfThePeriodWithNoSnapshotIsMissing(t *testing.T) {
	old := merged()
	old.AsOf = mergedAt.AddDate(0, -1, 0)
	input := numbered(merged(), old, old)
	input.Listings = listingOf(store.Listing{Merges: []store.Merge{
		{Repo: "ACME/shop", Number: 1, MergedAt: mergedAt},
		{Repo: "acme/shop", Number: 3, MergedAt: mergedAt}, // its snapshot gives another date
		{Repo: "acme/shop", Number: 4, MergedAt: mergedAt, Failure: "502"},
		{Repo: "acme/shop", Number: 4, MergedAt: mergedAt},
		{Repo: "acme/shop", Number: 5, MergedAt: old.AsOf},
		{Repo: "acme/shop", Number: 6, MergedAt: mergedAt, BaseRef: "release"},
	}})
	a := New(input, Options{Period: ledger.Period{Since: mergedAt}, Narrowing: Narrowing{Base: "main"}})
	expectEqual(t, a.Missing, []Missing{
		{PullRequest: PullRequest{Repo: "acme/shop", Number: 3}, MergedAt: mergedAt},
		{PullRequest: PullRequest{Repo: "acme/shop", Number: 4}, MergedAt: mergedAt, Failure: "502"},
	})
	expectEqual(t, a.LeftOut, LeftOut{OutsidePeriod: 2})
}

func TestAFullShareAlwaysSaysWhatIsMissing(t *testing.T) {
	for want, listings := range map[string][]store.ListingFile{
		"100% earned: 1 of 1 merge, and 0 unearned. The share leaves out 1 missing.": listed17("aa"),
		"With no listing from a bulk fetch, a deleted or edited snapshot":            nil,
		"The period has 1 gap": listingOf(store.Listing{}),
	} {
		input := numbered(merged(reviewer("codex")))
		input.Listings = listings
		got := outputsOf(t, New(input, Options{}))
		for _, output := range [][]byte{got.text, got.markdown, got.html} {
			if !bytes.Contains(output, []byte(want)) {
				t.Errorf("no %q in:\n%s", want, output)
			}
		}
	}
}

func TestAPushOfThePeriodAndTheBranchCountsOnceAndAForcePushComesFirst(t *testing.T) {
	push := func(kind store.PushType, ref, after string, at time.Duration) store.Push {
		return store.Push{Repo: "acme/shop", Ref: ref, Type: kind, Before: "a1", After: after, At: mergedAt.Add(at)}
	}
	listing := listingOf(store.Listing{Pushes: []store.Push{
		push(store.PlainPush, "main", "b2", time.Hour), push(store.ForcePush, "main", "c3", 0), push(store.ForcePush, "main", "00", time.Minute),
		push(store.PlainPush, "main", "d4", -time.Hour), push(store.PlainPush, "release", "e5", 0),
	}})
	a := New(Input{Listings: slices.Concat(listing, listing)}, Options{Period: ledger.Period{Since: mergedAt}, Narrowing: Narrowing{Base: "main"}})
	var told []string
	for _, push := range a.DirectPushes {
		told = append(told, pushSentence(push))
	}
	expectEqual(t, told, []string{
		"had main deleted by an unknown account", "had main force-pushed from a1 to c3 by an unknown account", "had b2 pushed to main by an unknown account",
	})
	expectEqual(t, a.Totals.DirectPushes, 3)
}

func TestTheEvidenceHashIsThatOfTheSortedHashesOfTheListingAndTheJudgedSnapshots(t *testing.T) {
	a := New(Input{Snapshots: []*Merge{inFile(savedPath, "00", merged()), inFile("repeat.json", "bb", merged())}, Listings: listed17("00")}, Options{})
	expectEqual(t, a.EvidenceSHA256, fmt.Sprintf("%x", sha256.Sum256([]byte("00\n11\n"))))
}
