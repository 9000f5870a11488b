package schema

import (
	"cmp"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// Row is one row of a reviewer's messages or threads. The policy's JSON Schema gives its keys, and
// a program makes one by decoding it from JSON. Rows with the same members are equal.
type Row struct{ canonical string }

// MarshalJSON gives the row with its members in order.
func (r Row) MarshalJSON() ([]byte, error) { return []byte(cmp.Or(r.canonical, "{}")), nil }

// UnmarshalJSON takes any JSON value. [Policy.Validate] says whether it is a row.
func (r *Row) UnmarshalJSON(text []byte) error {
	value := jsontext.Value(text).Clone()
	err := value.Canonicalize(jsontext.AllowInvalidUTF8(true))
	r.canonical = string(value)
	return err
}

// validRows shows the JSON Schema the rows of a policy that a program has built, since their Go type allows anything.
func (p *Policy) validRows() error {
	if !slices.ContainsFunc(p.Reviewers, func(r ReviewerPolicy) bool { return len(r.Messages)+len(r.Threads) > 0 }) {
		return nil
	}
	text, _ := json.Marshal(Policy{Reviewers: p.Reviewers}, halfEmoji) // it holds nothing that JSON cannot express
	doc, err := readJSON(text)
	if err != nil {
		return err
	}
	return policyValidator().validate(doc)
}
