package weekly

import (
	"cmp"
	"slices"
	"strings"

	"adjudicate/adjudicator"
	"adjudicate/cmd/internal/ledger"
	"adjudicate/cmd/internal/pull"
	"adjudicate/schema"
)

// groupBy parts rows by a key. The groups come in the order of their newest rows.
func groupBy[K comparable](rows timeline, key func(*ledger.Row) K) []timeline {
	var groups []timeline
	places := map[K]int{}
	for _, row := range rows {
		k := key(row)
		place, seen := places[k]
		if !seen {
			place, groups = len(groups), append(groups, nil)
			places[k] = place
		}
		groups[place] = append(groups[place], row)
	}
	return groups
}

// byPullRequest takes no host, because a ledger has no column for one.
func byPullRequest(row *ledger.Row) pull.Key { return pull.NewKey("", row.Repo, row.PR) }

func byObstacle(row *ledger.Row) Obstacle {
	return Obstacle{Subject: strings.ToLower(row.Subject), Cause: row.Cause}
}

func refOf(row *ledger.Row) Ref { return Ref{row.Repo, row.PR, row.URL} }

func compareOutcomes(a, b ledger.Outcome) int {
	return slices.Index(ledger.Outcomes, a) - slices.Index(ledger.Outcomes, b)
}

// furthest is the newest row with the outcome that went furthest.
func (t timeline) furthest() *ledger.Row {
	return slices.MinFunc(t, func(a, b *ledger.Row) int { return compareOutcomes(a.Outcome, b.Outcome) })
}

func (t timeline) tally() Tally {
	counts := map[ledger.Outcome]int{}
	pullRequests := groupBy(t, byPullRequest)
	for _, rows := range pullRequests {
		counts[rows.furthest().Outcome]++
	}
	return Tally{len(pullRequests), counts[ledger.Merged], counts[ledger.Overridden], counts[ledger.AutoMerge], counts[ledger.Stopped]}
}

func (t timeline) with(outcome ledger.Outcome) timeline {
	return slices.DeleteFunc(slices.Clone(t), func(row *ledger.Row) bool { return row.Outcome != outcome })
}

func (t timeline) obstacles() []Obstacle {
	var obstacles []Obstacle
	for _, rows := range groupBy(t, byObstacle) {
		obstacles = append(obstacles, Obstacle{rows[0].Subject, rows[0].Cause, rows[0].Detail})
	}
	return obstacles
}

func (t timeline) pullRequests() []PullRequest {
	var list []PullRequest
	for _, rows := range groupBy(t, byPullRequest) {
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
		pullRequest pull.Key
		by, reason  string
	}
	var list []Decision
	for _, rows := range groupBy(t.with(ledger.Overridden), func(r *ledger.Row) key { return key{byPullRequest(r), r.OverrideBy, r.OverrideReason} }) {
		list = append(list, Decision{refOf(rows[0]), rows[0].OccurredAt, rows[0].OverrideBy, rows[0].OverrideReason, rows.obstacles()})
	}
	return list
}

// rank gives the causes of a period, and those of the period before that did not come back.
func rank(current, previous timeline) (causes, notSeenAgain []Repeat) {
	before := map[Obstacle]Repeat{}
	for _, rows := range groupBy(previous, byObstacle) {
		before[byObstacle(rows[0])] = Repeat{Subject: rows[0].Subject, Cause: rows[0].Cause, Previous: rows.tally().PullRequests}
	}
	for _, rows := range groupBy(current, byObstacle) {
		key := byObstacle(rows[0])
		info, _ := adjudicator.Explain(key.Cause)
		repeat := Repeat{
			Subject: rows[0].Subject, Cause: key.Cause, Tally: rows.tally(), Previous: before[key].Previous,
			Meaning: info.Meaning, SetUp: rows.setUp(key.Subject, key.Cause), Detail: rows[0].Detail,
		}
		for _, pullRequest := range groupBy(rows, byPullRequest) {
			repeat.Where = append(repeat.Where, refOf(pullRequest[0]))
		}
		causes = append(causes, repeat)
		delete(before, key)
	}
	for _, repeat := range before {
		notSeenAgain = append(notSeenAgain, repeat)
	}
	slices.SortFunc(causes, compareRepeats)
	slices.SortFunc(notSeenAgain, compareRepeats)
	return causes, notSeenAgain
}

func compareRepeats(a, b Repeat) int {
	return cmp.Or(b.PullRequests-a.PullRequests, a.Stopped-b.Stopped, b.Previous-a.Previous,
		cmp.Compare(a.Subject, b.Subject), cmp.Compare(a.Cause, b.Cause))
}

// setUp picks the one change that prevents the most of these rows, as one cause can have several settings behind it.
func (t timeline) setUp(subject string, cause schema.Cause) string {
	best, votes := "", map[string]int{}
	for _, rows := range groupBy(t, func(row *ledger.Row) string { return row.Detail }) {
		change := adjudicator.SetUp(subject, cause, rows[0].Detail)
		if votes[change] += len(rows); votes[change] > votes[best] {
			best = change
		}
	}
	return best
}
