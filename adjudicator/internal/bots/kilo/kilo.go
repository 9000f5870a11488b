// Package kilo reads the tables of findings in Kilo's summary comment, and joins their rows to its threads.
package kilo

import (
	"cmp"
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
	for _, post := range e.MessagesAndChecks() {
		parts := beforeHistory(r.Bot, post)
		if post.Kind != timeline.Check {
			readTables(r, post, parts)
			readOverview(r, post, parts)
		}
		r.Record(r.MatchIn(post, parts))
	}
}

const (
	issues       = "Issue Details"
	observations = "Other Observations"
)

// readOverview holds the counts of grave issues against those found, since a row under an unknown heading is only minor.
func readOverview(r *reading.Reader, post *timeline.Post, parts markup.Parts) {
	count := reading.Count{Post: post, Name: "critical issues and warnings"}
	var rows markup.Parts
	for _, part := range parts.TopLevel() {
		cells := part.Cells()
		if len(cells) != 2 || !r.Severity(markup.Parts{{Text: cells[0]}}).AtLeast(schema.SeverityMajor) {
			continue
		}
		n, _ := reading.LeadingNumber(markup.Plain(cells[1]))
		count.Declared, rows = count.Declared+n, append(rows, part)
	}
	if count.Declared > 0 {
		count.Quote, count.Found = markup.Quote(rows...), r.CountGrave()
		r.Declare(count)
	}
}

// table is the list that the rows of a summary stand in, while it is read from top to bottom.
type table struct {
	section  string
	severity schema.Severity // of the last heading
	columns  []string        // the words of its head
}

func readTables(r *reading.Reader, post *timeline.Post, parts markup.Parts) {
	r.StartList()
	var t table
	for i := 0; i < len(parts); i++ {
		part := parts[i]
		switch cells := part.Cells(); {
		case len(cells) > 0 && i+1 < len(parts) && isBelowHead(parts[i+1]):
			t.columns = strings.Split(strings.ToLower(markup.Plain(strings.Join(cells, "|"))), "|")
			i++
		case len(cells) >= 3 && t.section != "":
			t.readRow(r, post, part, cells)
		case part.IsTitle() && r.Piece("title", post, part).Form == "settled":
			t = table{}
			i += len(parts.Folded(i))
		case part.IsTitle():
			t.readTitle(r, post, part)
		}
	}
}

func isBelowHead(part markup.Part) bool {
	return strings.HasPrefix(part.Text, "|") && strings.Trim(part.Text, "|-: ") == ""
}

func (t *table) readTitle(r *reading.Reader, post *timeline.Post, title markup.Part) {
	switch form, rated := r.Piece("title", post, title).Form, r.Severity(markup.Parts{title}); {
	case form == "issues":
		*t = table{section: issues}
	case form == "observations":
		*t = table{section: observations}
	case rated != "" && t.section != observations:
		t.section, t.severity = issues, rated
	case form == "files", title.Kind == markup.Summary:
		*t = table{}
	}
}

// cell picks a cell by the head of its column, since the model may add columns or move them.
func (t *table) cell(cells []string, otherwise string, heads ...string) string {
	if i := slices.IndexFunc(t.columns, func(head string) bool { return slices.Contains(heads, head) }); i >= 0 && i < len(cells) {
		return cells[i]
	}
	return otherwise
}

// readRow reads the cells file, line and issue. A row that says that there is nothing is no finding.
func (t *table) readRow(r *reading.Reader, post *timeline.Post, row markup.Part, cells []string) {
	// The text is the issue alone, since the line moves with the code.
	f := &reading.Finding{Post: post, Severity: t.severity, Place: t.section, Text: t.cell(cells, cells[len(cells)-1], "issue", "description")}
	f.Path, f.Title = markup.Plain(t.cell(cells, cells[0], "file")), markup.Plain(f.Text)
	isEmpty := strings.EqualFold(f.Title, "n/a") || f.Place == observations && strings.EqualFold(f.Path, "n/a")
	if isEmpty || strings.Trim(f.Title, "-: ") == "" {
		return
	}
	f.Line, _ = reading.LeadingNumber(strings.TrimPrefix(markup.Plain(t.cell(cells, cells[1], "line", "lines")), "L"))
	r.States(post, row.Text)
	names := []string{reading.TitleKey(f.Path, f.Title)}
	if f.Place == issues {
		f.Severity = cmp.Or(r.Severity(markup.Parts{{Text: t.cell(cells, "", "severity")}}), f.Severity)
		names = append(names, reading.PlaceName(f.Path, f.Line))
	}
	r.AddEntry(f, names...)
}
