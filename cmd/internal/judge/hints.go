package judge

import (
	"cmp"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"adjudicate/cmd/internal/store"
	"adjudicate/schema"
)

const mostHints = 10

// Hints is [GlobHints] for the policy under which a file is judged, each with the file that holds that policy.
func (j Judge) Hints(file *store.File) []string {
	return GlobHints(cmp.Or(j.PolicyPath, file.Path), cmp.Or(j.Policy, file.Snapshot.Policy), file.Snapshot.Files)
}

// GlobHints names the patterns of a policy that are valid, but may not mean what their writer thinks.
// The policy and the changed files may be nil.
func GlobHints(source string, policy *schema.Policy, changed []schema.File) []string {
	if policy == nil {
		return nil
	}
	var hints []string
	look := func(member string, globs []string, onlyNegations string) {
		place := store.DisplayName(source) + ": " + member + ": "
		if len(globs) > 0 && !slices.ContainsFunc(globs, func(glob string) bool { return !strings.HasPrefix(glob, "!") }) {
			hints = append(hints, place+"every pattern starts with !, so "+onlyNegations)
		}
		for _, glob := range globs {
			if len(hints) >= mostHints {
				return
			}
			if hint := hintFor(glob, globs, changed); hint != "" {
				hints = append(hints, place+hint)
			}
		}
	}
	for i, reviewer := range policy.Reviewers {
		look(fmt.Sprintf("reviewers[%d].paths", i), reviewer.Paths, `the reviewer is required for every other file. Put "**" first to say so`)
	}
	look("exempt.paths", policy.Exempt.Paths, "nothing is exempt. Put the files that are exempt first")
	return hints[:min(len(hints), mostHints)]
}

// gluedStars is a ** that the rest of a name follows. It crosses folders in GitHub's filters, and not here.
var gluedStars = regexp.MustCompile(`(^|/)\*\*([^*/])`)

func hintFor(glob string, list []string, changed []schema.File) string {
	pattern, negated := strings.CutPrefix(glob, "!")
	var meant, effect string
	switch {
	case gluedStars.MatchString(pattern):
		meant, effect = gluedStars.ReplaceAllString(pattern, "$1**/*$2"), "matches in one folder only"
	case !strings.Contains(pattern, "/") && strings.Contains(pattern, "*") && pattern != "**":
		meant, effect = "**/"+pattern, "matches only files at the repository's root"
	case namesFolder(pattern, changed):
		meant, effect = pattern+"/**", "matches only a file of that name, and nothing in a folder"
	default:
		return ""
	}
	if negated {
		meant = "!" + meant
	}
	if slices.Contains(list, meant) {
		return ""
	}
	return fmt.Sprintf("%.80q %s; %.80q may be meant", glob, effect, meant)
}

// namesFolder goes by the changed files, and else by the name: files with no extension, such as
// Makefile and LICENSE, mostly start with a capital.
func namesFolder(pattern string, changed []schema.File) bool {
	name := path.Base(pattern)
	if strings.ContainsAny(name, "*?[{") || pattern == "" {
		return false
	}
	anyUnder := func(glob string) bool {
		return slices.ContainsFunc(changed, func(file schema.File) bool { return doublestar.MatchUnvalidated(glob, file.Path) })
	}
	looksLikeOne := name == ".github" || !strings.Contains(name, ".") && name[:1] == strings.ToLower(name[:1])
	return anyUnder(pattern+"/*/**") || looksLikeOne && !anyUnder(pattern)
}
