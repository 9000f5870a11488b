package initpolicy

import (
	"slices"

	"adjudicate/schema"
)

// outcome is the verdict on one pull request under the new policy.
type outcome struct {
	passed    bool
	obstacles []string
}

// newOutcome keeps the verdict of a result, and the deciding causes.
func newOutcome(result schema.Result) outcome {
	o := outcome{passed: result.Verdict == schema.MergeOK}
	for _, reviewer := range result.Reviewers {
		if !reviewer.StopsMerge() || len(reviewer.Reasons) == 0 {
			continue
		}
		who := reviewer.Name
		if reviewer.Kind == schema.KindPerson {
			who = "a person"
		}
		o.obstacles = append(o.obstacles, who+": "+string(reviewer.Reasons[0].Cause))
	}
	for _, hold := range result.Holds {
		obstacle := string(hold.Cause)
		if hold.Cause == schema.CauseCheckFailed { // the name is what checks.ignore would need
			obstacle = hold.Subject + ": " + obstacle
		}
		o.obstacles = append(o.obstacles, obstacle)
	}
	o.obstacles = slices.Compact(slices.Sorted(slices.Values(o.obstacles)))
	return o
}

// Effect is what a policy does to the pull requests that it was drawn from.
type Effect struct {
	Passed    Share
	Obstacles []Tally // the most frequent first
}

// newEffect sums up outcomes.
func newEffect(outcomes []outcome) Effect {
	passed, counts := Share{Of: len(outcomes)}, map[string]int{}
	for _, o := range outcomes {
		if o.passed {
			passed.Count++
		}
		for _, obstacle := range o.obstacles {
			counts[obstacle]++
		}
	}
	return Effect{passed, mostFirst(counts)}
}

// WouldPass gives "41 of 50 would pass".
func (e Effect) WouldPass() string { return outOf(e.Passed) + " would pass" }
