package markup

import (
	"slices"
	"strings"
	"unicode"
)

// Words is [Plain] in lower case, from its first ASCII letter or digit on. That passes over a
// bullet or an emoji, also one that a code page has turned into accented letters. Inline code
// at the start quotes something: it becomes a backtick, with which no phrase begins.
func Words(line string) string {
	var buffer [longestPlain]byte
	if at := strings.IndexByte(line[:leadLength(line)], '`'); at >= 0 {
		return "` " + finish(lower(appendPlain(buffer[:0], line[at+codeSpan(line[at:]):])))
	}
	plain := appendPlain(buffer[:0], line)
	return finish(lower(plain[leadLength(plain):]))
}

// lower changes ASCII alone, as every phrase is ASCII.
func lower(text []byte) []byte {
	for i, b := range text {
		if 'A' <= b && b <= 'Z' {
			text[i] = b | 0x20
		}
	}
	return text
}

// leadLength counts the bytes before the first ASCII letter or digit.
func leadLength[Text string | []byte](text Text) int {
	for i := range len(text) {
		if isAlphanumeric(text[i]) {
			return i
		}
	}
	return len(text)
}

// mayOpen rules most lines out by their first letters, which is far cheaper than [Words].
func mayOpen(line, phrase string) bool {
	for at := range len(line) {
		switch b := line[at]; {
		case isAlphanumeric(b):
			return opensWithWord(line[at:], phrase)
		case b == '`':
			return strings.HasPrefix(phrase, "`") || phrase == ""
		case b == '<' || b == '&' || b == '[' || b == ']':
			var buffer [32]byte
			start := appendPlain(buffer[:0], line)
			return leadLength(start) > len(buffer)/2 || opensWithWord(start[leadLength(start):], phrase[:min(len(phrase), 8)])
		}
	}
	return phrase == ""
}

// opensWithWord compares the first word of a phrase.
func opensWithWord[Text string | []byte](text Text, phrase string) bool {
	for i := 0; i < len(phrase) && isAlphanumeric(phrase[i]); i++ {
		if i == len(text) || text[i]|0x20 != phrase[i] {
			return false
		}
	}
	return true
}

func isAlphanumeric(b byte) bool { return 'a' <= b|0x20 && b|0x20 <= 'z' || '0' <= b && b <= '9' }

func hasLetter(text string) bool {
	return strings.ContainsFunc(text, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) })
}

// Says finds a phrase at the start of a word. Its last word may be inflected, but "quota" is not in "quotation".
func Says(words, phrase string) bool {
	isLetter := func(r rune) bool { return 'a' <= r && r <= 'z' }
	for at := 0; ; at++ {
		i := strings.Index(words[at:], phrase)
		if i < 0 {
			return false
		}
		at += i
		rest := words[at+len(phrase):]
		ending := rest[:len(rest)-len(strings.TrimLeftFunc(rest, isLetter))]
		if (at == 0 || !isLetter(rune(words[at-1]))) && slices.Contains([]string{"", "s", "d", "ed", "ing"}, ending) {
			return true
		}
	}
}
