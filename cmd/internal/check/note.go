package check

import (
	"slices"
	"strings"
	"text/template"

	"adjudicate/cmd/internal/findings"
	"adjudicate/cmd/internal/ledger"
	"adjudicate/cmd/internal/posts"
	"adjudicate/cmd/internal/render"
	"adjudicate/schema"
)

// The parts of a note share the length of one comment.
const (
	maxSources = 10_000
	maxContent = posts.MaxComment - maxSources - 1_000 // the rest is for the marker
)

// Note is the Markdown that a person pastes on the pull request.
//
// Its digest covers the content and not the sources. The snapshot that shows a note posted is
// always a later one, with another time, path and SHA-256, and it adds no ledger rows.
type Note struct {
	content, sources, marker string
}

// Markdown is the whole note.
func (n Note) Markdown() []byte { return []byte(n.content + n.sources + n.marker + "\n") }

// PostedIn finds the comment or review that holds this very note. The marker alone is not
// enough, since anyone can copy it under other words.
func (n Note) PostedIn(snapshot *schema.Snapshot) (posts.Post, bool) {
	content := posts.AsPasted(n.content)
	for _, post := range posts.In(snapshot) {
		if strings.Contains(post.Text, n.marker) && strings.Contains(posts.AsPasted(post.Text), content) {
			return post, true
		}
	}
	return posts.Post{}, false
}

// noteLimits are the most items that a note shows of each list of findings, and of any other list.
type noteLimits struct{ findings, others int }

// Note writes the verdict as a note. Lists are shortened, findings first, until GitHub would take it.
func (r Report) Note() (Note, error) {
	content, err := fitNote("note.md.tmpl", maxContent, r.noteContent)
	if err != nil {
		return Note{}, err
	}
	sources, err := fitNote("note_sources.md.tmpl", maxSources, r.noteSources)
	if err != nil {
		return Note{}, err
	}
	return Note{content, sources, posts.NoteMarker(r.Result.Repo, r.Result.Number, r.Result.HeadSHA, content)}, nil
}

func fitNote[T any](name string, size int, view func(noteLimits) T) (string, error) {
	funcs := template.FuncMap{
		"role": role, "findingCounts": findingCounts, "status": findings.Status,
		"subjects": subjects, "checkCounts": checkCounts, "policyUsed": render.PolicyUsed,
	}
	for limits := (noteLimits{findings: 50, others: 100}); ; {
		text, err := render.Markdown(templates, name, funcs, view(limits))
		switch {
		case err != nil || len(text) <= size || limits.others == 0:
			return string(text), err
		case limits.findings > 3:
			limits.findings /= 2
		default:
			limits = noteLimits{limits.findings / 2, limits.others / 2}
		}
	}
}

type noteContent struct {
	Result      schema.Result
	Headline    string
	Overrides   []evidence
	Reviewers   render.Excerpt[noteReviewer]
	Turns       []turn
	MoreSteps   int
	Acceptance  string
	Accepted    render.Excerpt[schema.Finding]
	SetUps      render.Excerpt[step]
	PolicyLines render.Excerpt[policyLine]
	Holds       render.Excerpt[schema.Hold]
	Checks      render.Excerpt[schema.Check]
	Late, Other render.Excerpt[schema.Finding]
	Caveats     render.Excerpt[string]

	limits noteLimits
}

// Few is as many of a step's findings as the visible part has room for.
func (c noteContent) Few(all []schema.Finding) render.Excerpt[schema.Finding] {
	return firstFindings(all, min(c.limits.findings, textFindings))
}

type noteReviewer struct {
	Reviewer  schema.ReviewerResult
	Why       []evidence
	Unsettled render.Excerpt[schema.Finding]
	SetAside  render.Excerpt[schema.SetAside]
}

func (r Report) noteContent(limits noteLimits) noteContent {
	result, all := r.Result, steps(r.Result)
	content := noteContent{
		Result: result, Headline: headline(result), Overrides: r.overrides(), Acceptance: Acceptance(result), limits: limits,
		Accepted:    render.FirstOf(accepted(result), limits.findings),
		PolicyLines: render.FirstOf(policyLines(all), min(limits.others, textSteps)),
		Reviewers:   render.FirstOf(noteReviewers(result, limits), limits.others),
		Holds:       render.FirstOf(result.Holds, limits.others),
		Checks:      render.FirstOf(passedLast(result.Checks), limits.findings),
		Late:        render.FirstOf(findings.Urgent(result.LateFindings, func(schema.Finding) bool { return true }), limits.findings),
		Other:       render.FirstOf(findings.Urgent(result.OtherFindings, findings.Unsettled), limits.findings),
		Caveats:     render.FirstOf(caveats(result), limits.others),
	}
	content.Turns, content.MoreSteps = turns(result, all, min(limits.others, textSteps))
	content.SetUps = render.FirstOf(slices.DeleteFunc(all, func(s step) bool { return len(s.SetUps()) == 0 }), min(limits.others, textSteps))
	return content
}

func noteReviewers(result schema.Result, limits noteLimits) []noteReviewer {
	var reviewers []noteReviewer
	for _, reviewer := range result.Reviewers {
		last := reviewer.LastReviewed
		if last != nil && slices.ContainsFunc(reviewer.Reasons, func(reason schema.Reason) bool { return reason.Quote == last.Quote }) {
			reviewer.LastReviewed = nil // a reason quotes it
		}
		open := append(findings.Urgent(reviewer.Shortfalls, findings.Unsettled), findings.Urgent(reviewer.Findings, findings.Unsettled)...)
		reviewers = append(reviewers, noteReviewer{
			Reviewer: reviewer, Why: why(reviewer),
			Unsettled: render.FirstOf(open, limits.findings), SetAside: render.FirstOf(reviewer.SetAside, min(limits.findings, 10)),
		})
	}
	return reviewers
}

func passedLast(checks []schema.Check) []schema.Check {
	var others, passed []schema.Check
	for _, check := range checks {
		if check.State == schema.CheckPassed {
			passed = append(passed, check)
		} else {
			others = append(others, check)
		}
	}
	return append(others, passed...)
}

type noteSources struct {
	Report
	Rows render.Excerpt[ledger.Row]
}

func (r Report) noteSources(limits noteLimits) noteSources {
	return noteSources{r, render.FirstOf(r.Ledger.Added, limits.others)}
}
