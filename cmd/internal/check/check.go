// Package check tells people the verdict on one pull request, and what would change it: as terminal
// text, as the note to paste on the pull request, and as JSON.
package check

import (
	"embed"

	"adjudicate/cmd/internal/ledger"
	"adjudicate/cmd/internal/render"
	"adjudicate/schema"
)

//go:embed templates
var templates embed.FS

// Report is a result, with what the run that reached it wrote to the ledger.
type Report struct {
	Result   schema.Result
	Override ledger.Override // the one given by flags; the result has the one given in a comment
	Ledger   ledger.Logged   // the zero value where no ledger was given
	// OverrideAccepted is true where the run ends with status 0 because of the result's override.
	OverrideAccepted bool
}

// Render writes the report as text, Markdown or JSON.
func (r Report) Render(format render.Format, colour bool) ([]byte, error) {
	switch format {
	case render.FormatJSON:
		return render.JSON(r.Result)
	case render.FormatMarkdown:
		note, err := r.Note()
		return note.Markdown(), err
	default:
		return r.text(colour), nil
	}
}

// Warnings are what a person should know that has no place in the output of this format.
func (r Report) Warnings(format render.Format, snapshot *schema.Snapshot) ([]string, error) {
	switch {
	case format == render.FormatJSON && r.Ledger.Path != "":
		return []string{r.Ledger.Summary()}, nil
	case format == render.FormatMarkdown:
		note, err := r.Note()
		if err != nil {
			return nil, err
		}
		if post, ok := note.PostedIn(snapshot); ok {
			return []string{"this note is posted already, " + render.Line(post.Where())}, nil
		}
	}
	return nil, nil
}
