package adjudicator_test

import (
	"bytes"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/go-json-experiment/json"

	"adjudicate/adjudicator"
	"adjudicate/schema"
)

// mutator crosses the golden cases. It takes members out of one, and gives it those of the others.
type mutator struct {
	cases [][]byte
	// values holds, for each path such as /reviews/state, all that stands there in any case.
	values map[string][]any
	// members holds the names seen in the objects at each path.
	members map[string][]string
}

// morePolicies has the keys that no golden case sets together.
const morePolicies = `[
	{"reviewers": [{"name": "@codex"}, {"name": "pr-agent", "login": "maintainer-b", "accept_partial": false}], "triagers": ["visitor-d"]},
	{"reviewers": [{"name": "sql", "app": "github-actions", "check": "test", "marker": "(?P<sha>\\w{7,})?.", "refusal": "limit"}]},
	{"reviewers": [{"name": "acme-review", "refusal": "e", "paths": ["db/**"], "advisory": true}], "any_of": [["acme-review", "claude"]]},
	{"reviewers": [{"name": "coderabbit", "login": "dev-a", "check": "test", "marker": "."}], "block_at": "nit", "checks": {"scope": "required"}}
]`

func newMutator(tb testing.TB) *mutator {
	tb.Helper()
	m := &mutator{values: map[string][]any{}, members: map[string][]string{}}
	paths, _ := filepath.Glob("../golden/cases/*/*.json")
	for _, path := range paths {
		file, err := os.ReadFile(path)
		if err != nil {
			tb.Fatal(err)
		}
		tree := decoded[map[string]any](tb, file)
		delete(tree, "x-case")
		m.cases = append(m.cases, marshalled(tb, tree))
		m.learn("", tree)
	}
	if len(m.cases) == 0 {
		tb.Fatal("there are no cases")
	}
	for _, policy := range decoded[[]any](tb, []byte(morePolicies)) {
		for range 10 {
			m.learn("", map[string]any{"policy": policy})
		}
	}
	return m
}

func decoded[T any](tb testing.TB, file []byte) (tree T) {
	tb.Helper()
	if err := json.Unmarshal(file, &tree); err != nil {
		tb.Fatal(err)
	}
	return tree
}

func marshalled(tb testing.TB, value any) []byte {
	tb.Helper()
	file, err := json.Marshal(value, json.Deterministic(true))
	if err != nil {
		tb.Fatal(err)
	}
	return file
}

func (m *mutator) learn(path string, node any) {
	switch node := node.(type) {
	case []any:
		for _, item := range node {
			m.learn(path, item)
		}
	case map[string]any:
		for _, name := range slices.Sorted(maps.Keys(node)) {
			at := path + "/" + name
			if m.values[at] == nil {
				m.members[path] = append(m.members[path], name)
			}
			m.values[at] = append(m.values[at], node[name])
			m.learn(at, node[name])
		}
	}
}

// mutate changes one member, somewhere below a node. It changes no value that it has learnt.
func (m *mutator) mutate(random *rand.Rand, path string, node any) any {
	if list, ok := node.([]any); ok && len(list) > 0 {
		list, i := slices.Clone(list), random.IntN(len(list))
		list[i] = m.mutate(random, path, list[i])
		return list
	}
	object, ok := node.(map[string]any)
	if !ok || len(m.members[path]) == 0 {
		return node
	}
	object = maps.Clone(object)
	name := m.members[path][random.IntN(len(m.members[path]))]
	at := path + "/" + name
	other := m.values[at][random.IntN(len(m.values[at]))]
	list, isList := object[name].([]any)
	more, hasMore := other.([]any)
	switch choice := random.IntN(10); {
	case choice < 2:
		delete(object, name)
	case choice < 6 && object[name] != nil && m.members[at] != nil:
		object[name] = m.mutate(random, at, object[name])
	case choice < 9 && isList && hasMore:
		object[name] = slices.Concat(list, more)
	default:
		object[name] = other
	}
	return object
}

func FuzzAnySnapshotGetsAValidResultThatExplainsItself(f *testing.F) {
	m := newMutator(f)
	for seed := range uint64(60) {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, seed uint64) {
		random := rand.New(rand.NewPCG(seed, 0))
		tree := decoded[any](t, m.cases[random.IntN(len(m.cases))])
		for range 25 {
			next := m.mutate(random, "", m.mutate(random, "", tree))
			file := marshalled(t, next)
			snapshot, err := schema.DecodeSnapshot(file)
			if err != nil || adjudicator.CheckPolicy(snapshot.Policy) != nil {
				continue
			}
			if checkResult(t, snapshot); t.Failed() {
				t.Fatalf("in the snapshot %s", file)
			}
			tree = next
		}
	})
}

func checkResult(t *testing.T, snapshot *schema.Snapshot) {
	t.Helper()
	result, err := adjudicator.Adjudicate(snapshot, nil)
	if err != nil {
		t.Error(err)
		return
	}
	file := marshalled(t, result)
	if _, err := schema.DecodeResult(file); err != nil {
		t.Error(err)
	}
	if again, _ := adjudicator.Adjudicate(snapshot, nil); !bytes.Equal(marshalled(t, again), file) {
		t.Error("a second call gives another result")
	}
	passes, names := 0, map[string]bool{}
	for _, r := range result.Reviewers {
		earned := r.Verdict == schema.EarnedPass
		if earned != (len(r.Reasons) == 0) || earned && (r.Marker == nil || r.BlockingOpen > 0) {
			t.Errorf("%s is %s with the reasons %v and the marker %v", r.Name, r.Verdict, r.Reasons, r.Marker)
		}
		for _, reason := range r.Reasons {
			if reason.Detail == "" || reason.NextStep == "" || reason.PolicyLine != "" && !isPolicy(reason.PolicyLine) {
				t.Errorf("%s: %+v", r.Name, reason)
			}
		}
		if names[r.Name] {
			t.Errorf("two reviewers are named %s", r.Name)
		}
		if names[r.Name] = true; earned && !r.Advisory {
			passes++
		}
	}
	if result.Verdict == schema.MergeOK && result.Exempt == nil && passes == 0 {
		t.Error("it may be merged, and no reviewer earned a pass that can carry it")
	}
}

func isPolicy(line string) bool {
	policy, err := schema.DecodePolicy([]byte(line))
	return err == nil && adjudicator.CheckPolicy(policy) == nil
}
