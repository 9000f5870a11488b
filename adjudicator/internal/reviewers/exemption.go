package reviewers

import (
	"slices"

	"adjudicate/adjudicator/internal/account"
	"adjudicate/adjudicator/internal/fact"
	"adjudicate/adjudicator/internal/policy"
	"adjudicate/adjudicator/internal/timeline"
	"adjudicate/schema"
)

// exemption says why a pull request needs no review, and why one by an exempt author needs it all the same.
func exemption(then *timeline.Timeline, p *policy.Policy, accounts *account.Directory) (exempt fact.Fact, caveats []fact.Fact) {
	if slices.ContainsFunc(p.Exempt.Authors, func(login string) bool { return accounts.IsNamed(then.Author, login) }) {
		ended := whyExemptionEnded(then)
		if ended.IsNone() {
			return exemptAuthor(then), nil
		}
		caveats = append(caveats, ended)
	}
	if policy.Globs(p.Exempt.Paths).MatchAll(then.ChangedPaths()) {
		exempt = fact.Fact{Kind: fact.ExemptPaths, Names: p.Exempt.Paths}
	}
	return exempt, caveats
}

func exemptAuthor(then *timeline.Timeline) fact.Fact {
	if slices.ContainsFunc(then.Commits.List, func(c timeline.Commit) bool { return !c.Author.Is(then.Author) }) {
		return fact.About(fact.ExemptAuthorUpdated, then.Author.Login)
	}
	return fact.About(fact.ExemptAuthor, then.Author.Login)
}

// whyExemptionEnded looks at pushes as well as commits, since anyone can put any name on a commit.
func whyExemptionEnded(then *timeline.Timeline) fact.Fact {
	byAnother := func(c timeline.Commit) bool {
		isPlainUpdate := c.IsMerge() && then.Commits.SameChange(c.Parents[0], c.SHA)
		return !c.Author.Is(then.Author) && !isPlainUpdate
	}
	if !then.IsComplete(schema.SurfaceCommits) || !then.Commits.Has(then.Head) || slices.ContainsFunc(then.Commits.List, byAnother) {
		return fact.Of(fact.CommitsNotAllAuthors)
	}
	for _, push := range slices.Backward(then.Pushes) {
		byAuthor := push.By.Is(then.Author)
		if byAuthor && push.Forced { // it replaced all that came before
			break
		}
		if !byAuthor && !then.Commits.SameChange(push.Before, push.After) {
			return fact.About(fact.AnotherPushed, push.By.Name())
		}
	}
	return fact.Fact{}
}
