package check

import (
	"cmp"
	"slices"

	"adjudicate/cmd/internal/render"
	"adjudicate/schema"
)

// turn is the steps that one person or bot must take.
type turn struct {
	Heading string
	Steps   []step
}

var turnOrder = []schema.Turn{schema.TurnAuthor, schema.TurnMaintainer, schema.TurnReviewer, schema.TurnNobody}

func heading(result schema.Result, who schema.Turn) string {
	switch {
	case result.State == schema.StateMerged:
		return "What stood against the merge"
	case who == schema.TurnAuthor && result.Author != "":
		return "The author's turn (" + result.Author + ")"
	case who == schema.TurnAuthor:
		return "The author's turn"
	case who == schema.TurnNobody:
		return "Nobody's turn: wait"
	}
	return "A " + string(who) + "'s turn"
}

// turns groups at most so many steps by who must take them, and counts the rest. After the merge it is nobody's turn.
func turns(result schema.Result, all []step, limit int) (groups []turn, more int) {
	all = slices.Clone(all)
	if result.State != schema.StateMerged {
		slices.SortStableFunc(all, func(a, b step) int { return slices.Index(turnOrder, a.who()) - slices.Index(turnOrder, b.who()) })
	}
	shown := render.FirstOf(all, limit)
	for _, steps := range render.GroupBy(shown.Items, func(s step) string { return heading(result, s.who()) }) {
		groups = append(groups, turn{heading(result, steps[0].who()), steps})
	}
	return groups, shown.More
}

// who has the turn of the first point about which something can be done.
func (s step) who() schema.Turn {
	for _, p := range s.Points {
		if p.NextStep != "" && p.Who != schema.TurnNobody {
			return cmp.Or(p.Who, schema.TurnAuthor)
		}
	}
	return schema.TurnNobody
}

// Next lists what to do. In another's turn, a line for the author says so, since the author may read no further than the heading.
func (s step) Next() []string {
	return distinct(s.Points, func(p point) string {
		if p.NextStep != "" && p.Who == schema.TurnAuthor && s.who() != schema.TurnAuthor {
			return "For the author: " + p.NextStep
		}
		return p.NextStep
	})
}

// SetUps lists the settings behind the step's causes.
func (s step) SetUps() []string { return distinct(s.Points, func(p point) string { return p.SetUp }) }

func (s step) asks() []string { return distinct(s.Points, func(p point) string { return p.Ask }) }

func distinct(points []point, text func(point) string) []string {
	var all []string
	for _, p := range points {
		if line := text(p); line != "" && !slices.Contains(all, line) {
			all = append(all, line)
		}
	}
	return all
}

// policyLine is a line of policy, with all that it would change.
type policyLine struct {
	Line     string
	Subjects []string
}

// policyLines gives each line once.
func policyLines(all []step) []policyLine {
	var lines []policyLine
	for _, s := range all {
		for _, line := range distinct(s.Points, func(p point) string { return p.PolicyLine }) {
			i := slices.IndexFunc(lines, func(known policyLine) bool { return known.Line == line })
			if i < 0 {
				i, lines = len(lines), append(lines, policyLine{Line: line})
			}
			lines[i].Subjects = append(lines[i].Subjects, s.Subjects...)
		}
	}
	return lines
}
