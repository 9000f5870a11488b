package reviewers

import (
	"cmp"
	"slices"

	"adjudicate/adjudicator/internal/account"
	"adjudicate/adjudicator/internal/policy"
	"adjudicate/adjudicator/internal/reading"
	"adjudicate/adjudicator/internal/timeline"
	"adjudicate/schema"
)

func (s *sorter) sortPosts() {
	then := s.then
	for _, post := range slices.Concat(then.Reviews, then.Comments, then.Threads, then.Reactions) {
		r := s.owner(post)
		if post.Kind == timeline.Review {
			s.byReview[post] = r
		}
		if r == nil {
			continue
		}
		switch e := &r.Evidence; post.Kind {
		case timeline.Review:
			if !isReply(post) {
				e.Reviews = append(e.Reviews, post)
			}
		case timeline.Thread:
			e.Threads = append(e.Threads, post)
		case timeline.Reaction:
			e.Reactions = append(e.Reactions, post)
		default:
			e.Comments = append(e.Comments, post)
		}
	}
	for _, bot := range s.policy.Bots {
		if r := s.byBot[bot]; r != nil && len(s.untrusted) > 0 {
			r.Evidence = withUntrusted(r.Evidence, s.untrusted)
		}
		if then.LostComments[account.BuiltInKey(bot.Name)] {
			s.builtIn(bot)
		}
		if description := then.DescriptionBy(bot.Name, bot.InDescription); description != nil {
			s.builtIn(bot).Evidence.Description = description
		}
	}
	for _, who := range then.Requests {
		if r := s.asked(who); r != nil {
			r.Requested = true
		}
	}
}

// withUntrusted copies a reviewer's posts, so that the untrusted ones can be marked without changing the timeline.
func withUntrusted(e reading.Evidence, untrusted map[*timeline.Post]bool) reading.Evidence {
	copies := map[*timeline.Post]*timeline.Post{}
	for _, post := range slices.Concat(e.Reviews, e.Comments, e.Threads) {
		copies[post] = new(*post)
	}
	copied := func(posts []*timeline.Post) []*timeline.Post {
		var list []*timeline.Post
		for _, post := range posts {
			list = append(list, cmp.Or(copies[post], post))
		}
		return list
	}
	for original, post := range copies {
		post.Review, post.Threads = cmp.Or(copies[post.Review], post.Review), copied(post.Threads)
		if untrusted[original] {
			post.Doubt = timeline.Untrusted
		}
	}
	e.Reviews, e.Comments, e.Threads = copied(e.Reviews), copied(e.Comments), copied(e.Threads)
	return e
}

// asked finds the reviewer that a request is for. Only the reviewer behind a shared login can be asked for a review.
func (s *sorter) asked(who *account.Account) *Reviewer {
	if bot := s.policy.Bots.Of(who); bot != nil && bot.Shared {
		return s.builtIn(bot)
	}
	return s.byAccount(&timeline.Post{Kind: timeline.Reaction, Author: who})
}

// isReply knows the empty review that GitHub makes for each reply in a thread.
func isReply(review *timeline.Post) bool { return isBare(review) && len(review.Threads) == 0 }

// isBare reports whether a review says nothing by itself.
func isBare(review *timeline.Post) bool {
	return review.State == schema.ReviewCommented && review.IsEmpty()
}

// owner finds whose evidence a post is. It is nil for a post that is nothing.
func (s *sorter) owner(post *timeline.Post) *Reviewer {
	deleted := post.Author.IsDeleted()
	if isBare(post) && len(post.Threads) > 0 && !deleted {
		return s.owner(post.Threads[0]) // an empty review is only the envelope of its threads
	}
	r, cameWithReview := s.byReview[post.Review]
	bot := s.claimant(post)
	switch {
	case !cameWithReview:
	case r == nil && !s.accounts.IsBot(post.Author):
		return nil // its review is nothing
	case r == nil:
	case deleted && r.Bot == nil:
		return r
	case r.Bot != nil && r.Bot.KnownByForm() && post.Author.Is(post.Review.Author):
		bot = cmp.Or(bot, r.Bot)
	}
	if bot != nil && len(bot.Logins) == 0 {
		return s.claimedByForm(bot, post)
	}
	bot = cmp.Or(bot, s.sharedLoginBot(post))
	if bot != nil && bot.Shared {
		return s.builtIn(bot) // also where the coding agent of the same login is the author
	}
	return s.byAccount(post)
}

// byAccount finds the owner of a post that no reviewer claims by its form.
func (s *sorter) byAccount(post *timeline.Post) *Reviewer {
	bot := s.policy.Bots.Of(post.Author)
	hasOwnLogin := bot != nil && !bot.Shared
	if s.accounts.IsAuthor(post.Author) && (!hasOwnLogin || s.openedBy(bot)) {
		return s.theAuthor(post.Author)
	}
	listed := s.listed(post)
	switch {
	case listed != nil:
		return listed
	case hasOwnLogin:
		return s.builtIn(bot)
	case bot != nil && !canObject(post) && s.byKey[post.Author.Key()] == nil:
		return nil // a coding agent's talk, which counts only where it objects
	}
	return s.unlisted(post)
}

func canObject(post *timeline.Post) bool {
	return post.Kind == timeline.Thread || post.State == schema.ReviewChangesRequested
}

func (s *sorter) sharedLoginBot(post *timeline.Post) *reading.Bot {
	bot := s.policy.Bots.Of(post.Author)
	if bot != nil && bot.Shared && post.Kind != timeline.Reaction && (bot.Claims(post) || s.policy.OfBot(bot).Matches(post)) {
		return bot
	}
	return nil
}

// claimedByForm gives a post to a reviewer that runs under any login, and records whether its account is trusted.
func (s *sorter) claimedByForm(bot *reading.Bot, post *timeline.Post) *Reviewer {
	login, byBot := s.policy.OfBot(bot).Login, s.accounts.IsBot(post.Author)
	trusted := false
	switch {
	case s.accounts.IsAuthor(post.Author):
	case s.accounts.IsNamed(post.Author, login):
		trusted = true
	case !byBot && s.accounts.AccessOf(post.Author, post.ID) == account.Lacking:
		return nil
	case login == "":
		trusted = byBot || s.accounts.IsMaintainer(post.Author) && !s.accounts.MayBeAuthor(post.Author)
	}
	if !trusted {
		s.untrusted[post] = true
	}
	return s.builtIn(bot)
}

// listed finds the reviewer that the policy names for the account of a post.
func (s *sorter) listed(post *timeline.Post) *Reviewer {
	r := s.byEntry[s.entryFor(post)]
	if r != nil && r.Account == nil {
		r.Account = s.accounts.Canonical(post.Author)
		if (r.Bot == nil || r.Entry.ByLogin) && r.Entry.Login == "" && !r.Entry.IsOwn() {
			r.Name = r.Account.Login
		}
	}
	return r
}

// entryFor prefers, of several entries with one login, one whose patterns fit the post.
func (s *sorter) entryFor(post *timeline.Post) *policy.Entry {
	who := s.accounts.Canonical(post.Author)
	if who == nil {
		return nil
	}
	var found *policy.Entry
	for _, e := range s.policy.WithLogin(who.Login) {
		switch {
		case !s.accounts.IsNamed(who, e.Account()):
		case s.byReview[post.Review] == s.byEntry[e] || e.Matches(post):
			return e
		case found == nil && (!e.BorrowsLogin() || e.Bot.Claims(post)):
			found = e
		}
	}
	return found
}
