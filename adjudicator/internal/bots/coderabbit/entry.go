package coderabbit

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"adjudicate/adjudicator/internal/markup"
	"adjudicate/adjudicator/internal/reading"
)

// sectionEntry is one finding in a section.
type sectionEntry struct {
	path  string
	line  int
	parts markup.Parts
	// header is the first line after its locator. flat is true where the entry is a details block of its own.
	header string
	flat   bool
}

var (
	lineNumbers = regexp.MustCompile("^(?:Line range hint +)?`?(\\d+)(?:-\\d+)?`?(?:, *`?\\d+(?:-\\d+)?`?)*:(?: +|$)")
	fileLines   = regexp.MustCompile(`-\d+-\d+$`)
)

// entryCutter walks through a section. It trusts the lines that start a group or an entry more
// than the tags around them, which a finding's own text can upset.
type entryCutter struct {
	parts   markup.Parts
	entries []sectionEntry
	missing int

	path     string
	expected int  // the entries that the current file group still owes
	boundary bool // an entry is due: nothing has come since a group's title or a rule
	start    int  // of the entry that is being cut, or -1
	blockEnd int  // of the current file group or flat entry
	asideEnd int  // of a block inside the current entry
}

// cutEntries cuts a section into entries, and counts those that its file groups declare and lack.
func cutEntries(parts markup.Parts) (entries []sectionEntry, missing int) {
	c := entryCutter{parts: parts, boundary: true, start: -1}
	for i, part := range parts {
		if part.Kind == markup.Summary {
			c.readSummary(i)
		} else if inFlat := c.start >= 0 && c.entries[len(c.entries)-1].flat && i < c.blockEnd; part.Kind == markup.Prose && !inFlat {
			c.readProse(i)
		}
	}
	c.startBlock(len(parts), len(parts), "", 0)
	return c.entries, c.missing
}

func (c *entryCutter) readSummary(i int) {
	part, end := c.parts[i], i+1+len(c.parts.Under(i))
	name, declared, counted := reading.SplitCount(fileTitle(part))
	switch outside := i >= c.blockEnd; {
	case counted && (outside || !strings.Contains(name, " ") && strings.ContainsAny(name, "./")):
		if holdsOtherThings(part, name) {
			declared = 0
		}
		c.startBlock(i, end, fileLines.ReplaceAllLiteralString(name, ""), declared)
	case isFlatEntry(part) && (outside || strings.Contains(part.Text, "·")), outside && strings.Contains(part.Text, "·"):
		c.startBlock(i, end, "", 0)
		c.startEntry(i, sectionEntry{flat: true})
	default:
		c.asideEnd = max(c.asideEnd, end)
	}
}

// holdsOtherThings tells a list such as "Commits (2)" from the group of a file. A section with no block of its own runs on into those.
func holdsOtherThings(title markup.Part, name string) bool {
	mayBeFile := strings.ContainsAny(name, "./") || !strings.Contains(name, " ") && !slices.ContainsFunc(contextTitles, title.Opens)
	return !mayBeFile && !reading.CountsFindings(title.Words())
}

func (c *entryCutter) readProse(i int) {
	part := c.parts[i]
	line, header, located := locate(part.Text)
	// Prose and quoted tool output can open with line numbers too, but with no label or title after them.
	titled := header != "" && strings.IndexByte("_*<", header[0]) >= 0
	due := i >= c.asideEnd && (c.boundary || c.expected > 0 && part.AfterGap && part.Text[0] == '`')
	if located && (titled || due) {
		c.startEntry(i, sectionEntry{path: c.path, line: line, header: header})
		c.expected--
	} else if c.boundary && c.path == "" && isPlace(part.Text) {
		path, line := reading.SplitPlace(part.Text)
		c.startEntry(i, sectionEntry{path: path, line: line})
	}
	c.boundary = part.IsRule() || c.boundary && part.Text == "Line range hint"
}

func (c *entryCutter) startBlock(i, end int, path string, declared int) {
	c.endEntry(i)
	c.missing += max(c.expected, 0)
	c.path, c.expected, c.blockEnd, c.asideEnd, c.boundary = path, declared, end, 0, true
}

func (c *entryCutter) startEntry(i int, entry sectionEntry) {
	c.endEntry(i)
	c.entries, c.start = append(c.entries, entry), i
}

func (c *entryCutter) endEntry(end int) {
	if c.start < 0 {
		return
	}
	if c.start < c.blockEnd {
		end = min(end, c.blockEnd)
	}
	c.entries[len(c.entries)-1].parts, c.start = c.parts[c.start:end], -1
}

// isPlace holds for a line that is nothing but a path and a line in backticks.
func isPlace(text string) bool {
	_, line := reading.SplitPlace(text)
	return line > 0 && text[0] == '`' && strings.IndexByte(text[1:], '`') == len(text)-2
}

func isFlatEntry(part markup.Part) bool {
	_, line := flatPlace(part.Text)
	return line > 0
}

// flatPlace reads the place that ends the title of a flat entry.
func flatPlace(title string) (path string, line int) {
	title, closed := strings.CutSuffix(title, "</code>")
	at := strings.LastIndex(title, "<code>")
	if !closed || at < 0 {
		return "", 0
	}
	return reading.SplitPlace(title[at+len("<code>"):])
}

// fileTitle keeps the underscores of a name such as __init__.py, which emphasis would eat.
func fileTitle(part markup.Part) string {
	if strings.ContainsAny(part.Text, "<`") {
		return part.Plain()
	}
	return part.Text
}

// locate reads the line numbers that open an entry.
func locate(text string) (line int, header string, ok bool) {
	if digits := strings.TrimPrefix(text, "`"); !strings.HasPrefix(text, "Line range") && (digits == "" || digits[0] < '0' || digits[0] > '9') {
		return 0, "", false
	}
	match := lineNumbers.FindStringSubmatch(text)
	if match == nil {
		return 0, "", false
	}
	line, _ = reading.LeadingNumber(match[1])
	return line, text[len(match[0]):], true
}

// finding gives the entry's place, severity and title.
func (e sectionEntry) finding() *reading.Finding {
	f := &reading.Finding{Path: e.path, Line: e.line}
	f.Severity, f.Title = readHeader(e.header, e.parts[1:])
	if !e.flat {
		return f
	}
	fields := slices.Collect(strings.FieldsFuncSeq(e.parts[0].Text, markup.IsMiddleDot))
	if severity, _ := readLabel(strings.Join(fields[:min(len(fields), 1)], "")); severity != "" {
		f.Severity, fields = reading.Graver(f.Severity, severity), fields[1:]
	}
	f.Path, f.Line = flatPlace(e.parts[0].Text)
	if f.Path != "" && len(fields) > 0 {
		fields = fields[:len(fields)-1]
	}
	// The summary shortens a long title, and a repeat elsewhere has it whole.
	title := markup.Plain(strings.Join(fields, "·"))
	if stem, shortened := strings.CutSuffix(title, "…"); !shortened || !strings.HasPrefix(f.Title, stem) {
		f.Title = cmp.Or(title, f.Title)
	}
	if path, line := reading.PlaceIn(e.parts[1:].First().Text); path != "" {
		f.Path, f.Line = path, line
	}
	return f
}
