package dialect

import (
	"regexp"
	"slices"
	"strings"

	"adjudicate/adjudicator/internal/markup"
	"adjudicate/schema"
)

var bugbot = &Bot{
	Name: "bugbot", Title: "Bugbot",
	Logins: []string{"cursor"}, AppID: 1210556,
	Shared: true, Claims: isBugbots,
	Check:    "Cursor Bugbot",
	Finishes: "A check that says `Bugbot completed review`, or a review in its own form. Other text from `cursor` is not Bugbot's.",
	Ask:      "bugbot run",
	Remedies: []Remedy{
		{schema.CauseRefused, "too large", keepThemSmall, splitIt},
		{schema.CauseRefused, "", "Enable on-demand usage for Bugbot, or raise its limit.", ""},
		{schema.CauseStale, "", "Turn off the Bugbot setting that reviews each pull request only once.", ""},
	},
	read: readBugbot,
}

var (
	bugbotNotices = []phrase{
		{"usage limit reached", schema.CauseRefused},
		{"needs on-demand usage enabled", schema.CauseRefused},
		{"too large for bugbot to review", schema.CauseRefused},
		{"bugbot failed to run", schema.CauseErrored},
		{"bugbot run cancelled", schema.CauseErrored},
	}
	bugbotFound      = regexp.MustCompile(`and found (\d+)`)
	bugbotUnresolved = regexp.MustCompile(`(\d+) total unresolved issue`)
	bugbotSeverity   = regexp.MustCompile(`^\*\*(Critical|High|Medium|Low) Severity\*\*$`)
)

func isBugbots(post *Post) bool {
	parts := post.Parts()
	if post.Kind == Thread {
		return parts.Hides("BUGBOT_BUG_ID") || bugbotLabel(parts) != "" || isOldBug(parts.First())
	}
	_, _, isNotice := classify(parts.Opening(2), bugbotNotices)
	_, isResult := bugbotResult(post)
	return isResult || parts.Hides("BUGBOT_REVIEW") || isNotice && strings.Contains(post.Body, "Bugbot")
}

func isOldBug(part markup.Part) bool {
	return (part.Kind == markup.Summary || part.IsHeading()) && part.Opens("bug:")
}

func bugbotLabel(parts markup.Parts) schema.Severity {
	for _, part := range parts[:min(len(parts), 4)] {
		if match := bugbotSeverity.FindStringSubmatch(part.Text); match != nil {
			return severityOf(strings.ToLower(match[1]))
		}
	}
	return ""
}

// bugbotResult finds the line with which a review says that it finished.
func bugbotResult(post *Post) (markup.Part, bool) {
	parts := post.Parts()
	if parts.Hides("BUGBOT_REVIEW_STALE") {
		return markup.Part{}, false
	}
	for _, part := range parts.Opening(2) {
		if part.Opens("cursor bugbot has reviewed") || part.Opens("bugbot reviewed your changes") {
			return part, true
		}
	}
	if i := slices.IndexFunc(parts, isOldBug); i >= 0 {
		return parts[i], true
	}
	if _, _, isNotice := classify(parts.Opening(2), bugbotNotices); !isNotice && parts.Hides("BUGBOT_REVIEW") {
		return parts[parts.IndexHidden("BUGBOT_REVIEW")], true
	}
	return markup.Part{}, false
}

func readBugbot(r *Reading, e *Evidence) {
	for _, thread := range e.Threads {
		r.addThread(thread, bugbotLabel(thread.Parts()), "")
	}
	var counts []count
	for _, post := range e.Messages() {
		result, finished := bugbotResult(post)
		if !finished {
			r.know(post)
			r.noticeIn(post, 2, bugbotNotices)
			continue
		}
		entries := post.Parts().Entries(isOldBug)
		for _, entry := range entries {
			r.add(&Finding{Post: post, Title: entry[0].Plain(), Place: bodyPlace(post), Text: entry.Source()})
		}
		if post.Kind != Review {
			continue
		}
		commit := ""
		if footer, ok := post.Parts().Find("reviewed by cursor bugbot for commit"); ok {
			commit = commitAfter(footer, "for commit")
		}
		r.mark(post, result, commit)
		declared, _ := numberIn(bugbotFound, result.Words())
		counts = append(counts, count{post, "potential issues", quote(result), declared, len(entries)})
	}
	r.checkThreads(e, counts)
	for _, check := range e.Checks {
		readBugbotCheck(r, e, check)
	}
	for _, post := range slices.Concat(e.Reviews, e.Checks) {
		if line, ok := post.Parts().Find("there are "); ok {
			declared, _ := numberIn(bugbotUnresolved, line.Words())
			r.check(count{post, "unresolved issues", quote(line), declared, len(r.Findings)})
		}
	}
}

func readBugbotCheck(r *Reading, e *Evidence, check *Post) {
	result, finished := check.Parts().Find("final result: bugbot completed review")
	if !finished {
		r.noticeIn(check, 20, bugbotNotices)
		return
	}
	r.mark(check, result, "")
	found := 0
	for _, f := range r.Findings {
		if f.Post.Commit == "" || f.Post.Commit == e.Head {
			found++
		}
	}
	// Its review states the same count, and one shortfall is enough.
	if declared, _ := numberIn(bugbotFound, result.Words()); !slices.ContainsFunc(r.Shortfalls, func(f *Finding) bool { return f.Post.Commit == e.Head }) {
		r.check(count{check, "potential issues", quote(result), declared, found})
	}
}
