package main

import (
	"fmt"

	"adjudicate/adjudicator"
	"adjudicate/cmd/internal/store"
	"adjudicate/schema"
)

// policyFlags are the flags of every command that judges.
type policyFlags struct {
	Policy string   `placeholder:"FILE" help:"Use this policy in place of the snapshot's own."`
	Expect []string `placeholder:"NAME" help:"Also require this reviewer: a built-in name or a login. May be repeated."`
}

// judge adjudicates snapshots under the policy that the flags chose. It is safe for concurrent use.
type judge struct {
	flags  policyFlags
	policy *schema.Policy // nil leaves each snapshot its own
}

func (f policyFlags) newJudge(env *environment) (judge, error) {
	j := judge{flags: f}
	if f.Policy != "" {
		file, err := env.readFile(f.Policy)
		if err != nil {
			return j, err
		}
		if j.policy, err = decodePolicy(file); err != nil {
			return j, fmt.Errorf("%s: %w", displayName(f.Policy), err)
		}
	}
	if err := adjudicator.CheckPolicy(j.policy, f.Expect...); err != nil {
		return j, fmt.Errorf("--expect: %w", err)
	}
	return j, nil
}

// decodePolicy reads a policy, and checks its reviewers' names too.
func decodePolicy(file []byte) (*schema.Policy, error) {
	policy, err := schema.DecodePolicy(file)
	if err != nil {
		return nil, err
	}
	if err := adjudicator.CheckPolicy(policy); err != nil {
		return nil, schema.Locate(err, file)
	}
	return policy, nil
}

// result is the verdict on a snapshot file, with the files that it rests on.
func (j judge) result(file *store.File, options ...adjudicator.Option) (schema.Result, error) {
	options = append([]adjudicator.Option{adjudicator.Expect(j.flags.Expect...)}, options...)
	result, err := adjudicator.Adjudicate(file.Snapshot, j.policy, options...)
	if err != nil {
		return result, fmt.Errorf("%s: %w", displayName(file.Path), err)
	}
	result.Policy.Path = j.flags.Policy
	result.Snapshot = &schema.FileRef{Path: file.Path, SHA256: file.SHA256}
	return result, nil
}
