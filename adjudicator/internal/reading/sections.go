package reading

import (
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"adjudicate/adjudicator/internal/description"
	"adjudicate/adjudicator/internal/markup"
	"adjudicate/adjudicator/internal/timeline"
)

// section is a details block, or what stands under a heading or a bold count.
type section struct {
	name     string
	from, to int // indexes of its parts
	level    int
	// declared is the count in its title, badges the lines with a severity that stand in no inner section, and shownBy what to quote.
	declared, badges int
	shownBy          markup.Parts
	// These two hold for its inner sections as well.
	ignoresCounts, ignoresBadges bool
}

// The level of a heading is its number. A title ends the sections of its own level and above, within its details block.
const (
	blockLevel = 0
	boldLevel  = 7
)

// outline walks through a message once, and keeps the sections that show findings.
type outline struct {
	*Reader
	quotes map[string]bool
	// isFree is true for a text whose headings are a model's own, such as an answer in a chat.
	isFree      bool
	open, shown []section
}

func (r *Reader) sectionsWithFindings(post *timeline.Post, parts markup.Parts) []section {
	u := r.understoodOf(post)
	mayBeChat := post.Kind != timeline.Review && post.Kind != timeline.Check && !r.Knows(post) && len(u.entries) == 0
	o := outline{Reader: r, quotes: u.quotes, isFree: mayBeChat || slices.Contains(r.FreeHeadings, places[post.Kind]), open: []section{{}}}
	end := len(parts)
	for i := 0; i < end; i++ {
		switch part := parts[i]; {
		case r.fitsAny(r.History, part):
			end = i
		case part.Kind == markup.Open:
			i = o.openBlock(parts, i)
		case part.Kind == markup.Close:
			o.closeTo(blockLevel, i)
		case part.Kind == markup.Prose:
			o.readLine(part, i)
		}
	}
	for len(o.open) > 0 {
		o.close(end)
	}
	return o.shown
}

// openBlock returns the index of the last part that it has dealt with.
func (o *outline) openBlock(parts markup.Parts, i int) int {
	var title markup.Part
	if i+1 < len(parts) && parts[i+1].Kind == markup.Summary {
		title = parts[i+1]
	}
	if title.Kind == markup.Summary && o.fitsAny(o.PlainSections, title) {
		return i + 1 + len(parts.Under(i+1))
	}
	t := readTitle(title.Words(), true)
	t.repeats = t.repeats && !o.hasBadge(title) // the title of a finding may hold any word
	if title.Kind == markup.Summary && (t.repeats || t.declared > 0 && o.quotes[markup.Quote(title)]) {
		return i + 1 + len(parts.Under(i+1))
	}
	o.push(title, t, blockLevel, i)
	o.readBadge(title)
	return i
}

func (o *outline) readLine(part markup.Part, i int) {
	level := headingLevel(part)
	if level > 0 && (!o.isFree || len(o.open) > 1) {
		t := readTitle(part.Words(), false)
		// A result such as "All issues addressed" or "Gates passed" heads no list of settled findings.
		t.repeats = t.repeats && !t.holdsOtherThings && !o.hasBadge(part) && !o.quotes[markup.Quote(part)] || o.fitsAny(o.PlainSections, part)
		if t.repeats || t.declared > 0 && o.quotes[markup.Quote(part)] {
			t.declared = 0
		}
		if level < boldLevel || t.declared > 0 || t.repeats {
			o.closeTo(level, i)
			o.push(part, t, level, i)
		}
	}
	o.readBadge(part)
}

func headingLevel(part markup.Part) int {
	switch text := part.Text; {
	case part.IsHeading() && text[0] == '#':
		return min(len(text)-len(strings.TrimLeft(text, "#")), boldLevel-1)
	case part.IsHeading():
		return int(text[2] - '0')
	case strings.HasPrefix(text, "**") && strings.HasSuffix(strings.TrimRight(text, ":"), "**") && strings.Count(text, "**") == 2,
		strings.HasPrefix(text, "<strong>") && strings.HasSuffix(text, "</strong>"):
		return boldLevel
	}
	return 0
}

func (o *outline) push(title markup.Part, t sectionTitle, level, from int) {
	outer := o.open[len(o.open)-1]
	// The blocks in "Review details" list files and context, but its own headings may list findings.
	outer.ignoresCounts = outer.ignoresCounts && (level == blockLevel || outer.name != "review details")
	s := section{
		name: t.name, from: from, level: level,
		ignoresCounts: outer.ignoresCounts || level == blockLevel && t.holdsOtherThings, ignoresBadges: outer.ignoresBadges || t.repeats,
	}
	if title.Visible() && title.Text != "" {
		s.shownBy = markup.Parts{title}
	}
	if !s.ignoresCounts {
		s.declared = t.declared
	}
	o.open = append(o.open, s)
}

// closeTo ends the sections that a title of some level ends. The whole message stays open.
func (o *outline) closeTo(level, at int) {
	for len(o.open) > 1 && o.open[len(o.open)-1].level >= level {
		if o.close(at).level == blockLevel {
			return
		}
	}
}

func (o *outline) close(at int) section {
	s := o.open[len(o.open)-1]
	s.to, o.open = at, o.open[:len(o.open)-1]
	if s.declared+s.badges > 0 {
		o.shown = append(o.shown, s)
	}
	return s
}

func (o *outline) readBadge(part markup.Part) {
	s := &o.open[len(o.open)-1]
	if s.ignoresBadges || o.isFree && len(o.open) == 1 || !o.hasBadge(part) || o.quotes[markup.Quote(part)] {
		return
	}
	if s.badges++; s.badges == 1 && s.declared == 0 && !slices.Contains(s.shownBy, part) {
		s.shownBy = append(s.shownBy, part)
	}
}

var (
	// A badge in words is a label that prose has no use for: one after a coloured dot, "High severity" or "P1".
	wordBadge = regexp.MustCompile(`^(?:[a-z]+ severity|severity|p[0-3])\b`)
	// A line such as "Merge risk: High" rates the change.
	rating = regexp.MustCompile(`^[a-z ]*\b(?:risk|effort|impact|confidence|complexity)(?: level| score)?(?::|$)`)
)

func (b *Bot) hasBadge(part markup.Part) bool {
	text := part.WithoutBullet()
	if len(b.Badges) > 0 && b.fitsAny(b.Badges, markup.Part{Text: text}) {
		return true
	}
	if strings.Contains(text, "![") || strings.Contains(text, " alt=") {
		isOwnBadge := slices.ContainsFunc(b.Threads, func(row description.Thread) bool {
			return len(row.Picture) > 0 && row.Severity != description.NoFinding && b.passes(&row.Line, part, true)
		})
		if isOwnBadge || Badge(text) != "" {
			return !rating.MatchString(part.Words())
		}
	}
	bare := strings.TrimLeft(text, "*_#[ ")
	if bare == "" || bare[0] < utf8.RuneSelf && bare == text && text[0] != 'P' || Label(text) == "" {
		return false
	}
	return bare[0] >= utf8.RuneSelf || wordBadge.MatchString(markup.Words(text))
}
