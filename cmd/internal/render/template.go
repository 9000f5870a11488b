package render

import (
	"fmt"
	"io/fs"
	"strings"
	"text/template"
)

// markdownFuncs are in every Markdown template. Untrusted text goes through text, code or link.
var markdownFuncs = template.FuncMap{
	"text":     MarkdownText,
	"code":     MarkdownCode,
	"link":     MarkdownLink,
	"truncate": func(columns int, text string) string { return Truncate(text, columns) },
	"quoted":   Quoted,
	"location": Location,
	"count":    Count,
	"short":    ShortSHA,
	"minute":   Minute,
	"join":     strings.Join,
}

// Markdown fills in a file of a job's folder templates/. funcs, which may be nil, adds to markdownFuncs.
func Markdown[T any](files fs.FS, name string, funcs template.FuncMap, data T) ([]byte, error) {
	parsed, err := template.New(name).Funcs(markdownFuncs).Funcs(funcs).ParseFS(files, "templates/"+name)
	var out strings.Builder
	if err == nil {
		err = parsed.Execute(&out, data)
	}
	if err != nil {
		return nil, fmt.Errorf("writing Markdown: %w", err)
	}
	// Two harmless values side by side can spell a command, such as a bot's name and "running".
	return []byte(partPhrases(out.String())), nil
}
