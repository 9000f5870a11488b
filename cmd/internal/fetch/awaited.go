package fetch

import (
	"slices"
	"time"

	"adjudicate/adjudicator"
	"adjudicate/schema"
)

// Phase says how much a wait is for.
type Phase string

// The values of --phase.
const (
	PhaseChecks  Phase = "checks"  // until the first failing check or block
	PhaseReviews Phase = "reviews" // until everything has finished
)

// timeToAppear is how long after a push a required check may still be on its way.
const timeToAppear = 10 * time.Minute

// awaited names what may still change the verdict with nobody's help.
func (p Phase) awaited(result schema.Result, pull schema.PullRequest) []string {
	if result.State != schema.StateOpen || p == PhaseChecks && (pull.MergeState == schema.MergeStateDirty || blocked(result)) {
		return nil
	}
	var names []string
	for _, reviewer := range result.Reviewers {
		if p.awaits(reviewer) {
			names = append(names, reviewer.Name)
		}
	}
	justPushed := pull.HeadPushedAt.IsZero() || result.AsOf.Sub(pull.HeadPushedAt) < timeToAppear
	for _, hold := range result.Holds {
		switch {
		case hold.Cause == schema.CauseMergeState && pull.MergeState == schema.MergeStateUnknown:
			names = append(names, "GitHub's merge state")
		case hold.Action == schema.ActionWait, hold.Cause == schema.CauseCheckMissing && justPushed:
			names = append(names, hold.Subject)
		}
	}
	return names
}

// blocked is false for the findings of a reviewer that is at work again, and may yet withdraw them.
func blocked(result schema.Result) bool {
	return result.HasHold(schema.CauseCheckFailed) ||
		slices.ContainsFunc(result.Reviewers, func(reviewer schema.ReviewerResult) bool {
			return reviewer.Verdict == schema.Blocked && reviewer.StopsMerge() && !reviewer.HasCause(schema.CauseRunning)
		})
}

func (p Phase) awaits(reviewer schema.ReviewerResult) bool {
	switch {
	case reviewer.Excused:
		return false
	case reviewer.HasCause(schema.CauseRunning):
		return reviewer.StopsMerge() || p == PhaseReviews
	case !reviewer.Required, reviewer.HasCause(adjudicator.CausesWith(adjudicator.Declines)...), reviewer.HasCause(schema.CauseCheckFailed):
		return false
	}
	return reviewer.HasCause(adjudicator.CausesWith(adjudicator.MayPassByItself)...)
}
