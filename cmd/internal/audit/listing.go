package audit

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"adjudicate/cmd/internal/pull"
	"adjudicate/cmd/internal/store"
	"adjudicate/schema"
)

// Missing is a merge that a bulk fetch listed, and that no readable snapshot shows as merged.
type Missing struct {
	PullRequest
	URL      string    `json:"url"`
	MergedAt time.Time `json:"merged_at"`
	BaseRef  string    `json:"base_ref,omitzero"`
	Failure  string    `json:"failure,omitzero"` // why the fetch saved none
}

// Altered is a snapshot that is not the file that a bulk fetch saved.
type Altered struct {
	PullRequest
	Path string `json:"path"` // the snapshot's file
}

// proof is what the listings say of a snapshot's hash. Of several snapshots of a merge, the highest is judged.
type proof int

const (
	unhashed proof = iota
	intact
	altered
)

// listedMerge is a merge in one listing, with the folder of that listing.
type listedMerge struct {
	*store.Merge
	folder string
}

func listedMerges(listings []store.ListingFile) map[pull.Key][]listedMerge {
	listed := map[pull.Key][]listedMerge{}
	for _, listing := range listings {
		folder := filepath.Dir(listing.Path)
		for i, merge := range listing.Merges {
			listed[merge.Key()] = append(listed[merge.Key()], listedMerge{&listing.Merges[i], folder})
		}
	}
	return listed
}

// verified sets the snapshots of one merge against their hashes. One that no hash fits is altered
// where it stands in the place of the saved file, or where that file is nowhere. Otherwise it is
// only another snapshot of the merge.
func verified(snapshots []*Merge, listed []listedMerge) []*Merge {
	hashed := slices.DeleteFunc(slices.Clone(listed), func(l listedMerge) bool { return l.SHA256 == "" })
	if len(hashed) == 0 {
		return snapshots
	}
	fits := func(m *Merge) bool {
		return slices.ContainsFunc(hashed, func(l listedMerge) bool { return strings.EqualFold(l.SHA256, m.Snapshot.SHA256) })
	}
	standsIn := func(m *Merge) bool {
		return slices.ContainsFunc(hashed, func(l listedMerge) bool {
			return filepath.Clean(m.Snapshot.Path) == filepath.Join(l.folder, store.SnapshotName(m.key()))
		})
	}
	saved := slices.ContainsFunc(snapshots, fits)
	checked := make([]*Merge, len(snapshots))
	for i, m := range snapshots {
		checked[i] = new(*m)
		switch {
		case fits(m):
			checked[i].proof = intact
		case !saved || standsIn(m):
			checked[i] = alteredMerge(m, hashed[0].Merge)
		}
	}
	return checked
}

// alteredMerge believes nothing that the snapshot says, not even when it was merged.
func alteredMerge(m *Merge, listed *store.Merge) *Merge {
	unknown := &Merge{
		PullRequest: m.PullRequest, Class: Unknown, URL: listed.URL, MergedAt: listed.MergedAt.UTC(), BaseRef: listed.BaseRef,
		Snapshot: m.Snapshot, proof: altered,
	}
	unknown.setSentence("has a snapshot that was changed after fetch saved it")
	return unknown
}

func missing(listed map[pull.Key][]listedMerge, snapshots map[pull.Key][]*Merge, options Options) []Missing {
	// A snapshot with no hash must not take a listed merge out of the period by giving it another date.
	inPeriod := func(m *Merge) bool { return options.Period.Contains(m.MergedAt) }
	isHashed := func(l listedMerge) bool { return l.SHA256 != "" }
	var all []Missing
	for key, same := range listed {
		merge := slices.MaxFunc(same, func(a, b listedMerge) int {
			return cmp.Or(cmp.Compare(a.Failure, b.Failure), cmp.Compare(a.BaseRef, b.BaseRef))
		})
		shown := slices.ContainsFunc(snapshots[key], inPeriod) || snapshots[key] != nil && slices.ContainsFunc(same, isHashed)
		if !shown && options.Period.Contains(merge.MergedAt) && options.Narrowing.hasBranch(merge.BaseRef) {
			all = append(all, Missing{PullRequest{merge.Host, merge.Repo, merge.Number}, merge.URL, merge.MergedAt.UTC(), merge.BaseRef, merge.Failure})
		}
	}
	slices.SortFunc(all, func(a, b Missing) int { return a.compare(b.PullRequest) })
	return all
}

// directPushes counts a push once, however many listings have it.
func directPushes(listings []store.ListingFile, options Options) []store.Push {
	type identity struct {
		repository         pull.Key
		ref, before, after string
		at                 int64
	}
	found := map[identity]store.Push{}
	for _, listing := range listings {
		for _, push := range listing.Pushes {
			if options.Period.Contains(push.At) && options.Narrowing.hasBranch(push.Ref) {
				push.At = push.At.UTC()
				found[identity{push.Key(), push.Ref, push.Before, push.After, push.At.Unix()}] = push
			}
		}
	}
	rank := map[store.PushType]int{store.ForcePush: -1}
	return slices.SortedFunc(maps.Values(found), func(a, b store.Push) int {
		return cmp.Or(rank[a.Type]-rank[b.Type], b.At.Compare(a.At), a.Key().Compare(b.Key()),
			cmp.Compare(a.Ref, b.Ref), cmp.Compare(a.After, b.After), cmp.Compare(a.Before, b.Before))
	})
}

// evidenceHash is the hash of the files' hashes, sorted, one to a line. So it does not depend on
// where the files lie, and sha256sum and sort can work it out again.
func evidenceHash(listings []schema.FileRef, merges []*Merge) string {
	var hashes []string
	for _, listing := range listings {
		hashes = append(hashes, listing.SHA256)
	}
	for _, m := range merges {
		hashes = append(hashes, m.Snapshot.SHA256)
	}
	slices.Sort(hashes)
	sum := sha256.New()
	for _, hash := range hashes {
		sum.Write([]byte(hash + "\n"))
	}
	return fmt.Sprintf("%x", sum.Sum(nil))
}
