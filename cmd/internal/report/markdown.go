package report

import (
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// zeroWidthSpace parts a mention, a reference or a command without changing how it reads.
// An escape would not do: bots read the raw text, and GitHub finds mentions in the rendered one.
const zeroWidthSpace = "\u200b"

// commandWords follow a slash in the commands of bots. A workflow may look for them anywhere in a
// comment, so they are parted even inside a path or an address.
const commandWords = `review|gemini|devin|improve|describe|ask|agentic_`

// Each pattern of these lists is parted between its two groups.
var (
	wakesBots = []*regexp.Regexp{
		regexp.MustCompile(`(@)([\pL\pN_])`),
		regexp.MustCompile(`(?i)(/)(` + commandWords + `)`),
		regexp.MustCompile(`(\B/)(\pL[\w-]*(?:[^\w/.:-]|$))`), // any other slash command, but no path
		commandPhrase,
	}
	wakesGitHub = []*regexp.Regexp{
		regexp.MustCompile(`(?i)(#|\bGH-)(\d)`),
		regexp.MustCompile(`(:)(//)`),
		regexp.MustCompile(`(?i)(www)(\.)`),
		regexp.MustCompile(`(<)(!)`),
	}
)

var (
	commandPhrase = regexp.MustCompile(`(?i)(bugbot|cursor)(\s+(?:run|review))`)
	slashCommand  = regexp.MustCompile(`(?i)/(?:` + commandWords + `)`)
	blockOpener   = regexp.MustCompile(`^(?:[#+=-]|\d+[.)](?: |$))`)
)

// defuse parts mentions, commands, references to issues, bare addresses and hidden comments.
func defuse(text string) string {
	for _, live := range slices.Concat(wakesBots, wakesGitHub) {
		text = part(live, text)
	}
	return text
}

func part(live *regexp.Regexp, text string) string {
	return live.ReplaceAllString(text, "${1}"+zeroWidthSpace+"${2}")
}

// markdownText makes untrusted text one line of Markdown that renders as that text and does nothing
// else, in a paragraph, a list item or a table cell.
func markdownText(text string) string {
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

// markdownCode is markdownText in the type of code.
func markdownCode(text string) string {
	line := Line(text)
	switch {
	case line == "":
		return ""
	case strings.ContainsAny(line, "`|<"): // a code span has no escape for these
		return "<code>" + markdownText(line) + "</code>"
	}
	return "`" + defuse(line) + "`"
}

// markdownLink links untrusted text to an untrusted address. With no usable address it is only the text.
func markdownLink(text, address string) string {
	if address = safeURL(address); address == "" {
		return markdownText(text)
	}
	return "[" + markdownText(text) + "](" + address + ")"
}

// maxURL keeps one address from crowding the rest out of a comment.
const maxURL = 1000

// safeURL encodes an http or https address so that it can stand in Markdown. For any other it gives "".
func safeURL(address string) string {
	parsed, err := url.Parse(address)
	if err != nil || parsed.Scheme != "http" && parsed.Scheme != "https" || parsed.Host == "" || parsed.User != nil || len(address) > maxURL {
		return ""
	}
	return percentEncode(address)
}

// percentEncode encodes the bytes of an address that Markdown, HTML or a bot would act on.
func percentEncode(address string) string {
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

func encodeCommands(address string) string {
	return slashCommand.ReplaceAllStringFunc(address, func(command string) string {
		return fmt.Sprintf("/%%%02X%s", command[1], command[2:])
	})
}
