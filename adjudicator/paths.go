package adjudicator

import (
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"adjudicate/adjudicator/internal/dialect"
	"adjudicate/schema"
)

// changedPaths lists every path that the pull request touches, or nothing where that is not known.
func (m *moment) changedPaths() []string {
	var paths []string
	for _, file := range m.snapshot.Files {
		if paths = append(paths, file.Path); file.PreviousPath != "" {
			paths = append(paths, file.PreviousPath)
		}
	}
	if !m.isComplete(schema.SurfaceFiles) {
		return nil
	}
	return paths
}

func matchesAny(patterns []string, path string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool { return doublestar.MatchUnvalidated(pattern, path) })
}

// outsidePaths reports whether it is certain that no changed file is among a reviewer's paths.
func (m *moment) outsidePaths(r *reviewer) bool {
	if len(r.entry.Paths) == 0 {
		return false
	}
	paths := m.changedPaths()
	return len(paths) > 0 && !slices.ContainsFunc(paths, func(path string) bool { return matchesAny(r.entry.Paths, path) })
}

// acceptValidSkip gives a marker to a reviewer whose check rightly skipped a pull request outside its paths.
func (h *hearing) acceptValidSkip(r *reviewer) {
	if !h.outsidePaths(r) {
		return
	}
	words := "No changed file matches " + strings.Join(r.entry.Paths, ", ")
	i := slices.IndexFunc(r.current, func(check *dialect.Post) bool { return check.Run.Skipped() })
	if i < 0 || len(r.markers) > 0 {
		r.caveats = append(r.caveats, words+", so it is not required.")
		return
	}
	r.skippedValidly = true
	r.markers = []marker{{Marker: dialect.Marker{Post: r.current[i], Quote: words + ", and its check was skipped"}, at: r.current[i].WrittenAt}}
}

func (h *hearing) exemption() *schema.Exemption {
	policy := h.rules.Exempt
	if slices.ContainsFunc(policy.Authors, func(login string) bool { return h.access.isNamed(h.pr.Author, login) }) {
		commits := h.snapshot.Commits
		_, hasHead := h.commits.position[h.head]
		if h.isComplete(schema.SurfaceCommits) && hasHead &&
			!slices.ContainsFunc(commits, func(commit schema.Commit) bool { return !h.isAuthor(commit.Author) }) {
			return &schema.Exemption{Rule: schema.ExemptByAuthors, Detail: h.pr.Author.Login + " opened it and wrote every commit"}
		}
		h.caveats = append(h.caveats, "The author is exempt, but not every commit is known to be the author's.")
	}
	if len(policy.Paths) == 0 {
		return nil
	}
	if paths := h.changedPaths(); len(paths) > 0 && !slices.ContainsFunc(paths, func(path string) bool { return !matchesAny(policy.Paths, path) }) {
		return &schema.Exemption{Rule: schema.ExemptByPaths, Detail: "every changed file matches " + strings.Join(policy.Paths, ", ")}
	}
	return nil
}
