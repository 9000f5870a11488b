package reading

import (
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"adjudicate/adjudicator/internal/markup"
	"adjudicate/adjudicator/internal/timeline"
)

// Essence is a finding's text without what changes while the concern stays the same: hidden
// comments, the bot's own stamp, the commit in links to the code, and line endings.
func Essence(text string) string {
	var essence strings.Builder
	essence.Grow(len(text) + 1)
	mayBeStamped, hasLinks := strings.Contains(text, "ddressed"), strings.Contains(text, "/blob/")
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		hidden := strings.HasPrefix(line, "<!--") && strings.Index(line, "-->") == len(line)-len("-->")
		if line == "" || hidden || mayBeStamped && isStamp(line) {
			continue
		}
		if hasLinks && strings.Contains(line, "/blob/") {
			line = blobCommit.ReplaceAllLiteralString(line, "/blob/")
		}
		essence.WriteString(line)
		essence.WriteByte('\n')
	}
	return essence.String()
}

// WithoutLaterStamps takes out the stamps that [Essence] must keep, because released revisions rest on it.
func WithoutLaterStamps(essence string) string {
	if !mayHoldLaterStamp(essence) {
		return essence
	}
	return strings.Join(slices.DeleteFunc(slices.Collect(strings.Lines(essence)), isLaterStamp), "")
}

// mayHoldLaterStamp searches from the v of "resolved" and "relevant", since a rare first letter is found faster.
func mayHoldLaterStamp(text string) bool {
	return strings.Contains(text, "ved in ") && strings.Contains(text, "esolved in ") ||
		strings.Contains(text, "vant as of ") && strings.Contains(text, "o longer relevant as of ")
}

var laterStamp = regexp.MustCompile(`^(?:resolved in|no longer relevant as of) (?:commit )?[0-9a-f]{7,40}\b(.?.?)`)

func isLaterStamp(line string) bool {
	if !mayHoldLaterStamp(line) || strings.HasPrefix(line, "- ") || strings.HasPrefix(line, "* ") {
		return false
	}
	match := laterStamp.FindStringSubmatch(markup.Words(strings.TrimSpace(line)))
	return match != nil && (match[1] == "" || match[1] == "." || strings.TrimLeft(line, "*_")[0] >= utf8.RuneSelf)
}

var bareStamp = regexp.MustCompile(
	`^(?:addressed in (?:commits? [0-9a-f]{7,40}(?: to [0-9a-f]{7,40})?|the latest update)|confirmed as addressed by @\S+)\.?$`)

// isStamp knows the line that bots add to a thread once they see it fixed. Its tick sets it off
// from prose, and without one it must be the whole line.
func isStamp(line string) bool {
	part := markup.Part{Text: line}
	if !part.Opens("addressed in ") && !part.Opens("confirmed as addressed") || strings.HasPrefix(line, "- ") || strings.HasPrefix(line, "* ") {
		return false
	}
	return strings.TrimLeft(line, "*_")[0] >= utf8.RuneSelf || bareStamp.MatchString(part.Words())
}

// IsStamped reports whether a post has the line that bots add once they see a finding fixed.
func IsStamped(post *timeline.Post) bool {
	line, _ := Stamp(post)
	return line != ""
}

var stampedCommit = regexp.MustCompile(`^(?:addressed in|resolved in|no longer relevant as of) (?:commits? )?(?:[0-9a-f]{7,40} to )?([0-9a-f]{7,40})\b`)

// Stamp gives the last such line of a post, and the commit that it names, if any.
func Stamp(post *timeline.Post) (line, commit string) {
	if !strings.Contains(post.Body, "ddressed") && !mayHoldLaterStamp(post.Body) {
		return "", ""
	}
	for _, part := range post.Parts() {
		if part.Kind != markup.Prose || part.Quoted || !isStamp(part.Text) && !isLaterStamp(part.Text) {
			continue
		}
		line = part.Text
		if match := stampedCommit.FindStringSubmatch(part.Words()); match != nil {
			commit = match[1]
		}
	}
	return line, commit
}
