package findings

import (
	"adjudicate/adjudicator/internal/fact"
	"adjudicate/schema"
)

func (t *triage) byResolving(f *Finding) outcome {
	if f.Thread != schema.ThreadResolved {
		return outcome{}
	}
	post := f.Source.Post
	resolver, byLogin := t.then.Identify(post.Thread.ResolvedBy), t.then.Identify(untyped(post.Thread.ResolvedBy))
	byItself := byLogin.Is(post.Author)
	who := fact.Of(fact.ResolvedPerhapsByAuthor)
	switch {
	case t.accounts.IsAuthor(resolver):
		who = fact.Of(fact.ResolvedByAuthor)
	case byItself && f.Source.Settled != "":
		return outcome{} // its stamp decides
	case byItself && t.accounts.IsBot(post.Author):
		who = t.whyBotResolved(f)
	case byItself:
		who = fact.Of(fact.ResolvedByReviewer)
	case !resolver.IsDeleted() && !t.accounts.IsBot(byLogin) && !t.accounts.MayBeAuthor(resolver):
		who = fact.About(fact.ResolvedByPerson, resolver.Login)
	}
	o := becomes(schema.FindingResolved, who)
	if who.Kind != fact.ResolvedByReviewer && who.Kind != fact.ResolvedByPerson && who.Kind != fact.ResolvedOnMaintainersCommand {
		o = t.resolvedByAuthor(f, who)
		o.byAuthor = true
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
	// A rebase outdates a thread although its lines are the same.
	changed := f.Source.Post.Thread.Outdated && !t.headIsAsRaised(f)
	switch {
	case changed && f.Source.RepeatedIn == nil:
		return t.authorsFix(who, fact.Of(fact.AndLinesChanged))
	case t.policy.SelfTriageFor(f.finder.Entry):
		return becomes(schema.FindingResolved, who)
	case changed:
		return becomes(schema.FindingAuthorResolved, who, fact.Of(fact.ButRaisedAgain))
	}
	return becomes(schema.FindingAuthorResolved, who, fact.Of(fact.AndLinesUnchanged))
}
