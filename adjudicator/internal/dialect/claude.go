package dialect

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"adjudicate/adjudicator/internal/markup"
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

var (
	claudeRun     = regexp.MustCompile(`\[View job(?: run)?\]\([^)\s]*/actions/runs/(\d+)`)
	claudeNotices = []phrase{
		{"configured for manual code reviews", schema.CauseSkipped},
		{"automated review is disabled", schema.CauseSkipped},
	}
)

// isClaudes leaves out free prose, which under a login of every workflow could be anyone's.
func isClaudes(post *Post) bool {
	first := post.Parts().First()
	return post.Kind == Thread || isPluginsCleanMessage(post.Parts()) || isTracking(post) || first.Opens("code review skipped")
}

func isTracking(post *Post) bool {
	first := post.Parts().First()
	return first.Opens("claude code is working") || first.Opens("claude finished") || first.Opens("claude encountered an error") ||
		strings.Contains(post.Body, "[View job run](")
}

func isClaudesCheck(run *Run, e *Evidence) bool {
	name := strings.ToLower(run.Name)
	if strings.Contains(name, "claude") && strings.Contains(name, "review") || name == "claude approvals" {
		return true
	}
	// The link names a whole run, whose other jobs may be the tests.
	return slices.ContainsFunc(e.Comments, func(comment *Post) bool {
		jobs := linkedJobs(comment, e)
		return slices.ContainsFunc(jobs, func(job *Post) bool { return job.Run == run }) &&
			(strings.Contains(name, "claude") || strings.Contains(name, "review") ||
				!slices.ContainsFunc(jobs, func(job *Post) bool { return job.Run.Name != run.Name }))
	})
}

// linkedJobs lists the checks on the head that belong to the run which a tracking comment links to.
func linkedJobs(comment *Post, e *Evidence) []*Post {
	at := strings.Index(comment.Body, "[View job")
	if at < 0 {
		return nil
	}
	match := claudeRun.FindStringSubmatch(comment.Body[at:min(len(comment.Body), at+500)])
	if match == nil {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(e.AllChecks), func(check *Post) bool {
		return strconv.FormatInt(check.Run.WorkflowRunID, 10) != match[1] && !strings.Contains(check.URL+"/", "/actions/runs/"+match[1]+"/")
	})
}

func readClaude(r *Reading, e *Evidence) {
	for _, thread := range e.Threads {
		r.addThread(thread, claudeLabel(thread.Parts().First().Text), "")
	}
	var jobs []*Post
	managed := false
	for _, check := range e.Checks {
		if isManagedCheck(check.Run) {
			readManagedCheck(r, check)
			managed = true
		} else if !strings.EqualFold(check.Run.Name, "Claude Approvals") {
			jobs = append(jobs, check)
		}
	}
	duringJob := func(post *Post) bool {
		return slices.ContainsFunc(jobs, func(job *Post) bool {
			return job.Run.Conclusion == schema.ConclusionSuccess && job.Run.PassedAround(post.PostedAt)
		})
	}
	for _, post := range e.Messages() {
		switch {
		case readManagedNotice(r, post):
		case post.Kind == Comment:
			readActionComment(r, e, post, duringJob(post))
		case managed && post.State != schema.ReviewApproved:
			r.know(post)
		}
	}
	for _, thread := range e.Threads {
		if thread.Commit == e.Head && duringJob(thread) {
			r.addMarker(Marker{Post: thread, Quote: "A thread opened during its job, which passed: " + thread.Quote()})
			break
		}
	}
}

func readActionComment(r *Reading, e *Evidence, comment *Post, duringJob bool) {
	parts := comment.Parts()
	first := parts.First()
	switch {
	case first.Opens("claude encountered an error"):
		r.notice(schema.CauseErrored, comment, quote(first))
	case first.Opens("claude finished"):
		if len(linkedJobs(comment, e)) == 0 {
			r.addMarker(Marker{Post: comment, Quote: quote(first), Stale: "the run that it links to is no check on the head"})
			return
		}
		r.addMarker(Marker{Post: comment, Quote: quote(first), Proof: first.Text, Commit: e.Head})
		readActionProse(r, e, comment, parts[slices.Index(parts, first)+1:])
	case isTracking(comment), slices.ContainsFunc(parts.Opening(3), isChecklistItem):
		r.notice(schema.CauseRunning, comment, quote(first))
	case isPluginsCleanMessage(parts):
		r.mark(comment, parts[parts.Index("no issues found")], "")
	case duringJob && !comment.IsEmpty():
		r.addMarker(Marker{Post: comment, Quote: quote(first), Proof: first.Text, Commit: e.Head})
		readActionProse(r, e, comment, parts)
	}
}

// readActionProse does not guess what a model's prose means. A team can give it a line to end on.
func readActionProse(r *Reading, e *Evidence, comment *Post, parts markup.Parts) {
	if _, commit, ok := matchLine(e.Marker, parts); ok && (commit == "" || sameCommit(commit, e.Head)) {
		return
	}
	if prose := freeProse(parts); len(prose) > 0 {
		r.qualm(schema.CauseInconclusive, comment, quote(prose.Opening(2)...), e.Head)
	}
}

func freeProse(parts markup.Parts) markup.Parts {
	return slices.DeleteFunc(slices.Clone(parts), func(part markup.Part) bool {
		words := strings.TrimRight(part.Words(), ".")
		item, _ := part.Item()
		return part.Plain() == "" || part.IsRule() || strings.HasPrefix(strings.ToLower(item), "[x] ") ||
			words == "code review" || words == pluginsCleanMessage || words == "generated with claude code" || words == "view job"
	})
}

const pluginsCleanMessage = "no issues found. checked for bugs and claude.md compliance"

func isPluginsCleanMessage(parts markup.Parts) bool {
	return parts.Index(pluginsCleanMessage) >= 0 && len(freeProse(parts)) == 0
}

func isChecklistItem(part markup.Part) bool {
	item, _ := part.Item()
	return strings.HasPrefix(item, "[ ] ") || strings.HasPrefix(item, "[x] ")
}
