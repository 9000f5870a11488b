package github

import (
	"context"
	"slices"

	"adjudicate/schema"
)

// connection is a page of a GraphQL list.
type connection[T any] struct {
	TotalCount int
	PageInfo   struct {
		HasNextPage bool
		EndCursor   string
	}
	Nodes []*T
}

// hasNodes reports whether the page and each of its items are in the reply.
func (c connection[T]) hasNodes() bool { return c.Nodes != nil && !slices.Contains(c.Nodes, nil) }

// stopAtFirstPage makes the page pass for the whole list, and reports whether there was more.
func (c *connection[T]) stopAtFirstPage() (cut bool) {
	if c == nil || !c.PageInfo.HasNextPage {
		return false
	}
	c.PageInfo.HasNextPage, c.TotalCount = false, len(c.Nodes)
	return true
}

// keyed is an item of a list. Items with the same key are one, unless the key is empty.
type keyed interface{ key() string }

// identified is embedded in the items that have a node id.
type identified struct{ ID string }

func (n identified) key() string { return n.ID }

var errEndlessPages = failf(failed, "GitHub's pages do not end; fetch again")

const (
	maxPages = 2000
	// A filter or a list that grows can leave a page with nothing new, but not several in a row.
	maxBarrenPages = 2
)

// eachPage visits a list from its first page to its last, or until visit wants no more.
func eachPage[T keyed](page *connection[T], next func(cursor string) (*connection[T], error), visit func(*connection[T]) (more bool)) (err error) {
	cursors, keys := map[string]bool{"": true}, map[string]bool{}
	for barren, unkeyed := 0, 0; err == nil; {
		if page == nil || page.Nodes == nil {
			return errWithheld
		}
		barren++
		for _, item := range page.Nodes {
			switch {
			case item == nil:
			case (*item).key() == "": // new for as long as the count allows
				unkeyed++
				if unkeyed <= page.TotalCount {
					barren = 0
				}
			case !keys[(*item).key()]:
				keys[(*item).key()], barren = true, 0
			}
		}
		switch {
		case !visit(page), !page.PageInfo.HasNextPage:
			return nil
		case cursors[page.PageInfo.EndCursor], barren > maxBarrenPages, len(cursors) == maxPages:
			return errEndlessPages
		}
		cursors[page.PageInfo.EndCursor] = true
		page, err = next(page.PageInfo.EndCursor)
	}
	return err
}

// allPages gives the items of every page, and marks the surfaces where any is missing.
func allPages[T keyed](r *reader, first *connection[T], next func(cursor string) (*connection[T], error), surfaces ...schema.Surface) []*T {
	var items []*T
	keys := map[string]bool{}
	err := eachPage(first, next, func(page *connection[T]) bool {
		for _, item := range page.Nodes {
			if item == nil {
				r.fail(errWithheld, surfaces...)
			} else if key := (*item).key(); key == "" || !keys[key] {
				keys[key] = true
				items = append(items, item)
			}
		}
		if !page.PageInfo.HasNextPage {
			r.expectCount(len(items), page.TotalCount, surfaces...)
		}
		return true
	})
	if err != nil {
		r.fail(err, surfaces...)
	}
	return items
}

// follow is allPages for a list whose further pages an operation reads from the parent with this id.
func follow[T keyed](ctx context.Context, r *reader, first *connection[T], op operation, parent string, surfaces ...schema.Surface) []*T {
	return allPages(r, first, func(cursor string) (*connection[T], error) {
		if !slices.ContainsFunc(surfaces, r.mayComplete) {
			return nil, errWithheld // the first reason stands; hundreds of threads need not each fail in turn
		}
		data, partial, err := query[struct {
			Node struct{ Page *connection[T] }
		}](ctx, r.client, op, variables{"id": parent, "after": cursor})
		if err != nil {
			return nil, err
		}
		r.failFields(partial, surfaces...)
		return data.Node.Page, nil
	}, surfaces...)
}
