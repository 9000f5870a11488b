package importer

import (
	"fmt"
	"slices"
	"strings"

	"adjudicate/cmd/internal/render"
)

// Limits that keep a hostile file from flooding a message.
const (
	longestName  = 40
	longestQuote = 160
	longestList  = 10
	mostNotes    = 200
)

// notes keeps what the person who imports must be told.
type notes struct {
	all []note
	// unknowns has a note for the first few of unknownCount values that were not understood.
	unknowns     []string
	unknownCount int
}

// note is one remark. Those of one form differ only in a place or a value.
type note struct{ form, text string }

func (n *notes) note(format string, args ...any) {
	if added := (note{format, fmt.Sprintf(format, args...)}); len(n.all) < mostNotes && !slices.Contains(n.all, added) {
		n.all = append(n.all, added)
	}
}

func (n *notes) unknown(at place, value node) {
	n.unknownCount++
	if len(n.unknowns) < longestList {
		n.unknowns = append(n.unknowns, fmt.Sprintf("%s was not understood: %s", at, describe(value)))
	}
}

// forgetUnknowns drops all but the first few, so that a value is reported once and not part by part.
func (n *notes) forgetUnknowns(keep int) {
	n.unknownCount, n.unknowns = keep, n.unknowns[:min(keep, len(n.unknowns))]
}

// lines gives the notes, those on what was not understood first.
func (n *notes) lines() []string {
	lines := slices.Clone(n.unknowns)
	if more := n.unknownCount - len(n.unknowns); more > 0 {
		lines = append(lines, "not understood either: "+render.Count(more, "more value"))
	}
	for _, one := range n.all {
		lines = append(lines, one.text)
	}
	if len(n.all) == mostNotes {
		lines = append(lines, "further notes are left out")
	}
	return lines
}

func describe(n node) string {
	switch elements := n.elements(); {
	case len(elements) > 0:
		return fmt.Sprintf("a list of %d that begins with %s", len(elements), describe(elements[0]))
	case len(n.members()) > 0:
		var names []string
		for _, m := range n.members() {
			names = append(names, shortName(m.name))
		}
		return "an object with " + listOf(names)
	case is[string](n):
		return fmt.Sprintf("the text %q", shortName(n.text()))
	case n.isList(), n.isObject(), n.isNull():
		return "an empty value"
	}
	return "the value " + shortName(n.literal())
}

func article(k kind) string {
	if slices.Contains([]kind{kindInline, kindEvent, kindAnnotation}, k) {
		return "an " + string(k)
	}
	return "a " + string(k)
}

func listOf[T string | pullRef](values []T) string {
	first := render.FirstOf(values, longestList)
	var names []string
	for _, value := range first.Items {
		names = append(names, fmt.Sprint(value))
	}
	if first.More > 0 {
		names = append(names, fmt.Sprintf("and %d more", first.More))
	}
	return strings.Join(names, ", ")
}

func shortName(text string) string {
	return render.Clip(strings.ReplaceAll(text, "\n", " "), longestName)
}
func shortQuote(text string) string {
	return render.Clip(strings.ReplaceAll(text, "\n", " "), longestQuote)
}
