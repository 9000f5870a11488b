package reading

import (
	"regexp"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"

	"adjudicate/adjudicator/internal/markup"
	"adjudicate/adjudicator/internal/timeline"
	"adjudicate/schema"
)

var devin = &Bot{
	Name: "devin", Title: "Devin Review",
	Logins: []string{"devin-ai-integration"}, AppID: 811515,
	Shared: true, Claims: isDevins,
	Check:    "Devin Review",
	Finishes: "A review that opens with `Devin Review` and its result. The coding agent's text under the same login is not the reviewer's.",
	Ask:      "/devin review",
	Commands: []string{"/devin"},
	Remedies: []Remedy{
		{schema.CauseRefused, "", "Add Devin credits.", ""},
		{schema.CauseCountMismatch, "", "Have Devin's GitHub settings post all findings.", ""},
		{schema.CauseGreenOnly, "", "A clean round of Devin may post nothing: put it in an any_of group, or set required: false for it.", ""},
	},
	read: readDevin,
}

var (
	devinResult = regexp.MustCompile(`^devin review(?:: no issues found| found |: \d+ flag)`)
	devinFound  = regexp.MustCompile(`^devin review found (\d+)`)
	devinKept   = []*regexp.Regexp{
		regexp.MustCompile(`(\d+) (?:additional|more|other) (?:potential )?(?:finding|issue|bug)`),
		regexp.MustCompile(`^view (\d+) (?:potential )?(?:finding|issue|bug)`),
		regexp.MustCompile(`(\d+) (?:potential )?(?:finding|issue|bug)s? (?:\w+ )?not posted`),
	}
	devinFlags  = regexp.MustCompile(`\d+ (?:additional )?flags?\b`)
	devinLimits = []phrase{{"trial", schema.CauseRefused}, {"credit", schema.CauseRefused}}
)

// isDevins tells the review from the coding agent, which shares the login.
func isDevins(post *timeline.Post) bool {
	first := firstBelowCallouts(post)
	if post.Kind == timeline.Thread {
		return hidesOwn(post.Parts(), "devin-review-comment") || opensWithAny(first.Text, "🔴 **", "🟡 **")
	}
	return post.Kind == timeline.Review && (devinResult.MatchString(first.Words()) || post.Parts().Hides("devin-review-badge")) ||
		first.Opens("starting devin review") || first.Opens("full review skipped:")
}

func readDevin(r *Reading, e *Evidence) {
	for _, thread := range e.Threads {
		readDevinThread(r, thread)
	}
	var counts []count
	ended := lastEnded(e.Checks)
	for _, post := range slices.Concat(e.Messages(), e.Checks) {
		first := firstBelowCallouts(post) // one is added to a review once a newer one exists
		switch {
		case post.Kind == timeline.Review && devinResult.MatchString(first.Words()):
			r.mark(post, first, "")
			declared, _ := numberIn(devinFound, first.Words())
			counts = append(counts, count{post: post, what: "potential issues", quote: markup.Quote(first), declared: declared})
			readDevinExtras(r, post)
		case first.Opens("full review skipped"):
			if !r.noticeIn(post, 1, devinLimits) {
				r.notice(schema.CauseSkipped, post, markup.Quote(first))
			}
		case first.Opens("starting devin review"), first.Opens("analyzing your changes"):
			if r.know(post); !ended.After(post.WrittenAt) {
				r.notice(schema.CauseRunning, post, markup.Quote(first))
			}
		}
	}
	r.checkThreads(e, counts)
}

// readDevinExtras reads what it keeps on its own site. The noun decides: a finding counts, a flag does not.
func readDevinExtras(r *Reading, review *timeline.Post) {
	kept := count{post: review, what: "findings kept on its site"}
	for _, part := range review.Parts() {
		words := part.Words()
		for _, pattern := range devinKept {
			if declared, _ := numberIn(pattern, words); declared > kept.declared {
				kept.declared, kept.quote = declared, markup.Quote(part)
			}
		}
		if devinFlags.MatchString(words) {
			r.caveat(review, markup.Quote(part))
		}
	}
	r.check(kept)
}

func isDevinsObservation(thread *timeline.Post) bool {
	text, marked := thread.Parts().Hidden("devin-review-comment")
	if !marked {
		return opensWithAny(thread.Parts().First().Text, "🔍", "🚩", "📝")
	}
	var about struct {
		ID   string `json:"id"`
		Kind string `json:"kind"`
	}
	return json.Unmarshal([]byte(text), &about) == nil && (about.Kind == "analysis" || strings.HasPrefix(about.ID, "ANALYSIS"))
}

func readDevinThread(r *Reading, thread *timeline.Post) {
	if !thread.Foreign && isDevinsObservation(thread) {
		r.Present = true
		return
	}
	// It writes no severity word. The last three are the yellow dot in the code pages 437, 850 and 1252.
	severity, line := schema.SeverityMajor, thread.Parts().First().Text
	if opensWithAny(line, "🟡", "≡ƒƒí", "\u00adƒƒí", "ðŸŸ¡") {
		severity = schema.SeverityMinor
	}
	if dot, title, _ := strings.Cut(line, " "); opensWithSymbol(dot) && strings.HasPrefix(title, "**") {
		line = title
	}
	f := r.addThread(thread, severity, markup.Plain(line))
	for _, reply := range thread.OwnReplies {
		// The tick sets the review's stamp off from the coding agent's own claim.
		if first := reply.Parts().First(); opensWithSymbol(first.Text) && !first.Quoted && first.Opens("resolved:") {
			f.settle(schema.FindingFixed, reply)
		}
	}
}
