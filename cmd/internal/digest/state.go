package digest

import (
	"slices"

	"adjudicate/adjudicator"
	"adjudicate/cmd/internal/render"
	"adjudicate/schema"
)

// State is where a pull request stands.
type State string

// The states of an open pull request. It has the first that fits.
const (
	Draft           State = "draft"
	Unknown         State = "unknown"
	Conflicted      State = "conflicted"
	ChecksFailing   State = "checks_failing"
	ChangesNeeded   State = "changes_needed"
	ReviewMissed    State = "review_missed"
	Waiting         State = "waiting"
	Ready           State = "ready"
	NeedsMaintainer State = "needs_maintainer"
)

// These states stand only in a [Change].
const (
	merged       = State(schema.StateMerged)
	closed       = State(schema.StateClosed)
	absent State = "absent" // it has no snapshot on that side
)

// pageOrder leads with what the coordinator can move on.
var pageOrder = []State{Ready, NeedsMaintainer, ReviewMissed, Unknown, ChangesNeeded, ChecksFailing, Conflicted, Waiting, Draft}

// stateOf gives the first state that fits, and why it does.
func stateOf(result schema.Result, mergeState schema.MergeState) (State, []string) {
	var conflicts []string
	if mergeState == schema.MergeStateDirty {
		conflicts = held(result, schema.CauseMergeState)
	}
	for _, candidate := range []struct {
		state State
		why   []string
	}{
		{Draft, held(result, schema.CauseDraft)},
		{Unknown, gaps(result)},
		{Conflicted, conflicts},
		{ChecksFailing, held(result, schema.CauseCheckFailed)},
		{ChangesNeeded, reasons(result, needsChange)},
		{ReviewMissed, reasons(result, missed)},
		{Waiting, append(reasons(result, atWork), holds(result, func(hold schema.Hold) bool { return hold.Action == schema.ActionWait })...)},
	} {
		if len(candidate.why) > 0 {
			return candidate.state, candidate.why
		}
	}
	if result.Verdict == schema.MergeOK {
		return Ready, []string{}
	}
	why := append(reasons(result, leftToMaintainer), holds(result, func(schema.Hold) bool { return true })...)
	if n := blockingFindings(result, func(f schema.Finding) bool { return f.Status != schema.FindingDisputed }); n > 0 {
		why = slices.Insert(why, 0, render.Count(n, "answered finding")+" to confirm")
	}
	if n := disputedFindings(result); n > 0 {
		why = slices.Insert(why, 0, render.Count(n, "disputed finding"))
	}
	// GitHub forgets the merge state whenever the base moves. Where nothing else is wrong, that calls for no maintainer.
	if len(why) == 1 && len(result.Holds) == 1 && result.Holds[0].Action == schema.ActionRefetch {
		return Unknown, why
	}
	return NeedsMaintainer, why
}

func held(result schema.Result, cause schema.Cause) []string {
	return holds(result, func(hold schema.Hold) bool { return hold.Cause == cause })
}

func holds(result schema.Result, fits func(schema.Hold) bool) []string {
	var why []string
	for _, hold := range result.Holds {
		if !fits(hold) {
			continue
		}
		switch hold.Cause {
		case schema.CauseCheckFailed, schema.CauseCheckRunning, schema.CauseCheckMissing, schema.CauseUnreadFindings:
			why = append(why, hold.Subject+": "+hold.Detail)
		default:
			why = append(why, hold.Detail)
		}
	}
	return why
}

// reasons tells, for each reviewer, its first reason that fits.
func reasons(result schema.Result, fits func(schema.ReviewerResult, schema.Cause) bool) []string {
	var why []string
	for _, reviewer := range result.Reviewers {
		if i := slices.IndexFunc(reviewer.Reasons, func(reason schema.Reason) bool { return fits(reviewer, reason.Cause) }); i >= 0 {
			why = append(why, reviewer.Name+": "+reviewer.Reasons[i].Detail)
		}
	}
	return why
}

// gaps counts a reviewer that is not required too: it may have earned the pass that is wanting.
func gaps(result schema.Result) []string {
	if why := held(result, schema.CauseIncomplete); len(why) > 0 || result.Verdict == schema.MergeOK {
		return why
	}
	return reasons(result, func(_ schema.ReviewerResult, cause schema.Cause) bool { return cause == schema.CauseIncomplete })
}

func needsChange(reviewer schema.ReviewerResult, cause schema.Cause) bool {
	if isAboutFindings(cause) {
		return !awaitsMaintainer(reviewer)
	}
	return reviewer.StopsMerge() && (cause == schema.CauseChangesRequested || cause == schema.CauseCheckFailed)
}

func isAboutFindings(cause schema.Cause) bool {
	return cause == schema.CauseOpenFindings || cause == schema.CauseNegativeVerdict
}

var (
	unfinished  = adjudicator.CausesWith(adjudicator.Unfinished)
	notReviewed = adjudicator.CausesWith(adjudicator.Declines | adjudicator.MayPassByItself)
)

// missed is false for a reviewer that is making up for it now, and for a request that is still open.
func missed(reviewer schema.ReviewerResult, cause schema.Cause) bool {
	return reviewer.Required && reviewer.StopsMerge() && !reviewer.HasCause(unfinished...) &&
		slices.Contains(notReviewed, cause) && cause != schema.CauseRequested
}

// atWork takes a required bot that is asked to be on its way. A person who is asked has yet to act.
func atWork(reviewer schema.ReviewerResult, cause schema.Cause) bool {
	return slices.Contains(unfinished, cause) || cause == schema.CauseRequested && reviewer.Kind != schema.KindPerson && reviewer.StopsMerge()
}

// leftToMaintainer leaves out what the counts of findings and the holds already say.
func leftToMaintainer(reviewer schema.ReviewerResult, cause schema.Cause) bool {
	return reviewer.StopsMerge() && !isAboutFindings(cause) && cause != schema.CauseCountMismatch
}

// awaitsMaintainer reports whether the author has answered every finding behind a reviewer's block, and nobody objects.
func awaitsMaintainer(reviewer schema.ReviewerResult) bool {
	return !slices.ContainsFunc(reviewer.Reasons, func(reason schema.Reason) bool {
		return isAboutFindings(reason.Cause) && reason.Who != schema.TurnMaintainer
	})
}

func blockingFindings(result schema.Result, fits func(schema.Finding) bool) (n int) {
	for _, reviewer := range result.Reviewers {
		n += render.CountOf(reviewer.Findings, func(f schema.Finding) bool { return f.Blocking && fits(f) })
	}
	return n
}

func disputedFindings(result schema.Result) int {
	return blockingFindings(result, func(f schema.Finding) bool { return f.Status == schema.FindingDisputed })
}
