package github

import (
	"maps"
	"strings"
	"testing"
)

type variablesSet = map[string]string

func TestEachHostHasItsEndpointAndOnlyItsOwnTokens(t *testing.T) {
	const (
		cloud, server = "GH_TOKEN GITHUB_TOKEN", "GH_ENTERPRISE_TOKEN GITHUB_ENTERPRISE_TOKEN"
		public        = "https://api.github.com https://api.github.com/graphql"
		own           = "https://git.example.com/api/v3 https://git.example.com/api/graphql"
		tenant        = "https://api.acme.ghe.com https://api.acme.ghe.com/graphql"
	)
	publicRun := variablesSet{"GITHUB_SERVER_URL": "https://github.com", "GITHUB_API_URL": "https://api.github.com"}
	ownRun := variablesSet{"GITHUB_SERVER_URL": "https://git.example.com", "GITHUB_API_URL": "https://git.example.com/api/v3/"}
	ownRunWithHost := maps.Clone(ownRun)
	ownRunWithHost["GH_HOST"] = "github.com"
	for name, c := range map[string]struct {
		host              string
		chosen            bool
		env               variablesSet
		addresses, tokens string
	}{
		"nothing set":                      {"", false, nil, public, cloud},
		"a URL on github.com":              {"github.com", false, variablesSet{"GH_HOST": "git.example.com"}, public, cloud},
		"GH_HOST":                          {"", false, variablesSet{"GH_HOST": "https://Git.Example.com/"}, own, server},
		"a URL on GH_HOST":                 {"git.example.com", false, variablesSet{"GH_HOST": "git.example.com"}, own, server},
		"a tenant":                         {"", false, variablesSet{"GH_HOST": "acme.ghe.com"}, tenant, cloud},
		"a chosen host":                    {"git.example.com", true, nil, own, server},
		"a host only from a URL":           {"git.example.com", false, nil, own, ""},
		"a tenant only from a URL":         {"acme.ghe.com", false, nil, tenant, ""},
		"a chosen host beside GH_HOST":     {"git.example.com", true, variablesSet{"GH_HOST": "other.example.com"}, own, ""},
		"github.com beside a tenant":       {"github.com", false, variablesSet{"GH_HOST": "acme.ghe.com"}, public, ""},
		"Actions":                          {"github.com", false, publicRun, public, cloud},
		"a tenant chosen in Actions":       {"acme.ghe.com", true, publicRun, tenant, ""},
		"Actions on a server":              {"", false, ownRun, own, server + " " + cloud},
		"github.com from a server's run":   {"github.com", false, ownRun, public, ""},
		"GH_HOST outranks Actions":         {"", false, ownRunWithHost, public, "GH_TOKEN"},
		"only the GraphQL address":         {"", false, variablesSet{"GITHUB_GRAPHQL_URL": "https://git.example.com/api/graphql"}, own, server + " " + cloud},
		"a proxy serves github.com's URLs": {"github.com", false, variablesSet{"GITHUB_API_URL": "http://proxy.example.com"}, "http://proxy.example.com http://proxy.example.com/graphql", cloud},
	} {
		got, err := ResolveEndpoint(c.host, c.chosen, func(name string) string { return c.env[name] })
		if err != nil || got.rest+" "+got.graphQL != c.addresses || strings.Join(got.TokenVariables, " ") != c.tokens {
			t.Errorf("%s: got %+v, %v", name, got, err)
		}
	}
}

func TestABadHostVariableIsNamedAndNotQuoted(t *testing.T) {
	for name, value := range (variablesSet{
		"GH_HOST": "secret@git.example.com", "GITHUB_API_URL": "https://dev-a:secret@git.example.com", "GITHUB_GRAPHQL_URL": "secret",
	}) {
		_, err := ResolveEndpoint("", false, func(asked string) string { return variablesSet{name: value}[asked] })
		if err == nil || !strings.Contains(err.Error(), name) || strings.Contains(err.Error(), "secret") {
			t.Errorf("%s: %v", name, err)
		}
	}
}
