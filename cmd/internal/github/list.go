package github

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"adjudicate/schema"
)

// Listed is a pull request in a list.
type Listed struct {
	Ref          Ref // under the names that its snapshot will have
	URL, BaseRef string
	MergedAt     time.Time
}

type listedNode struct {
	Number                              int
	URL, State, BaseRefName, HeadRefOid string
	UpdatedAt, MergedAt                 time.Time
	HeadRepository                      repoName
	MergeCommit                         struct {
		Oid     string
		Parents struct{ Nodes []struct{ Oid string } }
	}
}

func (n listedNode) key() string { return n.URL }

// pullList is some pull requests of a repository, with what the reply says of the repository itself.
type pullList struct {
	listedRepo
	nodes []listedNode // highest number first
}

type listedRepo struct {
	repoName
	URL              string
	PushedAt         time.Time
	DefaultBranchRef struct{ Name string }

	withheld error // why the default branch or a merge commit is missing, where GitHub gave an error for it
}

func (l pullList) listed(n listedNode) Listed {
	return Listed{Ref{Repo{hostOf(n.URL), l.NameWithOwner}, n.Number}, n.URL, n.BaseRefName, n.MergedAt}
}

// MergeList is the merges of a repository from some time on.
type MergeList struct {
	Repo   Repo     // under GitHub's own names for it
	Branch string   // the base that was asked for, or else the default branch; empty where there is none
	Merges []Listed // newest first

	pullList
}

// Merged lists the merges from a time on. An empty base means any branch.
func (c *Client) Merged(ctx context.Context, repo, base string, since time.Time) (MergeList, error) {
	list, err := c.list(ctx, repo, listFilter("MERGED", base), since.Add(-mergeLag))
	if err != nil {
		return MergeList{}, err
	}
	address, _ := ParseRepo(list.URL) // an odd address names no host
	found := MergeList{
		Repo:   Repo{Ref{Repo: address}.Key().Host(), list.NameWithOwner},
		Branch: cmp.Or(base, list.DefaultBranchRef.Name), pullList: list,
	}
	for _, node := range list.nodes {
		if !node.MergedAt.Before(since) {
			merge := list.listed(node)
			found.Merges = append(found.Merges, merge)
			c.listedAsMerged[merge.Ref.Key()] = true
		}
	}
	if len(found.Merges) > 1 {
		name := list.NameWithOwner
		c.pushLogs[name] = c.newPushLog(name, "")
	}
	slices.SortStableFunc(found.Merges, func(a, b Listed) int { return b.MergedAt.Compare(a.MergedAt) })
	return found, nil
}

// Open lists the open pull requests. An empty base means any branch.
func (c *Client) Open(ctx context.Context, repo, base string) ([]Listed, error) {
	list, err := c.list(ctx, repo, listFilter("OPEN", base), time.Time{})
	var open []Listed
	for _, node := range list.nodes {
		open = append(open, list.listed(node))
	}
	return open, err
}

// OfBranch finds the number of the pull request from a branch of the repository itself or of one of
// these forks: an open one, or else the newest. It is 0 where there is none.
func (c *Client) OfBranch(ctx context.Context, repo, head string, forks []string) (int, error) {
	list, err := c.list(ctx, repo, variables{"head": head}, time.Time{})
	nodes := slices.DeleteFunc(list.nodes, func(node listedNode) bool {
		from := node.HeadRepository.NameWithOwner
		return from != list.NameWithOwner && !slices.ContainsFunc(forks, func(fork string) bool { return strings.EqualFold(fork, from) })
	})
	if len(nodes) == 0 {
		return 0, err
	}
	return nodes[max(slices.IndexFunc(nodes, func(node listedNode) bool { return node.State == "OPEN" }), 0)].Number, nil
}

func listFilter(state, base string) variables {
	filter := variables{"states": []string{state}}
	if base != "" {
		filter["base"] = base
	}
	return filter
}

// list gives the pull requests updated since a time. One that is updated during the walk jumps
// to the front, so after several pages the front is read again.
func (c *Client) list(ctx context.Context, repo string, filter variables, since time.Time) (pullList, error) {
	w := listWalk{client: c, vars: repoVariables(repo), found: map[int]listedNode{}}
	maps.Copy(w.vars, filter)
	for range maxRestarts + 1 {
		newest, pages, err := w.backTo(ctx, since)
		if err != nil {
			return pullList{}, withGrant(fmt.Errorf("listing the pull requests of %s: %w", repo, err), schema.SurfaceReviews)
		}
		if pages == 1 {
			break
		}
		since = newest
	}
	return pullList{w.repo, slices.SortedFunc(maps.Values(w.found), func(a, b listedNode) int { return cmp.Compare(b.Number, a.Number) })}, nil
}

// listWalk gathers the pages of a list of pull requests.
type listWalk struct {
	client *Client
	vars   variables
	repo   listedRepo
	found  map[int]listedNode
}

// backTo reads from the latest update back to since.
func (w *listWalk) backTo(ctx context.Context, since time.Time) (newest time.Time, pages int, err error) {
	delete(w.vars, "after")
	first, err := w.page(ctx)
	if err != nil {
		return newest, 0, err
	}
	next := func(cursor string) (*connection[listedNode], error) {
		w.vars["after"] = cursor
		return w.page(ctx)
	}
	err = eachPage(first, next, func(page *connection[listedNode]) bool {
		pages++
		for _, node := range page.Nodes {
			if node.UpdatedAt.Before(since) {
				return false
			}
			w.found[node.Number], newest = *node, cmp.Or(newest, node.UpdatedAt)
		}
		return true
	})
	return newest, pages, err
}

func (w *listWalk) page(ctx context.Context) (*connection[listedNode], error) {
	data, partial, err := query[struct {
		Repository struct {
			listedRepo
			PullRequests connection[listedNode]
		}
	}](ctx, w.client, opPullRequests, w.vars)
	if err != nil {
		return nil, err
	}
	page := &data.Repository.PullRequests
	if !page.hasNodes() {
		return nil, whyAbsent(partial)
	}
	if _, err := ParseRepo(data.Repository.NameWithOwner); err != nil { // it becomes part of a file's name
		return nil, err
	}
	data.Repository.withheld = w.repo.withheld
	w.repo = data.Repository.listedRepo
	for _, e := range partial {
		if e.under("defaultBranchRef") || e.under("mergeCommit") {
			w.repo.withheld = e.failure()
		}
	}
	return page, nil
}
