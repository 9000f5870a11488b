package dialect

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"adjudicate/adjudicator/internal/markup"
	"adjudicate/schema"
)

var (
	copilotOpenTitle = regexp.MustCompile(`^(?:open \(\d+\)|\d+ open (?:finding|issue)s?)$`)
	copilotResolved  = regexp.MustCompile(`^(?:\d+ )?resolved since last review`)
	copilotFolded    = regexp.MustCompile(`^(?:comments? suppressed|suppressed comments?|(?:\d+ )?previously missed)`)
	copilotVotes     = regexp.MustCompile(`(Critical|Moderate|Nit)[*_ ]*\(\d+ votes?\)[*_]*:[*_ ]*`)
	anyNumber        = regexp.MustCompile(`(\d+)`)
)

// isTitle holds for what Copilot heads a list with.
func isTitle(part markup.Part) bool {
	return part.Kind == markup.Summary || part.IsHeading() || part.Kind == markup.Prose && strings.Contains(part.Text[:min(len(part.Text), 10)], "**")
}

// readCopilotLists reads the overview's lists of threads. They hold the severity that the threads lack.
func readCopilotLists(r *Reading, review *Post) {
	parts := review.Parts()
	open := 0
	for i := 0; i < len(parts); i++ {
		if !isTitle(parts[i]) {
			continue
		}
		words := parts[i].Words()
		isOpenList := copilotOpenTitle.MatchString(words)
		if !isOpenList && !copilotResolved.MatchString(words) {
			continue
		}
		list := parts[i+1:].Until(func(part markup.Part) bool {
			return part.Kind == markup.Close || part.Kind == markup.Open || part.IsHeading()
		})
		entries := slices.DeleteFunc(slices.Clone(list), func(part markup.Part) bool { return linkedThread(part.Text) == "" })
		for _, entry := range entries {
			readCopilotLink(r, review, entry, isOpenList)
		}
		if isOpenList {
			declared, _ := numberIn(anyNumber, words)
			r.check(count{review, "open findings", quote(parts[i]), declared, len(entries)})
			open += max(declared, len(entries))
		}
		i += len(list)
	}
	if line, ok := parts.Find("findings:"); ok && parts.Hides("ccr-overview-v2") {
		r.check(count{review, "findings", quote(line), sumIn(anyNumber, line.Words()), open})
	}
}

func readCopilotLink(r *Reading, review *Post, entry markup.Part, isOpen bool) {
	key, severity := linkedThread(entry.Text), badge(entry.Text)
	f := r.byKey[key]
	if f == nil && !isOpen {
		return
	}
	if f == nil { // its thread was deleted, or not read
		text, _ := entry.Item()
		title := strings.TrimSuffix(markup.Plain(text), " · New")
		f = r.add(&Finding{Key: key, Post: review, Severity: cmp.Or(severity, schema.SeverityMajor), Title: title, Place: "Open", Text: title})
	}
	if severity != "" && !f.rated && !review.Foreign {
		f.Severity, f.rated = severity, true
	}
	if isOpen {
		f.Settled = ""
		r.repeat(f, review, severity)
	} else {
		f.settle(schema.FindingFixed, review)
	}
}

// readCopilotFolded reads the findings that have no thread, and stand outside the headline count.
func readCopilotFolded(r *Reading, review *Post) {
	parts := review.Parts()
	for i := 0; i < len(parts); i++ {
		if !isTitle(parts[i]) || !copilotFolded.MatchString(parts[i].Words()) {
			readCopilotVotes(r, review, parts[i])
			continue
		}
		section := parts.Under(i).Until(func(part markup.Part) bool { return part.Opens("files reviewed:") })
		place := "Suppressed comments"
		if strings.Contains(parts[i].Words(), "previously missed") {
			place = "Previously missed"
		}
		entries := section.Entries(startsCopilotEntry)
		for _, entry := range entries {
			r.add(copilotFinding(review, entry, place))
		}
		declared, _ := numberIn(anyNumber, parts[i].Words())
		r.check(count{review, strings.ToLower(place), quote(parts[i]), declared, len(entries)})
		i += len(section)
	}
}

func startsCopilotEntry(part markup.Part) bool {
	if part.Kind == markup.Summary {
		return !copilotFolded.MatchString(part.Words())
	}
	name, bold := strings.CutPrefix(part.Text, "**")
	name, closed := strings.CutSuffix(name, "**")
	_, line := splitPlace(name)
	return bold && closed && (line > 0 || !strings.ContainsAny(name, " :") && strings.ContainsAny(name, "./"))
}

func copilotFinding(review *Post, entry markup.Parts, place string) *Finding {
	f := &Finding{Post: review, Place: place, Text: entry.Source()}
	first := entry[1:].First()
	if entry[0].Kind == markup.Summary {
		f.Severity, f.Title = badge(entry[0].Text), entry[0].Plain()
		f.Path, f.Line = placeIn(first.Text)
		return f
	}
	f.Path, f.Line = splitPlace(strings.Trim(entry[0].Text, "*"))
	text, isItem := first.Item()
	if !isItem {
		text = first.Text
	}
	f.Severity, f.Title = label(text), markup.Plain(text)
	if match := copilotVotes.FindStringSubmatch(text); match != nil {
		f.Severity = votedSeverity(match[1])
	}
	return f
}

func votedSeverity(tag string) schema.Severity {
	return cmp.Or(severityOf(strings.ToLower(tag)), schema.SeverityMinor)
}

func readCopilotVotes(r *Reading, review *Post, part markup.Part) {
	if part.Kind != markup.Prose || !strings.Contains(part.Text, " vote") {
		return
	}
	path := ""
	if cells := part.Cells(); len(cells) > 1 {
		path = markup.Plain(cells[0])
	}
	tags := copilotVotes.FindAllStringSubmatchIndex(part.Text, -1)
	for i, tag := range tags {
		end := len(part.Text)
		if i+1 < len(tags) {
			end = tags[i+1][0]
		}
		text := strings.Trim(part.Text[tag[1]:end], "|* ")
		r.add(&Finding{
			Post: review, Severity: votedSeverity(part.Text[tag[2]:tag[3]]), Title: markup.Plain(text),
			Path: path, Place: bodyPlace(review), Text: text,
		})
	}
}
