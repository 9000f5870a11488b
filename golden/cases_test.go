package golden

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"

	"adjudicate/adjudicator"
	"adjudicate/schema"
)

// expectation is the x-case member of a case. What it leaves out is not checked.
type expectation struct {
	Args         []string                       `json:"args"`
	Verdict      schema.Verdict                 `json:"verdict"`
	Approval     *schema.Approval               `json:"approval"`
	Exempt       *bool                          `json:"exempt"`
	Holds        []schema.Cause                 `json:"holds"`
	LateFindings *int                           `json:"late_findings"`
	Reviewers    map[string]reviewerExpectation `json:"reviewers"`
	OverrideBy   *string                        `json:"override_by"`
	Caveat       bool                           `json:"caveat"`
	NotReviewers []string                       `json:"not_reviewers"`
}

type reviewerExpectation struct {
	Verdict         *schema.ReviewerVerdict `json:"verdict"`
	Cause           schema.Cause            `json:"cause"`
	Required        *bool                   `json:"required"`
	Advisory        *bool                   `json:"advisory"`
	Marker          *bool                   `json:"marker"`
	FindingsTotal   *int                    `json:"findings_total"`
	FindingsAtLeast int                     `json:"findings_at_least"`
	SameChange      *bool                   `json:"same_change"`
	CarriedOver     *bool                   `json:"carried_over"`
	Action          *schema.Action          `json:"action"`
	Statuses        []schema.FindingStatus  `json:"statuses"`
	Severities      []schema.Severity       `json:"severities"`
	BlockingOpen    *int                    `json:"blocking_open"`
}

type testCase struct {
	want     expectation
	snapshot *schema.Snapshot
}

func eachCase(t *testing.T, test func(t *testing.T, c testCase)) {
	t.Helper()
	paths, _ := filepath.Glob("cases/*/*.json")
	if len(paths) == 0 {
		t.Fatal("there are no cases")
	}
	for _, path := range paths {
		t.Run(strings.TrimSuffix(filepath.ToSlash(path)[len("cases/"):], ".json"), func(t *testing.T) {
			t.Parallel()
			file, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			var labelled struct {
				Case expectation `json:"x-case"`
			}
			if err := json.Unmarshal(file, &labelled); err != nil {
				t.Fatal(err)
			}
			snapshot, err := schema.DecodeSnapshot(file)
			if err != nil {
				t.Fatal(err)
			}
			test(t, testCase{labelled.Case, snapshot})
		})
	}
}

func (c testCase) judge(t *testing.T, snapshot *schema.Snapshot) schema.Result {
	t.Helper()
	var options []adjudicator.Option
	for i, flag := range c.want.Args {
		switch flag {
		case "--expect":
			options = append(options, adjudicator.Expect(c.want.Args[i+1]))
		case "--head":
			options = append(options, adjudicator.Head(c.want.Args[i+1]))
		}
	}
	result, err := adjudicator.Adjudicate(snapshot, nil, options...)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func same[T comparable](t *testing.T, what string, got T, want *T) {
	t.Helper()
	if want != nil && got != *want {
		t.Errorf("%s is %v, want %v", what, got, *want)
	}
}

func sameInAnyOrder[T ~string](t *testing.T, r schema.ReviewerResult, want []T, of func(schema.Finding) T) {
	t.Helper()
	var got []T
	for _, f := range r.Findings {
		got = append(got, of(f))
	}
	slices.Sort(got)
	if want != nil && !slices.Equal(got, slices.Sorted(slices.Values(want))) {
		t.Errorf("%s has the findings %v, want %v", r.Name, got, want)
	}
}

func bare(name string) string { return strings.TrimSuffix(strings.ToLower(name), "[bot]") }

func TestEachCaseGetsItsResult(t *testing.T) {
	eachCase(t, func(t *testing.T, c testCase) {
		result := c.judge(t, c.snapshot)
		same(t, "verdict", result.Verdict, &c.want.Verdict)
		same(t, "approval", result.Approval, c.want.Approval)
		same(t, "exempt", result.Exempt != nil, c.want.Exempt)
		same(t, "late findings", len(result.LateFindings), c.want.LateFindings)
		same(t, "override", cmp.Or(result.Override, &schema.Override{}).By, c.want.OverrideBy)
		hasCaveats := func(r schema.ReviewerResult) bool { return len(r.Caveats) > 0 }
		if c.want.Caveat && len(result.Caveats) == 0 && !slices.ContainsFunc(result.Reviewers, hasCaveats) {
			t.Error("there is no caveat")
		}
		var holds []schema.Cause
		for _, hold := range result.Holds {
			holds = append(holds, hold.Cause)
		}
		slices.Sort(holds)
		if c.want.Holds != nil && !slices.Equal(slices.Compact(holds), slices.Sorted(slices.Values(c.want.Holds))) {
			t.Errorf("holds are %v, want %v", holds, c.want.Holds)
		}
		reviewers := map[string]schema.ReviewerResult{}
		for _, r := range result.Reviewers {
			reviewers[bare(r.Name)] = r
		}
		for name, want := range c.want.Reviewers {
			if got, ok := reviewers[bare(name)]; ok {
				want.check(t, got)
			} else {
				t.Errorf("%s is not in the result", name)
			}
		}
		for _, name := range c.want.NotReviewers {
			if _, ok := reviewers[bare(name)]; ok {
				t.Errorf("%s is no reviewer", name)
			}
		}
	})
}

func (want reviewerExpectation) check(t *testing.T, got schema.ReviewerResult) {
	t.Helper()
	same(t, got.Name+": verdict", got.Verdict, want.Verdict)
	same(t, got.Name+": required", got.Required, want.Required)
	same(t, got.Name+": advisory", got.Advisory, want.Advisory)
	same(t, got.Name+": marker", got.Marker != nil, want.Marker)
	same(t, got.Name+": findings", got.FindingsTotal, want.FindingsTotal)
	same(t, got.Name+": blocking", got.BlockingOpen, want.BlockingOpen)
	same(t, got.Name+": same change", slices.ContainsFunc(got.Reasons, func(r schema.Reason) bool { return r.SameChange }), want.SameChange)
	same(t, got.Name+": carried over", got.Marker != nil && got.Marker.CarriedOver, want.CarriedOver)
	same(t, got.Name+": action", append(slices.Clone(got.Reasons), schema.Reason{})[0].Action, want.Action)
	sameInAnyOrder(t, got, want.Statuses, func(f schema.Finding) schema.FindingStatus { return f.Status })
	sameInAnyOrder(t, got, want.Severities, func(f schema.Finding) schema.Severity { return f.Severity })
	if got.FindingsTotal < want.FindingsAtLeast {
		t.Errorf("%s: %d findings, want at least %d", got.Name, got.FindingsTotal, want.FindingsAtLeast)
	}
	if want.Cause != "" && !slices.ContainsFunc(got.Reasons, func(reason schema.Reason) bool { return reason.Cause == want.Cause }) {
		t.Errorf("%s: the reasons %+v lack %s", got.Name, got.Reasons, want.Cause)
	}
}

func TestEveryResultIsValidAndExplainsItself(t *testing.T) {
	eachCase(t, func(t *testing.T, c testCase) {
		result := c.judge(t, c.snapshot)
		if _, err := schema.DecodeResult(encoded(t, result)); err != nil {
			t.Error(err)
		}
		for _, r := range result.Reviewers {
			if earned := r.Verdict == schema.EarnedPass; earned != (len(r.Reasons) == 0) || earned && r.Marker.Quote == "" {
				t.Errorf("%s is %s with the reasons %v and the marker %v", r.Name, r.Verdict, r.Reasons, r.Marker)
			}
			for _, reason := range r.Reasons {
				if reason.Detail == "" || reason.NextStep == "" || strings.Contains(reason.NextStep, "@") {
					t.Errorf("%s: %+v", r.Name, reason)
				}
				checkPolicyLine(t, reason.PolicyLine)
			}
		}
		for _, hold := range result.Holds {
			checkPolicyLine(t, hold.PolicyLine)
		}
	})
}

func checkPolicyLine(t *testing.T, line string) {
	t.Helper()
	if line == "" {
		return
	}
	policy, err := schema.DecodePolicy([]byte(line))
	if err == nil {
		err = adjudicator.CheckPolicy(policy)
	}
	if err != nil {
		t.Errorf("the suggested line %q: %v", line, err)
	}
}

func encoded[T schema.Result | *schema.Snapshot](t *testing.T, value T) []byte {
	t.Helper()
	text, err := json.Marshal(value, json.Deterministic(true))
	if err != nil {
		t.Fatal(err)
	}
	return text
}
