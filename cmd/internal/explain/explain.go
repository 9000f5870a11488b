// Package explain shows the table of causes on a terminal.
package explain

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"adjudicate/adjudicator"
	"adjudicate/cmd/internal/render"
	"adjudicate/schema"
)

// All lists every cause with its meaning.
func All(colour bool) []byte {
	rows := [][]render.Cell{render.Header("CAUSE", "MEANING")}
	for _, info := range adjudicator.Causes() {
		rows = append(rows, []render.Cell{{Text: string(info.Cause)}, {Text: info.Meaning}})
	}
	s := &render.Screen{Colour: colour}
	s.WrappedTable("", rows)
	s.Gap()
	s.Paragraph("", render.Cell{Text: "For what to do about one: adjudicate explain CAUSE"})
	return s.Bytes()
}

// Cause says what one cause means, what to do and what prevents it.
func Cause(typed string, colour bool) ([]byte, error) {
	name := strings.NewReplacer("-", "_", " ", "_").Replace(strings.ToLower(strings.TrimSpace(typed)))
	info, known := adjudicator.Explain(schema.Cause(name))
	if !known {
		return nil, fmt.Errorf("%q is no cause%s. adjudicate explain lists them all", typed, hint(name))
	}
	s := &render.Screen{Colour: colour}
	s.Heading(name)
	s.Labelled("  Meaning:      ", info.Meaning)
	s.Labelled("  Effect:       ", effect(info))
	s.Labelled("  What to do:   ", info.NextStep)
	s.Labelled("  To prevent:   ", info.SetUp)
	return s.Bytes(), nil
}

// hint suggests a cause only for a slip of the hand: "closed" is no help to someone who typed BLOCKED.
func hint(name string) string {
	distance := func(info adjudicator.CauseInfo) int { return levenshtein.ComputeDistance(name, string(info.Cause)) }
	nearest := slices.MinFunc(adjudicator.Causes(), func(a, b adjudicator.CauseInfo) int { return cmp.Compare(distance(a), distance(b)) })
	if distance(nearest) > max(2, len(name)/3) {
		return `. A cause stands in brackets in each step of a verdict, as in "coderabbit (refused)"`
	}
	return fmt.Sprintf("; the nearest is %q", nearest.Cause)
}

func effect(info adjudicator.CauseInfo) string {
	var effects []string
	if info.Blocks {
		effects = append(effects, "makes a reviewer BLOCKED, which stops the merge")
	}
	if info.Unearns {
		effects = append(effects, "makes a reviewer UNEARNED, which stops the merge if that reviewer is required")
	}
	if info.Holds {
		effects = append(effects, "holds the pull request, whatever its reviewers say")
	}
	return "It " + strings.Join(effects, ". Or it ") + "."
}
