package markup

import (
	"html"
	"strings"
	"unicode"
	"unicode/utf8"
)

// longestPlain bounds [Plain]. Markers, labels and titles stand at the start of their line.
const longestPlain = 400

// Plain is the start of a line as a reader sees it: no tags, pictures, link targets or emphasis.
func Plain(line string) string {
	if rest := strings.TrimLeft(line, "#"); strings.HasPrefix(rest, " ") {
		line = rest
	}
	var buffer [longestPlain + 64]byte
	out := buffer[:0]
	for at := 0; at < len(line) && len(out) < longestPlain; {
		text, size := nextPlain(line, at)
		if text != " " || len(out) > 0 && out[len(out)-1] != ' ' {
			out = append(out, text[:min(len(text), longestPlain)]...)
		}
		at += size
	}
	return strings.ToValidUTF8(strings.TrimSpace(string(out)), "")
}

// nextPlain returns what a reader sees of the next size bytes.
func nextPlain(line string, at int) (text string, size int) {
	rest := line[at:]
	switch rest[0] {
	case '`':
		size = codeSpan(rest)
		return strings.Trim(rest[:size], "`"), size
	case '<':
		return plainTag(rest)
	case '!', '[', ']':
		return plainLink(rest)
	case '*', '_', '~':
		return plainEmphasis(line, at)
	case '&':
		if end := strings.IndexByte(rest[:min(len(rest), 10)], ';'); end > 0 {
			return plainRunes(html.UnescapeString(rest[:end+1])), end + 1
		}
	case '\\':
		if len(rest) > 1 && strings.IndexByte("\\`*_{}[]()#+-.!|<>~\"", rest[1]) >= 0 {
			return rest[1:2], 2
		}
	case ' ', '\t', '\r', '\n':
		return " ", 1
	}
	for size < len(rest) && isAlphanumeric(rest[size]) {
		size++
	}
	if size > 0 {
		return rest[:size], size
	}
	_, size = utf8.DecodeRuneInString(rest)
	return plainRunes(rest[:size]), size
}

func plainRunes(text string) string {
	switch text {
	case "’", "‘":
		return "'"
	case "\u00a0":
		return " "
	case "\u200b", "\ufeff":
		return ""
	}
	return text
}

// longestTag bounds the search for the end of a tag, a comment or a link.
const longestTag = 4000

func indexNear(text, end string) int { return strings.Index(text[:min(len(text), longestTag)], end) }

// plainTag drops HTML, and keeps what only looks like it, such as List<T>.
func plainTag(text string) (string, int) {
	if strings.HasPrefix(text, "<!--") {
		if end := indexNear(text, "-->"); end >= 0 {
			return "", end + len("-->")
		}
	}
	name := strings.TrimPrefix(text[1:], "/")
	end := indexNear(text, ">")
	if end < 0 {
		return "<", 1
	}
	switch name[:strings.IndexAny(name, " />")] {
	case "br", "td", "p", "li", "hr":
		return " ", end + 1
	case "a", "b", "blockquote", "code", "dd", "del", "details", "div", "dl", "em", "h1", "h2", "h3", "h4", "h5", "h6",
		"i", "img", "ins", "kbd", "picture", "pre", "relative-time", "s", "small", "source", "span", "strong",
		"sub", "summary", "sup", "table", "tbody", "th", "thead", "tr", "ul":
		return "", end + 1
	}
	return "<", 1
}

func plainLink(text string) (string, int) {
	target := indexNear(text, "](")
	if target < 0 {
		return text[:1], 1
	}
	end := indexNear(text[target:], ")")
	switch {
	case end < 0:
	case strings.HasPrefix(text, "!["), target == 0:
		return "", target + end + 1
	case text[0] == '[' && staysOpen(text, target):
		return "", 1
	}
	return text[:1], 1
}

// staysOpen reports whether the bracket that text opens with is still open at the index end.
func staysOpen(text string, end int) bool {
	depth := 0
	for i := range end {
		if text[i] == '[' {
			depth++
		} else if text[i] == ']' {
			if depth--; depth == 0 {
				return false
			}
		}
	}
	return true
}

// plainEmphasis keeps an underscore inside a name, a lone tilde, and a star between spaces.
func plainEmphasis(line string, at int) (string, int) {
	end := len(line) - len(strings.TrimLeft(line[at:], line[at:at+1]))
	inner := at > 0 && end < len(line)
	switch {
	case line[at] == '_' && inner && isAlphanumeric(line[at-1]) && isAlphanumeric(line[end]),
		line[at] == '~' && end == at+1,
		inner && line[at-1] == ' ' && line[end] == ' ':
		return line[at:end], end - at
	}
	return "", end - at
}

// Words is [Plain] in lower case, from its first ASCII letter or digit on. That passes over a
// bullet or an emoji, also one that a code page has turned into accented letters. Inline code
// at the start quotes something: it becomes a backtick, with which no phrase begins.
func Words(line string) string {
	if at := strings.IndexByte(line[:len(line)-len(skipLead(line))], '`'); at >= 0 {
		return "` " + strings.ToLower(Plain(line[at+codeSpan(line[at:]):]))
	}
	return strings.ToLower(skipLead(Plain(line)))
}

func skipLead(text string) string {
	for i := range len(text) {
		if isAlphanumeric(text[i]) {
			return text[i:]
		}
	}
	return ""
}

// mayOpen rules most lines out by their first letters, which is far cheaper than [Words].
func mayOpen(line, phrase string) bool {
	word := skipLead(line)
	if lead := line[:len(line)-len(word)]; strings.ContainsAny(lead, "<&[") {
		return true
	}
	for i := 0; i < len(phrase) && isAlphanumeric(phrase[i]); i++ {
		if i == len(word) || word[i]|0x20 != phrase[i] {
			return false
		}
	}
	return true
}

func isAlphanumeric(b byte) bool { return 'a' <= b|0x20 && b|0x20 <= 'z' || '0' <= b && b <= '9' }

func hasLetter(text string) bool {
	return strings.ContainsFunc(text, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) })
}

// Alts lists the alternative texts of the pictures in a line, where bots put a severity.
func Alts(line string) []string {
	var alts []string
	for _, form := range [...][2]string{{"![", "]"}, {` alt="`, `"`}, {` alt='`, `'`}} {
		for rest, found := line, true; found; {
			if _, rest, found = strings.Cut(rest, form[0]); found {
				var alt string
				alt, rest, _ = strings.Cut(rest, form[1])
				alts = append(alts, alt)
			}
		}
	}
	return alts
}

// InCode reports whether the byte at an index of a line is inside inline code.
func InCode(line string, index int) bool {
	for at := 0; at < index; at++ {
		if line[at] == '`' {
			if at += codeSpan(line[at:]) - 1; at >= index && line[index] != '`' {
				return true
			}
		}
	}
	return false
}

// Clip shortens text to about n characters.
func Clip(text string, n int) string {
	for i := range text {
		if n--; n < 0 {
			return strings.TrimSpace(text[:i]) + "…"
		}
	}
	return text
}
