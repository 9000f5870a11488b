package adjudicator

import (
	"cmp"
	"slices"

	"adjudicate/adjudicator/internal/dialect"
	"adjudicate/schema"
)

func (ro *roster) sortPosts() {
	for _, post := range slices.Concat(ro.reviews, ro.comments, ro.threads, ro.reactions) {
		r := ro.owner(post)
		if post.Kind == dialect.Review {
			ro.byReview[post] = r
		}
		if r == nil {
			continue
		}
		switch e := &r.evidence; post.Kind {
		case dialect.Review:
			if !isReply(post) {
				e.Reviews = append(e.Reviews, post)
			}
		case dialect.Thread:
			e.Threads = append(e.Threads, post)
		case dialect.Reaction:
			e.Reactions = append(e.Reactions, post)
		default:
			e.Comments = append(e.Comments, post)
		}
	}
	for _, bot := range dialect.Bots() {
		if description := ro.description(bot); description != nil {
			ro.builtIn(bot).evidence.Description = description
		}
	}
	for _, actor := range ro.requests {
		if r := ro.asked(actor); r != nil {
			r.requested = true
		}
	}
}

// asked finds the reviewer that a request is for. Only the reviewer behind a shared login can be asked for a review.
func (ro *roster) asked(actor *schema.Actor) *reviewer {
	if bot := dialect.BotOf(actor); bot != nil && bot.Shared {
		return ro.builtIn(bot)
	}
	return ro.byAccount(&dialect.Post{Kind: dialect.Reaction, Author: actor})
}

// isReply knows the empty review that GitHub makes for each reply in a thread.
func isReply(review *dialect.Post) bool { return isBare(review) && len(review.Threads) == 0 }

// isBare reports whether a review says nothing by itself.
func isBare(review *dialect.Post) bool {
	return review.State == schema.ReviewCommented && review.IsEmpty()
}

// owner finds whose evidence a post is. It is nil for a post that is nothing.
func (ro *roster) owner(post *dialect.Post) *reviewer {
	deleted := dialect.IsDeleted(post.Author)
	if isBare(post) && len(post.Threads) > 0 && !deleted {
		return ro.owner(post.Threads[0]) // an empty review is only the envelope of its threads
	}
	r, cameWithReview := ro.byReview[post.Review]
	bot := dialect.Claimant(post)
	switch {
	case !cameWithReview:
	case r == nil && !ro.isBot(post.Author):
		return nil // its review is nothing
	case r == nil:
	case deleted && r.bot == nil:
		return r
	case r.bot != nil && r.bot.Claims != nil && dialect.SameAccount(post.Author, post.Review.Author):
		bot = cmp.Or(bot, r.bot)
	}
	if bot != nil && len(bot.Logins) == 0 {
		return ro.claimedByForm(bot, post)
	}
	if bot = cmp.Or(bot, ro.sharedLoginBot(post)); bot != nil && bot.Shared {
		return ro.builtIn(bot) // also where the coding agent of the same login is the author
	}
	return ro.byAccount(post)
}

// byAccount finds the owner of a post that no reviewer claims by its form.
func (ro *roster) byAccount(post *dialect.Post) *reviewer {
	bot := dialect.BotOf(post.Author)
	hasOwnLogin := bot != nil && !bot.Shared
	if ro.isAuthor(post.Author) && (!hasOwnLogin || ro.openedBy(bot)) {
		return ro.theAuthor(post.Author)
	}
	switch r := ro.named(post); {
	case r != nil:
		return r
	case hasOwnLogin:
		return ro.builtIn(bot)
	case bot != nil && !canObject(post) && ro.byKey[accountKey(post.Author)] == nil:
		return nil // a coding agent's talk, which counts only where it objects
	}
	return ro.unlisted(post)
}

func canObject(post *dialect.Post) bool {
	return post.Kind == dialect.Thread || post.State == schema.ReviewChangesRequested
}

func (ro *roster) sharedLoginBot(post *dialect.Post) *dialect.Bot {
	bot := dialect.BotOf(post.Author)
	if bot != nil && bot.Shared && post.Kind != dialect.Reaction && (bot.Claims(post) || ro.rules.byBot[bot].matches(post)) {
		return bot
	}
	return nil
}

// claimedByForm gives a post to a reviewer that runs under any login, and says how far its account is trusted.
func (ro *roster) claimedByForm(bot *dialect.Bot, post *dialect.Post) *reviewer {
	login := cmp.Or(ro.rules.byBot[bot], ro.nobody.entry).Login
	trusted := false
	switch byBot := ro.isBot(post.Author); {
	case ro.isAuthor(post.Author):
	case ro.access.isNamed(post.Author, login):
		trusted = true
	case !byBot && ro.access.of(post) == accessLacking:
		return nil
	case login == "":
		trusted = byBot || ro.isMaintainer(post) && !ro.mayBeAuthor(post.Author)
	}
	if !trusted {
		post.Doubt = dialect.Untrusted
	}
	return ro.builtIn(bot)
}

func (ro *roster) theAuthor(actor *schema.Actor) *reviewer {
	if ro.author == nil {
		ro.author = ro.add(&reviewer{name: actor.Login, kind: schema.KindPerson, account: actor})
	}
	return ro.author
}

// named finds the reviewer that the policy names for the account of a post.
func (ro *roster) named(post *dialect.Post) *reviewer {
	r := ro.byEntry[ro.entryFor(post)]
	if r != nil && r.account == nil {
		r.account = ro.access.account(post.Author)
		if r.bot == nil && r.entry.Login == "" && !r.entry.isOwn() {
			r.name = r.account.Login
		}
	}
	return r
}

// entryFor prefers, of several entries with one login, one whose patterns fit the post.
func (ro *roster) entryFor(post *dialect.Post) *entry {
	account := ro.access.account(post.Author)
	if account == nil {
		return nil
	}
	var found *entry
	for _, e := range ro.rules.byLogin[dialect.BareLogin(account.Login)] {
		switch {
		case !ro.access.isNamed(account, e.login()):
		case ro.byReview[post.Review] == ro.byEntry[e] || e.matches(post):
			return e
		case found == nil && (!e.borrowsLogin() || e.bot.Claims(post)):
			found = e
		}
	}
	return found
}

func (ro *roster) unlisted(post *dialect.Post) *reviewer {
	if dialect.IsDeleted(post.Author) {
		if post.Kind != dialect.Review && post.Kind != dialect.Thread {
			return nil
		}
		return ro.add(&reviewer{name: "ghost", kind: schema.KindPerson})
	}
	key, kind := accountKey(post.Author), schema.KindPerson
	if ro.isBot(post.Author) {
		key, kind = accountKey(&schema.Actor{Login: post.Author.Login, ID: post.Author.ID, Type: schema.ActorBot}), schema.KindOtherBot
	}
	r := cmp.Or(ro.byID[post.Author.ID], ro.byKey[key])
	if r == nil {
		r = ro.add(&reviewer{name: post.Author.Login, kind: kind, account: post.Author})
	}
	if ro.byKey[key] = r; post.Author.ID != 0 {
		ro.byID[post.Author.ID] = r
	}
	return r
}
