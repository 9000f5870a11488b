package schema

import (
	"cmp"
	"slices"
	"sync"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/santhosh-tekuri/jsonschema/v5"
)

// decodeLean reads a snapshot as fetch writes it, and gives nil for any other. It accepts nothing that the
// whole schema refuses. That has the last word on the rest: it allows x- members, and words each fault.
func decodeLean(doc document) *snapshotFile {
	if leanSchema().Validate(doc.root) != nil {
		return nil
	}
	var file snapshotFile
	if json.Unmarshal(doc.text, &file, json.RejectUnknownMembers(true), jsontext.AllowDuplicateNames(true)) != nil { // readJSON has refused them
		return nil
	}
	return &file
}

// leanSchema is the snapshot's schema less what decoding into the Go types checks anyway.
var leanSchema = sync.OnceValue(func() *jsonschema.Schema {
	whole := snapshotValidator().schema
	lean := leanCopy(whole)
	for _, name := range []string{"policy", "reads", "read_errors"} { // their Go types take any member
		lean.Properties[name] = whole.Properties[name]
	}
	return lean
})

// leanCopy also puts each definition in the place of the $ref to it, because the validator pays for each
// reference with a copy of the object's names. A test holds that nothing but a description stands beside
// a $ref, and that patternProperties only ever allows.
func leanCopy(schema *jsonschema.Schema) *jsonschema.Schema {
	whole := cmp.Or(schema.Ref, schema)
	lean := *whole
	lean.PatternProperties, lean.AdditionalProperties, lean.Properties = nil, nil, map[string]*jsonschema.Schema{}
	if slices.Contains(whole.Types, "null") { // only a null in the wrong place gets past the decoder
		lean.Types = nil
	}
	for name, member := range whole.Properties {
		if !isPlain(member) {
			lean.Properties[name] = leanCopy(member)
		}
	}
	if whole.Items2020 != nil {
		lean.Items2020 = leanCopy(whole.Items2020)
	}
	return &lean
}

// isPlain is true of an optional text, time or boolean of which the schema asks nothing more.
func isPlain(member *jsonschema.Schema) bool {
	isText := slices.Equal(member.Types, []string{"string", "null"}) && member.Pattern == nil && member.MinLength < 1
	return isText || slices.Equal(member.Types, []string{"boolean", "null"})
}
