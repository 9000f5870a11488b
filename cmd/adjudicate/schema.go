package main

import "adjudicate/schema"

type schemaCommand struct {
	Name schema.Name `arg:"" enum:"snapshot,policy,result" help:"snapshot, policy or result."`
}

func (schemaCommand) Help() string {
	return "Example:\n\n  adjudicate schema policy > policy.schema.json"
}

func (c *schemaCommand) Run(env *environment) error {
	text, err := schema.Source(c.Name)
	if err != nil {
		return err
	}
	return env.print(text)
}
