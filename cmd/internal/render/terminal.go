package render

import (
	"strings"
	"unicode"
)

// Terminal makes text safe to print. It keeps line breaks, and replaces every other control
// character and the characters that reorder text.
func Terminal(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\n':
			return r
		case r == '\t', r == '\r':
			return ' '
		case isControl(r):
			return unicode.ReplacementChar
		}
		return r
	}, text)
}

// Line makes text safe to print, on one line. Each run of white space becomes one space.
func Line(text string) string {
	return Terminal(strings.Join(strings.Fields(text), " "))
}

func isControl(r rune) bool {
	if r <= unicode.MaxLatin1 {
		return unicode.IsControl(r)
	}
	return unicode.In(r, unicode.Bidi_Control, unicode.Zl, unicode.Zp)
}

// Ink is a way to stress terminal text: the parameters of an SGR escape sequence.
type Ink string

// The values of [Ink]. The zero value stresses nothing.
const (
	plain  Ink = ""
	Bold   Ink = "1"
	Faint  Ink = "2"
	Red    Ink = "1;31"
	Green  Ink = "1;32"
	Yellow Ink = "1;33"
)

func (i Ink) paint(text string, colour bool) string {
	if !colour || i == plain || text == "" {
		return text
	}
	return "\x1b[" + string(i) + "m" + text + "\x1b[0m"
}
