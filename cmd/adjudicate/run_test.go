package main

import (
	"bytes"
	"context"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// invocation is one run of the program in the test's process.
type invocation struct {
	args  []string
	stdin string
	env   map[string]string
	now   time.Time
}

type outcome struct {
	status         status
	stdout, stderr string
}

func (i invocation) environment(t *testing.T, stdout, stderr io.Writer) *environment {
	if i.now.IsZero() {
		i.now = time.Date(2026, 9, 28, 9, 0, 0, 0, time.UTC)
	}
	return &environment{
		stdin: strings.NewReader(i.stdin), stdout: stdout, stderr: stderr,
		getenv:        func(name string) string { return i.env[name] },
		now:           func() time.Time { return i.now },
		interruptible: func() (context.Context, context.CancelFunc) { return context.WithCancel(t.Context()) },
	}
}

func (i invocation) run(t *testing.T) outcome {
	t.Helper()
	var stdout, stderr bytes.Buffer
	status := run(i.args, i.environment(t, &stdout, &stderr))
	return outcome{status, stdout.String(), stderr.String()}
}

func adjudicate(t *testing.T, args ...string) outcome {
	t.Helper()
	return invocation{args: args}.run(t)
}

// expect fails the test unless the run had this status, and printed each text on either stream.
func (o outcome) expect(t *testing.T, status status, texts ...string) {
	t.Helper()
	if o.status != status {
		t.Errorf("exit status %d, want %d\n%s%s", o.status, status, o.stdout, o.stderr)
	}
	for _, text := range texts {
		if !strings.Contains(o.stdout+o.stderr, text) {
			t.Errorf("the output lacks %q:\n%s%s", text, o.stdout, o.stderr)
		}
	}
}

func tempFile(t *testing.T, name, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestWrongUsageIsStatus2AndHelpIsStatus0(t *testing.T) {
	adjudicate(t, "schema", "ledger").expect(t, statusBadInput, "must be one of", "--help")
	adjudicate(t, "schema", "--help").expect(t, statusOK, "Usage: adjudicate schema")
}

func TestSchemaPrintsTheNamedSchema(t *testing.T) {
	adjudicate(t, "schema", "policy").expect(t, statusOK, `"title": "adjudicate policy"`)
}

func TestValidateNamesEachFaultyFileAndGoesOn(t *testing.T) {
	good := tempFile(t, "good.json", `{"approvals": 1}`)
	misspelt := tempFile(t, "p.yaml", "aprovals: 1\n")
	dump := tempFile(t, "dump.json", `{"headRefOid": "a"}`)
	adjudicate(t, "validate", misspelt, dump, "absent.json", good).expect(t, statusBadInput,
		"p.yaml: line 1, column 1", `the nearest known one is "approvals"`, "adjudicate import "+dump,
		"absent.json: no such file", "good.json: a valid policy")
	adjudicate(t, "validate", good).expect(t, statusOK)
	adjudicate(t, "validate", "--as", "result", good).expect(t, statusBadInput, "a required member is missing")
}

func TestVersionNamesTheFormatVersion(t *testing.T) {
	adjudicate(t, "--version").expect(t, statusOK, "adjudicate ", "format version 1")
}

func TestTheShellGetsCommandsFlagsAndValues(t *testing.T) {
	adjudicate(t, "completion", "fish").expect(t, statusOK, "COMP_LINE")
	for line, want := range map[string]string{
		"adjudicate au": "audit\n", "adjudicate fetch --ph": "--phase\n", "adjudicate pr.json --format m": "markdown\n",
	} {
		t.Setenv("COMP_LINE", line) // the library reads the process's own environment
		got := invocation{args: []string{"adjudicate", "x", "y"}, env: map[string]string{"COMP_LINE": line}}.run(t)
		if got.stdout != want {
			t.Errorf("%q gives %q, want %q", line, got.stdout, want)
		}
	}
}

func TestAMistakenCommandOrFileGetsTheRightOne(t *testing.T) {
	adjudicate(t, "audti", "merges").expect(t, statusBadInput, `the nearest command is "audit"`)
	adjudicate(t, root+"/examples/ledger.csv").expect(t, statusBadInput, "adjudicate ledger FILE")
	adjudicate(t, root+"/examples/policy.yaml").expect(t, statusBadInput, "--policy")
}

func TestEveryExampleIsValid(t *testing.T) {
	args := []string{"validate"}
	for _, pattern := range []string{"*.json", "*.yaml", "merges/*", "open/*/*"} {
		paths, _ := filepath.Glob(root + "/examples/" + pattern)
		args = append(args, paths...)
	}
	adjudicate(t, args...).expect(t, statusOK, "a valid snapshot", "a valid policy", "a valid listing")
}
