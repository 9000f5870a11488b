package main

import (
	"strings"
	"testing"
)

// changing is a snapshot with no review, of a pull request that changes one file.
func changing(t *testing.T, path string) string {
	t.Helper()
	return tempFile(t, "pr.json", `{"schema_version": 1, "fetched_at": "2026-09-22T11:00:00Z",
		"pull_request": {"repo": "acme/shop", "number": 7, "state": "open", "merge_state": "clean", "head_sha": "`+strings.Repeat("a", 40)+`"},
		"reads": {"reviews": "complete", "comments": "complete", "threads": "complete", "check_runs": "complete", "statuses": "complete",
			"workflow_runs": "complete", "required_checks": "complete", "files": "complete"},
		"reviews": [], "comments": [], "threads": [], "check_runs": [], "statuses": [], "workflow_runs": [], "required_checks": [],
		"files": [{"path": "`+path+`"}]}`)
}

func TestANegatedGlobTakesAFileOutOfTheExemption(t *testing.T) {
	policy := tempFile(t, "p.yaml", "exempt: {paths: ['docs/**', '!docs/conf.py']}")
	adjudicate(t, changing(t, "docs/index.md"), "--policy", policy).expect(t, statusOK)
	adjudicate(t, changing(t, "docs/conf.py"), "--policy", policy).expect(t, statusRefused)
}

func TestValidateAndCheckSayWhatAGlobMayMean(t *testing.T) {
	for globs, hint := range map[string]string{
		`'*.sql'`: `"**/*.sql" may be meant`, `db`: `"db/**" may be meant`, `src/db`: `"src/db/**" may be meant`,
		`'db/**.sql'`: `"db/**/*.sql" may be meant`, `'**', '!db'`: `"!db/**" may be meant`, `'!db/**'`: "every pattern starts with !",
		`'**/*.sql', 'db/**', 'db/*.sql', '**', Makefile, go.mod`: "", `db, 'db/**'`: "",
	} {
		for _, text := range []string{"exempt: {paths: [" + globs + "]}", "reviewers: [{name: codex, paths: [" + globs + "]}]"} {
			policy := tempFile(t, "p.yaml", text)
			for _, args := range [][]string{{"validate", policy}, {"check", changing(t, "db/a.sql"), "--policy", policy, "--warn-only"}} {
				got := adjudicate(t, args...)
				got.expect(t, statusOK, hint)
				if hint == "" && got.stderr != "" {
					t.Errorf("%s on %s: %s", args[0], text, got.stderr)
				}
			}
		}
	}
}

func TestTheChangedFilesTellAFolderFromAFile(t *testing.T) {
	policy := tempFile(t, "p.yaml", "exempt: {paths: [Docs.old, configure]}")
	adjudicate(t, changing(t, "Docs.old/a.md"), "--policy", policy).expect(t, statusRefused, `"Docs.old/**" may be meant`)
	if got := adjudicate(t, changing(t, "configure"), "--policy", policy); got.stderr != "" {
		t.Error(got.stderr)
	}
}
