package audit

import (
	"cmp"
	"maps"
	"slices"

	"adjudicate/adjudicator"
	"adjudicate/schema"
)

// Cause counts the unearned merges that one cause stood against.
type Cause struct {
	Cause    schema.Cause `json:"cause"`
	Meaning  string       `json:"meaning"`  // what the cause means
	Merges   int          `json:"merges"`   // the unearned merges that it stood against; one merge can have several causes
	Subjects []Subject    `json:"subjects"` // whose cause it was
	SetUp    []string     `json:"set_up"`   // the changes that prevent it, the most useful first
}

// Subject is a reviewer, a check or the pull request itself, with the number of merges that it had a cause on.
type Subject struct {
	Name   string `json:"name"`   // a reviewer, a check or the pull request itself
	Merges int    `json:"merges"` // the merges on which it had that cause
}

// tally counts the merges that each value occurs in.
type tally map[string]map[*Merge]bool

func (t tally) add(value string, m *Merge) {
	if t[value] == nil {
		t[value] = map[*Merge]bool{}
	}
	t[value][m] = true
}

func (t tally) ranked() []string {
	return slices.SortedFunc(maps.Keys(t), func(a, b string) int { return cmp.Or(len(t[b])-len(t[a]), cmp.Compare(a, b)) })
}

func (t tally) subjects() []Subject {
	var all []Subject
	for _, name := range t.ranked() {
		all = append(all, Subject{name, len(t[name])})
	}
	return all
}

// obstacleGroup is the obstacles of unearned merges that share something.
type obstacleGroup struct {
	merges           map[*Merge]bool
	subjects, setUps tally
}

func groupObstacles[K comparable](merges []*Merge, g grouping, key func(Obstacle) K) map[K]obstacleGroup {
	groups := map[K]obstacleGroup{}
	for _, m := range merges {
		for _, obstacle := range m.violations() {
			group, known := groups[key(obstacle)]
			if !known {
				group = obstacleGroup{map[*Merge]bool{}, tally{}, tally{}}
				groups[key(obstacle)] = group
			}
			if obstacle.person && g == peopleAsOne {
				obstacle.Subject = peoplesLabel
			}
			group.merges[m] = true
			group.subjects.add(obstacle.Subject, m)
			group.setUps.add(obstacle.setUp, m)
		}
	}
	return groups
}

func causes(merges []*Merge, g grouping) []Cause {
	var all []Cause
	for cause, group := range groupObstacles(merges, g, func(o Obstacle) schema.Cause { return o.Cause }) {
		info, _ := adjudicator.Explain(cause)
		all = append(all, Cause{cause, info.Meaning, len(group.merges), group.subjects.subjects(), group.setUps.ranked()})
	}
	slices.SortFunc(all, func(a, b Cause) int { return cmp.Or(b.Merges-a.Merges, cmp.Compare(a.Cause, b.Cause)) })
	return all
}

// remedy is a set-up change, and the cause that it prevents.
type remedy struct {
	Cause schema.Cause
	SetUp string
}

func remedyOf(o Obstacle) remedy { return remedy{o.Cause, o.setUp} }

// change counts the unearned merges that a remedy bears on.
type change struct {
	remedy
	Merges   int
	Alone    int // those that nothing else stood against
	Subjects []Subject
}

func changes(merges []*Merge, g grouping) []change {
	var all []change
	for r, group := range groupObstacles(merges, g, remedyOf) {
		c := change{remedy: r, Merges: len(group.merges), Subjects: group.subjects.subjects()}
		for m := range group.merges {
			if !slices.ContainsFunc(m.violations(), func(o Obstacle) bool { return remedyOf(o) != r }) {
				c.Alone++
			}
		}
		all = append(all, c)
	}
	slices.SortFunc(all, func(a, b change) int {
		return cmp.Or(b.Merges-a.Merges, b.Alone-a.Alone, cmp.Compare(a.Cause, b.Cause), cmp.Compare(a.SetUp, b.SetUp))
	})
	return all
}

// violations are the obstacles of an unearned merge that no lost evidence can explain.
func (m *Merge) violations() []Obstacle {
	if !m.Class.Unearned() {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(m.Causes), func(o Obstacle) bool { return o.lost })
}
