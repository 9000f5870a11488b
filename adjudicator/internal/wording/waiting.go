package wording

import (
	"slices"

	"adjudicate/adjudicator/internal/cause"
	"adjudicate/adjudicator/internal/verdict"
	"adjudicate/schema"
)

// withWaiting keeps a reviewer from being asked again while that cannot help: while it is at work, or
// before the time that its refusal gives. A request then restarts its run or spends its quota.
func (w writer) withWaiting(r *verdict.Reviewer, reason schema.Reason) schema.Reason {
	if !cause.Has(reason.Cause, cause.AsksAgain) && reason.Ask == "" {
		return reason
	}
	running := slices.IndexFunc(r.Reasons, func(other verdict.Reason) bool { return cause.Has(other.Cause, cause.Unfinished) })
	limited := slices.IndexFunc(r.Reasons, func(other verdict.Reason) bool { return other.RetryAt.After(w.then.At) })
	switch {
	case running >= 0:
		reason.NextStep = cause.Of(r.Reasons[running].Cause).NextStep
	case limited >= 0:
		reason.NextStep = "Wait until " + r.Reasons[limited].RetryAt.UTC().Format("2006-01-02 15:04:05") + " UTC, when its limit ends. Then ask it to review."
	default:
		return reason
	}
	reason.Action, reason.Ask = schema.ActionWait, ""
	return reason
}
