package reading

import (
	"regexp"
	"strings"

	"adjudicate/adjudicator/internal/markup"
	"adjudicate/adjudicator/internal/timeline"
)

var (
	rabbitActionable  = regexp.MustCompile(`^actionable comments posted: ?(\d+)`)
	rabbitBatch       = regexp.MustCompile(`\bbatch=(\d+)/(\d+)`)
	rabbitPublication = regexp.MustCompile(`\bpublication=\S+`)
)

// rabbitRun is one run, which CodeRabbit may have spread over several reviews.
type rabbitRun struct {
	actionable count
	batches    map[string]bool
	batchCount int
}

func readRabbitReviews(r *Reading, e *Evidence) {
	var runs []*rabbitRun
	published, joined := map[string]*rabbitRun{}, e.threadsNameTheirReviews()
	for _, review := range e.Reviews {
		if review.IsEmpty() && len(review.Threads) == 0 { // an approval can come between two batches
			continue
		}
		trailer, _ := review.Parts().Hidden("coderabbit-review-publication")
		publication := rabbitPublication.FindString(trailer)
		continued := review.Parts().First().Opens("review continued from previous batch")

		run := published[publication]
		if run == nil && continued && len(runs) > 0 {
			run = runs[len(runs)-1]
		}
		if run == nil {
			run = &rabbitRun{actionable: count{post: review, what: "actionable comments"}, batches: map[string]bool{}}
			runs = append(runs, run)
		} else if joined {
			run.actionable.found += len(review.Threads)
		}
		if publication != "" {
			published[publication] = run
		}
		if batch := rabbitBatch.FindStringSubmatch(trailer); batch != nil {
			run.batches[batch[1]] = true
			run.batchCount, _ = leadingNumber(batch[2])
		}
		readRabbitReview(r, review, run, continued)
	}
	checkRabbitRuns(r, e, runs)
}

func checkRabbitRuns(r *Reading, e *Evidence, runs []*rabbitRun) {
	var counts []count
	for _, run := range runs {
		if run.actionable.declared > 0 {
			counts = append(counts, run.actionable)
		}
		r.check(count{run.actionable.post, "parts of the review", "The review was published in several parts.", run.batchCount, len(run.batches)})
	}
	r.checkThreads(e, counts)
}

func readRabbitReview(r *Reading, review *timeline.Post, run *rabbitRun, continued bool) {
	parts := review.Parts()
	var findingsTitle *markup.Part
	for _, section := range rabbitSections(parts) {
		section.read(r, review, "")
		if strings.Contains(section.name, "failed to post") {
			run.actionable.found += len(section.entries)
		}
		if findingsTitle == nil && (section.known || len(section.entries) > 0) {
			findingsTitle = &section.title
		}
	}
	_, commit := rangeIn(parts)
	readRabbitCoverage(r, review, parts, commit)

	actionable, declares := ownLine(parts, "actionable comments posted:")
	if n, _ := numberIn(rabbitActionable, actionable.Words()); n > run.actionable.declared {
		run.actionable.declared, run.actionable.quote = n, markup.Quote(actionable)
	}
	trailer := parts.IndexHidden("This is an auto-generated comment by CodeRabbit for review status")
	switch {
	case continued:
		r.know(review)
	case declares:
		r.mark(review, actionable, commit)
	case findingsTitle != nil:
		r.mark(review, *findingsTitle, commit)
	case rabbitDeclines(r, review):
	case trailer >= 0:
		r.mark(review, parts[trailer], commit)
	case len(review.Threads) > 0:
		r.markThreads(review, commit)
	}
}

func rabbitDeclines(r *Reading, review *timeline.Post) bool {
	before := len(r.Notices)
	notices, _ := cutRabbitNotices(review.Parts())
	for _, notice := range notices {
		notice.read(r, review)
	}
	return len(r.Notices) > before
}
