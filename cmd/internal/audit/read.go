package audit

import (
	"slices"
	"time"

	"adjudicate/cmd/internal/judge"
	"adjudicate/cmd/internal/ledger"
	"adjudicate/cmd/internal/render"
	"adjudicate/cmd/internal/store"
	"adjudicate/schema"
)

// Options say which merges an audit covers, and what it is for.
type Options struct {
	Period    ledger.Period
	Narrowing Narrowing
	Now       time.Time
	Format    render.Format // only what it prints is kept of each merge
	All       bool          // every list is shown whole, and people by name
	Strict    bool          // the CSV has a row for each direct push
	Logged    bool          // the ledger's rows are kept
	Overrides Overrides
}

// Read audits the snapshots under paths, and sets them against the listings that bulk fetches left there.
func Read(files store.Reader, j judge.Judge, paths []string, options Options) (Audit, error) {
	scanned, err := store.Scan(files, paths, func(file *store.File) (*Merge, error) { return judgeMerge(j, file, options) })
	if err != nil {
		return Audit{}, err
	}
	if err := options.Narrowing.checkReviewers(scanned.Kept); err != nil {
		return Audit{}, err
	}
	listings, damaged := files.Listings(scanned.Listings)
	return New(Input{Snapshots: scanned.Kept, Listings: listings, Unreadable: slices.Concat(scanned.Unreadable, damaged)}, options), nil
}

// judgeMerge gives nil for a pull request that is not merged.
func judgeMerge(j judge.Judge, file *store.File, options Options) (*Merge, error) {
	result, err := j.Result(file)
	if err != nil || result.State != schema.StateMerged {
		return nil, err
	}
	s, err := weigh(j, *file, result)
	if err != nil {
		return nil, err
	}
	merge := newMerge(result, s, options)
	if options.Logged {
		merge.rows = ledger.Rows(result, ledger.Override{}, options.Now)
	}
	return merge, nil
}

// TakeRows gives the ledger's rows, oldest first. The merges let go of them, so that their memory can be freed.
func (a Audit) TakeRows() []ledger.Row {
	var rows []ledger.Row
	for _, merge := range a.ByTime() {
		rows, merge.rows = append(rows, merge.rows...), nil
	}
	return rows
}
