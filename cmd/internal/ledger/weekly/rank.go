package weekly

import (
	"cmp"
	"slices"
	"strings"

	"adjudicate/adjudicator"
	"adjudicate/cmd/internal/ledger"
	"adjudicate/cmd/internal/render"
	"adjudicate/schema"
)

// ranking has the figures of the causes, which rows then give their names.
type ranking struct {
	current, gone           []rankedCause // gone are those of the period before that did not come back
	currentCount, goneCount int           // with those beyond the most that are listed
}

type rankedCause struct {
	obstacle digest
	tally    Tally
	previous int
}

func compareFigures(a, b rankedCause) int {
	return cmp.Or(b.tally.PullRequests-a.tally.PullRequests, a.tally.Stopped-b.tally.Stopped, b.previous-a.previous)
}

// rank leaves out the period's rows that have a resolution. A cause that has only such rows did come back, so it is in neither list.
func rank(all entries, most int) (r ranking) {
	add := func(list []rankedCause, cause rankedCause) []rankedCause {
		if len(list) > 2*most {
			list = firstCauses(list, most)
		}
		return append(list, cause)
	}
	for group := range all.byObstacle() {
		cause := rankedCause{
			group[0].obstacle, group.tally(func(e entry) bool { return e.period == periodCurrent && !e.resolved }),
			group.tally(func(e entry) bool { return e.period == periodPrevious }).PullRequests,
		}
		switch {
		case cause.tally.PullRequests > 0:
			r.current, r.currentCount = add(r.current, cause), r.currentCount+1
		case cause.previous > 0 && !slices.ContainsFunc(group, func(e entry) bool { return e.period == periodCurrent }):
			r.gone, r.goneCount = add(r.gone, cause), r.goneCount+1
		}
	}
	r.current, r.gone = firstCauses(r.current, most), firstCauses(r.gone, most)
	return r
}

func firstCauses(list []rankedCause, most int) []rankedCause {
	slices.SortFunc(list, func(a, b rankedCause) int { return cmp.Or(compareFigures(a, b), cmp.Compare(a.obstacle, b.obstacle)) })
	return list[:min(len(list), most)]
}

// repeats words the two lists from their periods' rows.
func (r ranking) repeats(open, previous timeline) (causes, notSeenAgain []Repeat) {
	causes = named(r.current, open, func(repeat *Repeat, rows timeline) {
		info, _ := adjudicator.Explain(repeat.Cause)
		repeat.Meaning, repeat.SetUp, repeat.Detail = info.Meaning, rows.setUp(strings.ToLower(repeat.Subject), repeat.Cause), rows[0].Detail
		for _, pullRequest := range render.GroupBy(rows, byPullRequest) {
			repeat.Where = append(repeat.Where, refOf(pullRequest[0]))
		}
	})
	return causes, named(r.gone, previous, func(*Repeat, timeline) {})
}

func named(ranked []rankedCause, all timeline, describe func(*Repeat, timeline)) []Repeat {
	figures := map[digest]rankedCause{}
	for _, cause := range ranked {
		figures[cause.obstacle] = cause
	}
	var repeats []Repeat
	for _, rows := range render.GroupBy(all, byObstacle) {
		if cause, listed := figures[byObstacle(rows[0])]; listed {
			repeat := Repeat{Subject: rows[0].Subject, Cause: rows[0].Cause, Tally: cause.tally, Previous: cause.previous}
			describe(&repeat, rows)
			repeats = append(repeats, repeat)
		}
	}
	slices.SortFunc(repeats, func(a, b Repeat) int {
		return cmp.Or(compareFigures(rankedCause{tally: a.Tally, previous: a.Previous}, rankedCause{tally: b.Tally, previous: b.Previous}),
			cmp.Compare(a.Subject, b.Subject), cmp.Compare(a.Cause, b.Cause))
	})
	return repeats
}

// setUp picks the one change that prevents the most of these rows, as one cause can have several settings behind it.
func (t timeline) setUp(subject string, cause schema.Cause) string {
	best, votes := "", map[string]int{}
	for _, rows := range render.GroupBy(t, func(row *ledger.Row) string { return row.Detail }) {
		change := adjudicator.SetUp(subject, cause, rows[0].Detail)
		votes[change] += len(rows)
		if votes[change] > votes[best] {
			best = change
		}
	}
	return best
}
