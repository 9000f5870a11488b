package reading

import (
	"cmp"
	"regexp"
	"slices"
	"time"

	"adjudicate/adjudicator/internal/markup"
	"adjudicate/adjudicator/internal/timeline"
	"adjudicate/schema"
)

var qodo = &Bot{
	Name: "qodo", Title: "Qodo",
	Logins: []string{
		"qodo-code-review", "qodo-free-for-open-source-projects",
		"qodo-merge-pro", "qodo-merge-pro-for-open-source", "codiumai-pr-agent",
	},
	UserID: 151058649, AppID: 484649,
	Finishes: "A `Code Review by Qodo` comment with a result, for the commit of its newest update notice or its footer.",
	Ask:      "/agentic_review",
	Commands: []string{"/agentic_"},
	Remedies: []Remedy{
		{schema.CauseRefused, "", "Renew the Qodo subscription, or give the author a seat.", ""},
		{schema.CauseSkipped, "", "Add /agentic_review to pr_commands in .pr_agent.toml.", "Its review follows the summary by a few minutes. If none comes, ask for one."},
		{schema.CauseStale, "", `Under [github_app] in .pr_agent.toml, set handle_push_trigger = true and push_commands = ["/agentic_review"].`, ""},
	},
	read: readQodo,
	live: func(post *timeline.Post) markup.Parts { return beforeQodoHistory(post.Parts()) },
}

var (
	qodoNotices = []phrase{
		{"qodo reviews are paused", schema.CauseRefused},
		{"qodo monthly free-tier limit", schema.CauseRefused},
		{"qodo is busy working", schema.CauseRunning},
		{"looking for bugs?", schema.CauseRunning},
		{"went wrong", schema.CauseErrored},
	}
	qodoFooter = regexp.MustCompile(`^https://\S+/commit/[0-9a-fA-F]+$`)
)

// longestQodoRun is how long after posting its placeholder Qodo may still be writing its first result there.
const longestQodoRun = 15 * time.Minute

func beforeQodoHistory(parts markup.Parts) markup.Parts {
	return parts.Until(func(part markup.Part) bool { return part.Kind == markup.Hidden && part.Text == "FOLDED_SECTION_START" })
}

func readQodo(r *Reading, e *Evidence) {
	findings := newRegister(r)
	for _, thread := range e.Threads {
		readQodoThread(findings, thread)
	}
	var results, updates []*timeline.Post
	var summary *timeline.Post
	for _, post := range e.Messages() {
		switch first := post.Parts().First(); {
		case first.Opens("code review by qodo was updated"):
			if r.know(post); post.Doubt == timeline.Sound {
				updates = append(updates, post)
			}
		case first.Opens("pr summary by qodo"), first.Opens("review summary by qodo"):
			r.know(post)
			summary = post
		case first.Opens("pr compliance guide"):
			readQodoCompliance(findings, post)
		case readQodoReview(findings, e, post):
			results = append(results, post)
		}
	}
	earlierRound := onHead(e.Reviews, e) < len(e.Reviews) || onHead(e.Threads, e) < len(e.Threads)
	for _, result := range results {
		r.addMarker(qodoMarker(e, result, newest(updates), earlierRound))
	}
	if summary != nil && r.IsEmpty() {
		r.notice(schema.CauseSkipped, summary, summary.Quote())
	}
}

// readQodoReview reads the comment that is in turn a placeholder, a result and a notice. It reports whether it is a result.
func readQodoReview(findings *register, e *Evidence, post *timeline.Post) bool {
	r, parts := findings.reading, beforeQodoHistory(post.Parts())
	opening, lines := parts.Opening(4), 1
	_, headed := opening.Find("code review by qodo")
	isResult := headed && readQodoResult(findings, e, post, parts)
	if headed || opening.First().IsHeading() {
		lines = 3
	}
	busy := slices.IndexFunc(opening, func(part markup.Part) bool {
		return part.Opens("qodo is busy working") || part.Opens("looking for bugs?")
	})
	switch {
	case parts.Hides("qodo:billing-blocked"):
		r.notice(schema.CauseRefused, post, post.Quote())
	case busy >= 0:
		r.notice(schema.CauseRunning, post, markup.Quote(opening[busy]))
	case isResult:
	case !r.noticeIn(post, lines, qodoNotices) && headed:
		r.notice(schema.CauseRunning, post, post.Quote())
	}
	return isResult
}

// qodoMarker trusts an update notice over the footer, which Qodo may move before it reads the code.
func qodoMarker(e *Evidence, result, update *timeline.Post, earlierRound bool) Marker {
	footer := ""
	for _, part := range result.Parts() {
		if part.Kind == markup.Hidden && !part.Quoted && qodoFooter.MatchString(part.Text) {
			footer = linkedCommit(part.Text)
		}
	}
	marker := Marker{Post: result, Quote: result.Quote(), Proof: cmp.Or(footer, result.Parts().First().Text), Commit: footer}
	switch {
	case update != nil && !update.PostedAt.Before(result.PostedAt):
		marker.Commit, marker.Quote = linkedCommit(update.Parts().First().Text), update.Quote()
		if result.Doubt == timeline.Sound {
			marker.Post, marker.Proof = update, marker.Commit
		}
		if footer != "" && !sameCommit(footer, marker.Commit) {
			marker.Stale = "its result and its newest update notice name different commits"
		}
	case !sameCommit(footer, e.Head):
	case result.PostedAt.Before(e.HeadPushedAt):
		marker.Stale = "its comment names the head, but is older than the push, and no update notice followed"
	case e.HeadPushedAt.IsZero() && result.WrittenAt.After(result.PostedAt) && (earlierRound || result.WrittenAt.Sub(result.PostedAt) > longestQodoRun):
		marker.Stale = "its comment was rewritten after its first run, and no update notice names the head"
	}
	return marker
}
