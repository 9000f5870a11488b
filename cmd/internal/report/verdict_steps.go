package report

import (
	"cmp"
	"slices"

	"adjudicate/adjudicator"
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
	if slices.ContainsFunc(result.Holds, wantsAnotherPass) {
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
	return mergeSteps(all)
}

func wantsAnotherPass(hold schema.Hold) bool {
	return hold.Cause == schema.CauseNoReviewer || hold.Cause == schema.CauseAdvisoryOnly || hold.Cause == schema.CauseTooFewApprovals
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
	for _, reason := range reviewer.Reasons {
		s := step{Subjects: []string{reviewer.Name}, Reason: reason, Findings: toSettle(reviewer, reason.Cause)}
		if reason.Action == schema.ActionRequestReview {
			if asked { // one new review answers them all
				s.NextStep, s.Ask = "", ""
			}
			asked = true
		}
		all = append(all, s)
	}
	return all
}

func toSettle(reviewer schema.ReviewerResult, cause schema.Cause) []schema.Finding {
	switch {
	case cause == schema.CauseOpenFindings:
		return urgent(reviewer.Findings, func(f schema.Finding) bool { return f.Blocking })
	case cause == schema.CauseNegativeVerdict && reviewer.BlockingOpen == 0:
		return urgent(reviewer.Findings, unsettled)
	case cause == schema.CauseCountMismatch, cause == schema.CauseUnreadFindings:
		return urgent(reviewer.Shortfalls, unsettled)
	}
	return nil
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

// mergeSteps joins the steps that differ only in their subject, such as an unread surface that
// keeps every reviewer from earning.
func mergeSteps(all []step) []step {
	var merged []step
	first := map[schema.Reason]int{}
	for _, s := range all {
		if i, seen := first[s.Reason]; seen && len(s.Findings) == 0 {
			merged[i].Subjects = append(merged[i].Subjects, s.Subjects...)
			continue
		}
		first[s.Reason] = len(merged)
		merged = append(merged, s)
	}
	return merged
}
