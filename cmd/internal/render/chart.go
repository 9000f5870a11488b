package render

import (
	"fmt"
	"math"
	"strings"
	"time"
)

// Fill is the colour and pattern of a series. The pattern alone tells any two apart.
type Fill string

// The values of [Fill].
const (
	FillSolidRed    Fill = "solid-red"
	FillHatchOrange Fill = "hatch-orange"
	FillCrossPurple Fill = "cross-purple"
	FillLinesAmber  Fill = "lines-amber"
	FillDotsGrey    Fill = "dots-grey"
	FillPaleBlue    Fill = "pale-blue"
	FillBarsTeal    Fill = "bars-teal"
)

// Chart is a stacked bar for each week. A page has room for one, since its patterns have fixed ids.
type Chart struct {
	Title  string
	Series []ChartSeries // from the bottom of the stack up
	Weeks  []ChartWeek   // oldest first, with none left out
}

// ChartSeries is one kind of thing that the bars count.
type ChartSeries struct {
	Name string
	Fill Fill
}

// ChartWeek is one bar.
type ChartWeek struct {
	Start  time.Time
	Counts []int // one for each series
}

// Total is the height of the week's bar.
func (w ChartWeek) Total() int {
	total := 0
	for _, n := range w.Counts {
		total += n
	}
	return total
}

// Heights are in pixels and widths in percent, so that text and patterns keep their size on any screen.
const (
	plotTop, plotHeight = 24.0, 200.0
	plotLeft, plotWidth = 6.0, 94.0
	maxBarWidth         = 9.0
	// minLabelHeight is the lowest segment that has room for its number.
	minLabelHeight = 17
	// maxLabelledWeeks is the most bars that each have room for a date and numbers.
	maxLabelledWeeks = 16
)

// Drawing is a chart as shapes.
type Drawing struct {
	Grid  []gridLine
	Bars  []bar
	Dense bool // too many bars for numbers on them
}

type gridLine struct {
	Y     float64
	Count int
}

type bar struct {
	X, Middle, Width, Top float64
	Total                 int
	Date                  string // empty where there is no room
	Minor                 bool   // a narrow screen leaves its date out
	Summary               string
	Segments              []segment
}

type segment struct {
	Y, Height, Middle float64
	Fill              Fill
	Label             int // zero where there is no room, or the total says it
}

// Draw lays the chart out.
func (c Chart) Draw() Drawing {
	highest := 1
	for _, week := range c.Weeks {
		highest = max(highest, week.Total())
	}
	step := gridStep(highest)
	top := (highest + step - 1) / step * step
	y := func(n int) float64 { return rounded(plotTop + plotHeight*(1-float64(n)/float64(top))) }

	d := Drawing{Dense: len(c.Weeks) > maxLabelledWeeks}
	for n := 0; n <= top; n += step {
		d.Grid = append(d.Grid, gridLine{y(n), n})
	}
	for i := range c.Weeks {
		d.Bars = append(d.Bars, c.bar(i, y))
	}
	return d
}

func (c Chart) bar(index int, y func(count int) float64) bar {
	week, slot := c.Weeks[index], plotWidth/float64(len(c.Weeks))
	middle, width := plotLeft+slot*(float64(index)+0.5), min(0.7*slot, maxBarWidth)
	b := bar{X: rounded(middle - width/2), Middle: rounded(middle), Width: rounded(width), Top: y(week.Total()), Total: week.Total()}

	// Dates are counted from the right, so that the newest week always has one.
	every, fromRight := (len(c.Weeks)+11)/12, len(c.Weeks)-1-index
	if fromRight%every == 0 {
		b.Date, b.Minor = week.Start.Format("Jan 2"), len(c.Weeks) > 6 && fromRight/every%2 == 1
	}
	parts, below := []string{}, 0
	for i, n := range week.Counts {
		if n == 0 {
			continue
		}
		s := segment{Y: y(below + n), Height: rounded(y(below) - y(below+n)), Fill: c.Series[i].Fill}
		s.Middle = rounded(s.Y + s.Height/2)
		if s.Height >= minLabelHeight && n < b.Total {
			s.Label = n
		}
		b.Segments, parts, below = append(b.Segments, s), append(parts, fmt.Sprintf("%d %s", n, c.Series[i].Name)), below+n
	}
	if len(parts) == 0 {
		parts = append(parts, "none")
	}
	b.Summary = "Week from " + week.Start.Format(time.DateOnly) + ": " + strings.Join(parts, ", ")
	return b
}

// gridStep is the smallest of 1, 2, 5, 10, 20 and so on that reaches a count in five steps.
func gridStep(highest int) int {
	for scale := 1; ; scale *= 10 {
		for _, step := range []int{scale, 2 * scale, 5 * scale} {
			if 5*step >= highest {
				return step
			}
		}
	}
}

func rounded(length float64) float64 { return math.Round(length*100) / 100 }
