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

// keyed is an item of a list. Items with the same key are one, unless the key is empty.
type keyed interface{ key() string }

// identified is embedded in the items that have a node id.
type identified struct{ ID string }

func (n identified) key() string { return n.ID }

var errEndlessPages = failf(failed, "GitHub's pages do not end; fetch again")

// allPages follows a list from its first page to its end, and marks the surfaces where any item is missing.
func allPages[T keyed](r *reader, page *connection[T], next func(cursor string) (*connection[T], error), surfaces ...schema.Surface) []*T {
	var items []*T
	keys, cursors := map[string]bool{}, map[string]bool{}
	for page != nil && page.Nodes != nil {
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
			return items
		}
		cursor := page.PageInfo.EndCursor
		err := errEndlessPages
		if cursor != "" && !cursors[cursor] {
			cursors[cursor] = true
			page, err = next(cursor)
		}
		if err != nil {
			r.fail(err, surfaces...)
			return items
		}
	}
	r.fail(errWithheld, surfaces...)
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
