package policy

import (
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// Globs is a list of patterns for paths. As in GitHub's filters, one that starts with ! takes paths
// out, and the last one that matches a path decides.
type Globs []string

// Match reports whether a path is among those that the list names.
func (globs Globs) Match(path string) bool {
	for _, glob := range slices.Backward(globs) {
		pattern, negated := strings.CutPrefix(glob, "!")
		if negated { // the schema refuses these starts only where no ! precedes them
			pattern = strings.TrimPrefix(strings.TrimPrefix(pattern, "./"), "/")
		}
		if doublestar.MatchUnvalidated(pattern, path) {
			return !negated
		}
	}
	return false
}

// MatchAll reports whether there are paths, and the list names each.
func (globs Globs) MatchAll(paths []string) bool {
	return len(paths) > 0 && !slices.ContainsFunc(paths, func(path string) bool { return !globs.Match(path) })
}

// MatchNone reports whether there are paths, and the list names none of them. A list that only takes
// paths out starts from all of them here: naming nothing, it would excuse its reviewer everywhere.
func (globs Globs) MatchNone(paths []string) bool {
	if !slices.ContainsFunc(globs, func(glob string) bool { return !strings.HasPrefix(glob, "!") }) {
		globs = slices.Concat(Globs{"**"}, globs)
	}
	return len(paths) > 0 && !slices.ContainsFunc(paths, globs.Match)
}
