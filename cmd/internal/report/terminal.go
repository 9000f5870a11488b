package report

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
		case unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp):
			return unicode.ReplacementChar
		}
		return r
	}, text)
}
