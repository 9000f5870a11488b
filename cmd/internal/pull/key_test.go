package pull

import (
	"fmt"
	"slices"
	"testing"

	"adjudicate/schema"
)

func TestSpellingsOfOnePullRequestShareAKey(t *testing.T) {
	want := NewKey("", "acme/shop", 7)
	for _, got := range []Key{
		NewKey("GitHub.com", "acme/shop", 7),
		OfResult(&schema.Result{Repo: "Acme/Shop", Number: 7}),
		OfSnapshot(&schema.Snapshot{PullRequest: schema.PullRequest{Host: "github.com", Repo: "ACME/shop", Number: 7}}),
	} {
		if got != want {
			t.Errorf("got %v, want %v", got, want)
		}
	}
}

func TestKeysSortByHostThenRepositoryThenNumber(t *testing.T) {
	keys := []Key{NewKey("GHE.example", "acme/api", 1), NewKey("", "acme/shop", 10), NewKey("github.com", "acme/shop", 9), NewKey("", "acme/api", 11)}
	slices.SortFunc(keys, Key.Compare)
	if got, want := fmt.Sprint(keys), "[acme/api#11 acme/shop#9 acme/shop#10 ghe.example/acme/api#1]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
