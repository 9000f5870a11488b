package markup

import (
	"iter"
	"slices"
	"strings"
)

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

// Parts is a message, or a stretch of one.
type Parts []Part

// Visible reports whether a reader sees the part as text.
func (p Part) Visible() bool { return p.Kind == Prose || p.Kind == Summary }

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
	return p.Kind == Prose && (strings.HasPrefix(strings.TrimLeft(p.Text, "#"), " ") ||
		len(p.Text) > 3 && strings.HasPrefix(p.Text, "<h") && '1' <= p.Text[2] && p.Text[2] <= '6')
}

// IsRule reports whether the part is a horizontal line.
func (p Part) IsRule() bool {
	return p.Kind == Prose && (len(p.Text) >= 3 && strings.Trim(p.Text, "-*_") == "" || strings.HasPrefix(p.Text, "<hr"))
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

// Lines yields each line outside code as it is written, for patterns that know nothing of parts.
func (ps Parts) Lines() iter.Seq[string] {
	return func(yield func(string) bool) {
		for _, part := range ps {
			indentedCode := part.Kind == Prose && part.Indent >= 4 && part.AfterGap
			if part.startsLine && !indentedCode && !yield(part.RestOfLine()) {
				return
			}
		}
	}
}

// Hidden finds the first hidden comment that begins with prefix, and returns the rest of it.
func (ps Parts) Hidden(prefix string) (rest string, ok bool) {
	if i := ps.IndexHidden(prefix); i >= 0 {
		return strings.TrimSpace(ps[i].Text[len(prefix):]), true
	}
	return "", false
}

// Hides reports whether a hidden comment begins with prefix.
func (ps Parts) Hides(prefix string) bool { return ps.IndexHidden(prefix) >= 0 }

// IndexHidden is the index of the first hidden comment that begins with prefix, or -1.
func (ps Parts) IndexHidden(prefix string) int {
	for i := range ps {
		if ps[i].Kind == Hidden && strings.HasPrefix(ps[i].Text, prefix) {
			return i
		}
	}
	return -1
}

// Index is the index of the first part that opens with a phrase, or -1.
func (ps Parts) Index(phrase string) int {
	for i := range ps {
		if ps[i].Opens(phrase) {
			return i
		}
	}
	return -1
}

// Find returns the first part that opens with a phrase.
func (ps Parts) Find(phrase string) (Part, bool) {
	if i := ps.Index(phrase); i >= 0 {
		return ps[i], true
	}
	return Part{}, false
}

// Opening returns up to n parts with which the message opens for a reader. It passes over
// hidden comments and banners: pictures, rules and the label of a callout.
func (ps Parts) Opening(n int) Parts {
	var opening Parts
	for _, part := range ps {
		if len(opening) == n {
			break
		}
		if callout := strings.HasPrefix(part.Text, "[!") && strings.HasSuffix(part.Text, "]"); !callout && hasLetter(part.Plain()) {
			opening = append(opening, part)
		}
	}
	return opening
}

// First is the part with which the message opens for a reader, or an empty one.
func (ps Parts) First() Part {
	if opening := ps.Opening(1); len(opening) > 0 {
		return opening[0]
	}
	return Part{}
}

// Until returns the parts before the first for which stop holds.
func (ps Parts) Until(stop func(Part) bool) Parts {
	if i := slices.IndexFunc(ps, stop); i >= 0 {
		return ps[:i]
	}
	return ps
}

// Under returns what stands under the title at index i: the rest of the details block for a
// summary, and otherwise all up to the next heading or the end of the enclosing block.
func (ps Parts) Under(i int) Parts {
	if ps[i].Kind == Summary && i > 0 && ps[i-1].Kind == Open {
		return ps[i+1 : min(i-1+int(ps[i-1].span), len(ps))]
	}
	for j, part := range ps[i+1:].TopLevel() {
		if part.IsHeading() || part.Kind == Close {
			return ps[i+1 : i+1+j]
		}
	}
	return ps[i+1:]
}

// TopLevel yields the parts that are in no details block of this stretch, and each block's Open.
func (ps Parts) TopLevel() iter.Seq2[int, Part] {
	return func(yield func(int, Part) bool) {
		for i := 0; i < len(ps); i += max(int(ps[i].span), 1) {
			if !yield(i, ps[i]) {
				return
			}
		}
	}
}

// Entries cuts the stretch before each part for which starts holds, and drops what precedes the first.
func (ps Parts) Entries(starts func(Part) bool) []Parts {
	var entries []Parts
	from := -1
	for i, part := range ps {
		if starts(part) {
			if from >= 0 {
				entries = append(entries, ps[from:i])
			}
			from = i
		}
	}
	if from >= 0 {
		entries = append(entries, ps[from:])
	}
	return entries
}

// Items cuts the list that the stretch opens with into its items.
func (ps Parts) Items() []Parts {
	if len(ps) == 0 {
		return nil
	}
	isItem := func(part Part) bool {
		_, ok := part.Item()
		return ok && part.Indent <= ps[0].Indent+1
	}
	if !isItem(ps[0]) {
		return nil
	}
	return ps.Until(func(part Part) bool {
		return !isItem(part) && part.Indent <= ps[0].Indent && (part.AfterGap || part.Kind != Prose || part.IsHeading())
	}).Entries(isItem)
}

// Source is the stretch as written, fenced code included, less the tags and rules that trail it.
func (ps Parts) Source() string {
	depth, end := 0, 0
	for i, part := range ps {
		if part.Kind == Close && depth == 0 {
			continue
		}
		if part.Kind == Open {
			depth++
		} else if part.Kind == Close {
			depth--
		}
		if part.Kind != Open && !part.IsRule() {
			end = i + 1
		}
	}
	if end == 0 {
		return ""
	}
	source := ps[0].tail[:len(ps[0].tail)-int(ps[end-1].after)]
	if ps[0].Quoted {
		source = strings.ReplaceAll(strings.ReplaceAll(source, "\n> ", "\n"), "\n>\n", "\n\n")
	}
	for _, trailer := range [...]string{"<summary>", "</blockquote>", "</summary>"} {
		source = strings.TrimSuffix(strings.TrimSpace(source), trailer)
	}
	return strings.TrimSpace(source)
}
