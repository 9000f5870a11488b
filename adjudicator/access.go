package adjudicator

import (
	"cmp"
	"strings"

	"adjudicate/adjudicator/internal/dialect"
	"adjudicate/schema"
)

// accountKey is equal for the forms in which GitHub's APIs write one account's login.
func accountKey(actor *schema.Actor) string {
	switch bot := dialect.BotOf(actor); {
	case actor == nil:
		return ""
	case bot != nil:
		return botKey(bot)
	case dialect.IsBot(actor):
		return dialect.BareLogin(actor.Login) + "[bot]"
	}
	return dialect.BareLogin(actor.Login)
}

// botKey has a space, which no login can have.
func botKey(bot *dialect.Bot) string { return "built-in " + bot.Name }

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
	// byID holds one actor for each numeric id, so that an account stays one under a new login.
	byID map[int64]*schema.Actor
}

func newAccess(snapshot *schema.Snapshot, rules *rules) access {
	a := access{
		named: map[string]bool{}, canPush: map[string]writeAccess{}, association: map[string]writeAccess{},
		bots: map[string]bool{}, byID: map[int64]*schema.Actor{},
	}
	eachText(snapshot, func(text *schema.Text, _ string) { a.noteAccount(text.Author, rules) })
	eachText(snapshot, a.noteAssociation)
	for i := range snapshot.Reviews {
		a.noteCanPush(&snapshot.Reviews[i])
	}
	for _, login := range rules.trustedLogins() {
		if !a.meansBot(login) {
			a.named[dialect.BareLogin(login)] = true
		}
	}
	return a
}

// eachText visits every review, comment and thread comment, with its id.
func eachText(snapshot *schema.Snapshot, visit func(text *schema.Text, id string)) {
	for i := range snapshot.Reviews {
		visit(&snapshot.Reviews[i].Text, snapshot.Reviews[i].ID)
	}
	for i := range snapshot.Comments {
		visit(&snapshot.Comments[i].Text, snapshot.Comments[i].ID)
	}
	for i := range snapshot.Threads {
		comments := snapshot.Threads[i].Comments
		for j := range comments {
			visit(&comments[j].Text, comments[j].ID)
		}
	}
}

// noteAccount keeps, of the logins of one id, one that the policy names, and else the first in the alphabet.
func (a access) noteAccount(actor *schema.Actor, rules *rules) {
	if dialect.IsBot(actor) {
		a.bots[dialect.BareLogin(actor.Login)] = true
	}
	if dialect.IsDeleted(actor) || actor.ID == 0 || dialect.BotOf(actor) != nil {
		return
	}
	known := a.byID[actor.ID]
	if known == nil || known.Login != actor.Login &&
		cmp.Or(compareBools(rules.names(known.Login), rules.names(actor.Login)), cmp.Compare(actor.Login, known.Login)) < 0 {
		a.byID[actor.ID] = actor
	}
}

// account gives the one form in which an account is looked up.
func (a access) account(actor *schema.Actor) *schema.Actor {
	if dialect.IsDeleted(actor) {
		return actor
	}
	if known := a.byID[actor.ID]; known != nil && dialect.IsBot(known) == dialect.IsBot(actor) {
		return known
	}
	return actor
}

func (a access) noteCanPush(review *schema.Review) {
	key := a.key(review.Author, review.ID)
	switch {
	case review.CanPush == nil:
	case !*review.CanPush:
		a.canPush[key] = accessLacking
	case a.canPush[key] == accessUnknown:
		a.canPush[key] = accessGranted
	}
}

func (a access) noteAssociation(text *schema.Text, id string) {
	if dialect.IsBot(text.Author) {
		return
	}
	key := a.key(text.Author, id)
	switch text.Association {
	case schema.AssociationOwner, schema.AssociationMember, schema.AssociationCollaborator:
		a.association[key] = accessGranted
	case schema.AssociationContributor, schema.AssociationNone, "first_time_contributor", "first_timer", "mannequin":
		a.association[key] = max(a.association[key], accessLacking)
	}
}

// key is equal for the texts of one account. It keeps deleted accounts apart, by the text that each one wrote.
func (a access) key(author *schema.Actor, textID string) string {
	if dialect.IsDeleted(author) {
		return "deleted " + textID
	}
	return accountKey(a.account(author))
}

// meansBot reports whether a login in the policy is a bot's, so that a person who takes the same name gains nothing.
func (a access) meansBot(login string) bool {
	return dialect.IsBotLogin(login) || !strings.HasPrefix(login, "@") && a.bots[dialect.BareLogin(login)]
}

// of says whether the author of a post has write access.
func (a access) of(post *dialect.Post) writeAccess {
	key := a.key(post.Author, post.ID)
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
	key := a.key(post.Author, post.ID)
	return !a.named[key] && a.canPush[key] == accessUnknown && a.association[key] == accessGranted
}

// isNamed reports whether an account is the one that a login in the policy names.
func (a access) isNamed(actor *schema.Actor, login string) bool {
	switch {
	case login == "" || dialect.IsDeleted(actor) || dialect.BareLogin(actor.Login) != dialect.BareLogin(login):
		return false
	case a.meansBot(login):
		return actor.Type != schema.ActorUser
	case strings.HasPrefix(login, "@"): // it is written as a person's
		return !dialect.IsBot(actor)
	}
	return true
}

func (h *hearing) isAuthor(actor *schema.Actor) bool { return dialect.SameAccount(actor, h.pr.Author) }

// mayBeAuthor holds for any person where the snapshot names no author.
func (h *hearing) mayBeAuthor(actor *schema.Actor) bool {
	return h.isAuthor(actor) || dialect.IsDeleted(h.pr.Author) && !h.isBot(actor)
}

// isMaintainer reports whether a post is by a person who is known to have write access.
func (h *hearing) isMaintainer(post *dialect.Post) bool {
	return !h.isBot(post.Author) && !dialect.IsDeleted(post.Author) && h.access.of(post) == accessGranted
}

// isBot also knows a bot whose type this one source left out.
func (h *hearing) isBot(actor *schema.Actor) bool {
	return dialect.IsBot(actor) || actor != nil && actor.Type == "" && h.access.bots[dialect.BareLogin(actor.Login)]
}
