package audit

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"time"

	"adjudicate/adjudicator"
	"adjudicate/cmd/internal/ledger"
	"adjudicate/schema"
)

// Totals counts merges by class.
type Totals struct {
	Merged         int `json:"merged"`
	Earned         int `json:"earned"`
	Exempt         int `json:"exempt"`
	Unknown        int `json:"unknown"`
	Blocked        int `json:"blocked"`
	Unreviewed     int `json:"unreviewed"`
	PartlyReviewed int `json:"partly_reviewed"`
	Checks         int `json:"checks"`
	Unearned       int `json:"unearned"` // the sum of the last four
	// EarnedShare is earned out of earned and unearned, from 0 to 1. It is null where both are 0.
	EarnedShare *float64 `json:"earned_share"`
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
	Start time.Time `json:"start"`
	Totals
}

// Repository is the merges of one repository.
type Repository struct {
	Name string `json:"repo"`
	Totals
}

// Reviewer counts one reviewer's verdicts, on the merges where it was required, passed or blocked.
type Reviewer struct {
	Name     string `json:"name"`
	Merges   int    `json:"merges"`
	Earned   int    `json:"earned"`
	Blocked  int    `json:"blocked"`
	Unearned int    `json:"unearned"`
	Unknown  int    `json:"unknown"` // UNEARNED, perhaps only for lost evidence
	// EarnedShare leaves the unknown out. It is null where nothing else is left.
	EarnedShare *float64 `json:"earned_share"`
}

// Cause counts the unearned merges that one cause stood against.
type Cause struct {
	Cause    schema.Cause `json:"cause"`
	Meaning  string       `json:"meaning"`
	Merges   int          `json:"merges"`
	Subjects []Subject    `json:"subjects"`
	SetUp    []string     `json:"set_up"` // the changes that prevent it, the most useful first
}

// Subject is a reviewer, a check or the pull request itself, with the number of merges that it had a cause on.
type Subject struct {
	Name   string `json:"name"`
	Merges int    `json:"merges"`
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
	byKey := map[K][]*Merge{}
	for _, m := range merges {
		byKey[key(m)] = append(byKey[key(m)], m)
	}
	var all [][]*Merge
	for _, k := range slices.Sorted(maps.Keys(byKey)) {
		all = append(all, byKey[k])
	}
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

// reviewerKey is the same for each spelling of a name. An import may not know that an account is a bot.
func reviewerKey(name string) string { return strings.TrimSuffix(strings.ToLower(name), "[bot]") }

func reviewers(merges []*Merge) []Reviewer {
	byName := map[string]Reviewer{}
	for _, m := range merges {
		for _, s := range m.verdicts {
			key := reviewerKey(s.name)
			r := byName[key]
			r.Name = cmp.Or(r.Name, s.name)
			r.Merges++
			switch {
			case s.verdict == schema.EarnedPass:
				r.Earned++
			case s.verdict == schema.Blocked:
				r.Blocked++
			case s.lost:
				r.Unknown++
			default:
				r.Unearned++
			}
			r.EarnedShare = share(r.Earned, r.Merges-r.Unknown)
			byName[key] = r
		}
	}
	return slices.SortedFunc(maps.Values(byName), func(a, b Reviewer) int {
		return cmp.Or(b.Merges-a.Merges, cmp.Compare(a.Name, b.Name))
	})
}

// tally counts the merges that each value occurs in.
type tally[K ~string] map[K]map[*Merge]bool

func (t tally[K]) add(value K, m *Merge) {
	if t[value] == nil {
		t[value] = map[*Merge]bool{}
	}
	t[value][m] = true
}

func (t tally[K]) ranked() []K {
	return slices.SortedFunc(maps.Keys(t), func(a, b K) int { return cmp.Or(len(t[b])-len(t[a]), cmp.Compare(a, b)) })
}

func causes(merges []*Merge) []Cause {
	byCause := tally[schema.Cause]{}
	for _, m := range merges {
		for _, obstacle := range m.violations() {
			byCause.add(obstacle.Cause, m)
		}
	}
	var all []Cause
	for _, cause := range byCause.ranked() {
		subjects, setUps := tally[string]{}, tally[string]{}
		for m := range byCause[cause] {
			for _, obstacle := range m.violations() {
				if obstacle.Cause == cause {
					subjects.add(obstacle.Subject, m)
					setUps.add(obstacle.setUp, m)
				}
			}
		}
		info, _ := adjudicator.Explain(cause)
		entry := Cause{Cause: cause, Meaning: info.Meaning, Merges: len(byCause[cause]), SetUp: setUps.ranked()}
		for _, name := range subjects.ranked() {
			entry.Subjects = append(entry.Subjects, Subject{name, len(subjects[name])})
		}
		all = append(all, entry)
	}
	return all
}

// violations are the obstacles of an unearned merge that no lost evidence can explain.
func (m *Merge) violations() []Obstacle {
	if !m.Class.Unearned() {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(m.Causes), func(o Obstacle) bool { return o.lost })
}
