package reading

import (
	"regexp"
	"slices"
	"strings"
	"time"

	"adjudicate/adjudicator/internal/markup"
	"adjudicate/adjudicator/internal/timeline"
	"adjudicate/schema"
)

var greptile = &Bot{
	Name: "greptile", Title: "Greptile",
	Logins: []string{"greptile-apps", "greptile-apps-staging"}, UserID: 165735046,
	InDescription: "greptile_comment",
	Check:         "Greptile Review",
	Finishes:      "Its summary, for the `Last reviewed commit`; a check or review that says how many files it reviewed; or an empty review that opens threads.",
	Ask:           "@greptileai review",
	Remedies: []Remedy{
		{schema.CauseRefused, "too many files", "Raise fileChangeLimit in greptile.json.", splitIt},
		{schema.CauseRefused, "", "Add Greptile credits, or reactivate the plan.", ""},
		{schema.CauseSkipped, "label", "Change disabledLabels or labels in greptile.json.", ""},
		{schema.CauseSkipped, "author", "Change excludeAuthors in greptile.json, or " + exemptTheAuthors, ""},
		{schema.CauseSkipped, "ignore patterns", "Narrow ignorePatterns in greptile.json. " + exemptTheFiles, personReviews},
		{schema.CauseSkipped, "branch", "Change includeBranches or excludeBranches in greptile.json.", ""},
		{schema.CauseStale, "", "Set triggerOnUpdates: true in greptile.json.", ""},
		{schema.CauseSilent, "", "Check triggerOnDrafts and skipReview in greptile.json, and that credits remain.", ""},
	},
	read: readGreptile,
}

var (
	greptileNotices = []phrase{
		{"credits", schema.CauseRefused},
		{"credit limit", schema.CauseRefused},
		{"trial", schema.CauseRefused},
		{"paused reviews", schema.CauseRefused},
		{"reviews are paused", schema.CauseRefused},
		{"too many files changed", schema.CauseRefused},
		{"file change limit", schema.CauseRefused},
		{"greptile encountered an error", schema.CauseErrored},
	}
	// A label or a branch may be named anything, so the setting is looked for first.
	greptileStatuses = append([]phrase{{"disables reviews", schema.CauseSkipped}}, greptileNotices...)

	greptileFiles    = regexp.MustCompile(`(?:^|pull request\. )(\d+) files? reviewed`)
	greptileComments = regexp.MustCompile(`reviewed, (\d+) comments?`)
)

func readGreptile(r *Reading, e *Evidence) {
	findings := newRegister(r)
	for _, thread := range e.Threads {
		title := greptileTitle(thread.Parts().First().Text)
		findings.addThread(thread, greptileSeverity(thread.Parts()), title, threadKey(thread), nameOf("title", gist(title)))
	}
	messages := e.Messages()
	if e.Description != nil {
		messages = append(messages, e.Description)
	}
	outside, ofHead := map[*timeline.Post]int{}, onHead(e.Threads, e)
	for _, post := range messages {
		outside[post] = readGreptileOutside(findings, post)
		if post.Commit == e.Head || post.Commit == "" && !post.WrittenAt.Before(e.HeadPushedAt) {
			ofHead += outside[post]
		}
	}
	for _, post := range messages {
		readGreptileFindings(findings, post)
		readGreptileMessage(r, post, outside[post] > 0)
	}
	r.checkThreads(e, greptileCounts(messages, outside))
	for _, check := range e.Checks {
		readGreptileCheck(r, check, ofHead)
	}
}

// greptileParts leaves out what the author wrote around its block in the description.
func greptileParts(post *timeline.Post) markup.Parts {
	parts := post.Parts()
	if post.Kind != timeline.Description {
		return parts
	}
	return parts[max(parts.IndexHidden("greptile_comment"), 0):].Until(func(part markup.Part) bool {
		return part.Kind == markup.Hidden && part.Text == "/greptile_comment"
	})
}

// greptileTally finds the line "8 files reviewed, 2 comments", which may follow a summary or a list.
func greptileTally(post *timeline.Post) (line markup.Part, files int) {
	for _, part := range post.Parts().TopLevel() {
		if !strings.Contains(part.Text, " reviewed") {
			continue
		}
		if n, ok := numberIn(greptileFiles, part.Words()); ok {
			line, files = part, n
		}
	}
	return line, files
}

// greptileCounts lists what its reviews declare, each with the threadless entries of its run.
// A comment is of the run nearest in time, and of every further one up to its last edit.
func greptileCounts(messages []*timeline.Post, outside map[*timeline.Post]int) []count {
	var counts []count
	for _, post := range messages {
		tally, _ := greptileTally(post)
		if declared, ok := numberIn(greptileComments, tally.Words()); ok && post.Kind == timeline.Review {
			counts = append(counts, count{post, "comments", markup.Quote(tally), declared, outside[post]})
		}
	}
	nearest := func(at time.Time) int {
		i, _ := slices.BinarySearchFunc(counts, at, func(c count, at time.Time) int { return c.post.PostedAt.Compare(at) })
		if i == len(counts) || i > 0 && at.Sub(counts[i-1].post.PostedAt) <= counts[i].post.PostedAt.Sub(at) {
			return i - 1
		}
		return i
	}
	changes := make([]int, len(counts)+1)
	for _, post := range messages {
		if post.Kind != timeline.Review && len(counts) > 0 {
			changes[nearest(post.PostedAt)] += outside[post]
			changes[nearest(post.WrittenAt)+1] -= outside[post]
		}
	}
	standing := 0
	for i := range counts {
		standing += changes[i]
		counts[i].found += standing
	}
	return counts
}

func readGreptileMessage(r *Reading, post *timeline.Post, listsFindings bool) {
	const longestNotice = 4 // lines; its answers to questions are longer, and may speak of credits too
	parts := greptileParts(post)
	tally, files := greptileTally(post)
	switch {
	case parts.Hides("greptile-status"):
		if !r.noticeIn(post, 2, greptileStatuses) {
			r.notice(schema.CauseSkipped, post, post.Quote())
		}
	case isGreptileSummary(post, parts):
		markGreptileSummary(r, post, parts)
	case post.Kind == timeline.Review && files > 0:
		r.mark(post, tally, "")
	case post.Kind == timeline.Review && post.IsEmpty() && len(post.Threads) > 0:
		r.markThreads(post, "")
	case listsFindings:
		r.know(post)
	case len(parts.Opening(longestNotice+1)) <= longestNotice:
		r.noticeIn(post, 2, greptileNotices)
	}
}

func isGreptileSummary(post *timeline.Post, parts markup.Parts) bool {
	first := parts.First()
	return post.Kind == timeline.Description && first.Visible() && first.Text != "" || parts.Hides("greptile_summary") ||
		parts.Hides("greptile_confidence_score") || slices.ContainsFunc(parts, isGreptileFooter) ||
		(first.IsHeading() || first.Kind == markup.Summary || strings.HasPrefix(first.Text, "**")) &&
			slices.ContainsFunc([]string{"greptile summary", "greptile overview", "confidence score"}, first.Opens)
}

func isGreptileFooter(part markup.Part) bool {
	return !part.Quoted && strings.Contains(part.Text, "ast reviewed commit") && (part.Opens("reviews (") || part.Opens("last reviewed commit"))
}

// A link's text is the commit's subject, which the author writes. Only its target is read.
var greptileLink = regexp.MustCompile(`(?:\]\(|href=["'])[^\s()"']*/commits?/[0-9a-fA-F]{7,40}\b`)

func markGreptileSummary(r *Reading, post *timeline.Post, parts markup.Parts) {
	for _, footer := range slices.Backward(parts) {
		if !isGreptileFooter(footer) {
			continue
		}
		_, rest, _ := strings.Cut(footer.RestOfLine(), "ast reviewed commit")
		if rest = strings.TrimLeft(rest, ":* "); strings.HasPrefix(rest, "[") || strings.HasPrefix(rest, "<a ") {
			r.mark(post, footer, linkedCommit(strings.Join(greptileLink.FindAllString(rest, -1), " ")))
		} else if strings.HasPrefix(rest, "https://") {
			r.mark(post, footer, linkedCommit(rest))
		} else {
			r.mark(post, footer, commitAfter(footer, "last reviewed commit"))
		}
		return
	}
	r.mark(post, parts.First(), "")
}

func readGreptileCheck(r *Reading, check *timeline.Post, found int) {
	tally, files := greptileTally(check)
	said, reviewed := check.Parts().Find("greptile has reviewed the pull request")
	if !reviewed || files == 0 {
		r.noticeIn(check, 4, greptileNotices)
		return
	}
	if check.Run.Conclusion == schema.ConclusionSuccess {
		r.addMarker(Marker{Post: check, Quote: markup.Quote(slices.Compact(markup.Parts{said, tally})...)})
	}
	declared, _ := numberIn(greptileComments, tally.Words())
	r.check(count{check, "comments added", markup.Quote(tally), declared, found})
}
