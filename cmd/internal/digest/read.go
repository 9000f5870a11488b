package digest

import (
	"fmt"
	"time"

	"adjudicate/cmd/internal/judge"
	"adjudicate/cmd/internal/store"
)

// Read makes the digest of the snapshots under paths. Of each pull request it takes the newest.
func Read(files store.Reader, j judge.Judge, paths []string, options Options) (Digest, error) {
	enter := func(file *store.File) (Entry, error) {
		result, err := j.Result(file)
		return NewEntry(file.Snapshot, result, options), err
	}
	current, err := store.ScanNewest(files, paths, enter)
	if err != nil {
		return Digest{}, err
	}
	older, err := earlierRun(files, options.Since, enter)
	if err != nil {
		return Digest{}, fmt.Errorf("--since: %w. On a first run, leave the flag out or give an empty folder", err)
	}
	if err := checkOrder(current.Kept, older.Kept); err != nil {
		return Digest{}, fmt.Errorf("--since %s: %w; give --since the older folder", options.Since, err)
	}
	d := New(current.Kept, older.Kept, options)
	d.LeftOut.Superseded, d.LeftOut.Unreadable = current.Superseded, len(current.Unreadable)+len(older.Unreadable)
	return d, nil
}

func earlierRun(files store.Reader, folder string, enter func(*store.File) (Entry, error)) (store.Scanned[Entry], error) {
	if folder == "" {
		return store.Scanned[Entry]{}, nil
	}
	paths := []string{folder}
	if found := store.Find(paths); len(found.Files)+len(found.Faults) == 0 {
		files.Warn(folder + " holds no snapshot, so this is a first run and announces nothing")
		return store.Scanned[Entry]{}, nil
	}
	return store.ScanNewest(files, paths, enter)
}

// AgeWarning says that the snapshots are too old to act on, or is empty. It is no part of the page,
// so that the same snapshots give the same bytes.
func (d Digest) AgeWarning(now time.Time) string {
	days := int(now.Sub(d.NewestSnapshot) / day)
	if len(d.PullRequests) == 0 || days <= 1 {
		return ""
	}
	return fmt.Sprintf("the newest snapshot is %d days old (%s); fetch again before you act on this", days, d.NewestSnapshot.Format(time.DateOnly))
}
