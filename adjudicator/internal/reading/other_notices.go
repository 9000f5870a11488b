package reading

import (
	"regexp"
	"slices"

	"adjudicate/adjudicator/internal/description"
	"adjudicate/adjudicator/internal/markup"
	"adjudicate/adjudicator/internal/timeline"
	"adjudicate/schema"
)

var (
	commonNotices = []description.Message{
		{Means: description.Meaning(schema.CauseRefused), Line: description.Line{
			At: description.Anywhere, Says: description.List{"quota", "rate limit", "rate-limit", "limit reached", "usage limit", "unable to review"},
		}},
		{Means: description.Meaning(schema.CauseErrored), Line: description.Line{
			At: description.Anywhere, Says: description.List{"review failed", "review unavailable"},
		}},
	}
	progress = regexp.MustCompile(`^\D{0,60}(\d+) ?/ ?(\d+) (?:changed )?files?\b`)
)

// readCommonNotices knows the few phrases with which any bot declines or reports progress.
// A post that comes with findings is a review, whatever it speaks of, so those are read first.
func (r *Reader) readCommonNotices(e *Evidence) {
	r.readRefusals(e)
	for _, post := range slices.Concat(e.Messages(), e.Checks) {
		if len(post.Threads) > 0 || len(r.FindingsOf(post)) > 0 {
			continue
		}
		opening := textOf(post, firstParagraph(post))
		for i := range commonNotices {
			r.Record(r.match(commonNotices[i:i+1], opening))
		}
	}
	r.readProgress(e.Messages())
}

// readProgress looks at the latest message alone.
func (r *Reader) readProgress(messages []*timeline.Post) {
	var latest *timeline.Post
	for _, post := range messages {
		if !post.IsEmpty() && (latest == nil || !post.WrittenAt.Before(latest.WrittenAt)) {
			latest = post
		}
	}
	if latest == nil {
		return
	}
	for _, part := range firstParagraph(latest) {
		if match := progress.FindStringSubmatch(part.Words()); match != nil {
			done, _ := LeadingNumber(match[1])
			if total, _ := LeadingNumber(match[2]); done < total {
				r.Notice(schema.CauseRunning, latest, markup.Quote(part))
			}
			return
		}
	}
}

// firstParagraph includes the headings above it, and a check's title.
func firstParagraph(post *timeline.Post) markup.Parts {
	opening := post.Parts().Opening(12)
	for i := 1; i < len(opening); i++ {
		isTitle := opening[i-1].IsHeading() || i == 1 && post.Kind == timeline.Check && post.Run.Title != ""
		if !isTitle && (opening[i].AfterGap || opening[i].IsHeading() || opening[i].Kind == markup.Summary) {
			return opening[:i]
		}
	}
	return opening
}
