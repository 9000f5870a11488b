package ledger

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"adjudicate/adjudicator"
	"adjudicate/schema"
)

func logged(pr int, age time.Duration, subject string, cause schema.Cause, outcome Outcome) Row {
	row := sampleRow(pr)
	row.OccurredAt, row.Subject, row.Cause, row.Outcome, row.Detail = monday.Add(-age), subject, cause, outcome, ""
	return row
}

func reviewOf(rows ...Row) Review { return Ledger{Rows: rows}.Review("l.csv", Period{}, monday) }

func TestAPullRequestCountsOnceUnderItsFurthestOutcome(t *testing.T) {
	other := logged(1, day, "codex", schema.CauseStale, Stopped)
	other.Repo = "acme/api"
	review := reviewOf(other,
		logged(1, 3*day, "codex", schema.CauseStale, Stopped), logged(1, 2*day, "codex", schema.CauseStale, Stopped),
		logged(1, day, "e2e", schema.CauseCheckFailed, Merged),
		logged(2, 2*day, "e2e", schema.CauseCheckFailed, Overridden), logged(2, day, "e2e", schema.CauseCheckFailed, Merged),
		logged(3, day, "e2e", schema.CauseCheckFailed, AutoMerge))
	if want := (Tally{PullRequests: 4, Merged: 1, Overridden: 1, AutoMerge: 1, Stopped: 1}); review.Current.Tally != want {
		t.Errorf("got %+v", review.Current.Tally)
	}
	if stale := review.Causes[1]; stale.Tally != (Tally{PullRequests: 2, Stopped: 2}) {
		t.Errorf("a cause that was cleared before the merge counts as %+v", stale.Tally)
	}
	if merged := review.PullRequests[1]; merged.Number != 1 || !slices.Equal(merged.Against, []Obstacle{{"e2e", schema.CauseCheckFailed, ""}}) {
		t.Errorf("the merge is listed as %+v", merged)
	}
}

func TestEachRowFallsInOnePeriodAndOneWeek(t *testing.T) {
	var rows []Row
	for i, age := range []time.Duration{-time.Second, 0, week - time.Second, week, 2 * week, 12*week - time.Second, 12 * week} {
		rows = append(rows, logged(i+1, age, "codex", schema.CauseStale, Merged))
	}
	review := reviewOf(rows...)
	var trend []int
	for _, week := range review.Weeks {
		trend = append(trend, week.PullRequests)
	}
	if review.Current.Merged != 2 || review.Previous.Merged != 1 || !slices.Equal(trend, []int{1, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 2}) {
		t.Errorf("now %+v, before %+v, trend %v", review.Current, review.Previous, trend)
	}
	if want := (RowCounts{Earlier: 4, InPeriod: 2, Later: 1, NewestOutside: monday.Add(-week)}); review.Rows != want {
		t.Errorf("got %+v", review.Rows)
	}
	long := Ledger{Rows: rows}.Review("l.csv", Period{Since: monday.Add(-30 * week)}, monday)
	if len(long.Weeks) != 13 || long.Previous.Length() != long.Current.Length() {
		t.Errorf("a long period has %d weeks, after %+v", len(long.Weeks), long.Previous)
	}
}

func TestCausesAreRankedWithTheirSetUpChange(t *testing.T) {
	review := reviewOf(
		logged(1, day, "a-bot", schema.CauseSilent, Stopped), logged(2, day, "new-bot", "from_a_later_release", Merged),
		logged(3, day, "dev-b", schema.CauseStale, Stopped), logged(4, day, "Dev-B", schema.CauseStale, Stopped),
		logged(5, 8*day, "dev-b", schema.CauseStale, Merged), logged(6, 8*day, "codex", schema.CauseRefused, Merged))
	var got []string
	for _, c := range slices.Concat(review.Causes, review.NotSeenAgain) {
		got = append(got, fmt.Sprint(c.Subject, " ", c.PullRequests, c.Previous))
	}
	if want := []string{"dev-b 2 1", "new-bot 1 0", "a-bot 1 0", "codex 0 1"}; !slices.Equal(got, want) {
		t.Fatalf("got %q, want %q", got, want)
	}
	if info, _ := adjudicator.Explain(schema.CauseStale); review.Causes[0].SetUp != info.SetUp || review.Causes[1].SetUp != "" {
		t.Errorf("got %+v", review.Causes)
	}
}

func TestTheSetUpChangeIsTheVendorSettingBehindMostRows(t *testing.T) {
	var rows []Row
	for pr, detail := range []string{"", "Auto reviews are disabled on base/target branches other than the default branch."} {
		row := logged(1+pr, time.Duration(1+pr)*day, "CodeRabbit", schema.CauseSkipped, Merged)
		row.Detail = detail
		rows = append(rows, slices.Repeat([]Row{row}, 1+pr)...)
	}
	if got := reviewOf(rows...).Causes[0].SetUp; !strings.Contains(got, "base_branches") {
		t.Errorf("got %q", got)
	}
}

func TestAnOverrideIsListedOnceWithAllThatItOverrode(t *testing.T) {
	rows := []Row{logged(1, day, "codex", schema.CauseStale, Overridden), logged(1, day, "e2e", schema.CauseCheckFailed, Overridden)}
	for i := range rows {
		rows[i].OverrideBy, rows[i].OverrideReason = "maintainer", "outage"
	}
	if got := reviewOf(rows...).Overrides; len(got) != 1 || got[0].By != "maintainer" || got[0].Reason != "outage" || len(got[0].Against) != 2 {
		t.Errorf("got %+v", got)
	}
}

// manyRows spreads rows over twelve weeks, two for each pull request.
func manyRows(count int) []Row {
	causes := adjudicator.Causes()
	rows := make([]Row, count)
	for i := range rows {
		age := 12 * week / time.Duration(count) * time.Duration(i)
		rows[i] = logged(1+i/2, age, []string{"coderabbit", "codex", "dev-b"}[i%3], causes[i%len(causes)].Cause, outcomes[i/2%len(outcomes)])
		rows[i].Detail = fmt.Sprintf(`it declined the head: "Rate limit exceeded. Please wait %d seconds before asking again."`, i)
	}
	return rows
}

func BenchmarkReview(b *testing.B) {
	for _, count := range []int{10_000, 100_000} {
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			content := extended(b, nil, count, manyRows(count)...)
			for b.Loop() {
				parsed(b, content).Review("l.csv", Period{Since: monday.Add(-12 * week)}, monday)
			}
		})
	}
}

func BenchmarkAppendOneRow(b *testing.B) {
	for _, count := range []int{10_000, 100_000} {
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			content := extended(b, nil, count, manyRows(count)...)
			for b.Loop() {
				extended(b, content, 1, sampleRow(count))
			}
		})
	}
}
