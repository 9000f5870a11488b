package schema

import (
	"bytes"
	"embed"
	"fmt"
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
		return validator{compiler.MustCompile(url), source}
	})
}
