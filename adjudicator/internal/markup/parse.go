// Package markup splits a message in GitHub's Markdown into the parts that bots build it from.
//
// It is one pass over lines, and no Markdown parser. Bots nest fences inside HTML inside quotes,
// which a CommonMark parser hands back as one opaque HTML block.
package markup

import (
	"slices"
	"strings"
)

// Kind says what a [Part] is.
type Kind uint8

// The kinds of part.
const (
	Prose   Kind = iota
	Hidden       // an HTML comment with no prose before it on its line
	Open         // <details>
	Summary      // the title of a details block
	Close        // </details>
)

// Parse splits a message. Blank lines and fenced code give no parts, so nothing in them is evidence.
func Parse(body string) Parts {
	p := parser{body: body, rereads: 2 * len(body), parts: make(Parts, 0, min(strings.Count(body, "\n")/2+1, 1<<16))}
	for p.at < len(body) {
		p.readLine()
	}
	for _, i := range p.open {
		p.parts[i].span = int32(len(p.parts) - i)
	}
	return p.parts
}

type parser struct {
	body  string
	at    int // the start of the next line
	parts Parts
	open  []int // the details blocks that have not closed

	misnested  bool // a fence in the current block held another
	rereads    int  // the bytes that may still be read twice, to get out of a faulty fence
	noComments bool // no comment ends from here on

	line        Part // the layout of the current line
	gap         bool
	wantSummary bool // <summary> ended its line, so its title is on the next
}

func (p *parser) readLine() {
	start := p.at
	end := p.endOfLine(start)
	p.at = end + 1
	text, levels, indent := unquote(p.body[start:end], len(p.body))
	start = end - len(text)
	text = strings.TrimSpace(text)
	if text == "" {
		p.gap = true
		return
	}
	if mark := fenceMark(text); mark != "" {
		p.gap = true
		p.skipCode(fence{mark: mark, bare: mark == text, quoteLevels: levels, indent: indent})
		return
	}
	p.line = Part{Quoted: levels > 0, Indent: uint8(min(indent, 255)), AfterGap: p.gap, startsLine: true}
	p.gap = false
	p.split(start, end)
}

func (p *parser) endOfLine(from int) int {
	if i := strings.IndexByte(p.body[from:], '\n'); i >= 0 {
		return from + i
	}
	return len(p.body)
}

// unquote takes up to most levels of "> " off a line, and then its indentation.
func unquote(line string, most int) (text string, levels, indent int) {
	for {
		for text = line; text != "" && (text[0] == ' ' || text[0] == '\t'); {
			text = text[1:]
		}
		if levels == most || !strings.HasPrefix(text, ">") {
			return text, levels, len(line) - len(text)
		}
		line = strings.TrimPrefix(text[1:], " ")
		levels++
	}
}

// split cuts one line at its hidden comments and at the tags of details blocks.
func (p *parser) split(start, end int) {
	prose, seenProse := start, false
	for at := start; ; {
		i, tag := nextTag(p.body[at:end])
		if i < 0 {
			p.addProse(prose, end)
			return
		}
		at += i
		if tag == comment {
			seenProse = seenProse || !isBlank(p.body[prose:at])
			if seenProse {
				at += len("<!--")
				continue
			}
			at = p.addHidden(at)
			if at > end {
				end = p.endOfLine(at)
				p.at = end + 1
			}
		} else {
			seenProse = p.addProse(prose, at) || seenProse
			at = p.addTag(tag, at, end)
		}
		prose = at
	}
}

func (p *parser) addHidden(start int) (end int) {
	from := start + len(comment)
	if !p.noComments {
		if inner, _, closed := strings.Cut(p.body[from:], "-->"); closed {
			p.add(Hidden, start, strings.TrimSpace(inner))
			return from + len(inner) + len("-->")
		}
		p.noComments = true
	}
	end = p.endOfLine(start) // GitHub would hide the rest of the message, findings included
	p.add(Hidden, start, strings.TrimSpace(p.body[from:end]))
	return end
}

func (p *parser) addTag(tag string, start, lineEnd int) (end int) {
	p.wantSummary = tag == "<summary"
	switch {
	case tag == "<details":
		p.open = append(p.open, len(p.parts))
		p.add(Open, start, "")
	case tag == "</details" && len(p.open) > 0:
		i := p.open[len(p.open)-1]
		p.open, p.misnested = p.open[:len(p.open)-1], false
		p.add(Close, start, "")
		p.parts[i].span = int32(len(p.parts) - i)
	}
	if i := strings.IndexByte(p.body[start:lineEnd], '>'); i >= 0 {
		return start + i + 1
	}
	return lineEnd
}

func (p *parser) addProse(start, end int) bool {
	text := unwrap(p.body[start:end])
	if text == "" {
		return false
	}
	kind := Prose
	if p.wantSummary {
		kind, p.wantSummary = Summary, false
	}
	p.add(kind, start, text)
	return true
}

func (p *parser) add(kind Kind, start int, text string) {
	if last := len(p.parts) - 1; last >= 0 {
		p.parts[last].after = int32(len(p.body) - start)
	}
	part := p.line
	part.Kind, part.Text, part.tail = kind, text, p.body[start:]
	if len(p.parts) == cap(p.parts) { // append grows a long slice by only a quarter, and so copies it many times
		p.parts = slices.Grow(p.parts, len(p.parts))
	}
	p.parts = append(p.parts, part)
	p.line.startsLine, p.line.AfterGap = false, false
}
