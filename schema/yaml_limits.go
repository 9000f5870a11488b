package schema

import (
	"fmt"
	"strings"

	"go.yaml.in/yaml/v3"
)

const (
	// maxSeparators bounds the values before the library builds a node for each. Every value but
	// the first needs a separator.
	maxSeparators  = 500_000
	yamlSeparators = ",:-?[{"
	// maxKeys is for one mapping, in which the library compares each key with every other.
	maxKeys = 1_000
)

func fewEnoughSeparators(text []byte) error {
	if countAll(text, strings.Split(yamlSeparators, "")...) > maxSeparators {
		return &Error{Message: "the file holds " + overLimit(maxSeparators, "of YAML's separators "+yamlSeparators)}
	}
	return nil
}

// checkKeys stops at the first repeated key. The library would word an error for each pair of them.
func checkKeys(node *yaml.Node) error {
	if node.Kind != yaml.MappingNode {
		return nil
	}
	if len(node.Content)/2 > maxKeys {
		return &Error{Line: node.Line, Column: node.Column, Message: "this mapping has " + overLimit(maxKeys, "keys")}
	}
	type name struct {
		kind  yaml.Kind
		value string
	}
	lines := map[name]int{}
	for i := 0; i < len(node.Content); i += 2 {
		key := node.Content[i]
		if line, seen := lines[name{key.Kind, key.Value}]; seen {
			return &Error{Line: key.Line, Message: fmt.Sprintf("not valid YAML: mapping key %.60q already defined at line %d", key.Value, line)}
		}
		lines[name{key.Kind, key.Value}] = key.Line
	}
	return nil
}

// expansion is the size of a node with each alias written out.
type expansion struct{ values, bytes int }

// expansions remembers the size of each anchor. One stands before its aliases, so it is known by then.
type expansions map[*yaml.Node]expansion

// of refuses a node that, written out, would pass the limits of a file.
func (anchors expansions) of(node *yaml.Node) (expansion, error) {
	if node.Kind == yaml.AliasNode {
		return anchors[node.Alias], nil // the library refuses an anchor that holds itself
	}
	size := expansion{1, len(node.Value)}
	for _, child := range node.Content {
		inner, err := anchors.of(child)
		if err != nil {
			return size, err
		}
		size = expansion{size.values + inner.values, size.bytes + inner.bytes}
		if excess := size.excess(); excess != "" {
			return size, &Error{Line: child.Line, Column: child.Column, Message: "with its aliases written out, the file " + excess}
		}
	}
	if node.Anchor != "" {
		anchors[node] = size
	}
	return size, nil
}

func (e expansion) excess() string {
	switch {
	case e.values > maxValues:
		return "holds " + overLimit(maxValues, "values")
	case e.bytes > MaxBytes:
		return fmt.Sprintf("is larger than the limit of %d MiB", MaxBytes>>20)
	}
	return ""
}
