package reading

import (
	"slices"
	"strings"

	"adjudicate/adjudicator/internal/markup"
	"adjudicate/schema"
)

// ownLine finds the first line that opens with a phrase and is no quotation.
func ownLine(parts markup.Parts, phrase string) (markup.Part, bool) {
	for _, part := range parts {
		if !part.Quoted && part.Opens(phrase) {
			return part, true
		}
	}
	return markup.Part{}, false
}

// isTitle holds for what can head a list: a summary, a heading, or a line that opens in bold.
func isTitle(part markup.Part) bool {
	if part.Kind != markup.Prose {
		return part.Kind == markup.Summary
	}
	if _, isItem := part.Item(); isItem {
		return false
	}
	return part.IsHeading() || strings.Contains(part.Text[:min(len(part.Text), 12)], "**") || strings.HasPrefix(part.Text, "<strong>")
}

// isMiddleDot knows the dot between the fields of a line, also by the first of the two characters
// that a DOS code page turns it into.
func isMiddleDot(r rune) bool { return r == '·' || r == '┬' }

// phrase ties some words, in lower case, to the cause that they give.
type phrase struct {
	words string
	cause schema.Cause
}

// classify gives the cause of the first phrase that stands in any of the parts, and that part.
func classify(parts markup.Parts, phrases []phrase) (schema.Cause, markup.Part, bool) {
	words := make([]string, len(parts))
	for i, part := range parts {
		words[i] = part.Words()
	}
	for _, p := range phrases {
		if i := slices.IndexFunc(words, func(w string) bool { return says(w, p.words) }); i >= 0 {
			return p.cause, parts[i], true
		}
	}
	return "", markup.Part{}, false
}

// says finds a phrase at the start of a word. Its last word may be inflected, but "quota" is not in "quotation".
func says(words, phrase string) bool {
	isLetter := func(r rune) bool { return 'a' <= r && r <= 'z' }
	for at := 0; ; at++ {
		i := strings.Index(words[at:], phrase)
		if i < 0 {
			return false
		}
		at += i
		rest := words[at+len(phrase):]
		ending := rest[:len(rest)-len(strings.TrimLeftFunc(rest, isLetter))]
		if (at == 0 || !isLetter(rune(words[at-1]))) && slices.Contains([]string{"", "s", "d", "ed", "ing"}, ending) {
			return true
		}
	}
}
