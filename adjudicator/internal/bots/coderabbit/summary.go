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
	if isSummary {
		r.Present, r.summaries = true, append(r.summaries, post)
	}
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
	if end := rangeIn(parts).end; end != "" || commit != "" {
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

const cleanSentence = "no actionable comments were generated"

// coverage is the hidden comment that names the commit which the summary's result holds for.
type coverage struct {
	Source  string `json:"sourceCommitId"`
	Covered string `json:"coveredCommitId"`
	Kind    string `json:"kind"`

	line markup.Part
}

// The kinds of coverage.
const (
	reviewedKind = "reviewed"
	carriedKind  = "target_branch_merge_carry_forward"
)

func coverageIn(parts markup.Parts) coverage {
	const name = "final_review_risk_coverage:"
	var c coverage
	at := parts.IndexHidden(name)
	if at < 0 || json.Unmarshal([]byte(parts[at].Text[len(name):]), &c) != nil {
		return coverage{}
	}
	c.line = parts[at]
	return c
}

// readMarkers returns the commit that the summary speaks of.
func readMarkers(r *reader, post *timeline.Post, parts markup.Parts) string {
	result, read, commit := coverageIn(parts), rangeIn(parts), ""
	switch result.Kind {
	case reviewedKind:
		commit = cmp.Or(result.Covered, reading.UnreadableCommit)
		r.Mark(post, result.line, commit)
	case carriedKind:
		r.AddMarker(reading.Marker{
			Post: post, Quote: markup.Quote(result.line), Hidden: true, Proof: result.line.Text, Commit: cmp.Or(result.Source, reading.UnreadableCommit),
			Stale: "it carried an earlier result over a merge of the base, and did not read the new commit",
		})
	}
	sentence, clean := parts.FindOwn(cleanSentence)
	clean = clean && read.end != "" && (result.Kind != carriedKind || !reading.SameCommit(read.end, result.Covered))
	if clean {
		commit = cmp.Or(commit, read.end)
		r.AddMarker(reading.Marker{Post: post, Quote: markup.Quote(sentence, read.line), Proof: read.line.Text, Commit: read.end})
	}
	if clean || reading.SameCommit(read.end, commit) {
		r.finished = append(r.finished, finishedRun{read, post})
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
