package schema

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"net/url"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"
	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/santhosh-tekuri/jsonschema/v5"
)

// validate checks a document, and words its first fault for the person who wrote the file.
func (v validator) validate(doc document) error {
	err := v.schema.Validate(doc.root)
	invalid, ok := errors.AsType[*jsonschema.ValidationError](err)
	if !ok {
		return err
	}
	first := slices.MinFunc(leaves(invalid, nil), func(a, b *jsonschema.ValidationError) int {
		return cmp.Or(cmp.Compare(urgency(a), urgency(b)),
			cmp.Compare(a.InstanceLocation, b.InstanceLocation), cmp.Compare(a.KeywordLocation, b.KeywordLocation))
	})
	return v.explain(first, doc)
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

// members is a JSON object of which only the names matter.
type members map[string]jsontext.Value

// keywords is what a message needs of the place in a schema that refused a value.
type keywords struct {
	Title      string   `json:"title"` // of a pattern or a list, it says in words what that takes
	Type       untyped  `json:"type"`
	Enum       untyped  `json:"enum"`
	Minimum    int      `json:"minimum"`
	Required   []string `json:"required"`
	Properties members  `json:"properties"`
}

var typeNames = map[string]string{
	"array": "a list", "boolean": "true or false", "integer": "a whole number", "number": "a number", "object": "an object", "string": "a string",
}

func (v validator) explain(fault *jsonschema.ValidationError, doc document) *Error {
	pointer, _ := url.PathUnescape(fault.InstanceLocation) // the validator escaped it
	_, location, _ := strings.Cut(fault.AbsoluteKeywordLocation, "#")
	place, keyword := path.Split(location)
	want := valueAt[keywords](v.source, strings.TrimSuffix(place, "/"))
	expected := func(what string) *Error { return errorAt(pointer, "expected "+what+", found "+doc.describe(pointer)) }

	switch keyword {
	case "additionalProperties":
		return unknownMember(pointer, valueAt[members](doc.text, pointer), want.Properties)
	case "required":
		found := valueAt[members](doc.text, pointer)
		missing := slices.DeleteFunc(want.Required, func(name string) bool { return found[name] != nil })
		return errorAt(pointer, "a required member is missing: "+strings.Join(missing, ", "))
	case "type":
		return expected(cmp.Or(listTitle(want), typeNames[words(want.Type)[0]]))
	case "enum":
		return expected("one of " + strings.Join(words(want.Enum), ", "))
	case "pattern":
		return expected(want.Title)
	case "format":
		return expected("an RFC 3339 time with its zone, such as 2026-09-22T11:00:00Z")
	case "minimum":
		return expected(fmt.Sprint(want.Minimum, " or more"))
	case "minLength", "minItems":
		return errorAt(pointer, "it must not be empty")
	}
	return errorAt(pointer, fault.Message)
}

// listTitle is how a list's schema shows what to write.
func listTitle(want keywords) string {
	if words(want.Type)[0] != "array" {
		return ""
	}
	return want.Title
}

func unknownMember(pointer string, found, known members) *Error {
	for _, name := range slices.Sorted(maps.Keys(found)) {
		if known[name] != nil || name == "$schema" || strings.HasPrefix(name, "x-") {
			continue
		}
		typed := strings.ToLower(fmt.Sprintf("%.60s", name))
		nearest := slices.MinFunc(slices.Sorted(maps.Keys(known)), func(a, b string) int {
			return cmp.Compare(levenshtein.ComputeDistance(typed, a), levenshtein.ComputeDistance(typed, b))
		})
		return errorAt(string(jsontext.Pointer(pointer).AppendToken(name)),
			fmt.Sprintf("unknown member %.60q; the nearest known one is %q", name, nearest))
	}
	return errorAt(pointer, "it has an unknown member")
}

// words lists a keyword's value or values, leaving out null.
func words(value untyped) []string {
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

// describe quotes a number as the file spells it, and no more of any value than fits a message.
func (d document) describe(pointer string) string {
	value := valueAt[jsontext.Value](d.text, pointer)
	switch value.Kind() {
	case '{':
		return "an object"
	case '[':
		return "a list"
	case '"':
		text := valueAt[string](value, "")
		if utf8.RuneCountInString(text) > 60 {
			text = fmt.Sprintf("%.60s...", text)
		}
		return fmt.Sprintf("the string %q", text)
	case '0':
		return fmt.Sprintf("the number %.60s", value)
	default:
		return value.String()
	}
}

// valueAt decodes what stands at a JSON Pointer, and gives the zero value where nothing does.
func valueAt[T keywords | members | jsontext.Value | string](text []byte, pointer string) (value T) {
	if _, from, found := seek(text, pointer); found {
		_ = json.UnmarshalDecode(newDecoder(from), &value) // the text has been read once without an error
	}
	return value
}
