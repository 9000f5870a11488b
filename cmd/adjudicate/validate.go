package main

import (
	"fmt"

	"adjudicate/cmd/internal/judge"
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
		if err := env.print(fmt.Appendf(nil, "%s: a valid %s\n", render.Terminal(store.DisplayName(path)), kind)); err != nil {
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
	file, err := env.files().Read(path)
	if err != nil {
		return "", err
	}
	kind := c.As
	if kind == "auto" {
		kind = store.KindOf(path, file)
	}
	switch kind {
	case schema.NameSnapshot:
		err = validateSnapshot(env, path, file)
	case schema.NamePolicy:
		var policy *schema.Policy
		policy, err = store.DecodePolicy(file)
		env.warnAll(judge.GlobHints(path, policy, nil))
	case schema.NameResult:
		_, err = schema.DecodeResult(file)
	}
	if err != nil {
		return kind, fmt.Errorf("%s: %w", store.DisplayName(path), err)
	}
	return kind, nil
}

func validateSnapshot(env *environment, path string, content []byte) error {
	file, err := store.DecodeSnapshot(path, content)
	if err == nil {
		env.warnAll(judge.Judge{}.Hints(file))
	}
	return err
}
