package render

import (
	"embed"
	"fmt"
	"html/template"
	"io/fs"
	"strings"
)

//go:embed templates
var templates embed.FS

// anchor is untrusted text with an address that is safe to follow, or with none.
type anchor struct{ Text, URL string }

// pageFuncs are in every HTML template. A link is written {{template "link" link TEXT URL}}.
var pageFuncs = template.FuncMap{
	"link":   func(text, address string) anchor { return anchor{text, SafeURL(address)} },
	"count":  Count,
	"short":  ShortSHA,
	"minute": Minute,
	"join":   strings.Join,
}

// Page puts a file of a job's folder templates/, which defines "title" and "content", in the frame that all
// pages share. The content can call the templates "link", "chart" for a [Chart] and "causes" for a
// [CauseTable]. funcs, which may be nil, adds to pageFuncs.
func Page[T any](files fs.FS, name string, funcs template.FuncMap, data T) ([]byte, error) {
	const frame = "page.html.tmpl"
	parsed, err := template.New(frame).Funcs(pageFuncs).Funcs(funcs).
		ParseFS(templates, "templates/"+frame, "templates/page.css", "templates/chart.html.tmpl")
	if err == nil {
		parsed, err = parsed.ParseFS(files, "templates/"+name)
	}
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
