package github

import (
	"reflect"
	"strings"
	"testing"

	"adjudicate/schema"
)

func TestEverySpellingOfAnAccountGivesOneActor(t *testing.T) {
	bot := &schema.Actor{Login: "helper[bot]", Type: schema.ActorBot, ID: 7}
	for _, c := range []struct {
		login, kind string
		want        *schema.Actor
	}{
		{"helper", "Bot", bot},
		{"helper[bot]", "Bot", bot},
		{"helper[bot]", "User", bot},
		{"app/helper", "", bot},
		{"helper", "", &schema.Actor{Login: "helper", ID: 7}},
		{"helper", "User", &schema.Actor{Login: "helper", Type: schema.ActorUser, ID: 7}},
		{"acme/core", "Team", &schema.Actor{Login: "acme/core", Type: schema.ActorTeam, ID: 7}},
		{"", "User", nil},
		{"app/", "", nil},
		{"ghost", "User", nil},
	} {
		if got := Actor(c.login, c.kind, 7); !reflect.DeepEqual(got, c.want) {
			t.Errorf("Actor(%q, %q) = %+v, want %+v", c.login, c.kind, got, c.want)
		}
	}
}

func TestReactionsHaveOneNameInBothAPIs(t *testing.T) {
	for rest, graph := range map[string]string{"+1": "THUMBS_UP", "-1": "THUMBS_DOWN", "eyes": "EYES"} {
		if Reaction(rest) != Reaction(graph) || string(Reaction(graph)) != strings.ToLower(graph) {
			t.Errorf("%s gives %s, and %s gives %s", rest, Reaction(rest), graph, Reaction(graph))
		}
	}
}
