package github

import (
	"strings"
	"testing"
)

func TestAPullRequestIsReadAsPeoplePasteIt(t *testing.T) {
	for text, host := range map[string]string{
		"acme/shop#513":                                            "",
		"git.example.com/acme/shop#513":                            "git.example.com",
		"github.com/acme/shop/pull/513":                            "github.com",
		"https://www.GitHub.com/acme/shop/pull/513/files?w=1":      "github.com",
		"https://github.com/acme/shop/pull/513#issuecomment-9":     "github.com",
		"https://git.example.com:8443/acme/shop/pull/513.diff\r\n": "git.example.com:8443",
	} {
		if got, err := ParseRef(text); err != nil || got != (Ref{Repo{host, "acme/shop"}, 513}) {
			t.Errorf("ParseRef(%q) = %#v, %v", text, got, err)
		}
	}
}

func TestWhatIsNoPullRequestIsRefusedWithoutItsCredentials(t *testing.T) {
	for _, text := range []string{
		"", "513", "shop#513", "acme/shop", "acme/shop#0", "acme/..#1", "acme/shop#99999999999",
		"https://github.com/acme/shop/pull/513x", "https://dev-a:secret@github.com/acme/shop/issues/513",
	} {
		if got, err := ParseRef(text); err == nil || strings.Contains(err.Error(), "secret") {
			t.Errorf("ParseRef(%q) = %#v, %v", text, got, err)
		}
	}
}

func TestARepositoryIsReadFromEveryFormOfRemote(t *testing.T) {
	for _, text := range []string{
		"github.com/acme/shop", "git@github.com:acme/shop.git", "github.com:acme/shop",
		"ssh://git@ssh.github.com:443/acme/shop.git", "https://dev-a:secret@github.com/acme/shop/",
	} {
		if got, err := ParseRepo(text); err != nil || got != (Repo{"github.com", "acme/shop"}) {
			t.Errorf("ParseRepo(%q) = %#v, %v", text, got, err)
		}
	}
}
