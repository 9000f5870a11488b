// Package autopraxis reads the report of Autopraxis's pr-review, which a model fills in from a template.
package autopraxis

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"adjudicate/adjudicator/internal/markup"
	"adjudicate/adjudicator/internal/reading"
	"adjudicate/adjudicator/internal/timeline"
	"adjudicate/schema"
)

// Hooks is the code that goes with bot.yaml.
var Hooks = reading.Hooks{Read: read, Claims: claims}

func claims(_ *reading.Bot, post *timeline.Post) bool {
	_, found := hiddenComment(post)
	return found
}

// hiddenComment reads the hidden comment that names the run, which may stand anywhere but in a quote or in code.
func hiddenComment(post *timeline.Post) (content string, ok bool) {
	const name = "autopraxis-pr-review"
	if post.Kind == timeline.Thread || !strings.Contains(post.Body, name) {
		return "", false
	}
	for _, part := range post.Parts() {
		text, hidden := part.Text, part.Kind == markup.Hidden
		if at := strings.Index(text, "<!-- "+name); at >= 0 && !markup.InCode(text, at) {
			text, _, hidden = strings.Cut(text[at+len("<!-- "):], "-->")
		}
		if rest, named := strings.CutPrefix(text, name); hidden && named && !part.Quoted && strings.TrimLeft(rest, " \t\r\n") != rest {
			return strings.TrimSpace(rest), true
		}
	}
	return "", false
}

// runReport is one run's review, or the same text as a comment.
type runReport struct {
	*timeline.Post
	hidden   string
	about    map[string]string // what its hidden comment says
	sections map[string]markup.Parts
	stated   map[reading.Place][]*reading.Finding
}

var sectionNames = []string{"context", "verdict", "findings", "validation", "delivery", "delta re-review state"}

func newRunReport(post *timeline.Post) *runReport {
	report := &runReport{Post: post, about: map[string]string{}, sections: map[string]markup.Parts{}, stated: map[reading.Place][]*reading.Finding{}}
	report.hidden, _ = hiddenComment(post)
	for attribute := range strings.FieldsSeq(report.hidden) {
		key, value, _ := strings.Cut(attribute, "=")
		report.about[strings.ToLower(key)] = strings.Trim(value, "\"'`")
	}
	title := func(part markup.Part) string {
		name, _, _ := reading.SplitCount(strings.TrimRight(part.Words(), ":"))
		return name
	}
	for _, section := range post.Parts().Entries(func(part markup.Part) bool {
		return !part.Quoted && (strings.HasPrefix(part.Text, "## ") ||
			(part.IsHeading() || strings.HasPrefix(part.Text, "**")) && slices.Contains(sectionNames, title(part)))
	}) {
		name := title(section[0])
		report.sections[name] = append(report.sections[name], section[1:]...)
	}
	return report
}

func (report *runReport) isAbout(e *reading.Evidence) bool {
	return strings.EqualFold(report.about["repo"], e.Repo) && strings.TrimPrefix(report.about["pr"], "#") == strconv.Itoa(e.Number)
}

func read(r *reading.Reader, e *reading.Evidence) {
	var reports []*runReport
	for _, post := range e.Messages() {
		report := newRunReport(post)
		report.readFindings(r)
		reports = append(reports, report)
		if post.Kind == timeline.Review {
			report.readVerdict(r, e)
		}
	}
	slices.SortStableFunc(reports, func(a, b *runReport) int { return a.PostedAt.Compare(b.PostedAt) })
	earlier := map[reading.Place][]*reading.Finding{}
	for _, report := range reports {
		if report.Kind == timeline.Review && report.Doubt == timeline.Sound && report.isAbout(e) {
			report.settle(earlier)
		}
		for at, stated := range report.stated {
			earlier[at] = append(earlier[at], stated...)
		}
	}
}

func (report *runReport) readVerdict(r *reading.Reader, e *reading.Evidence) {
	written := fieldsOf(report.sections["verdict"])["status"]
	status := strings.Join(strings.FieldsFunc(strings.TrimRight(markup.Words(written), "."), func(r rune) bool { return r == ' ' || r == '_' }), "-")
	words, head := "Verdict status: "+markup.Clip(cmp.Or(written, "(none)"), 80), cmp.Or(report.about["head"], reading.UnreadableCommit)
	if !report.isAbout(e) {
		r.AddMarker(reading.Marker{Post: report.Post, Quote: words, Stale: "its marker names another repository or pull request"})
		return
	}
	verdict := r.Piece("status", report.Post, markup.Part{Text: status})
	if !verdict.Fits() {
		r.Notice(schema.CauseUnrecognized, report.Post, words)
		return
	}
	if verdict.Means.IsReservation() {
		r.Reserve(verdict.Cause(), report.Post, words, head)
	}
	r.AddMarker(reading.Marker{Post: report.Post, Quote: words, Proof: report.hidden, Commit: head})
}
