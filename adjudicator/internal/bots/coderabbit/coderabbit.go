// Package coderabbit reads CodeRabbit's reviews and its summary comment: their blocks, sections and findings.
package coderabbit

import (
	"regexp"
	"slices"
	"strings"

	"adjudicate/adjudicator/internal/markup"
	"adjudicate/adjudicator/internal/reading"
	"adjudicate/adjudicator/internal/timeline"
	"adjudicate/schema"
)

// Hooks is the code that goes with bot.yaml.
var Hooks = reading.Hooks{Read: read, Current: withoutNotices}

func withoutNotices(bot *reading.Bot, post *timeline.Post) markup.Parts {
	if isReply(post) {
		return nil
	}
	_, rest := cutNotices(bot, withoutWalkthrough(post.Parts()))
	return rest
}

type reader struct {
	*reading.Reader
	hashed map[*reading.Finding]bool // the findings that CodeRabbit has given an id of its own
}

func read(base *reading.Reader, e *reading.Evidence) {
	r := &reader{Reader: base, hashed: map[*reading.Finding]bool{}}
	for _, thread := range e.Threads {
		readThread(r, thread)
	}
	readReviews(r, e)
	for _, comment := range e.Comments {
		if isReply(comment) {
			readReply(r, comment)
		} else {
			readSummary(r, comment)
		}
	}
	for _, check := range e.Checks {
		readCheck(r, check)
	}
}

var commitRange = regexp.MustCompile(`between ([0-9a-f]{7,40}) and ([0-9a-f]{7,40})\b`)

// rangeIn finds the last line that gives the commits reviewed, and the commit that they end at.
func rangeIn(parts markup.Parts) (markup.Part, string) {
	for _, part := range slices.Backward(parts) {
		if !part.Visible() || !strings.Contains(part.Text, "etween ") {
			continue
		}
		known := part.Opens("reviewing files that changed") || part.Opens("files that changed from the base")
		if !known && !part.Opens("between ") {
			continue
		}
		if match := commitRange.FindStringSubmatch(part.Words()); match != nil {
			return part, match[2]
		}
		if known {
			return part, reading.UnreadableCommit
		}
	}
	return markup.Part{}, ""
}

// readCoverage reads the lists of files that a run meant to review, and did not.
func readCoverage(r *reader, post *timeline.Post, parts markup.Parts, commit string) {
	for _, part := range parts {
		if !part.Opens("files not reviewed due to moderation") && !part.Opens("files not fully reviewed") || !part.IsTitle() {
			continue
		}
		if _, n, counted := reading.SplitCount(part.Words()); n > 0 || !counted {
			r.Reserve(schema.CausePartial, post, markup.Quote(part), commit)
			return
		}
	}
}
