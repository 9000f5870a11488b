package main

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"time"

	"adjudicate/cmd/internal/store"
	"adjudicate/schema"
)

// scanNewest is [scanSnapshots] for a command that counts a pull request once, by its newest
// snapshot. It also says how many snapshots that leaves out. Having none to count is an error.
func scanNewest[T any](env *environment, paths []string, keep func(*store.File) (T, error)) (_ scan[T], superseded int, _ error) {
	type version struct {
		pull      string
		fetchedAt time.Time
		ended     bool
		value     T
	}
	all, err := scanSnapshots(env, paths, func(file *store.File) (version, error) {
		value, err := keep(file)
		pr := file.Snapshot.PullRequest
		pull := strings.ToLower(fmt.Sprintf("%s/%s#%d", cmp.Or(pr.Host, "github.com"), pr.Repo, pr.Number))
		return version{pull, file.Snapshot.FetchedAt, pr.State != schema.StateOpen, value}, err
	})
	if err == nil && len(all.kept) == 0 {
		err = errors.New("no snapshot could be read")
	}
	newest := map[string]int{}
	for i, v := range all.kept {
		best, seen := newest[v.pull]
		if order := v.fetchedAt.Compare(all.kept[best].fetchedAt); !seen || order > 0 || order == 0 && v.ended {
			newest[v.pull] = i
		}
	}
	s := scan[T]{unreadable: all.unreadable}
	for i, v := range all.kept {
		if newest[v.pull] == i {
			s.kept = append(s.kept, v.value)
		}
	}
	return s, len(all.kept) - len(s.kept), err
}
