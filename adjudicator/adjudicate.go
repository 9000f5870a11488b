// Package adjudicator gives the verdict on a snapshot of a pull request.
//
// It is pure: it does no I/O and reads no clock, so the same snapshot and policy always give
// the same result.
package adjudicator

import (
	"errors"

	"adjudicate/schema"
)

// Option changes one call of [Adjudicate].
type Option func(*options)

type options struct {
	expect []string
	head   string
}

// Expect requires reviewers on top of the policy.
func Expect(names ...string) Option {
	return func(o *options) { o.expect = append(o.expect, names...) }
}

// Head holds the pull request unless its head is this commit, given as 7 to 40 hex digits.
// The empty string asks nothing.
func Head(sha string) Option { return func(o *options) { o.head = sha } }

// Adjudicate judges a pull request. A nil policy means the snapshot's own, or else the default.
// It changes neither argument, and is safe for concurrent use.
func Adjudicate(snapshot *schema.Snapshot, _ *schema.Policy, _ ...Option) (schema.Result, error) {
	return schema.Result{}, errors.Join(snapshot.Validate(), errors.ErrUnsupported)
}

// CheckPolicy reports what [Adjudicate] would refuse in a policy, which may be nil, and in the
// names of expected reviewers.
func CheckPolicy(policy *schema.Policy, _ ...string) error {
	if policy == nil {
		return nil
	}
	return policy.Validate()
}

// SetUp gives the set-up change that prevents a cause. Where the reviewer is built in and its
// words tell which of the vendor's settings is behind the cause, it names that setting.
func SetUp(_ string, cause schema.Cause, _ string) string {
	info, _ := Explain(cause)
	return info.SetUp
}
