package importer

import (
	"cmp"
	"regexp"

	"adjudicate/cmd/internal/github"
	"adjudicate/cmd/internal/pull"
	"adjudicate/schema"
)

// actorAt gives the account at the paths, from the copy that says most about it.
func actorAt(n node, paths ...string) *schema.Actor {
	var best *schema.Actor
	for _, value := range n.all(paths...) {
		kind := value.text("typename", "type")
		if isBot := value.flag("is_bot"); isBot != nil {
			kind = map[bool]string{true: "bot", false: "user"}[*isBot]
		}
		actor := github.Actor(loginOf(value), kind, value.number("database_id", "id"))
		if actor != nil && (best == nil || best.Type == "" && actor.Type != "" || best.ID == 0 && actor.ID != 0) {
			best = actor
		}
	}
	return best
}

// flattenedUser is what PowerShell's ConvertTo-Json leaves of an object below its depth.
var flattenedUser = regexp.MustCompile(`^@\{(?:.*; )?login=([^;}]+)`)

func loginOf(account node) string {
	return cmp.Or(account.text("login"), submatch(account, flattenedUser, 1).text(), account.text())
}

// bareLogin gives the form of a login in which all sources agree. It is part of the id of a text
// that has none, so a bot with two logins always goes by its alias.
func bareLogin(actor *schema.Actor) string {
	if actor == nil {
		return ""
	}
	return cmp.Or(pull.BuiltInWithLogin(actor.Login).Alias, pull.LoginKey(actor.Login))
}

// requested gives the person, bot or team that a request or its event names.
func requested(n node) *schema.Actor {
	who := n.get("requested_reviewer", "requested_team")
	if !n.has("requested_reviewer", "requested_team", "event") {
		who = n
	}
	if who.has("slug") && !who.has("login") || who.text("typename") == "Team" {
		return github.Actor(cmp.Or(who.text("slug", "name"), "team"), "team", 0)
	}
	return actorAt(who)
}
