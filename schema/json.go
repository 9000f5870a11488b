package schema

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"math"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// The validator takes JSON untyped, as the JSON library decodes it into an empty interface.
type (
	untyped = any
	object  = map[string]untyped
	list    = []untyped
)

// document is one JSON value, as text and as the validator takes it.
type document struct {
	text []byte
	root untyped
	end  int // the offset in text at which the value ends
}

// halfEmoji lets half of a surrogate pair through, which tools leave where they cut a comment
// inside an emoji. The bytes themselves are UTF-8, as DecodeText has seen.
var halfEmoji = jsontext.AllowInvalidUTF8(true)

// hugeNumbers reads 1e999, which an x- member may hold, as the largest float.
var hugeNumbers = json.WithUnmarshalers(json.UnmarshalFunc(func(text []byte, number *float64) error {
	parsed, _ := strconv.ParseFloat(string(text), 64)
	*number = max(-math.MaxFloat64, min(parsed, math.MaxFloat64))
	return nil
}))

func newDecoder(text []byte) *jsontext.Decoder {
	return jsontext.NewDecoder(bytes.NewBuffer(text), halfEmoji)
}

// readJSON reads the first value of text.
func readJSON(text []byte) (document, error) {
	if err := cmp.Or(fewEnoughValues(text), fewEnoughLines(text)); err != nil {
		return document{}, err
	}
	var root untyped
	end, err := len(text), json.Unmarshal(text, &root)
	if err != nil { // leave for half an emoji, a huge number or a second value costs time, and few files need it
		decoder := newDecoder(text)
		root = nil
		err = json.UnmarshalDecode(decoder, &root, hugeNumbers)
		end = int(decoder.InputOffset())
	}
	depth := prepare(root) // after an error, root holds what came before it
	if depth > MaxDepth {
		return document{}, depthError(text)
	}
	if err != nil {
		return document{}, syntaxError(text, err)
	}
	return document{text, root, end}, nil
}

func (d document) nothingFollows() error {
	rest := bytes.TrimLeft(d.text[d.end:], " \t\r\n")
	if len(rest) == 0 {
		return nil
	}
	return errorAtOffset(d.text, len(d.text)-len(rest), "more text follows the end of the JSON; a file holds one object")
}

// prepare gives the depth of a value. On the same walk it turns each member that is a whole number into an
// int64: the validator prints a number and parses that again, which is slow for a float as large as an id.
func prepare(value untyped) (depth int) {
	switch value := value.(type) {
	case object:
		for name, member := range value {
			if number, ok := member.(float64); ok && math.Abs(number) < 1<<53 && number == math.Trunc(number) {
				value[name] = int64(number)
			}
			depth = max(depth, prepare(member))
		}
	case list:
		for _, item := range value {
			depth = max(depth, prepare(item))
		}
	default:
		return 0
	}
	return depth + 1
}

func depthError(text []byte) *Error {
	decoder := newDecoder(text)
	for decoder.StackDepth() <= MaxDepth {
		if _, err := decoder.ReadToken(); err != nil {
			break
		}
	}
	return errorAtOffset(text, int(decoder.InputOffset()), tooDeep)
}

func syntaxError(text []byte, err error) *Error {
	syntax, ok := errors.AsType[*jsontext.SyntacticError](err)
	switch {
	case errors.Is(err, io.ErrUnexpectedEOF), errors.Is(err, io.EOF):
		return errorAtOffset(text, len(text), "the file is cut off: it ends in the middle of its JSON")
	case !ok:
		return &Error{Message: err.Error()}
	case errors.Is(err, jsontext.ErrDuplicateName):
		fault := errorAtOffset(text, int(syntax.ByteOffset), "this member stands twice in its object")
		fault.Pointer = string(syntax.JSONPointer)
		return fault
	}
	return errorAtOffset(text, int(syntax.ByteOffset), "not valid JSON: "+strings.TrimPrefix(syntax.Err.Error(), "jsontext: "))
}
