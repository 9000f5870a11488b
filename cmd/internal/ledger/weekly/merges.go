package weekly

import (
	"time"

	"adjudicate/cmd/internal/ledger"
	"adjudicate/cmd/internal/pull"
	"adjudicate/cmd/internal/store"
	"adjudicate/schema"
)

// Merges are the merged pull requests that a folder knows of, by its snapshots and its listings.
type Merges struct {
	Unreadable int
	all        map[pull.Key]merge
}

type merge struct {
	pull digest
	at   time.Time
}

// ReadMerges warns of each file that it cannot read, and counts the rest.
func ReadMerges(files store.Reader, dir string) (*Merges, error) {
	scanned, err := store.Scan(files, []string{dir}, func(file *store.File) (store.Merge, error) {
		if pr := file.Snapshot.PullRequest; pr.State == schema.StateMerged {
			return store.Merge{Host: pr.Host, Repo: pr.Repo, Number: pr.Number, MergedAt: pr.MergedAt}, nil
		}
		return store.Merge{}, nil
	})
	if err != nil {
		return nil, err
	}
	m := &Merges{Unreadable: len(scanned.Unreadable), all: map[pull.Key]merge{}}
	m.add(scanned.Kept)
	for _, path := range scanned.Listings {
		listing, err := store.ReadListing(path)
		if err != nil {
			files.Warn(err.Error())
			m.Unreadable++
		}
		m.add(listing.Merges)
	}
	return m, nil
}

func (m *Merges) add(merges []store.Merge) {
	for _, one := range merges {
		if !one.MergedAt.IsZero() {
			m.all[one.Key()] = merge{pullDigest(one.Repo, one.Number), one.MergedAt}
		}
	}
}

// share counts a logged merge only where the folder has it too, so that the two figures are of the same merges.
func (m *Merges) share(period ledger.Period, logged entries, within func(entry) bool) *Share {
	if m == nil {
		return nil
	}
	share, during := &Share{}, map[digest]bool{}
	for _, one := range m.all {
		if period.Contains(one.at) {
			share.Merges, during[one.pull] = share.Merges+1, true
		}
	}
	for pull, outcome := range logged.furthest(within) {
		switch {
		case outcome != ledger.Merged && outcome != ledger.Overridden:
		case during[pull]:
			share.Logged++
		default:
			share.Elsewhere++
		}
	}
	return share
}
