// Package gitar ties Gitar's dashboard, which names no commit, to its check, and joins the entries in it to its threads.
package gitar

import (
	"regexp"
	"slices"

	"adjudicate/adjudicator/internal/description"
	"adjudicate/adjudicator/internal/markup"
	"adjudicate/adjudicator/internal/reading"
	"adjudicate/adjudicator/internal/timeline"
	"adjudicate/schema"
)

// Hooks is the code that goes with bot.yaml.
var Hooks = reading.Hooks{Read: read}

var (
	// entryLine is an emoji, a category in bold, and the title.
	entryLine = regexp.MustCompile(`^[^\w<]*(?:<b>|\*\*)([\w /-]+):(?:</b>|\*\*)\s*(.+)`)
	placeLine = regexp.MustCompile(`^[^\x00-\x7f]+ (\S+:\d+)`)
	tally     = regexp.MustCompile(`(\d+) resolved / (\d+) finding`)
)

// titleOf gives an entry's title without its emoji, and the name by which it is joined.
func titleOf(part markup.Part) (title, name string) {
	match := entryLine.FindStringSubmatch(part.Text)
	if match == nil {
		return "", ""
	}
	title = markup.Plain(match[2])
	return match[1] + ": " + title, reading.Gist(title)
}

// newestFirst is the name by which an open entry is joined. Of two threads with one title it stands for the newer, and a resolved one for the older.
func newestFirst(name string) string { return reading.NameOf("open", name) }

func read(r *reading.Reader, e *reading.Evidence) {
	var threads []*reading.Finding
	for _, thread := range e.Threads {
		opening := thread.Parts().First()
		title, name := titleOf(opening)
		f := r.ReadThread(thread, title, name)
		if name != "" && r.IsPiece("fixed", opening) {
			f.Settle(schema.FindingFixed, thread)
		}
		threads = append(threads, f)
	}
	for _, f := range slices.Backward(threads) {
		_, name := titleOf(f.Post.Parts().First())
		r.File(f, newestFirst(name))
	}
	for _, post := range e.Messages() {
		open := readEntries(r, post)
		m := r.Match(post)
		if m.Finished() && len(e.Checks) > 0 {
			markByCheck(r, e, m)
			m.Means = description.Present
		}
		earlier := len(r.Reservations)
		r.Record(m)
		// The resolved entries are of earlier rounds, so a verdict against the change cannot rest on them.
		for i := earlier; i < len(r.Reservations); i++ {
			r.Reservations[i].Findings = open
		}
	}
}

// markByCheck needs the check to pass. It may end before the dashboard is written, so only its start is compared.
func markByCheck(r *reading.Reader, e *reading.Evidence, m reading.Match) {
	for _, check := range e.Checks {
		run := check.Run
		if !run.Current || run.Conclusion != schema.ConclusionSuccess {
			continue
		}
		marker := reading.Marker{Post: m.Post, Quote: markup.Quote(m.Line), Proof: m.Line.Text}
		switch {
		case run.Started.IsZero(): // nothing ties the two
		case m.Post.WrittenAt.Before(run.Started):
			marker.Stale = "its dashboard was last written before its check on the head began"
		default:
			marker.Commit = check.Commit
		}
		r.AddMarker(marker)
	}
}

// readEntries returns the findings that the dashboard lists as open.
func readEntries(r *reading.Reader, post *timeline.Post) (open []*reading.Finding) {
	parts := post.Parts()
	top := slices.IndexFunc(parts, func(part markup.Part) bool { return r.IsPiece("list", part) })
	if top < 0 {
		return nil
	}
	r.StartList()
	list := parts.Under(top)
	for i, part := range list {
		title, name := titleOf(part)
		if part.Kind != markup.Summary || name == "" {
			continue
		}
		body := list.Folded(i)
		entry := &reading.Finding{Post: post, Title: title, Place: "dashboard", Text: list[i : i+1+len(body)].Source()}
		if place := placeLine.FindStringSubmatch(body.First().Plain()); place != nil {
			entry.Path, entry.Line = reading.SplitPlace(place[1])
		}
		if r.IsPiece("fixed", part) {
			f := r.AddEntry(entry, name)
			if !f.Post.PostedAt.After(post.WrittenAt) { // a later thread raises it again
				f.Settle(schema.FindingFixed, post)
			}
			continue
		}
		entry.Severity = r.Severity(markup.Parts{part})
		open = append(open, r.AddEntry(entry, newestFirst(name), name))
	}
	// The list of resolved entries may be cut short, so only the open ones are counted.
	if numbers := tally.FindStringSubmatch(parts[top].Words()); numbers != nil {
		resolved, _ := reading.LeadingNumber(numbers[1])
		all, _ := reading.LeadingNumber(numbers[2])
		r.Declare(reading.Count{Post: post, Name: "open findings", Quote: markup.Quote(parts[top]), Declared: all - resolved, Found: len(open)})
	}
	return open
}
