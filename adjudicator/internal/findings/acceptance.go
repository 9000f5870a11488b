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
	"adjudicate/adjudicator/internal/reviewers"
	"adjudicate/adjudicator/internal/timeline"
	"adjudicate/schema"
)

// voucher is an approval that can accept the author's answer: by a person with write access, and not of their own code.
type voucher struct {
	head.Approval
	name    string
	account *account.Account
}

// mostVouchers bounds the approvals that are tried on each finding. The newest are kept.
const mostVouchers = 100

func findVouchers(then *timeline.Timeline, p *policy.Policy, all []*head.Reviewer) []voucher {
	var approvals, vouchers []voucher
	for _, r := range all {
		if !r.IsPerson() || r.Access != account.Granted {
			continue
		}
		for _, approval := range r.Approvals {
			approvals = append(approvals, voucher{approval, r.Name, r.Account})
		}
	}
	slices.SortStableFunc(approvals, func(a, b voucher) int { return cmp.Or(a.At.Compare(b.At), cmp.Compare(a.name, b.name)) })
	for _, v := range slices.Backward(approvals) {
		// Authorship is taken at the commit that was read, since a later push undoes no acceptance.
		if len(vouchers) < mostVouchers && !reviewers.AuthorshipAt(then, p.Independence, v.account, cmp.Or(v.Commit, then.Head)).Bars() {
			vouchers = append(vouchers, v)
		}
	}
	slices.Reverse(vouchers)
	return vouchers
}

// offer is an answer of the author's that somebody can accept, and what the finding then becomes.
type offer struct {
	outcome
	post *timeline.Post
	at   time.Time
	// declines is true for a disposition other than a fix.
	declines bool
}

// offers lists the author's answers. A reply alone is none, and nor is resolving alone.
func (t *triage) offers(f *Finding, answers []answer, resolved outcome) []offer {
	var offers []offer
	for _, a := range answers {
		if !t.mayAnswer(f, a.post.Author) || a.lapsed || !a.post.IsOwnWord() {
			continue
		}
		o := offer{post: a.post, at: a.at(), declines: a.status != schema.FindingFixed}
		namesUnknownCommit := a.status == schema.FindingFixed && !t.then.Commits.Has(t.then.Commits.Resolve(a.argument))
		switch {
		case a.status == schema.FindingDisputed && a.void == fact.None:
			o.outcome = becomes(schema.FindingResolved, a.said)
		case a.status != "" && a.void == fact.None:
			o.outcome = a.outcome()
		case resolved.byAuthor && !namesUnknownCommit:
			o.outcome, o.declines = becomes(schema.FindingResolved, resolved.because[0], fact.Of(fact.AndReplied)), false
		default:
			continue
		}
		offers = append(offers, o)
	}
	// A decision says more than a reply, and a later one replaces an earlier.
	slices.Reverse(offers)
	slices.SortStableFunc(offers, func(a, b offer) int { return order.FalseFirst(b.declines, a.declines) })
	return offers
}

// byAcceptance settles a finding that the author answered, where a person then agreed or approved.
func (t *triage) byAcceptance(f *Finding, answers []answer, offers []offer, resolved outcome) outcome {
	if f.requestStands() {
		return outcome{}
	}
	var notBefore time.Time
	if request := f.finder.RequestForChanges; request != nil && request.Dismissal != nil {
		notBefore = request.Dismissal.At
	}
	if o := t.byAgreement(f, answers, offers); o.status != "" {
		return o
	}
	if resolved.byAuthor && t.finderAgreesToCommit(f, answers) {
		return byResolvingAndCommit(resolved).accepted(fact.AndAgreed, f.Source.Post.Author.Login)
	}
	if !t.policy.ApprovalAcceptsUpTo(f.Severity) {
		return outcome{}
	}
	for _, o := range offers {
		later := t.vouchersAfter(order.Latest(o.at, notBefore))
		if len(later) > 0 && t.mayAccept(o) {
			return o.accepted(fact.AndApproved, later[0].name)
		}
	}
	if !resolved.byAuthor || t.policy.RecheckFixes {
		return outcome{}
	}
	for _, v := range t.vouchersAfter(order.Latest(f.RaisedAt, notBefore)) {
		if t.readLaterWork(f, v) {
			return byResolvingAndCommit(resolved).accepted(fact.AndApproved, v.name)
		}
	}
	return outcome{}
}

func byResolvingAndCommit(resolved outcome) outcome {
	return becomes(schema.FindingResolved, resolved.because[0], fact.Of(fact.AndCommitted))
}

// finderAgreesToCommit is for a thread whose only reply is the finder's agreement. Another's may be agreement with the finding.
func (t *triage) finderAgreesToCommit(f *Finding, answers []answer) bool {
	return len(answers) == 1 && f.isFinder(answers[0].post.Author) && t.followsLaterWork(f, answers[0]) && t.agrees(answers[0])
}

// followsLaterWork reports whether a reply came after a commit that may be the author's silent answer to a finding.
func (t *triage) followsLaterWork(f *Finding, a answer) bool {
	return t.readLaterWork(f, voucher{Approval: head.Approval{Commit: t.then.Commits.LastBy(a.post.PostedAt)}})
}

// requestStands reports whether the finding is of a person whose request for changes nobody has dismissed.
func (f *Finding) requestStands() bool {
	request := f.finder.RequestForChanges
	return f.finder.IsPerson() && request != nil && request.Dismissal == nil
}

// mayAccept keeps an approval from standing in for the second look that recheck_fixes asks for.
func (t *triage) mayAccept(o offer) bool { return o.declines || !t.policy.RecheckFixes }

func (o outcome) accepted(how fact.Kind, by string) outcome {
	o.because, o.acceptedBy = append(slices.Clone(o.because), fact.About(how, by)), by
	return o
}

func (t *triage) vouchersAfter(at time.Time) []voucher {
	i, _ := slices.BinarySearchFunc(t.vouchers, at, func(v voucher, at time.Time) int { return cmp.Or(v.At.Compare(at), -1) })
	return t.vouchers[i:]
}

// readLaterWork reports whether an approval read a commit that is later than a finding, is no merge commit and changes something.
func (t *triage) readLaterWork(f *Finding, v voucher) bool {
	commits := t.then.Commits
	if v.Commit == "" || commits.SameChange(v.Commit, f.Commit) {
		return false
	}
	if !commits.Has(v.Commit) { // it was force-pushed away after the approval
		return f.Commit != "" && t.pushedAwayAt[v.Commit].After(v.At)
	}
	work := commits.LastWork(v.Commit)
	return t.then.IsLaterCommit(work, f.Commit, f.RaisedAt) && !commits.SameChange(work, f.Commit)
}

// byAgreement looks for a word of agreement that follows the author's answer, with nobody else's reply in between.
// A question that the author has answered may stand there.
func (t *triage) byAgreement(f *Finding, answers []answer, offers []offer) outcome {
	byPost := map[*timeline.Post]int{}
	for i, o := range offers {
		byPost[o.post] = i
	}
	best, questioned := -1, false
	for _, a := range answers {
		who := a.post.Author
		if i, isOffer := byPost[a.post]; isOffer && (best < 0 || i < best || questioned && offers[i].declines) {
			best, questioned = i, false
		}
		hasSay := f.isFinder(who) && f.finder.Access != account.Lacking || t.accounts.IsMaintainer(who)
		switch {
		case best < 0:
		case t.mayAnswer(f, who):
			questioned = questioned && a.words().Promises()
		case !hasSay:
		case !questioned && a.post.PostedAt.After(offers[best].at) && t.agrees(a):
			return offers[best].accepted(fact.AndAgreed, who.Login)
		case t.accounts.IsBot(who):
		case a.words().AsksAQuestion():
			questioned = true
		default:
			best, questioned = -1, false
		}
	}
	return outcome{}
}
