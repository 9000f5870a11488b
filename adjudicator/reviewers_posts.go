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
		if r == nil {
			continue
		}
		switch e := &r.evidence; post.Kind {
		case dialect.Review:
			if ro.byReview[post] = r; !isReply(post) {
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
		if r := ro.owner(&dialect.Post{Kind: dialect.Reaction, Author: actor}); r != nil {
			r.requested = true
		}
	}
}

// isReply knows the empty review that GitHub makes for each reply in a thread.
func isReply(review *dialect.Post) bool {
	return review.State == schema.ReviewCommented && review.IsEmpty() && len(review.Threads) == 0
}

// owner finds whose evidence a post is. It is nil for a post that is nothing.
func (ro *roster) owner(post *dialect.Post) *reviewer {
	if post.State == schema.ReviewCommented && post.IsEmpty() && len(post.Threads) > 0 && !dialect.IsDeleted(post.Author) {
		return ro.owner(post.Threads[0]) // an empty review is only the envelope of its threads
	}
	r, cameWithReview := ro.byReview[post.Review]
	if cameWithReview && dialect.IsDeleted(post.Author) && r.bot == nil {
		return r
	}
	bot := dialect.Claimant(post)
	if cameWithReview && r.bot != nil && r.bot.Claims != nil && dialect.SameAccount(post.Author, post.Review.Author) {
		bot = cmp.Or(bot, r.bot)
	}
	if bot != nil && len(bot.Logins) == 0 {
		return ro.claimedByForm(bot, post)
	}
	if bot = cmp.Or(bot, ro.sharedLoginBot(post)); bot != nil && bot.Shared {
		return ro.builtIn(bot) // also where the coding agent of the same login is the author
	}
	if ro.isAuthor(post.Author) {
		return ro.theAuthor(post.Author)
	}
	if r := ro.named(post); r != nil {
		return r
	}
	switch bot = dialect.BotOf(post.Author); {
	case bot == nil:
	case !bot.Shared:
		return ro.builtIn(bot)
	case post.Kind != dialect.Thread && post.State != schema.ReviewChangesRequested && ro.byKey[accountKey(post.Author)] == nil:
		return nil // a coding agent's talk, which counts only where it objects
	}
	return ro.unlisted(post)
}

func (ro *roster) sharedLoginBot(post *dialect.Post) *dialect.Bot {
	bot := dialect.BotOf(post.Author)
	if bot != nil && bot.Shared && post.Kind != dialect.Reaction && (bot.Claims(post) || ro.rules.entryOf(bot).matches(post)) {
		return bot
	}
	return nil
}

// claimedByForm gives a post to a reviewer that runs under any login, and says how far its account is trusted.
func (ro *roster) claimedByForm(bot *dialect.Bot, post *dialect.Post) *reviewer {
	login := ""
	if e := ro.rules.entryOf(bot); e != nil {
		login = e.Login
	}
	access := ro.access.of(post)
	switch {
	case ro.isAuthor(post.Author):
		post.Doubt = dialect.Untrusted
	case ro.access.isNamed(post.Author, login):
	case !ro.isBot(post.Author) && access == accessLacking:
		return nil
	case login != "", !ro.isBot(post.Author) && (access != accessGranted || dialect.IsDeleted(post.Author) || ro.pr.Author == nil):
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

// named finds the policy's entry for the account of a post. Of several, it prefers one whose patterns fit.
func (ro *roster) named(post *dialect.Post) *reviewer {
	var found *reviewer
	for _, e := range ro.rules.entries {
		if !ro.access.isNamed(post.Author, e.login()) {
			continue
		}
		r := ro.byEntry[e]
		if e.matches(post) || ro.byReview[post.Review] == r {
			found = r
			break
		}
		borrowed := e.bot != nil && e.bot.Claims != nil && (e.bot.Shared || !e.bot.HasLogin(e.Login))
		if found == nil && (!borrowed || e.bot.Claims(post)) {
			found = r
		}
	}
	if found != nil && found.account == nil {
		if found.account = post.Author; found.bot == nil && found.entry.Login == "" && !found.entry.isOwn() {
			found.name = post.Author.Login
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
		key, kind = dialect.BareLogin(key)+"[bot]", schema.KindOtherBot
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
