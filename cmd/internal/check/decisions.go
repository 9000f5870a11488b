package check

import (
	"fmt"
	"slices"

	"github.com/dustin/go-humanize/english"

	"adjudicate/cmd/internal/findings"
	"adjudicate/cmd/internal/render"
	"adjudicate/schema"
)

// overrides words each decision to merge anyway, to follow "Overridden".
func (r Report) overrides() []evidence {
	var lines []evidence
	if posted := r.Result.Override; posted != nil {
		when := " on " + render.Minute(posted.At)
		if posted.Late {
			when += ", after the merge"
		}
		lines = append(lines, evidence{"by " + posted.By + when + ": " + posted.Reason, posted.URL})
	}
	if given := r.Override; given.By != "" {
		lines = append(lines, evidence{Text: "by " + given.By + ": " + given.Reason})
	}
	return lines
}

func isAccepted(f schema.Finding) bool { return f.AcceptedBy != "" }

// accepted lists the reviewers' findings that are settled because somebody accepted the author's answer.
func accepted(result schema.Result) []schema.Finding {
	var all []schema.Finding
	for _, r := range result.Reviewers {
		all = slices.Concat(all, r.Findings, r.Shortfalls)
	}
	return findings.Urgent(all, isAccepted)
}

// Acceptance says who accepted how many of the author's answers. It is empty where nobody accepted any.
func Acceptance(result schema.Result) string {
	all := accepted(result)
	if len(all) == 0 {
		return ""
	}
	var people []string
	for _, f := range all {
		people = append(people, f.AcceptedBy)
	}
	people = slices.Compact(slices.Sorted(slices.Values(people)))
	return fmt.Sprintf("%s accepted the author's answer to %s", english.WordSeries(people, "and"), render.Count(len(all), "finding"))
}

// dismissal says who dismissed a reviewer's review, where no reason of that reviewer does.
func dismissal(r schema.ReviewerResult) string {
	if r.Review == nil || r.Review.DismissedBy == "" || r.HasCause(schema.CauseDismissed, schema.CauseChangesRequested) {
		return ""
	}
	return r.Name + ": the review was dismissed by " + r.Review.DismissedBy
}
