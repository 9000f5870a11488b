package report

import (
	"fmt"
	"html/template"
	"strings"
)

// anchor is untrusted text with an address that is safe to follow, or with none.
type anchor struct{ Text, URL string }

// pageFuncs are in every HTML template. A link is written {{template "link" link TEXT URL}}.
var pageFuncs = template.FuncMap{
	"link":   func(text, address string) anchor { return anchor{text, safeURL(address)} },
	"count":  count,
	"short":  shortSHA,
	"minute": minute,
	"join":   strings.Join,
}

// renderPage puts a file of templates/, which defines "title" and "content", in the frame that all
// pages share. The content can call the templates "link", "chart" for a [chart] and "causes" for a
// [causeTable]. funcs, which may be nil, adds to pageFuncs.
func renderPage[T any](name string, funcs template.FuncMap, data T) ([]byte, error) {
	const frame = "page.html.tmpl"
	parsed, err := template.New(frame).Funcs(pageFuncs).Funcs(funcs).
		ParseFS(templates, "templates/"+frame, "templates/page.css", "templates/chart.html.tmpl", "templates/"+name)
	var out strings.Builder
	if err == nil {
		err = parsed.Execute(&out, data)
	}
	if err != nil {
		return nil, fmt.Errorf("writing HTML: %w", err)
	}
	// Escaping lets through the characters that reorder text, and the page may be printed on a terminal.
	return []byte(Terminal(out.String())), nil
}
