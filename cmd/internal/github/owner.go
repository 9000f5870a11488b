package github

import (
	"context"
	"fmt"
	"slices"
	"strings"
)

// ParseOwner reads [HOST/]owner, or the URL of an organization or a user.
func ParseOwner(text string) (host, owner string, err error) {
	repo, err := ParseRepo(strings.TrimSuffix(strings.TrimPrefix(strings.TrimSpace(text), "@"), "/") + "/name")
	if err != nil {
		return "", "", fmt.Errorf("%q is no owner; give the name of an organization or a user, or HOST/name", withoutCredentials(text))
	}
	return repo.Host, strings.TrimSuffix(repo.Name, "/name"), nil
}

// Repositories names those of an organization or a user that the token can see, forks and archived ones too.
func (c *Client) Repositories(ctx context.Context, owner string) ([]string, error) {
	vars := variables{"owner": owner}
	next := func(cursor string) (*connection[repoName], error) {
		vars["after"] = cursor
		return c.repositoriesPage(ctx, vars)
	}
	var names []string
	first, err := c.repositoriesPage(ctx, vars)
	if err == nil {
		err = eachPage(first, next, func(page *connection[repoName]) bool {
			for _, repo := range page.Nodes {
				names = append(names, repo.NameWithOwner)
			}
			return true
		})
	}
	if err != nil {
		return nil, fmt.Errorf("listing the repositories of %s: %w", owner, err)
	}
	return slices.Compact(names), nil
}

func (c *Client) repositoriesPage(ctx context.Context, vars variables) (*connection[repoName], error) {
	data, partial, err := query[struct {
		RepositoryOwner *struct{ Repositories connection[repoName] }
	}](ctx, c, opRepositories, vars)
	switch {
	case err != nil:
		return nil, err
	case len(partial) > 0:
		return nil, whyAbsent(partial)
	case data.RepositoryOwner == nil:
		return nil, failf(notFound, "%s has no such organization or user; check the name", c.endpoint.Host)
	case slices.Contains(data.RepositoryOwner.Repositories.Nodes, nil):
		return nil, errWithheld
	}
	return &data.RepositoryOwner.Repositories, nil
}
