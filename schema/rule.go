package schema

import (
	stdjson "encoding/json"
	"math/big"
	"slices"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v5"
)

// A rule is one place in a compiled schema.
//
// A snapshot repeats itself: one actor on every comment, the same members in every thread. So the
// validator, which is slow for each value, is shown a document part by part, and is not shown what
// it has just accepted under the same rule. That equals validating the whole as long as no keyword
// ties one value to another, which a test checks of each schema.
type rule struct {
	whole   *jsonschema.Schema
	shell   *jsonschema.Schema // it judges a value, but nothing inside an object or a list
	members map[string]*rule
	items   *rule
	slot    int // its place in an [accepted]

	anyText, anyCount bool // it treats all strings that are not empty alike; all whole numbers from 1
}

// All that a shell can tell of an object, and of a list: how many of the members or items that it needs it has.
type (
	objectShape int
	listShape   int
)

// ruleSet holds the rules of one schema.
type ruleSet map[*jsonschema.Schema]*rule

func (set ruleSet) ruleFor(schema *jsonschema.Schema) *rule {
	if schema == nil {
		return nil
	}
	if schema.Ref != nil {
		return set.ruleFor(schema.Ref)
	}
	if known := set[schema]; known != nil {
		return known
	}
	shell := *schema
	shell.Items2020, shell.Properties, shell.PatternProperties, shell.AdditionalProperties = nil, nil, nil, nil
	r := &rule{
		whole: schema, shell: &shell, members: map[string]*rule{}, slot: len(set),
		anyText:  schema.Enum == nil && schema.Pattern == nil && schema.Format == "" && schema.MinLength <= 1,
		anyCount: schema.Enum == nil && (schema.Minimum == nil || schema.Minimum.Cmp(big.NewRat(1, 1)) <= 0),
	}
	set[schema] = r
	r.items = set.ruleFor(schema.Items2020)
	for name, property := range schema.Properties {
		r.members[name] = set.ruleFor(property)
	}
	return r
}

// accepted holds, for each rule, the likenesses of the last few values of one document that passed it.
type accepted [][4]tree

// accepts reports whether a value is valid under a rule. A nil rule takes anything.
func (seen accepted) accepts(r *rule, node tree) bool {
	if r == nil {
		return true
	}
	switch value := node.(type) {
	case object:
		return seen.acceptsObject(r, value)
	case list:
		for _, item := range value {
			if !seen.accepts(r.items, item) {
				return false
			}
		}
		return seen.validates(r, node, listShape(min(len(value), max(r.shell.MinItems, 0))))
	case string:
		if r.anyText && value != "" {
			return seen.validates(r, node, "text")
		}
	case stdjson.Number:
		if r.anyCount && value[0] != '0' && !strings.ContainsAny(string(value), "-.eE") {
			return seen.validates(r, node, stdjson.Number("1"))
		}
	case nil:
		return r.shell.Validate(nil) == nil
	}
	return seen.validates(r, node, node)
}

func (seen accepted) acceptsObject(r *rule, members object) bool {
	var shape objectShape
	for name, value := range members {
		inner := r.members[name]
		if inner == nil { // an extension, or a fault
			return r.whole.Validate(members) == nil
		}
		if !seen.accepts(inner, value) {
			return false
		}
		if slices.Contains(r.shell.Required, name) {
			shape++
		}
	}
	return seen.validates(r, members, shape)
}

// validates shows a value to the validator, unless one with the same likeness has passed.
func (seen accepted) validates(r *rule, node, likeness tree) bool {
	recent := &seen[r.slot]
	if slices.Contains(recent[:], likeness) {
		return true
	}
	if r.shell.Validate(node) != nil {
		return false
	}
	copy(recent[1:], recent[:])
	recent[0] = likeness
	return true
}
