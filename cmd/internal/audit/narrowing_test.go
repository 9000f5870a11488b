package audit

import (
	"slices"
	"testing"

	"adjudicate/schema"
)

func TestNarrowingKeepsTheMergesThatFitEveryFlag(t *testing.T) {
	release := merged(reviewer("coderabbit"))
	release.BaseRef = "release"
	input := numbered(
		merged(reviewer("coderabbit", schema.CauseRefused), reviewer("codex")), merged(reviewer("codex", schema.CauseRefused), reviewer("coderabbit")),
		merged(person("Maintainer", schema.CauseChangesRequested)), release,
	)
	refused := []schema.Cause{schema.CauseRefused}
	for _, c := range []struct {
		narrowing Narrowing
		want      []int
	}{
		{Narrowing{Base: "main"}, []int{1, 2, 3}},
		{Narrowing{Classes: []Class{Blocked, Earned}}, []int{3, 4}},
		{Narrowing{Classes: []Class{anyUnearned}}, []int{1, 2, 3}},
		{Narrowing{Reviewers: []string{"maintainer"}}, []int{3}},
		{Narrowing{Reviewers: []string{"coderabbitai[bot]"}}, []int{1, 2, 4}},
		{Narrowing{Causes: refused}, []int{1, 2}},
		{Narrowing{Causes: refused, Reviewers: []string{"CodeRabbit"}}, []int{1}},
		{Narrowing{Causes: refused, Classes: []Class{Blocked}}, nil},
	} {
		a := New(input, Options{Narrowing: c.narrowing})
		var got []int
		for _, m := range a.ByTime() {
			got = append(got, m.Number)
		}
		if !slices.Equal(got, c.want) || a.LeftOut.Narrowed != 4-len(c.want) || a.Narrowed == nil {
			t.Errorf("%s: got %v, want %v; left out %d", c.narrowing, got, c.want, a.LeftOut.Narrowed)
		}
	}
}
