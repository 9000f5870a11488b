package schema

import (
	"bytes"
	"fmt"

	"github.com/dustin/go-humanize"
	"github.com/go-json-experiment/json"
)

// Limits on a whole file, beside [MaxBytes] and [MaxDepth]. A small value or a short line takes a
// few bytes in the file and hundreds in memory.
const (
	maxValues = 1_000_000
	maxLines  = 4_000_000
)

// maxPolicyBytes bounds what is compiled and matched anew for each snapshot.
const maxPolicyBytes = 1 << 20

var tooDeep = fmt.Sprintf("nested deeper than the limit of %d levels", MaxDepth)

func overLimit(limit int, of string) string {
	return "more than the limit of " + humanize.Comma(int64(limit)) + " " + of
}

// fewEnoughValues counts the values of the first JSON value in text, without keeping any.
// It leaves faults of syntax and depth to the decoding that follows.
func fewEnoughValues(text []byte) error {
	if len(text) < 2*maxValues || countAll(text, ",", "[", "{") < maxValues {
		return nil // each value but the first follows one of these
	}
	decoder := newDecoder(text)
	for values := 0; values <= maxValues; {
		parent, read := decoder.StackIndex(decoder.StackDepth())
		isName := parent == '{' && read%2 == 0
		token, err := decoder.ReadToken()
		if err != nil || decoder.StackDepth() == 0 {
			return nil //nolint:nilerr // the decoding reports it
		}
		if !isName && token.Kind() != ']' {
			values++
		}
	}
	return errorAtOffset(text, int(decoder.InputOffset()), "the file holds "+overLimit(maxValues, "values"))
}

// fewEnoughLines counts the line breaks in all the strings of a JSON text, however they are escaped.
func fewEnoughLines(text []byte) error {
	if len(text) > 2*maxLines && countAll(text, `\n`, `\u000a`, `\u000A`) > maxLines {
		return &Error{Message: "the texts in the file together have " + overLimit(maxLines, "lines")}
	}
	return nil
}

func countAll(text []byte, pieces ...string) int {
	count := 0
	for _, piece := range pieces {
		count += bytes.Count(text, []byte(piece))
	}
	return count
}

func (p *Policy) fitsItsLimit() error {
	compact, _ := json.Marshal(p, halfEmoji) // it holds nothing that JSON cannot express
	if len(compact) > maxPolicyBytes {
		return &Error{Message: fmt.Sprintf("the policy's settings are larger than the limit of %d MiB", maxPolicyBytes>>20)}
	}
	return nil
}
