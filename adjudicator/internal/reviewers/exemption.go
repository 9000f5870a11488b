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
		byAnother := func(commit schema.Commit) bool { return !accounts.IsAuthor(then.Identify(commit.Author)) }
		if then.IsComplete(schema.SurfaceCommits) && then.Commits.Has(then.Head) && !slices.ContainsFunc(then.Snapshot.Commits, byAnother) {
			return fact.About(fact.ExemptAuthor, then.Author.Login), nil
		}
		caveats = append(caveats, fact.Of(fact.CommitsNotAllAuthors))
	}
	if len(p.Exempt.Paths) > 0 && policy.Globs(p.Exempt.Paths).MatchAll(then.ChangedPaths()) {
		exempt = fact.Fact{Kind: fact.ExemptPaths, Names: p.Exempt.Paths}
	}
	return exempt, caveats
}
