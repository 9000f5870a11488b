package schema

import (
	"cmp"
	"slices"
	"sync"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/santhosh-tekuri/jsonschema/v5"
)

// decodeSnapshotFile validates a snapshot once. One that fits the Go types exactly, as all do that fetch writes, has
// passed much of its schema by that alone. Any other, such as one with x- members, needs the whole.
func decodeSnapshotFile(doc document) (*snapshotFile, error) {
	var file snapshotFile
	err := json.Unmarshal(doc.text, &file, json.RejectUnknownMembers(true), jsontext.AllowDuplicateNames(true)) // readJSON has refused them
	if err != nil || file.SchemaVersion > SnapshotVersion {
		return decode[snapshotFile](doc, snapshotValidator(), SnapshotVersion)
	}
	return &file, leanValidator().validate(doc)
}

// leanValidator has the snapshot's schema less what decoding into the Go types checks anyway.
var leanValidator = sync.OnceValue(func() validator {
	whole := snapshotValidator()
	lean := leanCopy(whole.schema)
	for _, name := range []string{"policy", "reads", "read_errors"} { // their Go types take any member
		lean.Properties[name] = whole.schema.Properties[name]
	}
	return validator{lean, whole.source}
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
