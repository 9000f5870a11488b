package check

import (
	"cmp"
	"slices"

	"adjudicate/adjudicator"
	"adjudicate/cmd/internal/findings"
	"adjudicate/schema"
)

// step is all that stands against the merge from one reviewer, or from holds of which the same is to be said.
type step struct {
	Subjects []string
	Points   []point
}

// point is one reason or hold.
type point struct {
	schema.Reason
	// Findings are those that must be settled.
	Findings []schema.Finding
}

// Quotes reports whether the point's quote says something that its findings do not.
func (p point) Quotes() bool {
	return len(p.Findings) == 0 || p.Cause == schema.CauseNegativeVerdict && p.Findings[0].Title != p.Quote
}

// steps lists what stands against the merge, and says each thing once.
func steps(result schema.Result) []step {
	var all []step
	for _, reviewer := range result.Reviewers {
		if reviewer.StopsMerge() {
			all = append(all, reviewerStep(reviewer, inTheWay(reviewer)))
		}
	}
	all = withHolds(all, result)
	if result.HasHold(adjudicator.CausesWith(adjudicator.WantsAPass)...) {
		// An optional reviewer that nearly earned is the shortest way to lift such a hold.
		for _, reviewer := range result.Reviewers {
			if !reviewer.StopsMerge() && !reviewer.Advisory && len(reviewer.Reasons) > 0 && stepOf(all, reviewer.Name) < 0 {
				all = append(all, reviewerStep(reviewer, reviewer.Reasons[:1]))
			}
		}
	}
	all = foldIncomplete(all)
	if result.State == schema.StateMerged {
		for _, s := range all {
			for i := range s.Points {
				s.Points[i].lookBack()
			}
		}
	}
	return all
}

// inTheWay leaves out why an optional reviewer has not earned a pass: only its block stops the merge.
func inTheWay(reviewer schema.ReviewerResult) []schema.Reason {
	return slices.DeleteFunc(slices.Clone(reviewer.Reasons), func(reason schema.Reason) bool {
		info, _ := adjudicator.Explain(reason.Cause)
		return !reviewer.Required && !info.Blocks
	})
}

func stepOf(all []step, subject string) int {
	return slices.IndexFunc(all, func(s step) bool { return s.Subjects[0] == subject })
}

func reviewerStep(reviewer schema.ReviewerResult, reasons []schema.Reason) step {
	s := step{Subjects: []string{reviewer.Name}}
	// One review answers every cause that wants one, and nobody should ask for it while it is worth waiting.
	answered := slices.ContainsFunc(reasons, func(r schema.Reason) bool { return r.Action == schema.ActionWait })
	for i, reason := range reasons {
		if reason.Action == schema.ActionRequestReview {
			if answered {
				reason.NextStep, reason.Ask = "", ""
			}
			if answered && i > 0 {
				reason.Quote = ""
			}
			answered = true
		}
		if i > 0 && reason.URL == reasons[i-1].URL && (reason.Quote == "" || reason.Quote == reasons[i-1].Quote) {
			reason.URL, reason.Quote = "", ""
		}
		if i == 0 && looksLikeAPass(reviewer) {
			reason.Detail += ", although its check is green"
		}
		s.Points = append(s.Points, point{reason, toSettle(reviewer, reason.Cause)})
	}
	return s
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

// withHolds adds a step for each hold, and one for all those that differ only in their subject.
func withHolds(all []step, result schema.Result) []step {
	first := map[schema.Reason]int{}
	for _, hold := range result.Holds {
		p := point{Reason: schema.Reason{
			Cause: hold.Cause, Detail: hold.Detail, URL: hold.URL, Action: hold.Action, NextStep: hold.NextStep, PolicyLine: hold.PolicyLine, Who: hold.Who,
		}}
		if hold.Cause == schema.CauseUnreadFindings {
			all = withUnreadFindings(all, result, hold.Subject, p)
			continue
		}
		if last := len(all) - 1; last >= 0 && wantsAPass(p) && wantsAPass(all[last].Points[0]) {
			// The later hold asks for more, and what lifts it lifts the earlier one.
			all[last].Points[len(all[last].Points)-1].NextStep = ""
			all[last].Points = append(all[last].Points, p)
			continue
		}
		shared := p.Reason
		if hold.Cause == schema.CauseCheckRunning { // a whole matrix of jobs is one thing to wait for
			shared.URL = ""
		}
		if i, seen := first[shared]; seen {
			all[i].Subjects, all[i].Points[0].Reason = append(all[i].Subjects, hold.Subject), shared
			continue
		}
		first[shared] = len(all)
		all = append(all, step{[]string{hold.Subject}, []point{p}})
	}
	return all
}

func wantsAPass(p point) bool {
	return slices.Contains(adjudicator.CausesWith(adjudicator.WantsAPass), p.Cause)
}

// withUnreadFindings puts the one hold that is about a reviewer into that reviewer's step.
func withUnreadFindings(all []step, result schema.Result, name string, p point) []step {
	for _, reviewer := range result.Reviewers {
		if reviewer.Name == name {
			p.Findings = toSettle(reviewer, p.Cause)
		}
	}
	i := stepOf(all, name)
	if i < 0 {
		return append(all, step{[]string{name}, []point{p}})
	}
	if !slices.ContainsFunc(all[i].Points, func(other point) bool { return other.Cause == schema.CauseCountMismatch }) {
		all[i].Points = append(all[i].Points, p)
	}
	return all
}

// lookBack fits a point to a merged pull request. Only better evidence or another policy can
// change that verdict, so any other next step gives way to the set-up that prevents the next such merge.
func (p *point) lookBack() {
	if p.Action == schema.ActionRefetch || p.Action == schema.ActionConfigure {
		return
	}
	if info, _ := adjudicator.Explain(p.Cause); p.NextStep != "" {
		p.SetUp = cmp.Or(p.SetUp, info.SetUp)
	}
	p.NextStep, p.Ask = "", ""
}

// foldIncomplete leaves one step for an incomplete snapshot, in the words of the hold where there is one.
// The reviewers need different surfaces, but one fetch reads them all, and the merge state too.
func foldIncomplete(all []step) []step {
	wantsFetch := func(p point) bool { return p.Cause == schema.CauseIncomplete && p.Action == schema.ActionRefetch }
	var rest []step
	var folded []point
	for _, s := range all {
		if i := slices.IndexFunc(s.Points, wantsFetch); i >= 0 && (folded == nil || s.Subjects[0] == wholeSnapshot) {
			folded = []point{s.Points[i]}
		}
		s.Points = slices.DeleteFunc(s.Points, wantsFetch)
		if len(s.Points) > 0 {
			rest = append(rest, s)
		}
	}
	if folded == nil {
		return rest
	}
	isUnknownState := func(s step) bool {
		return s.Points[0].Cause == schema.CauseMergeState && s.Points[0].Action == schema.ActionRefetch
	}
	if i := slices.IndexFunc(rest, isUnknownState); i >= 0 {
		rest[i].Points[0].NextStep = ""
		folded, rest = append(folded, rest[i].Points...), slices.Delete(rest, i, i+1)
	}
	return append(rest, step{[]string{wholeSnapshot}, folded})
}

// wholeSnapshot is the subject of the hold for an incomplete snapshot.
const wholeSnapshot = "snapshot"
