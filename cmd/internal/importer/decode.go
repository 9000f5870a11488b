package importer

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/dustin/go-humanize"
	"github.com/go-json-experiment/json/jsontext"

	"adjudicate/schema"
)

var colourCode = regexp.MustCompile("\x1b\\[[0-9;]*m")

// betweenValues includes the byte-order mark, which stays inside files that were joined.
const betweenValues = " \t\r\n\ufeff"

// maxValues is higher than a snapshot's, because GitHub's replies hold much that is left out.
const maxValues = 5_000_000

// countingDecoder counts the values of a whole file.
type countingDecoder struct {
	jsontext.Decoder
	values int
}

var errEmpty = errors.New("the file is empty; the command that wrote it may have failed")

// decode reads every JSON value of a file, for gh prints pages back to back.
func decode(content []byte) ([]node, error) {
	if len(bytes.TrimSpace(content)) == 0 {
		return nil, errEmpty
	}
	text, err := schema.DecodeText(content)
	if err != nil {
		return nil, err
	}
	text = colourCode.ReplaceAllLiteral(text, nil)
	var values []node
	decoder := new(countingDecoder)
	for rest := bytes.TrimLeft(text, betweenValues); len(rest) > 0; {
		// A tool that cuts a comment inside an emoji leaves half of a surrogate pair.
		decoder.Reset(bytes.NewBuffer(rest), jsontext.AllowInvalidUTF8(true))
		value, err := decodeValue(decoder)
		if err != nil {
			return nil, explainSyntax(text, len(text)-len(rest), decoder, err)
		}
		values = append(values, value)
		rest = bytes.TrimLeft(rest[decoder.InputOffset():], betweenValues)
	}
	if len(values) == 0 {
		return nil, errEmpty
	}
	return values, nil
}

func decodeValue(decoder *countingDecoder) (node, error) {
	token, err := decoder.ReadToken()
	decoder.values++
	switch {
	case err != nil:
		return node{}, err
	case decoder.values > maxValues:
		return node{}, fmt.Errorf("the file holds more than the limit of %s values", humanize.Comma(maxValues))
	case decoder.StackDepth() > schema.MaxDepth:
		return node{}, fmt.Errorf("nested deeper than the limit of %d levels", schema.MaxDepth)
	}
	switch token.Kind() {
	case '{':
		return decodeUntil(decoder, '}', decodeMember)
	case '[':
		return decodeUntil(decoder, ']', decodeValue)
	case '"':
		return node{token.String()}, nil
	case '0':
		return node{numeral(strings.TrimSuffix(token.String(), ".0"))}, nil
	case 'n':
		return node{}, nil
	default:
		return node{token.Bool()}, nil
	}
}

func decodeMember(decoder *countingDecoder) (m member, err error) {
	token, err := decoder.ReadToken()
	if err == nil {
		m.name = token.String()
		m.value, err = decodeValue(decoder)
	}
	return m, err
}

func decodeUntil[T member | node](decoder *countingDecoder, end jsontext.Kind, next func(*countingDecoder) (T, error)) (node, error) {
	var parts []T
	for decoder.PeekKind() != end {
		part, err := next(decoder)
		if err != nil {
			return node{}, err
		}
		parts = append(parts, part)
	}
	_, err := decoder.ReadToken()
	return node{parts}, err
}

// explainSyntax words the failure to decode the value that begins at start.
func explainSyntax(text []byte, start int, decoder *countingDecoder, err error) error {
	syntax, isSyntax := errors.AsType[*jsontext.SyntacticError](err)
	switch {
	case errors.Is(err, io.ErrUnexpectedEOF), errors.Is(err, io.EOF):
		return faultAt(text, len(text), "the file is cut off: it ends in the middle of its JSON; save it again")
	case !isSyntax:
		return faultAt(text, start+int(decoder.InputOffset()), err.Error())
	case errors.Is(err, jsontext.ErrDuplicateName):
		return faultAt(text, start+int(syntax.ByteOffset), "this member stands twice in its object")
	case text[start] != '{' && text[start] != '[':
		line, _, _ := bytes.Cut(text[start:], []byte("\n"))
		return faultAt(text, start, fmt.Sprintf(
			"expected JSON, found %q; save only the standard output of gh api, or of gh pr view with --json", shortName(string(bytes.TrimSpace(line)))))
	}
	return faultAt(text, start+int(syntax.ByteOffset), "not valid JSON: "+strings.TrimPrefix(syntax.Err.Error(), "jsontext: "))
}

func faultAt(text []byte, offset int, message string) error {
	before := text[:min(offset, len(text))]
	lastLine := before[bytes.LastIndexByte(before, '\n')+1:]
	return &schema.Error{Line: bytes.Count(before, []byte("\n")) + 1, Column: utf8.RuneCount(lastLine) + 1, Message: message}
}
