package render

import (
	"bytes"
	"fmt"
	"unicode/utf8"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// JSON writes a value as indented JSON, the same bytes each time. What a terminal or GitHub Actions
// would obey is written with \u escapes, so the output is safe to print and loses nothing.
func JSON[T any](value T) ([]byte, error) {
	encoded, err := json.Marshal(value, json.Deterministic(true), jsontext.WithIndent("  "), jsontext.AllowInvalidUTF8(true))
	if err != nil {
		return nil, fmt.Errorf("writing JSON: %w", err)
	}
	safe := make([]byte, 0, len(encoded)+1)
	for _, r := range string(encoded) {
		// The encoder has escaped the line breaks inside strings, so these are its own.
		if r != '\n' && isControl(r) {
			safe = fmt.Appendf(safe, `\u%04x`, r)
		} else {
			safe = utf8.AppendRune(safe, r)
		}
	}
	return append(bytes.ReplaceAll(safe, []byte("##["), []byte(`##\u005b`)), '\n'), nil
}
