package initpolicy

import (
	"cmp"
	"slices"
	"strings"

	"adjudicate/schema"
)

// Change is one line that a team could add to the starting policy.
type Change struct {
	Key     Key
	Subject string // the bot that it is about; empty for carry_over
}

// Key is the policy's key that a change sets.
type Key string

// The values of [Key], from the one that gives up least.
const (
	CarryOver  Key = "carry_over"
	Unlabelled Key = "unlabelled"
	BlockAt    Key = "block_at"
	Exempt     Key = "exempt"
)

var keys = []Key{CarryOver, Unlabelled, BlockAt, Exempt}

// changesFor lists the changes that could alter a result. Only those cost another judging.
func changesFor(snapshot *schema.Snapshot, result schema.Result, botAuthor string) []Change {
	var changes []Change
	if len(snapshot.Diffs) > 0 {
		changes = append(changes, Change{Key: CarryOver})
	}
	for _, reviewer := range result.Reviewers {
		name := strings.Clone(reviewer.Name)
		switch {
		case reviewer.Kind == schema.KindBuiltIn && reviewer.Verdict != schema.EarnedPass && reviewer.FindingsTotal > 0:
			changes = append(changes, Change{Unlabelled, name}, Change{BlockAt, name})
		case reviewer.Kind == schema.KindOtherBot: // its threads with no label are minor as it is, and listing it can alter any result
			changes = append(changes, Change{BlockAt, name})
		}
	}
	if botAuthor != "" {
		changes = append(changes, Change{Exempt, botAuthor})
	}
	return changes
}

// apply gives a copy of a policy with the change made.
func (c Change) apply(policy schema.Policy) *schema.Policy {
	switch c.Key {
	case CarryOver:
		policy.CarryOver = new(true)
	case Exempt:
		policy.Exempt.Authors = []string{c.Subject}
	case Unlabelled, BlockAt:
		policy.Reviewers = slices.Clone(policy.Reviewers)
		i := slices.IndexFunc(policy.Reviewers, func(listed schema.ReviewerPolicy) bool { return listed.Name == c.Subject })
		if i < 0 {
			i, policy.Reviewers = len(policy.Reviewers), append(policy.Reviewers, schema.ReviewerPolicy{Name: c.Subject, Required: new(false)})
		}
		if c.Key == Unlabelled {
			policy.Reviewers[i].Unlabelled = schema.SeverityMinor
		} else {
			policy.Reviewers[i].BlockAt = schema.SeverityBlocker
		}
	}
	return &policy
}

// Gain is what one change would do.
type Gain struct {
	Change
	More   int   // pull requests that would pass
	Passed Share // for an exempt bot, with its pull requests that the effect leaves out
}

// gains sums up the changes that would let more pass, the largest first.
func gains(outcomes []outcome, base Share) []Gain {
	byChange := map[Change]*Gain{}
	for _, o := range outcomes {
		for change, passed := range o.changed {
			gain := cmp.Or(byChange[change], &Gain{Change: change, Passed: base})
			byChange[change] = gain
			gain.More += oneIf(passed) - oneIf(o.passed)
			gain.Passed.Count += oneIf(passed) - oneIf(o.passed && o.counted)
			gain.Passed.Of += oneIf(!o.counted)
		}
	}
	var list []Gain
	for _, gain := range byChange {
		if gain.More > 0 {
			list = append(list, *gain)
		}
	}
	slices.SortFunc(list, func(a, b Gain) int {
		return cmp.Or(b.More-a.More, slices.Index(keys, a.Key)-slices.Index(keys, b.Key), cmp.Compare(a.Subject, b.Subject))
	})
	return list
}

func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}
