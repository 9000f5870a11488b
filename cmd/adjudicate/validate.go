package main

import (
	"bytes"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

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

// kindOf tells the three formats apart. JSON too broken to tell is taken for a snapshot.
func kindOf(path string, file []byte) schema.Name {
	text, _, _ := transform.Bytes(unicode.BOMOverride(transform.Nop), file)
	text = bytes.TrimSpace(text)
	extension := strings.ToLower(filepath.Ext(path))
	if extension == ".yaml" || extension == ".yml" || len(text) > 0 && extension != ".json" && text[0] != '{' && text[0] != '[' {
		return schema.NamePolicy
	}
	var members map[string]jsontext.Value
	if json.Unmarshal(text, &members) != nil || members["pull_request"] != nil {
		return schema.NameSnapshot
	}
	if members["verdict"] != nil {
		return schema.NameResult
	}
	for _, key := range []string{"reviewers", "any_of", "approvals", "block_at", "self_triage", "recheck_fixes", "triagers", "exempt", "checks"} {
		if members[key] != nil {
			return schema.NamePolicy
		}
	}
	return schema.NameSnapshot
}
