package report

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"adjudicate/cmd/internal/ledger"
	"adjudicate/cmd/internal/render"
)

// Weekly writes the review of a ledger.
func Weekly(review ledger.Review, format render.Format, colour bool) ([]byte, error) {
	w := weekly{review}
	switch format {
	case render.FormatJSON:
		return render.JSON(review)
	case render.FormatMarkdown:
		return render.Markdown(templates, "weekly.md.tmpl", weeklyFuncs, w)
	case render.FormatHTML:
		return render.Page(templates, "weekly.html.tmpl", weeklyFuncs, w)
	default:
		return w.text(colour), nil
	}
}

// weekly puts a review into the words that its formats share.
type weekly struct{ ledger.Review }

var weeklyFuncs = map[string]any{
	"ref": refName, "period": periodName, "outcome": outcomeName, "breakdown": breakdown, "setUp": setUpOf,
	"obstacles": obstacleNames, "inc": func(i int) int { return i + 1 },
	"firstRefs": firstRefs, "moreRefs": moreRefs,
}

// Text and Markdown are read from top to bottom, so their longer lists are cut. HTML and JSON have all.
const (
	maxWeeklyCauses = 15
	maxWeeklyRefs   = 5
	maxWeeklyDamage = 20
)

// outcomeStyles is the outcomes in the order of every table, and from the bottom of a bar up.
var outcomeStyles = []struct {
	outcome ledger.Outcome
	name    string
	fill    render.Fill
	glyph   string
}{
	{ledger.Merged, "merged", render.FillSolidRed, "█"},
	{ledger.Overridden, "overridden", render.FillHatchOrange, "▓"},
	{ledger.AutoMerge, "set to auto-merge", render.FillDotsGrey, "▒"},
	{ledger.Stopped, "stopped", render.FillPaleBlue, "░"},
}

func byOutcome(t ledger.Tally) []int { return []int{t.Merged, t.Overridden, t.AutoMerge, t.Stopped} }

func outcomeName(outcome ledger.Outcome) string {
	for _, style := range outcomeStyles {
		if style.outcome == outcome {
			return style.name
		}
	}
	return string(outcome)
}

// breakdown gives "3 merged, 1 stopped".
func breakdown(t ledger.Tally) string {
	var parts []string
	for i, n := range byOutcome(t) {
		if n > 0 {
			parts = append(parts, strconv.Itoa(n)+" "+outcomeStyles[i].name)
		}
	}
	return strings.Join(parts, ", ")
}

func refName(ref ledger.Ref) string { return ref.Repo + "#" + strconv.Itoa(ref.Number) }

func firstRefs(refs []ledger.Ref) []ledger.Ref { return refs[:min(len(refs), maxWeeklyRefs)] }

func moreRefs(refs []ledger.Ref) string { return andMore(len(refs) - maxWeeklyRefs) }

func andMore(left int) string {
	if left <= 0 {
		return ""
	}
	return fmt.Sprintf(" and %d more", left)
}

func obstacleNames(obstacles []ledger.Obstacle) string {
	names := make([]string, len(obstacles))
	for i, obstacle := range obstacles {
		names[i] = fmt.Sprintf("%s (%s)", obstacle.Subject, obstacle.Cause)
	}
	return strings.Join(names, ", ")
}

func setUpOf(repeat ledger.Repeat) string {
	if repeat.SetUp == "" {
		return "This release of adjudicate does not know that cause. A newer one may."
	}
	return repeat.SetUp
}

const wholeDay = 24 * time.Hour

// periodName leaves out the times of a period of whole days.
func periodName(p ledger.Period) string {
	if p.Since.Truncate(wholeDay).Equal(p.Since) && p.Length()%wholeDay == 0 {
		return p.Since.Format(time.DateOnly) + " to " + p.Until.Format(time.DateOnly)
	}
	return strings.TrimSuffix(render.Minute(p.Since), " UTC") + " to " + render.Minute(p.Until)
}

// Before names the period that the review compares with.
func (w weekly) Before() string {
	if length := w.Current.Length(); length%wholeDay == 0 && length > wholeDay {
		return fmt.Sprintf("the %d days before", length/wholeDay)
	}
	return "the period before"
}

// Headline answers the first question: how many went in anyway?
func (w weekly) Headline() string {
	now, before := w.Current.Tally, w.Previous.Tally
	if now.PullRequests == 0 {
		return "No pull request was logged in this period."
	}
	earlier := "none"
	if before.PullRequests > 0 {
		earlier = fmt.Sprintf("%d of %d", before.Merged+before.Overridden, before.PullRequests)
	}
	return fmt.Sprintf("Merged or overridden: %d of %s, after %s in %s.",
		now.Merged+now.Overridden, render.Count(now.PullRequests, "logged pull request"), earlier, w.Before())
}

// Elsewhere says where the rows of an empty period are, and Flag shows them.
func (w weekly) Elsewhere() string {
	switch rows := w.Rows; {
	case rows.InPeriod > 0:
		return ""
	case rows.Earlier > 0:
		return "The ledger has " + render.Count(rows.Earlier, "earlier row") + ". For the week of the newest, run with"
	case rows.Later > 0:
		return "The ledger has " + render.Count(rows.Later, "later row") + ". For the week of the newest, run with"
	}
	return ""
}

// Flag ends the sentence of Elsewhere.
func (w weekly) Flag() string { return "--until " + w.Rows.NewestOutside.Format(time.DateOnly) }

type weeklyFigure struct {
	Name              string
	Current, Previous int
	Bad               bool
}

// Figures sets the period beside the one before.
func (w weekly) Figures() []weeklyFigure {
	figures := []weeklyFigure{{Name: "Pull requests", Current: w.Current.PullRequests, Previous: w.Previous.PullRequests}}
	now, before := byOutcome(w.Current.Tally), byOutcome(w.Previous.Tally)
	for i, style := range outcomeStyles {
		name := strings.ToUpper(style.name[:1]) + style.name[1:]
		figures = append(figures, weeklyFigure{name, now[i], before[i], style.outcome == ledger.Merged && now[i] > 0})
	}
	return figures
}

// TopCauses is the causes that text and Markdown have room for, and MoreCauses tells of the rest.
func (w weekly) TopCauses() []ledger.Repeat { return w.Causes[:min(len(w.Causes), maxWeeklyCauses)] }

func (w weekly) MoreCauses() string {
	if left := len(w.Causes) - maxWeeklyCauses; left > 0 {
		return "Left out: " + render.Count(left, "rarer cause") + ". The HTML and JSON formats list all."
	}
	return ""
}

// Gone lists the causes of the period before that did not come back.
func (w weekly) Gone() string {
	var gone []ledger.Obstacle
	for _, repeat := range w.NotSeenAgain[:min(len(w.NotSeenAgain), maxWeeklyRefs)] {
		gone = append(gone, ledger.Obstacle{Subject: repeat.Subject, Cause: repeat.Cause})
	}
	if len(gone) == 0 {
		return ""
	}
	return "Seen in " + w.Before() + " and not since: " + obstacleNames(gone) + andMore(len(w.NotSeenAgain)-len(gone)) + "."
}

// DamageNote names the lines that no figure includes.
func (w weekly) DamageNote() string {
	var lines []string
	for _, damage := range w.Damaged[:min(len(w.Damaged), maxWeeklyDamage)] {
		lines = append(lines, "line "+strconv.Itoa(damage.Line))
	}
	if len(lines) == 0 {
		return ""
	}
	return "These figures leave out " + render.Count(len(w.Damaged), "damaged row") + ": " + strings.Join(lines, ", ") + andMore(len(w.Damaged)-len(lines)) + "."
}

// HasTrend reports whether any week has a bar to draw.
func (w weekly) HasTrend() bool { return w.busiestWeek() > 0 }

func (w weekly) busiestWeek() int {
	highest := 0
	for _, week := range w.Weeks {
		highest = max(highest, week.PullRequests)
	}
	return highest
}

// Chart is the trend.
func (w weekly) Chart() render.Chart {
	c := render.Chart{Title: "Pull requests in the ledger, by outcome"}
	for _, style := range outcomeStyles {
		c.Series = append(c.Series, render.ChartSeries{Name: style.name, Fill: style.fill})
	}
	for _, week := range w.Weeks {
		c.Weeks = append(c.Weeks, render.ChartWeek{Start: week.Since, Counts: byOutcome(week.Tally)})
	}
	return c
}

// CauseTable is the period's causes by reviewer.
func (w weekly) CauseTable() render.CauseTable {
	counts := make([]render.CauseCount, len(w.Causes))
	for i, repeat := range w.Causes {
		counts[i] = render.CauseCount{Subject: repeat.Subject, Cause: repeat.Cause, Count: repeat.PullRequests}
	}
	return render.NewCauseTable(counts)
}
