package render

import (
	"fmt"
	"net/url"
	"regexp"
	"strings"
	"unicode"
)

var blockOpener = regexp.MustCompile(`^(?:[#+=-]|\d+[.)](?: |$))`)

// MarkdownText makes untrusted text one line of Markdown that renders as that text and does nothing
// else, in a paragraph, a list item or a table cell.
func MarkdownText(text string) string {
	line := []rune(defuse(Line(text)))
	var out strings.Builder
	for i, r := range line {
		switch {
		case r == '<':
			out.WriteString("&lt;")
		case r == '>':
			out.WriteString("&gt;")
		case r == '&':
			out.WriteString("&amp;")
		case r == '_' && i > 0 && i+1 < len(line) && isAlphanumeric(line[i-1]) && isAlphanumeric(line[i+1]):
			out.WriteRune(r) // inside a word it stresses nothing
		case strings.ContainsRune("\\`*_[]|~$", r):
			out.WriteString(`\` + string(r))
		default:
			out.WriteRune(r)
		}
	}
	return blockOpener.ReplaceAllStringFunc(out.String(), func(opener string) string {
		digits := len(opener) - len(strings.TrimLeft(opener, "0123456789"))
		return opener[:digits] + `\` + opener[digits:]
	})
}

func isAlphanumeric(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

// MarkdownCode is MarkdownText in the type of code.
func MarkdownCode(text string) string {
	line := Line(text)
	switch {
	case line == "":
		return ""
	case strings.ContainsAny(line, "`|<"): // a code span has no escape for these
		return "<code>" + MarkdownText(line) + "</code>"
	}
	return "`" + defuse(line) + "`"
}

// MarkdownLink links untrusted text to an untrusted address. With no usable address it is only the text.
func MarkdownLink(text, address string) string {
	address = SafeURL(address)
	if address == "" {
		return MarkdownText(text)
	}
	return "[" + MarkdownText(text) + "](" + address + ")"
}

// maxURL keeps one address from crowding the rest out of a comment.
const maxURL = 1000

// SafeURL encodes an http or https address so that it can stand in Markdown. For any other it gives "".
func SafeURL(address string) string {
	parsed, err := url.Parse(address)
	if err != nil || parsed.Scheme != "http" && parsed.Scheme != "https" || parsed.Host == "" || parsed.User != nil || len(address) > maxURL {
		return ""
	}
	return PercentEncode(address)
}

// PercentEncode encodes the bytes of an address that Markdown, HTML or a bot would act on.
func PercentEncode(address string) string {
	var out strings.Builder
	for _, b := range []byte(address) {
		if b <= ' ' || b > '~' || strings.IndexByte("\"'()<>[]\\`|@*${}^", b) >= 0 {
			fmt.Fprintf(&out, "%%%02X", b)
		} else {
			out.WriteByte(b)
		}
	}
	return encodeCommands(out.String())
}
