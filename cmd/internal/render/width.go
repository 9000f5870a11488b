package render

import (
	"strings"

	"github.com/rivo/uniseg"
)

// ScreenWidth is the number of columns that terminal text fits in.
const ScreenWidth = 100

// Width is the number of columns that a line takes on a terminal.
func Width(line string) int { return uniseg.StringWidth(line) }

// cut splits a line after as many whole characters as fit the columns, and at least one.
func cut(line string, columns int) (head, rest string) {
	used, state := 0, -1
	for rest = line; rest != ""; {
		_, after, taken, next := uniseg.FirstGraphemeClusterInString(rest, state)
		used += taken
		if used > columns && len(rest) < len(line) {
			break
		}
		rest, state = after, next
	}
	return line[:len(line)-len(rest)], rest
}

// Wrap makes text safe lines of at most so many columns. Only a word that fits no line is split.
func Wrap(text string, columns int) []string {
	var lines []string
	line, used := "", 0
	for word := range strings.FieldsSeq(Line(text)) {
		if needed := used + 1 + Width(word); line != "" && needed <= columns {
			line, used = line+" "+word, needed
			continue
		}
		for word != "" {
			if line != "" {
				lines = append(lines, line)
			}
			line, word = cut(word, columns)
		}
		used = Width(line)
	}
	return append(lines, line)
}
