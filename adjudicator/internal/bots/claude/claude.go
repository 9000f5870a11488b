// Package claude ties what Claude's action wrote to its job, and reads the check of the managed review.
package claude

import (
	"slices"
	"strings"

	"adjudicate/adjudicator/internal/markup"
	"adjudicate/adjudicator/internal/reading"
	"adjudicate/adjudicator/internal/timeline"
	"adjudicate/schema"
)

// Hooks is the code that goes with bot.yaml.
var Hooks = reading.Hooks{Read: read, Claims: claims, OwnsCheck: ownsCheck}

// claims leaves out free prose, which under a login of every workflow could be anyone's.
func claims(bot *reading.Bot, post *timeline.Post) bool {
	first := post.Parts().First()
	return post.Kind == timeline.Thread || isPluginsCleanMessage(post) || !first.Quoted && bot.IsPiece("header", first) ||
		linksToRunningJob(post) || first.Opens("code review skipped")
}

func linksToRunningJob(post *timeline.Post) bool {
	return strings.Contains(post.Body, "[View job run](")
}

func read(r *reading.Reader, e *reading.Evidence) {
	// The newest thread at a place is the one that the check of the head speaks of.
	for _, thread := range slices.Backward(e.Threads) {
		line := thread.Parts().First().Text
		severity := r.Severity(thread.Parts())
		r.AddThread(thread, severity, "", managedNames(thread.Thread.Path, thread.Thread.Line, severity, line)...)
	}
	slices.Reverse(r.Findings)
	managed := readManagedChecks(r, e)
	jobs := findJobs(e)
	for _, post := range e.Messages() {
		switch notice := r.Match(post); {
		case notice.Fits():
			r.Record(notice)
		case post.Kind == timeline.Comment:
			readActionComment(r, e, post, jobs)
		case isPluginsCleanMessage(post):
			markPluginsCleanMessage(r, post)
		case managed:
			r.Know(post)
			r.RecordPieces("withheld", post, post.Parts())
		}
	}
	for _, thread := range e.Threads {
		if thread.Commit == e.Head && jobs.passes.Cover(thread.PostedAt) {
			r.AddMarker(reading.Marker{Post: thread, Quote: "A thread opened during its job, which passed: " + thread.Quote()})
			if thread.Doubt == timeline.Sound {
				break
			}
		}
	}
}

func readActionComment(r *reading.Reader, e *reading.Evidence, comment *timeline.Post, jobs actionJobs) {
	parts := comment.Parts()
	first, duringJob := parts.First(), jobs.passes.Cover(comment.PostedAt)
	marker := reading.Marker{Post: comment, Quote: markup.Quote(first), Proof: first.Text, Commit: e.Head}
	switch header := r.Piece("header", comment, first); {
	case header.Means.IsNotice():
		r.Record(header)
	case header.Finished() && !jobs.runs[linkedRun(comment)]:
		r.AddMarker(reading.Marker{Post: comment, Quote: markup.Quote(first), Stale: "the run that it links to is no check on the head"})
	case header.Finished() && jobs.onMention[linkedRun(comment)] && isOnlyChecklist(comment, parts[slices.Index(parts, first)+1:]):
		r.Know(comment) // whoever mentions it can order any chore
	case header.Finished():
		r.AddMarker(marker)
		readActionProse(r, e, comment, parts[slices.Index(parts, first)+1:])
	case linksToRunningJob(comment), slices.ContainsFunc(parts.Opening(4), func(part markup.Part) bool {
		return strings.HasPrefix(part.WithoutBullet(), "[ ] ") || isTicked(part) && !duringJob
	}):
		r.Notice(schema.CauseRunning, comment, markup.Quote(first))
	case isPluginsCleanMessage(comment):
		markPluginsCleanMessage(r, comment)
	case duringJob && first.Text != "":
		r.AddMarker(marker)
		readActionProse(r, e, comment, parts)
	}
}

// readActionProse reads no more of a model's prose than a request for changes at its start. A team can give it a line to end on.
func readActionProse(r *reading.Reader, e *reading.Evidence, comment *timeline.Post, parts markup.Parts) {
	if verdict := r.Piece("verdict", comment, verdictLines(parts)...); verdict.Fits() {
		verdict.Commit = e.Head
		r.Record(verdict)
	}
	if _, commit, ok := reading.MatchLine(e.Marker, parts); ok && (commit == "" || reading.SameCommit(commit, e.Head)) {
		return
	}
	// Without a header to say that the run ended, a ticked checklist is no result either.
	headed := len(parts) < len(comment.Parts())
	if prose := freeProse(parts); len(prose) > 0 {
		r.Reserve(schema.CauseInconclusive, comment, markup.Quote(prose[:min(len(prose), 2)]...), e.Head)
	} else if hasFence(comment) || !headed {
		r.Reserve(schema.CauseInconclusive, comment, comment.Quote(), e.Head)
	}
}

// verdictLines gives the first line of prose. Where that is the heading of its checklist, it adds the first line below.
func verdictLines(parts markup.Parts) markup.Parts {
	prose := freeProse(parts)
	if len(prose) < 2 {
		return prose
	}
	if prose[0].IsTitle() && isTicked(parts[slices.Index(parts, prose[0])+1]) {
		return prose[:2]
	}
	return prose[:1]
}

func isOnlyChecklist(comment *timeline.Post, parts markup.Parts) bool {
	return len(freeProse(parts)) == 0 && !hasFence(comment) && parts.Index(pluginsCleanMessage) < 0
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

func markPluginsCleanMessage(r *reading.Reader, post *timeline.Post) {
	line, _ := post.Parts().Find(pluginsCleanMessage)
	r.Mark(post, line, "")
}
