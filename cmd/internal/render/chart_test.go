package render

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"adjudicate/schema"
)

func chartOf(counts ...[]int) Chart {
	c := Chart{Series: []ChartSeries{{"merged", FillSolidRed}, {"stopped", FillPaleBlue}}}
	for i, week := range counts {
		c.Weeks = append(c.Weeks, ChartWeek{time.Date(2026, 9, 7+7*i, 0, 0, 0, 0, time.UTC), week})
	}
	return c
}

func TestSegmentsStackInProportionAndSayTheirCounts(t *testing.T) {
	bars := chartOf([]int{30, 10}, []int{0, 0}).Draw().Bars
	low, high := bars[0].Segments[0], bars[0].Segments[1]
	if low.Y+low.Height != plotTop+plotHeight || high.Y+high.Height != low.Y || low.Height != 3*high.Height || low.Label != 30 {
		t.Errorf("segments %+v and %+v do not stack as 30 to 10", low, high)
	}
	if got := bars[0].Summary + "; " + bars[1].Summary; got != "Week from 2026-09-07: 30 merged, 10 stopped; Week from 2026-09-14: none" {
		t.Errorf("the bars say %q", got)
	}
}

func TestAnyCountsStayInsideThePlot(t *testing.T) {
	for _, highest := range []int{0, 1, 6, 51, 100_000} {
		d := chartOf(slices.Repeat([][]int{{highest, 0}}, 53)...).Draw()
		last := d.Bars[len(d.Bars)-1]
		if math.IsNaN(last.Top) || last.Top < plotTop || last.X+last.Width > 100 || last.Date == "" || len(d.Grid) > 6 {
			t.Errorf("%d gives the bar %+v and %d grid lines", highest, last, len(d.Grid))
		}
	}
}

func TestEveryFillHasAPattern(t *testing.T) {
	source, err := templates.ReadFile("templates/chart.html.tmpl")
	if err != nil {
		t.Fatal(err)
	}
	for _, f := range []Fill{FillSolidRed, FillHatchOrange, FillCrossPurple, FillLinesAmber, FillDotsGrey, FillPaleBlue, FillBarsTeal} {
		if !strings.Contains(string(source), `<pattern id="`+string(f)+`"`) {
			t.Errorf("no pattern draws %s", f)
		}
	}
}

func TestTheCauseTableLeadsWithTheMostFrequentAndIsBounded(t *testing.T) {
	counts := []CauseCount{{"codex", schema.CauseStale, 1}, {"coderabbit", schema.CauseRefused, 9}}
	table := NewCauseTable(counts)
	if table.Cut || table.Rows[0].Subject != "coderabbit" || !slices.Equal(table.Rows[0].Cells, []causeCell{{9, maxHeat}, {0, 0}}) {
		t.Errorf("got %+v", table)
	}
	for i := range 100 {
		counts = append(counts, CauseCount{"check " + strconv.Itoa(i), schema.CauseCheckFailed, 1})
	}
	if table = NewCauseTable(counts); !table.Cut || len(table.Rows) != maxCauseTableSide {
		t.Errorf("%d rows, cut %v", len(table.Rows), table.Cut)
	}
}
