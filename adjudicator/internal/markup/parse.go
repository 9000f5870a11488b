// Package markup splits a message in GitHub's Markdown into the parts that bots build it from.
//
// It is one pass over lines, and no Markdown parser. Bots nest fences inside HTML inside quotes,
// which a CommonMark parser hands back as one opaque HTML block.
package markup

import "strings"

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
	p := parser{body: body, parts: make(Parts, 0, min(strings.Count(body, "\n")/2+1, 1024))}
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
	fence fence

	line        Part // the layout of the current line
	gap         bool
	wantSummary bool // <summary> ended its line, so its title is on the next
}

type fence struct {
	mark                string
	quoteLevels, indent int
}

func (p *parser) readLine() {
	start := p.at
	end := p.endOfLine(start)
	p.at = end + 1
	if p.fence.mark != "" && p.continuesFence(p.body[start:end]) {
		return
	}
	text, levels, indent := unquote(p.body[start:end], len(p.body))
	start = end - len(text)
	if text = strings.TrimSpace(text); text == "" {
		p.gap = true
		return
	}
	if mark := fenceMark(text); mark != "" {
		p.fence, p.gap = fence{mark, levels, indent}, true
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

// continuesFence reports whether a line belongs to the open fence, as its end does.
func (p *parser) continuesFence(line string) bool {
	text, levels, indent := unquote(line, p.fence.quoteLevels)
	if levels < p.fence.quoteLevels { // a fence ends with the quote that holds it
		p.fence = fence{}
		return false
	}
	if strings.HasPrefix(text, p.fence.mark) && indent <= p.fence.indent+3 &&
		strings.TrimSpace(strings.TrimLeft(text, p.fence.mark[:1])) == "" {
		p.fence = fence{}
	}
	return true
}

// unquote takes up to most levels of "> " off a line, and then its indentation.
func unquote(line string, most int) (text string, levels, indent int) {
	for {
		text = strings.TrimLeft(line, " \t")
		if levels == most || !strings.HasPrefix(text, ">") {
			return text, levels, len(line) - len(text)
		}
		line = strings.TrimPrefix(text[1:], " ")
		levels++
	}
}

func fenceMark(text string) string {
	if !strings.HasPrefix(text, "```") && !strings.HasPrefix(text, "~~~") {
		return ""
	}
	info := strings.TrimLeft(text, text[:1])
	if text[0] == '`' && strings.Contains(info, "`") { // inline code
		return ""
	}
	return text[:len(text)-len(info)]
}

// split cuts one line at its hidden comments and at the tags of details blocks.
func (p *parser) split(start, end int) {
	prose, seenProse := start, false
	for at := start; ; {
		i := nextTag(p.body[at:end])
		if i < 0 {
			p.addProse(prose, end)
			return
		}
		at += i
		tag := p.body[at:end]
		if strings.HasPrefix(tag, "<!--") {
			if seenProse = seenProse || !isBlank(p.body[prose:at]); seenProse {
				at += len("<!--")
				continue
			}
			if at = p.addHidden(at); at > end {
				end = p.endOfLine(at)
				p.at = end + 1
			}
		} else {
			seenProse = p.addProse(prose, at) || seenProse
			at = p.addTag(at, end)
		}
		prose = at
	}
}

// nextTag finds a comment or a tag of a details block, outside inline code.
func nextTag(text string) int {
	if !strings.Contains(text, "<") {
		return -1
	}
	for at := 0; ; at++ {
		i := strings.IndexAny(text[at:], "<`")
		if i < 0 {
			return -1
		}
		at += i
		if text[at] == '`' {
			at += codeSpan(text[at:]) - 1
			continue
		}
		for _, tag := range [...]string{"<!--", "<details>", "<details ", "</details>", "<summary>", "</summary>"} {
			if strings.HasPrefix(text[at:], tag) {
				return at
			}
		}
	}
}

// codeSpan measures the inline code that text opens with, or its backticks where they never close.
func codeSpan(text string) int {
	const longest = 2000 // keeps a line of unmatched backticks from taking quadratic time
	ticks := len(text) - len(strings.TrimLeft(text, "`"))
	if i := strings.Index(text[ticks:min(len(text), ticks+longest)], text[:ticks]); i >= 0 {
		return 2*ticks + i
	}
	return ticks
}

func (p *parser) addHidden(start int) (end int) {
	inner, _, closed := strings.Cut(p.body[start+len("<!--"):], "-->")
	end = start + len("<!--") + len(inner) + len("-->")
	if !closed { // GitHub would hide the rest of the message, findings included
		end = p.endOfLine(start)
		inner = p.body[start+len("<!--") : end]
	}
	p.add(Hidden, start, strings.TrimSpace(inner))
	return end
}

func (p *parser) addTag(start, lineEnd int) (end int) {
	end = lineEnd
	if i := strings.IndexByte(p.body[start:lineEnd], '>'); i >= 0 {
		end = start + i + 1
	}
	tag := p.body[start:end]
	p.wantSummary = tag == "<summary>"
	switch {
	case strings.HasPrefix(tag, "<details"):
		p.open = append(p.open, len(p.parts))
		p.add(Open, start, "")
	case tag == "</details>" && len(p.open) > 0:
		i := p.open[len(p.open)-1]
		p.open = p.open[:len(p.open)-1]
		p.add(Close, start, "")
		p.parts[i].span = int32(len(p.parts) - i)
	}
	return end
}

func (p *parser) addProse(start, end int) bool {
	text := p.body[start:end]
	if isBlank(text) {
		return false
	}
	kind := Prose
	if p.wantSummary {
		kind, p.wantSummary = Summary, false
	}
	p.add(kind, start, strings.TrimSpace(text))
	return true
}

func (p *parser) add(kind Kind, start int, text string) {
	if last := len(p.parts) - 1; last >= 0 {
		p.parts[last].after = int32(len(p.body) - start)
	}
	part := p.line
	part.Kind, part.Text, part.tail = kind, text, p.body[start:]
	p.parts = append(p.parts, part)
	p.line.startsLine, p.line.AfterGap = false, false
}

// isBlank also holds for the wrappers that bots put around the content of a details block.
func isBlank(text string) bool {
	for {
		text = strings.TrimLeft(text, " \t\r\u200b")
		before := len(text)
		for _, wrapper := range [...]string{"<blockquote>", "</blockquote>", "<dl>", "</dl>", "<dd>", "</dd>"} {
			text = strings.TrimPrefix(text, wrapper)
		}
		if len(text) == before {
			return text == ""
		}
	}
}
