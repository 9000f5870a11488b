package reading

import (
	"regexp"
	"slices"
	"strings"

	"adjudicate/adjudicator/internal/markup"
	"adjudicate/adjudicator/internal/timeline"
	"adjudicate/schema"
)

var (
	refusals = []string{"unable to review", "rate limited", "rate-limited"}
	// A change may be about a quota or a limit, so those nouns refuse only together with a word for running out.
	limits     = []string{"quota", "limit"}
	runningOut = []string{"exceeded", "reached", "exhausted", "hit", "used up", "out of", "try again", "skipping"}
	failures   = []string{"review failed", "review unavailable"}

	progress = regexp.MustCompile(`^\D{0,60}(\d+) ?/ ?(\d+) (?:changed )?files?\b`)
)

// readCommonNotices guesses from a few phrases that a bot declines or reports progress.
// A post that comes with findings is a review, whatever it speaks of, so those are read first.
func (r *Reader) readCommonNotices(e *Evidence) {
	r.readRefusals(e)
	for _, post := range e.MessagesAndChecks() {
		if len(post.Threads) > 0 || len(r.FindingsOf(post)) > 0 {
			continue
		}
		opening := firstParagraph(post)
		refusal := linesSaying(opening, refusals)
		if len(refusal) == 0 && len(linesSaying(opening, runningOut)) > 0 {
			refusal = linesSaying(opening, limits)
		}
		r.guess(schema.CauseRefused, post, refusal)
		r.guess(schema.CauseErrored, post, linesSaying(opening, failures))
	}
	r.readProgress(e.Messages())
}

func linesSaying(parts markup.Parts, phrases []string) markup.Parts {
	return slices.DeleteFunc(slices.Clone(parts), func(part markup.Part) bool { return said(phrases, part.Words()) < 0 })
}

func (r *Reader) guess(cause schema.Cause, post *timeline.Post, lines markup.Parts) {
	if len(lines) > 0 {
		r.AddNotice(Notice{Cause: cause, Post: post, Quote: markup.Quote(lines[0]), Guessed: true})
	}
}

// readProgress looks at the latest message alone: at its headings, and the first line below them that is its own prose.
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
	for _, part := range ownLines(latest.Parts()).Opening(12) {
		if match := progress.FindStringSubmatch(part.Words()); match != nil {
			done, _ := LeadingNumber(match[1])
			if total, _ := LeadingNumber(match[2]); done < total {
				r.Notice(schema.CauseRunning, latest, markup.Quote(part))
			}
			return
		}
		if !part.IsHeading() {
			return
		}
	}
}

// ownLines leaves out lists and quotes. A callout is written as a quote, and is none.
func ownLines(parts markup.Parts) markup.Parts {
	inCallout, inList := false, false
	return slices.DeleteFunc(slices.Clone(parts), func(part markup.Part) bool {
		_, isItem := part.Item()
		inCallout = part.Quoted && (inCallout || strings.HasPrefix(part.Text, "[!") && !strings.HasPrefix(part.Text, "[!["))
		inList = isItem || inList && part.Indent >= 2
		return inList || part.Quoted && !inCallout
	})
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
