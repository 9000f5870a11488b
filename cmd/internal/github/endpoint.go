package github

import (
	"cmp"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/cli/go-gh/v2/pkg/auth"

	"adjudicate/cmd/internal/pull"
)

const localHost = "github.localhost" // gh's name for a server under development, reached without TLS

var (
	cloudTokens  = []string{"GH_TOKEN", "GITHUB_TOKEN"}
	serverTokens = []string{"GH_ENTERPRISE_TOKEN", "GITHUB_ENTERPRISE_TOKEN"}
)

// Endpoint is where a host's API is, and which variables may hold a token for it.
type Endpoint struct {
	Host           string   // whose token the endpoint takes
	TokenVariables []string // the variables of the environment that may hold it, in order
	rest, graphQL  string
}

// AllTokenVariables names the variables that may hold a token for any host.
func AllTokenVariables() []string { return slices.Concat(cloudTokens, serverTokens) }

// ResolveEndpoint finds the API of a host, or with none that of the environment's, as gh and
// Actions do. A token from the environment goes only to a host that the environment names or,
// where it names none, that the user chose: a host that comes only from a URL or a remote is not chosen.
func ResolveEndpoint(host string, chosen bool, getenv func(string) string) (Endpoint, error) {
	actions, served, err := actionsEndpoint(getenv)
	if err != nil {
		return Endpoint{}, err
	}
	configured, err := hostVariable(getenv, "GH_HOST")
	if err != nil {
		return Endpoint{}, err
	}
	host = cmp.Or(host, configured, actions.Host, pull.PublicHost)
	if slices.Contains(served, host) {
		return actions, nil
	}
	endpoint := standardEndpoint(host)
	// GH_TOKEN is for one cloud host, and GH_ENTERPRISE_TOKEN for one server. Where the environment
	// names another host of the same kind, the variable is that host's.
	sameKind := func(other string) bool { return other != "" && isCloud(other) == isCloud(host) }
	inActions := actions.Host != "" // there GITHUB_TOKEN is the run's, and GH_TOKEN is often a copy of it
	taken := sameKind(configured) || inActions && (isCloud(host) || sameKind(served[0]))
	switch {
	case host == configured && inActions:
		endpoint.TokenVariables = slices.DeleteFunc(slices.Clone(endpoint.TokenVariables), func(name string) bool { return name == "GITHUB_TOKEN" })
	case host == configured:
	case taken, host != pull.PublicHost && !chosen:
		endpoint.TokenVariables = nil
	}
	return endpoint, nil
}

func isCloud(host string) bool { return !auth.IsEnterprise(host) }

func standardEndpoint(host string) Endpoint {
	if !isCloud(host) {
		return Endpoint{host, serverTokens, "https://" + host + "/api/v3", "https://" + host + "/api/graphql"}
	}
	api := "https://api." + host
	if host == localHost {
		api = "http://api." + host
	}
	return Endpoint{host, cloudTokens, api, api + "/graphql"}
}

// actionsEndpoint reads the variables of GitHub Actions, and says which hosts' pull requests are served there.
func actionsEndpoint(getenv func(string) string) (endpoint Endpoint, served []string, err error) {
	server, err := hostVariable(getenv, "GITHUB_SERVER_URL")
	if err != nil {
		return endpoint, nil, err
	}
	rest, graphQL, api, err := apiVariables(getenv)
	switch {
	case err != nil, api == nil && server == "":
		return endpoint, nil, err
	case api == nil:
		endpoint = standardEndpoint(server)
	default:
		endpoint = Endpoint{Host: strings.ToLower(api.Host), rest: rest, graphQL: graphQL}
		if web := strings.TrimPrefix(endpoint.Host, "api."); isCloud(web) {
			endpoint.Host = web
		}
	}
	if server == "" && !isCloud(endpoint.Host) && !strings.HasSuffix(endpoint.rest, "/api/v3") {
		server = pull.PublicHost // it has the shape of github.com's API, so it is a proxy or a stand-in for it
	}
	served = []string{cmp.Or(server, endpoint.Host), endpoint.Host}
	endpoint.TokenVariables = cloudTokens
	if !isCloud(served[0]) {
		endpoint.TokenVariables = slices.Concat(serverTokens, cloudTokens)
	}
	return endpoint, served, nil
}

// apiVariables gives both addresses where either is set, so that no request strays to another host.
func apiVariables(getenv func(string) string) (rest, graphQL string, api *url.URL, err error) {
	for _, name := range []string{"GITHUB_GRAPHQL_URL", "GITHUB_API_URL"} {
		if getenv(name) == "" {
			continue
		}
		api, err = url.Parse(getenv(name))
		if err != nil || api.Host == "" || api.User != nil || api.Scheme != "https" && api.Scheme != "http" {
			return "", "", nil, fmt.Errorf("%s must be an address such as https://HOST/api/v3, with no user or password in it", name)
		}
	}
	rest, graphQL = strings.TrimRight(getenv("GITHUB_API_URL"), "/"), strings.TrimRight(getenv("GITHUB_GRAPHQL_URL"), "/")
	if rest == "" {
		rest = strings.TrimSuffix(graphQL, "/graphql")
		if strings.HasSuffix(rest, "/api") {
			rest += "/v3"
		}
	}
	return rest, cmp.Or(graphQL, strings.TrimSuffix(rest, "/v3")+"/graphql"), api, nil
}

func hostVariable(getenv func(string) string, name string) (string, error) {
	host := strings.TrimSpace(getenv(name))
	if _, after, isURL := strings.Cut(host, "://"); isURL {
		host = after
	}
	host = auth.NormalizeHostname(strings.TrimRight(host, "/"))
	if host != "" && !hostPattern.MatchString(host) {
		return "", fmt.Errorf("%s must name a host, such as github.example.com", name)
	}
	return host, nil
}
