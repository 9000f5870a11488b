package weekly

import (
	"cmp"
	"slices"
	"sort"
	"time"

	"adjudicate/cmd/internal/ledger"
	"adjudicate/cmd/internal/render"
)

// timeline is rows, the newest first once it is sorted.
type timeline []*ledger.Row

func (t timeline) sort() {
	slices.SortStableFunc(t, func(a, b *ledger.Row) int { return b.OccurredAt.Compare(a.OccurredAt) })
}

// before is the rows that are older than an instant.
func (t timeline) before(at time.Time) timeline {
	return t[sort.Search(len(t), func(i int) bool { return t[i].OccurredAt.Before(at) }):]
}

func (t timeline) during(p ledger.Period) timeline {
	upToEnd := t.before(p.Until.Add(time.Second))
	return upToEnd[:len(upToEnd)-len(upToEnd.before(p.Since))]
}

func refOf(row *ledger.Row) Ref { return Ref{row.Repo, row.PR, row.URL} }

func compareOutcomes(a, b ledger.Outcome) int {
	return slices.Index(ledger.Outcomes, a) - slices.Index(ledger.Outcomes, b)
}

// furthest is the newest row with the outcome that went furthest.
func (t timeline) furthest() *ledger.Row {
	return slices.MinFunc(t, func(a, b *ledger.Row) int { return compareOutcomes(a.Outcome, b.Outcome) })
}

func (t timeline) with(outcome ledger.Outcome) timeline {
	return slices.DeleteFunc(slices.Clone(t), func(row *ledger.Row) bool { return row.Outcome != outcome })
}

func (t timeline) obstacles() []Obstacle {
	var obstacles []Obstacle
	for _, rows := range render.GroupBy(t, byObstacle) {
		obstacles = append(obstacles, Obstacle{rows[0].Subject, rows[0].Cause, rows[0].Detail})
	}
	return obstacles
}

func (t timeline) pullRequests() []PullRequest {
	var list []PullRequest
	for _, rows := range render.GroupBy(t, byPullRequest) {
		row := rows.furthest()
		list = append(list, PullRequest{refOf(row), row.OccurredAt, row.Outcome, row.Author, row.MergedBy, rows.with(row.Outcome).obstacles()})
	}
	slices.SortStableFunc(list, func(a, b PullRequest) int {
		return cmp.Or(compareOutcomes(a.Outcome, b.Outcome), b.OccurredAt.Compare(a.OccurredAt))
	})
	return list
}

func (t timeline) overrides() []Decision {
	type key struct {
		pullRequest digest
		by, reason  string
	}
	var list []Decision
	for _, rows := range render.GroupBy(t.with(ledger.Overridden), func(r *ledger.Row) key { return key{byPullRequest(r), r.OverrideBy, r.OverrideReason} }) {
		list = append(list, Decision{refOf(rows[0]), rows[0].OccurredAt, rows[0].OverrideBy, rows[0].OverrideReason, rows.obstacles()})
	}
	return list
}

// open is the rows that nobody has marked as dealt with.
func (t timeline) open() timeline {
	return slices.DeleteFunc(slices.Clone(t), func(row *ledger.Row) bool { return row.Resolution != "" })
}

func (t timeline) resolutions() []Resolution {
	type key struct {
		obstacle digest
		text     string
	}
	var list []Resolution
	resolved := slices.DeleteFunc(slices.Clone(t), func(row *ledger.Row) bool { return row.Resolution == "" })
	for _, rows := range render.GroupBy(resolved, func(row *ledger.Row) key { return key{byObstacle(row), row.Resolution} }) {
		resolution := Resolution{Subject: rows[0].Subject, Cause: rows[0].Cause, Resolution: rows[0].Resolution}
		for _, pullRequest := range render.GroupBy(rows, byPullRequest) {
			resolution.Where = append(resolution.Where, refOf(pullRequest[0]))
		}
		list = append(list, resolution)
	}
	return list
}
