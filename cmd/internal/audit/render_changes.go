package audit

import (
	"fmt"
	"slices"
	"strings"

	"adjudicate/cmd/internal/render"
)

// advice is a set-up change in words.
type advice struct {
	Merges      int
	What, SetUp string
}

// Changes lists the set-up changes that bear on the most unearned merges.
func (v view) Changes() render.Excerpt[advice] { return shown(v, v.advice(), topChanges) }

func (v view) advice() []advice {
	var all []advice
	for _, c := range v.changes {
		what := string(c.Cause)
		if !slices.Contains(wantsAPass, c.Cause) { // those are about the pull request as a whole
			what += ": " + subjectsOf(c.Subjects)
		}
		if c.Alone == 0 {
			what += "; always beside another cause"
		} else if c.Alone < c.Merges {
			what += fmt.Sprintf("; the only cause in %d", c.Alone)
		}
		all = append(all, advice{c.Merges, what, c.SetUp})
	}
	return all
}

// subjectsOf says who had a cause, and how often.
func subjectsOf(all []Subject) string {
	subjects := render.FirstOf(all, mostNamed)
	var names []string
	for _, subject := range subjects.Items {
		name := render.Truncate(displayName(subject.Name), 40)
		if len(all) > 1 {
			name += fmt.Sprintf(" (%d)", subject.Merges)
		}
		names = append(names, name)
	}
	if subjects.More > 0 {
		names = append(names, fmt.Sprintf("%d more", subjects.More))
	}
	return strings.Join(names, ", ")
}
