package report

import (
	"embed"
	"fmt"
	"strings"
	"text/template"
)

//go:embed templates
var templates embed.FS

// markdownFuncs are in every Markdown template. Untrusted text goes through text, code or link.
var markdownFuncs = template.FuncMap{
	"text":     markdownText,
	"code":     markdownCode,
	"link":     markdownLink,
	"truncate": func(columns int, text string) string { return truncate(text, columns) },
	"count":    count,
	"short":    shortSHA,
	"minute":   minute,
	"join":     strings.Join,
}

// renderMarkdown fills in a file of templates/. funcs, which may be nil, adds to markdownFuncs.
func renderMarkdown[T any](name string, funcs template.FuncMap, data T) ([]byte, error) {
	parsed, err := template.New(name).Funcs(markdownFuncs).Funcs(funcs).ParseFS(templates, "templates/"+name)
	var out strings.Builder
	if err == nil {
		err = parsed.Execute(&out, data)
	}
	if err != nil {
		return nil, fmt.Errorf("writing Markdown: %w", err)
	}
	// Two harmless values side by side can spell a command, such as a bot's name and "running".
	return []byte(part(commandPhrase, out.String())), nil
}
