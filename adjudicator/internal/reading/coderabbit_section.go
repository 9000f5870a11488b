package reading

import (
	"cmp"
	"slices"
	"strings"

	"adjudicate/adjudicator/internal/markup"
	"adjudicate/adjudicator/internal/timeline"
	"adjudicate/schema"
)

// rabbitSection is a titled list of findings in a body.
type rabbitSection struct {
	title    markup.Part
	name     string // in lower case, without the count
	known    bool
	declared int
	entries  []rabbitEntry
	missing  int // from its file groups, each of which has a count too
}

var (
	rabbitSectionNames = []string{
		"outside diff range", "comments failed to post", "critical comments", "major comments", "minor comments",
		"other comments", "duplicate comments", "nitpick comments", "recent nitpick comments", "additional comments",
	}
	// rabbitAppendix are the titles of what follows the findings, and rabbitContext of what may stand among them.
	rabbitAppendix = []string{"files ", "review info", "review details", "recent review", "prompt for all", "prompt to fix review"}
	rabbitContext  = []string{
		"commits", "context from", "learnings", "path-based instructions", "code graph analysis", "code guidelines",
	}
)

// rabbitSections finds the sections. One with an unknown name counts too, so that findings
// cannot slip past under a new title.
func rabbitSections(parts markup.Parts) []rabbitSection {
	var sections []rabbitSection
	var blockEnds []int // of the details blocks around the current part
	for i := 0; i < len(parts); i++ {
		for len(blockEnds) > 0 && blockEnds[len(blockEnds)-1] <= i {
			blockEnds = blockEnds[:len(blockEnds)-1]
		}
		part := parts[i]
		s, counted := newRabbitSection(part)
		var content markup.Parts
		switch {
		case s.known:
			content = s.cutKnown(parts, i)
			sections = append(sections, s)
		case part.Kind == markup.Summary && part.Opens("additional context used"):
			content = parts.Under(i).Until(isKnownRabbitTitle)
		case counted && len(blockEnds) <= 1 && !isRabbitAppendix(part) && !slices.ContainsFunc(rabbitContext, part.Opens):
			var isSection bool
			if content, isSection = s.cutUnknown(parts, i, len(blockEnds) == 0); isSection {
				sections = append(sections, s)
			}
		case part.Kind == markup.Summary && i > 0 && parts[i-1].Kind == markup.Open:
			blockEnds = append(blockEnds, i+1+len(parts.Under(i)))
		}
		i += len(content)
	}
	return sections
}

func newRabbitSection(title markup.Part) (s rabbitSection, counted bool) {
	if !mayHeadRabbitSection(title) {
		return s, false
	}
	s.title = title
	s.name, s.declared, counted = splitCount(title.Words())
	s.known = slices.ContainsFunc(rabbitSectionNames, func(name string) bool { return strings.HasPrefix(s.name, name) }) &&
		(counted || title.Kind == markup.Summary && strings.HasSuffix(s.name, " comments"))
	return s, counted
}

// mayHeadRabbitSection rules most lines out by how they end, which is far cheaper than their words.
func mayHeadRabbitSection(part markup.Part) bool {
	if !part.Visible() {
		return false
	}
	last := part.Text[len(part.Text)-1]
	if bold, ok := strings.CutSuffix(part.Text, "**"); ok && bold != "" {
		last = bold[len(bold)-1]
	}
	return (last == ')' || last == '>' || last == 's' || '0' <= last && last <= '9') && isTitle(part)
}

func isKnownRabbitTitle(part markup.Part) bool {
	if !mayHeadRabbitSection(part) || !strings.Contains(part.Text, "omments") && !strings.Contains(part.Text, "OMMENTS") {
		return false
	}
	s, _ := newRabbitSection(part)
	return s.known
}

func isRabbitAppendix(part markup.Part) bool {
	return part.Kind == markup.Summary && slices.ContainsFunc(rabbitAppendix, part.Opens) && !isFlatRabbitEntry(part)
}

// reach is as far as the section can go in what follows its title, whatever its tags say.
func (s *rabbitSection) reach(rest markup.Parts) markup.Parts {
	return rest.Until(func(next markup.Part) bool {
		return isKnownRabbitTitle(next) || isRabbitAppendix(next) || s.title.Kind == markup.Prose && s.title.Quoted && !next.Quoted
	})
}

// cutKnown reads the entries under the title at index i, and returns the parts that they take up.
func (s *rabbitSection) cutKnown(parts markup.Parts, i int) markup.Parts {
	reach := s.reach(parts[i+1:])
	content := reach
	if s.title.Kind == markup.Summary {
		content = parts[:i+1+len(reach)].Under(i)
	}
	s.entries, s.missing = rabbitEntries(content)
	if len(s.entries) < s.declared && len(content) < len(reach) { // a stray closing tag may have ended it early
		if entries, missing := rabbitEntries(reach); len(entries) > len(s.entries) {
			s.entries, s.missing, content = entries, missing, reach
		}
	}
	return content
}

// cutUnknown takes a counted block for a section where it stands beside the known ones, is named
// as they are, or holds findings.
func (s *rabbitSection) cutUnknown(parts markup.Parts, i int, topLevel bool) (content markup.Parts, isSection bool) {
	named := strings.HasSuffix(s.name, " comments") || strings.HasSuffix(s.name, " findings")
	switch {
	case s.title.Kind == markup.Summary:
		content = parts.Under(i).Until(isKnownRabbitTitle)
	case named:
		content = s.reach(parts[i+1:])
	default:
		return nil, false
	}
	s.entries, s.missing = rabbitEntries(content)
	return content, topLevel || named || len(s.entries) > 0
}

// read adds the section's findings, and checks its counts.
func (s *rabbitSection) read(r *Reading, post *timeline.Post, commit string) {
	mostlyPraise := strings.HasPrefix(s.name, "additional comments")
	place, _, _ := splitCount(s.title.Plain())
	place = place[max(strings.IndexFunc(place, func(r rune) bool { return 'A' <= r && r <= 'z' }), 0):]
	word, _, _ := strings.Cut(s.name, " ")
	unlabelled := severityOf(word)
	if strings.Contains(s.name, "nitpick") {
		unlabelled = schema.SeverityNit
	}
	var names namesakes
	for _, entry := range s.entries {
		f := entry.finding()
		if mostlyPraise && f.Severity == "" {
			continue
		}
		f.Post, f.Place, f.Commit, f.Text = post, place, commit, entry.parts.Source()
		f.Severity = cmp.Or(f.Severity, unlabelled)
		addRabbitEntry(r, f, names.key(f), rabbitHash(entry.parts))
	}
	if !mostlyPraise {
		r.check(count{post, place, markup.Quote(s.title), max(s.declared, len(s.entries)+s.missing), len(s.entries)})
	}
}

// addRabbitEntry joins an entry to the finding that it repeats: by its hash, or else by path and title.
func addRabbitEntry(r *Reading, f *Finding, byTitle, byHash string) {
	f.Key, f.hashed = cmp.Or(byHash, byTitle), byHash != ""
	// Two entries with different hashes are two findings, unless the bot itself calls one a duplicate.
	if earlier := r.byKey[byTitle]; earlier != nil && (!earlier.hashed || strings.HasPrefix(f.Place, "Duplicate")) {
		r.alias(f.Key, earlier)
	}
	if earlier := r.byKey[f.Key]; earlier != nil && f.Severity == "" {
		f.Severity = earlier.Severity
	}
	r.alias(byTitle, r.add(f))
}
