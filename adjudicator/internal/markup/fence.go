package markup

import "strings"

// fence is the opening line of fenced code.
type fence struct {
	mark                string
	bare                bool // it names no language, so it may as well be the end of other code
	quoteLevels, indent int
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

// skipCode moves past the code that a fence opens.
//
// Models put fences inside fences. The outer one then ends early, and its real end opens code that
// swallows the findings after it. So inside a details block, a fence that shows such a fault ends at
// its first seam: a line that belongs to the message around it. A well-formed fence always holds.
func (p *parser) skipCode(f fence) {
	seam, nested := -1, 0
	faulty := f.bare && p.misnested
	for p.at < len(p.body) && (seam < 0 || !faulty || p.rereads <= 0) {
		start, end := p.at, p.endOfLine(p.at)
		text, levels, indent := unquote(p.body[start:end], f.quoteLevels)
		if levels < f.quoteLevels { // a fence ends with the quote that holds it
			break
		}
		p.at = end + 1
		switch {
		case strings.HasPrefix(text, f.mark) && indent <= f.indent+3:
			if strings.TrimSpace(strings.TrimLeft(text, f.mark[:1])) == "" {
				p.misnested = p.misnested || indent > f.indent // as a line of context in a diff is
				return
			}
			faulty, p.misnested = true, true
		case seam >= 0 || len(p.open) == 0 || text == "":
		case strings.HasPrefix(text, "<details"):
			nested++
		case text[0] == '<' && isBlank(strings.Replace(text, "</details>", "", 1)) && !isBlank(text):
			if nested--; nested < 0 {
				seam = start
			}
		case f.bare && isSeam(text):
			seam = start
		}
	}
	if seam >= 0 && p.rereads > 0 {
		p.rereads -= p.at - seam
		p.at = seam
	}
}

func isSeam(text string) bool {
	return strings.HasPrefix(text, "**") || strings.HasPrefix(text, "- **") || strings.TrimSpace(text) == "---"
}
