package githubtest

import (
	"cmp"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	"adjudicate/schema"
)

// Update is an entry in the activity log of acme/shop's branch main. The log also has the branch's
// creation, and a pr_merge for each merge, unless an update has its commit.
type Update struct {
	Type, After string
	Before      string // empty for the After of the entry before
	At          time.Time
	Actor       *schema.Actor
}

// Commit is the SHA that repeats one hex digit.
func Commit(digit string) string { return strings.Repeat(digit, 40) }

// updatesOf gives a branch's log, oldest first. It is empty for a branch that is no base.
func (g *Server) updatesOf(repo, branch string) []Update {
	var log []Update
	if repo == "acme/shop" && branch == "main" {
		log = slices.Clone(g.Updates)
	}
	isBase := branch == "main"
	for _, s := range g.Pulls {
		pull := s.PullRequest
		if pull.Repo != repo || cmp.Or(pull.BaseRef, "main") != branch {
			continue
		}
		isBase = true
		after := cmp.Or(pull.MergeCommit, fmt.Sprintf("c%039d", pull.Number))
		if pull.State == schema.StateMerged && !slices.ContainsFunc(g.Updates, func(u Update) bool { return u.After == after && u.Type != "force_push" }) {
			log = append(log, Update{Type: "pr_merge", After: after, At: pull.MergedAt, Actor: pull.MergedBy})
		}
	}
	if !isBase {
		return nil
	}
	log = append(log, Update{Type: "branch_creation", Before: Commit("0"), After: Commit("b"), At: Minute(0).AddDate(-1, 0, 0)})
	slices.SortStableFunc(log, func(a, b Update) int { return a.At.Compare(b.At) })
	for i := 1; i < len(log); i++ {
		log[i].Before = cmp.Or(log[i].Before, log[i-1].After)
	}
	return log
}

// branchLog answers a request for the activity of a base branch, and is empty for any other.
func (g *Server) branchLog(path string, r *http.Request) apiList {
	if path != "activity" {
		return apiList{}
	}
	ref, repo := r.URL.Query().Get("ref"), strings.TrimSuffix(strings.TrimPrefix(r.URL.Path, "/repos/"), "/activity")
	log := apiListOf(g.updatesOf(repo, strings.TrimPrefix(ref, "refs/heads/")), func(u Update) Object {
		return Object{"ref": ref, "activity_type": u.Type, "before": u.Before, "after": u.After, "timestamp": u.At, "actor": u.Actor}
	})
	slices.Reverse(log)
	return log
}

func (g *Server) repository(name string) Object {
	host, log := "github.com", g.updatesOf(name, "main")
	pushedAt := log[len(log)-1].At
	for _, s := range g.Pulls {
		if s.PullRequest.Repo == name {
			host = cmp.Or(s.PullRequest.Host, host)
		}
	}
	return Object{"nameWithOwner": name, "url": "https://" + host + "/" + name, "pushedAt": pushedAt, "defaultBranchRef": Object{"name": "main"}}
}

func (g *Server) owner(login any) Object {
	var names []string
	for _, s := range g.Pulls {
		if strings.HasPrefix(s.PullRequest.Repo, fmt.Sprint(login, "/")) {
			names = append(names, s.PullRequest.Repo)
		}
	}
	if len(names) == 0 {
		return Object{"repositoryOwner": nil}
	}
	slices.Sort(names)
	return Object{"repositoryOwner": Object{"repositories": apiListOf(slices.Compact(names), g.repository)}}
}
