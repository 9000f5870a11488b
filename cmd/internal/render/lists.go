package render

import "strconv"

// Excerpt is the start of a list, and the number of items left out.
type Excerpt[T any] struct {
	Items []T
	More  int
}

// FirstOf keeps at most so many items of a list.
func FirstOf[T any](items []T, limit int) Excerpt[T] {
	limit = min(limit, len(items))
	return Excerpt[T]{items[:limit], len(items) - limit}
}

// CountOf is the number of items that match.
func CountOf[T any](items []T, matches func(T) bool) int {
	n := 0
	for _, item := range items {
		if matches(item) {
			n++
		}
	}
	return n
}

// GroupBy parts a list by a key. The groups come in the order of their first items.
func GroupBy[List ~[]T, T any, K comparable](items List, key func(T) K) []List {
	var groups []List
	places := map[K]int{}
	for _, item := range items {
		k := key(item)
		place, seen := places[k]
		if !seen {
			place, groups = len(groups), append(groups, nil)
			places[k] = place
		}
		groups[place] = append(groups[place], item)
	}
	return groups
}

// Counts lists figures for a sentence, and leaves out each that is zero.
type Counts []string

// Add gives "2 exempt".
func (c *Counts) Add(n int, words string) {
	if n > 0 {
		*c = append(*c, strconv.Itoa(n)+" "+words)
	}
}

// AddNoun gives "1 gap" or "2 gaps".
func (c *Counts) AddNoun(n int, noun string) {
	if n > 0 {
		*c = append(*c, Count(n, noun))
	}
}
