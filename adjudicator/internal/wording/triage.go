package wording

import (
	"slices"

	"github.com/dustin/go-humanize/english"

	"adjudicate/adjudicator/internal/findings"
	"adjudicate/adjudicator/internal/verdict"
	"adjudicate/schema"
)

// blockingFor lists the findings or shortfalls behind a cause.
func blockingFor(r *verdict.Reviewer, why schema.Cause) []*findings.Finding {
	list := r.Findings
	if why == schema.CauseCountMismatch {
		list = r.Shortfalls
	}
	return slices.DeleteFunc(slices.Clone(list), func(f *findings.Finding) bool { return !f.Blocking })
}

// awaitsMaintainer reports whether the author has done all that the author can about the findings behind a cause.
func awaitsMaintainer(r *verdict.Reviewer, why schema.Cause) bool {
	return !slices.ContainsFunc(blockingFor(r, why), func(f *findings.Finding) bool { return !f.Answered })
}

func isObjectedTo(f *findings.Finding) bool { return f.Objection != nil }

func hasOpenThread(f *findings.Finding) bool { return f.Thread == schema.ThreadUnresolved }

// stepOfMaintainer names only the ways that would settle every one of the findings.
func stepOfMaintainer(answered []*findings.Finding) string {
	var ways []string
	if !slices.ContainsFunc(answered, func(f *findings.Finding) bool { return !f.AwaitsApproval }) {
		ways = append(ways, "by approving after the answer")
	}
	if !slices.ContainsFunc(answered, func(f *findings.Finding) bool { return !hasOpenThread(f) }) {
		ways = append(ways, "by resolving its thread")
	}
	ways = append(ways, "with adjudicate ack")
	return "The author has answered each blocking finding. A maintainer can accept that " + english.OxfordWordSeries(ways, "or") + "."
}
