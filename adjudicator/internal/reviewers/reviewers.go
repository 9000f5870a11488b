// Package reviewers finds who reviews a pull request, which posts and checks are theirs, and what those say.
package reviewers

import (
	"fmt"
	"slices"

	"adjudicate/adjudicator/internal/account"
	"adjudicate/adjudicator/internal/fact"
	"adjudicate/adjudicator/internal/policy"
	"adjudicate/adjudicator/internal/reading"
	"adjudicate/adjudicator/internal/timeline"
	"adjudicate/schema"
)

// Reviewer is one reviewer with its evidence, and the reading of that.
type Reviewer struct {
	Name    string
	Kind    schema.ReviewerKind
	Bot     *reading.Bot
	Account *account.Account
	// Access is granted for all but a person, whose access is looked up once they have reviewed.
	Access account.Access
	// Entry is never nil. For a reviewer that the policy does not name it is empty, and Listed is false.
	Entry                       *policy.Entry
	Listed, Required, Requested bool
	// OutsidePaths is true where it is certain that no changed file is among the paths of its entry.
	OutsidePaths bool
	// Authorship is that of a person, for the head.
	Authorship Authorship
	// Merged is true for the person who merged the pull request.
	Merged bool
	// Attested is the attestation that stands in for it, if any.
	Attested *schema.Attestation

	Evidence reading.Evidence
	Reading  *reading.Reading
	Caveats  []fact.Fact

	inAttestation bool
}

// Found is who reviews a pull request.
type Found struct {
	Reviewers []*Reviewer
	// Others are no reviewers, although they may have opened threads: the author, and those that the policy ignores.
	Others []*Reviewer
	// Checks holds the attempts that count and are no reviewer's own.
	Checks []*timeline.Post
	// Exempt says why no review is needed, where none is.
	Exempt  fact.Fact
	Caveats []fact.Fact
}

// Find sorts the posts and checks by reviewer, and reads them.
func Find(then *timeline.Timeline, p *policy.Policy, accounts *account.Directory) Found {
	s := sortEvidence(then, p, accounts)
	found := Found{Checks: s.ordinaryChecks}
	found.Exempt, found.Caveats = exemption(then, p, accounts)
	for _, r := range s.all {
		r.Reading = s.read(r)
	}
	found.Caveats = append(found.Caveats, s.attest()...)
	for _, r := range s.all {
		switch {
		case r == s.author, r.Entry.Ignore:
			found.Others = append(found.Others, r)
		case r.Listed && !r.LeftTrace() && r.Attested == nil && s.isListedAuthor(r):
			found.Caveats = append(found.Caveats, fact.About(fact.AuthorIsListed, r.Name))
		case r.onlyWelcomes():
		case r.Listed || r.Requested || r.inAttestation || r.LeftTrace() || s.lostItsComment(r):
			r.OutsidePaths = len(r.Entry.Paths) > 0 && policy.Globs(r.Entry.Paths).MatchNone(then.ChangedPaths())
			r.Required = s.isExpected(r) && found.Exempt.IsNone() && !r.OutsidePaths
			r.Access = s.accessOf(r)
			r.Name = s.distinctName(r)
			if r.IsPerson() {
				r.Authorship = AuthorshipAt(then, p.Independence, r.Account, then.Head)
				r.Merged = then.Rewound && r.Account.Is(then.Identify(then.PullRequest.MergedBy))
			}
			found.Reviewers, found.Checks = append(found.Reviewers, r), append(found.Checks, alsoOrdinary(r)...)
		}
	}
	return found
}

func (s *sorter) read(r *Reviewer) *reading.Reading {
	switch {
	case r.Entry.Ignore && r.Bot == nil, r.Kind == schema.KindPerson:
		return reading.ReadPerson(&r.Evidence, r != s.author && !r.Entry.Ignore && s.accounts.IsMaintainer(r.Account) && !s.accounts.MayBeAuthor(r.Account))
	case r.Bot != nil:
		return r.Bot.Read(&r.Evidence)
	case r.Kind == schema.KindOwn:
		return reading.ReadOwn(&r.Evidence)
	}
	return reading.ReadOtherBot(&r.Evidence, r.Listed)
}

// LeftTrace reports whether a reviewer did anything on the pull request that bears on a review.
// A comment counts only where it says something, and not from a bot that nobody has called a reviewer.
func (r *Reviewer) LeftTrace() bool {
	e := &r.Evidence
	isKnown := r.Bot != nil || r.Listed || r.inAttestation || r.IsPerson()
	return len(e.Reviews)+len(e.Threads)+len(e.Checks) > 0 || isKnown && !r.Reading.IsEmpty()
}

// onlyWelcomes holds for the account of all workflows where it has only left a message in the form of a review.
func (r *Reviewer) onlyWelcomes() bool {
	isUnlisted := r.Kind == schema.KindOtherBot && !r.Listed && !r.Requested && !r.inAttestation
	return isUnlisted && r.Account.IsActions() && r.Reading.IsEmpty() && len(r.Evidence.Threads)+len(r.Evidence.Checks) == 0 &&
		reading.LastVerdict(r.Evidence.Reviews) == nil
}

// IsPerson reports whether the reviewer is a person's account.
func (r *Reviewer) IsPerson() bool { return r.Kind == schema.KindPerson }

// HasCheck reports whether the reviewer is known to report in a check.
func (r *Reviewer) HasCheck() bool {
	return r.Entry.Check != "" || r.Bot != nil && r.Bot.Check != "" || len(r.Evidence.Checks) > 0
}

// lostItsComment keeps a built-in reviewer from vanishing with its comment. Under a shared login the comment may have been another product's.
func (s *sorter) lostItsComment(r *Reviewer) bool {
	return r.Bot != nil && !r.Bot.Shared && s.then.LostComments[account.BuiltInKey(r.Bot.Name)] && s.then.Author.BuiltInName() != r.Bot.Name
}

func (s *sorter) isExpected(r *Reviewer) bool {
	byDefault := r.Bot != nil && !r.Bot.OnlyIfListed && !r.Listed && !s.policy.HasList
	return r.Entry.IsRequired || r.inAttestation || byDefault
}

func (s *sorter) accessOf(r *Reviewer) account.Access {
	posts := slices.Concat(r.Evidence.Reviews, r.Evidence.Threads)
	for _, marker := range r.Reading.Markers {
		posts = append(posts, marker.Post)
	}
	if !r.IsPerson() || len(posts) == 0 {
		return account.Granted
	}
	access := s.accounts.AccessOf(posts[0].Author, posts[0].ID)
	if access == account.Granted && posts[0].Author.IsDeleted() {
		return account.Unknown
	}
	return access
}

// isListedAuthor holds for no reviewer that only borrows the author's account, such as a workflow.
func (s *sorter) isListedAuthor(r *Reviewer) bool {
	if r.Bot != nil {
		return s.openedBy(r.Bot)
	}
	return !r.Entry.IsOwn() && s.accounts.IsNamed(s.then.Author, r.Entry.Account())
}

// openedBy reports whether a built-in reviewer is the author. Where a coding agent has the same login, the agent is.
func (s *sorter) openedBy(bot *reading.Bot) bool {
	return !bot.Shared && bot.Alias == "" && s.then.Author.BuiltInName() == bot.Name
}

// distinctName keeps a person from passing for a bot or for another deleted account, in the output and the ledger.
func (s *sorter) distinctName(r *Reviewer) string {
	if r.IsPerson() {
		bare := account.BareLogin(r.Name)
		bot := s.policy.Bots.Named(bare)
		if bot != nil && bot.Name == bare || bot == nil && !r.Listed && s.policy.UsesName(bare) {
			return r.Name + " (user)"
		}
	}
	if r.Kind == schema.KindOtherBot && !r.Listed && !account.IsBotLogin(r.Name) {
		// An app and a user can have one login. The app takes the suffix, which moves no finding's id.
		user := s.byKey[s.then.Identify(&schema.Actor{Login: r.Name, Type: schema.ActorUser}).Key()]
		if user != nil && user.IsPerson() {
			return r.Name + "[bot]"
		}
	}
	if r.Name == account.Ghost {
		s.ghosts++
		if s.ghosts > 1 {
			return fmt.Sprintf("%s (%d)", r.Name, s.ghosts)
		}
	}
	return r.Name
}
