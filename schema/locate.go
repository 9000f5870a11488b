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
	if offset, _, found := seek(text, fault.Pointer); found {
		fault.Line, fault.Column = position(text, offset)
	} else if node := nodeInYAML(text, fault.Pointer); node != nil {
		fault.Line, fault.Column = node.Line, node.Column
		if node.Value == "" && strings.HasPrefix(node.Tag, "!") && !strings.HasPrefix(node.Tag, "!!") {
			fault.Message += "; YAML takes a leading ! for a tag, so put quotes around the value"
		}
	}
	return err
}

func position(text []byte, offset int) (line, column int) {
	before := text[:min(offset, len(text))]
	lineStart := bytes.LastIndexByte(before, '\n') + 1
	return bytes.Count(before, []byte("\n")) + 1, utf8.RuneCount(before[lineStart:]) + 1
}

// seek finds the value at a JSON Pointer. It gives the offset of its name, in an object, or of
// the value itself, and the text from the value on.
func seek(text []byte, pointer string) (offset int, from []byte, found bool) {
	decoder := newDecoder(text)
	unread := func() []byte { return bytes.TrimLeft(text[decoder.InputOffset():], " \t\r\n,:") }
	depth := strings.Count(pointer, "/")
	for {
		from = unread()
		atDepth := decoder.StackDepth() == depth
		parent, _ := decoder.StackIndex(decoder.StackDepth())
		if _, err := decoder.ReadToken(); err != nil {
			return 0, nil, false
		}
		if atDepth && string(decoder.StackPointer()) == pointer {
			offset = len(text) - len(from)
			if parent == '{' {
				from = unread()
			}
			return offset, from, true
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
	for token := range jsontext.Pointer(pointer).Tokens() {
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
