package report

import (
	"bytes"
	"slices"
	"strings"
)

// screen collects terminal text. Every method takes untrusted text, and keeps within
// screenWidth unless it says otherwise.
type screen struct {
	colour bool
	out    bytes.Buffer
}

// cell is a piece of text with its stress.
type cell struct {
	text  string
	ink   ink
	right bool // aligned to the right, as numbers are
}

// bytes is all the text, with no gap at its end.
func (s *screen) bytes() []byte {
	if text := s.out.Bytes(); bytes.HasSuffix(text, []byte("\n\n")) {
		return text[:len(text)-1]
	}
	return s.out.Bytes()
}

func (s *screen) writeLine(line string) {
	s.out.WriteString(strings.TrimRight(line, " "))
	s.out.WriteByte('\n')
}

// gap leaves one empty line, unless there is one already or nothing stands above.
func (s *screen) gap() {
	if s.out.Len() > 0 && !bytes.HasSuffix(s.out.Bytes(), []byte("\n\n")) {
		s.out.WriteByte('\n')
	}
}

// heading opens a section.
func (s *screen) heading(text string) {
	s.gap()
	s.paragraph("", cell{text: text, ink: bold})
}

// paragraph wraps text after a prefix such as "  " or "  Next: ". Further lines start under the text.
func (s *screen) paragraph(prefix string, c cell) {
	prefix = Terminal(prefix)
	for _, line := range wrap(c.text, screenWidth-width(prefix)) {
		s.writeLine(prefix + c.ink.paint(line, s.colour))
		prefix = strings.Repeat(" ", width(prefix))
	}
}

// verbatim writes an address or a command on one line however long, since a break would spoil it.
func (s *screen) verbatim(prefix string, c cell) {
	s.writeLine(Terminal(prefix) + c.ink.paint(Terminal(strings.ReplaceAll(c.text, "\n", " ")), s.colour))
}

// link writes an address. It gives up its indent before it is broken.
func (s *screen) link(indent, address string) {
	if address = Line(address); address != "" {
		s.paragraph(indent[:max(0, min(len(indent), screenWidth-width(address)))], cell{text: address, ink: faint})
	}
}

// command writes the parts of a shell command, on continued lines where one is too short.
// It never breaks a part.
func (s *screen) command(prefix string, parts ...string) {
	const continued = ` \`
	if whole := strings.Join(parts, " "); width(prefix+whole) <= screenWidth {
		parts = []string{whole}
	}
	line := parts[0]
	for _, part := range parts[1:] {
		if width(prefix+line+" "+part+continued) <= screenWidth {
			line += " " + part
			continue
		}
		s.verbatim(prefix, cell{text: line + continued})
		prefix, line = strings.Repeat(" ", width(prefix)), "  "+part
	}
	s.verbatim(prefix, cell{text: line})
}

// header is the first row of a table.
func header(titles ...string) []cell {
	row := make([]cell, len(titles))
	for i, title := range titles {
		row[i] = cell{text: title, ink: faint}
	}
	return row
}

const columnGap = "  "

// table aligns rows, one line each. Where they are too wide, the widest columns are truncated.
// A column whose last cell is aligned to the right is so throughout.
func (s *screen) table(indent string, rows [][]cell) {
	widths := columnWidths(rows, screenWidth-len(indent))
	for _, row := range rows {
		line := indent
		for i, c := range row {
			text := truncate(c.text, widths[i])
			padding := strings.Repeat(" ", max(0, widths[i]-width(text)))
			if last := rows[len(rows)-1]; c.right || i < len(last) && last[i].right {
				line += padding + c.ink.paint(text, s.colour) + columnGap
			} else {
				line += c.ink.paint(text, s.colour) + padding + columnGap
			}
		}
		s.writeLine(line)
	}
}

func columnWidths(rows [][]cell, room int) []int {
	var widths []int
	for _, row := range rows {
		for i, c := range row {
			if i == len(widths) {
				widths = append(widths, 0)
			}
			widths[i] = max(widths[i], min(room, width(Line(c.text))))
		}
	}
	total := len(columnGap) * (len(widths) - 1)
	for _, w := range widths {
		total += w
	}
	for ; total > room; total-- {
		widths[slices.Index(widths, slices.Max(widths))]--
	}
	return widths
}
