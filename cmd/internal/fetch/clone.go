package fetch

import (
	"cmp"
	"context"
	"net/url"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/cli/go-gh/v2/pkg/ssh"

	"adjudicate/cmd/internal/github"
	"adjudicate/cmd/internal/pull"
)

// clone is what git knows about the working directory. Outside a clone it is empty.
//
// go-gh's repository.Current cannot stand in for it: that gives no forks, and passes over a remote
// whose host has a port or is not one that gh is logged in to.
type clone struct {
	branch  string
	config  map[string]string
	remotes []remote // the likeliest base first
}

type remote struct {
	name string
	repo github.Repo
}

func readClone(ctx context.Context) clone {
	ctx, cancel := context.WithTimeout(ctx, programTimeout)
	defer cancel()
	git := func(args ...string) string {
		output, _ := exec.CommandContext(ctx, "git", args...).Output() // no git, no clone and no branch all mean no answer
		return strings.TrimSpace(string(output))
	}
	checkout := clone{branch: git("branch", "--show-current"), config: map[string]string{}}
	for entry := range strings.SplitSeq(git("config", "--null", "--get-regexp", `^(branch|remote|push)\.`), "\x00") {
		key, value, _ := strings.Cut(entry, "\n")
		checkout.config[key] = value
	}
	for line := range strings.Lines(git("remote", "--verbose")) {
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
	if err != nil || !strings.Contains(address, ":") { // with no colon it is a local path
		return repo, false
	}
	if !strings.HasPrefix(address, "http") && repo.Host != pull.PublicHost {
		repo.Host = ssh.NewTranslator().Translate(&url.URL{Scheme: "ssh", Host: repo.Host}).Host
		if !strings.Contains(repo.Host, ".") {
			repo.Host = "" // an alias that ssh could not explain
		}
	}
	return repo, true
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
func (c clone) pullNumber(getenv func(string) string) int {
	ref := c.setting("merge")
	if c.branch == "" {
		ref = getenv("GITHUB_REF")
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
