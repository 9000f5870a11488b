package ledger

import (
	"strings"
	"testing"
	"time"
)

func instant(t testing.TB, text string) time.Time {
	t.Helper()
	at, err := time.Parse(time.RFC3339, text)
	if err != nil {
		t.Fatal(err)
	}
	return at
}

func TestAPeriodTakesDatesTimesAndAges(t *testing.T) {
	for text, want := range map[string]string{
		"2026-09-21": "2026-09-21T00:00:00Z", "2026-09-21T09:30:00+02:00": "2026-09-21T07:30:00Z", "2026-09-21 09:30": "2026-09-21T09:30:00Z",
		"36h": "2026-09-26T21:00:00Z", "90d": "2026-06-30T09:00:00Z", "2w": "2026-09-14T09:00:00Z",
	} {
		if p, err := ParsePeriod(text, "", monday); err != nil || !p.Since.Equal(instant(t, want)) || !p.Contains(monday.AddDate(9, 0, 0)) {
			t.Errorf("%s gives %v, %v; want %s and no end", text, p, err, want)
		}
	}
}

func TestAnUntilDateIncludesThatWholeDay(t *testing.T) {
	p, err := ParsePeriod("2026-09-27", "2026-09-27", monday)
	if err != nil {
		t.Fatal(err)
	}
	for at, want := range map[string]bool{
		"2026-09-26T23:59:59Z": false, "2026-09-27T00:00:00Z": true, "2026-09-27T23:59:59.9Z": true, "2026-09-28T00:00:00Z": false,
	} {
		if p.Contains(instant(t, at)) != want {
			t.Errorf("Contains(%s) is not %v", at, want)
		}
	}
}

func TestAWrongPeriodNamesItsFlag(t *testing.T) {
	for want, flags := range map[string][2]string{
		`--since: "1/2/2026" is not`: {"1/2/2026", ""}, `--until: "3m" is not`: {"", "3m"}, "is later than": {"1d", "2d"},
	} {
		if _, err := ParsePeriod(flags[0], flags[1], monday); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v, want %q", flags, err, want)
		}
	}
}

func TestAWeekStartsOnMondayInUTC(t *testing.T) {
	for _, at := range []string{"2026-09-21T00:00:00Z", "2026-09-27T23:59:59Z", "2026-09-28T01:00:00+02:00"} {
		if got := WeekStart(instant(t, at)); got != instant(t, "2026-09-21T00:00:00Z") {
			t.Errorf("the week of %s starts at %v", at, got)
		}
	}
}
