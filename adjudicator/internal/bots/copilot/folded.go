package copilot

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"adjudicate/adjudicator/internal/markup"
	"adjudicate/adjudicator/internal/reading"
	"adjudicate/adjudicator/internal/timeline"
)

var foldedTitle = regexp.MustCompile(
	`^(?:\d+ (?:previously missed|suppressed comment)|(?:comments? (?:suppressed|skipped due)|suppressed comments?|previously missed)[a-z ]*(?:\(\d+\)|: \d+|:?$))`)

func isFoldedTitle(part markup.Part) bool {
	if !part.IsTitle() {
		return false
	}
	words := part.Words()
	return (strings.Contains(words, "comment") || strings.Contains(words, "missed")) && foldedTitle.MatchString(words)
}

// isSectionTitle knows the titles that end whatever list stands above them.
func isSectionTitle(part markup.Part) bool {
	return isFoldedTitle(part) || endsFolded(part)
}

func endsFolded(part markup.Part) bool {
	isList, _ := listTitle(part)
	return isList || part.Opens("files reviewed:") || part.Opens("comments generated:") || part.IsTitle() && slices.ContainsFunc([]string{
		"what changed in this pr", "files not reviewed", "file summaries", "pull request overview", "review details",
	}, part.Opens) && reading.Badge(part.Text) == ""
}

// readFolded reads the findings that have no thread, and stand outside the headline count.
func (r listReader) readFolded(review *timeline.Post) {
	parts, votes := review.Parts(), r.votesOf(review)
	var names reading.EntryKeys
	for i := 0; i < len(parts); i++ {
		if !isFoldedTitle(parts[i]) {
			votes.read(parts[i])
			continue
		}
		place := "Suppressed comments"
		if strings.Contains(parts[i].Words(), "previously missed") {
			place = "Previously missed"
		}
		section := foldedSection(parts, i)
		entries := cutEntries(section)
		for _, entry := range entries {
			f := entryFinding(review, entry, place)
			f.Key = names.Key(f)
			r.Alias(keyOfTitle(f.Title), r.Add(f))
		}
		declared, _ := reading.NumberIn(anyNumber, parts[i].Words())
		r.Declare(reading.Count{Post: review, Name: strings.ToLower(place), Quote: markup.Quote(parts[i]), Declared: declared, Found: len(entries)})
		i += len(section)
	}
}

// foldedSection returns what stands under the title at index i. Under a heading, "Previously
// missed" is a part of the suppressed comments and of their count.
func foldedSection(parts markup.Parts, i int) markup.Parts {
	if parts[i].Kind == markup.Summary {
		return parts.Under(i).Until(endsFolded)
	}
	depth := 0
	return parts[i+1:].Until(func(part markup.Part) bool {
		depth += part.Nesting()
		return depth < 0 || endsFolded(part)
	})
}

// cutEntries cuts a section at each place in bold, and at each details block that is no part of an entry.
func cutEntries(section markup.Parts) []markup.Parts {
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
		case isFoldedTitle(part):
			cut(i, -1)
		case part.Kind == markup.Summary && (reading.Badge(part.Text) != "" || i >= blockEnd && (start < 0 || section[start].Kind == markup.Summary)):
			cut(i, i)
			blockEnd = i + 1 + len(section.Under(i))
		case i >= blockEnd && isPlace(section[i:]):
			cut(i, i)
		}
	}
	cut(len(section), -1)
	return entries
}

// isPlace reports whether the parts open with a file's name in bold.
func isPlace(parts markup.Parts) bool {
	name, rest, bold := parts[0].Bold()
	if !bold || parts[0].Kind != markup.Prose {
		return false
	}
	if _, line := reading.SplitPlace(name); line > 0 {
		return rest == "" || !strings.Contains(name, " ")
	}
	listFollows := len(parts) > 1 && strings.HasPrefix(parts[1].Text, "* ")
	return rest == "" && !strings.ContainsAny(name, " :") && (listFollows || strings.ContainsAny(name, "./"))
}

func entryFinding(review *timeline.Post, entry markup.Parts, place string) *reading.Finding {
	f := &reading.Finding{Post: review, Place: place, Text: entry.Source()}
	first := entry[1:].First()
	if entry[0].Kind == markup.Summary {
		f.Severity, f.Title = cmp.Or(reading.Badge(entry[0].Text), reading.Label(entry[0].Text)), entry[0].Plain()
		f.Path, f.Line = reading.PlaceIn(first.Text)
		return f
	}
	f.OwnText = entry.BeforeSection().Source()
	name, text, _ := entry[0].Bold()
	f.Path, f.Line = reading.SplitPlace(name)
	text = strings.TrimLeft(text, " :-—*")
	if text == "" {
		text = first.Text
		if item, ok := first.Item(); ok {
			text = item
		}
	}
	f.Severity, f.Title = reading.Label(text), markup.Plain(text)
	if tag := votesTag.FindStringSubmatchIndex(text[:min(len(text), 40)]); tag != nil {
		f.Severity = votedSeverity(text[tag[2]:tag[3]])
		if strings.Contains(strings.ToLower(text[tag[0]:tag[1]]), " vote") { // a bare count stays in the title, on which released ids rest
			f.Title = markup.Plain(text[tag[1]:])
		}
	}
	return f
}
