// Package judge adjudicates snapshot files under the policy that the user chose.
package judge

import (
	"fmt"
	"strings"

	"adjudicate/adjudicator"
	"adjudicate/cmd/internal/store"
	"adjudicate/schema"
)

// Judge is safe for concurrent use. The zero value leaves each snapshot its own policy.
type Judge struct {
	Policy     *schema.Policy // in place of each snapshot's own
	PolicyPath string
	Expect     []string // reviewers who are required on top of the policy
	Head       string   // the commit that a snapshot must be of, or empty

	defaultPolicy     *schema.Policy // for a snapshot that has none
	defaultPolicyPath string
}

// New reads the policy, if there is a path, and checks the names of the expected reviewers.
func New(files store.Reader, policyPath string, expect []string) (Judge, error) {
	j := Judge{PolicyPath: policyPath, Expect: expect}
	if policyPath != "" {
		policy, err := files.Policy(policyPath)
		if err != nil {
			return j, err
		}
		j.Policy = policy
	}
	if err := adjudicator.CheckPolicy(j.Policy, expect...); err != nil {
		return j, fmt.Errorf("--expect: %w", err)
	}
	return j, nil
}

// WithDefaultPolicy reads the policy for the snapshots that have none of their own.
func (j Judge) WithDefaultPolicy(files store.Reader, path string) (Judge, error) {
	withPolicy, err := New(files, path, j.Expect)
	j.defaultPolicy, j.defaultPolicyPath = withPolicy.Policy, path
	return j, err
}

// Result is the verdict on a snapshot file, with the files that it rests on.
func (j Judge) Result(file *store.File) (schema.Result, error) {
	if j.Policy == nil && file.Snapshot.Policy == nil {
		j.Policy, j.PolicyPath = j.defaultPolicy, j.defaultPolicyPath
	}
	options := []adjudicator.Option{adjudicator.Expect(j.Expect...)}
	if j.Head != "" {
		options = append(options, adjudicator.Head(strings.ToLower(j.Head)))
	}
	result, err := adjudicator.Adjudicate(file.Snapshot, j.Policy, options...)
	if err != nil {
		return result, store.Fault{Path: store.DisplayName(file.Path), Err: err}
	}
	result.Policy.Path = j.PolicyPath
	result.Snapshot = &schema.FileRef{Path: file.Path, SHA256: file.SHA256}
	return result, nil
}
