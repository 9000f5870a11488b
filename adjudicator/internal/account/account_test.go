package account_test

import (
	"testing"

	"adjudicate/adjudicator/internal/account"
	"adjudicate/schema"
)

func TestWhichActorsAreOneAccount(t *testing.T) {
	type actor = schema.Actor
	const user, bot = schema.ActorUser, schema.ActorBot
	for _, e := range []struct {
		name string
		a, b actor
		want bool
	}{
		{"one id under two logins", actor{Login: "old", Type: user, ID: 1}, actor{Login: "new", Type: user, ID: 1}, true},
		{"a user's login under two ids", actor{Login: "dev", Type: user, ID: 1}, actor{Login: "Dev", Type: user, ID: 2}, true},
		{"a bot's login under two ids", actor{Login: "acme", Type: bot, ID: 1}, actor{Login: "acme", ID: 2}, false},
		{"a bot with and without its id", actor{Login: "acme", Type: bot, ID: 1}, actor{Login: "acme[bot]"}, true},
		{"a bot and a user", actor{Login: "acme", Type: bot}, actor{Login: "acme", Type: user}, false},
		{"a user, and a login with a bot's suffix", actor{Login: "acme", Type: user}, actor{Login: "acme[bot]"}, false},
		{"a user, and its login in other letters", actor{Login: "dev", Type: user}, actor{Login: "Dev"}, true},
		{"a user, and its login that a bot has too", actor{Login: "dependabot", Type: user}, actor{Login: "dependabot"}, true},
		{"two deleted accounts", actor{Login: account.Ghost}, actor{Login: account.Ghost}, false},
	} {
		a, b := account.Bots{}.Identify(&e.a), account.Bots{}.Identify(&e.b)
		if a.Is(b) != e.want || b.Is(a) != e.want {
			t.Errorf("%s: got %t and, the other way round, %t", e.name, a.Is(b), b.Is(a))
		}
	}
}
