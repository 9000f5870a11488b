package schema

import (
	"fmt"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// maxChoices is for all the braces of a policy. Each choice is tried on every changed file, and groups multiply.
const maxChoices = 10_000

func (p *Policy) validGlobs() error {
	choices := 0
	check := func(list string, globs []string) error {
		for i, glob := range globs {
			fault := ""
			if strings.Contains(glob, "{") {
				choices += choicesIn(glob)
			}
			switch {
			case choices > maxChoices:
				fault = "the braces in the policy's patterns spell out " + overLimit(maxChoices, "choices")
			case !doublestar.ValidatePattern(glob) || strings.HasPrefix(glob, "/") || strings.HasPrefix(glob, "./") || strings.HasSuffix(glob, "/"):
				fault = fmt.Sprintf("%.60q is no pattern for files; write it from the repository's root, as in docs/** or **/*.md", glob)
			default:
				continue
			}
			return errorAt(fmt.Sprintf("%s/%d", list, i), fault)
		}
		return nil
	}
	for i, reviewer := range p.Reviewers {
		if err := check(fmt.Sprintf("/reviewers/%d/paths", i), reviewer.Paths); err != nil {
			return err
		}
	}
	return check("/exempt/paths", p.Exempt.Paths)
}

// choicesIn counts the patterns that a glob's braces stand for, and stops once it is past the limit.
// A group with no comma counts twice, since the matcher copies the glob for it all the same.
func choicesIn(glob string) int {
	type group struct{ before, earlier int } // the choices before it opened, and those of its finished branches
	var open []group
	choices := 1
	for i := 0; i < len(glob) && choices <= maxChoices; i++ {
		last := len(open) - 1
		switch {
		case glob[i] == '\\':
			i++
		case glob[i] == '{':
			open, choices = append(open, group{before: choices}), 1
		case glob[i] == ',' && last >= 0:
			open[last].earlier, choices = open[last].earlier+choices, 1
		case glob[i] == '}' && last >= 0:
			open, choices = open[:last], open[last].before*(max(open[last].earlier, 1)+choices)
		}
	}
	return choices
}
