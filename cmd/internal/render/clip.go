package render

import (
	"strings"
	"unicode/utf8"
)

const ellipsis = "…"

// QuoteColumns is the most that is shown of a quotation.
const QuoteColumns = 280

// Clip copies at most so many characters, and ends on a whole word where it can.
// It is for text that is kept as data; [Truncate] is for text that must fit a place.
func Clip(text string, most int) string {
	for offset := range text {
		most--
		if most < 0 {
			if space := strings.LastIndexByte(text[:offset], ' '); space > offset/2 {
				offset = space
			}
			return strings.TrimSpace(text[:offset]) + ellipsis
		}
	}
	return strings.Clone(text)
}

// Truncate makes text one safe line of at most so many columns, and shows where it cut.
func Truncate(text string, columns int) string {
	line := Line(text)
	// Bytes are bounded too, for text that takes no room, such as a pile of accents on one letter.
	if limit := columns*utf8.UTFMax + 64; len(line) > limit {
		line = strings.ToValidUTF8(line[:limit], "") + ellipsis
	}
	if _, rest := cut(line, columns); rest == "" {
		return line
	}
	head, _ := cut(line, columns-1)
	return strings.TrimRight(head, " ") + ellipsis
}
