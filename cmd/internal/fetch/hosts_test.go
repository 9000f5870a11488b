package fetch

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/cli/go-gh/v2/pkg/config"

	"adjudicate/cmd/internal/github/githubtest"
)

// installProgram makes a shell script one of the few programs that fetch can find.
func (g *fakeGitHub) installProgram(name, script string) {
	if runtime.GOOS == "windows" {
		g.t.Skip("it needs a shell")
	}
	if err := os.WriteFile(filepath.Join(os.Getenv("PATH"), name), []byte("#!/bin/sh\n"+script), 0o700); err != nil {
		g.t.Fatal(err)
	}
}

func TestTheTokenComesFromTheEnvironmentAndThenFromGh(t *testing.T) {
	g := serveGitHub(t, githubtest.Pull(1))
	g.Env["GITHUB_TOKEN"] = "another"
	g.fetch("acme/shop#1").expect(t, statusOK)
	g.Env["GH_TOKEN"] = ""
	g.fetch("acme/shop#1").expect(t, statusIO, "refused the token")
	g.Env["GITHUB_TOKEN"] = "Bearer " + githubtest.Token
	g.fetch("acme/shop#1").expect(t, statusBadInput, "GITHUB_TOKEN holds a space")
	g.Env["GITHUB_TOKEN"] = ""
	g.fetch("acme/shop#1").expect(t, statusIO, "no token", "set GH_TOKEN")

	t.Setenv("GH_ENTERPRISE_TOKEN", "for another host")
	host := strings.TrimPrefix(g.Env["GITHUB_API_URL"], "http://")
	g.installProgram("gh", `[ "$*" = "auth token --secure-storage --hostname `+host+`" ] && echo "${GH_ENTERPRISE_TOKEN:-`+githubtest.Token+`}"`)
	g.fetch("acme/shop#1").expect(t, statusOK)
	if os.Getenv("GH_ENTERPRISE_TOKEN") != "for another host" {
		t.Error("the variable is lost for the host that it is for")
	}
}

func TestALoginInGhsFileGivesATokenForItsHostAlone(t *testing.T) {
	g := serveGitHub(t, githubtest.Pull(1))
	g.Env["GH_TOKEN"] = ""
	read := config.Read // it reads the file once in a process
	t.Cleanup(func() { config.Read = read })
	for host, want := range map[string]status{strings.TrimPrefix(g.Env["GITHUB_API_URL"], "http://"): statusOK, "github.com": statusIO} {
		config.Read = func(*config.Config) (*config.Config, error) {
			return config.ReadFromString("hosts:\n  " + host + ":\n    oauth_token: " + githubtest.Token), nil
		}
		g.fetch("acme/shop#1").expect(t, want)
	}
}

func TestAPastedURLGetsNoTokenFromTheEnvironment(t *testing.T) {
	g := serveGitHub(t, githubtest.Pull(1))
	address := g.Env["GITHUB_API_URL"] + "/acme/shop/pull/1"
	g.Env = map[string]string{"GH_TOKEN": githubtest.Token, "GH_ENTERPRISE_TOKEN": githubtest.Token}
	for name, token := range g.Env {
		t.Setenv(name, token) // go-gh reads the process's own
	}
	g.fetch(address).expect(t, statusIO, "no token for 127.0.0.1", "set GH_HOST=")
}

func TestInACloneFetchTakesThePullRequestOfTheBranch(t *testing.T) {
	path, err := exec.LookPath("git")
	if err != nil {
		t.Skip("it needs git")
	}
	g := serveGitHub(t, githubtest.Pull(1), githubtest.Pull(2))
	g.installProgram("git", `exec "`+path+`" "$@"`)
	t.Chdir(t.TempDir())
	t.Setenv("GIT_CONFIG_GLOBAL", os.DevNull)
	t.Setenv("GIT_CONFIG_NOSYSTEM", "1")
	t.Setenv("GIT_DIR", ".git") // under a git hook it names the project's own
	git := func(args string) {
		if output, err := exec.CommandContext(t.Context(), path, strings.Fields(args)...).CombinedOutput(); err != nil {
			t.Fatalf("git %s: %s", args, output)
		}
	}
	git("init --initial-branch PR2")
	git("remote add origin git@work-alias:dev-a/shop.git")
	git("remote add upstream git@work-alias:acme/shop.git")
	g.one(Target{}, Wait{}).expect(t, statusOK, `"number": 2`)
	g.fetch("1").expect(t, statusOK, `"number": 1`)

	for fork, want := range map[string]status{"dev-a/shop": statusOK, "dev-b/shop": statusBadInput} {
		g.Alter = func(call githubtest.Call, reply githubtest.Object) {
			if call.Name == "PullRequests" {
				githubtest.Dig(reply, "data", "repository", "pullRequests", "nodes", 0, "headRepository")["nameWithOwner"] = fork
			}
		}
		g.one(Target{}, Wait{}).expect(t, want)
	}
	git("config branch.PR2.merge refs/pull/1/head")
	g.one(Target{}, Wait{}).expect(t, statusOK, `"number": 1`)
	git("config remote.origin.gh-resolved base")
	g.one(Target{}, Wait{}).expect(t, statusIO, "dev-a/shop#1")
}

func TestARemoteWithAnSSHAliasHasTheHostThatSSHNames(t *testing.T) {
	g := serveGitHub(t, githubtest.Pull(1))
	g.installProgram("ssh", `case "$2" in work) echo hostname git.example.com;; github.com-work) echo hostname github.com;; github.com) echo hostname proxy.example.com;; esac`)
	for address, want := range map[string]string{
		"git@work:acme/shop.git": "git.example.com", "git@github.com-work:acme/shop.git": "github.com", "git@github.com:acme/shop.git": "github.com",
		"git@unknown:acme/shop.git": "", "https://work/acme/shop": "work",
	} {
		if got, ok := remoteRepo(address); !ok || got.Host != want {
			t.Errorf("%s is on %q, want %q", address, got.Host, want)
		}
	}
}
