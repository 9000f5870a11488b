package dialect

import (
	"cmp"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"

	"adjudicate/adjudicator/internal/markup"
	"adjudicate/schema"
)

// prAgentState is the hidden record that newer versions keep in the guide.
type prAgentState struct {
	Findings []struct {
		Body  string `json:"body"`
		ID    string `json:"finding_id"`
		Path  string `json:"path"`
		State string `json:"state"`
	} `json:"findings"`
	LastRun struct {
		Excluded []string `json:"excluded_files"`
		Head     string   `json:"head_sha"`
		Kind     string   `json:"kind"`
	} `json:"last_run"`
}

// The guide is an HTML table that may stand on one line.
var prAgentRows = strings.NewReplacer("<tr>", "\n<tr>", "<br><br>", "<br><br>\n", "</table>", "\n</table>\n")

func readPRAgentGuide(r *Reading, e *Evidence, post, update *Post, marks bool) {
	r.know(post)
	parts := markup.Parse(prAgentRows.Replace(post.Body))
	var state prAgentState
	if text, ok := post.Parts().Hidden("pr-agent-review-state:v1"); ok && json.Unmarshal([]byte(text), &state) != nil {
		state = prAgentState{}
		state.LastRun.Head = unreadableCommit
	}
	recommendation := ""
	for _, row := range parts.Entries(func(part markup.Part) bool {
		return strings.HasPrefix(part.Text, "<tr>") || part.Text == "</table>"
	}) {
		switch {
		case row[0].Opens("merge recommendation"):
			recommendation = quote(row...)
		case row[0].Opens("security concerns"):
			r.add(&Finding{Post: post, Severity: schema.SeverityMajor, Title: "Security concerns", Place: "PR Reviewer Guide", Text: row.Source()})
		case row[0].Opens("recommended focus areas"), row[0].Opens("key issues to review"):
			readPRAgentFocus(r, post, row[1:])
		}
	}
	readPRAgentState(r, post, state)

	marker := prAgentMarker(e, post, update, state)
	if marks {
		r.addMarker(marker)
	}
	if _, verdict, ok := strings.Cut(strings.ToLower(recommendation), "merge recommendation"); ok {
		switch markup.Words(verdict) {
		case "safe to merge":
		case "changes required":
			r.qualm(schema.CauseNegativeVerdict, post, recommendation, marker.Commit)
		default:
			r.qualm(schema.CauseInconclusive, post, recommendation, marker.Commit)
		}
	}
	if line, ok := parts.Find("review coverage:"); ok || state.LastRun.Kind == "partial" || len(state.LastRun.Excluded) > 0 {
		r.qualm(schema.CausePartial, post, cmp.Or(quote(line), "Its state lists files that the run left out."), marker.Commit)
	}
}

func prAgentMarker(e *Evidence, post, update *Post, state prAgentState) Marker {
	marker := Marker{Post: post, Quote: post.Quote(), Proof: post.Parts().First().Text}
	line, updated := post.Parts().Find("review updated until commit")
	switch {
	case state.LastRun.Head != "":
		marker.Commit, marker.Proof = state.LastRun.Head, state.LastRun.Head
	case updated:
		marker.Commit, marker.Quote, marker.Proof = linkedCommit(line.Text), quote(line), line.Text
	case update != nil && update.PostedAt.After(post.PostedAt):
		marker.Commit, marker.Quote = linkedCommit(update.Parts().First().Text), update.Quote()
	case post.Kind != Check && len(e.Checks) > 0 && !slices.ContainsFunc(e.Checks, func(check *Post) bool { return check.Run.Green() }):
		marker.Stale = "its guide names no commit, and none of its checks on the head passed"
	}
	return marker
}

// readPRAgentFocus reads entries whose titles, such as "Possible Issue", repeat. Their text tells them apart.
func readPRAgentFocus(r *Reading, post *Post, parts markup.Parts) {
	for _, entry := range parts.Entries(func(part markup.Part) bool {
		return part.Kind == markup.Summary || strings.HasPrefix(part.Text, "<a href") || strings.HasPrefix(part.Text, "<strong>")
	}) {
		title, rest, _ := strings.Cut(entry[0].Text, "</strong>")
		title = markup.Plain(title)
		description := cmp.Or(markup.Plain(rest), entry[1:].First().Plain())
		f := r.add(&Finding{
			Key: gist(title + description), Post: post, Title: strings.TrimSuffix(title+": "+description, ": "),
			Place: "Recommended focus areas", Text: entry.Source(),
		})
		r.alias(gist(description), f)
		r.alias(gist(title), f)
	}
}

// gist is the start of a text in letters and digits, which is the same in HTML, Markdown and JSON.
func gist(text string) string {
	return "gist:" + markup.Clip(strings.Map(func(r rune) rune {
		if r < 0x80 && (r < 'a' || r > 'z') && (r < '0' || r > '9') {
			return -1
		}
		return r
	}, strings.ToLower(text)), 60)
}

func readPRAgentState(r *Reading, post *Post, state prAgentState) {
	for _, f := range r.Findings {
		if f.Post.Kind == Thread {
			opening := f.Post.Parts().Opening(2)
			r.alias(gist(quote(opening...)), f)
			r.alias(gist(f.Title), f)
			if id, ok := f.Post.Parts().Hidden("pr-agent-key-issue-location:"); ok {
				r.alias("id:"+id, f)
			}
		}
	}
	for _, entry := range state.Findings {
		opening := markup.Parse(entry.Body).Opening(2)
		whole := gist(quote(opening...))
		f := cmp.Or(r.byKey["id:"+entry.ID], r.byKey[whole], r.byKey[gist(opening.First().Plain())])
		if f == nil || entry.State == "RESOLVED" && f.Post == post && f.Key != whole {
			f = r.add(&Finding{Key: whole, Post: post, Title: quote(opening...), Path: entry.Path, Place: "review state", Text: entry.Body})
		}
		r.repeat(f, post, "")
		if f.Path = cmp.Or(f.Path, entry.Path); entry.State == "RESOLVED" {
			f.settle(schema.FindingFixed, post)
		}
	}
	if at := post.Parts().Index("resolved findings"); at >= 0 {
		for _, part := range post.Parts().Under(at) {
			if f := r.byKey[gist(part.Plain())]; f != nil && f.Post.Kind == Thread {
				f.settle(schema.FindingFixed, post)
			}
		}
	}
}
