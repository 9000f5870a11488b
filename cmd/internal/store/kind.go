package store

import (
	"bytes"
	"path/filepath"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"adjudicate/schema"
)

// KindOf tells the three formats apart. JSON that is broken, or has no member of any, is taken for
// a snapshot, whose errors point to import.
func KindOf(path string, file []byte) schema.Name {
	text, _ := schema.DecodeText(file)
	text = bytes.TrimSpace(text)
	extension := strings.ToLower(filepath.Ext(path))
	if extension == ".yaml" || extension == ".yml" || len(text) > 0 && extension != ".json" && text[0] != '{' && text[0] != '[' {
		return schema.NamePolicy
	}
	var found members
	err := json.Unmarshal(text, &found)
	switch {
	case err != nil, found["pull_request"] != nil:
		return schema.NameSnapshot
	case found["verdict"] != nil:
		return schema.NameResult
	case found.includeOneOf(schema.NamePolicy):
		return schema.NamePolicy
	case found.includeOneOf(schema.NameSnapshot):
		return schema.NameSnapshot
	}
	// A policy alone needs no member, so it may hold just a version, x- members or a misspelt key.
	if _, err := schema.DecodePolicy(file); err == nil || found["schema_version"] != nil {
		return schema.NamePolicy
	}
	return schema.NameSnapshot
}

// members are those of a JSON object.
type members map[string]jsontext.Value

// includeOneOf reports whether one is a member of this format, other than the version that all have.
func (m members) includeOneOf(kind schema.Name) bool {
	var format struct {
		Properties members `json:"properties"`
	}
	source, _ := schema.Source(kind)
	_ = json.Unmarshal(source, &format) // it is built in
	for name := range format.Properties {
		if name != "schema_version" && m[name] != nil {
			return true
		}
	}
	return false
}
