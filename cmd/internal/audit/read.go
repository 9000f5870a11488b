package audit

import (
	"slices"
	"time"

	"adjudicate/cmd/internal/judge"
	"adjudicate/cmd/internal/ledger"
	"adjudicate/cmd/internal/store"
	"adjudicate/schema"
)

// Options say which merges an audit covers, and whether it is logged.
type Options struct {
	Period ledger.Period
	// LoggedAt is the time for the ledger's rows. Where it is zero, no rows are kept.
	LoggedAt  time.Time
	Overrides Overrides
}

// Read audits the snapshots under paths, and sets them against the listings that bulk fetches left there.
func Read(files store.Reader, j judge.Judge, paths []string, options Options) (Audit, error) {
	scanned, err := store.Scan(files, paths, func(file *store.File) (*Merge, error) { return judgeMerge(j, file, options) })
	if err != nil {
		return Audit{}, err
	}
	listed, damaged := files.Listings(scanned.Listings)
	return New(Input{Snapshots: scanned.Kept, Listed: listed, Unreadable: slices.Concat(scanned.Unreadable, damaged)}, options.Period), nil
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
	var rows []ledger.Row
	if !options.LoggedAt.IsZero() {
		rows = ledger.Rows(result, ledger.Override{}, options.LoggedAt)
	}
	result.Override = options.Overrides.of(result)
	merge := newMerge(result, s)
	merge.rows = rows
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
