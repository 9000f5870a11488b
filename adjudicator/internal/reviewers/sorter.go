package reviewers

import (
	"cmp"
	"strings"

	"adjudicate/adjudicator/internal/account"
	"adjudicate/adjudicator/internal/policy"
	"adjudicate/adjudicator/internal/reading"
	"adjudicate/adjudicator/internal/timeline"
	"adjudicate/schema"
)

// sorter sorts posts and checks by the account or the built-in reviewer that they belong to.
type sorter struct {
	then     *timeline.Timeline
	policy   *policy.Policy
	accounts *account.Directory
	commits  []string
	installs map[install]bool

	all            []*Reviewer
	ordinaryChecks []*timeline.Post

	byEntry  map[*policy.Entry]*Reviewer
	byBot    map[*reading.Bot]*Reviewer
	byKey    map[account.Key]*Reviewer
	byID     map[int64]*Reviewer
	byReview map[*timeline.Post]*Reviewer
	author   *Reviewer
	ghosts   int
	// untrusted holds the posts that have a reviewer's form, from an account that may not speak for it.
	untrusted map[*timeline.Post]bool
	// nobody stands for a built-in reviewer that has not been found so far.
	nobody *Reviewer
}

func sortEvidence(then *timeline.Timeline, p *policy.Policy, accounts *account.Directory) *sorter {
	s := &sorter{
		then: then, policy: p, accounts: accounts,
		byEntry: map[*policy.Entry]*Reviewer{}, byBot: map[*reading.Bot]*Reviewer{}, byKey: map[account.Key]*Reviewer{},
		byID: map[int64]*Reviewer{}, byReview: map[*timeline.Post]*Reviewer{}, untrusted: map[*timeline.Post]bool{},
		nobody: &Reviewer{Entry: &policy.Entry{}},
	}
	s.commits, s.installs = then.UnbrokenCommits(), s.findInstalls()
	for _, e := range p.Entries {
		s.addListed(e)
	}
	s.sortPosts()
	s.sortChecks()
	return s
}

func (s *sorter) add(r *Reviewer) *Reviewer {
	pr := s.then.PullRequest
	r.Entry = cmp.Or(r.Entry, s.nobody.Entry)
	r.Evidence = reading.Evidence{
		Repo: pr.Repo, Number: pr.Number, Head: s.then.Head, HeadPushedAt: pr.HeadPushedAt, AllChecks: s.then.Checks,
		Commits: s.commits, HasAllThreads: s.then.IsComplete(schema.SurfaceThreads), Workflows: &s.then.Workflows,
		Marker: r.Entry.MarkerPattern, Refusal: r.Entry.RefusalPattern, Reject: r.Entry.RejectPattern, Rows: r.Entry.Rows,
		LoginGiven: r.Entry.Login != "",
	}
	if !s.then.Author.IsDeleted() { // else the author could approve in a comment unnoticed
		r.Evidence.ApprovalComment = s.policy.ApprovalPattern
	}
	if r.Bot != nil {
		r.Kind, s.byBot[r.Bot] = schema.KindBuiltIn, r
	}
	s.all = append(s.all, r)
	return r
}

func (s *sorter) addListed(e *policy.Entry) {
	r := &Reviewer{Name: strings.TrimPrefix(e.Name, "@"), Kind: schema.KindPerson, Bot: e.Bot, Entry: e, Listed: true}
	if e.IsOwn() {
		r.Kind = schema.KindOwn
	} else if e.Bot == nil && s.accounts.MeansBot(e.Account()) {
		r.Kind = schema.KindOtherBot
	}
	s.byEntry[e] = s.add(r)
}

func (s *sorter) builtIn(bot *reading.Bot) *Reviewer {
	if r := s.byBot[bot]; r != nil {
		return r
	}
	return s.add(&Reviewer{Name: bot.Name, Bot: bot})
}

func (s *sorter) theAuthor(who *account.Account) *Reviewer {
	if s.author == nil {
		s.author = s.add(&Reviewer{Name: who.Login, Kind: schema.KindPerson, Account: who})
	}
	return s.author
}

func (s *sorter) unlisted(post *timeline.Post) *Reviewer {
	who := post.Author
	if who.IsDeleted() {
		if post.Kind != timeline.Review && post.Kind != timeline.Thread {
			return nil
		}
		return s.add(&Reviewer{Name: account.Ghost, Kind: schema.KindPerson})
	}
	key, kind := who.Key(), schema.KindPerson
	if s.accounts.IsBot(who) {
		key, kind = s.then.Identify(&schema.Actor{Login: who.Login, ID: who.ID, Type: schema.ActorBot}).Key(), schema.KindOtherBot
	}
	r := cmp.Or(s.byID[who.ID], s.byKey[key])
	if r == nil {
		r = s.add(&Reviewer{Name: who.Login, Kind: kind, Account: who})
	}
	s.byKey[key] = r
	if who.ID != 0 {
		s.byID[who.ID] = r
	}
	return r
}
