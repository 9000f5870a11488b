package markup

import (
	"html"
	"strings"
	"unicode/utf8"
)

// longestPlain bounds [Plain]. Markers, labels and titles stand at the start of their line.
const longestPlain = 400

// Plain is the start of a line as a reader sees it: no tags, pictures, link targets or emphasis.
func Plain(line string) string {
	var buffer [longestPlain]byte
	return finish(appendPlain(buffer[:0], line))
}

func finish(text []byte) string {
	plain := string(text)
	if !utf8.ValidString(plain) { // the bound may cut a character in two
		plain = strings.ToValidUTF8(plain, "")
	}
	return strings.TrimSpace(plain)
}

// appendPlain fills out, up to its capacity.
func appendPlain(out []byte, line string) []byte {
	if strings.HasPrefix(line, "#") {
		if rest := strings.TrimLeft(line, "#"); strings.HasPrefix(rest, " ") {
			line = rest
		}
	}
	for at := 0; at < len(line) && len(out) < cap(out); {
		if b := line[at]; !special[b] || b == ' ' && len(out) > 0 && out[len(out)-1] != ' ' {
			out, at = append(out, b), at+1
			continue
		}
		text, size := nextPlain(line, at)
		if text != " " || len(out) > 0 && out[len(out)-1] != ' ' {
			out = append(out, text[:min(len(text), cap(out)-len(out))]...)
		}
		at += size
	}
	return out
}

// special holds for the bytes that can begin markup, white space or a character that [plainRunes] replaces.
var special = [256]bool{
	'`': true, '<': true, '!': true, '[': true, ']': true, '*': true, '_': true, '~': true, '&': true, '\\': true,
	' ': true, '\t': true, '\r': true, '\n': true, 0xc2: true, 0xe2: true, 0xef: true,
}

// nextPlain returns what a reader sees of the next size bytes.
func nextPlain(line string, at int) (text string, size int) {
	rest := line[at:]
	switch rest[0] {
	case '`':
		size = codeSpan(rest)
		return strings.ReplaceAll(strings.Trim(rest[:size], "`"), "\u200b", ""), size
	case '<':
		return plainTag(rest)
	case '!', '[', ']':
		return plainLink(rest)
	case '*', '_', '~':
		return plainEmphasis(line, at)
	case '&':
		if end := strings.IndexByte(rest[:min(len(rest), 10)], ';'); end > 0 && !strings.ContainsAny(rest[1:end], " &*_`<") {
			return plainRunes(html.UnescapeString(rest[:end+1])), end + 1
		}
	case '\\':
		if len(rest) > 1 && strings.IndexByte("\\`*_{}[]()#+-.!|<>~\"", rest[1]) >= 0 {
			return rest[1:2], 2
		}
	case ' ', '\t', '\r', '\n':
		return " ", 1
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
	shown := ""
	switch tagName(strings.TrimPrefix(text[1:], "/")) {
	case "br", "td", "p", "li", "hr":
		shown = " "
	case "a", "b", "blockquote", "code", "dd", "del", "details", "div", "dl", "em", "h1", "h2", "h3", "h4", "h5", "h6",
		"i", "img", "ins", "kbd", "picture", "pre", "relative-time", "s", "small", "source", "span", "strong",
		"sub", "summary", "sup", "table", "tbody", "th", "thead", "tr", "ul":
	default:
		return "<", 1
	}
	if end := indexNear(text, ">"); end >= 0 {
		return shown, end + 1
	}
	return "<", 1
}

func tagName(text string) string {
	if end := strings.IndexAny(text[:min(len(text), len("relative-time "))], " />"); end >= 0 {
		return text[:end]
	}
	return ""
}

// plainLink drops a picture, and the brackets and target of a link.
func plainLink(text string) (string, int) {
	closer := 0
	if text[0] != ']' {
		closer = closingBracket(strings.TrimPrefix(text, "!"))
		if text[0] == '!' && closer >= 0 {
			closer++
		}
	}
	if closer < 0 || !strings.HasPrefix(text[closer:], "](") {
		return text[:1], 1
	}
	end := indexNear(text[closer:], ")")
	switch {
	case end < 0:
		return text[:1], 1
	case text[0] == '[':
		return "", 1
	}
	return "", closer + end + 1
}

// closingBracket finds the end of the brackets that text opens with, or gives -1.
func closingBracket(text string) int {
	const deepest = 4 // so that no byte is passed more often than this
	depth := 0
	for i := range min(len(text), longestTag) {
		switch text[i] {
		case '[':
			depth++
		case ']':
			if depth--; depth == 0 {
				return i
			}
		}
		if depth <= 0 || depth > deepest {
			break
		}
	}
	return -1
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

// Alts lists the alternative texts of the pictures in a line, where bots put a severity.
func Alts(line string) []string {
	var alts []string
	for _, form := range [...][2]string{{"![", "]"}, {` alt="`, `"`}, {` alt='`, `'`}} {
		for rest, found := line, true; found; {
			_, rest, found = strings.Cut(rest, form[0])
			if found {
				var alt string
				alt, rest, _ = strings.Cut(rest, form[1])
				alts = append(alts, alt)
			}
		}
	}
	return alts
}

// Clip shortens text to about n characters.
func Clip(text string, n int) string {
	if len(text) <= n {
		return text
	}
	for i := range text {
		if n--; n < 0 {
			return strings.TrimSpace(text[:i]) + "…"
		}
	}
	return text
}
