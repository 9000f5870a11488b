// Package greptile reads the lists and tallies of Greptile, and the commit in its summary's footer.
package greptile

import (
	"regexp"
	"slices"
	"strings"
	"time"

	"adjudicate/adjudicator/internal/description"
	"adjudicate/adjudicator/internal/markup"
	"adjudicate/adjudicator/internal/reading"
	"adjudicate/adjudicator/internal/timeline"
	"adjudicate/schema"
)

// Hooks is the code that goes with bot.yaml.
var Hooks = reading.Hooks{Read: read}

var (
	filesReviewed = regexp.MustCompile(`(?:^|pull request\. )(\d+) files? reviewed`)
	commentsAdded = regexp.MustCompile(`reviewed, (\d+) comments?`)
)

func read(r *reading.Reader, e *reading.Evidence) {
	for _, thread := range e.Threads {
		title := titleIn(thread.Parts().First().Text)
		r.ReadThread(thread, title, reading.ThreadKey(thread), reading.NameOf("title", reading.Gist(title)))
	}
	messages := e.Messages()
	if e.Description != nil {
		messages = append(messages, e.Description)
	}
	outside, outsideOnHead := map[*timeline.Post]int{}, 0
	for _, post := range messages {
		outside[post] = readOutside(r, post)
		if post.Commit == e.Head || post.Commit == "" && !post.WrittenAt.Before(e.HeadPushedAt) {
			outsideOnHead += outside[post]
		}
	}
	for _, post := range messages {
		readFindings(r, post)
		readMessage(r, post, outside[post] > 0)
	}
	if e.HasAllThreads && len(r.Findings) == 0 {
		for _, marker := range r.Markers {
			if marker.Post.Kind != timeline.Check {
				readLoneScore(r, marker)
			}
		}
	}
	for _, count := range reviewCounts(messages, outside) {
		r.Declare(count)
	}
	r.CheckCountsOfReviews()
	for _, check := range e.Checks {
		readCheck(r, check, outsideOnHead)
	}
}

// findTally finds the line "8 files reviewed, 2 comments", which may follow a summary or a list.
func findTally(post *timeline.Post) (line markup.Part, files int) {
	for _, part := range post.Parts().TopLevel() {
		if !strings.Contains(part.Text, " reviewed") {
			continue
		}
		if n, ok := reading.NumberIn(filesReviewed, part.Words()); ok {
			line, files = part, n
		}
	}
	return line, files
}

// reviewCounts lists what its reviews declare, each with the threadless entries of its run.
// A comment is of the run nearest in time, and of every further one up to its last edit.
func reviewCounts(messages []*timeline.Post, outside map[*timeline.Post]int) []reading.Count {
	var counts []reading.Count
	for _, post := range messages {
		tally, _ := findTally(post)
		if declared, ok := reading.NumberIn(commentsAdded, tally.Words()); ok && post.Kind == timeline.Review {
			counts = append(counts, reading.Count{Post: post, Name: "comments", Quote: markup.Quote(tally), Declared: declared, Found: outside[post], Among: description.AmongReview})
		}
	}
	nearest := func(at time.Time) int {
		i, _ := slices.BinarySearchFunc(counts, at, func(c reading.Count, at time.Time) int { return c.Post.PostedAt.Compare(at) })
		if i == len(counts) || i > 0 && at.Sub(counts[i-1].Post.PostedAt) <= counts[i].Post.PostedAt.Sub(at) {
			return i - 1
		}
		return i
	}
	changes := make([]int, len(counts)+1)
	for _, post := range messages {
		if post.Kind != timeline.Review && len(counts) > 0 {
			changes[nearest(post.PostedAt)] += outside[post]
			changes[nearest(post.WrittenAt)+1] -= outside[post]
		}
	}
	standing := 0
	for i := range counts {
		standing += changes[i]
		counts[i].Found += standing
	}
	return counts
}

func readMessage(r *reading.Reader, post *timeline.Post, listsFindings bool) {
	const longestNotice = 4 // lines
	parts := r.CurrentParts(post)
	m := r.MatchIn(post, parts)
	tally, files := findTally(post)
	switch {
	case m.Means.IsNotice():
		r.Record(m)
	case m.Finished(), slices.ContainsFunc(parts, isFooter):
		markSummary(r, post, parts)
	case post.Kind == timeline.Review && files > 0:
		r.Mark(post, tally, "")
	case post.Kind == timeline.Review && post.IsEmpty() && len(post.Threads) > 0:
		r.MarkThreads(post, "")
	case listsFindings:
		r.Know(post)
	case len(parts.Opening(longestNotice+1)) <= longestNotice:
		r.Record(r.Piece("short message", post, parts...))
	}
}

func isFooter(part markup.Part) bool {
	return !part.Quoted && strings.Contains(part.Text, "ast reviewed commit") && (part.Opens("reviews (") || part.Opens("last reviewed commit"))
}

// A link's text is the commit's subject, which the author writes. Only its target is read.
var commitTarget = regexp.MustCompile(`(?:\]\(|href=["'])[^\s()"']*/commits?/[0-9a-fA-F]{7,40}\b`)

func markSummary(r *reading.Reader, post *timeline.Post, parts markup.Parts) {
	for _, footer := range slices.Backward(parts) {
		if !isFooter(footer) {
			continue
		}
		_, rest, _ := strings.Cut(footer.RestOfLine(), "ast reviewed commit")
		rest = strings.TrimLeft(rest, ":* ")
		if strings.HasPrefix(rest, "[") || strings.HasPrefix(rest, "<a ") {
			r.Mark(post, footer, reading.LinkedCommit(strings.Join(commitTarget.FindAllString(rest, -1), " ")))
		} else if strings.HasPrefix(rest, "https://") {
			r.Mark(post, footer, reading.LinkedCommit(rest))
		} else {
			r.Mark(post, footer, reading.CommitAfter(footer, "last reviewed commit"))
		}
		return
	}
	r.Mark(post, parts.First(), "")
}

func readCheck(r *reading.Reader, check *timeline.Post, outside int) {
	tally, files := findTally(check)
	said, reviewed := check.Parts().Find("greptile has reviewed the pull request")
	if !reviewed || files == 0 {
		r.Record(r.Match(check))
		return
	}
	if check.Run.Conclusion == schema.ConclusionSuccess {
		r.AddMarker(reading.Marker{Post: check, Quote: markup.Quote(slices.Compact(markup.Parts{said, tally})...)})
	}
	declared, _ := reading.NumberIn(commentsAdded, tally.Words())
	r.Declare(reading.Count{Post: check, Name: "comments added", Quote: markup.Quote(tally), Declared: declared, Found: outside, Among: description.AmongHead})
}
