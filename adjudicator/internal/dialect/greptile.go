package dialect

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"time"

	"adjudicate/adjudicator/internal/markup"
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
		{"credit", schema.CauseRefused},
		{"trial", schema.CauseRefused},
		{"paused reviews", schema.CauseRefused},
		{"too many files changed", schema.CauseRefused},
		{"greptile encountered an error", schema.CauseErrored},
	}
	greptileFiles    = regexp.MustCompile(`^(\d+) files? reviewed`)
	greptileComments = regexp.MustCompile(`reviewed, (\d+) comments?`)
)

func readGreptile(r *Reading, e *Evidence) {
	for _, thread := range e.Threads {
		r.addThread(thread, greptileSeverity(thread.Parts()), greptileTitle(thread.Parts().First().Text))
	}
	messages := e.Messages()
	if e.Description != nil {
		messages = append(messages, e.Description)
	}
	outside := map[*Post]int{}
	for _, post := range messages {
		outside[post] = readGreptileOutside(r, post)
	}
	var counts []count
	var previous time.Time
	for _, post := range messages {
		if c, declares := readGreptileMessage(r, post, outside[post] > 0); declares {
			c.found, previous = writtenAfter(outside, previous), post.PostedAt
			counts = append(counts, c)
		}
	}
	r.checkThreads(e, counts)
	for _, check := range e.Checks {
		readGreptileCheck(r, e, check, writtenAfter(outside, time.Time{}))
	}
}

func writtenAfter(entries map[*Post]int, after time.Time) int {
	sum := 0
	for post, n := range entries {
		if !post.WrittenAt.Before(after) {
			sum += n
		}
	}
	return sum
}

func greptileTally(post *Post) (markup.Part, int, bool) {
	for _, part := range post.Parts().Opening(4) {
		if files, ok := numberIn(greptileFiles, part.Words()); ok {
			return part, files, true
		}
	}
	return markup.Part{}, 0, false
}

func readGreptileMessage(r *Reading, post *Post, listsFindings bool) (c count, declares bool) {
	parts := post.Parts()
	if post.Kind == Description {
		parts = parts[max(parts.IndexHidden("greptile_comment"), 0):]
	}
	tally, files, tallied := greptileTally(post)
	isSummary := isGreptileSummary(post, parts)
	switch {
	case parts.Hides("greptile-status"):
		if !r.noticeIn(post, 2, greptileNotices) {
			r.notice(schema.CauseSkipped, post, post.Quote())
		}
	case isSummary:
		readGreptileSummary(r, post, parts)
	case tallied && post.Kind == Review && files > 0:
		r.mark(post, tally, "")
	case post.Kind == Review && post.IsEmpty() && len(post.Threads) > 0:
		r.markThreads(post, "")
	case !listsFindings && len(post.Threads) == 0:
		r.noticeIn(post, 1, greptileNotices)
	}
	declared, declares := numberIn(greptileComments, tally.Words())
	return count{post: post, what: "comments", quote: quote(tally), declared: declared}, declares && post.Kind == Review
}

func isGreptileSummary(post *Post, parts markup.Parts) bool {
	first := parts.First()
	return post.Kind == Description || parts.Hides("greptile_summary") || greptileFooter(parts) >= 0 ||
		first.IsHeading() && (first.Opens("greptile summary") || first.Opens("greptile overview") || first.Opens("confidence score"))
}

func greptileFooter(parts markup.Parts) int {
	for i, part := range slices.Backward(parts) {
		if strings.Contains(part.Text, "Last reviewed commit") && (part.Opens("reviews (") || part.Opens("last reviewed commit")) {
			return i
		}
	}
	return -1
}

func readGreptileSummary(r *Reading, post *Post, parts markup.Parts) {
	if at := greptileFooter(parts); at < 0 {
		r.mark(post, parts.First(), "")
	} else if line := parts[at].RestOfLine(); strings.Contains(line, "Last reviewed commit: [") || strings.Contains(line, "/commit/") {
		r.mark(post, parts[at], linkedCommit(line)) // the link's text is the commit's subject, which the author writes
	} else {
		r.mark(post, parts[at], commitAfter(parts[at], "last reviewed commit"))
	}
	at := slices.IndexFunc(parts, func(part markup.Part) bool { return part.IsHeading() && part.Words() == "findings" })
	if at < 0 {
		return
	}
	for _, item := range parts[at+1:].Items() {
		f := greptileItem(post, item, "Findings")
		if f.Key = linkedThread(item[0].Text); f.Key == "" {
			f.Key = "title:" + titleKey("", f.Title)
		}
		if thread := r.byKey[f.Key]; thread == nil || f.Severity != "" {
			r.add(f)
		}
	}
}

func readGreptileCheck(r *Reading, e *Evidence, check *Post, outside int) {
	tally, files, _ := greptileTally(check)
	said, reviewed := check.Parts().Find("greptile has reviewed the pull request")
	if !reviewed || files == 0 {
		r.noticeIn(check, 3, greptileNotices)
		return
	}
	if check.Run.Conclusion == schema.ConclusionSuccess {
		r.addMarker(Marker{Post: check, Quote: quote(said, tally)})
	}
	found := outside
	for _, thread := range e.Threads {
		if thread.Commit == "" || thread.Commit == e.Head {
			found++
		}
	}
	declared, _ := numberIn(greptileComments, tally.Words())
	r.check(count{check, "comments added", quote(tally), declared, found})
}

// readGreptileOutside reads the findings that have no thread, and returns their number.
func readGreptileOutside(r *Reading, post *Post) int {
	parts, found := post.Parts(), 0
	for i := 0; i < len(parts); i++ {
		place := "Comments Outside Diff"
		if parts[i].Opens("additional comments") {
			place = "Additional Comments"
		} else if !parts[i].Opens("comments outside diff") {
			continue
		}
		if parts[i].Kind != markup.Summary && !parts[i].IsHeading() {
			continue
		}
		section := parts.Under(i)
		entries := section.Items()
		if len(entries) == 0 {
			entries = section.Entries(func(part markup.Part) bool {
				return strings.HasPrefix(part.Text, "**`") && strings.HasSuffix(part.Text, "`**")
			})
		} else if text, _ := entries[0][0].Item(); strings.HasPrefix(text, "`") {
			entries = section.Entries(isNumberedPlace)
		}
		for _, entry := range entries {
			f := r.add(greptileItem(post, entry, place))
			r.alias("title:"+titleKey("", f.Title), f)
		}
		if _, declared, ok := splitCount(parts[i].Words()); ok {
			r.check(count{post, place, quote(parts[i]), declared, len(entries)})
		}
		found += len(entries)
		i += len(section)
	}
	return found
}

func isNumberedPlace(part markup.Part) bool {
	text, ok := part.Item()
	return ok && part.Indent < 2 && strings.HasPrefix(text, "`") && (strings.Contains(text, "`, line ") || strings.HasSuffix(text, "`"))
}

var greptileLine = regexp.MustCompile("^`([^`]+)`(?:, line (\\d+).*)?$")

// greptileItem reads an entry, whose first line is either its place alone, or its badge, title and place.
func greptileItem(post *Post, entry markup.Parts, place string) *Finding {
	f := &Finding{Post: post, Place: place, Text: entry.Source()}
	entry = slices.Clone(entry)
	if text, ok := entry[0].Item(); ok {
		entry[0].Text = text
	}
	if match := greptileLine.FindStringSubmatch(strings.Trim(entry[0].Text, "*")); match != nil && len(entry) > 1 {
		if f.Path, f.Line = splitPlace(match[1]); match[2] != "" {
			f.Line, _ = leadingNumber(match[2])
		}
		entry = entry[1:]
	} else {
		f.Path, f.Line = placeIn(entry[0].Text)
	}
	f.Severity, f.Title = greptileSeverity(entry), greptileTitle(entry.First().Text)
	return f
}

func greptileSeverity(parts markup.Parts) schema.Severity {
	i := slices.IndexFunc(parts, markup.Part.Visible)
	if i < 0 {
		return ""
	}
	if parts[i].Opens("style:") {
		return schema.SeverityNit
	}
	return cmp.Or(badge(parts[i].Text), label(parts[i].Text))
}

func greptileTitle(line string) string {
	before, rest, _ := strings.Cut(line, "**")
	if title, _, ok := strings.Cut(rest, "**"); ok && markup.Plain(before) == "" && !strings.HasSuffix(title, ":") && !strings.Contains(rest, "**:") {
		return markup.Plain(title)
	}
	return markup.Plain(line)
}
