package schema

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"math"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// DecodeSnapshot validates and decodes a snapshot file. Its errors are of type [*Error].
func DecodeSnapshot(file []byte) (*Snapshot, error) {
	text, err := DecodeText(file)
	if err != nil {
		return nil, err
	}
	doc, err := readJSON(text)
	coloured := bytes.HasPrefix(text, []byte("\x1b["))
	if coloured || err == nil && !resemblesSnapshot(doc.root) {
		return nil, &Error{Message: "not a snapshot: it has no schema_version", cause: ErrNotSnapshot}
	}
	if err != nil {
		return nil, err
	}
	decoded, err := decodeSnapshotFile(doc)
	if err != nil {
		return nil, Locate(err, text)
	}
	snapshot := &decoded.Snapshot
	snapshot.Reads, snapshot.ReadErrors = decoded.Reads, decoded.ReadErrors
	if err := cmp.Or(snapshot.fitsItsVersion(), snapshot.Validate()); err != nil {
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
		asJSON, err = yamlToJSON(text)
	}
	if err != nil {
		return nil, err
	}
	doc, err := readJSON(asJSON)
	if err != nil {
		return nil, err
	}
	policy, err := decode[Policy](doc, policyValidator(), Version)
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
	doc, err := readJSON(text)
	if err != nil {
		return nil, err
	}
	result, err := decode[Result](doc, resultValidator(), Version)
	return result, Locate(err, text)
}

// EncodeSnapshot writes a snapshot as indented JSON. It fails where [DecodeSnapshot] would
// refuse the outcome, so that no file is stored that cannot be opened.
func EncodeSnapshot(snapshot *Snapshot) ([]byte, error) {
	file, err := json.Marshal(snapshot, json.Deterministic(true), jsontext.WithIndent("  "), jsontext.AllowInvalidUTF8(true))
	if err != nil {
		return nil, fmt.Errorf("encoding the snapshot: %w", err)
	}
	// GitHub Actions obeys ##[ anywhere in a log, and a snapshot may be printed to one.
	file = append(bytes.ReplaceAll(file, []byte("##["), []byte(`##\u005b`)), '\n')
	if _, err := DecodeSnapshot(file); err != nil {
		return nil, err
	}
	return file, nil
}

// decode validates a document, and then decodes it into its Go type.
func decode[T snapshotFile | Policy | Result](doc document, v validator, newest int) (*T, error) {
	if err := doc.nothingFollows(); err != nil {
		return nil, err
	}
	if err := refuseNewer(doc.root, newest); err != nil {
		return nil, err
	}
	if err := v.validate(doc); err != nil {
		return nil, err
	}
	var value T
	err := json.Unmarshal(doc.text, &value, halfEmoji, jsontext.AllowDuplicateNames(true)) // readJSON has refused them
	// The schema allows a few values that the types cannot hold, such as 1.0 or a leap second.
	if unfit, ok := errors.AsType[*json.SemanticError](err); ok {
		pointer := string(unfit.JSONPointer)
		return nil, errorAt(pointer, doc.describe(pointer)+" is out of range, or not in its plain form")
	}
	if err != nil {
		return nil, syntaxError(doc.text, err)
	}
	return &value, nil
}

// snapshotFile keeps the null and x- members, which every object may hold, out of a snapshot's maps.
type snapshotFile struct {
	Snapshot
	Reads      bySurface[Read]   `json:"reads"`
	ReadErrors bySurface[string] `json:"read_errors"`
}

type bySurface[V ~string] map[Surface]V

func (b *bySurface[V]) UnmarshalJSON(text []byte) error {
	doc, err := readJSON(text)
	members, present := doc.root.(object)
	if !present {
		return err
	}
	*b = bySurface[V]{}
	for _, surface := range Surfaces() {
		if value, ok := members[string(surface)].(string); ok {
			(*b)[surface] = V(value)
		}
	}
	return nil
}

func resemblesSnapshot(root untyped) bool {
	members, _ := root.(object)
	pullRequest, _ := members["pull_request"].(object)
	_, versioned := members["schema_version"]
	return versioned || members["fetched_at"] != nil && pullRequest["head_sha"] != nil
}

// refuseNewer comes before validation, whose complaints about new members would mislead.
func refuseNewer(root untyped, newest int) error {
	members, _ := root.(object)
	version, _ := members["schema_version"].(int64)
	if version > int64(newest) && version <= math.MaxInt32 {
		return errorAt("/schema_version", fmt.Sprintf(
			"version %d is newer than this program reads (%d); upgrade adjudicate", version, newest))
	}
	return nil
}
