package ledger

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"adjudicate/cmd/internal/render"
)

// plain is the text that a cell stands for.
func plain(cell string) string { return unescapeCharacters(render.FromCSVCell(cell)) }

var escapedCharacter = regexp.MustCompile(`&#\d{3,7};`)

// unescapeCharacters reads back what [encode] escaped. An escape that it would not write is a person's own text.
func unescapeCharacters(text string) string {
	if !strings.Contains(text, "&#") {
		return text
	}
	return escapedCharacter.ReplaceAllStringFunc(text, func(escape string) string {
		code, err := strconv.ParseInt(strings.Trim(escape, "&#;"), 10, 32)
		if err != nil || inWindows1252(rune(code)) {
			return escape
		}
		return render.CSVLine(string(rune(code)))
	})
}

var (
	// wholeNumber matches 1234 as number formats show it: 1,234 or 1.234 or 1 234 or 1234.00.
	wholeNumber = regexp.MustCompile(`^[#']?(\d{1,18}|\d{1,3}(?:[,.'’\p{Zs}]\d{3}){1,5})(?:[.,]00?)?$`)
	scientific  = regexp.MustCompile(`^(\d)[.,](\d+)[eE]\+0?(\d)$`)
)

// parseNumber gives 0 for a cell that is no whole number.
func parseNumber(cell string) int {
	number, err := strconv.Atoi(cell)
	if err == nil {
		return number
	}
	digits := ""
	if match := wholeNumber.FindStringSubmatch(cell); match != nil {
		digits = only(unicode.IsDigit, match[1])
	} else if match := scientific.FindStringSubmatch(cell); match != nil {
		// 1.23E+03 could be ten pull requests, so only a number that kept every digit is taken.
		decimals, exponent := match[2], int(match[3][0]-'0')
		if len(decimals) >= exponent && strings.Trim(decimals[exponent:], "0") == "" {
			digits = match[1] + decimals[:exponent]
		}
	}
	number, _ = strconv.Atoi(digits) // 0 for none
	return number
}

// word reads a fixed value as a person retypes it: Auto-merge is auto_merge.
func word(cell string) string { return underscores.Replace(strings.ToLower(cell)) }

var underscores = strings.NewReplacer(" ", "_", "-", "_")

// shown quotes a cell for a message.
func shown(cell string) string {
	if cell == "" {
		return "empty"
	}
	return fmt.Sprintf("%.60q", cell)
}

func hasText(cells []string) bool {
	return slices.ContainsFunc(cells, func(cell string) bool { return cell != "" })
}

func only(keep func(rune) bool, text string) string {
	return strings.Map(func(r rune) rune {
		if keep(r) {
			return r
		}
		return -1
	}, text)
}
