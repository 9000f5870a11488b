package policy

import (
	"slices"

	"github.com/bmatcuk/doublestar/v4"
)

// Globs is a list of patterns for paths.
type Globs []string

// Match reports whether a path is among those that the list names.
func (globs Globs) Match(path string) bool {
	return slices.ContainsFunc(globs, func(pattern string) bool { return doublestar.MatchUnvalidated(pattern, path) })
}

// MatchAll reports whether there are paths, and the list names each.
func (globs Globs) MatchAll(paths []string) bool {
	return len(paths) > 0 && !slices.ContainsFunc(paths, func(path string) bool { return !globs.Match(path) })
}

// MatchNone reports whether there are paths, and the list names none of them.
func (globs Globs) MatchNone(paths []string) bool {
	return len(paths) > 0 && !slices.ContainsFunc(paths, globs.Match)
}
