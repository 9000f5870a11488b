package audit

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/dustin/go-humanize/english"

	"adjudicate/cmd/internal/render"
	"adjudicate/cmd/internal/store"
	"adjudicate/schema"
)

// Title says what was audited.
func (v view) Title() string {
	switch len(v.Repositories) {
	case 0:
		return "No merge was audited"
	case 1:
		return fmt.Sprintf("Audit of %s in %s", render.Count(len(v.Merges), "merge"), v.Repositories[0].Name)
	}
	return fmt.Sprintf("Audit of %d merges in %d repositories", len(v.Merges), len(v.Repositories))
}

// Days gives the dates of the first and the last merge.
func (v view) Days() string {
	if len(v.Merges) == 0 {
		return ""
	}
	byTime := func(a, b *Merge) int { return a.MergedAt.Compare(b.MergedAt) }
	first, last := slices.MinFunc(v.Merges, byTime).MergedAt, slices.MaxFunc(v.Merges, byTime).MergedAt
	return strings.Join(slices.Compact([]string{first.Format(time.DateOnly), last.Format(time.DateOnly)}), " to ")
}

// NarrowedBy says that the report is narrowed, or nothing.
func (a Audit) NarrowedBy() string {
	if a.Narrowed == nil {
		return ""
	}
	return fmt.Sprintf("Narrowed by %s, which leaves out %s.", a.Narrowed, render.Count(a.LeftOut.Narrowed, "snapshot"))
}

// Headline gives the earned share, and in the same breath the merges that it leaves out.
func (v view) Headline() string {
	t := v.Totals
	var aside render.Counts
	aside.Add(t.Exempt, string(Exempt))
	aside.Add(t.Unknown, string(Unknown))
	aside.Add(len(v.Missing), "missing")
	switch {
	case t.Merged == 0:
		return "This says nothing about any review."
	case t.EarnedShare == nil:
		return "No merge is known to be earned or unearned: " + strings.Join(aside, ", ") + "."
	}
	headline := fmt.Sprintf("%s earned: %d of %s, and %d unearned.", percent(t.EarnedShare), t.Earned, render.Count(t.Earned+t.Unearned, "merge"), t.Unearned)
	if len(aside) > 0 {
		headline += " The share leaves out " + english.WordSeries(aside, "and") + "."
	}
	return headline
}

// percent keeps 0% and 100% for none and all.
func percent(share *float64) string {
	if share == nil {
		return "n/a"
	}
	whole := math.Round(*share * 100)
	if 0 < *share && *share < 1 {
		whole = min(max(whole, 1), 99)
	}
	return fmt.Sprintf("%.0f%%", whole)
}

// trendWeeks is the most weeks on each side of a trend.
const trendWeeks = 4

// Trend sets the share of the last weeks beside that of as many weeks before them.
func (v view) Trend() string {
	if len(v.Weeks) < 2 {
		return ""
	}
	last := v.Weeks[len(v.Weeks)-1].Start
	weeksAgo := func(w Week) int { return int(last.Sub(w.Start) / (7 * 24 * time.Hour)) }
	n := min(trendWeeks, (weeksAgo(v.Weeks[0])+1)/2)
	var earned, judged [2]int // the last weeks, and those before
	for _, week := range v.Weeks {
		if side := weeksAgo(week) / n; side < len(earned) {
			earned[side], judged[side] = earned[side]+week.Earned, judged[side]+week.Earned+week.Unearned
		}
	}
	recent, before := share(earned[0], judged[0]), share(earned[1], judged[1])
	if recent == nil || before == nil {
		return ""
	}
	direction, weeks := "up from "+percent(before), strings.TrimPrefix(render.Count(n, "week"), "1 ")
	if percent(recent) == percent(before) {
		direction = "as"
	} else if *recent < *before {
		direction = "down from " + percent(before)
	}
	return fmt.Sprintf("Trend: %s in the last %s, %s in the %s before.", percent(recent), weeks, direction, weeks)
}

var approvals = []schema.Approved{schema.ApprovedHead, schema.ApprovedSameChange, schema.ApprovedEarlier, schema.ApprovedNever}

var approvalWords = map[schema.Approved]string{
	schema.ApprovedHead: "approved as merged", schema.ApprovedSameChange: "approved, then only rebased",
	schema.ApprovedEarlier: "approved, then changed", schema.ApprovedNever: "never approved",
}

// Breakdown counts the unearned merges by class, and all merges by what a person approved.
func (v view) Breakdown() []string {
	var classes, approved render.Counts
	for _, class := range Classes() {
		if class.Unearned() {
			classes.Add(v.Totals.Of(class), string(class))
		}
	}
	for _, approval := range approvals {
		approved.Add(render.CountOf(v.Merges, func(m *Merge) bool { return m.Approved == approval }), approvalWords[approval])
	}
	var lines []string
	if len(classes) > 0 {
		line := "Unearned: " + strings.Join(classes, ", ") + "."
		if n := render.CountOf(v.Merges, func(m *Merge) bool { return m.Override != nil && m.Class.Unearned() }); n > 0 {
			line += fmt.Sprintf(" %d had an override.", n)
		}
		lines = append(lines, line)
	}
	if len(approved) > 0 {
		lines = append(lines, "By a person: "+strings.Join(approved, "; ")+".")
	}
	return lines
}

// Notices say what reached the branch, or may have, that the share does not show.
func (a Audit) Notices() []string {
	var notices []string
	notice := func(n int, format, noun string) {
		if n > 0 {
			notices = append(notices, fmt.Sprintf(format, render.Count(n, noun)))
		}
	}
	forced := render.CountOf(a.DirectPushes, func(push store.Push) bool { return push.Type == store.ForcePush })
	notice(len(a.DirectPushes)-forced, "%s had no pull request.", "direct push")
	notice(forced, "%s rewrote a branch.", "force-push")
	notice(len(a.Missing), "No snapshot for %s that fetch listed.", "merge")
	notice(len(a.Altered), "%s changed after the fetch.", "snapshot")
	notice(len(a.Unreadable), "%s could not be read.", "path")
	switch {
	case len(a.Listings) == 0:
		notices = append(notices, "With no listing from a bulk fetch, a deleted or edited snapshot or a direct push would not show.")
	case len(a.Gaps) > 0:
		notice(len(a.Gaps), "The period has %s, where a change would not show.", "gap")
	case len(a.windows) == 0:
		notices = append(notices, "The listing records no period, so a direct push would not show.")
	}
	return notices
}

// Remarks name the snapshots that were left out or have no hash, and the policies.
func (v view) Remarks() []string {
	var remarks []string
	var left render.Counts
	left.Add(v.LeftOut.NotMerged, "not merged")
	left.Add(v.LeftOut.OutsidePeriod, "merged outside the period")
	left.Add(v.LeftOut.Repeats, "of a merge that has another")
	if len(left) > 0 {
		remarks = append(remarks, "Snapshots left out: "+strings.Join(left, ", ")+".")
	}
	if n := render.CountOf(v.Merges, func(m *Merge) bool { return m.proof == unhashed }); n > 0 && len(v.Listings) > 0 {
		remarks = append(remarks, "The listing has no hash for "+render.Count(n, "snapshot")+", so an edit there would not show.")
	}
	if len(v.windows) > 0 {
		latest := slices.MaxFunc(v.windows, func(a, b store.Window) int { return a.Until.Compare(b.Until) })
		remarks = append(remarks, "Listed up to "+render.Minute(latest.Until)+".")
	}
	policies := map[string]int{}
	for _, m := range v.Merges {
		if m.proof != altered {
			policies[render.PolicyUsed(m.Policy)]++
		}
	}
	for _, policy := range render.MostFrequent(policies) {
		remarks = append(remarks, fmt.Sprintf("Policy for %s: %s.", render.Count(policies[policy], "merge"), policy))
	}
	return remarks
}
