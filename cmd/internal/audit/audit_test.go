package audit

import (
	"reflect"
	"slices"
	"testing"
	"time"

	"adjudicate/schema"
)

// numbered makes the results pull requests 1, 2 and so on.
func numbered(results ...schema.Result) Input {
	var input Input
	for i, result := range results {
		result.Number = i + 1
		input.Snapshots = append(input.Snapshots, mergeOf(result))
	}
	return input
}

func expectEqual[T any](t *testing.T, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("\ngot  %+v\nwant %+v", got, want)
	}
}

func TestLostEvidenceIsInNoShareAndNoCause(t *testing.T) {
	lost := reviewer("codex", schema.CauseSilent, schema.CauseIncomplete)
	a := New(numbered(
		merged(reviewer("codex")), merged(lost), exempted(merged()),
		withHold(merged(lost, reviewer("maintainer", schema.CauseChangesRequested)), schema.CauseIncomplete, "comments"),
	), Options{})
	expectEqual(t, a.Totals.Totals, Totals{Merged: 4, Earned: 1, Exempt: 1, Unknown: 1, Blocked: 1, Unearned: 1, EarnedShare: new(0.5)})
	expectEqual(t, a.Reviewers[0], Reviewer{Name: "codex", Merges: 3, Earned: 1, Unknown: 2, EarnedShare: new(1.0)})
	if len(a.Causes) != 1 || a.Causes[0].Cause != schema.CauseChangesRequested {
		t.Errorf("the causes are %+v", a.Causes)
	}
}

func TestCausesCountMergesAndPreferTheVendorsSetting(t *testing.T) {
	skipped := reviewer("coderabbit", schema.CauseSkipped)
	skipped.Reasons[0].SetUp = "Review drafts."
	a := New(numbered(
		withHold(merged(skipped), schema.CauseCheckFailed, "e2e", "lint"), merged(skipped), merged(reviewer("codex", schema.CauseSkipped)),
	), Options{})
	first, second := a.Causes[0], a.Causes[1]
	expectEqual(t, []int{first.Merges, second.Merges}, []int{3, 1})
	expectEqual(t, first.Subjects, []Subject{{"coderabbit", 2}, {"codex", 1}})
	expectEqual(t, first.SetUp, []string{"CodeRabbit: Review drafts.", generalSetUp(schema.CauseSkipped)})
}

func TestTheWorstMergeComesFirst(t *testing.T) {
	over := func(severity schema.Severity) schema.Result {
		r := reviewer("codex", schema.CauseOpenFindings)
		r.BlockingOpen, r.Findings = 1, []schema.Finding{{Severity: severity, Blocking: true}}
		return merged(r)
	}
	a := New(numbered(merged(reviewer("a")), merged(reviewer("a", schema.CauseSilent)), over(schema.SeverityMajor), over(schema.SeverityBlocker)), Options{})
	var numbers []int
	for _, m := range a.Merges {
		numbers = append(numbers, m.Number)
	}
	expectEqual(t, numbers, []int{4, 3, 2, 1})
}

func TestOneMergeCountsOnceByItsEarliestSnapshotAndHasTheLateFindingsOfItsNewest(t *testing.T) {
	taken := func(after time.Duration, repo string, r schema.ReviewerResult, late ...schema.Finding) *Merge {
		result := merged(r)
		result.Repo, result.FetchedAt, result.LateFindings = repo, mergedAt.Add(after), late
		return mergeOf(result)
	}
	snapshots := []*Merge{
		nil,
		taken(-time.Hour, "acme/shop", reviewer("a")),
		taken(time.Hour, "acme/shop", reviewer("a", schema.CauseSilent), schema.Finding{ID: "since fixed", Blocking: true}),
		taken(48*time.Hour, "Acme/Shop", reviewer("a"), schema.Finding{ID: "open", Blocking: true}, schema.Finding{ID: "a nit"}),
	}
	a := New(Input{Snapshots: snapshots}, Options{})
	expectEqual(t, a.Totals.Totals, Totals{Merged: 1, Unreviewed: 1, Unearned: 1, EarnedShare: new(0.0)})
	expectEqual(t, a.LeftOut, LeftOut{NotMerged: 1, Repeats: 2})
	if len(a.LateFindings) != 1 || a.LateFindings[0].ID != "open" {
		t.Errorf("the late findings are %+v", a.LateFindings)
	}
	slices.Reverse(snapshots)
	expectEqual(t, New(Input{Snapshots: snapshots}, Options{}), a)
}

func TestTheSameNumberElsewhereIsAnotherMerge(t *testing.T) {
	otherHost, otherRepo := merged(), merged()
	otherHost.Host, otherRepo.Repo = "github.example.com", "acme/api"
	a := New(Input{Snapshots: []*Merge{mergeOf(merged()), mergeOf(otherHost), mergeOf(otherRepo)}}, Options{})
	expectEqual(t, []int{a.Totals.Merged, len(a.Repositories)}, []int{3, 3})
}

func TestWeeksStartOnMondayInUTC(t *testing.T) {
	monday := time.Date(2026, 9, 21, 0, 0, 0, 0, time.UTC)
	sunday, first := merged(), merged()
	sunday.AsOf, first.AsOf = monday.Add(-time.Second).In(time.FixedZone("", 2*3600)), monday
	a := New(numbered(first, sunday, merged()), Options{})
	expectEqual(t, []time.Time{a.Weeks[0].Start, a.Weeks[1].Start}, []time.Time{monday.AddDate(0, 0, -7), monday})
	expectEqual(t, []int{a.Weeks[0].Merged, a.Weeks[1].Merged}, []int{1, 2})
}
