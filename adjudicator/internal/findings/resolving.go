package findings

import (
	"slices"

	"adjudicate/adjudicator/internal/account"
	"adjudicate/adjudicator/internal/fact"
	"adjudicate/adjudicator/internal/reading"
	"adjudicate/adjudicator/internal/timeline"
	"adjudicate/schema"
)

func (t *triage) byResolving(f *Finding) outcome {
	post := f.Source.Post
	if post.Kind != timeline.Thread || post.Thread.Resolved == nil || !*post.Thread.Resolved {
		return outcome{}
	}
	resolver, byLogin := t.then.Identify(post.Thread.ResolvedBy), t.then.Identify(untyped(post.Thread.ResolvedBy))
	byItself := byLogin.Is(post.Author)
	var o outcome
	switch {
	case t.accounts.IsAuthor(resolver):
		o = t.resolvedByAuthor(f, fact.Of(fact.ResolvedByAuthor))
	case byItself && f.Source.Settled != "":
		return outcome{} // its stamp decides
	case byItself && t.wasToldToResolve(post):
		o = t.resolvedByAuthor(f, fact.Of(fact.ResolvedOnCommand))
	case byItself:
		o = becomes(schema.FindingResolved, fact.Of(fact.ResolvedByReviewer))
	case !resolver.IsDeleted() && !t.accounts.IsBot(byLogin) && !t.accounts.MayBeAuthor(resolver):
		o = becomes(schema.FindingResolved, fact.About(fact.ResolvedByPerson, resolver.Login))
	default:
		o = t.resolvedByAuthor(f, fact.Of(fact.ResolvedPerhapsByAuthor))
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

func (t *triage) resolvedByAuthor(f *Finding, who fact.Fact) outcome {
	outdated := f.Source.Post.Thread.Outdated
	switch {
	case outdated && f.Source.RepeatedIn == nil:
		return t.authorsFix(who, fact.Of(fact.AndLinesChanged))
	case t.policy.SelfTriage:
		return becomes(schema.FindingResolved, who)
	case outdated:
		return becomes(schema.FindingAuthorResolved, who, fact.Of(fact.ButRaisedAgain))
	}
	return becomes(schema.FindingAuthorResolved, who, fact.Of(fact.AndLinesUnchanged))
}

// wasToldToResolve reports whether the author had a bot resolve its threads after it opened this one.
func (t *triage) wasToldToResolve(thread *timeline.Post) bool {
	if !t.accounts.IsBot(thread.Author) {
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
func (t *triage) tellsToResolve(post *timeline.Post) []string {
	if !t.accounts.MayBeAuthor(post.Author) {
		return nil
	}
	return reading.ToldToResolve(post)
}

// mentionsOf lists what a bot may answer to: its name, and any start of its login.
func mentionsOf(bot *account.Account) []string {
	var mentions []string
	if bot.BuiltIn != "" {
		mentions = append(mentions, bot.BuiltIn)
	}
	login := account.BareLogin(bot.Login)
	for n := range min(len(login), account.LongestLogin) {
		mentions = append(mentions, login[:n+1])
	}
	return mentions
}
