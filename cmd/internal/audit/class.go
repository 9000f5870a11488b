package audit

import (
	"slices"

	"adjudicate/adjudicator"
	"adjudicate/schema"
)

// Class says how a merge stood with its reviewers.
type Class string

// The values of [Class].
const (
	Blocked        Class = "blocked"
	Unreviewed     Class = "unreviewed"
	PartlyReviewed Class = "partly_reviewed"
	Checks         Class = "checks"
	Unknown        Class = "unknown"
	Exempt         Class = "exempt"
	Earned         Class = "earned"
)

// Classes lists every class, the worst first.
func Classes() []Class {
	return []Class{Blocked, Unreviewed, PartlyReviewed, Checks, Unknown, Exempt, Earned}
}

// Unearned reports whether the evidence shows that the merge should not have happened.
func (c Class) Unearned() bool { return c != Earned && c != Exempt && c != Unknown }

// Meaning explains the class in a few words.
func (c Class) Meaning() string {
	switch c {
	case Blocked:
		return "merged over a reviewer's block"
	case Unreviewed:
		return "no reviewer earned a pass"
	case PartlyReviewed:
		return "one reviewer earned a pass, but that was not enough"
	case Checks:
		return "no review was missing, and a check stood against it"
	case Unknown:
		return "the evidence is lost or incomplete"
	case Exempt:
		return "the policy asks for no review"
	case Earned:
	}
	return "every required reviewer earned a pass, and nothing stood against it"
}

var (
	lacksEvidence = adjudicator.CausesWith(adjudicator.LacksEvidence)
	notFinished   = adjudicator.CausesWith(adjudicator.Declines | adjudicator.Unfinished)
	wantsAPass    = adjudicator.CausesWith(adjudicator.WantsAPass)
)

func classify(result schema.Result) Class {
	stopping := stoppingReviewers(result)
	switch {
	case result.Verdict == schema.MergeOK && result.Exempt != nil:
		return Exempt
	case result.Verdict == schema.MergeOK:
		return Earned
	case anyHas(stopping, schema.Blocked):
		return Blocked
	case len(stopping) > 0 && !slices.ContainsFunc(stopping, knownNotToEarn),
		len(stopping) == 0 && result.HasHold(schema.CauseIncomplete):
		return Unknown
	case result.Exempt != nil && len(stopping) == 0 && !result.HasHold(schema.CauseUnreadFindings):
		return Checks
	case !slices.ContainsFunc(result.Reviewers, reviewed):
		return Unreviewed
	case len(stopping) > 0, result.HasHold(wantsAPass...), result.HasHold(schema.CauseUnreadFindings):
		return PartlyReviewed
	}
	return Checks
}

// reviewed is false for a pass that any workflow could have given, since a pull request can add one.
func reviewed(reviewer schema.ReviewerResult) bool {
	return reviewer.Verdict == schema.EarnedPass && !reviewer.ByWorkflow
}

func stoppingReviewers(result schema.Result) []schema.ReviewerResult {
	var stopping []schema.ReviewerResult
	for _, reviewer := range result.Reviewers {
		if reviewer.StopsMerge() {
			stopping = append(stopping, reviewer)
		}
	}
	return stopping
}

// knownNotToEarn is false where the missing pass may lie in evidence that is lost or was not read.
// A notice settles the matter: the reviewer said itself that it had not finished.
func knownNotToEarn(reviewer schema.ReviewerResult) bool {
	return reviewer.Verdict == schema.Blocked || !reviewer.HasCause(lacksEvidence...) || reviewer.HasCause(notFinished...)
}

// inDoubt reports whether a hold may stand only because part of the pull request was not read.
func inDoubt(hold schema.Hold, result schema.Result) bool {
	return (hold.Cause == schema.CauseIncomplete || slices.Contains(wantsAPass, hold.Cause)) && result.HasHold(schema.CauseIncomplete)
}

func anyHas(reviewers []schema.ReviewerResult, verdict schema.ReviewerVerdict) bool {
	return slices.ContainsFunc(reviewers, func(r schema.ReviewerResult) bool { return r.Verdict == verdict })
}
