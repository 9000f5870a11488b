// Package coderabbit reads CodeRabbit's reviews and its summary comment: their blocks, sections and findings.
package coderabbit

import (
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

	summaries []*timeline.Post
	finished  []finishedRun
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
	readGaps(r, e)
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
