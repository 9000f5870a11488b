package weekly

import (
	"bytes"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"adjudicate/adjudicator"
	"adjudicate/cmd/internal/ledger"
	"adjudicate/cmd/internal/render"
	"adjudicate/schema"
)

var monday = time.Date(2026, 9, 28, 9, 0, 0, 0, time.UTC)

func logged(pr int, age time.Duration, subject string, cause schema.Cause, outcome ledger.Outcome) ledger.Row {
	return ledger.Row{OccurredAt: monday.Add(-age), Repo: "acme/shop", PR: pr, Subject: subject, Cause: cause, Outcome: outcome}
}

func reviewOf(rows ...ledger.Row) Review { return reviewSince(time.Time{}, rows) }

func reviewSince(since time.Time, rows []ledger.Row) Review {
	review, _ := Read(held(rows), Options{Period: ledger.Period{Since: since}, Now: monday}) // held rows cannot fail
	return review
}

type held []ledger.Row

func (h held) MostRows() int { return len(h) }

func (h held) Rows(visit func(ledger.Row)) (ledger.Damages, error) {
	for _, row := range h {
		visit(row)
	}
	return ledger.Damages{}, nil
}

func TestAPullRequestCountsOnceUnderItsFurthestOutcome(t *testing.T) {
	other := logged(1, day, "codex", schema.CauseStale, ledger.Stopped)
	other.Repo = "acme/api"
	review := reviewOf(other,
		logged(1, 3*day, "codex", schema.CauseStale, ledger.Stopped), logged(1, 2*day, "codex", schema.CauseStale, ledger.Stopped),
		logged(1, day, "e2e", schema.CauseCheckFailed, ledger.Merged),
		logged(2, 2*day, "e2e", schema.CauseCheckFailed, ledger.Overridden), logged(2, day, "e2e", schema.CauseCheckFailed, ledger.Merged),
		logged(3, day, "e2e", schema.CauseCheckFailed, ledger.AutoMerge))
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
	var rows []ledger.Row
	for i, age := range []time.Duration{-time.Second, 0, week - time.Second, week, 2 * week, 12*week - time.Second, 12 * week} {
		rows = append(rows, logged(i+1, age, "codex", schema.CauseStale, ledger.Merged))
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
	long := reviewSince(monday.Add(-30*week), rows)
	if len(long.Weeks) != 13 || long.Previous.Length() != long.Current.Length() {
		t.Errorf("a long period has %d weeks, after %+v", len(long.Weeks), long.Previous)
	}
}

func TestThePeriodBeforeALongOneReachesPastTheTrend(t *testing.T) {
	review := reviewSince(monday.Add(-30*week), []ledger.Row{logged(1, 59*week, "codex", schema.CauseStale, ledger.Merged)})
	if review.Previous.Merged != 1 {
		t.Errorf("got %+v", review.Previous)
	}
}

func TestCausesAreRankedWithTheirSetUpChange(t *testing.T) {
	review := reviewOf(
		logged(1, day, "a-bot", schema.CauseSilent, ledger.Stopped), logged(2, day, "new-bot", "from_a_later_release", ledger.Merged),
		logged(3, day, "dev-b", schema.CauseStale, ledger.Stopped), logged(4, day, "Dev-B", schema.CauseStale, ledger.Stopped),
		logged(5, 8*day, "dev-b", schema.CauseStale, ledger.Merged), logged(6, 8*day, "codex", schema.CauseRefused, ledger.Merged))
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
	var rows []ledger.Row
	for pr, detail := range []string{"", "Auto reviews are disabled on base/target branches other than the default branch."} {
		row := logged(1+pr, time.Duration(1+pr)*day, "CodeRabbit", schema.CauseSkipped, ledger.Merged)
		row.Detail = detail
		rows = append(rows, slices.Repeat([]ledger.Row{row}, 1+pr)...)
	}
	if got := reviewOf(rows...).Causes[0].SetUp; !strings.Contains(got, "base_branches") {
		t.Errorf("got %q", got)
	}
}

func TestAnOverrideIsListedOnceWithAllThatItOverrode(t *testing.T) {
	rows := []ledger.Row{logged(1, day, "codex", schema.CauseStale, ledger.Overridden), logged(1, day, "e2e", schema.CauseCheckFailed, ledger.Overridden)}
	for i := range rows {
		rows[i].OverrideBy, rows[i].OverrideReason = "maintainer", "outage"
	}
	if got := reviewOf(rows...).Overrides; len(got) != 1 || got[0].By != "maintainer" || got[0].Reason != "outage" || len(got[0].Against) != 2 {
		t.Errorf("got %+v", got)
	}
}

func resolved(row ledger.Row, words string) ledger.Row {
	row.Resolution = words
	return row
}

func TestARowWithAResolutionIsListedAsDealtWithAndNotRanked(t *testing.T) {
	review := reviewOf(
		resolved(logged(1, day, "codex", schema.CauseRefused, ledger.Merged), "plan raised"),
		resolved(logged(2, 2*day, "codex", schema.CauseRefused, ledger.Merged), "plan raised"),
		logged(3, 8*day, "codex", schema.CauseRefused, ledger.Merged),
		resolved(logged(4, 3*day, "e2e", schema.CauseCheckFailed, ledger.Merged), "flaky"), logged(5, day, "e2e", schema.CauseCheckFailed, ledger.Stopped),
		resolved(logged(6, 8*day, "dev-b", schema.CauseStale, ledger.Merged), "rule set"))
	if got := review.Causes; len(got) != 1 || got[0].Tally != (Tally{PullRequests: 1, Stopped: 1}) || len(got[0].Where) != 1 {
		t.Errorf("ranked: %+v", got)
	}
	if got := review.Resolved; len(got) != 2 || got[0].Resolution != "plan raised" || len(got[0].Where) != 2 || review.Rows.Resolved != 3 {
		t.Errorf("dealt with: %+v", got)
	}
	if got := review.NotSeenAgain; len(got) != 1 || got[0].Subject != "dev-b" || review.Current.Merged != 3 {
		t.Errorf("not since: %+v; a resolution undoes no merge: %+v", got, review.Current)
	}
}

func TestARowCannotShowThatAConversationWasOpenSoNoAdviceSaysSo(t *testing.T) {
	for _, info := range adjudicator.Causes() {
		if got := reviewOf(logged(1, day, "coderabbit", info.Cause, ledger.Merged)).Causes[0].SetUp; strings.Contains(got, "resolved conversations") {
			t.Errorf("%s: %s", info.Cause, got)
		}
	}
}

func TestBeyondTheRoomForTextsTheFiguresAreStillWhole(t *testing.T) {
	rows := manyRows(3000)
	long := strings.Repeat("long name ", 20)
	for pr := range 50 { // the first cause, and none of its rows is among the newest
		rows = append(rows, logged(9000+pr, 6*day, long, schema.CauseStale, ledger.Merged), logged(9100+pr, 8*day, "gone", schema.CauseStale, ledger.Merged))
	}
	whole := reviewOf(rows...)
	got, err := read(held(rows), Options{Now: monday}, room{bytes: 10_000, rows: 20, causes: 3, text: 50})
	if err != nil || got.Current != whole.Current || got.Previous != whole.Previous || !slices.Equal(got.Weeks, whole.Weeks) {
		t.Fatalf("got %+v, want %+v: %v", got.Current, whole.Current, err)
	}
	first := got.Causes[0]
	if len(got.Causes) != 3 || got.UnlistedCauses != len(whole.Causes)-3 || first.PullRequests != 50 || len(first.Subject) > 60 || len(first.Where) != maxRefs {
		t.Errorf("%d more after %+v", got.UnlistedCauses, got.Causes)
	}
	if got.NotSeenAgain[0].Subject != "gone" || len(got.PullRequests) > 35 || got.Rows.Unlisted < got.Rows.InPeriod-35 ||
		!slices.ContainsFunc(got.PullRequests, func(pr PullRequest) bool { return pr.Number == 1 }) {
		t.Errorf("%+v, and listed %+v", got.Rows, got.PullRequests)
	}
	for _, format := range []render.Format{render.FormatText, render.FormatMarkdown, render.FormatHTML} {
		if text, err := got.Render(format, false); err != nil || !bytes.Contains(text, []byte("more than the limit")) || !bytes.Contains(text, []byte("and 45 more")) {
			t.Errorf("%v: %s", err, text)
		}
	}
}

// manyRows spreads rows over twelve weeks, two for each pull request.
func manyRows(count int) []ledger.Row {
	causes := adjudicator.Causes()
	rows := make([]ledger.Row, count)
	for i := range rows {
		age := 12 * week / time.Duration(count) * time.Duration(i)
		rows[i] = logged(1+i/2, age, []string{"coderabbit", "codex", "dev-b"}[i%3], causes[i%len(causes)].Cause, ledger.Outcomes[i/2%len(ledger.Outcomes)])
		rows[i].Detail = fmt.Sprintf(`it declined the head: "Rate limit exceeded. Please wait %d seconds before asking again."`, i)
	}
	return rows
}

func BenchmarkReview(b *testing.B) {
	for _, count := range []int{10_000, 100_000} {
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			path := filepath.Join(b.TempDir(), "ledger.csv")
			if _, err := ledger.Append(path, manyRows(count)); err != nil {
				b.Fatal(err)
			}
			for b.Loop() {
				file, err := ledger.Open(path, ledger.DetectOrder)
				if err != nil {
					b.Fatal(err)
				}
				if _, err := Read(file, Options{Period: ledger.Period{Since: monday.Add(-12 * week)}, Now: monday}); err != nil {
					b.Fatal(err)
				}
				file.Close()
			}
		})
	}
}
