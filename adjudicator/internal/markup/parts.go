package markup

import (
	"iter"
	"slices"
	"strings"
)

// Parts is a message, or a stretch of one.
type Parts []Part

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
		if part.IsHeading() || part.Kind == Close || part.Kind == Summary && ps[i].Kind == Summary {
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

// Enclosed returns the parts before the end of the details block that the stretch begins in.
func (ps Parts) Enclosed() Parts {
	for i, part := range ps.TopLevel() {
		if part.Kind == Close {
			return ps[:i]
		}
	}
	return ps
}

// BeforeSection returns an entry of plain paragraphs without the titles and details blocks that follow it.
func (ps Parts) BeforeSection() Parts {
	for i, part := range ps {
		if i > 0 && part.Indent < 2 && (part.Nesting() != 0 || part.IsTitle()) {
			return ps[:i]
		}
	}
	return ps
}

// Entries cuts the stretch before each part for which starts holds, and drops what precedes the first.
func (ps Parts) Entries(starts func(Part) bool) []Parts { return ps.cut(slices.All(ps), starts) }

// OuterEntries is [Parts.Entries], blind to what stands in the details blocks of the stretch.
func (ps Parts) OuterEntries(starts func(Part) bool) []Parts { return ps.cut(ps.TopLevel(), starts) }

func (ps Parts) cut(candidates iter.Seq2[int, Part], starts func(Part) bool) []Parts {
	var entries []Parts
	from := -1
	for i, part := range candidates {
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
		depth += part.Nesting()
		if part.Kind != Open && !part.IsRule() {
			end = i + 1
		}
	}
	if end == 0 {
		return ""
	}
	source := ps[0].tail[:len(ps[0].tail)-int(ps[end-1].after)]
	if ps[0].Quoted {
		source = unquoteLines(source)
	}
	for _, trailer := range [...]string{"<summary>", "</summary>"} {
		source = strings.TrimSuffix(unwrap(source), trailer)
	}
	return unwrap(source)
}

func unquoteLines(text string) string {
	var plain strings.Builder
	plain.Grow(len(text))
	for line := range strings.Lines(text) {
		if rest, quoted := strings.CutPrefix(line, ">"); quoted {
			line = strings.TrimPrefix(rest, " ")
		}
		plain.WriteString(line)
	}
	return plain.String()
}
