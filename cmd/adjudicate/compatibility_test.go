package main

import (
	"bytes"
	"os"
	"reflect"
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"go.yaml.in/yaml/v3"

	"adjudicate/cmd/internal/ledger"
	"adjudicate/cmd/internal/store"
	"adjudicate/schema"
)

// The files under golden/v1 and golden/v2 are never rewritten. If a test here fails, a promise is broken.
const frozen, frozenV2 = root + "/golden/v1/", root + "/golden/v2/"

func frozenFile(t *testing.T, path string) []byte {
	t.Helper()
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return content
}

func TestASnapshotOfEachVersionOpensWhole(t *testing.T) {
	expectWholeSnapshot(t, frozenFile(t, frozen+"snapshot.json"))
	expectWholeSnapshot(t, frozenFile(t, frozenV2+"snapshot.json"))
}

func expectWholeSnapshot(t *testing.T, stored jsontext.Value) {
	t.Helper()
	snapshot, err := schema.DecodeSnapshot(stored)
	if err != nil {
		t.Fatal(err)
	}
	again, err := schema.EncodeSnapshot(snapshot)
	if err != nil {
		t.Fatal(err)
	}
	written := jsontext.Value(again)
	if stored.Canonicalize() != nil || written.Canonicalize() != nil || !bytes.Equal(stored, written) {
		t.Errorf("stored  %s\nwritten %s", stored, written)
	}
}

func TestAPolicyOfEachVersionOpensWhole(t *testing.T) {
	expectWholePolicy(t, frozenFile(t, frozen+"policy.yaml"), map[string]any{"self_triage": false}) // a default is not written
	expectWholePolicy(t, frozenFile(t, frozenV2+"policy.yaml"), map[string]any{})
}

// expectWholePolicy adds what is written of the policy to kept.
func expectWholePolicy(t *testing.T, file []byte, kept map[string]any) {
	t.Helper()
	policy, err := store.DecodePolicy(file)
	if err != nil {
		t.Fatal(err)
	}
	written, _ := json.Marshal(policy)
	stored := map[string]any{}
	if yaml.Unmarshal(file, stored) != nil || yaml.Unmarshal(written, kept) != nil || !reflect.DeepEqual(stored, kept) {
		t.Errorf("stored %v\nkept   %v", stored, kept)
	}
}

func TestTheFilesOfVersion1KeepTheirMeaning(t *testing.T) {
	const common = "acme-review BLOCKED open_findings; maintainer-b BLOCKED changes_requested; " +
		"coderabbit EARNED_PASS; codex EARNED_PASS; "
	for want, flags := range map[string][]string{
		common + "maintainer EARNED_PASS; maintainer-c UNEARNED requested; ":                                                nil,
		common + "copilot UNEARNED silent; maintainer EARNED_PASS; maintainer-c UNEARNED requested; sqlcheck EARNED_PASS; ": {"--policy", frozen + "policy.yaml"},
	} {
		result, got := verdictsOf(t, frozen+"snapshot.json", flags)
		if got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
		// The snapshot holds a posted ack, which counts only while ids and revisions are made as they were.
		if findings := result.Reviewers[2].Findings; len(findings) != 2 || !findings[0].Status.Settled() || !findings[1].Status.Settled() {
			t.Errorf("the findings are %+v", findings)
		}
	}
}

func TestTheFilesOfVersion2KeepTheirMeaning(t *testing.T) {
	for want, flags := range map[string][]string{
		"maintainer-b BLOCKED open_findings; maintainer-c UNEARNED own_code; ":                                          nil,
		"copilot UNEARNED silent; maintainer-b EARNED_PASS; maintainer-c UNEARNED own_code; maintainer-d EARNED_PASS; ": {"--policy", frozenV2 + "policy.yaml"},
	} {
		result, got := verdictsOf(t, frozenV2+"snapshot.json", flags)
		if got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
		// Only can_push shows that the writer of the override has write access.
		if result.Override == nil || result.Override.By != "maintainer-d" {
			t.Errorf("the override is %+v", result.Override)
		}
	}
}

// verdictsOf checks a snapshot, and lists each reviewer's verdict and first cause.
func verdictsOf(t *testing.T, path string, flags []string) (result *schema.Result, verdicts string) {
	t.Helper()
	result, err := schema.DecodeResult([]byte(adjudicate(t, append([]string{path, "--format", "json"}, flags...)...).stdout))
	if err != nil {
		t.Fatal(err)
	}
	for _, r := range result.Reviewers {
		verdicts += r.Name + " " + r.Verdict.String()
		if len(r.Reasons) > 0 {
			verdicts += " " + string(r.Reasons[0].Cause)
		}
		verdicts += "; "
	}
	return result, verdicts
}

func TestALedgerOfVersion1IsReadAndAppendedTo(t *testing.T) {
	stored := frozenFile(t, frozen+"ledger.csv")
	path := tempFile(t, "ledger.csv", string(stored))
	got := adjudicate(t, "ledger", path, "--since", "2026-08-31", "--until", "2026-09-27", "--format", "json")
	got.expect(t, statusOK, `"pull_requests": 11,`, `"merged": 9,`, `"override": 1,`, `"stopped": 1`, "Checkout is down for large carts")

	known := ledger.Row{
		Repo: "acme/api", PR: 17, HeadSHA: "cd2e4082eb6bc126e180a31616613cde85a24b11",
		Subject: "coderabbit", Cause: schema.CauseRefused, Outcome: "merged",
	}
	if added, err := ledger.Append(path, []ledger.Row{known}); err != nil || len(added) != 0 {
		t.Errorf("a row that it has was added again: %v, %v", added, err)
	}
	adjudicate(t, frozen+"snapshot.json", "--ledger", path).expect(t, statusRefused)
	if now, _ := os.ReadFile(path); !bytes.HasPrefix(now, stored) || bytes.Count(now[len(stored):], []byte("\n")) != 2 {
		t.Errorf("the ledger is now\n%s", now)
	}
}
