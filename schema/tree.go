package schema

import (
	"bytes"
	stdjson "encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
)

// A tree is a document in the untyped form that the validator takes: an object, a list, a
// string, a json.Number, a bool or nil.
type (
	tree   = any
	object = map[string]tree
	list   = []tree
)

var errTooDeep = fmt.Errorf("nested deeper than the limit of %d levels", MaxDepth)

// parseJSON reads the first value of text, and returns what follows it.
func parseJSON(text []byte) (root tree, rest []byte, err error) {
	if root, ok := readQuickly(text); ok {
		return root, nil, nil
	}
	return readCarefully(text)
}

func readCarefully(text []byte) (root tree, rest []byte, err error) {
	// The text is known to be UTF-8. The option lets half of a surrogate pair through, which
	// tools leave where they cut a comment inside an emoji.
	decoder := jsontext.NewDecoder(bytes.NewBuffer(text), jsontext.AllowInvalidUTF8(true))
	if root, err = readTree(decoder); err != nil {
		return nil, nil, syntaxError(text, int(decoder.InputOffset()), err)
	}
	return root, bytes.TrimLeft(text[decoder.InputOffset():], " \t\r\n"), nil
}

func readTree(decoder *jsontext.Decoder) (tree, error) {
	token, err := decoder.ReadToken()
	if err != nil {
		return nil, err
	}
	if decoder.StackDepth() > MaxDepth {
		return nil, errTooDeep
	}
	switch token.Kind() {
	case '{':
		return readObject(decoder)
	case '[':
		return readList(decoder)
	case '"':
		return token.String(), nil
	case '0':
		return readNumber(decoder, token.String())
	case 't', 'f':
		return token.Bool(), nil
	default:
		return nil, nil
	}
}

func readObject(decoder *jsontext.Decoder) (tree, error) {
	members := object{}
	for decoder.PeekKind() != '}' {
		token, err := decoder.ReadToken()
		if err != nil {
			return nil, err
		}
		name := token.String()
		if members[name], err = readTree(decoder); err != nil {
			return nil, err
		}
	}
	_, err := decoder.ReadToken()
	return members, err
}

func readList(decoder *jsontext.Decoder) (tree, error) {
	items := list{}
	for decoder.PeekKind() != ']' {
		item, err := readTree(decoder)
		if err != nil {
			return nil, err
		}
		items = append(items, item)
	}
	_, err := decoder.ReadToken()
	return items, err
}

// readNumber refuses a number that the validator, which works with exact fractions, would take
// minutes over or crash on.
func readNumber(decoder *jsontext.Decoder, number string) (tree, error) {
	_, exponent, _ := strings.Cut(strings.ToLower(number), "e")
	if len(number) > 400 || len(strings.TrimLeft(exponent, "+-")) > 3 {
		return nil, errorAt(string(decoder.StackPointer()), outOfRange(stdjson.Number(number)))
	}
	return stdjson.Number(number), nil
}

func syntaxError(text []byte, offset int, err error) error {
	if _, placed := errors.AsType[*Error](err); placed {
		return Locate(err, text)
	}
	fault := &Error{Message: err.Error()}
	var syntax *jsontext.SyntacticError
	if errors.As(err, &syntax) {
		offset = int(syntax.ByteOffset)
		fault.Message = "not valid JSON: " + strings.TrimPrefix(syntax.Err.Error(), "jsontext: ")
		if errors.Is(err, jsontext.ErrDuplicateName) {
			fault.Pointer, fault.Message = string(syntax.JSONPointer), "this member stands twice in its object"
		}
	}
	if errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, io.EOF) {
		offset, fault.Message = len(text), "the file is cut off: it ends in the middle of its JSON"
	}
	fault.Line, fault.Column = position(text, offset)
	return fault
}

// subtree follows a JSON Pointer.
func subtree(root tree, pointer string) tree {
	for _, token := range pointerTokens(pointer) {
		switch node := root.(type) {
		case object:
			root = node[token]
		case list:
			var i int
			if _, err := fmt.Sscan(token, &i); err != nil || i < 0 || i >= len(node) {
				return nil
			}
			root = node[i]
		default:
			return nil
		}
	}
	return root
}
