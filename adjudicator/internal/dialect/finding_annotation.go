package dialect

import (
	"cmp"
	"maps"
	"strconv"
	"strings"

	"adjudicate/adjudicator/internal/markup"
	"adjudicate/schema"
)

// readAnnotations adds the annotations of checks, where no finding stands at their place already.
func (r *Reading) readAnnotations(checks []*Post) {
	if len(checks) == 0 {
		return
	}
	stated := maps.Clone(r.byPlace)
	for _, check := range checks {
		for _, a := range check.Run.Annotations {
			// The Actions runner files its own remarks, such as a job's exit code, under .github.
			if a.Path != ".github" && stated[place{a.Path, a.Line}] == nil {
				r.add(annotationFinding(check, a))
			}
		}
	}
}

func annotationFinding(check *Post, a schema.Annotation) *Finding {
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
		Key:  titleKey(a.Path+":"+strconv.Itoa(a.Line), title),
		Post: check, Severity: severity, Title: title, Path: a.Path, Line: a.Line,
		Place: "check annotation", Text: strings.TrimSpace(a.Title + "\n\n" + a.Message),
	}
}
