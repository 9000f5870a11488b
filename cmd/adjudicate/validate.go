package main

import (
	"bytes"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"adjudicate/cmd/internal/render"
	"adjudicate/cmd/internal/store"
	"adjudicate/schema"
)

type validateCommand struct {
	Files []string    `arg:"" name:"file" help:"Files to check. - is standard input."`
	As    schema.Name `enum:"auto,snapshot,policy,result" default:"auto" placeholder:"KIND" help:"What the files are: snapshot, policy or result. By default each file's name and members tell."`
}

func (validateCommand) Help() string {
	return "Example:\n\n  adjudicate validate examples/worked_snapshot.json examples/policy.yaml"
}

func (c *validateCommand) Run(env *environment) error {
	worst := statusOK
	for _, path := range c.Files {
		kind, err := c.validate(env, path)
		if err != nil {
			env.warn(err.Error())
			worst = max(worst, statusOf(err))
			continue
		}
		if err := env.print(fmt.Appendf(nil, "%s: a valid %s\n", render.Terminal(displayName(path)), kind)); err != nil {
			return err
		}
	}
	return exitWith(worst)
}

func (c *validateCommand) validate(env *environment, path string) (schema.Name, error) {
	if c.As == "auto" && store.IsListing(path) {
		_, err := store.ReadListing(path)
		return "listing", err
	}
	file, err := env.readFile(path)
	if err != nil {
		return "", err
	}
	kind := c.As
	if kind == "auto" {
		kind = kindOf(path, file)
	}
	switch kind {
	case schema.NameSnapshot:
		_, err = decodeSnapshot(path, file)
		return kind, err
	case schema.NamePolicy:
		_, err = decodePolicy(file)
	case schema.NameResult:
		_, err = schema.DecodeResult(file)
	}
	if err != nil {
		return kind, fmt.Errorf("%s: %w", displayName(path), err)
	}
	return kind, nil
}

// kindOf tells the three formats apart. JSON that is broken, or has no member of any, is taken for
// a snapshot, whose errors point to import.
func kindOf(path string, file []byte) schema.Name {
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
