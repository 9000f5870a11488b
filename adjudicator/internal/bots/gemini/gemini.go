// Package gemini reads the findings that Gemini folds into a message.
package gemini

import (
	"regexp"
	"strings"

	"adjudicate/adjudicator/internal/markup"
	"adjudicate/adjudicator/internal/reading"
	"adjudicate/adjudicator/internal/timeline"
)

// Hooks is the code that goes with bot.yaml.
var Hooks = reading.Hooks{Read: read}

var placeHeading = regexp.MustCompile(`^#+ +(?:(.+) \(L?(\d+)(?: ?[-–] ?L?\d+)?\)|(\S*[./]\S*[^\s.:]))$`)

func read(r *reading.Reader, e *reading.Evidence) {
	for _, thread := range e.Threads {
		r.ReadThread(thread, "")
	}
	for _, post := range e.Messages() {
		readFolded(r, post)
		r.Record(r.Match(post))
	}
}

// readFolded reads the findings that it could not post inline.
func readFolded(r *reading.Reader, post *timeline.Post) {
	parts := post.Parts()
	at := parts.Index("i am having trouble creating individual review comments")
	if at < 0 {
		return
	}
	r.StartList()
	for _, entry := range parts[at+1:].Entries(func(part markup.Part) bool { return part.IsHeading() && placeHeading.MatchString(part.Text) }) {
		match := placeHeading.FindStringSubmatch(entry[0].Text)
		if strings.Contains(match[1], " ") && !strings.ContainsAny(match[1], "./") { // a title with a count, not a file with a line
			continue
		}
		f := &reading.Finding{
			Post: post, Severity: r.Severity(entry[1:]), Title: entry[1:].First().Plain(),
			Path: strings.Trim(match[1]+match[3], "`"), Place: "comments that it could not post", Text: entry.Source(), OwnText: entry.Enclosed().Source(),
		}
		f.Line, _ = reading.LeadingNumber(match[2])
		r.AddEntry(f, reading.TitleKey(f.Path, f.Title))
	}
}
