package verdict

import (
	"slices"

	"adjudicate/adjudicator/internal/fact"
	"adjudicate/adjudicator/internal/findings"
	"adjudicate/schema"
)

// Hold is something that stands against the merge and is no reviewer's verdict.
type Hold struct {
	Cause schema.Cause
	Facts []fact.Fact
	URL   string
	// Check or Reviewer is what it is about, where that is not the pull request as a whole.
	Check    *Check
	Reviewer *Reviewer
}

func holdFor(cause schema.Cause, what fact.Fact) Hold {
	return Hold{Cause: cause, Facts: []fact.Fact{what}}
}

func (j judge) holds(d Decision, expectedHead string) []Hold {
	pr := j.then.PullRequest
	var holds []Hold
	if expectedHead != "" && !j.then.NamesHead(expectedHead) {
		holds = append(holds, holdFor(schema.CauseHeadMoved, fact.Fact{Kind: fact.HeadMoved, Commit: j.then.Head, Other: expectedHead}))
	}
	if pr.State == schema.StateClosed {
		holds = append(holds, holdFor(schema.CauseClosed, fact.Of(fact.Closed)))
	}
	if pr.Draft && pr.State != schema.StateMerged {
		holds = append(holds, holdFor(schema.CauseDraft, fact.Of(fact.Draft)))
	}
	if d.Exempt.IsNone() {
		holds = append(holds, j.tooLittleReview(d.Reviewers)...)
	}
	holds = slices.Concat(holds, unreadFindings(d.Reviewers), checkHolds(d.Checks))
	if !j.then.RestsOnAttestations() {
		holds = slices.Concat(holds, j.mergeState(), j.unreadSurfaces(d.Exempt))
	}
	// Where nothing shows what the wait was for, it may have been for a reviewer that this policy does not name.
	explainsWait := func(r *Reviewer) bool { return r.stopsMerge() || slices.ContainsFunc(r.Reasons, isUnfinished) }
	if j.then.Snapshot.TimedOut && len(holds) == 0 && !slices.ContainsFunc(d.Reviewers, explainsWait) {
		holds = append(holds, holdFor(schema.CauseTimedOut, fact.Of(fact.WaitGaveUp)))
	}
	return holds
}

func (j judge) tooLittleReview(judged []*Reviewer) []Hold {
	var advisory []string
	earned, people, awaited := 0, 0, false
	for _, r := range judged {
		awaited = awaited || r.Required || r.Verdict == schema.Blocked
		if r.Verdict != schema.EarnedPass {
			continue
		}
		earned++
		if r.Advisory {
			advisory = append(advisory, r.Name)
		}
		if r.IsPerson() {
			people++
		}
	}
	var holds []Hold
	if earned == 0 && !awaited {
		holds = append(holds, holdFor(schema.CauseNoReviewer, fact.Of(fact.NobodyEarned)))
	}
	if earned > 0 && earned == len(advisory) {
		holds = append(holds, holdFor(schema.CauseAdvisoryOnly, fact.Fact{Kind: fact.OnlyAdvisory, Names: advisory}))
	}
	if people < j.policy.Approvals {
		holds = append(holds, holdFor(schema.CauseTooFewApprovals, fact.Fact{Kind: fact.TooFewApprovals, Count: people, Needed: j.policy.Approvals}))
	}
	return holds
}

func unreadFindings(judged []*Reviewer) []Hold {
	var holds []Hold
	for _, r := range judged {
		if i := slices.IndexFunc(r.Shortfalls, func(f *findings.Finding) bool { return f.Blocking }); i >= 0 {
			hold := holdFor(schema.CauseUnreadFindings, fact.Fact{Kind: fact.AsRead, Words: r.Shortfalls[i].Title})
			hold.Reviewer, hold.URL = r, r.Shortfalls[i].URL
			holds = append(holds, hold)
		}
	}
	return holds
}

var checkCauses = map[schema.CheckState]schema.Cause{
	schema.CheckFailed: schema.CauseCheckFailed, schema.CheckRunning: schema.CauseCheckRunning, schema.CheckMissing: schema.CauseCheckMissing,
}

func checkHolds(checks []Check) []Hold {
	var holds []Hold
	for i, check := range checks {
		if why, held := checkCauses[check.State]; held {
			holds = append(holds, Hold{Cause: why, Facts: check.Facts, URL: check.URL, Check: &checks[i]})
		}
	}
	return holds
}

func (j judge) mergeState() []Hold {
	state := j.then.PullRequest.MergeState
	asked := j.policy.Checks.MergeState == nil || *j.policy.Checks.MergeState
	mergeable := state == schema.MergeStateClean || state == schema.MergeStateUnstable || state == schema.MergeStateHasHooks
	if j.then.PullRequest.State != schema.StateOpen || mergeable || !asked && state != schema.MergeStateDirty {
		return nil
	}
	what := fact.Fact{Words: string(state)}
	switch state {
	case schema.MergeStateDirty:
		what.Kind = fact.Conflicts
	case schema.MergeStateBehind:
		what.Kind = fact.Behind
	case "", schema.MergeStateUnknown:
		what.Kind = fact.MergeStateUnknown
	default:
		what.Kind = fact.MergeStateOther
	}
	return []Hold{holdFor(schema.CauseMergeState, what)}
}

func (j judge) unreadSurfaces(exempt fact.Fact) []Hold {
	needed := []schema.Surface{schema.SurfaceReviews, schema.SurfaceComments, schema.SurfaceThreads}
	if exempt.Kind == fact.ExemptAuthor || exempt.Kind == fact.ExemptAuthorUpdated { // another's push would have ended it
		needed = append(needed, schema.SurfaceEvents)
	}
	if j.policy.Checks.Scope != schema.ScopeNone {
		needed = append(needed, schema.SurfaceCheckRuns, schema.SurfaceStatuses)
		if j.then.PullRequest.State == schema.StateOpen {
			needed = append(needed, schema.SurfaceWorkflowRuns, schema.SurfaceRequiredChecks)
		}
	}
	if what := j.notRead(needed); !what.IsNone() {
		return []Hold{holdFor(schema.CauseIncomplete, what)}
	}
	if j.requiredChecksAreGone() {
		return []Hold{holdFor(schema.CauseIncomplete, fact.Of(fact.RequiredChecksGone))}
	}
	return nil
}
