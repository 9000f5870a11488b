package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"adjudicate/cmd/internal/github"
)

// findPull works out which pull request the command line means, and connects to its host.
func (c *fetchCommand) findPull(ctx context.Context, hosts *connector) (remotePull, error) {
	at, number, err := c.namedPull(ctx, hosts.env)
	if err != nil {
		return remotePull{}, err
	}
	var checkout clone
	if number == 0 {
		checkout = hosts.env.readClone(ctx)
		if number = checkout.pullNumber(hosts.env); number == 0 && checkout.branch == "" {
			return remotePull{}, errors.New("which pull request? No branch is checked out here: give its URL or number")
		}
	}
	client, err := hosts.connect(ctx, at)
	if err != nil {
		return remotePull{}, err
	}
	if number == 0 {
		if number, err = client.OfBranch(ctx, at.Name, checkout.remoteBranch(), checkout.forks()); err != nil {
			return remotePull{}, readFailure(err)
		}
		if number == 0 {
			return remotePull{}, fmt.Errorf("%s has no pull request from the branch %s; give its URL or number", at.Name, checkout.remoteBranch())
		}
	}
	return remotePull{client, github.Ref{Repo: at.Repo, Number: number}}, nil
}

// namedPull gives the number 0 where no pull request is named.
func (c *fetchCommand) namedPull(ctx context.Context, env *environment) (location, int, error) {
	var number int64
	if c.PR != nil {
		var err error
		if number, err = strconv.ParseInt(strings.TrimPrefix(*c.PR, "#"), 10, 32); err != nil || number < 1 {
			return c.pullWithRepo(ctx, env)
		}
	}
	locations, err := c.repositories(ctx, env)
	if err != nil {
		return location{}, 0, err
	}
	return locations[0], int(number), nil
}

func (c *fetchCommand) pullWithRepo(ctx context.Context, env *environment) (location, int, error) {
	ref, err := github.ParseRef(*c.PR)
	if err != nil || len(c.Repo) == 0 {
		return location{Repo: ref.Repo}, ref.Number, err
	}
	locations, err := c.repositories(ctx, env)
	if err != nil {
		return location{}, 0, err
	}
	at := locations[0]
	if !strings.EqualFold(at.Name, ref.Repo.Name) || at.Host != "" && ref.Repo.Host != "" && at.Host != ref.Repo.Host {
		return location{}, 0, fmt.Errorf("-R names another repository than that of %s; leave one out", ref)
	}
	if at.Host == "" {
		at = location{Repo: ref.Repo}
	}
	return at, ref.Number, nil
}

// clone is what git knows about the working directory. Outside a clone it is empty.
type clone struct {
	branch  string
	config  map[string]string
	remotes []remote // the likeliest base first
}

type remote struct {
	name string
	repo github.Repo
}

func (e *environment) readClone(ctx context.Context) clone {
	ask := func(args ...string) string {
		output, _ := e.programOutput(ctx, "git", args...) // no git, no clone and no branch all mean no answer
		return output
	}
	checkout := clone{branch: ask("branch", "--show-current"), config: map[string]string{}}
	for entry := range strings.SplitSeq(ask("config", "--null", "--get-regexp", `^(branch|remote|push)\.`), "\x00") {
		key, value, _ := strings.Cut(entry, "\n")
		checkout.config[key] = value
	}
	for line := range strings.Lines(ask("remote", "--verbose")) {
		if fields := strings.Fields(line); len(fields) > 1 {
			if repo, ok := remoteRepo(fields[1]); ok {
				checkout.remotes = append(checkout.remotes, remote{fields[0], repo})
			}
		}
	}
	slices.SortStableFunc(checkout.remotes, func(a, b remote) int { return checkout.rank(b) - checkout.rank(a) })
	return checkout
}

func remoteRepo(address string) (github.Repo, bool) {
	repo, err := github.ParseRepo(address)
	if !strings.Contains(repo.Host, ".") && !strings.HasPrefix(address, "http") {
		repo.Host = "" // an alias from ssh's configuration
	}
	return repo, err == nil && strings.Contains(address, ":") // with no colon it is a local path
}

// rank orders remotes as gh does: the one of gh repo set-default, and then by name.
func (c clone) rank(r remote) int {
	names := []string{"origin", "github", "upstream"}
	if c.defaultOf(r) != "" {
		return len(names)
	}
	return slices.Index(names, r.name)
}

func (c clone) defaultOf(r remote) string { return c.config["remote."+r.name+".gh-resolved"] }

func (c clone) baseRepo() (github.Repo, bool) {
	if len(c.remotes) == 0 {
		return github.Repo{}, false
	}
	repo := c.remotes[0].repo
	if named, err := github.ParseRepo(c.defaultOf(c.remotes[0])); err == nil {
		repo.Name = named.Name
	}
	return repo, true
}

func (c clone) setting(key string) string { return c.config["branch."+c.branch+"."+key] }

var pullRefPattern = regexp.MustCompile(`^refs/pull/([0-9]{1,9})/(?:head|merge)$`)

// pullNumber is not 0 after a checkout of the pull request's own ref, by gh or by Actions.
func (c clone) pullNumber(env *environment) int {
	ref := c.setting("merge")
	if c.branch == "" {
		ref = env.getenv("GITHUB_REF")
	}
	match := pullRefPattern.FindStringSubmatch(ref)
	if match == nil {
		return 0
	}
	number, _ := strconv.Atoi(match[1]) // nine digits at most
	return number
}

// remoteBranch is the name under which git pushes the branch.
func (c clone) remoteBranch() string {
	if mode := c.config["push.default"]; mode == "upstream" || mode == "tracking" {
		return cmp.Or(strings.TrimPrefix(c.setting("merge"), "refs/heads/"), c.branch)
	}
	return c.branch
}

// forks names the repositories that the branch may have been pushed to.
func (c clone) forks() []string {
	var names []string
	for _, r := range c.remotes {
		names = append(names, r.repo.Name)
	}
	for _, key := range []string{"remote", "pushremote"} { // gh pr checkout puts a fork's address here
		if repo, ok := remoteRepo(c.setting(key)); ok {
			names = append(names, repo.Name)
		}
	}
	return names
}
