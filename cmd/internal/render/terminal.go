package render

import (
	"bytes"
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

// ForLog keeps finished output from commanding GitHub Actions, which obeys a line that starts with ::
// after any indent, and ##[ anywhere. The backslash that it adds is invisible in Markdown.
// JSON comes through unchanged, as its writers escape ##[ in JSON's own way.
func ForLog(output []byte) []byte {
	if !bytes.Contains(output, []byte("::")) && !bytes.Contains(output, []byte("##[")) {
		return output
	}
	safe := make([]byte, 0, len(output))
	for line := range bytes.Lines(bytes.ReplaceAll(output, []byte("##["), []byte(`##\[`))) {
		text := bytes.TrimLeftFunc(line, func(r rune) bool { return unicode.IsSpace(r) || unicode.Is(unicode.Cf, r) })
		safe = append(safe, line[:len(line)-len(text)]...)
		if bytes.HasPrefix(text, []byte("::")) {
			safe = append(safe, '\\')
		}
		safe = append(safe, text...)
	}
	return safe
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
