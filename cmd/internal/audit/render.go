package audit

import (
	"bytes"
	"embed"
	"fmt"
	"strings"
	"text/template"

	"adjudicate/cmd/internal/render"
)

//go:embed templates
var templates embed.FS

// What a report shows without --all.
const (
	maxLines    = 100
	topChanges  = 3
	worstMerges = 10
	longestList = 10
)

// Print writes the audit as text, Markdown, JSON, CSV or HTML. The page holds the evidence on every
// merge, so it is printed in parts.
func (a Audit) Print(printLines func([]byte) error, format render.Format, colour bool) error {
	var report []byte
	var err error
	switch format {
	case render.FormatHTML:
		return newView(a).page(printLines)
	case render.FormatJSON:
		report, err = render.JSON(a)
	case render.FormatCSV:
		report, err = a.csv()
	case render.FormatMarkdown:
		report, err = newView(a).fitted(view.markdown)
	default:
		report, err = newView(a).fitted(func(v view) ([]byte, error) { return v.text(colour), nil })
	}
	if err != nil {
		return err
	}
	return printLines(report)
}

// view words an audit for people. The templates call its exported methods.
type view struct {
	Audit
	grouping  grouping
	changes   []change
	reviewers []Reviewer
	most      int // how many entries a list may have, other than the changes and the worst merges
}

func newView(a Audit) view {
	g := peopleAsOne
	if a.options.All {
		g = eachPerson
	}
	return view{Audit: a, grouping: g, changes: changes(a.Merges, g), reviewers: reviewers(a.Merges, g), most: longestList}
}

// All reports whether nothing is cut short.
func (v view) All() bool { return v.options.All }

// fitted shortens the lesser lists until the report has no more than maxLines.
func (v view) fitted(write func(view) ([]byte, error)) ([]byte, error) {
	for {
		report, err := write(v)
		if err != nil || v.All() || v.most == 0 || bytes.Count(report, []byte("\n")) <= maxLines {
			return report, err
		}
		v.most--
	}
}

// shown is the start of a list, or with --all the whole of it.
func shown[T any](v view, items []T, most int) render.Excerpt[T] {
	if v.All() {
		most = len(items)
	}
	return render.FirstOf(items, most)
}

func (v view) markdown() ([]byte, error) {
	return render.Markdown(templates, "audit.md.tmpl", template.FuncMap{"named": markdownName}, v)
}

// markdownName links to an entry. In a link a pull request's number is no reference, so it stays whole for a search.
func markdownName(e entry) string {
	name := render.MarkdownLink(e.Name, e.URL)
	if render.SafeURL(e.URL) == "" {
		return name
	}
	return strings.ReplaceAll(name, "#"+render.ZeroWidthSpace, "#")
}

// name is #17, or acme/shop#17 where that alone could be any of several.
func (v view) name(pr PullRequest) string {
	if len(v.Repositories) == 1 && strings.EqualFold(v.Repositories[0].Name, pr.Repository()) {
		return fmt.Sprintf("#%d", pr.Number)
	}
	return fmt.Sprintf("%s#%d", pr.Repository(), pr.Number)
}
