package fetch

import (
	"context"
	"fmt"
	"os"
	"strings"
	"time"
	"unicode"

	"github.com/cli/go-gh/v2/pkg/auth"

	"adjudicate/cmd/internal/github"
	"adjudicate/cmd/internal/store"
)

// programTimeout bounds a run of git or gh.
const programTimeout = 30 * time.Second

// location is a repository, and whether the user chose its host or it only came with a URL.
type location struct {
	github.Repo
	chosen bool
}

// connect keeps one client for each host.
func (f *Fetcher) connect(ctx context.Context, at location) (*github.Client, error) {
	endpoint, err := github.ResolveEndpoint(at.Host, at.chosen, f.Getenv)
	if err != nil {
		return nil, err
	}
	if f.clients == nil {
		f.clients = map[string]*github.Client{}
	}
	if f.clients[endpoint.Host] == nil {
		token, err := f.token(ctx, endpoint)
		if err != nil {
			return nil, err
		}
		f.clients[endpoint.Host] = github.NewClient(endpoint, token, github.Options{
			Clock: f.Clock, OwnRun: github.OwnRunFrom(f.Getenv), Patience: f.patience, Warn: f.Warn,
		})
	}
	return f.clients[endpoint.Host], nil
}

func (f *Fetcher) token(ctx context.Context, endpoint github.Endpoint) (string, error) {
	host, variables := endpoint.Host, endpoint.TokenVariables
	for _, name := range variables {
		token := strings.TrimSpace(f.Getenv(name))
		if strings.ContainsFunc(token, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }) {
			return "", fmt.Errorf("%s holds a space or a line break; set it to the token alone", name)
		}
		if token != "" {
			return token, nil
		}
	}
	token := loginToken(ctx, host)
	switch {
	case token != "":
		return token, nil
	case len(variables) == 0:
		return "", store.IOError{Err: fmt.Errorf("no token for %[1]s: run gh auth login --hostname %[1]s, "+
			"or set GH_HOST=%[1]s if the token in the environment is for that host", host)}
	}
	return "", store.IOError{Err: fmt.Errorf("no token for %[1]s: set %[2]s, or run gh auth login --hostname %[1]s", host, variables[0])}
}

// loginToken is the token that gh auth login stored for a host. The environment's tokens are
// hidden meanwhile, because go-gh and gh would hand them out for any host.
func loginToken(ctx context.Context, host string) string {
	for _, name := range github.AllTokenVariables() {
		value, isSet := os.LookupEnv(name)
		if !isSet {
			continue
		}
		defer os.Setenv(name, value)
		if os.Unsetenv(name) != nil {
			return ""
		}
	}
	found := make(chan string, 1)
	go func() { // a locked keyring can keep gh waiting for ever
		token, _ := auth.TokenForHost(host)
		found <- token
	}()
	ctx, cancel := context.WithTimeout(ctx, programTimeout)
	defer cancel()
	select {
	case token := <-found:
		return token
	case <-ctx.Done():
		return ""
	}
}
