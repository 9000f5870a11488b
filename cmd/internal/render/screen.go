package render

import (
	"bytes"
	"fmt"
	"strings"
)

// Screen collects terminal text. Every method takes untrusted text, and keeps within
// ScreenWidth unless it says otherwise.
type Screen struct {
	Colour bool
	out    bytes.Buffer
}

// Cell is a piece of text with its stress.
type Cell struct {
	Text  string
	Ink   Ink
	Right bool // aligned to the right, as numbers are
}

// Bytes is all the text, with no gap at its end.
func (s *Screen) Bytes() []byte {
	if text := s.out.Bytes(); bytes.HasSuffix(text, []byte("\n\n")) {
		return text[:len(text)-1]
	}
	return s.out.Bytes()
}

// WriteLine writes a line as it is, so the caller must have made it safe.
func (s *Screen) WriteLine(line string) {
	s.out.WriteString(strings.TrimRight(line, " "))
	s.out.WriteByte('\n')
}

// Gap leaves one empty line, unless there is one already or nothing stands above.
func (s *Screen) Gap() {
	if s.out.Len() > 0 && !bytes.HasSuffix(s.out.Bytes(), []byte("\n\n")) {
		s.out.WriteByte('\n')
	}
}

// Heading opens a section.
func (s *Screen) Heading(text string) {
	s.Gap()
	s.Paragraph("", Cell{Text: text, Ink: Bold})
}

// Paragraph wraps text after a prefix such as "  " or "  Next: ". Further lines start under the text.
func (s *Screen) Paragraph(prefix string, c Cell) {
	prefix = Terminal(prefix)
	for _, line := range Wrap(c.Text, ScreenWidth-Width(prefix)) {
		s.WriteLine(prefix + c.Ink.paint(line, s.Colour))
		prefix = strings.Repeat(" ", Width(prefix))
	}
}

// Verbatim writes an address or a command on one line however long, since a break would spoil it.
func (s *Screen) Verbatim(prefix string, c Cell) {
	s.WriteLine(Terminal(prefix) + c.Ink.paint(Terminal(strings.ReplaceAll(c.Text, "\n", " ")), s.Colour))
}

// Link writes an address. It gives up its indent before it is broken.
func (s *Screen) Link(indent, address string) {
	address = Line(address)
	if address != "" {
		s.Paragraph(indent[:max(0, min(len(indent), ScreenWidth-Width(address)))], Cell{Text: address, Ink: Faint})
	}
}

// Command writes the parts of a shell command, on continued lines where one is too short.
// It never breaks a part.
func (s *Screen) Command(prefix string, parts ...string) {
	const continued = ` \`
	if whole := strings.Join(parts, " "); Width(prefix+whole) <= ScreenWidth {
		parts = []string{whole}
	}
	line := parts[0]
	for _, part := range parts[1:] {
		if Width(prefix+line+" "+part+continued) <= ScreenWidth {
			line += " " + part
			continue
		}
		s.Verbatim(prefix, Cell{Text: line + continued})
		prefix, line = strings.Repeat(" ", Width(prefix)), "  "+part
	}
	s.Verbatim(prefix, Cell{Text: line})
}

// Labelled is a paragraph after its label, or nothing where there is no text.
func (s *Screen) Labelled(label, text string) {
	if text != "" {
		s.Paragraph(label, Cell{Text: text})
	}
}

// More ends a list of which n items are left out, and says where to see them.
func (s *Screen) More(indent string, n int, where string) {
	if n > 0 {
		s.Paragraph(indent, Cell{Text: fmt.Sprintf("… and %d more: see %s", n, where)})
	}
}

const maxCaveats = 10

// Caveats is the section of what a reader should know beside a result, if there is anything.
func (s *Screen) Caveats(all []string) {
	if len(all) == 0 {
		return
	}
	s.Heading("Caveats")
	shown := FirstOf(all, maxCaveats)
	for _, caveat := range shown.Items {
		s.Paragraph("  - ", Cell{Text: Truncate(caveat, 2*QuoteColumns)})
	}
	s.More("  ", shown.More, "--format json")
}
