package main

import "testing"

func TestValidateTellsAPolicyWithNoKeyOfItsOwnFromASnapshot(t *testing.T) {
	for _, policy := range []string{`{"schema_version":1}`, `{}`, `{"$schema": "p.json", "x-team": "a"}`} {
		adjudicate(t, "validate", tempFile(t, "p.json", policy)).expect(t, statusOK, "a valid policy")
	}
	for file, want := range map[string]string{
		`{"schema_version": 1, "aprovals": 1}`:                        `the nearest known one is "approvals"`,
		`{"approvals": "two"}`:                                        "approvals: expected a whole number",
		`{"schema_version": 1, "fetched_at": "2026-09-22T11:00:00Z"}`: "a required member is missing: pull_request",
	} {
		adjudicate(t, "validate", tempFile(t, "a.json", file)).expect(t, statusBadInput, want)
	}
}
