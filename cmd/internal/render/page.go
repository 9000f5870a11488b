package render

import (
	"bytes"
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
	var page []byte
	err := PrintPage(func(lines []byte) error {
		page = append(page, lines...)
		return nil
	}, files, name, funcs, data)
	return page, err
}

// PrintPage is [Page] for a page that is too large to hold. It prints whole lines, some at a time.
func PrintPage[T any](printLines func([]byte) error, files fs.FS, name string, funcs template.FuncMap, data T) error {
	const frame = "page.html.tmpl"
	parsed, err := template.New(frame).Funcs(pageFuncs).Funcs(funcs).
		ParseFS(templates, "templates/"+frame, "templates/page.css", "templates/chart.html.tmpl")
	if err == nil {
		parsed, err = parsed.ParseFS(files, "templates/"+name)
	}
	out := &lineWriter{print: printLines}
	if err == nil {
		err = parsed.Execute(out, data)
	}
	if err == nil {
		err = out.flush(out.pending.Len())
	}
	if err != nil {
		return fmt.Errorf("writing HTML: %w", err)
	}
	return nil
}

// bytesPerPrint is about how much of a page is held at a time.
const bytesPerPrint = 64 << 10

type lineWriter struct {
	print   func([]byte) error
	pending bytes.Buffer
}

func (w *lineWriter) Write(text []byte) (int, error) {
	w.pending.Write(text)
	lastBreak := bytes.LastIndexByte(text, '\n')
	if lastBreak < 0 || w.pending.Len() < bytesPerPrint {
		return len(text), nil
	}
	return len(text), w.flush(w.pending.Len() - len(text) + lastBreak + 1)
}

func (w *lineWriter) flush(n int) error {
	// Escaping lets through the characters that reorder text, and the page may be printed on a terminal.
	return w.print([]byte(Terminal(string(w.pending.Next(n)))))
}
