package render

import (
	"regexp"
	"strings"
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

// CSVCell makes untrusted text safe for a CSV cell: one line with no control characters, and an
// apostrophe before anything that a spreadsheet could run as a formula.
func CSVCell(text string) string {
	text = CSVLine(text)
	if !strings.ContainsAny(text, formulaSigns) {
		return text
	}
	return unguardedFormula.ReplaceAllString(text, "$1'$2")
}

// FromCSVCell is the text that a cell stands for, whether or not a spreadsheet kept the apostrophe.
func FromCSVCell(cell string) string {
	cell = CSVLine(cell)
	if !strings.Contains(cell, "'") {
		return cell
	}
	return guardedFormula.ReplaceAllString(cell, "$1$2")
}

// CSVLine turns line breaks, other control characters and byte-order marks into spaces, and trims the ends.
func CSVLine(text string) string {
	return strings.TrimSpace(strings.Map(func(r rune) rune {
		if r == '\ufeff' || isControl(r) {
			return ' '
		}
		return r
	}, text))
}

// CSVText is untrusted text in a row that gocsv writes.
type CSVText string

// MarshalCSV keeps the text from starting a formula.
func (t CSVText) MarshalCSV() (string, error) { return CSVCell(string(t)), nil }
