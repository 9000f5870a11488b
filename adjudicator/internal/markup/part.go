package markup

import "strings"

// Part is a line of a message, or the piece of one between the tags of a details block.
type Part struct {
	Text     string // as written, without the "> " of a quote; for a hidden comment, its content
	Kind     Kind
	Quoted   bool
	AfterGap bool // it starts a paragraph
	Indent   uint8

	startsLine bool
	span       int32  // for Open, the number of parts up to and including its Close
	after      int32  // the bytes of the message from the next part on
	tail       string // the message from this part on
}

// Visible reports whether a reader sees the part as text.
func (p Part) Visible() bool { return p.Kind == Prose || p.Kind == Summary }

// Nesting is 1 where the part opens a details block, -1 where it closes one, and otherwise 0.
func (p Part) Nesting() int {
	switch p.Kind {
	case Open:
		return 1
	case Close:
		return -1
	default:
		return 0
	}
}

// Plain is what a reader sees of the part.
func (p Part) Plain() string {
	if !p.Visible() {
		return ""
	}
	return Plain(p.Text)
}

// Words is the part in the form that phrases are matched against. See [Words].
func (p Part) Words() string {
	if !p.Visible() {
		return ""
	}
	return Words(p.Text)
}

// Opens reports whether the part's words begin with a phrase, given in lower case.
func (p Part) Opens(phrase string) bool {
	return p.Visible() && mayOpen(p.Text, phrase) && strings.HasPrefix(Words(p.Text), phrase)
}

// IsHeading reports whether the part is a heading, in Markdown or HTML.
func (p Part) IsHeading() bool {
	return p.Kind == Prose && (strings.HasPrefix(p.Text, "#") && strings.HasPrefix(strings.TrimLeft(p.Text, "#"), " ") ||
		len(p.Text) > 3 && strings.HasPrefix(p.Text, "<h") && '1' <= p.Text[2] && p.Text[2] <= '6')
}

// IsRule reports whether the part is a horizontal line.
func (p Part) IsRule() bool {
	return p.Kind == Prose && len(p.Text) >= 3 && !isAlphanumeric(p.Text[0]) &&
		(strings.TrimLeft(p.Text, "-*_") == "" || strings.HasPrefix(p.Text, "<hr"))
}

// Item returns the text of a list item, without its bullet or number.
func (p Part) Item() (text string, ok bool) {
	rest := strings.TrimLeft(p.Text, "0123456789")
	bullets := "-*+"
	if len(rest) < len(p.Text) {
		bullets = ".)"
	}
	if p.Kind != Prose || len(rest) < 2 || rest[1] != ' ' || strings.IndexByte(bullets, rest[0]) < 0 {
		return "", false
	}
	return strings.TrimSpace(rest[2:]), true
}

// Cells returns the cells of a table's row, and nothing for any other part.
func (p Part) Cells() []string {
	if p.Kind != Prose || !strings.HasPrefix(p.Text, "|") {
		return nil
	}
	cells := strings.Split(strings.ReplaceAll(strings.Trim(p.Text, "|"), `\|`, "&#124;"), "|")
	for i := range cells {
		cells[i] = strings.TrimSpace(cells[i])
	}
	return cells
}

// RestOfLine is the message from this part to the end of its line, tags and all.
func (p Part) RestOfLine() string {
	line, _, _ := strings.Cut(p.tail, "\n")
	return strings.TrimSpace(line)
}

// Trailer is the content of a hidden comment that ends a line of prose.
func (p Part) Trailer() string {
	text, closed := strings.CutSuffix(p.Text, "-->")
	if p.Kind != Prose || !closed {
		return ""
	}
	_, inner, _ := strings.Cut(text[max(strings.LastIndex(text, comment), 0):], comment)
	return strings.TrimSpace(inner)
}

// Bold returns the bold text that the part opens with, and what follows it.
func (p Part) Bold() (text, rest string, ok bool) {
	if inner, ok := strings.CutPrefix(p.Text, "<strong>"); ok {
		return strings.Cut(inner, "</strong>")
	}
	inner, ok := strings.CutPrefix(p.Text, "**")
	for at := 0; ok && at < len(inner); at++ {
		switch {
		case inner[at] == '`':
			at += codeSpan(inner[at:]) - 1
		case strings.HasPrefix(inner[at:], "**") && !strings.HasPrefix(inner[at+2:], "/"): // not a glob
			return inner[:at], inner[at+2:], true
		}
	}
	return inner, "", ok
}
