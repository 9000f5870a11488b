package coderabbit

import (
	"cmp"
	"strings"

	"adjudicate/adjudicator/internal/markup"
	"adjudicate/adjudicator/internal/reading"
	"adjudicate/adjudicator/internal/timeline"
	"adjudicate/schema"
)

func readThread(r *reader, thread *timeline.Post) {
	severity, title := readHeader("", thread.Parts())
	f := r.AddThread(thread, severity, title)
	r.Alias(reading.TitleKey(f.Path, f.Title), f)
	if hash := hashKey(thread.Parts()); hash != "" {
		r.hashed[f], f.OwnID = true, hash
		r.Alias(hash, f)
	}
	if reading.IsStamped(thread) {
		f.Settle(schema.FindingFixed, thread)
	}
	for _, reply := range thread.OwnReplies {
		own := reply.Parts().WithoutQuotes()
		if _, withdrawn := hiddenTag(own, "<review_comment_withdrawn>"); withdrawn {
			f.Settle(schema.FindingResolved, reply)
		} else if _, addressed := hiddenTag(own, "<review_comment_addressed>"); addressed || reading.IsStamped(reply) {
			f.Settle(schema.FindingFixed, reply)
		}
	}
}

// hiddenTag finds a hidden tag, on a line of its own or at the end of one, and returns the rest of it.
func hiddenTag(parts markup.Parts, prefix string) (rest string, ok bool) {
	for _, part := range parts {
		tag := part.Text
		if part.Kind != markup.Hidden {
			tag = part.Trailer()
		}
		if rest, ok := strings.CutPrefix(tag, prefix); ok {
			return rest, true
		}
	}
	return "", false
}

// hashKey is the key from the id that a finding keeps across rounds, if it has one.
func hashKey(parts markup.Parts) string {
	if hash, ok := hiddenTag(parts, "cr-comment:"); ok {
		return "hash:" + hash
	}
	return ""
}

// findingHead gathers what the first lines of a finding say.
type findingHead struct {
	severity schema.Severity
	nitpick  bool
	title    string
	lines    int
}

// readHeader reads the label and the title that a finding opens with, from the rest of its
// locator's line on. An analysis may be folded between them.
func readHeader(header string, parts markup.Parts) (severity schema.Severity, title string) {
	var h findingHead
	if !h.read(markup.Part{Text: header}) {
		for _, part := range parts.TopLevel() {
			if h.read(part) {
				break
			}
		}
	}
	if h.severity != "" {
		return h.severity, h.title
	}
	if kind, _ := hiddenTag(parts, "cr-indicator-types:"); h.nitpick || kind == "nitpick" {
		return schema.SeverityNit, h.title
	}
	return "", h.title
}

// read takes a line, and reports whether the head of the finding ends with it.
func (h *findingHead) read(part markup.Part) (done bool) {
	if part.Kind != markup.Prose || part.Text == "" || part.IsRule() || isPlace(part.Text) {
		return false
	}
	if at := strings.Index(part.Text, "_ **"); at > 0 && part.Text[0] == '_' { // the title follows the label on its line
		return h.read(markup.Part{Text: part.Text[:at+1]}) || h.read(markup.Part{Text: part.Text[at+2:]})
	}
	h.lines++
	if h.title == "" {
		graded, tagged := readLabel(part.Text)
		h.severity, h.nitpick = cmp.Or(h.severity, graded), h.nitpick || tagged
		if graded != "" || tagged || isFieldLine(part) {
			return false
		}
	}
	bold, _, isBold := part.Bold()
	if h.severity == "" && (h.title == "" || isBold) {
		h.severity = reading.Label(part.Text)
	}
	if isBold {
		h.title = markup.Plain(bold)
	} else if h.title == "" {
		h.title = part.Plain()
	}
	return isBold || h.lines >= 4
}

// isFieldLine knows a label with no severity in it.
func isFieldLine(part markup.Part) bool {
	return part.Text[0] == '_' && strings.HasSuffix(part.Text, "_") || part.Opens("unverified finding") ||
		strings.Contains(part.Text, "** · **") || strings.Contains(part.Text, "** | **")
}

// readLabel reads a line of fields. A field must be the very word, since others name an effort or a category.
func readLabel(line string) (severity schema.Severity, nitpick bool) {
	const longestField = 48 // with emphasis and a garbled emoji
	if strings.HasPrefix(line, "|") {
		return "", false
	}
	for field := range strings.FieldsFuncSeq(line, func(r rune) bool { return r == '|' || markup.IsMiddleDot(r) }) {
		if len(field) > longestField && !strings.ContainsAny(field, "<[") {
			continue
		}
		word := strings.TrimRightFunc(markup.Words(strings.TrimSpace(field)), func(r rune) bool { return r == ' ' || r > '~' })
		if word == "" {
			word = strings.ToLower(strings.Join(markup.Alts(field), ""))
		}
		switch word {
		case "critical", "major", "minor", "trivial":
			severity = cmp.Or(severity, reading.SeverityOf(word))
		case "info":
			severity = cmp.Or(severity, schema.SeverityNit)
		case "nitpick", "nitpick (assertive)":
			nitpick = true
		}
	}
	return severity, nitpick
}
