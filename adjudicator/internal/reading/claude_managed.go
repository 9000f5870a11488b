package reading

import (
	"cmp"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"

	"adjudicate/adjudicator/internal/markup"
	"adjudicate/adjudicator/internal/timeline"
	"adjudicate/schema"
)

func isManagedCheck(run *timeline.Run) bool {
	return strings.EqualFold(run.Name, "Claude Code Review") && run.Publisher != timeline.Actions && run.AppID != actionsAppID && run.WorkflowRunID == 0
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
		{"this repository is configured for manual code reviews", schema.CauseSkipped},
		{"this pull request is from a fork", schema.CauseSkipped},
	}
)

// readManagedNotice reads a check's title, or a message, that says that there was no new review.
func readManagedNotice(r *Reading, post *timeline.Post) bool {
	opening := post.Parts().Opening(4)
	if opening.First().Words() == "claude code review" {
		opening = opening[1:]
	}
	first := opening.First()
	title := slices.IndexFunc(managedTitles, func(p phrase) bool { return first.Opens(p.words) })
	switch {
	case first.Opens("code review skipped") && says(first.Words(), "no new changes"):
		r.notice(schema.CauseStale, post, markup.Quote(first))
	case first.Opens("code review skipped"), first.Opens("code review declined"):
		cause, _, _ := classify(opening, managedLimits)
		r.notice(cmp.Or(cause, schema.CauseSkipped), post, markup.Quote(opening.Opening(2)...))
	case title >= 0:
		r.notice(managedTitles[title].cause, post, markup.Quote(first))
	default:
		return false
	}
	return true
}

var managedLabels = []string{"important", "nit", "pre-existing"}

// claudeLabel also takes the managed review's bare word, alone or after its coloured dot.
func claudeLabel(line string) schema.Severity {
	word, rest, _ := strings.Cut(markup.Words(line), " ")
	if slices.Contains(managedLabels, word) && (rest == "" || opensWithSymbol(line)) {
		return severityOf(word)
	}
	return label(line)
}

// managedDot rates a thread by its coloured dot, which is often the whole label. That holds only
// for the managed review, known by its folded reasoning: the action's prompt may give a dot any meaning.
func managedDot(thread *timeline.Post) schema.Severity {
	parts := thread.Parts()
	if opensWithAny(parts.First().Text, "🟡", "🟣") && slices.ContainsFunc(parts, func(part markup.Part) bool {
		return part.Kind == markup.Summary && (part.Opens("extended reasoning") || part.Opens("why this was flagged"))
	}) {
		return schema.SeverityNit
	}
	return ""
}

// managedNames join a row, an annotation and a thread: by their place, or where the lines differ by their words.
func managedNames(path string, line int, severity schema.Severity, title string) []string {
	words := strings.ToLower(markup.Plain(title))
	if claudeLabel(title) != "" {
		words = markup.Words(title)
		for _, label := range managedLabels {
			words = strings.TrimPrefix(words, label)
		}
	}
	at := placeName(path, line)
	return []string{nameOf(at, gist(words)), nameOf(at, string(severity)), at, nameOf("title", path, gist(words))}
}

// readManagedChecks reads the checks of the managed review, and reports whether there is one.
func readManagedChecks(findings *register, e *Evidence) bool {
	r := findings.reading
	checks := slices.DeleteFunc(slices.Clone(e.Checks), func(check *timeline.Post) bool { return !isManagedCheck(check.Run) })
	for _, check := range checks {
		readManagedFindings(findings, check)
		readWithheld(r, check)
	}
	// An annotation with no label is a finding too, and is counted here.
	r.readAnnotations(checks)
	important := 0
	for _, f := range r.Findings {
		if f.Severity.AtLeast(schema.SeverityMajor) {
			important++
		}
	}
	for _, check := range checks {
		if readManagedNotice(r, check) || !check.Run.Done() {
			continue
		}
		if line, normal, ok := severityLine(check); ok {
			r.addMarker(Marker{Post: check, Quote: strings.TrimSpace(check.Run.Title + " " + markup.Quote(line))})
			r.check(count{check, "important findings", markup.Quote(line), normal, important})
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

func readManagedFindings(findings *register, check *timeline.Post) {
	findings.startList()
	for _, part := range check.Parts() {
		cells := part.Cells()
		if len(cells) < 3 || claudeLabel(cells[0]) == "" {
			continue
		}
		f := &Finding{Post: check, Severity: claudeLabel(cells[0]), Title: markup.Plain(cells[2]), Place: "check output", Text: part.Text}
		f.Path, f.Line = splitPlace(markup.Plain(cells[1]))
		findings.addEntry(f, managedNames(f.Path, f.Line, f.Severity, cells[2])...)
	}
	findings.startList()
	for _, a := range check.Run.Annotations {
		if severity := cmp.Or(claudeLabel(a.Title), claudeLabel(a.Message)); severity != "" {
			f := annotationFinding(check, a)
			f.Severity = severity
			findings.addEntry(f, managedNames(a.Path, a.Line, severity, cmp.Or(a.Title, a.Message))...)
		}
	}
}

// readWithheld notes the lesser findings that a later round counts and does not post.
func readWithheld(r *Reading, post *timeline.Post) {
	for _, part := range post.Parts() {
		if part.Visible() && part.Cells() == nil && strings.Contains(part.Text, "and not posted") {
			r.caveat(post, markup.Quote(part))
		}
	}
}
