package github

import (
	"context"
	"net/http"
	"net/url"
	"reflect"
	"regexp"

	"adjudicate/schema"
)

// maxRESTPages is above the longest list that is read whole: 3,000 files, or 10,000 statuses.
const maxRESTPages = 100

var nextLinkPattern = regexp.MustCompile(`<([^>]+)>\s*;\s*rel="next"`)

func (c *Client) repoURL(repo, path string) string {
	return c.endpoint.rest + "/repos/" + repo + "/" + path
}

// get reads one page over REST, and gives the address of the next, which is empty after the last.
func get[T any](ctx context.Context, c *Client, address string) (page T, next string, err error) {
	err = c.retry(ctx, func(int) error {
		request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
		if err != nil {
			return err
		}
		request.Header.Set("Accept", "application/vnd.github+json")
		body, header, err := c.send(request)
		if err != nil {
			return err
		}
		var reply *T
		if err := decodeReply(body, &reply); err != nil {
			return err
		}
		if reply == nil {
			return errWithheld
		}
		page = *reply
		next, err = nextPage(request.URL, header)
		return err
	})
	return page, next, err
}

func nextPage(current *url.URL, header http.Header) (string, error) {
	match := nextLinkPattern.FindStringSubmatch(header.Get("Link"))
	if match == nil {
		return "", nil
	}
	next, err := current.Parse(match[1])
	if err != nil || !sameOrigin(next, current) {
		return "", failf(failed, "the next page is not on %s, and the token goes nowhere else; check GITHUB_API_URL and any proxy", current.Host)
	}
	return next.String(), nil
}

// pager reads a REST list a page at a time.
type pager[T any] struct {
	next string // empty after the last page
	last []T
}

// read fails on a page that brings nothing new and promises another.
func (p *pager[T]) read(ctx context.Context, c *Client) ([]T, error) {
	page, next, err := get[[]T](ctx, c, p.next)
	switch {
	case err != nil:
		return page, err
	case next != "" && (len(page) == 0 || reflect.DeepEqual(page, p.last)):
		return nil, errEndlessPages
	}
	p.next, p.last = next, page
	return page, nil
}

// getAll reads every page of a list. With an error it gives what came before.
func getAll[T any](ctx context.Context, c *Client, address string) ([]T, error) {
	var all []T
	pages := pager[T]{next: address}
	for range maxRESTPages {
		page, err := pages.read(ctx, c)
		all = append(all, page...)
		if err != nil || pages.next == "" {
			return all, err
		}
	}
	return all, errEndlessPages
}

// restAccount is an actor in a REST reply. Null leaves it zero.
type restAccount struct {
	Login, Type string
	ID          int64
}

func (a restAccount) actor() *schema.Actor { return Actor(a.Login, a.Type, a.ID) }
