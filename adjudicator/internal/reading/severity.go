package reading

import (
	"regexp"
	"slices"
	"strings"

	"adjudicate/adjudicator/internal/markup"
	"adjudicate/schema"
)

// SeverityOf knows the words that reviewers grade findings with. It is empty for any other.
func SeverityOf(word string) schema.Severity {
	switch word {
	case "critical", "p0", "blocker":
		return schema.SeverityBlocker
	case "high", "major", "p1", "important":
		return schema.SeverityMajor
	case "medium", "minor", "p2":
		return schema.SeverityMinor
	case "low", "trivial", "p3", "nit", "nitpick", "pre-existing", "non-blocking":
		return schema.SeverityNit
	}
	return ""
}

// Graver is the graver of two severities.
func Graver(a, b schema.Severity) schema.Severity {
	if a.AtLeast(b) {
		return a
	}
	return b
}

// Badge is the gravest severity among the pictures of a line, such as "P1 Badge" or "security-high".
func Badge(line string) schema.Severity {
	var severity schema.Severity
	for _, alt := range markup.Alts(line) {
		word, rest, _ := strings.Cut(strings.TrimPrefix(strings.ToLower(alt), "security-"), " ")
		if rest == "" || rest == "badge" || rest == "severity" || rest == "priority" {
			severity = Graver(severity, SeverityOf(strings.TrimSuffix(word, "-priority")))
		}
	}
	return severity
}

const gentleWord = `(?:optional|thought|note|fyi|non[ -]?blocking)`

var (
	emphasisTag = regexp.MustCompile(`</?(?:b|strong|em|i|code|sub|kbd)>`)
	// The groups are: what stands before the word, the word, and what follows it.
	labelForm = regexp.MustCompile(
		`^([^a-z0-9]*)(?:(?:severity|priority)[*_]*:[^a-z0-9]*)?(pre-existing|non-blocking|[a-z0-9]+)(?: severity| priority)? ?(.?.?)`)
	// Only "nit" may have a word before it: a "security note" is no note.
	gentleLabel = regexp.MustCompile(`^(?:(?:([a-z]+)[ -])?(?:nit|nitpick)s?(?: ?(?:\([^)]*\))?[:\])]|[,.]| ?[–—]| - |$)|` +
		gentleWord + ` ?(?:\([^)]*\))?[:\])]|[a-z]+ ?\((?:[a-z-]+, ?)*non[ -]?blocking[,)])`)
	// gentleEmphasis is for a label that only emphasis sets off, which the words of a line have lost.
	gentleEmphasis = regexp.MustCompile(`^[^a-z0-9*_>` + "`" + `]*[*_]{1,3}((?:[a-z]+[ -])?(?:nit|nitpick)|` + gentleWord + `)[*_]`)
)

// Label is the severity that a line opens with, as a badge or as a word that a colon, brackets or
// emphasis set off. "High memory use" opens with no label.
func Label(line string) schema.Severity {
	if before, _, found := strings.Cut(line, "!["); found && markup.Words(before) == "" || strings.HasPrefix(line, "<") {
		if severity := Badge(line); severity != "" {
			return severity
		}
	}
	if before, picture, found := strings.Cut(line, "<picture>"); found && len(before) < 16 {
		_, after, _ := strings.Cut(picture, "</picture>")
		line = before + after
	}
	if isGentle(line) {
		return schema.SeverityNit
	}
	if !mayBeLabelled(line) {
		return ""
	}
	start := strings.ToLower(line[:min(len(line), 80)])
	if strings.Contains(start, "<") {
		start = emphasisTag.ReplaceAllLiteralString(start, "*")
	}
	match := labelForm.FindStringSubmatch(start)
	if match == nil {
		return ""
	}
	before, word, after := match[1], match[2], match[3]
	severity := SeverityOf(word)
	opened := strings.ContainsAny(before, "*_[(") || strings.HasPrefix(start[len(before):], "severity")
	switch {
	case severity == "":
	case word == "nit", word == "nitpick", strings.HasPrefix(after, ":"),
		opened && (after == "" || after == "- " || strings.IndexAny(after, "*_])|—–") == 0 || strings.ContainsFunc(after, markup.IsMiddleDot)):
		return severity
	}
	return ""
}

// isGentle knows the labels with which people mark a remark as no obstacle.
func isGentle(line string) bool {
	start := strings.ToLower(line[:min(len(line), 60)])
	if !slices.ContainsFunc([]string{"nit", "optional", "thought", "note", "fyi", "blocking"}, func(word string) bool { return strings.Contains(start, word) }) {
		return false
	}
	words := markup.Words(line)
	match := gentleLabel.FindStringSubmatch(words)
	if emphasized := gentleEmphasis.FindStringSubmatch(start); match == nil && emphasized != nil {
		match = gentleLabel.FindStringSubmatch(emphasized[1] + ":")
	}
	isBlocking := strings.Contains(strings.ReplaceAll(words[:min(len(words), 40)], "non-blocking", ""), "(blocking")
	return match != nil && match[1] != "not" && match[1] != "no" && !isBlocking && !SeverityOf(match[1]).AtLeast(schema.SeverityMajor) && !strings.HasPrefix(line, "[!")
}

// mayBeLabelled rules most lines out by their first word, which is far cheaper than the patterns.
func mayBeLabelled(line string) bool {
	isWordly := func(r rune) bool { return 'a' <= r|0x20 && r|0x20 <= 'z' || '0' <= r && r <= '9' }
	start := line[:min(len(line), 80)]
	at := strings.IndexFunc(start, isWordly)
	if at < 0 {
		return false
	}
	rest := strings.TrimLeftFunc(start[at:], isWordly)
	word := strings.ToLower(start[at : len(start)-len(rest)])
	return SeverityOf(word) != "" || word == "severity" || word == "priority" || word == "pre" || word == "non" || strings.Contains(start[:at], "<")
}

// OpeningLabel is the severity that a text opens with.
func OpeningLabel(parts markup.Parts) schema.Severity { return Label(ownFirstLine(parts)) }

func ownFirstLine(parts markup.Parts) string {
	for _, part := range parts {
		if part.Visible() && !part.Quoted {
			return part.Text
		}
	}
	return ""
}
