// Package kilo reads the tables of findings in Kilo's summary comment, and joins their rows to its threads.
package kilo

import (
	"slices"
	"strings"

	"adjudicate/adjudicator/internal/markup"
	"adjudicate/adjudicator/internal/reading"
	"adjudicate/adjudicator/internal/timeline"
	"adjudicate/schema"
)

// Hooks is the code that goes with bot.yaml.
var Hooks = reading.Hooks{Read: read, Current: beforeHistory}

func beforeHistory(bot *reading.Bot, post *timeline.Post) markup.Parts {
	return post.Parts().Until(func(part markup.Part) bool { return bot.IsPiece("history", part) })
}

func read(r *reading.Reader, e *reading.Evidence) {
	// Of two threads at one place, a row of the latest summary stands for the newer.
	var threads []*reading.Finding
	for _, thread := range e.Threads {
		threads = append(threads, r.ReadThread(thread, ""))
	}
	for _, f := range slices.Backward(threads) {
		r.File(f, reading.PlaceName(f.Path, f.Line))
	}
	for _, post := range slices.Concat(e.Messages(), e.Checks) {
		parts := beforeHistory(r.Bot, post)
		if post.Kind != timeline.Check {
			readTables(r, post, parts)
		}
		r.Record(r.MatchIn(post, parts))
	}
}

const (
	issues       = "Issue Details"
	observations = "Other Observations"
)

func readTables(r *reading.Reader, post *timeline.Post, parts markup.Parts) {
	r.StartList()
	section, severity := "", schema.Severity("")
	for _, part := range parts {
		if cells := part.Cells(); len(cells) >= 3 && section != "" {
			readRow(r, &reading.Finding{Post: post, Severity: severity, Place: section, Text: part.Text}, cells)
		}
		if !part.IsTitle() {
			continue
		}
		switch form, rated := r.Piece("title", post, part).Form, r.Severity(markup.Parts{part}); {
		case form == "issues":
			section, severity = issues, ""
		case form == "observations":
			section, severity = observations, ""
		case rated != "" && section != observations:
			section, severity = issues, rated
		case part.Kind == markup.Summary:
			section = ""
		}
	}
}

// readRow reads the cells file, line and issue. The head of a table, and a row that says that there is nothing, are no findings.
func readRow(r *reading.Reader, f *reading.Finding, cells []string) {
	file, issue := markup.Plain(cells[0]), markup.Plain(cells[len(cells)-1])
	isEmpty := strings.EqualFold(issue, "n/a") || f.Place == observations && strings.EqualFold(file, "n/a")
	if isEmpty || strings.EqualFold(file, "file") || strings.Trim(issue, "-: ") == "" {
		return
	}
	f.Path, f.Title = file, issue
	f.Line, _ = reading.LeadingNumber(strings.TrimPrefix(markup.Plain(cells[1]), "L"))
	r.States(f.Post, f.Text)
	f.Text = cells[len(cells)-1] // the line moves with the code
	names := []string{reading.TitleKey(f.Path, f.Title)}
	if f.Place == issues {
		names = append(names, reading.PlaceName(f.Path, f.Line))
	}
	r.AddEntry(f, names...)
}
