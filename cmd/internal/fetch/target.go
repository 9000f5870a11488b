package fetch

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"adjudicate/cmd/internal/github"
)

// Target is a pull request as the command line names it.
type Target struct {
	PR    *string  // a URL, owner/name#N or a number; nil for that of the current branch
	Repos []string // as given to -R: one at most
}

// find works out which pull request is meant, and connects to its host.
func (f *Fetcher) find(ctx context.Context, target Target) (*github.Client, github.Ref, error) {
	at, number, err := f.locate(ctx, target)
	if err != nil {
		return nil, github.Ref{}, err
	}
	ref := github.Ref{Repo: at.Repo, Number: number}
	var checkout clone
	if ref.Number == 0 {
		checkout = readClone(ctx)
		ref.Number = checkout.pullNumber(f.Getenv)
	}
	if ref.Number == 0 && checkout.branch == "" {
		return nil, ref, errors.New("which pull request? No branch is checked out here: give its URL or number")
	}
	client, err := f.connect(ctx, at)
	if err != nil || ref.Number != 0 {
		return client, ref, err
	}
	ref.Number, err = client.OfBranch(ctx, at.Name, checkout.remoteBranch(), checkout.forks())
	switch {
	case err != nil:
		return nil, ref, readFailure(err)
	case ref.Number == 0:
		return nil, ref, fmt.Errorf("%s has no pull request from the branch %s; give its URL or number", at.Name, checkout.remoteBranch())
	}
	return client, ref, nil
}

// locate gives the target's repository and number. The number is 0 where no pull request is named.
func (f *Fetcher) locate(ctx context.Context, target Target) (location, int, error) {
	ref, err := parsePR(target.PR)
	if err != nil || ref.Repo.Name != "" && len(target.Repos) == 0 {
		return location{Repo: ref.Repo}, ref.Number, err
	}
	locations, err := f.repositories(ctx, target.Repos)
	if err != nil {
		return location{}, 0, err
	}
	at := locations[0]
	switch {
	case ref.Repo.Name == "":
	case !strings.EqualFold(at.Name, ref.Repo.Name) || at.Host != "" && ref.Repo.Host != "" && at.Host != ref.Repo.Host:
		return location{}, 0, fmt.Errorf("-R names another repository than that of %s; leave one out", ref)
	case at.Host == "":
		at = location{Repo: ref.Repo}
	}
	return at, ref.Number, nil
}

// parsePR leaves empty what the argument does not name.
func parsePR(argument *string) (github.Ref, error) {
	if argument == nil {
		return github.Ref{}, nil
	}
	number, err := strconv.ParseInt(strings.TrimPrefix(*argument, "#"), 10, 32)
	if err != nil || number < 1 {
		return github.ParseRef(*argument)
	}
	return github.Ref{Number: int(number)}, nil
}

// repositories gives those of -R, or else the one of GH_REPO, of the clone or of the Actions run.
func (f *Fetcher) repositories(ctx context.Context, names []string) ([]location, error) {
	source := "-R"
	if len(names) == 0 {
		if f.Getenv("GH_REPO") == "" {
			if repo, ok := readClone(ctx).baseRepo(); ok {
				return []location{{Repo: repo}}, nil
			}
		}
		source, names = "GH_REPO", []string{cmp.Or(f.Getenv("GH_REPO"), f.Getenv("GITHUB_REPOSITORY"))}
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
		isURL := strings.Contains(name, "://") || strings.Contains(name, "@")
		locations = append(locations, location{repo, !isURL})
	}
	return locations, nil
}
