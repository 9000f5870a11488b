package reading

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"adjudicate/adjudicator/internal/markup"
	"adjudicate/adjudicator/internal/timeline"
	"adjudicate/schema"
)

var autopraxis = &Bot{
	Name: "autopraxis", Title: "Autopraxis",
	Advisory: true,
	Claims: func(post *timeline.Post) bool {
		_, marked := autopraxisMarker(post)
		return marked
	},
	Finishes: "A review with its hidden marker for this pull request and head, and a known status under `Verdict`.",
	Remedies: []Remedy{
		{schema.CauseNoAccess, "", "Run pr-review under a bot or another account, and give that login in the policy.", "Have someone with write access who is not the author run pr-review on the pull request's URL."},
		{schema.CauseInconclusive, "", "Link the context that it asks for in the description.", "Supply what the review asks for and run pr-review again, or have a person approve the head."},
		{schema.CauseSilent, "", "Give pr-review the pull request's URL and an account with write access, and leave out report-only.", "Have someone who is not the author run pr-review on the pull request's URL."},
	},
	read: readAutopraxis,
}

// autopraxisMarker reads the hidden marker, which may stand anywhere but in a quote or in code.
func autopraxisMarker(post *timeline.Post) (marker string, ok bool) {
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

// autopraxisReport is one run's review, or the same text as a comment.
type autopraxisReport struct {
	*timeline.Post
	marker   string
	about    map[string]string // what the marker says
	sections map[string]markup.Parts
	stated   map[place][]*Finding
}

var autopraxisSections = []string{"context", "verdict", "findings", "validation", "delivery", "delta re-review state"}

func newAutopraxisReport(post *timeline.Post) *autopraxisReport {
	report := &autopraxisReport{Post: post, about: map[string]string{}, sections: map[string]markup.Parts{}, stated: map[place][]*Finding{}}
	report.marker, _ = autopraxisMarker(post)
	for attribute := range strings.FieldsSeq(report.marker) {
		key, value, _ := strings.Cut(attribute, "=")
		report.about[strings.ToLower(key)] = strings.Trim(value, "\"'`")
	}
	title := func(part markup.Part) string {
		name, _, _ := splitCount(strings.TrimRight(part.Words(), ":"))
		return name
	}
	for _, section := range post.Parts().Entries(func(part markup.Part) bool {
		return !part.Quoted && (strings.HasPrefix(part.Text, "## ") ||
			(part.IsHeading() || strings.HasPrefix(part.Text, "**")) && slices.Contains(autopraxisSections, title(part)))
	}) {
		name := title(section[0])
		report.sections[name] = append(report.sections[name], section[1:]...)
	}
	return report
}

func (report *autopraxisReport) isAbout(e *Evidence) bool {
	return strings.EqualFold(report.about["repo"], e.Repo) && strings.TrimPrefix(report.about["pr"], "#") == strconv.Itoa(e.Number)
}

func readAutopraxis(r *Reading, e *Evidence) {
	findings := newRegister(r)
	var reports []*autopraxisReport
	for _, post := range e.Messages() {
		report := newAutopraxisReport(post)
		report.readFindings(findings)
		if reports = append(reports, report); post.Kind == timeline.Review {
			report.readVerdict(r, e)
		}
	}
	slices.SortStableFunc(reports, func(a, b *autopraxisReport) int { return a.PostedAt.Compare(b.PostedAt) })
	earlier := map[place][]*Finding{}
	for _, report := range reports {
		if report.Kind == timeline.Review && report.Doubt == timeline.Sound && report.isAbout(e) {
			report.settle(earlier)
		}
		for at, stated := range report.stated {
			earlier[at] = append(earlier[at], stated...)
		}
	}
}

// A status that objects counts with a remark after it. One that approves must stand alone.
var autopraxisObjection = regexp.MustCompile(`^(request-changes|block|needs-info)(?:-?[(—–:,;.]|--)[^|]*$`)

func (report *autopraxisReport) readVerdict(r *Reading, e *Evidence) {
	written := fieldsOf(report.sections["verdict"])["status"]
	status := strings.Join(strings.FieldsFunc(strings.TrimRight(markup.Words(written), "."), func(r rune) bool { return r == ' ' || r == '_' }), "-")
	if match := autopraxisObjection.FindStringSubmatch(status); match != nil {
		status = match[1]
	}
	words, head := "Verdict status: "+markup.Clip(cmp.Or(written, "(none)"), 80), cmp.Or(report.about["head"], unreadableCommit)
	if !report.isAbout(e) {
		r.addMarker(Marker{Post: report.Post, Quote: words, Stale: "its marker names another repository or pull request"})
		return
	}
	switch status {
	case "request-changes", "block":
		r.qualm(schema.CauseNegativeVerdict, report.Post, words, head)
	case "needs-info":
		r.qualm(schema.CauseInconclusive, report.Post, words, head)
	case "approve", "approve-with-nits":
	default:
		r.notice(schema.CauseUnrecognized, report.Post, words)
		return
	}
	r.addMarker(Marker{Post: report.Post, Quote: words, Proof: report.marker, Commit: head})
}
