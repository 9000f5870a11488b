package schema

import (
	"bytes"
	stdjson "encoding/json"
	"fmt"
	"reflect"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// DecodeSnapshot validates and decodes a snapshot file. Its errors are of type [*Error].
func DecodeSnapshot(file []byte) (*Snapshot, error) {
	text, err := DecodeText(file)
	if err != nil {
		return nil, err
	}
	root, rest, err := parseJSON(text)
	coloured := bytes.HasPrefix(text, []byte("\x1b["))
	if coloured || err == nil && !resemblesSnapshot(root) {
		return nil, &Error{Message: "not a snapshot: it has no schema_version", cause: ErrNotSnapshot}
	}
	if err != nil {
		return nil, err
	}
	if err := nothingFollows(text, rest); err != nil {
		return nil, err
	}
	snapshot, err := decode[Snapshot](root, snapshotValidator())
	if err == nil {
		err = snapshot.Validate()
	}
	if err != nil {
		return nil, Locate(err, text)
	}
	return snapshot, nil
}

// DecodePolicy validates and decodes a policy in YAML or JSON. Its errors are of type [*Error].
func DecodePolicy(file []byte) (*Policy, error) {
	text, err := DecodeText(file)
	if err != nil {
		return nil, err
	}
	asJSON := text
	if !jsontext.Value(text).IsValid(jsontext.AllowDuplicateNames(true)) {
		if asJSON, err = yamlToJSON(text); err != nil {
			return nil, err
		}
	}
	root, _, err := parseJSON(asJSON)
	if err != nil {
		return nil, err
	}
	policy, err := decode[Policy](root, policyValidator())
	if err == nil {
		err = policy.Validate()
	}
	if err != nil {
		return nil, Locate(err, text)
	}
	return policy, nil
}

// DecodeResult validates and decodes a result. Its errors are of type [*Error].
func DecodeResult(file []byte) (*Result, error) {
	text, err := DecodeText(file)
	if err != nil {
		return nil, err
	}
	root, rest, err := parseJSON(text)
	if err != nil {
		return nil, err
	}
	if err := nothingFollows(text, rest); err != nil {
		return nil, err
	}
	result, err := decode[Result](root, resultValidator())
	return result, Locate(err, text)
}

// EncodeSnapshot writes a snapshot as indented JSON. It fails where [DecodeSnapshot] would
// refuse the outcome, so that no file is stored that cannot be opened.
func EncodeSnapshot(snapshot *Snapshot) ([]byte, error) {
	file, err := json.Marshal(snapshot, json.Deterministic(true), jsontext.WithIndent("  "), jsontext.AllowInvalidUTF8(true))
	if err != nil {
		return nil, fmt.Errorf("encoding the snapshot: %w", err)
	}
	file = append(file, '\n')
	if _, err := DecodeSnapshot(file); err != nil {
		return nil, err
	}
	return file, nil
}

func decode[T Snapshot | Policy | Result](root tree, v validator) (*T, error) {
	if err := refuseNewer(root); err != nil {
		return nil, err
	}
	if !v.accepts(root) {
		if err := v.validate(root); err != nil {
			return nil, err
		}
	}
	var value T
	if fault := bind(root, reflect.ValueOf(&value).Elem()); fault != nil {
		return nil, fault
	}
	return &value, nil
}

func resemblesSnapshot(root tree) bool {
	members, _ := root.(object)
	_, versioned := members["schema_version"]
	return versioned || members["fetched_at"] != nil && subtree(root, "/pull_request/head_sha") != nil
}

func nothingFollows(text, rest []byte) error {
	if len(rest) == 0 {
		return nil
	}
	line, column := position(text, len(text)-len(rest))
	return &Error{Line: line, Column: column, Message: "more text follows the end of the JSON; a file holds one object"}
}

// refuseNewer comes before validation, whose complaints about new members would mislead.
func refuseNewer(root tree) error {
	number, _ := subtree(root, "/schema_version").(stdjson.Number)
	if version, err := number.Int64(); err == nil && version > Version {
		return errorAt("/schema_version", fmt.Sprintf(
			"version %d is newer than this program reads (%d); upgrade adjudicate", version, Version))
	}
	return nil
}
