package main

import (
	"strings"
	"testing"
)

const passingSnapshot = "../../examples/worked_snapshot.json"

// emptyValueError parses a command line and runs nothing, so that no fetch can start.
func emptyValueError(t *testing.T, args ...string) bool {
	t.Helper()
	parser, err := newParser(&strings.Builder{}, func() {})
	if err != nil {
		t.Fatal(err)
	}
	_, err = parser.Parse(args)
	return err != nil && strings.Contains(err.Error(), "a value is empty")
}

func TestAnEmptyPolicyOrReviewerIsRefusedOnEveryCommand(t *testing.T) {
	for _, command := range []string{"", "check", "findings", "ack", "audit", "digest", "fetch"} {
		for _, flag := range [][]string{
			{"--policy", ""}, {"--policy="}, {"--policy", " "}, {"--expect", ""}, {"--expect="},
			{"--expect", "codex,"}, {"--expect", "codex", "--expect", ""}, {"--expect", "", "--expect", "codex"},
		} {
			if !emptyValueError(t, append(strings.Fields(command+" 1"), flag...)...) {
				t.Errorf("%s takes %q", command, flag)
			}
		}
	}
	adjudicate(t, passingSnapshot).expect(t, statusOK, "MERGE_OK")
	adjudicate(t, passingSnapshot, "--policy", "").expect(t, statusBadInput, "--policy: a value is empty")
}

func TestAnEmptyValueIsRefusedOnlyWhereItCouldEndInAPass(t *testing.T) {
	for line, refused := range map[string]bool{
		"fetch 1 -R": true, "fetch 1 -o": true, "fetch --open --dir": true, "import a -o": true, "import a --head": true,
		"check a --head": true, "check a --ledger": true, "audit a --ledger": true, "digest a --since": true, "ledger a --merges": true,
		"import a --dir": true, "init a -o": true,
		"ack a b --as fixed --commit": true, "audit a --since": false, "fetch --open --base": false, "ack a b --as fixed --reason": false,
	} {
		if got := emptyValueError(t, append(strings.Fields(line), "")...); got != refused {
			t.Errorf("%s '': refused is %t", line, got)
		}
	}
}

func TestAnEmptyPathIsNotTheCurrentFolder(t *testing.T) {
	t.Chdir("../../examples/merges")
	for _, command := range []string{"audit", "digest", "init", "validate"} {
		adjudicate(t, command, "").expect(t, statusBadInput)
	}
}
