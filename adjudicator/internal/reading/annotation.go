package reading

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"adjudicate/adjudicator/internal/markup"
	"adjudicate/adjudicator/internal/timeline"
	"adjudicate/schema"
)

// ReadAnnotations adds the annotations of checks. One at the place of a known finding is that
// finding, but a failure with no label of its own must not hide behind a lesser one.
func (r *Reader) ReadAnnotations(checks []*timeline.Post) {
	if len(checks) == 0 {
		return
	}
	if r.ThreadsRepeatAnnotations {
		r.joinAnnotations(checks)
		return
	}
	stated := maps.Clone(r.byPlace)
	for _, check := range checks {
		for _, a := range check.Run.Annotations {
			switch same := stated[Place{Path: a.Path, Line: a.Line}]; {
			case a.Path == ".github": // the Actions runner's own remarks, such as a job's exit code
			case same == nil:
				r.Add(AnnotationFinding(check, a))
			case a.Level == schema.AnnotationFailure && cmp.Or(Label(a.Title), Label(a.Message)) == "" && same.Post != check:
				r.Repeat(same, check, schema.SeverityMajor)
			}
		}
	}
}

// joinAnnotations gives each thread the level of one annotation at its place. Several alerts may share a line.
func (r *Reader) joinAnnotations(checks []*timeline.Post) {
	names := func(f *Finding) []string {
		place := PlaceName(f.Path, f.Line)
		return []string{NameOf(place, Gist(f.Title)), place}
	}
	for _, f := range slices.Backward(r.Findings) { // of two threads, the older may be of an alert that was closed
		r.File(f, names(f)...)
	}
	for _, check := range checks {
		r.StartList()
		for _, a := range check.Run.Annotations {
			entry := AnnotationFinding(check, a)
			r.AddEntry(entry, names(entry)...)
		}
	}
}

// AnnotationFinding is the finding that an annotation states, with the severity of its level.
func AnnotationFinding(check *timeline.Post, a schema.Annotation) *Finding {
	severity := schema.SeverityMajor
	switch a.Level {
	case schema.AnnotationWarning:
		severity = schema.SeverityMinor
	case schema.AnnotationNotice:
		severity = schema.SeverityNit
	case schema.AnnotationFailure:
	}
	title := markup.Plain(cmp.Or(a.Title, a.Message))
	return &Finding{
		Key:  TitleKey(a.Path+":"+strconv.Itoa(a.Line), title),
		Post: check, Severity: severity, Title: title, Path: a.Path, Line: a.Line,
		Place: "check annotation", Text: strings.TrimSpace(a.Title + "\n\n" + a.Message),
	}
}
