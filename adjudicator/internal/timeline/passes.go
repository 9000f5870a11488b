package timeline

import (
	"slices"
	"time"

	"adjudicate/adjudicator/internal/order"
	"adjudicate/schema"
)

// Passes holds the times at which a check was running that then ended in success. They are in order, and apart.
type Passes []period

type period struct{ start, end time.Time }

// PassesOf leaves out a check whose start is unknown, since nothing can be tied to it.
func PassesOf(checks []*Post) Passes {
	var periods []period
	for _, check := range checks {
		if run := check.Run; run.Conclusion == schema.ConclusionSuccess && run.IsTimed() {
			periods = append(periods, period{run.Started, run.Ended})
		}
	}
	slices.SortFunc(periods, func(a, b period) int { return a.start.Compare(b.start) })
	var apart Passes
	for _, p := range periods {
		if last := len(apart) - 1; last >= 0 && !p.start.After(apart[last].end) {
			apart[last].end = order.Latest(apart[last].end, p.end)
		} else {
			apart = append(apart, p)
		}
	}
	return apart
}

// Cover reports whether one of the checks was running at a time.
func (passes Passes) Cover(at time.Time) bool {
	i, _ := slices.BinarySearchFunc(passes, at, func(p period, at time.Time) int { return p.end.Compare(at) })
	return i < len(passes) && !passes[i].start.After(at)
}
