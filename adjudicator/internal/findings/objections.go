package findings

import (
	"cmp"
	"maps"

	"adjudicate/adjudicator/internal/account"
	"adjudicate/adjudicator/internal/fact"
	"adjudicate/adjudicator/internal/markup"
	"adjudicate/adjudicator/internal/timeline"
	"adjudicate/schema"
)

// objection is a reply that stands against what the author said of a finding.
type objection struct {
	answer
	// claimed is the last commit that the author had named before it, and else the finding's.
	claimed string
	// onlyAsks is true for a question that followed no decision of the author's, so that any reply answers it.
	onlyAsks bool
	// denies is true where it says that the finding is not fixed. early is true where it does so before any word of the author's.
	denies, early bool
}

// objections are those that stand, by who wrote them.
type objections struct {
	by map[account.Key]objection
	// writers has one entry for each objection so far. tried says how many of them have met an answer that names a commit, or none.
	writers []account.Key
	tried   map[string]int
}

func (all *objections) add(writer account.Key, o objection) {
	all.by[writer], all.writers = o, append(all.writers, writer)
}

// answer drops the objections that an answer ends. One that has outlasted the same claim before is not tried again.
func (all *objections) answer(commit string, ends func(objection) bool) {
	for _, writer := range all.writers[all.tried[commit]:] {
		if o, stands := all.by[writer]; stands && ends(o) {
			delete(all.by, writer)
		}
	}
	all.tried[commit] = len(all.writers)
}

// standingObjection goes through the talk on a finding in the order in which it was posted, so that an edit ends no objection.
func (t *triage) standingObjection(f *Finding, answers []answer, resolvedByAuthor bool) *answer {
	standing := objections{by: map[account.Key]objection{}, tried: map[string]int{}}
	claimed, decided, replied := f.Commit, false, false
	for _, a := range answers {
		writer := t.accounts.Key(a.post.Author, a.post.ID)
		switch {
		case t.accounts.IsAuthor(a.post.Author), t.mayAnswer(f, a.post.Author) && !t.denies(f, a, replied):
			commit := t.claimedCommit(a)
			standing.answer(commit, func(o objection) bool { return o.onlyAsks || commit != "" && t.isStillLater(f, commit, o) })
			if !decided && a.status != "" && a.status != schema.FindingFixed {
				maps.DeleteFunc(standing.by, func(_ account.Key, o objection) bool { return o.early })
			}
			claimed, decided, replied = cmp.Or(commit, claimed), decided || a.status != "", true
		case !f.isFinder(a.post.Author) && !t.accounts.IsMaintainer(a.post.Author):
		case t.denies(f, a, replied):
			// A bot speaks when spoken to, so the author's word before its denial may have been deleted.
			early := a.status == "" && !replied && !resolvedByAuthor && !t.accounts.IsBot(a.post.Author)
			standing.add(writer, objection{answer: a, claimed: claimed, denies: true, early: early})
		case a.status != "" && a.void == fact.None:
		case t.agrees(a):
			delete(standing.by, writer)
		case !f.finder.IsPerson() || !f.isFinder(a.post.Author) || standing.by[writer].post != nil && !standing.by[writer].onlyAsks:
		case resolvedByAuthor && (replied || t.followsLaterWork(f, a)) && (!a.post.IsOwnWord() || a.words().OpensWithNo() || a.words().AsksAQuestion()):
			standing.add(writer, objection{answer: a, claimed: claimed, onlyAsks: !decided && a.post.IsOwnWord() && !a.words().OpensWithNo()})
		case f.Thread != schema.ThreadResolved && decided && (!a.post.IsOwnWord() || !a.words().IsContent()):
			standing.add(writer, objection{answer: a, claimed: claimed})
		}
	}
	return t.lastWithoutApproval(f, standing)
}

// lastWithoutApproval gives the last objection whose writer has not approved since.
func (t *triage) lastWithoutApproval(f *Finding, standing objections) *answer {
	var last *answer
	for writer, o := range standing.by {
		objector := t.reviewers[writer]
		if f.isFinder(o.post.Author) {
			objector = f.finder
		}
		hasApproved := objector != nil && objector.ApprovedAfter(o.post.PostedAt)
		if !hasApproved && (last == nil || timeline.OldestFirst(last.post, o.post) < 0) {
			last = &o.answer
		}
	}
	return last
}

// denies reports whether a reply disputes the finding's fate or denies its fix. Only the finder's disagreement is sure to be with the author.
func (t *triage) denies(f *Finding, a answer, authorReplied bool) bool {
	if a.status != "" || !a.post.IsOwnWord() {
		return a.status == schema.FindingDisputed && a.void == fact.None
	}
	words := a.words()
	return words.DeniesFix() || authorReplied && f.isFinder(a.post.Author) && words.Disagrees()
}

// claimedCommit is the commit of the pull request that an answer names as the fix, where that claim counts.
func (t *triage) claimedCommit(a answer) string {
	if a.status != schema.FindingFixed || a.void != fact.None {
		return ""
	}
	return cmp.Or(t.then.Commits.Resolve(a.argument), a.argument)
}

// isStillLater reports whether a claim names a later commit than the one that was objected to. A mere rebase makes none.
func (t *triage) isStillLater(f *Finding, commit string, o objection) bool {
	commits, pushedAt := t.then.Commits, t.then.PullRequest.HeadPushedAt
	// A denial that followed no claim was about all that had been pushed by then.
	if o.denies && o.claimed == f.Commit && !pushedAt.IsZero() && pushedAt.Before(o.post.PostedAt) {
		return false
	}
	if commits.SameChange(commit, o.claimed) || commits.SameChange(t.then.Head, o.claimed) {
		return false
	}
	// A claim that counts although its commit is gone was rewritten after it was made.
	return t.then.IsLaterCommit(commit, o.claimed, o.post.PostedAt) || !commits.Has(commit)
}

func (f *Finding) isFinder(who *account.Account) bool {
	return who.Is(f.Source.Post.Author)
}

// byObjection is what an objection makes of a finding that nobody but the author has settled.
func byObjection(o *answer) outcome {
	status := schema.FindingOpen
	if o.status == schema.FindingDisputed {
		status = schema.FindingDisputed
	}
	return becomes(status, fact.Fact{Kind: fact.Objected, Name: o.post.Author.Name(), Words: markup.Clip(o.post.Quote(), longestTitle)})
}

// byWithdrawal is for a finder that takes its finding back in words, and asks for nothing afterwards.
func byWithdrawal(f *Finding) outcome {
	var o outcome
	for _, reply := range f.Source.Post.OwnReplies {
		a := answer{post: reply}
		words := a.words()
		switch {
		case a.post.IsOwnWord() && words.Withdraws():
			o = becomes(schema.FindingResolved, fact.Of(fact.ReviewerWithdrew))
		case o.status != "" && (!a.post.IsOwnWord() || words.Asks() || words.DeniesFix()):
			o = outcome{}
		}
	}
	return o
}
