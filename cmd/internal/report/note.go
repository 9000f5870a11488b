package report

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"
	"text/template"

	"adjudicate/adjudicator"
	"adjudicate/cmd/internal/ledger"
	"adjudicate/cmd/internal/render"
	"adjudicate/schema"
)

// GitHub takes 65,536 characters in a comment. Sizes here are in bytes, which are never fewer.
const (
	maxComment = 65_536
	maxSources = 10_000
	maxContent = maxComment - maxSources - 1_000 // the rest is for the marker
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
func (n Note) PostedIn(snapshot *schema.Snapshot) (Message, bool) {
	content := asPasted(n.content)
	for _, message := range messagesIn(snapshot) {
		if strings.Contains(message.Text, n.marker) && strings.Contains(asPasted(message.Text), content) {
			return message, true
		}
	}
	return Message{}, false
}

// asPasted drops what a clipboard or a browser may change.
func asPasted(text string) string {
	return render.Line(strings.ReplaceAll(text, render.ZeroWidthSpace, ""))
}

// noteLimits are the most items that a note shows of each list of findings, and of any other list.
type noteLimits struct{ findings, others int }

// Note writes the verdict as a note. Lists are shortened, findings first, until GitHub would take it.
func (v Verdict) Note() (Note, error) {
	content, err := fitNote("note.md.tmpl", maxContent, v.noteContent)
	if err != nil {
		return Note{}, err
	}
	sources, err := fitNote("note_sources.md.tmpl", maxSources, v.noteSources)
	if err != nil {
		return Note{}, err
	}
	return Note{content, sources, noteMarker(v.Result.Repo, v.Result.Number, v.Result.HeadSHA, content)}, nil
}

// noteMarker is the last line of a text that must never be read as evidence once it is posted.
func noteMarker(repo string, number int, head, content string) string {
	return fmt.Sprintf("%srepo=%s number=%d head=%s digest=%x -->",
		adjudicator.NoteMarkerPrefix, render.PercentEncode(repo), number, head, sha256.Sum256([]byte(content)))
}

func fitNote[T any](name string, size int, view func(noteLimits) T) (string, error) {
	funcs := template.FuncMap{
		"role": role, "findingCounts": findingCounts, "location": location, "standing": standing,
		"subjects": subjects, "quoted": quoted, "checkCounts": checkCounts, "policyUsed": policyUsed,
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
	Result       schema.Result
	Override     ledger.Override
	Headline     string
	StepsHeading string
	Steps        render.Excerpt[noteStep]
	Reviewers    render.Excerpt[noteReviewer]
	Holds        render.Excerpt[schema.Hold]
	Checks       render.Excerpt[schema.Check]
	Late, Other  render.Excerpt[schema.Finding]
	Remarks      render.Excerpt[string]
}

type noteStep struct {
	Step     step
	Findings render.Excerpt[schema.Finding]
}

type noteReviewer struct {
	Reviewer    schema.ReviewerResult
	Why, WhyURL string
	Unsettled   render.Excerpt[schema.Finding]
	SetAside    render.Excerpt[schema.SetAside]
}

func (v Verdict) noteContent(limits noteLimits) noteContent {
	result := v.Result
	var shownSteps []noteStep
	for _, s := range steps(result) {
		shownSteps = append(shownSteps, noteStep{s, render.FirstOf(s.Findings, min(limits.findings, textFindings))})
	}
	var reviewers []noteReviewer
	for _, r := range result.Reviewers {
		why, address := grounds(r)
		if last := r.LastReviewed; last != nil && slices.ContainsFunc(r.Reasons, func(reason schema.Reason) bool { return reason.Quote == last.Quote }) {
			r.LastReviewed = nil // a reason quotes it
		}
		open := append(urgent(r.Shortfalls, unsettled), urgent(r.Findings, unsettled)...)
		reviewers = append(reviewers, noteReviewer{r, why, address, render.FirstOf(open, limits.findings), render.FirstOf(r.SetAside, min(limits.findings, 10))})
	}
	return noteContent{
		Result: result, Override: v.Override, Headline: headline(result),
		StepsHeading: tense(result, "What would change the verdict", "What stood against the merge"),
		Steps:        render.FirstOf(shownSteps, min(limits.others, textSteps)),
		Reviewers:    render.FirstOf(reviewers, limits.others),
		Holds:        render.FirstOf(result.Holds, limits.others),
		Checks:       render.FirstOf(passedLast(result.Checks), limits.findings),
		Late:         render.FirstOf(urgent(result.LateFindings, func(schema.Finding) bool { return true }), limits.findings),
		Other:        render.FirstOf(urgent(result.OtherFindings, unsettled), limits.findings),
		Remarks:      render.FirstOf(remarks(result), limits.others),
	}
}

func passedLast(checks []schema.Check) []schema.Check {
	return slices.SortedStableFunc(slices.Values(checks), func(a, b schema.Check) int {
		return trueFirst(a.State != schema.CheckPassed, b.State != schema.CheckPassed)
	})
}

type noteSources struct {
	Verdict
	Rows render.Excerpt[ledger.Row]
}

func (v Verdict) noteSources(limits noteLimits) noteSources {
	return noteSources{v, render.FirstOf(v.Added, limits.others)}
}
