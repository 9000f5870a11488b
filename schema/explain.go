package schema

import (
	"cmp"
	stdjson "encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/url"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/agnivade/levenshtein"
	"github.com/santhosh-tekuri/jsonschema/v5"
)

// validate checks a document, and words its first fault for the person who wrote the file.
func (v validator) validate(root tree) error {
	err := v.schema.Validate(root)
	var invalid *jsonschema.ValidationError
	if !errors.As(err, &invalid) {
		return err
	}
	rules, _, err := parseJSON([]byte(v.source))
	if err != nil {
		return err
	}
	faults := leaves(invalid, nil)
	first := slices.MinFunc(faults, func(a, b *jsonschema.ValidationError) int {
		return cmp.Or(cmp.Compare(urgency(a), urgency(b)),
			cmp.Compare(a.InstanceLocation, b.InstanceLocation), cmp.Compare(a.KeywordLocation, b.KeywordLocation))
	})
	return explain(first, rules, root)
}

func leaves(err *jsonschema.ValidationError, found []*jsonschema.ValidationError) []*jsonschema.ValidationError {
	if len(err.Causes) == 0 {
		return append(found, err)
	}
	for _, cause := range err.Causes {
		found = leaves(cause, found)
	}
	return found
}

// urgency puts an unknown member first: a misspelt one is also reported as a missing one.
func urgency(fault *jsonschema.ValidationError) int {
	if path.Base(fault.KeywordLocation) == "additionalProperties" {
		return 0
	}
	return 1
}

func explain(fault *jsonschema.ValidationError, rules, root tree) *Error {
	pointer, err := url.PathUnescape(fault.InstanceLocation)
	if err != nil {
		pointer = fault.InstanceLocation
	}
	_, location, _ := strings.Cut(fault.AbsoluteKeywordLocation, "#")
	rule, _ := subtree(rules, path.Dir(location)).(object)
	if path.Dir(location) == "/" {
		rule, _ = rules.(object)
	}
	value := subtree(root, pointer)
	expected := func(what string) *Error { return errorAt(pointer, "expected "+what+", found "+describe(value)) }

	switch path.Base(location) {
	case "additionalProperties":
		return unknownMember(pointer, value, rule)
	case "required":
		members, _ := value.(object)
		missing := slices.DeleteFunc(words(rule["required"]), func(name string) bool { _, ok := members[name]; return ok })
		return errorAt(pointer, "a required member is missing: "+strings.Join(missing, ", "))
	case "type":
		return expected(typeName(words(rule["type"])[0]))
	case "enum":
		return expected("one of " + strings.Join(words(rule["enum"]), ", "))
	case "pattern":
		return expected(words(rule["title"])[0])
	case "format":
		return expected("an RFC 3339 time with its zone, such as 2026-09-22T11:00:00Z")
	case "minimum":
		return expected(words(rule["minimum"])[0] + " or more")
	case "minLength", "minItems":
		return errorAt(pointer, "it must not be empty")
	}
	return errorAt(pointer, fault.Message)
}

func unknownMember(pointer string, value tree, rule object) *Error {
	members, _ := value.(object)
	known, _ := rule["properties"].(object)
	for _, name := range slices.Sorted(maps.Keys(members)) {
		if _, ok := known[name]; ok || name == "$schema" || strings.HasPrefix(name, "x-") {
			continue
		}
		typed := strings.ToLower(clip(name))
		nearest := slices.MinFunc(slices.Sorted(maps.Keys(known)), func(a, b string) int {
			return cmp.Compare(levenshtein.ComputeDistance(typed, a), levenshtein.ComputeDistance(typed, b))
		})
		return errorAt(childPointer(pointer, name),
			fmt.Sprintf("unknown member %q; the nearest known one is %q", clip(name), nearest))
	}
	return errorAt(pointer, "it has an unknown member")
}

// words lists a keyword's value or values, leaving out null.
func words(value tree) []string {
	items, ok := value.(list)
	if !ok {
		items = list{value}
	}
	var found []string
	for _, item := range items {
		if item != nil {
			found = append(found, fmt.Sprint(item))
		}
	}
	return found
}

func typeName(name string) string {
	switch name {
	case "array":
		return "a list"
	case "object":
		return "an object"
	case "integer":
		return "a whole number"
	case "boolean":
		return "true or false"
	}
	return "a " + name
}

func describe(value tree) string {
	switch value := value.(type) {
	case object:
		return "an object"
	case list:
		return "a list"
	case string:
		return "the string " + strconv.Quote(clip(value))
	case stdjson.Number:
		return "the number " + clip(value.String())
	case bool:
		return strconv.FormatBool(value)
	}
	return "null"
}
