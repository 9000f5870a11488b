package report

import (
	"strings"
	"unicode/utf8"

	"github.com/rivo/uniseg"
)

// screenWidth is the number of columns that terminal text fits in.
const screenWidth = 100

const ellipsis = "…"

// width is the number of columns that a line takes on a terminal.
func width(line string) int { return uniseg.StringWidth(line) }

// cut splits a line after as many whole characters as fit the columns, and at least one.
func cut(line string, columns int) (head, rest string) {
	used, state := 0, -1
	for rest = line; rest != ""; {
		_, after, taken, next := uniseg.FirstGraphemeClusterInString(rest, state)
		if used += taken; used > columns && len(rest) < len(line) {
			break
		}
		rest, state = after, next
	}
	return line[:len(line)-len(rest)], rest
}

// truncate makes text one safe line of at most so many columns, and shows where it cut.
func truncate(text string, columns int) string {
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

// wrap makes text safe lines of at most so many columns. Only a word that fits no line is split.
func wrap(text string, columns int) []string {
	var lines []string
	line, used := "", 0
	for word := range strings.FieldsSeq(Line(text)) {
		if needed := used + 1 + width(word); line != "" && needed <= columns {
			line, used = line+" "+word, needed
			continue
		}
		for word != "" {
			if line != "" {
				lines = append(lines, line)
			}
			line, word = cut(word, columns)
		}
		used = width(line)
	}
	return append(lines, line)
}
