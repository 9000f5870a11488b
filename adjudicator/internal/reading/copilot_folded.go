package reading

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"adjudicate/adjudicator/internal/markup"
	"adjudicate/adjudicator/internal/timeline"
	"adjudicate/schema"
)

var (
	copilotFolded = regexp.MustCompile(
		`^(?:\d+ (?:previously missed|suppressed comment)|(?:comments? (?:suppressed|skipped due)|suppressed comments?|previously missed)[a-z ]*(?:\(\d+\)|: \d+|:?$))`)
	copilotVotes = regexp.MustCompile(`(?i)\b(critical|moderate|nit)[*_ ]*\(\d+ votes?(?: each)?\)[*_]*:[*_ ]*`)
)

func isCopilotFoldedTitle(part markup.Part) bool {
	if !isTitle(part) {
		return false
	}
	words := part.Words()
	return (strings.Contains(words, "comment") || strings.Contains(words, "missed")) && copilotFolded.MatchString(words)
}

// isCopilotSectionTitle knows the titles that end whatever list stands above them.
func isCopilotSectionTitle(part markup.Part) bool {
	return isCopilotFoldedTitle(part) || endsCopilotFolded(part)
}

func endsCopilotFolded(part markup.Part) bool {
	isList, _ := copilotList(part)
	return isList || part.Opens("files reviewed:") || part.Opens("comments generated:") || isTitle(part) && slices.ContainsFunc([]string{
		"what changed in this pr", "files not reviewed", "file summaries", "pull request overview", "review details",
	}, part.Opens) && badge(part.Text) == ""
}

// readCopilotFolded reads the findings that have no thread, and stand outside the headline count.
func readCopilotFolded(r *Reading, review *timeline.Post) {
	parts := review.Parts()
	var names namesakes
	for i := 0; i < len(parts); i++ {
		if !isCopilotFoldedTitle(parts[i]) {
			readCopilotVotes(r, review, parts[i])
			continue
		}
		place := "Suppressed comments"
		if strings.Contains(parts[i].Words(), "previously missed") {
			place = "Previously missed"
		}
		section := copilotFoldedSection(parts, i)
		entries := copilotEntries(section)
		for _, entry := range entries {
			f := copilotFinding(review, entry, place)
			f.Key = names.key(f)
			r.alias(copilotTitleKey(f.Title), r.add(f))
		}
		declared, _ := numberIn(anyNumber, parts[i].Words())
		r.check(count{review, strings.ToLower(place), markup.Quote(parts[i]), declared, len(entries)})
		i += len(section)
	}
}

// copilotFoldedSection returns what stands under the title at index i. Under a heading, "Previously
// missed" is a part of the suppressed comments and of their count.
func copilotFoldedSection(parts markup.Parts, i int) markup.Parts {
	if parts[i].Kind == markup.Summary {
		return parts.Under(i).Until(endsCopilotFolded)
	}
	depth := 0
	return parts[i+1:].Until(func(part markup.Part) bool {
		depth += part.Nesting()
		return depth < 0 || endsCopilotFolded(part)
	})
}

// copilotEntries cuts a section at each place in bold, and at each details block that is no part of an entry.
func copilotEntries(section markup.Parts) []markup.Parts {
	var entries []markup.Parts
	start, blockEnd := -1, 0
	cut := func(end, next int) {
		if start >= 0 {
			entries = append(entries, section[start:end])
		}
		start = next
	}
	for i, part := range section {
		switch {
		case isCopilotFoldedTitle(part):
			cut(i, -1)
		case part.Kind == markup.Summary && (badge(part.Text) != "" || i >= blockEnd && (start < 0 || section[start].Kind == markup.Summary)):
			cut(i, i)
			blockEnd = i + 1 + len(section.Under(i))
		case i >= blockEnd && isCopilotPlace(section[i:]):
			cut(i, i)
		}
	}
	cut(len(section), -1)
	return entries
}

// isCopilotPlace reports whether the parts open with a file's name in bold.
func isCopilotPlace(parts markup.Parts) bool {
	name, rest, bold := parts[0].Bold()
	if !bold || parts[0].Kind != markup.Prose {
		return false
	}
	if _, line := splitPlace(name); line > 0 {
		return rest == "" || !strings.Contains(name, " ")
	}
	listFollows := len(parts) > 1 && strings.HasPrefix(parts[1].Text, "* ")
	return rest == "" && !strings.ContainsAny(name, " :") && (listFollows || strings.ContainsAny(name, "./"))
}

func copilotFinding(review *timeline.Post, entry markup.Parts, place string) *Finding {
	f := &Finding{Post: review, Place: place, Text: entry.Source()}
	first := entry[1:].First()
	if entry[0].Kind == markup.Summary {
		f.Severity, f.Title = cmp.Or(badge(entry[0].Text), label(entry[0].Text)), entry[0].Plain()
		f.Path, f.Line = placeIn(first.Text)
		return f
	}
	name, text, _ := entry[0].Bold()
	f.Path, f.Line = splitPlace(name)
	if text = strings.TrimLeft(text, " :-—*"); text == "" {
		text = first.Text
		if item, ok := first.Item(); ok {
			text = item
		}
	}
	f.Severity, f.Title = label(text), markup.Plain(text)
	if tag := copilotVotes.FindStringSubmatchIndex(text[:min(len(text), 40)]); tag != nil {
		f.Severity, f.Title = votedSeverity(text[tag[2]:tag[3]]), markup.Plain(text[tag[1]:])
	}
	return f
}

func votedSeverity(tag string) schema.Severity {
	return cmp.Or(severityOf(strings.ToLower(tag)), schema.SeverityMinor)
}

// readCopilotVotes reads the findings that a cell or a bullet tags with a severity and a number of votes.
func readCopilotVotes(r *Reading, review *timeline.Post, part markup.Part) {
	if part.Kind != markup.Prose || !strings.Contains(part.Text, " vote") {
		return
	}
	cells := part.Cells()
	path, line := "", 0
	if len(cells) > 1 && !copilotVotes.MatchString(cells[0]) {
		path, line = splitPlace(markup.Plain(cells[0]))
	}
	if cells == nil {
		cells = []string{part.Text}
		path, line = placeIn(markup.Clip(part.Text, longestQuote))
	}
	for _, cell := range cells {
		tags := copilotVotes.FindAllStringSubmatchIndex(cell, -1)
		for i, tag := range tags {
			if strings.HasSuffix(strings.TrimRight(cell[:tag[0]], "*_"), "`") { // quoted as code
				continue
			}
			end := len(cell)
			if i+1 < len(tags) {
				end = tags[i+1][0]
			}
			text := strings.TrimSuffix(strings.Trim(cell[tag[1]:end], "*; "), "<br>")
			r.add(&Finding{
				Post: review, Severity: votedSeverity(cell[tag[2]:tag[3]]), Title: markup.Plain(text),
				Path: path, Line: line, Place: bodyPlace(review), Text: text,
			})
		}
	}
}
