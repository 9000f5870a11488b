package check

import (
	"cmp"
	"slices"

	"adjudicate/adjudicator"
	"adjudicate/cmd/internal/findings"
	"adjudicate/schema"
)

// step is a reason or a hold that stands against the merge, with what to do about it.
type step struct {
	// Subjects are the reviewers or checks of which the same is to be said.
	Subjects []string
	schema.Reason
	// Findings are those that must be settled.
	Findings []schema.Finding
}

// steps lists what stands against the merge, and says each thing once.
func steps(result schema.Result) []step {
	var all []step
	for _, reviewer := range result.Reviewers {
		if reviewer.StopsMerge() {
			all = append(all, reviewerSteps(reviewer)...)
		}
	}
	for _, hold := range result.Holds {
		if !covered(hold, all) {
			all = append(all, holdStep(hold, result))
		}
	}
	if result.HasHold(adjudicator.CausesWith(adjudicator.WantsAPass)...) {
		// An optional reviewer that nearly earned is the shortest way to lift such a hold.
		for _, reviewer := range result.Reviewers {
			if !reviewer.StopsMerge() && !reviewer.Advisory && len(reviewer.Reasons) > 0 {
				all = append(all, reviewerSteps(reviewer)[0])
			}
		}
	}
	if result.State == schema.StateMerged {
		for i := range all {
			all[i].lookBack()
		}
	}
	return mergeSteps(foldIncomplete(all))
}

// covered reports whether a reviewer's step already deals with a hold.
func covered(hold schema.Hold, all []step) bool {
	return hold.Cause == schema.CauseUnreadFindings && slices.ContainsFunc(all, func(s step) bool {
		return s.Cause == schema.CauseCountMismatch && s.Subjects[0] == hold.Subject
	})
}

func reviewerSteps(reviewer schema.ReviewerResult) []step {
	var all []step
	asked := false
	for i, reason := range reviewer.Reasons {
		s := step{Subjects: []string{reviewer.Name}, Reason: reason, Findings: toSettle(reviewer, reason.Cause)}
		if reason.Action == schema.ActionRequestReview {
			if asked { // one new review answers them all
				s.NextStep, s.Ask, s.Quote = "", "", ""
			}
			asked = true
		}
		if slices.ContainsFunc(all, func(earlier step) bool { return earlier.PolicyLine == s.PolicyLine }) {
			s.PolicyLine = ""
		}
		if i == 0 && looksLikeAPass(reviewer) {
			s.Detail += ", although its check is green"
		}
		all = append(all, s)
	}
	return all
}

// looksLikeAPass reports whether a reviewer that says it did not review shows green on GitHub.
func looksLikeAPass(reviewer schema.ReviewerResult) bool {
	declines := adjudicator.CausesWith(adjudicator.Declines)
	return reviewer.Check != nil && reviewer.Check.Conclusion == schema.ConclusionSuccess && slices.Contains(declines, reviewer.Reasons[0].Cause)
}

func toSettle(reviewer schema.ReviewerResult, cause schema.Cause) []schema.Finding {
	switch {
	case cause == schema.CauseOpenFindings, cause == schema.CauseNegativeVerdict && !reviewer.HasCause(schema.CauseOpenFindings):
		return findings.Urgent(reviewer.Findings, findings.Blocking)
	case cause == schema.CauseCountMismatch, cause == schema.CauseUnreadFindings:
		return findings.Urgent(reviewer.Shortfalls, findings.Blocking)
	}
	return nil
}

// Quotes reports whether the step's quote says something that its findings do not.
func (s step) Quotes() bool {
	return len(s.Findings) == 0 || s.Cause == schema.CauseNegativeVerdict && s.Findings[0].Title != s.Quote
}

func holdStep(hold schema.Hold, result schema.Result) step {
	s := step{Subjects: []string{hold.Subject}, Reason: schema.Reason{
		Cause: hold.Cause, Detail: hold.Detail, URL: hold.URL, Action: hold.Action, NextStep: hold.NextStep, PolicyLine: hold.PolicyLine,
	}}
	for _, reviewer := range result.Reviewers {
		if reviewer.Name == hold.Subject {
			s.Findings = toSettle(reviewer, hold.Cause)
		}
	}
	return s
}

// lookBack fits a step to a merged pull request. Only better evidence or another policy can
// change that verdict, so any other step gives way to the set-up that prevents the next one.
func (s *step) lookBack() {
	if s.Action == schema.ActionRefetch || s.Action == schema.ActionConfigure {
		return
	}
	if info, _ := adjudicator.Explain(s.Cause); s.NextStep != "" {
		s.SetUp = cmp.Or(s.SetUp, info.SetUp)
	}
	s.NextStep, s.Ask = "", ""
}

// foldIncomplete leaves one step for an incomplete snapshot: that of the hold, which comes last.
// The reviewers need different surfaces, but one fetch reads them all.
func foldIncomplete(all []step) []step {
	var rest []step
	var folded step
	for _, s := range all {
		if s.Cause != schema.CauseIncomplete || s.Action != schema.ActionRefetch {
			rest = append(rest, s)
			continue
		}
		s.Subjects = append(folded.Subjects, s.Subjects...)
		folded = s
	}
	if folded.Subjects == nil {
		return rest
	}
	return append(rest, folded)
}

// mergeSteps joins the steps that differ only in their subject.
func mergeSteps(all []step) []step {
	var merged []step
	first := map[schema.Reason]int{}
	for _, s := range all {
		shared := s.Reason
		if s.Cause == schema.CauseCheckRunning { // a whole matrix of jobs is one thing to wait for
			shared.URL, shared.PolicyLine = "", ""
		}
		if i, seen := first[shared]; seen && len(s.Findings) == 0 {
			merged[i].Subjects, merged[i].Reason = append(merged[i].Subjects, s.Subjects...), shared
			continue
		}
		first[shared] = len(merged)
		merged = append(merged, s)
	}
	return merged
}
