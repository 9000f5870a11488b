package adjudicator

import (
	"slices"

	"adjudicate/adjudicator/internal/dialect"
	"adjudicate/schema"
)

func (t triage) byResolving(f *finding) outcome {
	post := f.source.Post
	if post.Kind != dialect.Thread || post.Thread.Resolved == nil || !*post.Thread.Resolved {
		return outcome{}
	}
	resolver := post.Thread.ResolvedBy
	var o outcome
	switch byItself := dialect.SameAccount(untyped(resolver), post.Author); {
	case t.isAuthor(resolver):
		o = t.resolvedByAuthor(f, "the author resolved its thread")
	case byItself && f.source.Settled != "":
		return outcome{} // its stamp decides
	case byItself && t.wasToldToResolve(post):
		o = t.resolvedByAuthor(f, "the reviewer resolved its thread on the author's command")
	case byItself:
		o = outcome{status: schema.FindingResolved, why: "the reviewer resolved its thread"}
	case t.isAnotherPerson(resolver):
		o = outcome{status: schema.FindingResolved, why: resolver.Login + " resolved its thread"}
	default:
		o = t.resolvedByAuthor(f, "its thread is resolved, perhaps by the author")
	}
	o.byResolving = o.status.Settled()
	return o
}

// untyped lets the login alone tell a bot, since GitHub types every resolver as a user.
func untyped(resolver *schema.Actor) *schema.Actor {
	if resolver == nil || resolver.Type != schema.ActorUser {
		return resolver
	}
	return &schema.Actor{Login: resolver.Login, ID: resolver.ID}
}

// isAnotherPerson reports whether a resolver is known to be a person who is not the author.
func (h *hearing) isAnotherPerson(resolver *schema.Actor) bool {
	return !dialect.IsDeleted(resolver) && !h.isBot(untyped(resolver)) && !h.mayBeAuthor(resolver)
}

func (h *hearing) resolvedByAuthor(f *finding, who string) outcome {
	outdated := f.source.Post.Thread.Outdated
	switch {
	case outdated && f.source.RepeatedIn == nil:
		return h.authorsFix(who + ", and its lines have changed")
	case h.rules.SelfTriage:
		return outcome{status: schema.FindingResolved, why: who}
	case outdated:
		return outcome{status: schema.FindingAuthorResolved, why: who + ", but it was raised again"}
	}
	return outcome{status: schema.FindingAuthorResolved, why: who + ", and its lines have not changed"}
}

// wasToldToResolve reports whether the author had a bot resolve its threads after it opened this one.
func (t triage) wasToldToResolve(thread *dialect.Post) bool {
	if !t.isBot(thread.Author) {
		return false
	}
	inThread := map[string]bool{}
	for _, reply := range thread.Replies {
		for _, mention := range t.tellsToResolve(reply) {
			inThread[mention] = true
		}
	}
	return slices.ContainsFunc(mentionsOf(thread.Author), func(mention string) bool {
		at, told := t.toldToResolve[mention]
		return inThread[mention] || told && (at.IsZero() || !at.Before(thread.PostedAt))
	})
}

// tellsToResolve lists the mentions with which the author gives that command in a post.
func (h *hearing) tellsToResolve(post *dialect.Post) []string {
	if !h.mayBeAuthor(post.Author) {
		return nil
	}
	return dialect.ToldToResolve(post)
}

// mentionsOf lists what a bot may answer to: its name, and any start of its login.
func mentionsOf(account *schema.Actor) []string {
	var mentions []string
	if bot := dialect.BotOf(account); bot != nil {
		mentions = append(mentions, bot.Name)
	}
	login := dialect.BareLogin(account.Login)
	for n := range min(len(login), longestLogin) {
		mentions = append(mentions, login[:n+1])
	}
	return mentions
}
