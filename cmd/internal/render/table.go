package render

import (
	"slices"
	"strings"
)

// Header is the first row of a table.
func Header(titles ...string) []Cell {
	row := make([]Cell, len(titles))
	for i, title := range titles {
		row[i] = Cell{Text: title, Ink: Faint}
	}
	return row
}

const columnGap = "  "

// Table aligns rows, one line each. Where they are too wide, the widest columns are truncated.
// A column whose last cell is aligned to the right is so throughout.
func (s *Screen) Table(indent string, rows [][]Cell) {
	s.writeRows(indent, rows, columnWidths(rows, ScreenWidth-len(indent)))
}

// WrappedTable is a [Screen.Table] whose last column is never cut: it goes on in further lines.
func (s *Screen) WrappedTable(indent string, rows [][]Cell) {
	widths := columnWidths(rows, ScreenWidth-len(indent))
	var lines [][]Cell
	for _, row := range rows {
		last := len(row) - 1
		before := row[:last:last]
		for _, text := range Wrap(row[last].Text, widths[last]) {
			lines, before = append(lines, append(before, Cell{Text: text, Ink: row[last].Ink})), make([]Cell, last)
		}
	}
	s.writeRows(indent, lines, widths)
}

func (s *Screen) writeRows(indent string, rows [][]Cell, widths []int) {
	for _, row := range rows {
		line := indent
		for i, c := range row {
			text := Truncate(c.Text, widths[i])
			padding := strings.Repeat(" ", max(0, widths[i]-Width(text)))
			if last := rows[len(rows)-1]; c.Right || i < len(last) && last[i].Right {
				line += padding + c.Ink.paint(text, s.Colour) + columnGap
			} else {
				line += c.Ink.paint(text, s.Colour) + padding + columnGap
			}
		}
		s.WriteLine(line)
	}
}

func columnWidths(rows [][]Cell, room int) []int {
	var widths []int
	for _, row := range rows {
		for i, c := range row {
			if i == len(widths) {
				widths = append(widths, 0)
			}
			widths[i] = max(widths[i], min(room, Width(Line(c.Text))))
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
