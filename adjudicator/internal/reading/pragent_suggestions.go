package reading

import (
	"regexp"
	"strings"

	"adjudicate/adjudicator/internal/markup"
	"adjudicate/adjudicator/internal/timeline"
	"adjudicate/schema"
)

const suggestionLabel = "**Suggestion:**"

var (
	prAgentImportance = regexp.MustCompile(`importance(?:\\?\[1-10\\?\])?: (\d+)`)
	suggestionTag     = regexp.MustCompile(` \[[A-Za-z][A-Za-z -]*(?:, importance: \d+)?\]$`)
	suggestionPlace   = regexp.MustCompile(`(?m)^\[(\S+) \[(\d+)`)
)

func beforeEarlierSuggestions(parts markup.Parts) markup.Parts {
	return parts.Until(func(part markup.Part) bool { return part.IsHeading() && part.Opens("previous suggestions") })
}

func suggestionSeverity(text string) schema.Severity {
	if score, ok := numberIn(prAgentImportance, text); ok && score < 7 {
		return schema.SeverityNit
	}
	return schema.SeverityMinor
}

func (p *prAgentReader) readInlineSuggestion(thread *timeline.Post) {
	text := strings.TrimPrefix(thread.Parts().First().Text, suggestionLabel)
	title := markup.Plain(suggestionTag.ReplaceAllLiteralString(text, ""))
	p.findings.addThread(thread, suggestionSeverity(thread.Body), title, nameOf("suggestion", gist(title)))
}

// readSuggestions reads the table of /improve. A suggestion is a details block, and its impact the next cell.
func (p *prAgentReader) readSuggestions(post *timeline.Post) {
	p.findings.startList()
	parts := beforeEarlierSuggestions(post.Parts())
	for i, part := range parts.TopLevel() {
		if part.Kind != markup.Open || i+1 == len(parts) || parts[i+1].Kind != markup.Summary {
			continue
		}
		end := i + 2 + len(folded(parts, i+1))
		entry := parts[i+1 : end]
		f := &Finding{Post: post, Title: entry[0].Plain(), Place: "PR Code Suggestions", Text: entry.Source()}
		word, _, _ := strings.Cut(parts[end:min(end+2, len(parts))].First().Words(), " ")
		if f.Severity = suggestionSeverity(f.Text); word == "low" {
			f.Severity = schema.SeverityNit
		}
		if match := suggestionPlace.FindStringSubmatch(f.Text); match != nil {
			f.Path = match[1]
			f.Line, _ = leadingNumber(match[2])
		}
		if f.Path != "" || severityOf(word) != "" || prAgentImportance.MatchString(f.Text) {
			p.findings.addEntry(f, nameOf("suggestion", gist(entry[1:].First().Plain())), nameOf("suggestion", gist(f.Title)))
		}
	}
}
