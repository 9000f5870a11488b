package greptile

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"adjudicate/adjudicator/internal/markup"
	"adjudicate/adjudicator/internal/reading"
	"adjudicate/adjudicator/internal/timeline"
)

// placeLine is a line that holds only an entry's place, as in "`cart/total.go`, line 42 ([link](...))".
var placeLine = regexp.MustCompile("^(?:\\*\\*)?`([^`]+)`(?:\\*\\*)?(?:,? \\(?[Ll]ines? (\\d+).*| \\(\\[link\\].*)?$")

// sectionAt is what stands under the title at index i.
func sectionAt(parts markup.Parts, i int) markup.Parts {
	if parts[i].Kind == markup.Summary {
		return parts.Folded(i)
	}
	return parts[i+1:].Until(func(part markup.Part) bool {
		return part.Indent < 2 && part.IsHeading() || isFooter(part) || outsideTitle(part) != "" ||
			part.Kind == markup.Hidden && strings.HasPrefix(strings.TrimPrefix(part.Text, "/"), "greptile_") ||
			part.Kind == markup.Summary && part.Opens("prompt to fix all")
	})
}

// readFindings reads the summary's list, whose entries mostly link to a thread.
func readFindings(r *reading.Reader, post *timeline.Post) {
	parts := r.CurrentParts(post)
	at := slices.IndexFunc(parts, func(part markup.Part) bool {
		if !part.IsHeading() && part.Kind != markup.Summary {
			return false
		}
		name, _, _ := reading.SplitCount(part.Words())
		return name == "findings"
	})
	if at < 0 {
		return
	}
	r.StartList()
	for _, entry := range sectionAt(parts, at).OuterEntries(markup.Part.IsOuterItem) {
		f := entryFinding(r, post, entry, "Findings")
		f.Key = reading.LinkedThread(entry[0].Text)
		r.AddEntry(f, f.Key, reading.NameOf("title", reading.Gist(f.Title)))
	}
}

func outsideTitle(part markup.Part) string {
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

// readOutside reads the findings that have no thread, and returns their number.
func readOutside(r *reading.Reader, post *timeline.Post) int {
	r.StartList()
	parts, found := r.CurrentParts(post), 0
	for i := 0; i < len(parts); i++ {
		place := outsideTitle(parts[i])
		if place == "" {
			continue
		}
		section := sectionAt(parts, i)
		entries := cutEntries(section)
		for _, entry := range entries {
			f := entryFinding(r, post, entry, place)
			name := reading.NameOf("title", reading.Gist(f.Title))
			r.File(r.AddEntry(f, reading.NameOf("outside", cmp.Or(f.Path, "-"), name)), name)
		}
		if _, declared, ok := reading.SplitCount(parts[i].Words()); ok {
			r.Declare(reading.Count{Post: post, Name: place, Quote: markup.Quote(parts[i]), Declared: declared, Found: len(entries)})
		}
		found += len(entries)
		i += len(section)
	}
	return found
}

// cutEntries goes by the form of the first entry, since the text of an entry may hold lists of its own.
func cutEntries(section markup.Parts) []markup.Parts {
	opensBoldPath := func(part markup.Part) bool { return strings.HasPrefix(part.Text, "**`") }
	at := slices.IndexFunc(section, func(part markup.Part) bool { return part.IsOuterItem() || opensBoldPath(part) })
	if at < 0 {
		return nil
	}
	starts := opensBoldPath
	if section[at].IsOuterItem() {
		starts = markup.Part.IsOuterItem
	}
	isPlace := func(part markup.Part) bool { return placeLine.MatchString(part.WithoutBullet()) }
	placed := isPlace(section[at])
	return section.OuterEntries(func(part markup.Part) bool { return starts(part) && (!placed || isPlace(part)) })
}

// entryFinding reads an entry, whose first line is either its place alone, or its badge, title and place.
func entryFinding(r *reading.Reader, post *timeline.Post, entry markup.Parts, place string) *reading.Finding {
	f := &reading.Finding{Post: post, Place: place, Text: entry.EntrySource(), OwnText: entry.BeforeSection().EntrySource()}
	entry = slices.Clone(entry)
	entry[0].Text = entry[0].WithoutBullet()
	if match := placeLine.FindStringSubmatch(entry[0].Text); match != nil && len(entry) > 1 {
		f.Path, f.Line = reading.SplitPlace(match[1])
		if match[2] != "" {
			f.Line, _ = reading.LeadingNumber(match[2])
		}
		entry = entry[1:]
	} else {
		f.Path, f.Line = reading.PlaceIn(entry[0].Text)
	}
	f.Severity, f.Title = r.Severity(entry), titleIn(entry.First().Text)
	return f
}

// titleIn is the bold text that a line opens with, unless that is only a label such as "logic:".
func titleIn(line string) string {
	before, rest, _ := strings.Cut(line, "**")
	title, after, closed := strings.Cut(rest, "**")
	if closed && markup.Plain(before) == "" && !strings.HasSuffix(title, ":") && !strings.HasPrefix(after, ":") {
		return markup.Plain(title)
	}
	return strings.TrimSuffix(markup.Plain(line), " ▶")
}
