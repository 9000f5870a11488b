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
	return actor == nil || BareLogin(actor.Login) == "" || actor.Login == "ghost"
}

// SameAccount reports whether two actors are one account.
func SameAccount(a, b *schema.Actor) bool {
	switch {
	case IsDeleted(a) || IsDeleted(b):
		return false
	case a.ID != 0 && b.ID != 0:
		return a.ID == b.ID
	case a.Type == schema.ActorUser && IsBot(b) && b.Login != a.Login, b.Type == schema.ActorUser && IsBot(a) && b.Login != a.Login,
		a.Type != "" && b.Type != "" && a.Type != b.Type:
		return false
	}
	return BareLogin(a.Login) == BareLogin(b.Login) || BotOf(a) != nil && BotOf(a) == BotOf(b)
}
