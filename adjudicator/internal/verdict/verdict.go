// Package verdict judges each reviewer and the pull request. It knows no bot, and puts nothing into words.
package verdict

import (
	"cmp"
	"slices"
	"time"

	"adjudicate/adjudicator/internal/account"
	"adjudicate/adjudicator/internal/cause"
	"adjudicate/adjudicator/internal/description"
	"adjudicate/adjudicator/internal/fact"
	"adjudicate/adjudicator/internal/findings"
	"adjudicate/adjudicator/internal/head"
	"adjudicate/adjudicator/internal/order"
	"adjudicate/adjudicator/internal/policy"
	"adjudicate/adjudicator/internal/reviewers"
	"adjudicate/adjudicator/internal/timeline"
	"adjudicate/schema"
)

// Decision is the verdict on a pull request.
type Decision struct {
	Verdict    schema.Verdict
	Reviewers  []*Reviewer
	Holds      []Hold
	Checks     []Check
	Approval   schema.Approval
	ApprovedBy []string
	Approved   schema.Approved
	Override   *schema.Override
	Exempt     fact.Fact
	Caveats    []fact.Fact
	// OtherFindings are the threads of accounts that are no reviewers.
	OtherFindings []*findings.Finding
}

// Reviewer is a reviewer with its verdict.
type Reviewer struct {
	*findings.Reviewer
	Verdict schema.ReviewerVerdict
	// Reasons has one reason for each cause that applies, the deciding one first.
	Reasons           []Reason
	Advisory, Excused bool
	// ByWorkflow is true where its markers are advisory because any workflow could have written them.
	ByWorkflow bool
	Caveats    []fact.Fact
}

// Reason is one cause of a reviewer's verdict, with its evidence.
type Reason struct {
	Cause      schema.Cause
	Fact       fact.Fact
	Quote, URL string
	At         time.Time
	// RetryAt is when a reviewer that refused can be asked again, where it says so.
	RetryAt time.Time
	// SameChange is true where a stale marker is for a commit with the change of the head.
	SameChange bool
	// Advice is the vendor's setting behind the cause, where the reviewer's own words tell which one it is.
	Advice description.Advice
}

// reasonIn makes a reason from the evidence in a post.
func reasonIn(post *timeline.Post, cause schema.Cause, what fact.Fact, quote string) Reason {
	return Reason{Cause: cause, Fact: what, Quote: quote, URL: post.URL, At: post.WrittenAt}
}

// judge is what every rule of this step may look at.
type judge struct {
	then     *timeline.Timeline
	policy   *policy.Policy
	accounts *account.Directory
}

// Decide gives the verdicts. With an expected head, any other head is a hold.
func Decide(then *timeline.Timeline, p *policy.Policy, accounts *account.Directory, found reviewers.Found, settled findings.Settled, expectedHead string) Decision {
	j := judge{then, p, accounts}
	d := Decision{Verdict: schema.DoNotMerge, Exempt: found.Exempt, OtherFindings: settled.Others, Override: j.override()}
	d.Reviewers = j.reviewers(settled.Reviewers)
	d.Checks = j.checkStates(slices.Concat(found.Checks, checksThatStillHold(d.Reviewers)), d.Reviewers)
	d.Holds = j.holds(d, expectedHead)
	d.Approval, d.ApprovedBy = j.approval()
	d.Approved, d.Caveats = j.bestApproval(d.Reviewers), j.caveats(found, d)
	if len(d.Holds) == 0 && !slices.ContainsFunc(d.Reviewers, (*Reviewer).stopsMerge) {
		d.Verdict = schema.MergeOK
	}
	return d
}

// reviewers judges people first: their pass ends a bot's doubt, and a request for changes that the author dismissed.
func (j judge) reviewers(settled []*findings.Reviewer) []*Reviewer {
	judged := make([]*Reviewer, len(settled))
	var lastPersonPass time.Time
	for i, r := range settled {
		if !r.IsPerson() {
			continue
		}
		judged[i] = j.reviewer(r, time.Time{})
		if judged[i].Verdict == schema.EarnedPass {
			lastPersonPass = order.Latest(lastPersonPass, r.MarkedAt())
		}
	}
	for i, r := range settled {
		if !r.IsPerson() || r.RequestForChanges != nil {
			judged[i] = j.reviewer(r, lastPersonPass)
		}
	}
	excuseGroups(j.policy.Groups, judged)
	return judged
}

// reviewer gives one reviewer its verdict. A block outranks a gap in the evidence.
func (j judge) reviewer(settled *findings.Reviewer, lastPersonPass time.Time) *Reviewer {
	r := &Reviewer{Reviewer: settled, Verdict: schema.Unearned}
	r.ByWorkflow = len(r.Markers) > 0 && r.Entry.Advisory == nil && !slices.ContainsFunc(r.Markers, r.isVouchedFor)
	r.Advisory = isAdvisory(r)
	blocks := j.blocks(r, lastPersonPass)
	reasons := slices.Concat(blocks, j.vetoes(r, lastPersonPass))
	if len(r.Markers) == 0 {
		reasons = append(reasons, j.whyNoMarker(r, reasons)...)
	}
	reasons = append(reasons, j.incomplete(r)...)
	slices.SortStableFunc(reasons, func(a, b Reason) int { return cmp.Compare(cause.Rank(a.Cause), cause.Rank(b.Cause)) })
	r.Reasons = slices.CompactFunc(reasons, func(a, b Reason) bool { return a.Cause == b.Cause })
	r.Caveats = j.caveatsOn(r)
	switch {
	case len(blocks) > 0:
		r.Verdict = schema.Blocked
	case len(r.Reasons) == 0 && len(r.Markers) > 0:
		r.Verdict = schema.EarnedPass
	}
	return r
}

func (r *Reviewer) stopsMerge() bool {
	return schema.ReviewerResult{Verdict: r.Verdict, Required: r.Required, Excused: r.Excused}.StopsMerge()
}

// isVouchedFor is false for a marker under the account that all workflows share, unless the policy names it:
// any pull request can add a workflow.
func (r *Reviewer) isVouchedFor(m head.Marker) bool {
	return !m.Post.Author.IsActions() || r.Entry.NamesActions()
}

func isAdvisory(r *Reviewer) bool {
	switch {
	case r.SkippedValidly, r.ByWorkflow:
		return true
	case r.Entry.Advisory != nil:
		return *r.Entry.Advisory
	case r.Bot != nil && r.Bot.OnlyIfListed && !r.Entry.ByLogin:
		return true
	case r.Bot != nil:
		return r.Bot.Advisory && !slices.ContainsFunc(r.Markers, func(m head.Marker) bool { return m.Approves() && r.isVouchedFor(m) })
	}
	return r.Kind == schema.KindOtherBot && !r.Listed
}

func (r *Reviewer) acceptsPartial() bool {
	if r.Entry.AcceptPartial != nil {
		return *r.Entry.AcceptPartial
	}
	return r.Advisory
}
