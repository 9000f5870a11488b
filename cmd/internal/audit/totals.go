package audit

import (
	"cmp"
	"slices"
	"time"

	"adjudicate/cmd/internal/ledger"
	"adjudicate/cmd/internal/render"
)

// Totals counts merges by class.
type Totals struct {
	Merged         int      `json:"merged"`          // all merges
	Earned         int      `json:"earned"`          // merges of the class earned
	Exempt         int      `json:"exempt"`          // merges of the class exempt
	Unknown        int      `json:"unknown"`         // merges of the class unknown
	Blocked        int      `json:"blocked"`         // merges of the class blocked
	Unreviewed     int      `json:"unreviewed"`      // merges of the class unreviewed
	PartlyReviewed int      `json:"partly_reviewed"` // merges of the class partly_reviewed
	Checks         int      `json:"checks"`          // merges of the class checks
	Unearned       int      `json:"unearned"`        // the sum of the last four
	EarnedShare    *float64 `json:"earned_share"`    // earned out of earned and unearned, from 0 to 1; null where both are 0
}

// GrandTotals are the totals of a whole audit.
type GrandTotals struct {
	Totals
	DirectPushes int `json:"direct_pushes"` // pushes that no merged pull request explains
}

// Of is the number of merges of a class.
func (t Totals) Of(class Class) int { return *t.counter(class) }

func (t *Totals) counter(class Class) *int {
	switch class {
	case Blocked:
		return &t.Blocked
	case Unreviewed:
		return &t.Unreviewed
	case PartlyReviewed:
		return &t.PartlyReviewed
	case Checks:
		return &t.Checks
	case Exempt:
		return &t.Exempt
	case Earned:
		return &t.Earned
	case Unknown:
	}
	return &t.Unknown
}

// Week is the merges of seven days from a Monday, in UTC.
type Week struct {
	Start time.Time `json:"start"` // the start of its Monday, in UTC
	Totals
}

// Repository is the merges of one repository.
type Repository struct {
	Name string `json:"repo"`
	Totals
}

func totals(merges []*Merge) Totals {
	t := Totals{Merged: len(merges)}
	for _, m := range merges {
		*t.counter(m.Class)++
		if m.Class.Unearned() {
			t.Unearned++
		}
	}
	t.EarnedShare = share(t.Earned, t.Earned+t.Unearned)
	return t
}

func share(part, whole int) *float64 {
	if whole == 0 {
		return nil
	}
	return new(float64(part) / float64(whole))
}

// groups gives the merges that have each key, in the order of the keys.
func groups[K cmp.Ordered](merges []*Merge, key func(*Merge) K) [][]*Merge {
	all := render.GroupBy(merges, key)
	slices.SortFunc(all, func(a, b []*Merge) int { return cmp.Compare(key(a[0]), key(b[0])) })
	return all
}

func weeks(merges []*Merge) []Week {
	var all []Week
	for _, group := range groups(merges, func(m *Merge) int64 { return ledger.WeekStart(m.MergedAt).Unix() }) {
		all = append(all, Week{ledger.WeekStart(group[0].MergedAt), totals(group)})
	}
	return all
}

func repositories(merges []*Merge) []Repository {
	var all []Repository
	for _, group := range groups(merges, func(m *Merge) string { return m.key().Repository() }) {
		all = append(all, Repository{group[0].Repository(), totals(group)})
	}
	return all
}
