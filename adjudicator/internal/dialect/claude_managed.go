package dialect

import (
	"cmp"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"

	"adjudicate/adjudicator/internal/markup"
	"adjudicate/schema"
)

func isManagedCheck(run *Run) bool {
	return strings.EqualFold(run.Name, "Claude Code Review") && run.Publisher != Actions && run.WorkflowRunID == 0
}

var (
	managedLimits = []phrase{
		{"limit", schema.CauseRefused}, {"usage", schema.CauseRefused}, {"spend", schema.CauseRefused},
		{"too large", schema.CauseRefused}, {"too many", schema.CauseRefused}, {"size", schema.CauseRefused},
	}
	managedTitles = []phrase{
		{"code review not repeated", schema.CauseStale},
		{"code review queued", schema.CauseRunning},
		{"code review in progress", schema.CauseRunning},
		{"code review not run", schema.CauseSkipped},
		{"code review failed", schema.CauseErrored},
		{"code review timed out", schema.CauseErrored},
	}
)

// readManagedNotice reads a check's title, or a message, that says that there was no new review.
func readManagedNotice(r *Reading, post *Post) bool {
	opening := post.Parts().Opening(2)
	if len(opening) == 0 {
		return false
	}
	first := opening[0]
	switch {
	case first.Opens("code review skipped") && says(first.Words(), "no new changes"):
		r.notice(schema.CauseStale, post, quote(first))
	case first.Opens("code review skipped"), first.Opens("code review declined"):
		cause, _, _ := classify(opening, managedLimits)
		r.notice(cmp.Or(cause, schema.CauseSkipped), post, quote(opening...))
	case first.Opens("claude code review"):
		return r.noticeIn(post, 2, claudeNotices)
	case first.Opens("code review "):
		return r.noticeIn(post, 1, managedTitles)
	default:
		return false
	}
	return true
}

// claudeLabel also takes the managed review's bare word after its coloured dot.
func claudeLabel(line string) schema.Severity {
	if severity := label(line); severity != "" || line == "" || line[0] < 0x80 {
		return severity
	}
	word, _, _ := strings.Cut(markup.Words(line), " ")
	if slices.Contains([]string{"important", "nit", "pre-existing"}, word) {
		return severityOf(word)
	}
	return ""
}

func readManagedCheck(r *Reading, check *Post) {
	parts := check.Parts()
	for _, part := range parts {
		if cells := part.Cells(); len(cells) >= 3 && claudeLabel(cells[0]) != "" {
			path, line := splitPlace(markup.Plain(cells[1]))
			addManagedFinding(r, &Finding{
				Post: check, Severity: claudeLabel(cells[0]), Title: markup.Plain(cells[2]),
				Path: path, Line: line, Place: "check output", Text: part.Text,
			})
		} else if strings.Contains(part.Text, "and not posted") {
			r.caveat(check, quote(part))
		}
	}
	for _, a := range check.Run.Annotations {
		f := annotationFinding(check, a)
		if severity := cmp.Or(claudeLabel(a.Title), claudeLabel(a.Message)); severity != "" {
			f.Severity = severity
			addManagedFinding(r, f)
		}
	}
	if readManagedNotice(r, check) || !check.Run.Done() || len(parts) == 0 {
		return
	}
	// Earlier lines hold file names from the pull request, which could forge this one.
	last := parts[len(parts)-1]
	var counts struct {
		Normal int `json:"normal"`
	}
	text, ok := strings.CutPrefix(last.Text, "bughunter-severity:")
	if !ok || last.Kind != markup.Hidden || !strings.HasSuffix(strings.TrimSpace(check.Body), last.RestOfLine()) ||
		json.Unmarshal([]byte(text), &counts) != nil {
		return
	}
	r.addMarker(Marker{Post: check, Quote: strings.TrimSpace(check.Run.Title + " " + quote(last))})
	important := 0
	for _, f := range r.Findings {
		if f.Severity.AtLeast(schema.SeverityMajor) {
			important++
		}
	}
	r.check(count{check, "important findings", quote(last), counts.Normal, important})
}

// addManagedFinding joins a row or an annotation to the finding at its place, and lends a bare thread its label.
func addManagedFinding(r *Reading, f *Finding) {
	same := r.byPlace[place{f.Path, f.Line}]
	if same == nil || same.Post == f.Post && same.Place == f.Place {
		r.add(f)
		return
	}
	if same.Post.Kind == Thread && !same.Post.Foreign && !same.rated && claudeLabel(same.Post.Parts().First().Text) == "" {
		same.Severity, same.rated = f.Severity, true
	}
	r.repeat(same, f.Post, f.Severity)
}
