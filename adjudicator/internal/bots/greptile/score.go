package greptile

import (
	"regexp"
	"slices"

	"adjudicate/adjudicator/internal/markup"
	"adjudicate/adjudicator/internal/reading"
	"adjudicate/schema"
)

var (
	scoreTitle = regexp.MustCompile(`^confidence score:? ?([0-5])(?:\.\d)? ?/ ?5\b`)
	// A tag such as "[Medium impact]" rates the change, and opens a line that retells it.
	changeTag = regexp.MustCompile(`^[a-z]+ (?:risk|impact)\]`)
)

// The scores up to which Greptile says not to merge, and still has a concern.
const (
	againstMerging = 2
	withConcern    = 4
)

// readLoneScore reads the confidence score of a summary, for a pull request on which Greptile has no
// finding. Beside findings a score is no verdict, but without any its explanation may be the only one.
func readLoneScore(r *reading.Reader, summary reading.Marker) {
	post := summary.Post
	score, title, explanation := scoreIn(r.CurrentParts(post))
	switch {
	case score <= againstMerging:
		r.Reserve(schema.CauseNegativeVerdict, post, markup.Quote(slices.Concat(markup.Parts{title}, explanation)...), summary.Commit)
	case score <= withConcern && len(explanation) > 0:
		r.Add(&reading.Finding{
			Post: post, Severity: schema.SeverityMinor, Title: markup.Plain(explanation[0].WithoutBullet()),
			Place: "Confidence Score", Text: explanation.Source(), Commit: summary.Commit,
		})
	}
}

// scoreIn gives the full score where there is none.
func scoreIn(parts markup.Parts) (score int, title markup.Part, explanation markup.Parts) {
	for i, part := range parts {
		if !part.Opens("confidence score") || part.Quoted {
			continue
		}
		if score, ok := reading.NumberIn(scoreTitle, part.Words()); ok {
			return score, part, paragraphUnder(parts[i+1:])
		}
	}
	const hidden = "greptile_confidence_score:"
	if at := parts.IndexHidden(hidden); at >= 0 {
		text, _ := parts.Hidden(hidden)
		if score, ok := reading.LeadingNumber(text); ok {
			return score, parts[at], nil
		}
	}
	return withConcern + 1, markup.Part{}, nil
}

func paragraphUnder(rest markup.Parts) markup.Parts {
	rest = rest.Until(func(part markup.Part) bool { return part.Kind != markup.Prose || part.IsHeading() || isFooter(part) })
	start := slices.IndexFunc(rest, func(part markup.Part) bool { return part.Words() != "" && !changeTag.MatchString(part.Words()) })
	if start < 0 {
		start = slices.IndexFunc(rest, func(part markup.Part) bool { return part.Words() != "" })
	}
	if start < 0 {
		return nil
	}
	return rest[start : start+1+len(rest[start+1:].Until(func(part markup.Part) bool { return part.AfterGap }))]
}
