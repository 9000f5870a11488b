package dialect

import (
	"regexp"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"

	"adjudicate/schema"
)

var devin = &Bot{
	Name: "devin", Title: "Devin Review",
	Logins: []string{"devin-ai-integration"}, AppID: 811515,
	Shared: true, Claims: isDevins,
	Check:    "Devin Review",
	Finishes: "A review that opens with `Devin Review` and its result. The coding agent's text under the same login is not the reviewer's.",
	Ask:      "/devin review",
	Remedies: []Remedy{
		{schema.CauseRefused, "", "Add Devin credits.", ""},
		{schema.CauseCountMismatch, "", "Have Devin's GitHub settings post all findings.", ""},
		{schema.CauseGreenOnly, "", "A clean round of Devin may post nothing: put it in an any_of group, or set required: false for it.", ""},
	},
	read: readDevin,
}

var (
	devinResult     = regexp.MustCompile(`^devin review(?:: no issues found| found |: \d+ flag)`)
	devinFound      = regexp.MustCompile(`^devin review found (\d+)`)
	devinAdditional = regexp.MustCompile(`(\d+) additional (?:finding|issue|bug)`)
	devinFlags      = regexp.MustCompile(`\d+ (?:additional )?flags?\b`)
)

func isDevins(post *Post) bool {
	first := post.Parts().First()
	if post.Kind == Thread {
		return post.Parts().Hides("devin-review-comment") || strings.HasPrefix(first.Text, "🔴 **") || strings.HasPrefix(first.Text, "🟡 **")
	}
	return post.Kind == Review && (first.Opens("devin review") || post.Parts().Hides("devin-review-badge")) ||
		first.Opens("starting devin review") || first.Opens("full review skipped:")
}

func readDevin(r *Reading, e *Evidence) {
	for _, thread := range e.Threads {
		readDevinThread(r, thread)
	}
	var counts []count
	for _, post := range slices.Concat(e.Messages(), e.Checks) {
		first := post.Parts().First()
		switch {
		case post.Kind == Review && devinResult.MatchString(first.Words()):
			r.mark(post, first, "")
			declared, _ := numberIn(devinFound, first.Words())
			counts = append(counts, count{post: post, what: "potential issues", quote: quote(first), declared: declared})
			readDevinExtras(r, post)
		case first.Opens("full review skipped"):
			if !r.noticeIn(post, 1, []phrase{{"trial", schema.CauseRefused}, {"credit", schema.CauseRefused}}) {
				r.notice(schema.CauseSkipped, post, quote(first))
			}
		case first.Opens("starting devin review"), first.Opens("analyzing your changes"):
			// The comment stays after a run that ends with no review.
			if !slices.ContainsFunc(e.Checks, func(check *Post) bool { return check.Run.Done() && check.WrittenAt.After(post.WrittenAt) }) {
				r.notice(schema.CauseRunning, post, quote(first))
			}
		}
	}
	r.checkThreads(e, counts)
}

// readDevinExtras reads what it keeps on its own site. The noun decides: a finding counts, a flag does not.
func readDevinExtras(r *Reading, review *Post) {
	for _, part := range review.Parts() {
		words := part.Words()
		if declared, ok := numberIn(devinAdditional, words); ok {
			r.check(count{post: review, what: "findings kept on its site", quote: quote(part), declared: declared})
		}
		if devinFlags.MatchString(words) {
			r.caveat(review, quote(part))
		}
	}
}

func readDevinThread(r *Reading, thread *Post) {
	var about struct {
		ID   string `json:"id"`
		Kind string `json:"kind"`
	}
	text, _ := thread.Parts().Hidden("devin-review-comment")
	if json.Unmarshal([]byte(text), &about) == nil && !thread.Foreign && (about.Kind == "analysis" || strings.HasPrefix(about.ID, "ANALYSIS")) {
		r.Present = true
		return
	}
	severity := schema.SeverityMajor
	if strings.HasPrefix(thread.Parts().First().Text, "🟡") { // it writes no severity word
		severity = schema.SeverityMinor
	}
	f := r.addThread(thread, severity, "")
	for _, reply := range thread.OwnReplies {
		if reply.Parts().First().Opens("resolved:") {
			f.settle(schema.FindingFixed, reply)
		}
	}
}
