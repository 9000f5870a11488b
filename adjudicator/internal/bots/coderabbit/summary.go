package coderabbit

import (
	"cmp"
	"slices"

	"github.com/go-json-experiment/json"

	"adjudicate/adjudicator/internal/markup"
	"adjudicate/adjudicator/internal/reading"
	"adjudicate/adjudicator/internal/timeline"
	"adjudicate/schema"
)

// readSummary reads the comment that CodeRabbit edits in place. A clean run leaves nothing else.
func readSummary(r *reader, post *timeline.Post) {
	own := withoutWalkthrough(post.Parts())
	notices, parts := cutNotices(r.Bot, own)
	for _, notice := range notices {
		notice.read(r, post)
	}
	isSummary := parts.Hides("This is an auto-generated comment: summarize") || parts.Hides("walkthrough_start")
	r.Present = r.Present || isSummary
	if stars := r.Piece("few stars", post, parts...); stars.Fits() {
		r.Record(stars)
	} else if len(notices) == 0 && !isSummary {
		readReply(r, post)
	}

	commit, free := "", r.Piece("free summary", post, own...)
	if !free.Fits() {
		commit = readMarkers(r, post, parts)
	}
	if !free.Fits() && commit == "" {
		free = r.Piece("free plan", post, parts...)
	}
	r.Record(free)
	if _, end := rangeIn(parts); end != "" || commit != "" {
		readCoverage(r, post, parts, cmp.Or(end, commit))
	}
	readSummaryFindings(r, post, own, commit)
	if commit != "" {
		readRisk(r, post, parts, commit)
	}
}

// withoutWalkthrough drops the part that retells the diff, in words that the author can steer.
func withoutWalkthrough(parts markup.Parts) markup.Parts {
	start, end := parts.IndexHidden("walkthrough_start"), parts.IndexHidden("walkthrough_end")
	if start < 0 || end < start {
		return parts
	}
	return slices.Concat(parts[:start+1], parts[end:])
}

// readMarkers returns the commit that the summary speaks of.
func readMarkers(r *reader, post *timeline.Post, parts markup.Parts) string {
	var coverage struct {
		Source  string `json:"sourceCommitId"`
		Covered string `json:"coveredCommitId"`
		Kind    string `json:"kind"`
	}
	const coverageComment = "final_review_risk_coverage:"
	at := parts.IndexHidden(coverageComment)
	if at >= 0 && json.Unmarshal([]byte(parts[at].Text[len(coverageComment):]), &coverage) != nil {
		coverage.Kind = ""
	}
	carried := coverage.Kind == "target_branch_merge_carry_forward"

	commit := ""
	switch {
	case coverage.Kind == "reviewed":
		commit = cmp.Or(coverage.Covered, reading.UnreadableCommit)
		r.Mark(post, parts[at], commit)
	case carried:
		r.AddMarker(reading.Marker{
			Post: post, Quote: markup.Quote(parts[at]), Hidden: true, Proof: parts[at].Text, Commit: cmp.Or(coverage.Source, reading.UnreadableCommit),
			Stale: "it carried an earlier result over a merge of the base, and did not read the new commit",
		})
	}
	if clean, ok := parts.FindOwn("no actionable comments were generated"); ok {
		if line, end := rangeIn(parts); end != "" && (!carried || !reading.SameCommit(end, coverage.Covered)) {
			commit = cmp.Or(commit, end)
			r.AddMarker(reading.Marker{Post: post, Quote: markup.Quote(clean, line), Proof: line.Text, Commit: end})
		}
	}
	r.Record(r.Piece("completion", post, parts...))
	return commit
}

func readRisk(r *reader, post *timeline.Post, parts markup.Parts, commit string) {
	if label, ok := parts.Hidden("final_review_risk_label"); ok { // a copy, which keeps its form when the layout changes
		parts = slices.Concat(parts, markup.Parse(label))
	}
	i := slices.IndexFunc(parts, func(part markup.Part) bool { return r.IsPiece("high risk", part) })
	if i < 0 {
		return
	}
	block := parts[i:].Until(func(part markup.Part) bool { return part.Kind == markup.Close || part.Text == "final_review_risk_end" })
	verdict := reading.Reservation{Cause: schema.CauseNegativeVerdict, Post: post, Quote: markup.Quote(block.Opening(2)...), Commit: commit}
	for _, f := range r.Findings {
		if f.Post == post || reading.SameCommit(f.Post.Commit, commit) || f.RepeatedIn != nil && reading.SameCommit(f.RepeatedIn.Commit, commit) {
			verdict.Findings = append(verdict.Findings, f)
		}
	}
	r.Reservations = append(r.Reservations, verdict)
}
