// Package cubic reads the findings in the prompt block of cubic's review, and joins them to its threads.
package cubic

import (
	"slices"
	"strings"
	"time"

	"adjudicate/adjudicator/internal/markup"
	"adjudicate/adjudicator/internal/reading"
	"adjudicate/adjudicator/internal/timeline"
	"adjudicate/schema"
)

// Hooks is the code that goes with bot.yaml.
var Hooks = reading.Hooks{Read: read}

func read(r *reading.Reader, e *reading.Evidence) {
	for _, thread := range e.Threads {
		at, title := thread.Thread, thread.Parts().First().Plain()
		r.ReadThread(thread, title, joinNames(reading.ReviewID(thread), at.Path, at.Line, title)...)
	}
	for _, post := range e.MessagesAndChecks() {
		m := r.Match(post)
		if m.Finished() {
			readReview(r, e, &m)
		}
		r.Record(m)
	}
}

// joinNames put the words before the place, since a thread's line moves with later pushes.
func joinNames(review, path string, line int, title string) []string {
	at, words := reading.PlaceName(path, line), reading.NameOf("title", path, reading.Gist(title))
	return []string{reading.NameOf(review, at, words), reading.NameOf(review, words), words, reading.NameOf(review, at), at}
}

// readReview reads the findings of a review, and adds them to its counts.
func readReview(r *reading.Reader, e *reading.Evidence, m *reading.Match) {
	review, existing, issues := m.Post, m.Count("existing issues"), m.Count("issues")
	threadless := len(r.Findings) - len(e.Threads)
	existing.Found = threadsBefore(e, review) + threadless
	fresh, repeated := readViolations(r, review)
	// An entry for an issue that it counts as existing cannot stand for a new one too.
	issues.Found = fresh + max(repeated-existing.Declared, 0)
	if m.Line.Opens("all reported issues") {
		for _, f := range r.FindingsOf(review) {
			f.Settle(schema.FindingFixed, review)
		}
	}
}

// threadsBefore counts the threads of earlier rounds. A review's own may be a little older than it is.
func threadsBefore(e *reading.Evidence, review *timeline.Post) int {
	before := func(threads []*timeline.Post) int {
		n, _ := slices.BinarySearchFunc(threads, review.PostedAt, func(thread *timeline.Post, at time.Time) int { return thread.PostedAt.Compare(at) })
		return n
	}
	return before(e.Threads) - before(review.Threads)
}

// readViolations reads the prompt block, which is fenced. Of the entries that are no thread
// of this review, it counts the new ones and those that repeat an earlier round.
func readViolations(r *reading.Reader, review *timeline.Post) (fresh, repeated int) {
	r.StartList()
	for _, violation := range strings.Split(review.Body, "<violation ")[1:] {
		_, rest, _ := strings.Cut(violation, `location="`)
		location, rest, _ := strings.Cut(rest, `"`)
		_, text, ok := strings.Cut(rest, ">")
		if !ok {
			continue
		}
		text, _, _ = strings.Cut(text, "</violation>")
		text = strings.TrimSpace(text)
		opening, _, _ := strings.Cut(text, "\n")
		entry := &reading.Finding{Post: review, Severity: reading.Label(opening), Title: markup.Plain(opening), Place: "Prompt for AI agents", Text: text}
		entry.Path, entry.Line = reading.SplitPlace(location)
		f := r.AddEntry(entry, joinNames(review.ID, entry.Path, entry.Line, entry.Title)...)
		if f == entry {
			fresh++
		} else if f.Post.Review != review {
			repeated++
		}
	}
	return fresh, repeated
}
