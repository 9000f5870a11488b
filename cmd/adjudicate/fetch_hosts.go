package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"
	"unicode"

	"adjudicate/cmd/internal/github"
)

// connector makes one client for each host.
type connector struct {
	env     *environment
	clock   github.Clock
	clients map[string]*github.Client
}

// location is a repository, and whether the user chose its host or it only came with a URL.
type location struct {
	github.Repo
	chosen bool
}

func (c *connector) connect(ctx context.Context, at location) (*github.Client, error) {
	endpoint, err := github.ResolveEndpoint(at.Host, at.chosen, c.env.getenv)
	if err != nil {
		return nil, err
	}
	if c.clients[endpoint.Host()] == nil {
		token, err := c.env.token(ctx, endpoint)
		if err != nil {
			return nil, err
		}
		c.clients[endpoint.Host()] = github.NewClient(endpoint, token, c.clock, github.OwnRunFrom(c.env.getenv))
	}
	return c.clients[endpoint.Host()], nil
}

func (e *environment) token(ctx context.Context, endpoint github.Endpoint) (string, error) {
	host, variables := endpoint.Host(), endpoint.TokenVariables()
	for _, name := range variables {
		token := strings.TrimSpace(e.getenv(name))
		if strings.ContainsFunc(token, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }) {
			return "", fmt.Errorf("%s holds a space or a line break; set it to the token alone", name)
		}
		if token != "" {
			return token, nil
		}
	}
	if token, err := e.programOutput(ctx, "gh", "auth", "token", "--hostname", host); err == nil && token != "" {
		return token, nil
	}
	if len(variables) == 0 {
		return "", ioFailure(fmt.Errorf("no token for %[1]s: run gh auth login --hostname %[1]s, "+
			"or set GH_HOST=%[1]s if the token in the environment is for that host", host))
	}
	return "", ioFailure(fmt.Errorf("no token for %[1]s: set %[2]s, or run gh auth login --hostname %[1]s", host, variables[0]))
}

const programTimeout = 30 * time.Second

// programOutput runs git or gh. It sees no token of the environment, which gh would hand out for any host.
func (e *environment) programOutput(ctx context.Context, name string, args ...string) (string, error) {
	for _, dir := range filepath.SplitList(e.getenv("PATH")) {
		path, err := exec.LookPath(filepath.Join(dir, name))
		if err != nil || !filepath.IsAbs(dir) { // the working directory may hold a pull request's files
			continue
		}
		ctx, cancel := context.WithTimeout(ctx, programTimeout)
		defer cancel()
		command := exec.CommandContext(ctx, path, args...)
		command.Env = slices.DeleteFunc(os.Environ(), func(entry string) bool {
			variable, _, _ := strings.Cut(entry, "=")
			return slices.Contains(github.AllTokenVariables(), strings.ToUpper(variable))
		})
		output, err := command.Output()
		return strings.TrimSpace(string(output)), err
	}
	return "", exec.ErrNotFound
}

// repositories gives those of -R, or else the one of GH_REPO, of the clone or of the Actions run.
func (c *fetchCommand) repositories(ctx context.Context, env *environment) ([]location, error) {
	source, names := "-R", c.Repo
	if len(names) == 0 {
		if env.getenv("GH_REPO") == "" {
			if repo, ok := env.readClone(ctx).baseRepo(); ok {
				return []location{{Repo: repo}}, nil
			}
		}
		source, names = "GH_REPO", []string{cmp.Or(env.getenv("GH_REPO"), env.getenv("GITHUB_REPOSITORY"))}
		if names[0] == "" {
			return nil, errors.New("which repository? This is no clone of one on GitHub: give the pull request's URL, owner/name#N, or -R owner/name")
		}
	}
	var locations []location
	for _, name := range names {
		repo, err := github.ParseRepo(name)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", source, err)
		}
		locations = append(locations, location{repo, !strings.Contains(name, "://") && !strings.Contains(name, "@")})
	}
	return locations, nil
}
