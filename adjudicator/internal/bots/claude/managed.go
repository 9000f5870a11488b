package claude

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/go-json-experiment/json"

	"adjudicate/adjudicator/internal/markup"
	"adjudicate/adjudicator/internal/reading"
	"adjudicate/adjudicator/internal/timeline"
	"adjudicate/schema"
)

func isManagedCheck(run *timeline.Run) bool {
	return strings.EqualFold(run.Name, "Claude Code Review") && !run.IsFromActions() && run.WorkflowRunID == 0
}

var managedLabels = []string{"important", "nit", "pre-existing"}

// managedLabel reads the severity of a row or an annotation. It may be a bare word, alone or after its coloured dot.
func managedLabel(line string) schema.Severity {
	word, rest, _ := strings.Cut(markup.Words(line), " ")
	if slices.Contains(managedLabels, word) && (rest == "" || line[0] >= utf8.RuneSelf) {
		return reading.SeverityOf(word)
	}
	return reading.Label(line)
}

// managedNames join a row, an annotation and a thread: by their place, or where the lines differ by their words.
func managedNames(path string, line int, severity schema.Severity, title string) []string {
	words := strings.ToLower(markup.Plain(title))
	if managedLabel(title) != "" {
		words = markup.Words(title)
		for _, label := range managedLabels {
			words = strings.TrimPrefix(words, label)
		}
	}
	at := reading.PlaceName(path, line)
	return []string{reading.NameOf(at, reading.Gist(words)), reading.NameOf(at, string(severity)), at, reading.NameOf("title", path, reading.Gist(words))}
}

// readManagedChecks reads the checks of the managed review, and reports whether there is one.
func readManagedChecks(r *reading.Reader, e *reading.Evidence) bool {
	checks := slices.DeleteFunc(slices.Clone(e.Checks), func(check *timeline.Post) bool { return !isManagedCheck(check.Run) })
	for _, check := range checks {
		readManagedFindings(r, check)
		r.RecordPieces("withheld", check, check.Parts())
	}
	// An annotation with no label is a finding too, and is counted here.
	r.ReadAnnotations(checks)
	important := r.CountGrave()
	for _, check := range checks {
		notice := r.Match(check)
		r.Record(notice)
		if notice.Fits() || !check.Run.Done() {
			continue
		}
		if line, normal, ok := severityLine(check); ok {
			r.AddMarker(reading.Marker{Post: check, Quote: strings.TrimSpace(check.Run.Title + " " + markup.Quote(line)), Hidden: check.Run.Title == ""})
			r.Declare(reading.Count{Post: check, Name: "important findings", Quote: markup.Quote(line), Declared: normal, Found: important})
		}
	}
	return len(checks) > 0
}

// severityLine reads only the last line. Earlier ones hold file names from the pull request, which could forge it.
func severityLine(check *timeline.Post) (line markup.Part, normal int, ok bool) {
	parts := check.Parts()
	if len(parts) == 0 {
		return line, 0, false
	}
	line = parts[len(parts)-1]
	var counts struct {
		Normal *int `json:"normal"`
	}
	text, ok := strings.CutPrefix(line.Text, "bughunter-severity:")
	if !ok || line.Kind != markup.Hidden || !strings.HasSuffix(strings.TrimSpace(check.Body), line.RestOfLine()) ||
		json.Unmarshal([]byte(text), &counts) != nil || counts.Normal == nil {
		return line, 0, false
	}
	return line, *counts.Normal, true
}

func readManagedFindings(r *reading.Reader, check *timeline.Post) {
	r.StartList()
	for _, part := range check.Parts() {
		cells := part.Cells()
		if len(cells) < 3 || managedLabel(cells[0]) == "" {
			continue
		}
		f := &reading.Finding{Post: check, Severity: managedLabel(cells[0]), Title: markup.Plain(cells[2]), Place: "check output", Text: part.Text}
		f.Path, f.Line = reading.SplitPlace(markup.Plain(cells[1]))
		r.AddEntry(f, managedNames(f.Path, f.Line, f.Severity, cells[2])...)
	}
	r.StartList()
	for _, a := range check.Run.Annotations {
		if severity := cmp.Or(managedLabel(a.Title), managedLabel(a.Message)); severity != "" {
			f := reading.AnnotationFinding(check, a)
			f.Severity = severity
			r.AddEntry(f, managedNames(a.Path, a.Line, severity, cmp.Or(a.Title, a.Message))...)
		}
	}
}
