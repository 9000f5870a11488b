package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"adjudicate/cmd/internal/store"
	"adjudicate/schema"
)

func TestInitsEffectIsThatOfThePolicyItPrints(t *testing.T) {
	o := adjudicate(t, "init", "../../examples/merges", openToday)
	policy := tempFile(t, "policy.yaml", o.stdout)
	merges, _ := filepath.Glob("../../examples/merges/acme.*[0-9].json") // the others are older snapshots of the same
	open, _ := filepath.Glob(openToday + "/*.json")
	passed := 0
	for _, path := range append(merges, open...) {
		if adjudicate(t, path, "--policy", policy).status == statusOK {
			passed++
		}
	}
	o.expect(t, statusOK, fmt.Sprintf("# Effect: %d of %d would pass.", passed, len(merges)+len(open)), "\n  - name: coderabbit\n")
	if passed == 0 || strings.Contains(o.stdout, "maintainer") {
		t.Errorf("%d passed, and no person should be named:\n%s", passed, o.stdout)
	}
}

func TestInitWritesAGroupAndAnOptionalBotThatTheJudgeAccepts(t *testing.T) {
	o := adjudicate(t, "init", "../../examples/merges/acme.shop.471.json", openToday+"/acme.shop.521.json", "../../examples/blocked_snapshot.json")
	o.expect(t, statusOK, "any_of:", "  - [coderabbit, codex]\n", "  - name: copilot\n    required: false\n", "2 of 3 would pass")
}

func TestHostileNamesCannotChangeThePolicyThatInitPrints(t *testing.T) {
	for _, name := range []string{"x\nself_triage: true\n#", "x\rself_triage: true", "x\u2028self_triage: true", "'\"]: &a *b #\\", "\x1b[2J\u202e\uffff\ufeff\u0085", strings.Repeat("é", 150)} {
		path := alteredOpen(t, func(s *schema.Snapshot) {
			s.Threads, s.PullRequest.Author = []schema.Thread{}, &schema.Actor{Login: "a" + name, Type: schema.ActorBot}
			s.Reviews[0].Author = &schema.Actor{Login: name, Type: schema.ActorBot}
			s.Statuses = []schema.Status{{Context: name, State: schema.StatusFailure}}
		})
		o := adjudicate(t, "init", path)
		o.expect(t, statusOK, "#   - name: ", "#   authors:", "0 of 1 would pass")
		if policy, err := store.DecodePolicy([]byte(o.stdout)); err != nil || policy.SelfTriage || strings.ContainsAny(o.stdout, "\x1b\u202e") {
			t.Errorf("%q: %v\n%s", name, err, o.stdout)
		}
	}
}

func TestInitSaysWhenItsEvidenceIsIncomplete(t *testing.T) {
	path := alteredOpen(t, func(s *schema.Snapshot) { s.Reads[schema.SurfaceComments] = schema.ReadFailed })
	adjudicate(t, "init", path).expect(t, statusOK, "a reviewer may have been missed")
}

func TestInitReadsStandardInputOnce(t *testing.T) {
	snapshot, err := os.ReadFile(openToday + "/acme.shop.521.json")
	if err != nil {
		t.Fatal(err)
	}
	invocation{args: []string{"init", "-"}, stdin: string(snapshot)}.run(t).expect(t, statusOK, "1 of 1 would pass", "too few to show a habit")
}

func TestInitNeverReplacesAFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), ".adjudicate.yaml")
	adjudicate(t, "init", openToday, "-o", path).expect(t, statusOK, "wrote "+path+"; 1 of 4 would pass")
	adjudicate(t, "init", "../../examples/merges", "-o", path).expect(t, statusBadInput, "init replaces no file")
	if kept, _ := os.ReadFile(path); string(kept) != adjudicate(t, "init", openToday).stdout {
		t.Errorf("the file holds:\n%s", kept)
	}
	adjudicate(t, "init", openToday, "-o", filepath.Join(path+".absent", "policy.yaml")).expect(t, statusIO, "policy.yaml")
	adjudicate(t, "init", tempFile(t, "bad.json", "{")).expect(t, statusBadInput, "no snapshot could be read")
	adjudicate(t, "init", t.TempDir()).expect(t, statusBadInput, "no snapshot")
}
