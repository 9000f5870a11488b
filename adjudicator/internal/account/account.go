// Package account says who is who on a pull request, and who has write access.
package account

import (
	"slices"
	"strings"

	"adjudicate/schema"
)

// Account is an actor of the snapshot, with what is known of it. A nil account is a deleted or an unknown one.
type Account struct {
	schema.Actor
	// BuiltIn is the name of the built-in reviewer that writes under this account, if any.
	BuiltIn string
}

// Bot is how a built-in reviewer shows itself.
type Bot struct {
	Name string
	// Logins are bare. Alias is a second login that another product uses too, under another id.
	Logins       []string
	Alias        string
	UserID       int64
	OtherUserIDs []int64
}

// Bots lists the accounts of the built-in reviewers.
type Bots []Bot

// Identify looks an actor up. One of type user or team is never a built-in reviewer, whatever its login.
func (bots Bots) Identify(actor *schema.Actor) *Account {
	if actor == nil {
		return nil
	}
	found := &Account{Actor: *actor}
	if actor.Type == schema.ActorUser || actor.Type == schema.ActorTeam {
		return found
	}
	login := BareLogin(actor.Login)
	for _, bot := range bots {
		hasItsID := actor.ID != 0 && (actor.ID == bot.UserID || slices.Contains(bot.OtherUserIDs, actor.ID))
		mayBeItsAlias := actor.ID == 0 && bot.Alias != "" && login == bot.Alias
		if hasItsID || mayBeItsAlias || slices.Contains(bot.Logins, login) {
			found.BuiltIn = bot.Name
			break
		}
	}
	return found
}

// LongestLogin bounds the work on a login. GitHub allows 39 letters.
const LongestLogin = 100

// BareLogin is a login in lower case, without the forms in which GitHub and gh mark a bot.
func BareLogin(login string) string {
	return strings.TrimSuffix(strings.TrimPrefix(strings.TrimPrefix(strings.ToLower(login), "@"), "app/"), "[bot]")
}

// IsBotLogin reports whether a login is written as only a bot's can be.
func IsBotLogin(login string) bool {
	login = strings.ToLower(login)
	return strings.HasSuffix(login, "[bot]") || strings.HasPrefix(login, "app/")
}

// Actions is the login under which every workflow writes, and the slug of the app that publishes every job.
const Actions = "github-actions"

// wellKnownBots are no reviewers that are built in, and are told by their login where a source gives no type.
var wellKnownBots = []string{Actions, "dependabot", "github-code-quality", "ellipsis-dev"}

// IsActions reports whether the account is the one that any workflow can write under.
func (a *Account) IsActions() bool { return a.IsBot() && BareLogin(a.Login) == Actions }

// IsBot reports whether the account is known to be a bot. One of type user never is.
func (a *Account) IsBot() bool {
	return a != nil && (a.Type == schema.ActorBot || a.Type == "" && (IsBotLogin(a.Login) || a.BuiltIn != "" || slices.Contains(wellKnownBots, strings.ToLower(a.Login))))
}

// Ghost is the login that GitHub shows for every deleted account.
const Ghost = "ghost"

// IsDeleted reports whether the account is gone, and so cannot be told from any other that is.
func (a *Account) IsDeleted() bool {
	return a == nil || a.Login == Ghost || BareLogin(a.Login) == ""
}

// IsTeam reports whether a request for a review names a team and not an account.
func (a *Account) IsTeam() bool {
	return a != nil && (a.Type == schema.ActorTeam || strings.Contains(BareLogin(a.Login), "/"))
}

// Name is the login, and empty for a deleted account.
func (a *Account) Name() string {
	if a.IsDeleted() {
		return ""
	}
	return a.Login
}

// BuiltInName is [Account.BuiltIn] for an account that may be nil.
func (a *Account) BuiltInName() string {
	if a == nil {
		return ""
	}
	return a.BuiltIn
}

// Is reports whether two actors are one account.
func (a *Account) Is(b *Account) bool {
	if a.IsDeleted() || b.IsDeleted() {
		return false
	}
	if a.ID != 0 && b.ID != 0 && (a.ID == b.ID || a.IsBot() || b.IsBot()) {
		return a.ID == b.ID // two bots can show one login
	}
	if differInKind(a, b) || differInKind(b, a) {
		return false
	}
	return BareLogin(a.Login) == BareLogin(b.Login) || a.BuiltIn != "" && a.BuiltIn == b.BuiltIn
}

// differInKind lets an actor with no type be a user whose login it has to the letter, although a bot has that name too.
func differInKind(a, b *Account) bool {
	if b.Type != "" {
		return a.Type != "" && a.Type != b.Type
	}
	return a.Type == schema.ActorUser && a.Login != b.Login && b.IsBot()
}

// Key is equal for the forms in which GitHub's APIs write one account's login.
type Key string

// Key gives the key of the account, which is empty for a nil one.
func (a *Account) Key() Key {
	switch {
	case a == nil:
		return ""
	case a.BuiltIn != "":
		return BuiltInKey(a.BuiltIn)
	case a.IsBot():
		return Key(BareLogin(a.Login) + "[bot]")
	}
	return Key(BareLogin(a.Login))
}

// BuiltInKey is the key of every account of a built-in reviewer. It has a space, which no login can have.
func BuiltInKey(name string) Key { return Key("built-in " + name) }
