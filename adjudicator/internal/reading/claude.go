package reading

import (
	"cmp"
	"slices"
	"strings"

	"adjudicate/adjudicator/internal/markup"
	"adjudicate/adjudicator/internal/timeline"
	"adjudicate/schema"
)

var claude = &Bot{
	Name: "claude", Title: "Claude",
	Logins: []string{"claude"}, UserID: 209825114,
	Claims: isClaudes,
	Check:  "Claude Code Review", OwnsCheck: isClaudesCheck, RunsInActions: true,
	Finishes: "The managed review: a check whose last line is the severity count. The action: the plugin's clean message, threads opened during its job on the head, or a finished tracking comment of that job. Free prose is `inconclusive` unless the policy's `marker` matches it.",
	Ask:      "@claude review",
	Remedies: []Remedy{
		{schema.CauseRefused, "limit", "Raise the organisation's spend limit for Claude Code Review.", ""},
		{schema.CauseSkipped, "manual", "Set Claude Code Review to run on every push for this repository.", ""},
		{schema.CauseInconclusive, "", "Have the action's prompt end a passing review with a fixed line that names the commit, and give that line as claude's marker in the policy.", "Read its prose, and have a person with write access approve the head."},
		{schema.CauseGreenOnly, "", "Pass --comment to the plugin, set track_progress, and allow the tools that post the review. The job is also green when the pull request changes its workflow.", "Read the job's log for why it posted nothing, then run the job again."},
		{schema.CauseStale, "", "Have it review every push. The action's plugin stops once Claude has commented; where Claude only does tasks, set ignore: true for it.", ""},
	},
	read: readClaude,
}

// isClaudes leaves out free prose, which under a login of every workflow could be anyone's.
func isClaudes(post *timeline.Post) bool {
	return post.Kind == timeline.Thread || isPluginsCleanMessage(post) || isTracking(post) || post.Parts().First().Opens("code review skipped")
}

func isTracking(post *timeline.Post) bool {
	first := post.Parts().First()
	return !first.Quoted && slices.ContainsFunc([]string{"claude code is working", "claude finished", "claude encountered an error"}, first.Opens) ||
		strings.Contains(post.Body, "[View job run](")
}

func readClaude(r *Reading, e *Evidence) {
	findings := newRegister(r)
	// The newest thread at a place is the one that the check of the head speaks of.
	for _, thread := range slices.Backward(e.Threads) {
		line := thread.Parts().First().Text
		severity := cmp.Or(claudeLabel(line), managedDot(thread))
		findings.addThread(thread, severity, "", managedNames(thread.Thread.Path, thread.Thread.Line, severity, line)...)
	}
	slices.Reverse(r.Findings)
	managed := readManagedChecks(findings, e)
	jobs := claudesJobs(e)
	for _, post := range e.Messages() {
		switch {
		case readManagedNotice(r, post):
		case post.Kind == timeline.Comment:
			readActionComment(r, e, post, jobs)
		case isPluginsCleanMessage(post):
			markPluginsCleanMessage(r, post)
		case managed:
			r.know(post)
			readWithheld(r, post)
		}
	}
	for _, thread := range e.Threads {
		if thread.Commit == e.Head && jobs.passedAround(thread.PostedAt) {
			r.addMarker(Marker{Post: thread, Quote: "A thread opened during its job, which passed: " + thread.Quote()})
			if thread.Doubt == timeline.Sound {
				break
			}
		}
	}
}

func readActionComment(r *Reading, e *Evidence, comment *timeline.Post, jobs actionJobs) {
	parts := comment.Parts()
	first, duringJob := parts.First(), jobs.passedAround(comment.PostedAt)
	marker := Marker{Post: comment, Quote: markup.Quote(first), Proof: first.Text, Commit: e.Head}
	switch {
	case first.Opens("claude encountered an error"):
		r.notice(schema.CauseErrored, comment, markup.Quote(first))
	case first.Opens("claude finished") && !jobs.runs[linkedRun(comment)]:
		r.addMarker(Marker{Post: comment, Quote: markup.Quote(first), Stale: "the run that it links to is no check on the head"})
	case first.Opens("claude finished"):
		r.addMarker(marker)
		readActionProse(r, e, comment, parts[slices.Index(parts, first)+1:])
	case isTracking(comment), slices.ContainsFunc(parts.Opening(4), func(part markup.Part) bool {
		return strings.HasPrefix(withoutBullet(part), "[ ] ") || isTicked(part) && !duringJob
	}):
		r.notice(schema.CauseRunning, comment, markup.Quote(first))
	case isPluginsCleanMessage(comment):
		markPluginsCleanMessage(r, comment)
	case duringJob && first.Text != "":
		r.addMarker(marker)
		readActionProse(r, e, comment, parts)
	}
}

// readActionProse does not guess what a model's prose means. A team can give it a line to end on.
func readActionProse(r *Reading, e *Evidence, comment *timeline.Post, parts markup.Parts) {
	if _, commit, ok := matchLine(e.Marker, parts); ok && (commit == "" || sameCommit(commit, e.Head)) {
		return
	}
	// Without a header to say that the run ended, a ticked checklist is no result either.
	headed := len(parts) < len(comment.Parts())
	if prose := freeProse(parts); len(prose) > 0 {
		r.qualm(schema.CauseInconclusive, comment, markup.Quote(prose[:min(len(prose), 2)]...), e.Head)
	} else if hasFence(comment) || !headed {
		r.qualm(schema.CauseInconclusive, comment, comment.Quote(), e.Head)
	}
}

const pluginsCleanMessage = "no issues found. checked for bugs and claude.md compliance"

// actionsOwnLines are what the action and its plugin write around a review.
var actionsOwnLines = []string{
	"code review", pluginsCleanMessage, "generated with claude code", "view job", "view job run",
	"if this code review was useful, please react with 👍. otherwise, react with 👎",
}

func freeProse(parts markup.Parts) markup.Parts {
	return slices.DeleteFunc(slices.Clone(parts), func(part markup.Part) bool {
		return part.Plain() == "" || part.IsRule() || isTicked(part) || slices.Contains(actionsOwnLines, strings.TrimRight(part.Words(), "."))
	})
}

// hasFence finds the free prose that gives no parts.
func hasFence(post *timeline.Post) bool {
	return strings.Contains(post.Body, "```") || strings.Contains(post.Body, "~~~")
}

func isTicked(part markup.Part) bool {
	item, _ := part.Item()
	return strings.HasPrefix(item, "[x] ") || strings.HasPrefix(item, "[X] ")
}

func isPluginsCleanMessage(post *timeline.Post) bool {
	line, ok := post.Parts().Find(pluginsCleanMessage)
	return ok && !line.Quoted && !hasFence(post) && len(freeProse(post.Parts())) == 0
}

func markPluginsCleanMessage(r *Reading, post *timeline.Post) {
	line, _ := post.Parts().Find(pluginsCleanMessage)
	r.mark(post, line, "")
}
