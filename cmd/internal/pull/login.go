package pull

import (
	"slices"
	"strings"
	"sync"

	"adjudicate/adjudicator"
	"adjudicate/schema"
)

// Ghost is the login that GitHub shows for every deleted account.
const Ghost = "ghost"

// LoginKey is equal for every spelling of a login. Not every source knows that an account is a bot.
func LoginKey(login string) string {
	return strings.TrimSuffix(strings.TrimPrefix(strings.ToLower(login), "app/"), "[bot]")
}

// IsInsider reports whether an association suggests write access.
func IsInsider(association schema.Association) bool {
	return association == schema.AssociationOwner || association == schema.AssociationMember || association == schema.AssociationCollaborator
}

var builtIns = sync.OnceValue(adjudicator.BuiltIns)

func findBuiltIn(fits func(adjudicator.BuiltIn) bool) adjudicator.BuiltIn {
	if i := slices.IndexFunc(builtIns(), fits); i >= 0 {
		return builtIns()[i]
	}
	return adjudicator.BuiltIn{}
}

// BuiltInNamed finds a built-in reviewer by its name in a result. For any other reviewer it is empty.
func BuiltInNamed(name string) adjudicator.BuiltIn {
	return findBuiltIn(func(bot adjudicator.BuiltIn) bool { return bot.Name == name })
}

// BuiltInWithLogin finds the built-in reviewer that writes under a login. For any other login it is empty.
func BuiltInWithLogin(login string) adjudicator.BuiltIn {
	key := LoginKey(login)
	return findBuiltIn(func(bot adjudicator.BuiltIn) bool {
		return slices.Contains(bot.Logins, key) || bot.Alias != "" && bot.Alias == key
	})
}
