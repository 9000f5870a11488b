package schema

import (
	"bytes"
	"cmp"
	"embed"
	"fmt"
	"maps"
	"sync"

	"github.com/santhosh-tekuri/jsonschema/v5"
)

// Name names one of the JSON Schemas.
type Name string

// The values of [Name].
const (
	NameSnapshot Name = "snapshot"
	NamePolicy   Name = "policy"
	NameResult   Name = "result"
)

//go:embed *.schema.json
var sources embed.FS

// Source returns the text of a JSON Schema.
func Source(name Name) ([]byte, error) {
	text, err := sources.ReadFile(string(name) + ".schema.json")
	if err != nil {
		return nil, fmt.Errorf("no schema is named %q", name)
	}
	return text, nil
}

// validator is a compiled schema, beside its text for wording errors.
type validator struct {
	schema *jsonschema.Schema
	// strict is the schema less its leave for x- members, which costs a regular expression on every
	// name. It accepts nothing that the schema refuses, and most files need no other.
	strict *jsonschema.Schema
	source []byte
}

var (
	snapshotValidator = compiled(NameSnapshot)
	policyValidator   = compiled(NamePolicy)
	resultValidator   = compiled(NameResult)
)

// compiled panics on a broken embedded schema, which no build that passes its tests has.
func compiled(name Name) func() validator {
	return sync.OnceValue(func() validator {
		source, err := Source(name)
		if err != nil {
			panic(err)
		}
		compiler := jsonschema.NewCompiler()
		compiler.AssertFormat = true
		url := "adjudicate:///" + string(name)
		if err := compiler.AddResource(url, bytes.NewReader(source)); err != nil {
			panic(err)
		}
		schema := compiler.MustCompile(url)
		return validator{schema, strictCopy(schema), source}
	})
}

// strictCopy also puts each definition in the place of the $ref to it, because the validator pays
// for each reference with a copy of the object's names. A test holds that nothing but a
// description stands beside a $ref, and that patternProperties only ever allows.
func strictCopy(schema *jsonschema.Schema) *jsonschema.Schema {
	strict := *cmp.Or(schema.Ref, schema)
	strict.PatternProperties, strict.Properties = nil, maps.Clone(strict.Properties)
	for name, member := range strict.Properties {
		strict.Properties[name] = strictCopy(member)
	}
	if strict.Items2020 != nil {
		strict.Items2020 = strictCopy(strict.Items2020)
	}
	return &strict
}
