package schema

import (
	"bytes"
	"errors"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"
	"go.yaml.in/yaml/v3"
)

// Locate gives an [*Error] the line and column at which its member stands in file, the JSON or
// YAML that the value was decoded from. It returns err, and leaves any other error as it is.
func Locate(err error, file []byte) error {
	var fault *Error
	if !errors.As(err, &fault) || fault.Line > 0 || fault.Pointer == "" {
		return err
	}
	text, textErr := DecodeText(file)
	if textErr != nil {
		return err
	}
	if offset, ok := offsetInJSON(text, fault.Pointer); ok {
		fault.Line, fault.Column = position(text, offset)
	} else if node := nodeInYAML(text, fault.Pointer); node != nil {
		fault.Line, fault.Column = node.Line, node.Column
	}
	return err
}

func position(text []byte, offset int) (line, column int) {
	before := text[:min(offset, len(text))]
	lineStart := bytes.LastIndexByte(before, '\n') + 1
	return bytes.Count(before, []byte("\n")) + 1, utf8.RuneCount(before[lineStart:]) + 1
}

// offsetInJSON finds a member's name, or the start of a list's item.
func offsetInJSON(text []byte, pointer string) (int, bool) {
	decoder := jsontext.NewDecoder(bytes.NewBuffer(text), jsontext.AllowInvalidUTF8(true))
	depth := strings.Count(pointer, "/")
	for {
		start := int(decoder.InputOffset())
		atDepth := decoder.StackDepth() == depth
		if _, err := decoder.ReadToken(); err != nil {
			return 0, false
		}
		if atDepth && string(decoder.StackPointer()) == pointer {
			return len(text) - len(bytes.TrimLeft(text[start:], " \t\r\n,:")), true
		}
	}
}

// nodeInYAML finds a member's key, or the deepest node on the way to it.
func nodeInYAML(text []byte, pointer string) *yaml.Node {
	var document yaml.Node
	if yaml.Unmarshal(text, &document) != nil || len(document.Content) == 0 {
		return nil
	}
	var found *yaml.Node
	node := document.Content[0]
	for _, token := range pointerTokens(pointer) {
		key, value := yamlChild(node, token)
		if key == nil {
			break
		}
		found, node = key, value
	}
	return found
}

func yamlChild(node *yaml.Node, token string) (key, value *yaml.Node) {
	if i, err := strconv.Atoi(token); err == nil && node.Kind == yaml.SequenceNode && i >= 0 && i < len(node.Content) {
		return node.Content[i], node.Content[i]
	}
	for i := 0; node.Kind == yaml.MappingNode && i+1 < len(node.Content); i += 2 {
		if node.Content[i].Value == token {
			return node.Content[i], node.Content[i+1]
		}
	}
	return nil, nil
}
