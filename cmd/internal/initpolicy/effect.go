package initpolicy

import (
	"slices"

	"adjudicate/adjudicator"
	"adjudicate/schema"
)

// outcome is the verdict on one pull request under the new policy.
type outcome struct {
	passed             bool
	obstacles          []string
	counted            bool            // in the effect
	changed            map[Change]bool // whether it would pass with each change that could alter the verdict
	staleWithoutDigest bool
}

// newOutcome keeps the verdict of a result, and the deciding causes.
func newOutcome(snapshot *schema.Snapshot, result schema.Result) outcome {
	o := outcome{passed: result.Verdict == schema.MergeOK}
	o.staleWithoutDigest = !o.passed && slices.ContainsFunc(result.Reviewers, isStale) && lacksDigests(snapshot)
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

func isStale(reviewer schema.ReviewerResult) bool {
	return len(reviewer.Reasons) > 0 && reviewer.Reasons[0].Cause == schema.CauseStale
}

// lacksDigests reports whether the head may be a rebase or an update that the snapshot cannot compare. An ordinary push needs no digest.
func lacksDigests(s *schema.Snapshot) bool {
	isOrdinary := slices.ContainsFunc(s.Commits, func(c schema.Commit) bool {
		return c.SHA == s.PullRequest.HeadSHA && c.Parents != nil && len(*c.Parents) == 1
	})
	wasForced := slices.ContainsFunc(s.Events, func(e schema.Event) bool { return e.Type == schema.EventForcePushed })
	return len(s.Diffs) == 0 && (wasForced || !isOrdinary)
}

// tryOn judges a pull request under a policy, and under each change that could matter to it.
func tryOn(snapshot *schema.Snapshot, policy *schema.Policy, one sample, counted bool) (outcome, error) {
	result, err := adjudicator.Adjudicate(snapshot, policy)
	if err != nil {
		return outcome{}, err
	}
	o := newOutcome(snapshot, result)
	o.counted, o.changed = counted, map[Change]bool{}
	for _, change := range changesFor(snapshot, result, one.botAuthor) {
		if !counted && (change.Key != Exempt || !one.isLive()) {
			continue
		}
		// A login that no policy can hold makes no change.
		if changed, err := adjudicator.Adjudicate(snapshot, change.apply(*policy)); err == nil {
			o.changed[change] = changed.Verdict == schema.MergeOK
		}
	}
	return o, nil
}

// Effect is what a policy does to the pull requests that it was drawn from.
type Effect struct {
	Passed    Share
	Obstacles []Tally // the most frequent first
	Gains     []Gain  // the largest first
	// StaleWithoutDigest is how many of those that fail might pass with carry_over, if their snapshots told.
	StaleWithoutDigest int
}

// newEffect sums up outcomes.
func newEffect(outcomes []outcome) Effect {
	effect, counts := Effect{}, map[string]int{}
	for _, o := range outcomes {
		if !o.counted {
			continue
		}
		effect.Passed.Of++
		effect.Passed.Count += oneIf(o.passed)
		effect.StaleWithoutDigest += oneIf(o.staleWithoutDigest)
		for _, obstacle := range o.obstacles {
			counts[obstacle]++
		}
	}
	effect.Obstacles, effect.Gains = mostFirst(counts), gains(outcomes, effect.Passed)
	return effect
}

// WouldPass gives "41 of 50 would pass".
func (e Effect) WouldPass() string { return outOf(e.Passed) + " would pass" }
