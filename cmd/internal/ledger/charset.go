package ledger

import (
	"bytes"
	"encoding/binary"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
)

const byteOrderMark = '\uFEFF'

// charset is an encoding that spreadsheets save CSV in.
type charset int

const (
	charsetUTF8 charset = iota
	charsetUTF16LE
	charsetUTF16BE
	charsetWindows1252
)

func charsetOf(file []byte) charset {
	switch {
	case bytes.HasPrefix(file, []byte{0xFF, 0xFE}), len(file) > 1 && file[1] == 0:
		return charsetUTF16LE
	case bytes.HasPrefix(file, []byte{0xFE, 0xFF}), len(file) > 1 && file[0] == 0:
		return charsetUTF16BE
	case bytes.HasPrefix(file, []byte(string(byteOrderMark))), mostlyUTF8(file):
		return charsetUTF8
	}
	return charsetWindows1252
}

// mostlyUTF8 keeps one torn character from changing how every other one is read.
func mostlyUTF8(file []byte) bool {
	if utf8.Valid(file) {
		return true
	}
	lead := 0
	for _, r := range string(file) {
		if r == utf8.RuneError {
			lead--
		} else if r >= utf8.RuneSelf {
			lead++
		}
	}
	return lead >= 0
}

func (c charset) encoding() encoding.Encoding {
	switch c {
	case charsetUTF16LE:
		return unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	case charsetUTF16BE:
		return unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	case charsetWindows1252:
		return charmap.Windows1252
	case charsetUTF8:
	}
	return encoding.Nop
}

// decode gives the file as UTF-8, with no byte-order mark.
func (c charset) decode(file []byte) (text []byte, err error) {
	text = file
	if c != charsetUTF8 {
		text, err = c.encoding().NewDecoder().Bytes(file)
	}
	return bytes.TrimPrefix(text, []byte(string(byteOrderMark))), err
}

// restOfCharacter gives bytes that complete a character which a killed write cut in two.
// Without them the file is no valid text, and in UTF-16 all later rows are out of step.
func (c charset) restOfCharacter(file []byte) []byte {
	switch c {
	case charsetUTF16LE:
		return restOfUTF16(file, binary.LittleEndian)
	case charsetUTF16BE:
		return restOfUTF16(file, binary.BigEndian)
	case charsetUTF8:
		return restOfUTF8(file)
	case charsetWindows1252:
	}
	return nil
}

func restOfUTF8(file []byte) []byte {
	tail := file[max(0, len(file)-utf8.UTFMax):]
	for _, rest := range []string{"", "\x80", "\x80\x80", "\xA0\x80", "\x80\x80\x80", "\x90\x80\x80"} {
		if r, size := utf8.DecodeLastRune(slices.Concat(tail, []byte(rest))); r != utf8.RuneError || size > 1 {
			return []byte(rest)
		}
	}
	return nil
}

func restOfUTF16(file []byte, order binary.ByteOrder) []byte {
	const highSurrogate, lowSurrogate, surrogateMask = 0xD800, 0xDC00, 0xFC00
	whole := len(file) &^ 1
	last, unit := order.Uint16(file[whole-2:]), make([]byte, 2)
	var rest []byte
	if whole < len(file) {
		filler := uint16(' ') // it must be able to follow the last unit in CSV
		switch {
		case last&surrogateMask == highSurrogate:
			filler = lowSurrogate
		case last == '"':
			filler = '"'
		case last == '\r':
			filler = '\n'
		}
		order.PutUint16(unit, filler)
		unit[0] = file[whole]
		last, rest = order.Uint16(unit), []byte{unit[1]}
	}
	if last&surrogateMask == highSurrogate {
		order.PutUint16(unit, lowSurrogate)
		rest = append(rest, unit...)
	}
	return rest
}

func inWindows1252(r rune) bool {
	_, ok := charmap.Windows1252.EncodeRune(r)
	return ok
}

// escapeCharacters writes what the charset lacks as &#10004;, which loses nothing.
func (c charset) escapeCharacters(text string) string {
	if c != charsetWindows1252 {
		return text
	}
	var escaped strings.Builder
	for _, r := range text {
		if inWindows1252(r) {
			escaped.WriteRune(r)
		} else {
			escaped.WriteString("&#" + strconv.Itoa(int(r)) + ";")
		}
	}
	return escaped.String()
}

var escapedCharacter = regexp.MustCompile(`&#\d{3,7};`)

func unescapeCharacters(text string) string {
	if !strings.Contains(text, "&#") {
		return text
	}
	return escapedCharacter.ReplaceAllStringFunc(text, func(escape string) string {
		code, err := strconv.ParseInt(strings.Trim(escape, "&#;"), 10, 32)
		if err != nil || inWindows1252(rune(code)) {
			return escape
		}
		return oneLine(string(rune(code)))
	})
}
