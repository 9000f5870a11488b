// Package codacy reads the findings in the body of Codacy's review, and holds its newest summary against all that it found.
package codacy

import (
	"slices"
	"strings"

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
	for _, review := range e.Reviews {
		readSections(r, review)
	}
	r.ReadAnnotations(e.Checks)
	var summaries []reading.Match
	for _, post := range e.MessagesAndChecks() {
		if m := r.Match(post); m.Form == "summary" {
			summaries = append(summaries, m)
		} else {
			r.Record(m)
		}
	}
	// The summary can stand twice, and only the counts of the newest hold.
	slices.SortStableFunc(summaries, func(a, b reading.Match) int { return a.Post.WrittenAt.Compare(b.Post.WrittenAt) })
	for i, m := range summaries {
		issues := r.Piece("issues", m.Post, m.Post.Parts()...)
		if i == len(summaries)-1 {
			r.Record(m)
			issues.Count("critical and high issues").Found = r.CountGrave()
		} else {
			r.Mark(m.Post, m.Line, "")
			issues.Counts = nil
		}
		r.Record(issues)
	}
}

func readSections(r *reading.Reader, review *timeline.Post) {
	r.StartList()
	parts := review.Parts()
	for i := 0; i < len(parts); i++ {
		if parts[i].Kind != markup.Summary {
			continue
		}
		m, section := r.Piece("section", review, parts[i]), parts.Folded(i)
		switch m.Form {
		case "outside":
			m.Count("comments outside of the diff").Found = readOutside(r, review, section)
			r.Record(m)
		case "doubtful":
			for _, item := range section.Entries(markup.Part.IsOuterItem) {
				title := markup.Plain(item[0].WithoutBullet())
				add(r, &reading.Finding{
					Post: review, Severity: schema.SeverityNit, Title: title, Place: parts[i].Plain(),
					Text: item.EntrySource(), OwnText: item.BeforeSection().EntrySource(),
				})
			}
		default:
			continue
		}
		i += len(section)
	}
}

// readOutside reads the entries that have no thread, and returns their number. Each file is a block, and each entry opens with its risk.
func readOutside(r *reading.Reader, review *timeline.Post, section markup.Parts) (n int) {
	isEntry := func(part markup.Part) bool {
		return strings.HasPrefix(part.Text, "<sub>") && r.Severity(markup.Parts{part}) != ""
	}
	path := ""
	for i, part := range section {
		if part.Kind == markup.Summary && !part.Quoted {
			path = part.Plain()
		}
		if !isEntry(part) {
			continue
		}
		text := section[i+1:].Until(func(next markup.Part) bool { return isEntry(next) || next.Nesting() != 0 && !next.Quoted })
		f := &reading.Finding{
			Post: review, Severity: r.Severity(markup.Parts{part}), Title: text.First().Plain(),
			Path: path, Place: "outside of the diff", Text: text.Source(),
		}
		f.Line, _ = reading.LeadingNumber(strings.TrimPrefix(part.Words(), "line "))
		add(r, f)
		n++
	}
	return n
}

// add folds an entry into the one that an earlier review made with the same words.
func add(r *reading.Reader, f *reading.Finding) { r.AddEntry(f, reading.TitleKey(f.Path, f.Title)) }
