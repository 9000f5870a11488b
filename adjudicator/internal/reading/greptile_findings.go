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

// greptilePlace is a line that holds only an entry's place, as in "`cart/total.go`, line 42 ([link](...))".
var greptilePlace = regexp.MustCompile("^(?:\\*\\*)?`([^`]+)`(?:\\*\\*)?(?:,? \\(?[Ll]ines? (\\d+).*| \\(\\[link\\].*)?$")

// greptileSection is what stands under the title at index i.
func greptileSection(parts markup.Parts, i int) markup.Parts {
	if parts[i].Kind == markup.Summary {
		return folded(parts, i)
	}
	return parts[i+1:].Until(func(part markup.Part) bool {
		return part.Indent < 2 && part.IsHeading() || isGreptileFooter(part) || greptileOutsideTitle(part) != "" ||
			part.Kind == markup.Hidden && strings.HasPrefix(strings.TrimPrefix(part.Text, "/"), "greptile_") ||
			part.Kind == markup.Summary && part.Opens("prompt to fix all")
	})
}

// readGreptileFindings reads the summary's list, whose entries mostly link to a thread.
func readGreptileFindings(findings *register, post *timeline.Post) {
	parts := greptileParts(post)
	at := slices.IndexFunc(parts, func(part markup.Part) bool {
		if !part.IsHeading() && part.Kind != markup.Summary {
			return false
		}
		name, _, _ := splitCount(part.Words())
		return name == "findings"
	})
	if at < 0 {
		return
	}
	findings.startList()
	for _, entry := range greptileSection(parts, at).OuterEntries(isOuterItem) {
		f := greptileEntry(post, entry, "Findings")
		f.Key = linkedThread(entry[0].Text)
		findings.addEntry(f, f.Key, nameOf("title", gist(f.Title)))
	}
}

func greptileOutsideTitle(part markup.Part) string {
	switch {
	case part.Kind == markup.Hidden && part.Text == "greptile_outside_diff":
		return "Comments Outside Diff"
	case part.Kind != markup.Summary && !part.IsHeading():
	case part.Opens("comments outside diff"):
		return "Comments Outside Diff"
	case part.Opens("additional comments"):
		return "Additional Comments"
	}
	return ""
}

// readGreptileOutside reads the findings that have no thread, and returns their number.
func readGreptileOutside(findings *register, post *timeline.Post) int {
	findings.startList()
	parts, found := greptileParts(post), 0
	for i := 0; i < len(parts); i++ {
		place := greptileOutsideTitle(parts[i])
		if place == "" {
			continue
		}
		section := greptileSection(parts, i)
		entries := greptileEntries(section)
		for _, entry := range entries {
			f := greptileEntry(post, entry, place)
			name := nameOf("title", gist(f.Title))
			findings.file(findings.addEntry(f, nameOf("outside", cmp.Or(f.Path, "-"), name)), name)
		}
		if _, declared, ok := splitCount(parts[i].Words()); ok {
			findings.reading.check(count{post, place, markup.Quote(parts[i]), declared, len(entries)})
		}
		found += len(entries)
		i += len(section)
	}
	return found
}

// greptileEntries goes by the form of the first entry, since the text of an entry may hold lists of its own.
func greptileEntries(section markup.Parts) []markup.Parts {
	opensBoldPath := func(part markup.Part) bool { return strings.HasPrefix(part.Text, "**`") }
	at := slices.IndexFunc(section, func(part markup.Part) bool { return isOuterItem(part) || opensBoldPath(part) })
	if at < 0 {
		return nil
	}
	starts := opensBoldPath
	if isOuterItem(section[at]) {
		starts = isOuterItem
	}
	isPlace := func(part markup.Part) bool { return greptilePlace.MatchString(withoutBullet(part)) }
	placed := isPlace(section[at])
	return section.OuterEntries(func(part markup.Part) bool { return starts(part) && (!placed || isPlace(part)) })
}

// greptileEntry reads an entry, whose first line is either its place alone, or its badge, title and place.
func greptileEntry(post *timeline.Post, entry markup.Parts, place string) *Finding {
	f := &Finding{Post: post, Place: place, Text: entrySource(entry)}
	entry = slices.Clone(entry)
	entry[0].Text = withoutBullet(entry[0])
	if match := greptilePlace.FindStringSubmatch(entry[0].Text); match != nil && len(entry) > 1 {
		if f.Path, f.Line = splitPlace(match[1]); match[2] != "" {
			f.Line, _ = leadingNumber(match[2])
		}
		entry = entry[1:]
	} else {
		f.Path, f.Line = placeIn(entry[0].Text)
	}
	f.Severity, f.Title = greptileSeverity(entry), greptileTitle(entry.First().Text)
	return f
}

func greptileSeverity(parts markup.Parts) schema.Severity {
	i := slices.IndexFunc(parts, markup.Part.Visible)
	if i < 0 {
		return ""
	}
	severity := cmp.Or(badge(parts[i].Text), label(parts[i].Text))
	if severity == "" && parts[i].Opens("style:") {
		return schema.SeverityNit
	}
	return severity
}

// greptileTitle is the bold text that a line opens with, unless that is only a label such as "logic:".
func greptileTitle(line string) string {
	before, rest, _ := strings.Cut(line, "**")
	title, after, closed := strings.Cut(rest, "**")
	if closed && markup.Plain(before) == "" && !strings.HasSuffix(title, ":") && !strings.HasPrefix(after, ":") {
		return markup.Plain(title)
	}
	return strings.TrimSuffix(markup.Plain(line), " ▶")
}
