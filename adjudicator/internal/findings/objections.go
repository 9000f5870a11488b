package findings

import (
	"cmp"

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
		case t.accounts.IsAuthor(a.post.Author):
			commit := t.claimedCommit(a)
			standing.answer(commit, func(o objection) bool { return o.onlyAsks || commit != "" && t.isStillLater(commit, o) })
			claimed, decided, replied = cmp.Or(commit, claimed), decided || a.status != "", true
		case !f.isFinder(a.post.Author) && !t.accounts.IsMaintainer(a.post.Author):
		case a.status == schema.FindingDisputed && a.void == fact.None, a.status == "" && a.isOwnWord() && a.words().DeniesFix():
			standing.add(writer, objection{answer: a, claimed: claimed})
		case a.status != "":
		case a.isOwnWord() && a.words().Agrees():
			delete(standing.by, writer)
		case !f.finder.IsPerson() || !f.isFinder(a.post.Author) || standing.by[writer].post != nil && !standing.by[writer].onlyAsks:
		case resolvedByAuthor && replied && (!a.isOwnWord() || a.words().OpensWithNo() || a.words().AsksAQuestion()):
			standing.add(writer, objection{a, claimed, !decided && a.isOwnWord() && !a.words().OpensWithNo()})
		case f.Thread != schema.ThreadResolved && decided && (!a.isOwnWord() || !a.words().IsContent()):
			standing.add(writer, objection{answer: a, claimed: claimed})
		}
	}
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

// claimedCommit is the commit of the pull request that an answer names as the fix, where that claim counts.
func (t *triage) claimedCommit(a answer) string {
	if a.status != schema.FindingFixed || a.void != fact.None {
		return ""
	}
	return cmp.Or(t.then.Commits.Resolve(a.argument), a.argument)
}

// isStillLater reports whether a claim names a later commit than the one that was objected to. A mere rebase makes none.
func (t *triage) isStillLater(commit string, o objection) bool {
	commits := t.then.Commits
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
		case a.isOwnWord() && words.Withdraws():
			o = becomes(schema.FindingResolved, fact.Of(fact.ReviewerWithdrew))
		case o.status != "" && (!a.isOwnWord() || words.Asks() || words.DeniesFix()):
			o = outcome{}
		}
	}
	return o
}
