package findings

import (
	"cmp"
	"slices"
	"time"

	"adjudicate/adjudicator/internal/account"
	"adjudicate/adjudicator/internal/fact"
	"adjudicate/adjudicator/internal/order"
	"adjudicate/adjudicator/internal/policy"
	"adjudicate/adjudicator/internal/timeline"
	"adjudicate/schema"
)

// outcome is what one thing that happened makes of a finding.
type outcome struct {
	status  schema.FindingStatus
	because []fact.Fact

	original      string
	onAuthorsWord bool
	byResolving   bool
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
	case o.onAuthorsWord:
		return 5
	}
	return 6
}

// triage holds what people have said of the findings outside their threads.
type triage struct {
	then     *timeline.Timeline
	policy   *policy.Policy
	accounts *account.Directory
	// acks is by the id of the finding.
	acks map[string][]ack
	// toldToResolve holds when the author last told a bot to resolve its threads, by the mention.
	toldToResolve map[string]time.Time
}

func newTriage(then *timeline.Timeline, p *policy.Policy, accounts *account.Directory) *triage {
	t := &triage{then: then, policy: p, accounts: accounts, toldToResolve: map[string]time.Time{}}
	t.acks = t.findAcks()
	for _, post := range slices.Concat(then.Comments, then.Reviews) {
		for _, mention := range t.tellsToResolve(post) {
			t.toldToResolve[mention] = order.Latest(t.toldToResolve[mention], post.WrittenAt)
		}
	}
	return t
}

// settle gives a finding the status of the weightiest thing that happened to it, and of equals the last.
func (t *triage) settle(f *Finding) {
	best := outcome{}
	consider := func(o outcome) {
		if o.weight() >= best.weight() {
			best = o
		}
	}
	consider(t.byResolving(f))
	consider(t.byThumbsDown(f))
	consider(byApproval(f))
	for _, answer := range f.answers(t.acks[f.ID]) {
		consider(t.byAnswer(f, answer))
		if post := answer.post; t.accounts.IsAuthor(post.Author) {
			f.Response = &schema.Response{By: post.Author.Login, At: post.PostedAt.UTC(), Text: post.Body, URL: post.URL}
		}
	}
	consider(byReviewer(f))
	f.Status, f.Because = cmp.Or(best.status, schema.FindingOpen), best.because
	f.original, f.OnAuthorsWord, f.ByResolving = best.original, best.onAuthorsWord, best.byResolving
}

func byReviewer(f *Finding) outcome {
	source := f.Source
	switch {
	case source.Settled == "":
		return outcome{}
	case source.Settled != schema.FindingFixed:
		return becomes(source.Settled, fact.Of(fact.ReviewerWithdrew))
	case source.RepeatedIn != nil && !source.SettledIn.WrittenAt.After(source.RepeatedIn.PostedAt):
		return becomes(schema.FindingOpen, fact.Of(fact.RaisedAgain))
	}
	return becomes(schema.FindingFixed, fact.Of(fact.ReviewerMarkedAddressed))
}

func byApproval(f *Finding) outcome {
	thread, last := f.Source.Post, f.finder.LastApproval
	if !f.finder.IsPerson() || thread.Kind != timeline.Thread || last == nil {
		return outcome{}
	}
	if last == thread.Review || !last.PostedAt.Before(thread.PostedAt) {
		return becomes(schema.FindingResolved, fact.Of(fact.ReviewerApproved))
	}
	return outcome{}
}

// authorsFix is a fix that only the author vouches for.
func (t *triage) authorsFix(because ...fact.Fact) outcome {
	if t.policy.RecheckFixes {
		return becomes(schema.FindingAuthorResolved, append(because, fact.Of(fact.ButNeedsRecheck))...)
	}
	return outcome{status: schema.FindingFixed, because: because, onAuthorsWord: true}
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
