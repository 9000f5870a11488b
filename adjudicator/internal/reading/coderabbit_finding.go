package reading

import (
	"cmp"
	"slices"
	"strings"

	"adjudicate/adjudicator/internal/markup"
	"adjudicate/adjudicator/internal/timeline"
	"adjudicate/schema"
)

func readRabbitThread(r *Reading, thread *timeline.Post) {
	severity, title := rabbitHeader("", thread.Parts())
	f := r.addThread(thread, severity, title)
	r.alias(titleKey(f.Path, f.Title), f)
	if hash := rabbitHash(thread.Parts()); hash != "" {
		f.hashed = true
		r.alias(hash, f)
	}
	if isStamped(thread) {
		f.settle(schema.FindingFixed, thread)
	}
	for _, reply := range thread.OwnReplies {
		own := slices.DeleteFunc(slices.Clone(reply.Parts()), func(part markup.Part) bool { return part.Quoted })
		if _, withdrawn := rabbitTag(own, "<review_comment_withdrawn>"); withdrawn {
			f.settle(schema.FindingResolved, reply)
		} else if _, addressed := rabbitTag(own, "<review_comment_addressed>"); addressed || isStamped(reply) {
			f.settle(schema.FindingFixed, reply)
		}
	}
}

// rabbitTag finds a hidden tag, on a line of its own or at the end of one, and returns the rest of it.
func rabbitTag(parts markup.Parts, prefix string) (rest string, ok bool) {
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

// rabbitHash is the key from the id that a finding keeps across rounds, if it has one.
func rabbitHash(parts markup.Parts) string {
	if hash, ok := rabbitTag(parts, "cr-comment:"); ok {
		return "hash:" + hash
	}
	return ""
}

// rabbitHead gathers what the first lines of a finding say.
type rabbitHead struct {
	severity schema.Severity
	nitpick  bool
	title    string
	lines    int
}

// rabbitHeader reads the label and the title that a finding opens with, from the rest of its
// locator's line on. An analysis may be folded between them.
func rabbitHeader(header string, parts markup.Parts) (severity schema.Severity, title string) {
	var h rabbitHead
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
	if kind, _ := rabbitTag(parts, "cr-indicator-types:"); h.nitpick || kind == "nitpick" {
		return schema.SeverityNit, h.title
	}
	return "", h.title
}

// read takes a line, and reports whether the head of the finding ends with it.
func (h *rabbitHead) read(part markup.Part) (done bool) {
	if part.Kind != markup.Prose || part.Text == "" || part.IsRule() || isPlace(part.Text) {
		return false
	}
	if at := strings.Index(part.Text, "_ **"); at > 0 && part.Text[0] == '_' { // the title follows the label on its line
		return h.read(markup.Part{Text: part.Text[:at+1]}) || h.read(markup.Part{Text: part.Text[at+2:]})
	}
	h.lines++
	if h.title == "" {
		graded, tagged := rabbitLabel(part.Text)
		h.severity, h.nitpick = cmp.Or(h.severity, graded), h.nitpick || tagged
		if graded != "" || tagged || isRabbitFieldLine(part) {
			return false
		}
	}
	bold, _, isBold := part.Bold()
	if h.severity == "" && (h.title == "" || isBold) {
		h.severity = label(part.Text)
	}
	if isBold {
		h.title = markup.Plain(bold)
	} else if h.title == "" {
		h.title = part.Plain()
	}
	return isBold || h.lines >= 4
}

// isRabbitFieldLine knows a label with no severity in it.
func isRabbitFieldLine(part markup.Part) bool {
	return part.Text[0] == '_' && strings.HasSuffix(part.Text, "_") || part.Opens("unverified finding") ||
		strings.Contains(part.Text, "** · **") || strings.Contains(part.Text, "** | **")
}

// rabbitLabel reads a line of fields. A field must be the very word, since others name an effort or a category.
func rabbitLabel(line string) (severity schema.Severity, nitpick bool) {
	const longestField = 48 // with emphasis and a garbled emoji
	if strings.HasPrefix(line, "|") {
		return "", false
	}
	for field := range strings.FieldsFuncSeq(line, func(r rune) bool { return r == '|' || isMiddleDot(r) }) {
		if len(field) > longestField && !strings.ContainsAny(field, "<[") {
			continue
		}
		word := strings.TrimRightFunc(markup.Words(strings.TrimSpace(field)), func(r rune) bool { return r == ' ' || r > '~' })
		if word == "" {
			word = strings.ToLower(strings.Join(markup.Alts(field), ""))
		}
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
