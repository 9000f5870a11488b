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
	Ref      Ref // under the names that its snapshot will have
	URL      string
	MergedAt time.Time
}

type listedNode struct {
	Number              int
	URL, State          string
	UpdatedAt, MergedAt time.Time
	HeadRepository      repoName

	repo string
}

func (n listedNode) listed() Listed {
	return Listed{Ref{Repo{hostOf(n.URL), n.repo}, n.Number}, n.URL, n.MergedAt}
}

// Merged lists the merges from since to until, both included, newest first. An empty base
// means any branch, and a zero until means now.
func (c *Client) Merged(ctx context.Context, repo, base string, since, until time.Time) ([]Listed, error) {
	nodes, err := c.list(ctx, repo, listFilter("MERGED", base), since)
	var merges []Listed
	for _, node := range nodes {
		if !node.MergedAt.Before(since) && (until.IsZero() || !node.MergedAt.After(until)) {
			merge := node.listed()
			merges = append(merges, merge)
			c.listedAsMerged[merge.Ref.Key()] = true
		}
	}
	if len(merges) > 1 {
		name := merges[0].Ref.Repo.Name
		c.pushLogs[name] = c.newPushLog(name, "")
	}
	slices.SortStableFunc(merges, func(a, b Listed) int { return b.MergedAt.Compare(a.MergedAt) })
	return merges, err
}

// Open lists the open pull requests. An empty base means any branch.
func (c *Client) Open(ctx context.Context, repo, base string) ([]Listed, error) {
	nodes, err := c.list(ctx, repo, listFilter("OPEN", base), time.Time{})
	var open []Listed
	for _, node := range nodes {
		open = append(open, node.listed())
	}
	return open, err
}

// OfBranch finds the number of the pull request from a branch of the repository itself or of one of
// these forks: an open one, or else the newest. It is 0 where there is none.
func (c *Client) OfBranch(ctx context.Context, repo, head string, forks []string) (int, error) {
	nodes, err := c.list(ctx, repo, variables{"head": head}, time.Time{})
	nodes = slices.DeleteFunc(nodes, func(node listedNode) bool {
		from := node.HeadRepository.NameWithOwner
		return from != node.repo && !slices.ContainsFunc(forks, func(fork string) bool { return strings.EqualFold(fork, from) })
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

// list gives the pull requests updated since a time, highest number first. One that is updated
// during the walk jumps to the front, so after several pages the front is read again.
func (c *Client) list(ctx context.Context, repo string, filter variables, since time.Time) ([]listedNode, error) {
	vars := repoVariables(repo)
	maps.Copy(vars, filter)
	found := map[int]listedNode{}
	for range maxRestarts + 1 {
		newest, pages, err := c.walk(ctx, vars, since, found)
		if err != nil {
			return nil, withGrant(fmt.Errorf("listing the pull requests of %s: %w", repo, err), schema.SurfaceReviews)
		}
		if pages == 1 {
			break
		}
		since = newest
	}
	return slices.SortedFunc(maps.Values(found), func(a, b listedNode) int { return cmp.Compare(b.Number, a.Number) }), nil
}

// walk adds to found, from the latest update back to since.
func (c *Client) walk(ctx context.Context, vars variables, since time.Time, found map[int]listedNode) (newest time.Time, pages int, err error) {
	delete(vars, "after")
	first, err := c.listPage(ctx, vars)
	if err != nil {
		return newest, 0, err
	}
	next := func(cursor string) (*connection[listedNode], error) {
		vars["after"] = cursor
		return c.listPage(ctx, vars)
	}
	err = eachPage(first, next, func(page *connection[listedNode]) bool {
		pages++
		for _, node := range page.Nodes {
			if node.UpdatedAt.Before(since) {
				return false
			}
			found[node.Number], newest = *node, cmp.Or(newest, node.UpdatedAt)
		}
		return true
	})
	return newest, pages, err
}

func (c *Client) listPage(ctx context.Context, vars variables) (*connection[listedNode], error) {
	data, partial, err := query[struct {
		Repository struct {
			repoName
			PullRequests connection[listedNode]
		}
	}](ctx, c, opPullRequests, vars)
	if err != nil {
		return nil, err
	}
	page := &data.Repository.PullRequests
	if page.Nodes == nil || slices.Contains(page.Nodes, nil) {
		return nil, whyAbsent(partial)
	}
	if _, err := ParseRepo(data.Repository.NameWithOwner); err != nil { // it becomes part of a file's name
		return nil, err
	}
	for _, node := range page.Nodes {
		node.repo = data.Repository.NameWithOwner
	}
	return page, nil
}
