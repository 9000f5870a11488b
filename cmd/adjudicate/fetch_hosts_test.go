package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

// installProgram makes a shell script the only program that fetch can find.
func (g *fakeGitHub) installProgram(name, script string) {
	if runtime.GOOS == "windows" {
		g.t.Skip("it needs a shell")
	}
	g.env["PATH"] = g.t.TempDir()
	if err := os.WriteFile(filepath.Join(g.env["PATH"], name), []byte("#!/bin/sh\n"+script), 0o700); err != nil {
		g.t.Fatal(err)
	}
}

func TestTheTokenComesFromTheEnvironmentAndThenFromGh(t *testing.T) {
	g := serveGitHub(t, servedPull(1))
	g.env["GITHUB_TOKEN"] = "another"
	g.fetch("acme/shop#1").expect(t, statusOK)
	g.env["GH_TOKEN"] = ""
	g.fetch("acme/shop#1").expect(t, statusIO, "refused the token")
	g.env["GITHUB_TOKEN"] = "Bearer " + testToken
	g.fetch("acme/shop#1").expect(t, statusBadInput, "GITHUB_TOKEN holds a space")
	g.env["GITHUB_TOKEN"] = ""
	g.fetch("acme/shop#1").expect(t, statusIO, "no token", "set GH_TOKEN")

	t.Setenv("GH_ENTERPRISE_TOKEN", "for another host")
	host := strings.TrimPrefix(g.env["GITHUB_API_URL"], "http://")
	g.installProgram("gh", `[ "$*" = "auth token --hostname `+host+`" ] && echo "${GH_ENTERPRISE_TOKEN:-`+testToken+`}"`)
	g.fetch("acme/shop#1").expect(t, statusOK)
}

func TestAPastedURLGetsNoTokenFromTheEnvironment(t *testing.T) {
	g := serveGitHub(t, servedPull(1))
	address := g.env["GITHUB_API_URL"] + "/acme/shop/pull/1"
	g.env = map[string]string{"GH_TOKEN": testToken, "GH_ENTERPRISE_TOKEN": testToken}
	g.fetch(address).expect(t, statusIO, "no token for 127.0.0.1", "set GH_HOST=")
}

func TestTheRepositoryAndTheNumberComeFromFlagsAndVariables(t *testing.T) {
	g := serveGitHub(t, servedPull(1), servedPull(2))
	g.env["GITHUB_REPOSITORY"], g.env["GITHUB_REF"] = "acme/shop", "refs/pull/2/merge"
	g.fetch().expect(t, statusOK, `"number": 2`)
	g.env["GH_REPO"] = "acme/api"
	g.fetch("1").expect(t, statusIO, "acme/api#1")
	g.fetch("#1", "-R", "acme/shop").expect(t, statusOK, `"number": 1`)
}

func TestInACloneFetchTakesThePullRequestOfTheBranch(t *testing.T) {
	path, err := exec.LookPath("git")
	if err != nil {
		t.Skip("it needs git")
	}
	g := serveGitHub(t, servedPull(1), servedPull(2))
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
	g.fetch().expect(t, statusOK, `"number": 2`)
	g.fetch("1").expect(t, statusOK, `"number": 1`)

	for fork, want := range map[string]status{"dev-a/shop": statusOK, "dev-b/shop": statusBadInput} {
		g.alter = func(call apiCall, reply apiObject) {
			if call.Name == "PullRequests" {
				dig(reply, "data", "repository", "pullRequests", "nodes", 0, "headRepository")["nameWithOwner"] = fork
			}
		}
		g.fetch().expect(t, want)
	}
	git("config branch.PR2.merge refs/pull/1/head")
	g.fetch().expect(t, statusOK, `"number": 1`)
	git("config remote.origin.gh-resolved base")
	g.fetch().expect(t, statusIO, "dev-a/shop#1")
}
