package audit

import (
	"slices"

	"github.com/dustin/go-humanize/english"

	"adjudicate/cmd/internal/render"
	"adjudicate/schema"
)

// holdPhrases has one phrase for each cause that is certain, and that no reviewer's phrase has told.
func holdPhrases(result schema.Result) []string {
	untold := slices.DeleteFunc(slices.Clone(result.Holds), func(hold schema.Hold) bool {
		return inDoubt(hold, result) || hold.Cause == schema.CauseUnreadFindings && slices.ContainsFunc(result.Reviewers, func(r schema.ReviewerResult) bool {
			return r.Name == hold.Subject && r.StopsMerge() && decidingReason(r).Cause == schema.CauseCountMismatch
		})
	})
	var phrases []string
	for _, holds := range render.GroupBy(untold, func(hold schema.Hold) schema.Cause { return hold.Cause }) {
		var subjects []string
		for _, hold := range holds {
			subjects = append(subjects, render.Clip(hold.Subject, 60))
		}
		phrases = append(phrases, holdPhrase(holds[0].Cause, subjects, result))
	}
	return phrases
}

func holdPhrase(cause schema.Cause, subjects []string, result schema.Result) string {
	checks := english.PluralWord(len(subjects), "check", "") + " " + enumerate(subjects)
	switch cause {
	case schema.CauseNoReviewer:
		return "with no finished review of the head"
	case schema.CauseAdvisoryOnly:
		return "on no more than the advisory pass of " + enumerate(earners(result))
	case schema.CauseTooFewApprovals:
		return "with fewer approvals of the head than the policy asks for" + staleApprovals(result)
	case schema.CauseUnreadFindings:
		for i, subject := range subjects {
			subjects[i] = displayName(subject)
		}
		return "although " + enumerate(subjects) + " had declared more findings than can be found"
	case schema.CauseCheckFailed:
		return "over the failed " + checks
	case schema.CauseCheckRunning:
		return "while the " + checks + " " + english.PluralWord(len(subjects), "was", "were") + " still running"
	default:
		return "over the hold " + string(cause)
	}
}

// staleApprovals names the people whom GitHub showed as approving, and who had read another commit.
func staleApprovals(result schema.Result) string {
	var people []string
	for _, reviewer := range result.Reviewers {
		if !reviewer.StopsMerge() && reviewer.HasCause(schema.CauseStale) && slices.Contains(result.ApprovedBy, reviewer.Name) {
			people = append(people, reviewer.Name)
		}
	}
	if len(people) == 0 {
		return ""
	}
	return " (" + enumerate(people) + " had approved an earlier commit)"
}
