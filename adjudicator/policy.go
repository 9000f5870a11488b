package adjudicator

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"

	"github.com/go-json-experiment/json"

	"adjudicate/adjudicator/internal/bots"
	"adjudicate/adjudicator/internal/policy"
	"adjudicate/schema"
)

// CheckPolicy reports what [Adjudicate] would refuse in a policy, which may be nil, and in the
// names of expected reviewers. A fault in the policy is a [*schema.Error].
func CheckPolicy(written *schema.Policy, expect ...string) error {
	_, err := resolve(written, nil, expect)
	return err
}

// resolve prefers the given policy to the snapshot's, which was validated with the snapshot.
func resolve(given, embedded *schema.Policy, expect []string) (*policy.Policy, error) {
	if given != nil {
		if err := given.Validate(); err != nil {
			return nil, err
		}
	}
	return policy.New(cmp.Or(given, embedded), expect, bots.All())
}

func policyUsed(given, embedded *schema.Policy, expect []string) (schema.PolicyUsed, error) {
	used := schema.PolicyUsed{Source: schema.PolicyNone, Expect: slices.Clone(expect)}
	switch {
	case given != nil:
		used.Source = schema.PolicyFromFile
	case embedded != nil:
		used.Source = schema.PolicyFromSnapshot
	default:
		return used, nil
	}
	compact, err := json.Marshal(cmp.Or(given, embedded))
	if err != nil {
		return used, fmt.Errorf("encoding the policy: %w", err)
	}
	used.SHA256 = fmt.Sprintf("%x", sha256.Sum256(compact))
	return used, nil
}
