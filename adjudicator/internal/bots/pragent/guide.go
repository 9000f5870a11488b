package pragent

import (
	"cmp"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"

	"adjudicate/adjudicator/internal/markup"
	"adjudicate/adjudicator/internal/reading"
	"adjudicate/adjudicator/internal/timeline"
	"adjudicate/schema"
)

// hiddenState is the hidden record that newer versions keep in the guide.
type hiddenState struct {
	Findings []stateRecord `json:"findings"`
	LastRun  struct {
		Excluded []string `json:"excluded_files"`
		Head     string   `json:"head_sha"`
		Kind     string   `json:"kind"`
	} `json:"last_run"`
}

func stateOf(post *timeline.Post) hiddenState {
	var state hiddenState
	if text, ok := post.Parts().LastHidden(stateComment); ok && json.Unmarshal([]byte(text), &state) != nil {
		state = hiddenState{}
		state.LastRun.Head = reading.UnreadableCommit
	}
	return state
}

// The guide is an HTML table that may stand on one line.
var guideLines = strings.NewReplacer(
	"<table><tr>", "<table>\n<tr>", "</td></tr>", "\n</td></tr>\n", "</strong><br><br>", "</strong>\n",
)

func startsGuideRow(part markup.Part) bool {
	return strings.HasPrefix(part.Text, "<tr>") || part.Text == "</td></tr>" || part.Text == "</table>" || part.IsHeading() &&
		slices.ContainsFunc([]string{"merge recommendation", "risk level", "security concerns", "no security concerns",
			"recommended focus areas", "no major issues"}, part.Opens)
}

func (p *reader) readGuide(post, update *timeline.Post) {
	p.Know(post)
	p.StartList()
	parts, state := markup.Parse(guideLines.Replace(post.Body)), stateOf(post)
	var recommendations []string
	for _, row := range parts.Entries(startsGuideRow) {
		label := row.First()
		switch {
		case label.Opens("merge recommendation"):
			recommendations = append(recommendations, markup.Quote(row.Opening(2)...))
		case label.Opens("security concerns"):
			p.readSecurity(post, row)
		case label.Opens("recommended focus areas"), label.Opens("key issues to review"):
			p.readFocusAreas(post, row[slices.Index(row, label)+1:])
		}
	}
	p.readRecords(post, state)

	marker := p.markerOf(post, update, state)
	if post.Kind != timeline.Check || strings.EqualFold(post.Run.Name, "PR Agent - Review") {
		p.AddMarker(marker)
	}
	p.readRecommendations(marker, recommendations)
	if line, ok := parts.Find("review coverage:"); ok || state.LastRun.Kind == "partial" || len(state.LastRun.Excluded) > 0 {
		p.Reserve(schema.CausePartial, post, cmp.Or(markup.Quote(line), "Its state says that the run left files out."), marker.Commit)
	}
}

func (p *reader) markerOf(post, update *timeline.Post, state hiddenState) reading.Marker {
	marker := reading.Marker{Post: post, Quote: post.Quote(), Proof: post.Parts().First().Text}
	line, updated := post.Parts().Opening(4).Find("review updated until commit")
	switch {
	case state.LastRun.Head != "":
		marker.Commit, marker.Proof = state.LastRun.Head, state.LastRun.Head
	case updated:
		marker.Commit, marker.Quote, marker.Proof = reading.LinkedCommit(line.Text), markup.Quote(line), line.Text
	case update != nil && !update.PostedAt.Before(post.PostedAt):
		marker.Commit, marker.Quote, marker.Proof = reading.LinkedCommit(update.Parts().First().Text), update.Quote(), post.Body
	case post.Kind != timeline.Check && p.unchecked:
		marker.Stale = "its guide names no commit, and none of its checks on the head passed"
	}
	return marker
}

// readRecommendations goes by the words, since a tick stands before every recommendation.
func (p *reader) readRecommendations(marker reading.Marker, rows []string) {
	// What earlier runs resolved is no ground for this run's verdict, and cannot make it lapse.
	grounds := slices.DeleteFunc(p.FindingsOf(marker.Post), func(f *reading.Finding) bool { return f.Settled != "" })
	if len(grounds) == 0 {
		grounds = p.inline[cmp.Or(marker.Commit, p.evidence.Head)]
	}
	said := map[schema.Cause]bool{}
	for _, row := range rows {
		_, verdict, _ := strings.Cut(strings.ToLower(row), "merge recommendation")
		verdict = strings.TrimRight(markup.Words(verdict), ". ")
		cause := schema.CauseInconclusive
		if strings.HasPrefix(verdict, "changes required") {
			cause = schema.CauseNegativeVerdict
		}
		if verdict != "safe to merge" && !said[cause] {
			said[cause] = true
			p.Reservations = append(p.Reservations, reading.Reservation{Cause: cause, Post: marker.Post, Quote: row, Commit: marker.Commit, Findings: grounds})
		}
	}
}

func (p *reader) readSecurity(post *timeline.Post, row markup.Parts) {
	title := markup.Quote(row.Opening(3)...)
	if rest, ok := strings.CutPrefix(title[max(strings.Index(title, "Security concerns"), 0):], "Security concerns"); ok {
		title = strings.TrimSuffix("Security concerns: "+strings.TrimLeft(rest, ": "), ": ")
	}
	name := reading.NameOf("security", reading.Gist(title))
	p.AddEntry(&reading.Finding{Key: name, Post: post, Severity: schema.SeverityMajor, Title: title, Place: "Security concerns", Text: row.Source()}, name)
}
