package coderabbit

import (
	"cmp"
	"slices"
	"strings"

	"adjudicate/adjudicator/internal/markup"
	"adjudicate/adjudicator/internal/reading"
	"adjudicate/adjudicator/internal/timeline"
	"adjudicate/schema"
)

// bodySection is a titled list of findings in a body.
type bodySection struct {
	title    markup.Part
	name     string // in lower case, without the count
	known    bool
	declared int
	entries  []sectionEntry
	missing  int // from its file groups, each of which has a count too
}

var (
	sectionNames = []string{
		"outside diff range", "comments failed to post", "critical comments", "major comments", "minor comments",
		"other comments", "duplicate comments", "nitpick comments", "recent nitpick comments", "additional comments",
		"follow-ups",
	}
	// appendixTitles are the titles of what follows the findings, and contextTitles of what may stand among them.
	appendixTitles = []string{"files ", "review info", "review details", "recent review", "prompt for all", "prompt to fix review"}
	contextTitles  = []string{
		"commits", "context from", "learnings", "path-based instructions", "code graph analysis", "code guidelines",
	}
)

// findSections finds the sections. One with an unknown name counts too, so that findings
// cannot slip past under a new title.
func findSections(parts markup.Parts) []bodySection {
	var sections []bodySection
	var blockEnds []int // of the details blocks around the current part
	for i := 0; i < len(parts); i++ {
		for len(blockEnds) > 0 && blockEnds[len(blockEnds)-1] <= i {
			blockEnds = blockEnds[:len(blockEnds)-1]
		}
		part := parts[i]
		s, counted := newSection(part)
		var content markup.Parts
		switch {
		case s.known:
			content = s.cutKnown(parts, i)
			sections = append(sections, s)
		case part.Kind == markup.Summary && part.Opens("additional context used"):
			content = parts.Under(i).Until(isKnownTitle)
		case counted && part.Kind == markup.Summary && reading.IsOfSettled(s.name):
			content = parts.Under(i).Until(isKnownTitle)
		case (counted || len(blockEnds) == 0 && holdsLabels(parts, i)) && len(blockEnds) <= 1 && !isAppendix(part) && !slices.ContainsFunc(contextTitles, part.Opens):
			var isSection bool
			content, isSection = s.cutUnknown(parts, i, len(blockEnds) == 0)
			if isSection {
				sections = append(sections, s)
			}
		case part.Kind == markup.Summary && i > 0 && parts[i-1].Kind == markup.Open:
			blockEnds = append(blockEnds, i+1+len(parts.Under(i)))
		}
		i += len(content)
	}
	return sections
}

func newSection(title markup.Part) (s bodySection, counted bool) {
	s.title = title
	if !mayHeadSection(title) {
		return s, false
	}
	s.name, s.declared, counted = reading.SplitCount(title.Words())
	s.known = slices.ContainsFunc(sectionNames, func(name string) bool { return strings.HasPrefix(s.name, name) }) &&
		(counted || title.Kind == markup.Summary && strings.HasSuffix(s.name, " comments"))
	return s, counted
}

// mayHeadSection rules most lines out by how they end, which is far cheaper than their words.
func mayHeadSection(part markup.Part) bool {
	if !part.Visible() {
		return false
	}
	last := part.Text[len(part.Text)-1]
	if bold, ok := strings.CutSuffix(part.Text, "**"); ok && bold != "" {
		last = bold[len(bold)-1]
	}
	return (last == ')' || last == '>' || last == 's' || '0' <= last && last <= '9') && part.IsTitle()
}

func isKnownTitle(part markup.Part) bool {
	if !mayHeadSection(part) || !strings.Contains(part.Text, "omments") && !strings.Contains(part.Text, "OMMENTS") && !strings.Contains(part.Text, "ollow-ups") {
		return false
	}
	s, _ := newSection(part)
	return s.known
}

func isAppendix(part markup.Part) bool {
	return part.Kind == markup.Summary && slices.ContainsFunc(appendixTitles, part.Opens) && !isFlatEntry(part)
}

// reach is as far as the section can go in what follows its title, whatever its tags say.
func (s *bodySection) reach(rest markup.Parts) markup.Parts {
	return rest.Until(func(next markup.Part) bool {
		return isKnownTitle(next) || isAppendix(next) || s.title.Kind == markup.Prose && s.title.Quoted && !next.Quoted
	})
}

// cutKnown reads the entries under the title at index i, and returns the parts that they take up.
func (s *bodySection) cutKnown(parts markup.Parts, i int) markup.Parts {
	reach := s.reach(parts[i+1:])
	content := reach
	if s.title.Kind == markup.Summary {
		content = parts[:i+1+len(reach)].Under(i)
	}
	s.entries, s.missing = cutEntries(content)
	if len(s.entries) < s.declared && len(content) < len(reach) { // a stray closing tag may have ended it early
		if entries, missing := cutEntries(reach); len(entries) > len(s.entries) {
			s.entries, s.missing, content = entries, missing, reach
		}
	}
	return content
}

// cutUnknown takes a counted block for a section where it stands beside the known ones, is named
// as they are, or holds findings.
func (s *bodySection) cutUnknown(parts markup.Parts, i int, topLevel bool) (content markup.Parts, isSection bool) {
	named := strings.HasSuffix(s.name, " comments") || strings.HasSuffix(s.name, " findings")
	switch {
	case s.title.Kind == markup.Summary:
		content = parts.Under(i).Until(isKnownTitle)
	case named:
		content = s.reach(parts[i+1:])
	default:
		return nil, false
	}
	s.entries, s.missing = cutEntries(content)
	return content, named || len(s.entries) > 0 || topLevel && reading.CountsFindings(s.title.Words())
}

// holdsLabels reports whether a details block that declares no count holds an entry with a severity.
func holdsLabels(parts markup.Parts, i int) bool {
	title := parts[i]
	if title.Kind != markup.Summary || isAppendix(title) || isFlatEntry(title) || reading.IsOfSettled(title.Words()) {
		return false
	}
	content := parts.Folded(i)
	if len(content.Until(isKnownTitle)) < len(content) { // it only wraps sections that are read by themselves
		return false
	}
	entries, _ := cutEntries(content)
	return slices.ContainsFunc(entries, func(entry sectionEntry) bool { return entry.finding().Severity != "" })
}

// read adds the section's findings, and checks its counts.
func (s *bodySection) read(r *reader, post *timeline.Post, commit string) {
	mostlyPraise := strings.HasPrefix(s.name, "additional comments")
	place, _, _ := reading.SplitCount(s.title.Plain())
	place = place[max(strings.IndexFunc(place, func(r rune) bool { return 'A' <= r && r <= 'z' }), 0):]
	word, _, _ := strings.Cut(s.name, " ")
	unlabelled := reading.SeverityOf(word)
	if strings.Contains(s.name, "nitpick") {
		unlabelled = schema.SeverityNit
	}
	var names reading.EntryKeys
	for _, entry := range s.entries {
		f := entry.finding()
		if mostlyPraise && f.Severity == "" {
			continue
		}
		f.Post, f.Place, f.Commit, f.Text = post, place, commit, entry.parts.Source()
		f.Severity = cmp.Or(f.Severity, unlabelled)
		addEntry(r, f, names.Key(f), hashKey(entry.parts))
	}
	if !mostlyPraise {
		r.Declare(reading.Count{Post: post, Name: place, Quote: markup.Quote(s.title), Declared: max(s.declared, len(s.entries)+s.missing), Found: len(s.entries)})
	}
}

// addEntry joins an entry to the finding that it repeats: by its hash, or else by path and title.
func addEntry(r *reader, f *reading.Finding, byTitle, byHash string) {
	f.Key, r.hashed[f] = cmp.Or(byHash, byTitle), byHash != ""
	// Two entries with different hashes are two findings, unless the bot itself calls one a duplicate.
	if earlier := r.Finding(byTitle); earlier != nil && (!r.hashed[earlier] || strings.HasPrefix(f.Place, "Duplicate")) {
		r.Alias(f.Key, earlier)
	}
	if earlier := r.Finding(f.Key); earlier != nil && f.Severity == "" {
		f.Severity = earlier.Severity
	}
	r.Alias(byTitle, r.Add(f))
}
