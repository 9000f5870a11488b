package markup

import (
	"slices"
	"strings"
)

// IsTitle holds for what can head a list: a summary, a heading, or a line that opens in bold.
func (p Part) IsTitle() bool {
	if p.Kind != Prose {
		return p.Kind == Summary
	}
	if _, isItem := p.Item(); isItem {
		return false
	}
	return p.IsHeading() || strings.Contains(p.Text[:min(len(p.Text), 12)], "**") || strings.HasPrefix(p.Text, "<strong>")
}

// IsOuterItem reports whether the part is an item of a list that stands in no other.
func (p Part) IsOuterItem() bool {
	_, ok := p.Item()
	return ok && p.Indent < 2
}

// WithoutBullet is the part's text without the bullet or number of a list item.
func (p Part) WithoutBullet() string {
	if text, ok := p.Item(); ok {
		return text
	}
	return p.Text
}

// Folded is what stands in the details block whose summary is at index i. Any other part has none.
func (ps Parts) Folded(i int) Parts {
	if ps[i].Kind != Summary || i == 0 || ps[i-1].Kind != Open {
		return nil
	}
	return ps.Under(i)
}

// EntrySource is an entry as written, less its number, which changes as other entries come and go.
func (ps Parts) EntrySource() string {
	bullet := strings.TrimSuffix(ps[0].Text, ps[0].WithoutBullet())
	return strings.TrimPrefix(ps.Source(), bullet)
}

// WithoutQuotes leaves out what a message quotes.
func (ps Parts) WithoutQuotes() Parts {
	return slices.DeleteFunc(slices.Clone(ps), func(part Part) bool { return part.Quoted })
}

// FindOwn finds the first line that opens with a phrase and is no quotation.
func (ps Parts) FindOwn(phrase string) (Part, bool) {
	for _, part := range ps {
		if !part.Quoted && part.Opens(phrase) {
			return part, true
		}
	}
	return Part{}, false
}

// HidesOwn reports whether a message has a hidden comment of its own, and does not just quote one.
func (ps Parts) HidesOwn(prefix string) bool {
	_, ok := ps.LastHidden(prefix)
	return ok
}

// LastHidden reads a hidden comment with which a bot ends its message. The model's text before it could hold another.
func (ps Parts) LastHidden(prefix string) (rest string, ok bool) {
	for _, part := range slices.Backward(ps) {
		if part.Kind == Hidden && !part.Quoted && strings.HasPrefix(part.Text, prefix) {
			return strings.TrimSpace(part.Text[len(prefix):]), true
		}
	}
	return "", false
}

// IsMiddleDot knows the dot between the fields of a line, also by the first of the two characters
// that a DOS code page turns it into.
func IsMiddleDot(r rune) bool { return r == '·' || r == '┬' }
