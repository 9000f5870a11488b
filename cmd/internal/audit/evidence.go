package audit

import (
	"strings"

	"adjudicate/cmd/internal/render"
	"adjudicate/schema"
)

// The most that is kept of one merge for its place on the page.
const (
	keptQuote    = 200
	keptFindings = 10
	keptHolds    = 10
)

// evidence is what a merge unfolds to on the page.
type evidence struct {
	Reviewers    []reviewerEvidence
	Findings     []openFinding // those that block first
	MoreFindings int
	Holds        []quotation
	MoreHolds    int
}

type reviewerEvidence struct {
	Name    string
	Verdict schema.ReviewerVerdict
	Quotes  []quotation
}

// quotation is a label and some words, either of which may be a reviewer's own.
type quotation struct{ Label, Text, URL string }

type openFinding struct {
	Reviewer, Title, Location, URL string
	Severity                       schema.Severity
	Blocking                       bool
}

func evidenceOf(result schema.Result) *evidence {
	e := &evidence{}
	var blocking, others []schema.Finding
	for _, reviewer := range result.Reviewers {
		e.Reviewers = append(e.Reviewers, reviewerEvidence{displayName(reviewer.Name), reviewer.Verdict, quotesOf(reviewer)})
		for _, finding := range reviewer.Findings {
			if finding.Blocking {
				blocking = append(blocking, finding)
			} else if !finding.Status.Settled() {
				others = append(others, finding)
			}
		}
	}
	findings := render.FirstOf(append(blocking, others...), keptFindings)
	for _, f := range findings.Items {
		e.Findings = append(e.Findings, openFinding{
			displayName(f.Reviewer), render.Clip(f.Title, keptQuote), render.Clip(render.Location(f.Path, f.Line), keptQuote), strings.Clone(f.URL),
			f.Severity, f.Blocking,
		})
	}
	holds := render.FirstOf(result.Holds, keptHolds)
	for _, hold := range holds.Items {
		e.Holds = append(e.Holds, quotation{string(hold.Cause), render.Clip(hold.Subject+": "+hold.Detail, keptQuote), strings.Clone(hold.URL)})
	}
	e.MoreFindings, e.MoreHolds = findings.More, holds.More
	return e
}

// quotesOf gives the deciding reason, and the marker for the head or else for the last commit that was reviewed.
func quotesOf(reviewer schema.ReviewerResult) []quotation {
	var quotes []quotation
	quoted := func(text string) string { return render.Quoted(render.Clip(text, keptQuote)) }
	if len(reviewer.Reasons) > 0 {
		reason := decidingReason(reviewer)
		text := render.Clip(reason.Detail, keptQuote)
		if reason.Quote != "" {
			text += ": " + quoted(reason.Quote)
		}
		quotes = append(quotes, quotation{string(reason.Cause), text, strings.Clone(reason.URL)})
	}
	label, marker := "marker", reviewer.Marker
	switch {
	case marker == nil:
		label, marker = "earlier marker", reviewer.LastReviewed
	case marker.CarriedOver:
		label = "marker, carried over"
	}
	if marker != nil {
		quotes = append(quotes, quotation{label, quoted(marker.Quote) + render.Prefixed(" on ", render.ShortSHA(marker.Commit)), strings.Clone(marker.URL)})
	}
	return quotes
}
