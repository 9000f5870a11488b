// Package codeant reads the entries of CodeAnt's status comment, and the findings in its list of nitpicks.
package codeant

import (
	"slices"
	"strings"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"adjudicate/adjudicator/internal/markup"
	"adjudicate/adjudicator/internal/reading"
	"adjudicate/adjudicator/internal/timeline"
	"adjudicate/schema"
)

// Hooks is the code that goes with bot.yaml.
var Hooks = reading.Hooks{Read: read}

func read(r *reading.Reader, e *reading.Evidence) {
	for _, thread := range e.Threads {
		r.ReadThread(thread, "")
	}
	var lastFinished time.Time
	for _, post := range e.Messages() {
		m := r.Match(post)
		switch m.Form {
		case "status":
			readStatus(r, e, m)
		case "nitpicks":
			m.Count("code suggestions").Found = readNitpicks(r, post, m.Line)
		}
		if m.Finished() && post.WrittenAt.After(lastFinished) {
			lastFinished = post.WrittenAt
		}
		r.Record(m)
	}
	// Its older line for the end of a run names no commit. Even where that earns nothing, the run is over.
	r.Notices = slices.DeleteFunc(r.Notices, func(notice reading.Notice) bool {
		at := notice.Post.WrittenAt
		return notice.Cause == schema.CauseRunning && notice.Commit == "" && !at.IsZero() && at.Before(lastFinished)
	})
}

// run is an entry of the status comment.
type run struct {
	Label  string `json:"label"`
	Commit string `json:"commit"`
	Done   bool   `json:"done"`
}

func readStatus(r *reading.Reader, e *reading.Evidence, m reading.Match) {
	_, list, _ := strings.Cut(m.Line.Text, ":")
	var entries []jsontext.Value
	if json.Unmarshal([]byte(list), &entries) != nil {
		r.Notice(schema.CauseUnrecognized, m.Post, markup.Quote(m.Line))
		return
	}
	var running *reading.Notice
	for _, entry := range entries {
		var this run
		if json.Unmarshal(entry, &this) != nil || reading.CommitOrNone(this.Commit) == "" {
			continue
		}
		quote := markup.Quote(markup.Part{Text: this.Label + " " + timeline.Short(this.Commit)})
		if this.Done {
			r.AddMarker(reading.Marker{Post: m.Post, Quote: quote, Proof: string(entry), Commit: this.Commit})
		}
		switch {
		case !reading.SameCommit(this.Commit, e.Head):
		case this.Done:
			running = nil
		default:
			running = &reading.Notice{Cause: schema.CauseRunning, Post: m.Post, Quote: quote, Commit: this.Commit}
		}
	}
	if running != nil {
		r.AddNotice(*running)
	}
}

// readNitpicks reads the numbered entries between a hidden comment and its twin, and returns their number.
func readNitpicks(r *reading.Reader, post *timeline.Post, start markup.Part) int {
	name, _, _ := strings.Cut(start.Text, ":")
	parts := post.Parts()
	block := parts[parts.IndexHidden(start.Text)+1:].Until(func(part markup.Part) bool {
		return part.Kind == markup.Hidden && strings.HasPrefix(part.Text, name)
	})
	entries := block.Entries(func(part markup.Part) bool {
		_, isEntry := titleOf(part)
		return isEntry
	})
	r.StartList()
	for _, entry := range entries {
		title, _ := titleOf(entry[0])
		f := &reading.Finding{
			Post: post, Severity: schema.SeverityNit, Title: markup.Plain(title), Place: "CodeAnt Nitpicks",
			Text: strings.TrimSpace(title + "\n" + entry[1:].Source()), OwnText: entry.Enclosed().Source(),
		}
		for _, part := range entry {
			if f.Path == "" {
				f.Path, f.Line = reading.PlaceIn(part.Text)
			}
		}
		r.AddEntry(f, reading.TitleKey(f.Path, f.Title))
	}
	return len(entries)
}

// titleOf reads a heading such as "#### 2. Rename it" without its number, which changes as others come and go.
func titleOf(part markup.Part) (string, bool) {
	if !part.IsHeading() {
		return "", false
	}
	return markup.Part{Text: strings.TrimLeft(part.Text, "# ")}.Item()
}
