package findings

import (
	"cmp"
	"slices"
	"time"

	"adjudicate/adjudicator/internal/account"
	"adjudicate/adjudicator/internal/fact"
	"adjudicate/adjudicator/internal/head"
	"adjudicate/adjudicator/internal/order"
	"adjudicate/adjudicator/internal/policy"
	"adjudicate/adjudicator/internal/timeline"
	"adjudicate/schema"
)

// outcome is what one thing that happened makes of a finding.
type outcome struct {
	status  schema.FindingStatus
	because []fact.Fact

	original, acceptedBy string
	// byAuthor is true where it rests on the author alone.
	byAuthor    bool
	byResolving bool
	// pushedAway is true where a force-push dropped the commit of a fix.
	pushedAway bool
}

func becomes(status schema.FindingStatus, because ...fact.Fact) outcome {
	return outcome{status: status, because: because}
}

// weight lets a settling outcome outrank the others, and another person's word the author's.
func (o outcome) weight() int {
	switch {
	case o.status == "":
		return 0
	case o.status == schema.FindingOpen:
		return 1
	case o.status == schema.FindingAuthorResolved:
		return 2
	case o.status == schema.FindingDisputed:
		return 3
	case o.status == schema.FindingDuplicate: // it settles nothing by itself
		return 4
	case o.byAuthor:
		return 5
	}
	return 6
}

// weightiest takes, of equals, the last.
func weightiest(outcomes ...outcome) outcome {
	var best outcome
	for _, o := range outcomes {
		if o.weight() >= best.weight() {
			best = o
		}
	}
	return best
}

// triage holds what has happened on the pull request outside the threads.
type triage struct {
	then      *timeline.Timeline
	policy    *policy.Policy
	accounts  *account.Directory
	reviewers map[account.Key]*head.Reviewer
	// acks is by the id of the finding.
	acks     map[string][]ack
	commands commands
	vouchers []voucher

	forcePushes []timeline.Push
	// pushedAwayAt is when a force-push last replaced each commit.
	pushedAwayAt map[string]time.Time
	// lastAlteredAt is the time of the last force-push that is not known to have kept the change.
	lastAlteredAt time.Time
	// lastVouchedAt is the time of the last approval of the head by a person who may vouch for it.
	lastVouchedAt time.Time
}

func newTriage(then *timeline.Timeline, p *policy.Policy, accounts *account.Directory, all []*head.Reviewer) *triage {
	t := &triage{then: then, policy: p, accounts: accounts, reviewers: map[account.Key]*head.Reviewer{}, vouchers: findVouchers(then, p, all)}
	t.acks, t.pushedAwayAt = t.findAcks(), map[string]time.Time{}
	for _, r := range all {
		if !r.IsPerson() || r.Account == nil {
			continue
		}
		t.reviewers[accounts.Key(r.Account, "")] = r
		if r.Access == account.Granted && !r.Authorship.Bars() {
			t.lastVouchedAt = order.Latest(t.lastVouchedAt, r.MarkedAt())
		}
	}
	for _, push := range then.Pushes {
		if !push.Forced {
			continue
		}
		t.forcePushes, t.pushedAwayAt[push.Before] = append(t.forcePushes, push), push.At
		if !then.Commits.SameChange(push.Before, push.After) {
			t.lastAlteredAt = push.At
		}
	}
	return t
}

// hasOwnSay reports whether an account is a person with write access who is not the author.
func (t *triage) hasOwnSay(who *account.Account) bool {
	return t.accounts.IsMaintainer(who) && !t.accounts.MayBeAuthor(who)
}

// settle gives a finding the status of the weightiest thing that happened to it.
func (t *triage) settle(f *Finding) {
	answers, resolved := t.answers(f), t.byResolving(f)
	outcomes := []outcome{t.byThumbsDown(f), byApproval(f), byWithdrawal(f)}
	for _, a := range answers {
		outcomes = append(outcomes, t.byAnswer(f, a))
		if t.accounts.IsAuthor(a.post.Author) {
			f.Response = a.response()
		}
	}
	outcomes = append(outcomes, t.byReviewer(f))
	best := weightiest(resolved, weightiest(outcomes...))

	// A fix that was pushed away is open again, although its thread is resolved and outdated.
	lostFix := slices.IndexFunc(outcomes, func(o outcome) bool { return o.pushedAway })
	if lostFix >= 0 && resolved.byAuthor && resolved.status != schema.FindingResolved {
		best = weightiest(append(outcomes, outcomes[lostFix])...)
	}
	if best.byAuthor || !best.status.Settled() {
		best = t.reconsider(f, best, answers, resolved, lostFix >= 0)
	}
	if f.finder.Merged && !best.status.Settled() {
		best, f.Objection = becomes(schema.FindingResolved, fact.Of(fact.ReviewerMerged)), nil
	}
	f.Status, f.Because, f.AcceptedBy = cmp.Or(best.status, schema.FindingOpen), best.because, best.acceptedBy
	f.original, f.OnAuthorsWord, f.ByResolving = best.original, best.byAuthor && best.status == schema.FindingFixed, best.byResolving
}

// reconsider holds what only the author has said against what others made of it: an objection, agreement or an approval.
func (t *triage) reconsider(f *Finding, so outcome, answers []answer, resolved outcome, lostFix bool) outcome {
	if objection := t.standingObjection(f, answers, resolved.byAuthor); objection != nil {
		f.Objection = objection.response()
		return byObjection(objection)
	}
	if so.status.Settled() {
		return so
	}
	if lostFix { // resolving the thread was about the fix that is gone
		resolved = outcome{}
	}
	offers := t.offers(f, answers, resolved)
	if accepted := t.byAcceptance(f, answers, offers, resolved); accepted.status != "" {
		return accepted
	}
	// Where it is unknown who resolved a thread, nobody can say that the author answered.
	isAuthors := resolved.byAuthor && resolved.because[0].Kind == fact.ResolvedByAuthor
	// Resolving alone is no answer, so it stays the author's turn.
	withCommit := isAuthors && t.readLaterWork(f, voucher{Approval: head.Approval{Commit: t.then.Head}})
	f.Answered = so.status == schema.FindingDisputed || so.status == schema.FindingAuthorResolved && (withCommit || len(offers) > 0)
	isAcceptable := slices.ContainsFunc(offers, t.mayAccept) || withCommit && !t.policy.RecheckFixes
	f.AwaitsApproval = t.policy.ApprovalAcceptsUpTo(f.Severity) && isAcceptable && !f.requestStands()
	return so
}

// byApproval is for a person who approves with or after their own finding.
func byApproval(f *Finding) outcome {
	post := f.Source.Post
	if f.finder.IsPerson() && (f.finder.ApprovedAfter(f.firstStatedAt()) || f.finder.ApprovedIn(cmp.Or(post.Review, post))) {
		return becomes(schema.FindingResolved, fact.Of(fact.ReviewerApproved))
	}
	return outcome{}
}

// authorsFix is a fix that only the author vouches for.
func (t *triage) authorsFix(because ...fact.Fact) outcome {
	if t.policy.RecheckFixes {
		return outcome{status: schema.FindingAuthorResolved, because: append(because, fact.Of(fact.ButNeedsRecheck)), byAuthor: true}
	}
	return outcome{status: schema.FindingFixed, because: because, byAuthor: true}
}

func (t *triage) byThumbsDown(f *Finding) outcome {
	isAuthorsThumbsDown := func(reaction schema.Reaction) bool {
		return reaction.Content == schema.ReactionThumbsDown && t.accounts.IsAuthor(t.then.Identify(reaction.Actor)) && !t.then.IsLater(reaction.At)
	}
	if post := f.Source.Post; post.Kind == timeline.Thread && slices.ContainsFunc(post.Reactions, isAuthorsThumbsDown) {
		return becomes(schema.FindingDisputed, fact.Of(fact.ThumbsDown))
	}
	return outcome{}
}
