package markup

import (
	"strings"
	"unicode/utf8"
)

const comment = "<!--"

// nextTag finds a comment or a tag of a details block, outside inline code, and says how it begins.
func nextTag(text string) (at int, tag string) {
	for angle := -1; ; {
		if angle < at {
			angle = strings.IndexByte(text[at:], '<')
			if angle < 0 {
				return -1, ""
			}
			angle += at
		}
		if tick := strings.IndexByte(text[at:angle], '`'); tick >= 0 {
			at += tick + codeSpan(text[at+tick:])
			continue
		}
		tag = structuralTag(text[angle:])
		if tag != "" {
			return angle, tag
		}
		at = angle + 1
	}
}

func structuralTag(text string) string {
	if strings.HasPrefix(text, comment) {
		return comment
	}
	for _, tag := range [...]string{"<details", "</details", "<summary", "</summary"} {
		if n := len(tag); len(text) > n && (text[n] == '>' || text[n] == ' ') && strings.EqualFold(text[:n], tag) {
			return tag
		}
	}
	return ""
}

// codeSpan measures the inline code that text opens with, or its backticks where they never close.
func codeSpan(text string) int {
	const longest = 2000 // keeps a line of unmatched backticks from taking quadratic time
	ticks := len(text) - len(strings.TrimLeft(text, "`"))
	if i := strings.Index(text[ticks:min(len(text), ticks+longest)], text[:ticks]); i >= 0 {
		return 2*ticks + i
	}
	return ticks
}

// InCode reports whether the byte at an index of a line is inside inline code.
func InCode(line string, index int) bool {
	for at := 0; at < index; at++ {
		if line[at] == '`' {
			at += codeSpan(line[at:]) - 1
			if at >= index && line[index] != '`' {
				return true
			}
		}
	}
	return false
}

// wrappers are what bots put around the content of a details block.
var wrappers = [...]string{"<blockquote>", "</blockquote>", "<dl>", "</dl>", "<dd>", "</dd>", "<br>", "<br/>", "<br />", "\u200b", "\ufeff"}

// unwrap takes white space and wrappers off both ends of a text.
func unwrap(text string) string {
	for before := 0; len(text) != before; {
		text = strings.TrimSpace(text)
		before = len(text)
		if before == 0 || text[0] != '<' && text[0] < utf8.RuneSelf && text[before-1] != '>' {
			break
		}
		for _, wrapper := range wrappers {
			text = strings.TrimSuffix(strings.TrimPrefix(text, wrapper), wrapper)
		}
	}
	return text
}

func isBlank(text string) bool { return unwrap(text) == "" }
