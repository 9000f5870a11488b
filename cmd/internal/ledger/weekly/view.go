package weekly

import (
	"embed"
	"fmt"
	"strconv"
	"strings"
	"text/template"
	"time"

	"adjudicate/cmd/internal/ledger"
	"adjudicate/cmd/internal/render"
)

//go:embed templates
var templates embed.FS

// Render writes the review.
func (review Review) Render(format render.Format, colour bool) ([]byte, error) {
	v := view{review}
	switch format {
	case render.FormatJSON:
		return render.JSON(review)
	case render.FormatMarkdown:
		return render.Markdown(templates, "weekly.md.tmpl", templateFuncs, v)
	case render.FormatHTML:
		return render.Page(templates, "weekly.html.tmpl", templateFuncs, v)
	default:
		return v.text(colour), nil
	}
}

// view puts a review into the words that its formats share.
type view struct{ Review }

var templateFuncs = template.FuncMap{
	"ref": refName, "period": periodName, "outcome": outcomeName, "breakdown": breakdown, "setUp": setUpOf,
	"obstacles": obstacleNames, "inc": func(i int) int { return i + 1 },
	"firstRefs": firstRefs, "moreRefs": moreRefs, "share": shareOf,
}

// Text and Markdown are read from top to bottom, so their longer lists are cut. HTML and JSON have all.
const (
	maxCauses = 15
	maxRefs   = 5
	maxDamage = 20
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

func byOutcome(t Tally) []int { return []int{t.Merged, t.Overridden, t.AutoMerge, t.Stopped} }

func outcomeName(outcome ledger.Outcome) string {
	for _, style := range outcomeStyles {
		if style.outcome == outcome {
			return style.name
		}
	}
	return string(outcome)
}

// breakdown gives "3 merged, 1 stopped".
func breakdown(t Tally) string {
	var parts render.Counts
	for i, n := range byOutcome(t) {
		parts.Add(n, outcomeStyles[i].name)
	}
	return strings.Join(parts, ", ")
}

func refName(ref Ref) string { return ref.Repo + "#" + strconv.Itoa(ref.Number) }

func firstRefs(refs []Ref) []Ref { return render.FirstOf(refs, maxRefs).Items }

// moreRefs tells of the pull requests that firstRefs does not give.
func moreRefs(refs []Ref, total int) string { return andMore(total - len(firstRefs(refs))) }

func andMore(left int) string {
	if left <= 0 {
		return ""
	}
	return fmt.Sprintf(" and %d more", left)
}

func obstacleNames(obstacles []Obstacle) string {
	names := make([]string, len(obstacles))
	for i, obstacle := range obstacles {
		names[i] = fmt.Sprintf("%s (%s)", obstacle.Subject, obstacle.Cause)
	}
	return strings.Join(names, ", ")
}

func setUpOf(repeat Repeat) string {
	if repeat.SetUp == "" {
		return "This release of adjudicate does not know that cause. A newer one may."
	}
	return repeat.SetUp
}

// periodName leaves out the times of a period of whole days.
func periodName(p ledger.Period) string {
	if p.Since.Truncate(day).Equal(p.Since) && p.Length()%day == 0 {
		return p.Since.Format(time.DateOnly) + " to " + p.Until.Format(time.DateOnly)
	}
	return strings.TrimSuffix(render.Minute(p.Since), " UTC") + " to " + render.Minute(p.Until)
}

type figure struct {
	Name              string
	Current, Previous int
	Bad               bool
}

// Figures sets the period beside the one before.
func (v view) Figures() []figure {
	figures := []figure{{Name: "Pull requests", Current: v.Current.PullRequests, Previous: v.Previous.PullRequests}}
	now, before := byOutcome(v.Current.Tally), byOutcome(v.Previous.Tally)
	for i, style := range outcomeStyles {
		name := strings.ToUpper(style.name[:1]) + style.name[1:]
		figures = append(figures, figure{name, now[i], before[i], style.outcome == ledger.Merged && now[i] > 0})
	}
	if v.HasMerges() {
		figures = append(figures, figure{Name: "All merges", Current: v.Current.Merges, Previous: v.Previous.Merges})
	}
	return figures
}

// TopCauses is the causes that text and Markdown have room for, and MoreCauses tells of the rest.
func (v view) TopCauses() []Repeat { return render.FirstOf(v.Causes, maxCauses).Items }

func (v view) MoreCauses() string {
	switch left := len(v.Causes) + v.UnlistedCauses - maxCauses; {
	case left > 0 && v.UnlistedCauses > 0:
		return fmt.Sprintf("Left out: %s. The HTML and JSON formats list the first %d.", render.Count(left, "rarer cause"), len(v.Causes))
	case left > 0:
		return "Left out: " + render.Count(left, "rarer cause") + ". The HTML and JSON formats list all."
	}
	return ""
}

// TopResolved is the resolutions that text and Markdown have room for, and MoreResolved tells of the rest.
func (v view) TopResolved() []Resolution { return render.FirstOf(v.Resolved, maxCauses).Items }

func (v view) MoreResolved() string {
	if left := len(v.Resolved) - maxCauses; left > 0 {
		return "Left out: " + render.Count(left, "older resolution") + ". The HTML and JSON formats list them."
	}
	return ""
}

// Gone lists the causes of the period before that did not come back.
func (v view) Gone() string {
	var gone []Obstacle
	for _, repeat := range render.FirstOf(v.NotSeenAgain, maxRefs).Items {
		gone = append(gone, Obstacle{Subject: repeat.Subject, Cause: repeat.Cause})
	}
	if len(gone) == 0 {
		return ""
	}
	return "Seen in " + v.Before() + " and not since: " + obstacleNames(gone) + andMore(v.goneCount-len(gone)) + "."
}

// DamageNote names the lines that no figure includes.
func (v view) DamageNote() string {
	var lines []string
	for _, damage := range render.FirstOf(v.Damaged, maxDamage).Items {
		lines = append(lines, "line "+strconv.Itoa(damage.Line))
	}
	if len(lines) == 0 {
		return ""
	}
	return "These figures leave out " + render.Count(v.Rows.Damaged, "damaged row") + ": " + strings.Join(lines, ", ") + andMore(v.Rows.Damaged-len(lines)) + "."
}

// HasTrend reports whether any week has a bar to draw.
func (v view) HasTrend() bool { return v.busiestWeek() > 0 }

func (v view) busiestWeek() int {
	highest := 0
	for _, week := range v.Weeks {
		highest = max(highest, week.PullRequests)
	}
	return highest
}

// Chart is the trend.
func (v view) Chart() render.Chart {
	c := render.Chart{Title: "Pull requests in the ledger, by outcome"}
	for _, style := range outcomeStyles {
		c.Series = append(c.Series, render.ChartSeries{Name: style.name, Fill: style.fill})
	}
	for _, week := range v.Weeks {
		c.Weeks = append(c.Weeks, render.ChartWeek{Start: week.Since, Counts: byOutcome(week.Tally)})
	}
	return c
}

// CauseTable is the period's causes by reviewer.
func (v view) CauseTable() render.CauseTable {
	counts := make([]render.CauseCount, len(v.Causes))
	for i, repeat := range v.Causes {
		counts[i] = render.CauseCount{Subject: repeat.Subject, Cause: repeat.Cause, Count: repeat.PullRequests}
	}
	return render.NewCauseTable(counts)
}
