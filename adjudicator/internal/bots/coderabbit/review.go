package coderabbit

import (
	"regexp"
	"strings"

	"adjudicate/adjudicator/internal/description"
	"adjudicate/adjudicator/internal/markup"
	"adjudicate/adjudicator/internal/reading"
	"adjudicate/adjudicator/internal/timeline"
)

var (
	batchTag       = regexp.MustCompile(`\bbatch=(\d+)/(\d+)`)
	publicationTag = regexp.MustCompile(`\bpublication=\S+`)
)

const actionableComments = "actionable comments"

// publishedRun is one run, which CodeRabbit may have spread over several reviews.
type publishedRun struct {
	actionable reading.Count
	batches    map[string]bool
	batchCount int
}

func readReviews(r *reader, e *reading.Evidence) {
	var runs []*publishedRun
	published, joined := map[string]*publishedRun{}, e.ThreadsNameTheirReviews()
	for _, review := range e.Reviews {
		if review.IsEmpty() && len(review.Threads) == 0 { // an approval can come between two batches
			continue
		}
		trailer, _ := review.Parts().Hidden("coderabbit-review-publication")
		publication := publicationTag.FindString(trailer)
		continued := review.Parts().First().Opens("review continued from previous batch")

		run := published[publication]
		if run == nil && continued && len(runs) > 0 {
			run = runs[len(runs)-1]
		}
		if run == nil {
			run = &publishedRun{actionable: reading.Count{Post: review, Name: actionableComments, Among: description.AmongReview}, batches: map[string]bool{}}
			runs = append(runs, run)
		} else if joined {
			run.actionable.Found += len(review.Threads)
		}
		if publication != "" {
			published[publication] = run
		}
		if batch := batchTag.FindStringSubmatch(trailer); batch != nil {
			run.batches[batch[1]] = true
			run.batchCount, _ = reading.LeadingNumber(batch[2])
		}
		readReview(r, review, run, continued)
	}
	checkRuns(r, runs)
}

func checkRuns(r *reader, runs []*publishedRun) {
	for _, run := range runs {
		if run.actionable.Declared > 0 {
			r.Declare(run.actionable)
		}
		r.Declare(reading.Count{Post: run.actionable.Post, Name: "parts of the review", Quote: "The review was published in several parts.", Declared: run.batchCount, Found: len(run.batches)})
	}
	r.CheckCountsOfReviews()
}

func readReview(r *reader, review *timeline.Post, run *publishedRun, continued bool) {
	parts := review.Parts()
	var findingsTitle *markup.Part
	for _, section := range findSections(parts) {
		section.read(r, review, "")
		if strings.Contains(section.name, "failed to post") {
			run.actionable.Found += len(section.entries)
		}
		if findingsTitle == nil && (section.known || len(section.entries) > 0) {
			findingsTitle = &section.title
		}
	}
	read, marked := rangeIn(parts), len(r.Markers)
	commit := read.end
	readCoverage(r, review, parts, commit)

	actionable, trailer := r.Piece("actionable", review, parts...), r.Piece("trailer", review, parts...)
	if count := actionable.Count(actionableComments); count.Declared > run.actionable.Declared {
		run.actionable.Declared, run.actionable.Quote = count.Declared, count.Quote
	}
	switch {
	case continued:
		r.Know(review)
	case actionable.Finished():
		r.Mark(review, actionable.Line, commit)
	case findingsTitle != nil:
		r.Mark(review, *findingsTitle, commit)
	case declines(r, review):
	case trailer.Finished():
		r.Mark(review, trailer.Line, commit)
	case len(review.Threads) > 0:
		r.MarkThreads(review, commit)
	}
	if len(r.Markers) > marked {
		r.finished = append(r.finished, finishedRun{read, review})
	}
}

func declines(r *reader, review *timeline.Post) bool {
	before := len(r.Notices)
	notices, _ := cutNotices(r.Bot, review.Parts())
	for _, notice := range notices {
		notice.read(r, review)
	}
	return len(r.Notices) > before
}
