package ledger

import (
	"regexp"
	"strconv"
	"strings"
	"unicode"
)

// A spreadsheet that expects the other separator starts a new cell after a comma or a semicolon.
const (
	formulaSigns = `=+-@＝＋－＠`
	formula      = `("*[=+\-@＝＋－＠])`
)

var (
	unguardedFormula = regexp.MustCompile(`(^|[,;])` + formula)
	guardedFormula   = regexp.MustCompile(`(^|[,;])'` + formula)
)

// Cell makes untrusted text safe for a CSV cell: one line with no control characters, and an
// apostrophe before anything that a spreadsheet could run as a formula.
func Cell(text string) string {
	text = oneLine(text)
	if !strings.ContainsAny(text, formulaSigns) {
		return text
	}
	return unguardedFormula.ReplaceAllString(text, "$1'$2")
}

func oneLine(text string) string {
	return strings.TrimSpace(strings.Map(func(r rune) rune {
		switch {
		case ' ' <= r && r <= '~':
			return r
		case r == byteOrderMark, unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp):
			return ' '
		}
		return r
	}, text))
}

// plain is the text that a cell stands for, whether or not a spreadsheet kept the apostrophe.
func plain(cell string) string {
	cell = oneLine(cell)
	if strings.Contains(cell, "'") {
		cell = guardedFormula.ReplaceAllString(cell, "$1$2")
	}
	return unescapeCharacters(cell)
}

// wholeNumber matches 1234 as number formats show it: 1,234 or 1.234 or 1 234 or 1234.00.
var wholeNumber = regexp.MustCompile(`^[#']?(\d+|\d{1,3}(?:[,.'’\p{Zs}]\d{3})+)(?:[.,]00?)?$`)

func parseNumber(cell string) (int, bool) {
	number, err := strconv.Atoi(cell)
	if err == nil {
		return number, number > 0
	}
	if match := wholeNumber.FindStringSubmatch(cell); match != nil {
		number, err = strconv.Atoi(only(unicode.IsDigit, match[1]))
	}
	return number, err == nil && number > 0
}

func only(keep func(rune) bool, text string) string {
	return strings.Map(func(r rune) rune {
		if keep(r) {
			return r
		}
		return -1
	}, text)
}
