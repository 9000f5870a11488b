package schema

import (
	"bytes"
	"fmt"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// DecodeText turns a file as an editor or PowerShell saved it into UTF-8 with no byte-order mark.
// It refuses one that is empty, larger than [MaxBytes] or in another encoding, with an [*Error].
func DecodeText(file []byte) ([]byte, error) {
	if len(file) > MaxBytes {
		return nil, &Error{Message: fmt.Sprintf("the file is larger than the limit of %d MiB", MaxBytes>>20)}
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), file)
	if err != nil {
		return nil, &Error{Message: "the file is not text: " + err.Error()}
	}
	if len(bytes.TrimSpace(text)) == 0 {
		return nil, &Error{Message: "the file is empty"}
	}
	if offset := firstNonText(text); offset >= 0 {
		return nil, errorAtOffset(text, offset, fmt.Sprintf(
			"byte 0x%02X is not UTF-8 text; save the file as UTF-8, or as UTF-16 with a byte-order mark", text[offset]))
	}
	return text, nil
}

func firstNonText(text []byte) int {
	if utf8.Valid(text) {
		return bytes.IndexByte(text, 0)
	}
	offset := 0
	for {
		r, size := utf8.DecodeRune(text[offset:])
		if r == utf8.RuneError && size <= 1 {
			return offset
		}
		offset += size
	}
}
