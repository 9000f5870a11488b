package digest

import (
	"fmt"
	"slices"

	"adjudicate/cmd/internal/pull"
)

// Change is a pull request whose state is not that of the earlier run.
type Change struct {
	Ref
	Title string  `json:"title"`
	From  State   `json:"from"` // its state in the older folder
	To    State   `json:"to"`   // its state in the newer one
	Tell  *People `json:"tell"` // who to tell; null unless it has become ready or needs a maintainer
}

func changes(entries, older []Entry) []Change {
	all := []Change{}
	if len(older) == 0 { // on a first run everything would be news
		return all
	}
	before := byRef(older)
	for _, entry := range entries {
		change := Change{Ref: entry.Ref, Title: entry.Title, From: absent, To: entry.State}
		if was, seen := before[entry.key()]; seen {
			change.From = was.State
		}
		if entry.State == Ready || entry.State == NeedsMaintainer {
			change.Tell = &entry.MustAct
		}
		if change.From != change.To && (change.From.isOpen() || change.To.isOpen()) {
			all = append(all, change)
		}
		delete(before, entry.key())
	}
	for _, was := range before {
		if was.State.isOpen() {
			all = append(all, Change{Ref: was.Ref, Title: was.Title, From: was.State, To: absent})
		}
	}
	slices.SortFunc(all, func(a, b Change) int { return a.compare(b.Ref) })
	return all
}

func (s State) isOpen() bool { return slices.Contains(pageOrder, s) }

func byRef(entries []Entry) map[pull.Key]Entry {
	index := make(map[pull.Key]Entry, len(entries))
	for _, entry := range entries {
		index[entry.key()] = entry
	}
	return index
}

// checkOrder refuses an earlier run that is the later one, which would announce each change backwards.
func checkOrder(entries, older []Entry) error {
	before := byRef(older)
	for _, entry := range entries {
		if before[entry.key()].FetchedAt.After(entry.FetchedAt) {
			return fmt.Errorf("its snapshot of %s#%d is the newer one", entry.Repo, entry.Number)
		}
	}
	return nil
}
