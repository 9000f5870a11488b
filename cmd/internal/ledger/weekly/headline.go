package weekly

import (
	"fmt"
	"time"

	"adjudicate/cmd/internal/render"
)

// Before names the period that the review compares with.
func (v view) Before() string {
	length := v.Current.Length()
	if length%day == 0 && length > day {
		return fmt.Sprintf("the %d days before", length/day)
	}
	return "the period before"
}

// Headline answers the first question: how many went in anyway?
func (v view) Headline() string {
	now, before := v.Current.Tally, v.Previous.Tally
	if v.HasMerges() && v.Current.Merges > 0 {
		earlier := "the folder has no merge from"
		if v.Previous.Merges > 0 {
			earlier = "after " + shareOf(v.Previous) + " in"
		}
		return fmt.Sprintf("Merged or overridden: %d of %s (%d%%), %s %s.", v.Current.Logged, render.Count(v.Current.Merges, "merge"),
			(200*v.Current.Logged+v.Current.Merges)/(2*v.Current.Merges), earlier, v.Before())
	}
	if now.PullRequests == 0 {
		return "No pull request was logged in this period."
	}
	earlier := "none"
	if before.PullRequests > 0 {
		earlier = fmt.Sprintf("%d of %d", before.Merged+before.Overridden, before.PullRequests)
	}
	return fmt.Sprintf("Merged or overridden: %d of %s, after %s in %s.",
		now.Merged+now.Overridden, render.Count(now.PullRequests, "logged pull request"), earlier, v.Before())
}

// HasMerges reports whether a folder of merges was given.
func (v view) HasMerges() bool { return v.Current.Share != nil }

// shareOf gives "9 of 41", or nothing where the folder has no merge.
func shareOf(span Span) string {
	if span.Share == nil || span.Merges == 0 {
		return ""
	}
	return fmt.Sprintf("%d of %d", span.Logged, span.Merges)
}

// Caveats say what the share of merges and the lists leave out.
func (v view) Caveats() []string {
	var caveats []string
	switch share := v.Current.Share; {
	case share == nil:
	case share.Merges == 0:
		caveats = append(caveats, "The folder of --merges has no merge in this period. Fetch them to see the share of all merges.")
	case share.Elsewhere > 0:
		caveats = append(caveats, "The share leaves out "+render.Count(share.Elsewhere, "logged pull request")+
			" that the folder of --merges does not show as merged in this period.")
	}
	if v.Rows.Unlisted > 0 {
		caveats = append(caveats, fmt.Sprintf("The two periods hold more than the limit of %d MiB for listing every row. The figures count all, and the lists leave out %s.",
			standardRoom.bytes>>20, render.Count(v.Rows.Unlisted, "older row")))
	}
	return caveats
}

// Elsewhere says where the rows of an empty period are, and Flag shows them.
func (v view) Elsewhere() string {
	switch rows := v.Rows; {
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
func (v view) Flag() string { return "--until " + v.Rows.NewestOutside.Format(time.DateOnly) }
