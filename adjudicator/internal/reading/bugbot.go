package reading

import (
	"regexp"
	"slices"
	"strings"

	"adjudicate/adjudicator/internal/markup"
	"adjudicate/adjudicator/internal/timeline"
	"adjudicate/schema"
)

var bugbot = &Bot{
	Name: "bugbot", Title: "Bugbot",
	Logins: []string{"cursor"}, AppID: 1210556,
	Shared: true, Claims: isBugbots,
	Check:    "Cursor Bugbot",
	Finishes: "A check that says `Bugbot completed review`, or a review in its own form. Other text from `cursor` is not Bugbot's.",
	Ask:      "bugbot run",
	Commands: []string{"bugbot run", "bugbot review", "cursor run", "cursor review"},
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
	bugbotReviewed   = regexp.MustCompile(`^(?:cursor )?bugbot (?:has )?reviewed your changes`)
	bugbotFound      = regexp.MustCompile(`and found (\d+)`)
	bugbotUnresolved = regexp.MustCompile(`(\d+) total unresolved issue`)
	bugbotSeverity   = regexp.MustCompile(`(?i)^[^a-z0-9]*(?:<(?:b|strong)>)?(critical|high|medium|low) severity(?:\W|</b>|</strong>)*$`)
)

// isBugbots tells its output from that of Cursor's agents and automations, which share the login.
func isBugbots(post *timeline.Post) bool {
	parts := post.Parts()
	switch {
	case hidesOwn(parts, "BUGBOT_BUG_ID"), hidesOwn(parts, "BUGBOT_REVIEW"):
		return true
	case parts.Hides("CURSOR_AUTOMATION_ID"):
		return false
	case post.Kind == timeline.Thread:
		return bugbotLabel(parts) != "" || isOldBug(parts.First())
	}
	_, isResult := bugbotResult(post)
	return isResult || isBugbotNotice(parts)
}

func isBugbotNotice(parts markup.Parts) bool {
	opening := parts.Opening(2)
	_, line, ok := classify(opening, bugbotNotices)
	return ok && (says(line.Words(), "bugbot") || says(opening[0].Words(), "bugbot"))
}

func isOldBug(part markup.Part) bool {
	return (part.Kind == markup.Summary || part.IsHeading()) && !part.Quoted && part.Opens("bug:")
}

// bugbotLabel also reads the severity line of older threads, where it is a hidden comment.
func bugbotLabel(parts markup.Parts) schema.Severity {
	for _, part := range parts[:min(len(parts), 5)] {
		if match := bugbotSeverity.FindStringSubmatch(part.Text); match != nil {
			return severityOf(strings.ToLower(match[1]))
		}
	}
	return ""
}

// bugbotResult finds the line with which a review says that it finished.
func bugbotResult(post *timeline.Post) (markup.Part, bool) {
	parts := post.Parts()
	if parts.Hides("BUGBOT_REVIEW_STALE") {
		return markup.Part{}, false
	}
	marker := slices.IndexFunc(parts, func(part markup.Part) bool {
		return part.Kind == markup.Hidden && !part.Quoted && part.Text == "BUGBOT_REVIEW"
	})
	lines := 2
	if marker >= 0 { // a word on the plan may come first
		lines = 12
	}
	for i, part := range parts.Opening(lines) {
		if !part.Quoted && bugbotReviewed.MatchString(part.Words()) || isOldBug(part) && (i == 0 || part.Kind == markup.Summary) {
			return part, true
		}
	}
	if marker < 0 || isBugbotNotice(parts) {
		return markup.Part{}, false
	}
	return parts[marker], true
}

func readBugbot(r *Reading, e *Evidence) {
	findings := newRegister(r)
	for _, thread := range e.Threads {
		title := thread.Parts().First().Plain()
		findings.addThread(thread, bugbotLabel(thread.Parts()), title, nameOf(reviewID(thread), gist(title)))
	}
	var counts []count
	var results []*timeline.Post
	ofHead := onHead(e.Threads, e)
	for _, post := range e.Messages() {
		result, finished := bugbotResult(post)
		if !finished {
			r.know(post)
			r.noticeIn(post, 2, bugbotNotices)
			continue
		}
		threadless := readOldBugs(findings, post)
		if ofHead += threadless * onHead([]*timeline.Post{post}, e); post.Kind == timeline.Review {
			r.mark(post, result, bugbotFooter(post))
			declared, _ := numberIn(bugbotFound, result.Words())
			counts, results = append(counts, count{post, "potential issues", markup.Quote(result), declared, threadless}), append(results, post)
		}
	}
	r.checkThreads(e, counts)
	// Its check states the same count as its review, and one shortfall is enough.
	told := slices.ContainsFunc(r.Shortfalls, func(f *Finding) bool { return f.Post.Commit == e.Head })
	for _, check := range e.Checks {
		result, finished := check.Parts().Find("final result: bugbot completed review")
		if !finished {
			r.noticeIn(check, 20, bugbotNotices)
			continue
		}
		r.mark(check, result, "")
		if declared, _ := numberIn(bugbotFound, result.Words()); !told {
			r.check(count{check, "potential issues", markup.Quote(result), declared, ofHead})
		}
		results = append(results, check)
	}
	for _, post := range results {
		checkBugbotTotal(r, post)
	}
}

func bugbotFooter(review *timeline.Post) (commit string) {
	for _, part := range slices.Backward(review.Parts()) {
		if part.Opens("reviewed by cursor bugbot for commit") {
			return commitAfter(part, "for commit")
		}
	}
	return ""
}

// readOldBugs reads the entries of an older review's body, and returns the number that have no thread.
func readOldBugs(findings *register, post *timeline.Post) (threadless int) {
	findings.startList()
	parts := post.Parts()
	for i := 0; i < len(parts); i++ {
		if !isOldBug(parts[i]) {
			continue
		}
		body := folded(parts, i)
		if parts[i].IsHeading() {
			body = parts[i+1:]
		}
		entry := parts[i : i+1+len(body.Until(isOldBug))]
		f := &Finding{Post: post, Severity: bugbotLabel(entry), Title: parts[i].Plain(), Place: bodyPlace(post), Text: entry.Source()}
		if findings.addEntry(f, nameOf(post.ID, gist(f.Title)), nameOf("entry", gist(f.Title))).Post.Review != post {
			threadless++
		}
		i += len(entry) - 1
	}
	return threadless
}

// checkBugbotTotal counts settled findings too: the total was of the threads that were open at the time.
func checkBugbotTotal(r *Reading, post *timeline.Post) {
	for _, part := range post.Parts().Opening(20) {
		if declared, ok := numberIn(bugbotUnresolved, part.Words()); ok {
			r.check(count{post, "unresolved issues", markup.Quote(part), declared, len(r.Findings)})
			return
		}
	}
}
