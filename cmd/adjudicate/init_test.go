package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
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
	passed, counted := 0, 0
	for _, path := range append(merges, open...) {
		file, err := store.Reader{}.Snapshot(path)
		if err != nil {
			t.Fatal(err)
		}
		if pr := file.Snapshot.PullRequest; pr.Draft || pr.Author.Login == "dependabot[bot]" {
			continue
		}
		counted++
		if adjudicate(t, path, "--policy", policy).status == statusOK {
			passed++
		}
	}
	o.expect(t, statusOK, fmt.Sprintf("# Effect: %d of %d would pass.", passed, counted), "\n  - name: coderabbit\n",
		fmt.Sprintf("leave out %d:", len(merges)+len(open)-counted))
	if passed == 0 || strings.Contains(o.stdout, "maintainer") {
		t.Errorf("%d passed, and no person should be named:\n%s", passed, o.stdout)
	}
}

// copiesOf puts a case in a folder as several pull requests.
func copiesOf(t *testing.T, dir, name string, first, count int, alter func(*schema.Snapshot)) {
	t.Helper()
	file, err := store.Reader{}.Snapshot("../../golden/cases/" + name + ".json")
	if err != nil {
		t.Fatal(err)
	}
	alter(file.Snapshot)
	for number := first; number < first+count; number++ {
		file.Snapshot.PullRequest.Number = number
		content, err := schema.EncodeSnapshot(file.Snapshot)
		if err = errors.Join(err, os.WriteFile(filepath.Join(dir, fmt.Sprint(number, ".json")), content, 0o600)); err != nil {
			t.Fatal(err)
		}
	}
}

func unaltered(*schema.Snapshot) {}

func TestInitListsTheChangesThatLetMorePassTheLargestFirst(t *testing.T) {
	dir := t.TempDir()
	copiesOf(t, dir, "same-change/same-change-is-stale-by-default", 10, 2, unaltered)
	copiesOf(t, dir, "settling/approval-comes-before-the-answer", 20, 3, unaltered)
	copiesOf(t, dir, "settling/approval-comes-before-the-answer", 30, 1, func(s *schema.Snapshot) { s.Threads[0].Comments[0].Body = "This can overflow." })
	copiesOf(t, dir, "same-change/same-change-is-stale-by-default", 40, 5, func(s *schema.Snapshot) { s.PullRequest.Draft = true })
	o := adjudicate(t, "init", dir)
	var got []string
	for line := range strings.Lines(o.stdout) {
		if strings.HasPrefix(line, "#    +") {
			got = append(got, strings.TrimSpace(line[1:]))
		}
	}
	want := []string{"+4  4 of 6 with block_at: blocker under codex", "+2  2 of 6 with carry_over: true", "+1  1 of 6 with unlabelled: minor under codex"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q in:\n%s", got, o.stdout)
	}
}

func TestAnExemptBotsPullRequestsJoinTheCountOfThatChangeAlone(t *testing.T) {
	adjudicate(t, "init", "../../examples/merges").expect(t, statusOK, "Effect: 11 of 20 would pass", `+1  12 of 21 with exempt: {authors: ["dependabot[bot]"]}`)
}

func TestInitSaysWhereCarryOverCouldNotBeTried(t *testing.T) {
	for name, want := range map[string]bool{"no-digest-carries-nothing": true, "another-digest-carries-nothing": false} {
		o := adjudicate(t, "init", "../../golden/cases/same-change/"+name+".json")
		if o.expect(t, statusOK, "No more would pass"); strings.Contains(o.stdout, "could not be tried") != want {
			t.Errorf("%s:\n%s", name, o.stdout)
		}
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
