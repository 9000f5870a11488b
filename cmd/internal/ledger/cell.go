package ledger

import (
	"regexp"
	"strconv"
	"strings"
	"unicode"
)

const (
	formulaSigns = `=+-@＝＋－＠`
	formula      = `("*[=+\-@＝＋－＠])`
)

// A spreadsheet that expects the other separator starts a new cell after a comma or a semicolon.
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

var (
	// wholeNumber matches 1234 as number formats show it: 1,234 or 1.234 or 1 234 or 1234.00.
	wholeNumber = regexp.MustCompile(`^[#']?(\d+|\d{1,3}(?:[,.'’\p{Zs}]\d{3})+)(?:[.,]00?)?$`)
	scientific  = regexp.MustCompile(`^(\d)[.,](\d+)[eE]\+0?(\d)$`)
)

func parseNumber(cell string) (int, bool) {
	number, err := strconv.Atoi(cell)
	if err == nil {
		return number, number > 0
	}
	if match := wholeNumber.FindStringSubmatch(cell); match != nil {
		number, err = strconv.Atoi(only(unicode.IsDigit, match[1]))
	} else if match := scientific.FindStringSubmatch(cell); match != nil {
		// 1.23E+03 could be ten pull requests, so only a number that kept every digit is taken.
		if exponent := int(match[3][0] - '0'); len(match[2]) >= exponent && strings.Trim(match[2][exponent:], "0") == "" {
			number, err = strconv.Atoi(match[1] + match[2][:exponent])
		}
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
