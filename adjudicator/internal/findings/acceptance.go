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
func (t *triage) offers(answers []answer, resolved outcome) []offer {
	var offers []offer
	for _, a := range answers {
		if !t.accounts.MayBeAuthor(a.post.Author) || a.lapsed || !a.isOwnWord() {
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
			return becomes(schema.FindingResolved, resolved.because[0], fact.Of(fact.AndCommitted)).accepted(fact.AndApproved, v.name)
		}
	}
	return outcome{}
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
func (t *triage) byAgreement(f *Finding, answers []answer, offers []offer) outcome {
	byPost := map[*timeline.Post]int{}
	for i, o := range offers {
		byPost[o.post] = i
	}
	best := -1
	for _, a := range answers {
		who := a.post.Author
		if i, isOffer := byPost[a.post]; isOffer && (best < 0 || i < best) {
			best = i
		}
		hasSay := f.isFinder(who) && f.finder.Access != account.Lacking || t.accounts.IsMaintainer(who)
		if best < 0 || !hasSay || t.accounts.MayBeAuthor(who) {
			continue
		}
		if a.isOwnWord() && a.post.PostedAt.After(offers[best].at) && a.words().Agrees() {
			return offers[best].accepted(fact.AndAgreed, who.Login)
		}
		if !t.accounts.IsBot(who) {
			best = -1
		}
	}
	return outcome{}
}
