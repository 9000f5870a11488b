package wording

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"adjudicate/adjudicator/internal/cause"
	"adjudicate/adjudicator/internal/fact"
	"adjudicate/adjudicator/internal/verdict"
	"adjudicate/schema"
)

// reason says what would change a reason: the next step, and where they apply the vendor's
// setting, the way to ask again and the line of policy.
func (w writer) reason(r *verdict.Reviewer, typed verdict.Reason) schema.Reason {
	info := cause.Of(typed.Cause)
	reason := schema.Reason{
		Cause: typed.Cause, Detail: w.sentence(typed.Fact), Quote: typed.Quote, URL: typed.URL, At: typed.At.UTC(),
		Action: info.Action, NextStep: info.NextStep, PolicyLine: w.policyLine(r, typed), SameChange: typed.SameChange, RetryAt: typed.RetryAt.UTC(),
	}
	switch {
	case r.Attested != nil && reason.Cause == schema.CauseIncomplete:
		reason.Action, reason.NextStep = schema.ActionTriage, "Look in those places, and record it in the attestation."
	case r.Attested != nil && reason.Cause == schema.CauseNoAccess:
		reason.NextStep = "Have someone other than the author attest, and give the pull request's author in the snapshot."
	case r.Attested != nil && reason.Cause == schema.CauseOpenFindings:
		reason.NextStep = "Settle the findings where the reviewer reports them, then attest again."
	case r.Attested != nil:
	case reason.Action == schema.ActionTriage && awaitsMaintainer(r, reason.Cause):
		reason.NextStep, reason.Who = stepOfMaintainer(blockingFor(r, reason.Cause)), schema.TurnMaintainer
	case reason.Cause == schema.CauseOpenFindings && slices.ContainsFunc(r.Open(), isObjectedTo):
		reason.NextStep = "Fix or decline each blocking finding, and record that with adjudicate ack. " +
			"Against an objection, only a later fix or a maintainer's decision will do."
	case typed.Fact.Kind == fact.ChangesRequestedAndDismissed:
		reason.NextStep = "Get this reviewer's approval, or a new approval from another person with write access."
	case reason.Cause == schema.CauseChangesRequested && r.IsPerson() && r.Requested && awaitsMaintainer(r, reason.Cause):
		reason.NextStep, reason.Who = "This reviewer has been asked again. Get their approval, or have a maintainer dismiss the review.", schema.TurnReviewer
	case r.Bot != nil:
		reason = w.withAdvice(r, typed, reason)
	case typed.Advice.SetUp != "":
		reason.SetUp = typed.Advice.SetUp
	}
	if reason.Cause == schema.CauseOpenFindings && slices.ContainsFunc(r.Open(), hasOpenThread) {
		reason.SetUp = "Require resolved conversations in the branch's rules, and make adjudicate a required check for findings that have no thread."
	}
	reason = w.withWaiting(r, reason)
	reason.Who = cmp.Or(reason.Who, turnOf(reason.Action, r.IsPerson() || cause.Has(reason.Cause, cause.NeedsAPerson)))
	return reason
}

// withAdvice adds what a bot's description says of a cause.
func (w writer) withAdvice(r *verdict.Reviewer, typed verdict.Reason, reason schema.Reason) schema.Reason {
	advice := cmp.Or(typed.Advice, r.Bot.Advice(reason.Cause, ""))
	asksAgain := cause.Has(reason.Cause, cause.AsksAgain)
	if advice.NextStep != "" {
		reason.NextStep, asksAgain = advice.NextStep, advice.AskAgain
	}
	reason.SetUp = advice.SetUp
	if pr := w.then.PullRequest; asksAgain && pr.State == schema.StateOpen {
		reason.Ask = strings.NewReplacer("{number}", strconv.Itoa(pr.Number), "{repo}", pr.Repo).Replace(r.Bot.Ask)
	}
	return reason
}

// turnOf says who takes a step. The author asks a bot again, but only a person can give a person's review.
func turnOf(action schema.Action, needsPerson bool) schema.Turn {
	switch {
	case action == schema.ActionWait:
		return schema.TurnNobody
	case action == schema.ActionConfigure:
		return schema.TurnMaintainer
	case action == schema.ActionRequestReview && needsPerson:
		return schema.TurnReviewer
	}
	return schema.TurnAuthor
}

func (w writer) hold(typed verdict.Hold) schema.Hold {
	info := cause.Of(typed.Cause)
	hold := schema.Hold{
		Cause: typed.Cause, Subject: subjectOf(typed), Detail: w.sentence(typed.Facts...), URL: typed.URL,
		Action: info.Action, NextStep: info.NextStep, PolicyLine: w.policyLineOfHold(typed),
	}
	isRunning := func(run schema.WorkflowRun) bool { return run.Status != schema.RunCompleted }
	switch kind := typed.Facts[0].Kind; {
	case kind == fact.Conflicts:
		hold.NextStep = "Resolve the conflicts."
	case kind == fact.Behind:
		hold.NextStep = "Update the branch, and have the new head reviewed."
	case kind == fact.RequiredChecksGone:
		hold.NextStep = cause.Of(schema.CauseEvidenceLost).NextStep
	case kind == fact.MergeStateUnknown:
		hold.Action, hold.NextStep = schema.ActionRefetch, "Take a new snapshot with adjudicate fetch."
	case typed.Cause == schema.CauseCheckMissing && slices.ContainsFunc(w.then.Workflows.Runs, isRunning):
		hold.Action, hold.NextStep = schema.ActionWait, "Wait for the running workflows, which may still report it, then fetch again."
	case typed.Cause == schema.CauseUnreadFindings && awaitsMaintainer(typed.Reviewer, schema.CauseCountMismatch):
		hold.NextStep, hold.Who = stepOfMaintainer(blockingFor(typed.Reviewer, schema.CauseCountMismatch)), schema.TurnMaintainer
	}
	hold.Who = cmp.Or(hold.Who, turnOf(hold.Action, true))
	return hold
}

func subjectOf(hold verdict.Hold) string {
	switch {
	case hold.Check != nil:
		return hold.Check.Name
	case hold.Reviewer != nil:
		return hold.Reviewer.Name
	case hold.Cause == schema.CauseIncomplete:
		return "snapshot"
	}
	return "pull request"
}
