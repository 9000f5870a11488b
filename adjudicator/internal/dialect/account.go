package dialect

import (
	"strings"

	"adjudicate/schema"
)

// BareLogin is a login in lower case, without the forms in which GitHub and gh mark a bot.
func BareLogin(login string) string {
	return strings.TrimSuffix(strings.TrimPrefix(strings.TrimPrefix(strings.ToLower(login), "@"), "app/"), "[bot]")
}

// IsBotLogin reports whether a login is written as only a bot's can be.
func IsBotLogin(login string) bool {
	login = strings.ToLower(login)
	return strings.HasSuffix(login, "[bot]") || strings.HasPrefix(login, "app/")
}

// IsBot reports whether an account is known to be a bot. One of type user never is.
func IsBot(actor *schema.Actor) bool {
	return actor != nil && (actor.Type == schema.ActorBot ||
		actor.Type == "" && (IsBotLogin(actor.Login) || BotOf(actor) != nil))
}

// IsDeleted reports whether an account is gone, and so cannot be told from any other that is.
func IsDeleted(actor *schema.Actor) bool {
	return actor == nil || actor.Login == "ghost" || BareLogin(actor.Login) == ""
}

// SameAccount reports whether two actors are one account.
func SameAccount(a, b *schema.Actor) bool {
	if IsDeleted(a) || IsDeleted(b) {
		return false
	}
	if a.ID != 0 && b.ID != 0 && (a.ID == b.ID || IsBot(a) || IsBot(b)) {
		return a.ID == b.ID // two bots can show one login
	}
	if differInKind(a, b) || differInKind(b, a) {
		return false
	}
	bot := BotOf(a)
	return BareLogin(a.Login) == BareLogin(b.Login) || bot != nil && bot == BotOf(b)
}

// differInKind lets an actor with no type be a user whose login it has to the letter, although a bot has that name too.
func differInKind(a, b *schema.Actor) bool {
	if b.Type != "" {
		return a.Type != "" && a.Type != b.Type
	}
	return a.Type == schema.ActorUser && a.Login != b.Login && IsBot(b)
}
