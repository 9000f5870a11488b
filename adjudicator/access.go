package adjudicator

import (
	"slices"

	"adjudicate/adjudicator/internal/dialect"
	"adjudicate/schema"
)

// accountKey is equal for the forms in which GitHub's APIs write one account's login.
func accountKey(actor *schema.Actor) string {
	switch bot := dialect.BotOf(actor); {
	case actor == nil:
		return ""
	case bot != nil:
		return bot.Logins[0] + "[bot]"
	case dialect.IsBot(actor):
		return dialect.BareLogin(actor.Login) + "[bot]"
	}
	return dialect.BareLogin(actor.Login)
}

// writeAccess is what is known of a person's right to push.
type writeAccess int

const (
	accessUnknown writeAccess = iota // cannot earn, and can block
	accessLacking
	accessGranted
)

// access says who has write access, from all that the snapshot shows of each account.
type access struct {
	named                map[string]bool
	canPush, association map[string]writeAccess
	// bots holds the bare logins that some text shows to be a bot's.
	bots map[string]bool
}

func newAccess(snapshot *schema.Snapshot, rules *rules) access {
	a := access{map[string]bool{}, map[string]writeAccess{}, map[string]writeAccess{}, map[string]bool{}}
	for i := range snapshot.Reviews {
		review := &snapshot.Reviews[i]
		key := a.note(&review.Text, review.ID)
		if review.CanPush != nil && a.canPush[key] != accessLacking {
			if a.canPush[key] = accessLacking; *review.CanPush {
				a.canPush[key] = accessGranted
			}
		}
	}
	for i := range snapshot.Comments {
		a.note(&snapshot.Comments[i].Text, snapshot.Comments[i].ID)
	}
	for _, thread := range snapshot.Threads {
		for i := range thread.Comments {
			a.note(&thread.Comments[i].Text, thread.Comments[i].ID)
		}
	}
	names := slices.Clone(rules.Triagers)
	for _, e := range rules.entries {
		if !e.Ignore && e.login() != "" && (e.Login != "" || !e.isOwn()) {
			names = append(names, e.login())
		}
	}
	for _, name := range names {
		if !a.meansBot(name) {
			a.named[dialect.BareLogin(name)] = true
		}
	}
	return a
}

func (a access) note(text *schema.Text, id string) (key string) {
	key = accessKey(text.Author, id)
	if dialect.IsBot(text.Author) {
		a.bots[dialect.BareLogin(text.Author.Login)] = true
	}
	switch text.Association {
	case schema.AssociationOwner, schema.AssociationMember, schema.AssociationCollaborator:
		a.association[key] = accessGranted
	case schema.AssociationContributor, schema.AssociationNone, "first_time_contributor", "first_timer", "mannequin":
		a.association[key] = max(a.association[key], accessLacking)
	}
	return key
}

// accessKey keeps deleted accounts apart, by the text that each one wrote.
func accessKey(author *schema.Actor, id string) string {
	if dialect.IsDeleted(author) {
		return "deleted " + id
	}
	return accountKey(author)
}

// meansBot reports whether a login in the policy is a bot's, so that a person who takes the same name gains nothing.
func (a access) meansBot(login string) bool {
	return dialect.IsBotLogin(login) || login[0] != '@' && a.bots[dialect.BareLogin(login)]
}

// of says whether the author of a post has write access.
func (a access) of(post *dialect.Post) writeAccess {
	key := accessKey(post.Author, post.ID)
	switch {
	case a.named[key]:
		return accessGranted
	case a.canPush[key] != accessUnknown:
		return a.canPush[key]
	}
	return a.association[key]
}

// restsOnAssociation reports whether write access is only inferred: a member of an organisation may have none.
func (a access) restsOnAssociation(post *dialect.Post) bool {
	key := accessKey(post.Author, post.ID)
	return !a.named[key] && a.canPush[key] == accessUnknown && a.association[key] == accessGranted
}

// isNamed reports whether an account is the one that a login in the policy names.
func (a access) isNamed(actor *schema.Actor, login string) bool {
	return login != "" && !dialect.IsDeleted(actor) && dialect.BareLogin(actor.Login) == dialect.BareLogin(login) &&
		(actor.Type != schema.ActorUser || !a.meansBot(login)) && (login[0] != '@' || !dialect.IsBot(actor) || dialect.IsBotLogin(login))
}

func (h *hearing) isAuthor(actor *schema.Actor) bool { return dialect.SameAccount(actor, h.pr.Author) }

// isBot also knows a bot whose type this one source left out.
func (h *hearing) isBot(actor *schema.Actor) bool {
	return dialect.IsBot(actor) || actor != nil && actor.Type == "" && h.access.bots[dialect.BareLogin(actor.Login)]
}
