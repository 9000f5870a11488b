package schema

import (
	"bytes"
	"errors"
	"io"
	"regexp"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"
	"go.yaml.in/yaml/v3"
)

var yamlLine = regexp.MustCompile(`line (\d+): (.*)`)

// yamlToJSON rewrites one YAML document as JSON. A file of comments alone is an empty object.
func yamlToJSON(text []byte) ([]byte, error) {
	if err := fewEnoughSeparators(text); err != nil {
		return nil, err
	}
	decoder := yaml.NewDecoder(bytes.NewReader(text))
	var document yaml.Node
	if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
		return []byte("{}"), nil
	} else if err != nil {
		return nil, yamlError(err)
	}
	for {
		var next yaml.Node
		err := decoder.Decode(&next)
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, yamlError(err)
		}
		if len(next.Content) > 0 && next.Content[0].ShortTag() != "!!null" {
			return nil, &Error{Line: next.Line, Message: "a second YAML document starts here; a policy is one document"}
		}
	}
	if err := keysAsText(&document, 0); err != nil {
		return nil, err
	}
	if _, err := (expansions{}).of(&document); err != nil {
		return nil, err
	}
	var root untyped
	if err := document.Decode(&root); err != nil {
		return nil, yamlError(err)
	}
	if root == nil {
		return []byte("{}"), nil
	}
	converted, err := json.Marshal(root)
	if err != nil {
		return nil, &Error{Message: "it holds a YAML value that JSON cannot express, such as .inf or a list as a key"}
	}
	return converted, nil
}

// keysAsText makes a key such as 1 or true a string, so that it is reported as an unknown key.
func keysAsText(node *yaml.Node, depth int) error {
	if depth > MaxDepth && len(node.Content) > 0 {
		return &Error{Line: node.Line, Column: node.Column, Message: tooDeep}
	}
	for i, child := range node.Content {
		if node.Kind == yaml.MappingNode && i%2 == 0 && child.Kind == yaml.ScalarNode && child.ShortTag() != "!!merge" {
			child.Tag = "!!str"
		}
		if err := keysAsText(child, depth+1); err != nil {
			return err
		}
	}
	return checkKeys(node)
}

func yamlError(err error) *Error {
	fault := &Error{Message: strings.TrimPrefix(err.Error(), "yaml: ")}
	if match := yamlLine.FindStringSubmatch(err.Error()); match != nil {
		fault.Line, _ = strconv.Atoi(match[1])
		fault.Message = match[2]
	}
	switch {
	case strings.Contains(fault.Message, "cannot start any token"), strings.Contains(fault.Message, "tab character"):
		fault.Message += "; indent with spaces, and put quotes around a value that starts with @ or `"
	case strings.Contains(fault.Message, "mapping values are not allowed"):
		fault.Message += "; put quotes around a value with a colon, and replace any no-break space, as text from a web page has"
	case strings.Contains(fault.Message, "did not find expected"):
		fault.Message += "; check the indentation from here on, and put quotes around a value with [, *, ! or :"
	}
	fault.Message = "not valid YAML: " + fault.Message
	return fault
}
