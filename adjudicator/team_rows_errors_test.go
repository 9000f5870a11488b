package adjudicator_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"

	"adjudicate/adjudicator"
	"adjudicate/adjudicator/internal/bots"
	"adjudicate/schema"
)

// readPolicy reads a policy as the commands do.
func readPolicy(text string) (*schema.Policy, error) {
	policy, err := schema.DecodePolicy([]byte(text))
	if err != nil {
		return nil, err
	}
	return policy, schema.Locate(adjudicator.CheckPolicy(policy), []byte(text))
}

// faultyRows maps a list and its one row to a piece of the error.
var faultyRows = map[[2]string]string{
	{"messages", `{says: '^(no|\d+) issues? found', means: finished}`}:                  "write matches in place of says",
	{"messages", `{says: done, commit: {hidden: acme}, means: finished}`}:               "expected a list of lines, as in [{matches:",
	{"messages", `{says: done, commit: [{hidden: '^a:(?P<sha>.*)'}], means: finished}`}: "put the pattern beside it",
	{"messages", `{says: done, commit: [{says: commit}], means: finished}`}:             "a group called sha",
	{"messages", `{in: review, says: done, means: finished}`}:                           "as in [review, comment]",
	{"messages", `{in: [check], says: done, means: finished}`}:                          "give the name of that as check",
	{"messages", `{says: done, means: passed}`}:                                         "expected one of finished, running",
	{"messages", `{says: done}`}:                                                        "missing: means",
	{"messages", `{sayz: done, means: finished}`}:                                       `the nearest known one is "says"`,
	{"messages", `{says: done, form: a, means: finished}`}:                              `unknown member "form"`,
	{"messages", `{means: nothing}`}:                                                    "it needs words to look for",
	{"messages", `{says: done, without: [{within: 2}], means: finished}`}:               "without[0]: it needs words",
	{"messages", `{matches: '(', means: finished}`}:                                     "matches: not an RE2 pattern",
	{"messages", `{raw: 'a*', means: finished}`}:                                        "matches an empty line",
	{"messages", `{opens: ✅, means: finished}`}:                                         "write raw in place of opens",
	{"messages", `{hidden: acme, says: done, means: finished}`}:                         "test it with raw",
	{"messages", `{at: last, within: 2, says: done, means: finished}`}:                  "within counts lines",
	{"messages", `{within: 1e30, says: done, means: finished}`}:                         "out of range",
	{"messages", `{says: done, means: finished, set_up: Pay.}`}:                         "it goes with refused",
	{"threads", `{within: 1, says: '^praise:', severity: none}`}:                        "write matches in place of says",
	{"threads", `{says: leak, severity: high}`}:                                         "expected one of blocker, major",
	{"threads", `{says: leak}`}:                                                         "it needs severity",
}

func policyWithRow(row [2]string) string {
	return "reviewers:\n  - name: acme[bot]\n    " + row[0] + ": [" + row[1] + "]\n"
}

func TestAFaultyRowIsRefusedWithItsLineAndWhatToWrite(t *testing.T) {
	for row, want := range faultyRows {
		_, err := readPolicy(policyWithRow(row))
		if err == nil || !strings.HasPrefix(err.Error(), "line 3, ") || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v, want %q on line 3", row[1], err, want)
		}
	}
}

func TestTheRowsOfAPolicyThatAProgramBuiltAreHeldToTheSchema(t *testing.T) {
	var row schema.Row
	if err := json.Unmarshal([]byte(`{"says": "a", "means": "nothing", "also": []}`), &row); err != nil {
		t.Fatal(err)
	}
	err := adjudicator.CheckPolicy(&schema.Policy{Reviewers: []schema.ReviewerPolicy{{Name: "codex", Messages: []schema.Row{row}}}})
	if err == nil || !strings.Contains(err.Error(), `unknown member "also"`) {
		t.Error(err)
	}
}

func TestRowsHaveOneHashInYAMLAndInJSON(t *testing.T) {
	hashOf := func(policy string) string {
		s := newScene(t)
		s.policy(policy)
		return s.result().Policy.SHA256
	}
	inYAML := hashOf("reviewers: [{name: codex, messages: [{means: nothing, says: a}]}]")
	if hashOf(`{"reviewers": [{"name": "codex", "messages": [{"says": "a",  "means": "nothing"}]}]}`) != inYAML {
		t.Error("the order of a row's keys changes the hash")
	}
	if hashOf("reviewers: [{name: codex, messages: [{means: nothing, says: b}]}]") == inYAML {
		t.Error("a row's words are not in the hash")
	}
}

// FuzzAPolicysRowsAreRefusedOrApplied tries the rows on a reviewer of the team's own, and on one with Go code.
func FuzzAPolicysRowsAreRefusedOrApplied(f *testing.F) {
	for row := range faultyRows {
		f.Add(row[0]+": ["+row[1]+"]", "Done")
	}
	f.Add(`messages: [{matches: '(?P<count>\d+) at (?P<sha>\w*)', means: finished}, {raw: a, means: partial}], threads: [{severity: none}]`, "2 at {head}")
	f.Add(`messages: [{conclusion: [success], with: [{hidden: a}], means: errored, set_up: B}], threads: [{raw: '(?P<severity>low)'}]`, "low\n<!-- a -->")
	f.Fuzz(func(t *testing.T, keys, body string) {
		policy, err := readPolicy("reviewers: [{name: coderabbit, " + keys + "}, {name: 'acme[bot]', check: Gate, " + keys + "}]")
		if err != nil {
			if _, ok := errors.AsType[*schema.Error](err); !ok {
				t.Fatalf("%T has no place: %v", err, err)
			}
			return
		}
		s := newScene(t)
		s.Policy, body = policy, strings.ToValidUTF8(body, "")
		s.saysEverywhere(bots.All().Named("coderabbit"), body)
		reviewWithThreads(body, body)(s)
		s.check("acme", "Gate", schema.ConclusionSuccess, "", body)
		for _, r := range s.result().Reviewers {
			if r.Verdict == schema.EarnedPass && (r.Marker == nil || r.BlockingOpen > 0) {
				t.Errorf("%s earns with no marker, or with an open finding", r.Name)
			}
			for _, finding := range r.Findings {
				if !finding.Severity.AtLeast(schema.SeverityNit) {
					t.Errorf("%s has a finding of the severity %q", r.Name, finding.Severity)
				}
			}
		}
	})
}
