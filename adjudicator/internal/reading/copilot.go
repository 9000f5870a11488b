package reading

import (
	"regexp"
	"slices"
	"strings"

	"adjudicate/adjudicator/internal/markup"
	"adjudicate/adjudicator/internal/timeline"
	"adjudicate/schema"
)

var copilot = &Bot{
	Name: "copilot", Title: "Copilot",
	Logins: []string{"copilot-pull-request-reviewer"}, Alias: "copilot", UserID: 175728472, AppID: 946600,
	Advisory: true,
	Check:    "copilot-pull-request-reviewer", RunsInActions: true,
	Finishes: "A review with its overview, its count of files reviewed or a known verdict heading; or an approval.",
	Ask:      "gh pr edit {number} -R {repo} --add-reviewer @copilot",
	Remedies: []Remedy{
		{schema.CauseRefused, "exceeds the maximum", keepThemSmall, splitIt},
		{schema.CauseRefused, "", "Set up billing for Copilot reviews, so that they do not depend on one person's quota.", "Have someone with Copilot quota request the review."},
		{schema.CauseSkipped, "", "Check Copilot's content exclusion. " + exemptTheFiles, personReviews},
		{schema.CausePartial, "", "Check Copilot's content exclusion, or set accept_partial for it in the policy.", "Asking again will not help. Read the files that it left out, and accept partial reviews in the policy."},
		{schema.CauseStale, "", "Turn on review_on_push in the ruleset's copilot_code_review rule.", ""},
		{schema.CauseSilent, "", "Add the copilot_code_review rule to the branch's ruleset, with review_on_push and drafts.", ""},
	},
	read: readCopilot,
}

func readCopilot(r *Reading, e *Evidence) {
	for _, thread := range e.Threads {
		r.addThread(thread, openingLabel(thread), "")
	}
	var counts []count
	for _, review := range e.Reviews {
		if copilotDeclines(r, review) {
			continue
		}
		readCopilotLists(r, review)
		readCopilotFolded(r, review)
		readCopilotVerdict(r, review)
		counts = append(counts, readCopilotCoverage(r, review)...)
	}
	r.checkThreads(e, counts)
}

var copilotRefusals = []phrase{
	{"quota", schema.CauseRefused},
	{"rate limit", schema.CauseRefused},
	{"bill", schema.CauseRefused},
	{"exceeds the maximum", schema.CauseRefused},
	{"review any files", schema.CauseSkipped},
	{"encountered an error", schema.CauseErrored},
	{"to review this pull request", schema.CauseErrored},
}

// isDegraded knows the callouts that also say "was unable to", above a review that did take place.
func isDegraded(part markup.Part) bool {
	return part.Opens("copilot ") && (says(part.Words(), "full agentic") || says(part.Words(), "selected tier"))
}

// copilotOpening is the first line of a review below its callouts and the headings of its layout.
func copilotOpening(parts markup.Parts) markup.Part {
	inCallout := false
	for _, part := range parts.Opening(8) {
		inCallout = isDegraded(part) || inCallout && part.Quoted
		if !inCallout && !isCopilotLayoutHeading(part) {
			return part
		}
	}
	return markup.Part{}
}

func isCopilotLayoutHeading(part markup.Part) bool {
	return part.IsHeading() && slices.ContainsFunc([]string{"pull request overview", "copilot review overview", "reviewed changes"}, part.Opens)
}

func copilotDeclines(r *Reading, review *timeline.Post) bool {
	parts := review.Parts()
	opening := copilotOpening(parts)
	if !slices.ContainsFunc([]string{
		"copilot was unable", "copilot wasn't able", "copilot was not able", "copilot couldn't", "copilot could not", "copilot encountered",
	}, opening.Opens) {
		return false
	}
	// Under a heading, the same words may begin the overview of a change that deals with them.
	if parts.First().IsHeading() && (len(review.Threads) > 0 || slices.ContainsFunc(parts, isCopilotSentence)) {
		return false
	}
	cause, _, ok := classify(markup.Parts{opening}, copilotRefusals)
	if ok {
		r.notice(cause, review, markup.Quote(opening))
	}
	return ok
}

func readCopilotVerdict(r *Reading, review *timeline.Post) {
	parts := review.Parts()
	if i := slices.IndexFunc(parts, isDegraded); i >= 0 {
		r.caveat(review, markup.Quote(parts[i]))
	}
	classic := slices.IndexFunc(parts, isCopilotSentence)
	if classic < 0 {
		classic = slices.IndexFunc(parts, func(part markup.Part) bool { return part.IsHeading() && part.Opens("pull request overview") })
	}
	if at := copilotHeading(parts); at >= 0 {
		said := markup.Quote(parts[at:].Until(isOpen).Opening(2)...)
		if cause, known := copilotVerdict(parts[at].Words()); known {
			r.mark(review, parts[at], "")
			if cause != "" {
				r.qualm(cause, review, said, "")
			}
			return
		}
		// The classic overview can have headings of its own, but never opens with one of this level.
		if classic < 0 || parts.Hides("ccr-overview-v2") || !slices.ContainsFunc(parts[:at], isCopilotClassicLine) {
			r.notice(schema.CauseUnrecognized, review, said)
			return
		}
	}
	if classic >= 0 {
		r.mark(review, parts[classic], "")
	} else if review.State == schema.ReviewApproved {
		r.markApproval(review)
	}
}

func isCopilotClassicLine(part markup.Part) bool {
	return isCopilotSentence(part) || part.IsHeading() && !part.Quoted && !part.Opens("copilot review overview")
}

func isOpen(part markup.Part) bool { return part.Kind == markup.Open }

// copilotHeading finds the first third-level heading, which the later layouts give the verdict.
func copilotHeading(parts markup.Parts) int {
	for i, part := range parts.TopLevel() {
		if strings.HasPrefix(part.Text, "### ") && part.Kind == markup.Prose && !part.Quoted && !isCopilotLayoutHeading(part) {
			return i
		}
	}
	return -1
}

// copilotVerdict takes the whole heading: "Not ready to approve" contains "ready to approve".
func copilotVerdict(heading string) (cause schema.Cause, known bool) {
	switch strings.TrimRightFunc(heading, func(r rune) bool { return r < 'a' || r > 'z' }) {
	case "changes recommended", "not ready to approve":
		return schema.CauseNegativeVerdict, true
	case "needs a closer look", "human review recommended":
		return schema.CauseInconclusive, true
	case "approval recommended", "approved", "ready to approve":
		return "", true
	}
	return "", false
}

var (
	copilotSentence  = regexp.MustCompile(`^(?:copilot reviewed |files reviewed: )(\d+)(?: out of | of | ?/ ?)(\d+)`)
	copilotGenerated = regexp.MustCompile(`(?:^comments generated:| and generated) (\d+)`)
)

func isCopilotSentence(part markup.Part) bool {
	return !part.Quoted && part.Opens("copilot reviewed ") && copilotSentence.MatchString(part.Words())
}

// readCopilotCoverage reads what the review left out, and returns its count of inline comments.
func readCopilotCoverage(r *Reading, review *timeline.Post) []count {
	var counts []count
	partial := false
	for _, part := range review.Parts() {
		if !slices.ContainsFunc([]string{"copilot reviewed ", "files reviewed:", "comments generated:", "files not reviewed"}, part.Opens) {
			continue
		}
		words := part.Words()
		name, left, counted := splitCount(strings.TrimSuffix(words, ":"))
		leavesOut := name == "files not reviewed" && (left > 0 || !counted)
		if match := copilotSentence.FindStringSubmatch(words); match != nil {
			read, _ := leadingNumber(match[1])
			changed, _ := leadingNumber(match[2])
			leavesOut = read < changed
		}
		if leavesOut && !partial {
			r.qualm(schema.CausePartial, review, markup.Quote(part), "")
			partial = true
		}
		if n, ok := numberIn(copilotGenerated, words); ok && counts == nil {
			counts = []count{{post: review, what: "comments generated", quote: markup.Quote(part), declared: n}}
		}
	}
	return counts
}
