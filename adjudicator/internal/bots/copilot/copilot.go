// Package copilot reads the layouts of Copilot's review: its verdict, its coverage and its lists of findings.
package copilot

import (
	"regexp"
	"slices"
	"strings"

	"adjudicate/adjudicator/internal/description"
	"adjudicate/adjudicator/internal/markup"
	"adjudicate/adjudicator/internal/reading"
	"adjudicate/adjudicator/internal/timeline"
	"adjudicate/schema"
)

// Hooks is the code that goes with bot.yaml.
var Hooks = reading.Hooks{Read: read}

func read(r *reading.Reader, e *reading.Evidence) {
	for _, thread := range e.Threads {
		r.ReadThread(thread, "")
	}
	lists := listReader{Reader: r, rated: map[*reading.Finding]bool{}, titles: map[*reading.Finding]string{}}
	for _, review := range e.Reviews {
		if refusal := findRefusal(r, review); refusal.Fits() {
			r.Record(refusal)
			continue
		}
		lists.read(review)
		lists.readFolded(review)
		readVerdict(r, review)
		readCoverage(r, review)
	}
	// Its approval is a marker by itself, so it outlasts the loss of the text.
	for _, review := range e.Reviews {
		if review.State == schema.ReviewApproved && review.Doubt == timeline.Lost {
			r.MarkApproval(review)
		}
	}
}

// openingLine is the first line of a review below its callouts and the headings of its layout.
func openingLine(r *reading.Reader, parts markup.Parts) markup.Part {
	inCallout := false
	for _, part := range parts.Opening(8) {
		inCallout = r.IsPiece("degraded", part) || inCallout && part.Quoted
		if !inCallout && !isLayoutHeading(part) {
			return part
		}
	}
	return markup.Part{}
}

func isLayoutHeading(part markup.Part) bool {
	return part.IsHeading() && slices.ContainsFunc([]string{"pull request overview", "copilot review overview", "reviewed changes"}, part.Opens)
}

func findRefusal(r *reading.Reader, review *timeline.Post) reading.Match {
	parts := review.Parts()
	m := r.Piece("first line", review, openingLine(r, parts))
	// Under a heading, the same words may begin the overview of a change that deals with them.
	if m.Fits() && parts.First().IsHeading() && (len(review.Threads) > 0 || slices.ContainsFunc(parts, isCoverageSentence)) {
		return reading.Match{}
	}
	return m
}

func readVerdict(r *reading.Reader, review *timeline.Post) {
	parts := review.Parts()
	r.RecordPieces("degraded", review, parts)
	classic := slices.IndexFunc(parts, isCoverageSentence)
	if classic < 0 {
		classic = slices.IndexFunc(parts, func(part markup.Part) bool { return part.IsHeading() && part.Opens("pull request overview") })
	}
	if at := verdictHeading(parts); at >= 0 {
		block := parts[at:].Until(isOpen)
		if verdict := r.Piece("verdict", review, block...); verdict.Fits() {
			r.Record(verdict)
			return
		}
		// The classic overview can have headings of its own, but never opens with one of this level.
		if classic < 0 || parts.Hides("ccr-overview-v2") || !slices.ContainsFunc(parts[:at], isClassicLine) {
			r.Notice(schema.CauseUnrecognized, review, markup.Quote(block.Opening(2)...))
			return
		}
	}
	if classic >= 0 {
		r.Mark(review, parts[classic], "")
	} else if review.State == schema.ReviewApproved {
		r.MarkApproval(review)
	}
}

func isClassicLine(part markup.Part) bool {
	return isCoverageSentence(part) || part.IsHeading() && !part.Quoted && !part.Opens("copilot review overview")
}

func isOpen(part markup.Part) bool { return part.Kind == markup.Open }

// verdictHeading finds the first third-level heading, which the later layouts give the verdict.
func verdictHeading(parts markup.Parts) int {
	for i, part := range parts.TopLevel() {
		if strings.HasPrefix(part.Text, "### ") && part.Kind == markup.Prose && !part.Quoted && !isLayoutHeading(part) {
			return i
		}
	}
	return -1
}

var (
	coverageSentence  = regexp.MustCompile(`^(?:copilot reviewed |files reviewed: )(\d+)(?: out of | of | ?/ ?)(\d+)`)
	commentsGenerated = regexp.MustCompile(`(?:^comments generated:| and generated) (\d+)`)
)

func isCoverageSentence(part markup.Part) bool {
	return !part.Quoted && part.Opens("copilot reviewed ") && coverageSentence.MatchString(part.Words())
}

// readCoverage reads what the review left out, and its count of inline comments.
func readCoverage(r *reading.Reader, review *timeline.Post) {
	partial, declared := false, false
	for _, part := range review.Parts() {
		if !slices.ContainsFunc([]string{"copilot reviewed ", "files reviewed:", "comments generated:", "files not reviewed"}, part.Opens) {
			continue
		}
		words := part.Words()
		name, left, counted := reading.SplitCount(strings.TrimSuffix(words, ":"))
		leavesOut := name == "files not reviewed" && (left > 0 || !counted)
		if match := coverageSentence.FindStringSubmatch(words); match != nil {
			read, _ := reading.LeadingNumber(match[1])
			changed, _ := reading.LeadingNumber(match[2])
			leavesOut = read < changed
		}
		if leavesOut && !partial {
			r.Reserve(schema.CausePartial, review, markup.Quote(part), "")
			partial = true
		}
		if n, ok := reading.NumberIn(commentsGenerated, words); ok && !declared {
			r.Declare(reading.Count{Post: review, Name: "comments generated", Quote: markup.Quote(part), Declared: n, Among: description.AmongReview})
			declared = true
		}
	}
}
