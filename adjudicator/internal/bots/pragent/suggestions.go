package pragent

import (
	"regexp"
	"strings"

	"adjudicate/adjudicator/internal/markup"
	"adjudicate/adjudicator/internal/reading"
	"adjudicate/adjudicator/internal/timeline"
	"adjudicate/schema"
)

const suggestionLabel = "**Suggestion:**"

var (
	importance      = regexp.MustCompile(`importance(?:\\?\[1-10\\?\])?: (\d+)`)
	suggestionTag   = regexp.MustCompile(` \[[A-Za-z][A-Za-z -]*(?:, importance: \d+)?\]$`)
	suggestionPlace = regexp.MustCompile(`(?m)^\[(\S+) \[(\d+)`)
)

func beforeEarlierSuggestions(parts markup.Parts) markup.Parts {
	return parts.Until(func(part markup.Part) bool { return part.IsHeading() && part.Opens("previous suggestions") })
}

func suggestionSeverity(text string) schema.Severity {
	if score, ok := reading.NumberIn(importance, text); ok && score < 7 {
		return schema.SeverityNit
	}
	return schema.SeverityMinor
}

func isSuggestionThread(post *timeline.Post) bool {
	return post.Kind == timeline.Thread && strings.HasPrefix(strings.TrimSpace(post.Body), suggestionLabel)
}

// HoldsSuggestions reports whether a post is a result of /improve: its comment, or a suggestion on a line.
func HoldsSuggestions(post *timeline.Post) bool {
	if post.Kind != timeline.Comment {
		return isSuggestionThread(post)
	}
	first := post.Parts().First()
	return first.IsHeading() && !first.Quoted && first.Opens("pr code suggestions")
}

// ReadSuggestions reads a post for which [HoldsSuggestions] holds. Qodo's older form has the same.
func ReadSuggestions(r *reading.Reader, post *timeline.Post) {
	if post.Kind == timeline.Thread {
		readInlineSuggestion(r, post)
	} else {
		readSuggestionTable(r, post)
	}
}

func readInlineSuggestion(r *reading.Reader, thread *timeline.Post) {
	text := strings.TrimPrefix(thread.Parts().First().Text, suggestionLabel)
	title := markup.Plain(suggestionTag.ReplaceAllLiteralString(text, ""))
	r.AddThread(thread, suggestionSeverity(thread.Body), title, reading.NameOf("suggestion", reading.Gist(title)))
}

// readSuggestionTable reads the table of /improve. A suggestion is a details block, and its impact the next cell.
func readSuggestionTable(r *reading.Reader, post *timeline.Post) {
	r.StartList()
	parts := beforeEarlierSuggestions(post.Parts())
	for i, part := range parts.TopLevel() {
		if part.Kind != markup.Open || i+1 == len(parts) || parts[i+1].Kind != markup.Summary {
			continue
		}
		end := i + 2 + len(parts.Folded(i+1))
		entry := parts[i+1 : end]
		f := &reading.Finding{Post: post, Title: entry[0].Plain(), Place: "PR Code Suggestions", Text: entry.Source(), IDScope: "pr-agent"}
		word, _, _ := strings.Cut(parts[end:min(end+2, len(parts))].First().Words(), " ")
		f.Severity = suggestionSeverity(f.Text)
		if word == "low" {
			f.Severity = schema.SeverityNit
		}
		if match := suggestionPlace.FindStringSubmatch(f.Text); match != nil {
			f.Path = match[1]
			f.Line, _ = reading.LeadingNumber(match[2])
		}
		if f.Path != "" || reading.SeverityOf(word) != "" || importance.MatchString(f.Text) {
			r.AddEntry(f, reading.NameOf("suggestion", reading.Gist(entry[1:].First().Plain())), reading.NameOf("suggestion", reading.Gist(f.Title)))
		}
	}
}
