package dialect

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"adjudicate/adjudicator/internal/markup"
	"adjudicate/schema"
)

// rabbitEntry is one finding in a section of a review's body.
type rabbitEntry struct {
	path  string
	line  int
	parts markup.Parts
	// header is the first line after its locator. flat is true where the entry is a details block of its own.
	header string
	flat   bool
}

var (
	rabbitLocator   = regexp.MustCompile("^(?:Line range hint +)?`?(\\d+)(?:-\\d+)?`?(?:, *`?\\d+(?:-\\d+)?`?)*:(?: +|$)")
	rabbitFlatTitle = regexp.MustCompile(`<code>([^<]+)</code>$`)
	rabbitFileLines = regexp.MustCompile(`-\d+-\d+$`)
)

// rabbitEntries cuts a section into entries, and adds up the counts that its file groups declare.
func rabbitEntries(parts markup.Parts) (entries []rabbitEntry, declared int) {
	path, start, boundary := "", -1, true
	finish := func(end int) {
		if start >= 0 {
			entries[len(entries)-1].parts, start = parts[start:end], -1
		}
	}
	groupEnd := 0
	for i, part := range parts {
		switch {
		case part.Kind == markup.Summary && i >= groupEnd:
			finish(i)
			groupEnd = i + 1 + len(parts.Under(i))
			if name, n, ok := splitCount(fileTitle(part)); ok {
				path, declared, boundary = rabbitFileLines.ReplaceAllLiteralString(name, ""), declared+n, true
			} else if strings.Contains(part.Text, "·") || rabbitFlatTitle.MatchString(part.Text) {
				entries = append(entries, rabbitEntry{parts: parts[i:groupEnd], flat: true})
				path = ""
			}
		case part.Kind == markup.Prose && (i >= groupEnd || path != ""):
			if line, header, ok := locate(part.Text, boundary); ok {
				finish(i)
				entries, start = append(entries, rabbitEntry{path: path, line: line, header: header}), i
			}
			boundary = part.IsRule() || boundary && part.Text == "Line range hint"
		}
	}
	finish(len(parts))
	return entries, declared
}

// fileTitle keeps the underscores of a name such as __init__.py, which emphasis would eat.
func fileTitle(part markup.Part) string {
	if strings.ContainsAny(part.Text, "<`") {
		return part.Plain()
	}
	return part.Text
}

// locate reads the line numbers that open an entry. Prose and quoted tool output can open in the
// same way, so away from a boundary a label or a title must follow.
func locate(text string, boundary bool) (line int, header string, ok bool) {
	if text[0] != '`' && text[0] != 'L' && (text[0] < '0' || text[0] > '9') {
		return 0, "", false
	}
	match := rabbitLocator.FindStringSubmatch(text)
	if match == nil {
		return 0, "", false
	}
	line, _ = leadingNumber(match[1])
	header = text[len(match[0]):]
	return line, header, boundary || strings.HasPrefix(header, "_") || strings.HasPrefix(header, "**")
}

func (e rabbitEntry) finding(review *Post, place string) *Finding {
	f := &Finding{Post: review, Path: e.path, Line: e.line, Place: place, Text: e.parts.Source()}
	if !e.flat {
		parts := slices.Clone(e.parts)
		parts[0].Text = e.header
		f.Severity, f.Title = rabbitHeader(parts)
		return f
	}
	f.Severity, f.Title = rabbitHeader(e.parts[1:])
	fields := strings.Split(e.parts[0].Text, "·")
	if severity, _ := rabbitLabel(fields[0]); severity != "" {
		f.Severity, fields = graver(f.Severity, severity), fields[1:]
	}
	if match := rabbitFlatTitle.FindStringSubmatch(e.parts[0].Text); match != nil && len(fields) > 0 {
		f.Path, f.Line = splitPlace(match[1])
		fields = fields[:len(fields)-1]
	}
	f.Title = cmp.Or(markup.Plain(strings.Join(fields, "·")), f.Title)
	if path, line := placeIn(e.parts[1:].First().Text); path != "" {
		f.Path, f.Line = path, line
	}
	return f
}

// rabbitHeader reads the label and the title that a finding opens with. An analysis may be folded between them.
func rabbitHeader(parts markup.Parts) (severity schema.Severity, title string) {
	nitpick, lines := parts.Hides("cr-indicator-types:nitpick"), 0
	for _, part := range parts.TopLevel() {
		if part.Kind != markup.Prose || part.Text == "" || part.IsRule() {
			continue
		}
		graded, tagged := rabbitLabel(part.Text)
		severity, nitpick = cmp.Or(severity, graded), nitpick || tagged
		isLabel := graded != "" || tagged || part.Text[0] == '_' && strings.HasSuffix(part.Text, "_") ||
			strings.Contains(part.Text, "** · **") || part.Opens("unverified finding")
		if bold, ok := strings.CutPrefix(part.Text, "**"); ok && !isLabel {
			bold, _, _ = strings.Cut(bold, "**")
			severity, title = cmp.Or(severity, label(part.Text)), markup.Plain(bold)
			break
		}
		if !isLabel && title == "" {
			title = part.Plain()
		}
		if lines++; lines == 4 {
			break
		}
	}
	if severity == "" && nitpick {
		severity = schema.SeverityNit
	}
	return severity, title
}

// rabbitLabel reads a line of fields. A field must be the very word, since others name an effort or a category.
func rabbitLabel(line string) (severity schema.Severity, nitpick bool) {
	if line == "" || strings.IndexByte("_*<", line[0]) < 0 {
		return "", false
	}
	for field := range strings.FieldsFuncSeq(line, func(r rune) bool { return r == '|' || r == '·' }) {
		word := strings.TrimRightFunc(markup.Words(strings.TrimSpace(field)), func(r rune) bool { return r == ' ' || r > '~' })
		switch word {
		case "critical", "major", "minor", "trivial":
			severity = cmp.Or(severity, severityOf(word))
		case "info":
			severity = cmp.Or(severity, schema.SeverityNit)
		case "nitpick", "nitpick (assertive)":
			nitpick = true
		}
	}
	return severity, nitpick
}
