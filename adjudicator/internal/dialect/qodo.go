package dialect

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"adjudicate/adjudicator/internal/markup"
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
	Remedies: []Remedy{
		{schema.CauseRefused, "", "Renew the Qodo subscription, or give the author a seat.", ""},
		{schema.CauseSkipped, "", "Add /agentic_review to pr_commands in .pr_agent.toml.", "Its review follows the summary by a few minutes. If none comes, ask for one."},
		{schema.CauseStale, "", `Under [github_app] in .pr_agent.toml, set handle_push_trigger = true and push_commands = ["/agentic_review"].`, ""},
	},
	read: readQodo,
	live: func(post *Post) markup.Parts { return beforeQodoHistory(post.Parts()) },
}

var (
	qodoNotices = []phrase{
		{"qodo reviews are paused", schema.CauseRefused},
		{"qodo monthly free-tier limit", schema.CauseRefused},
		{"qodo is busy working", schema.CauseRunning},
		{"looking for bugs?", schema.CauseRunning},
		{"went wrong", schema.CauseErrored},
	}
	qodoPill    = regexp.MustCompile(`<code>[^<]*\((\d+)\)</code>`)
	qodoNumber  = regexp.MustCompile(`^(?:~~|<s>)?\s*\d+\\?\.\s+`)
	qodoTags    = regexp.MustCompile(`(?:\s*(?:☑|<code>[^\x00-\x7f][^<]*</code>))+\s*$`)
	qodoOmitted = regexp.MustCompile(`(\d+) lower-priority findings? omitted`)
)

func beforeQodoHistory(parts markup.Parts) markup.Parts {
	return parts.Until(func(part markup.Part) bool { return part.Kind == markup.Hidden && part.Text == "FOLDED_SECTION_START" })
}

func readQodo(r *Reading, e *Evidence) {
	for _, thread := range e.Threads {
		parts := thread.Parts()
		title, settled := qodoEntry(parts.First().Text)
		f := r.addThread(thread, qodoSeverity(parts[:min(len(parts), 2)]), title)
		r.alias(titleKey("", title), f)
		if settled != "" {
			f.settle(settled, thread)
		}
	}
	var results, updates []*Post
	var summary *Post
	for _, post := range e.Messages() {
		first := post.Parts().First()
		switch {
		case first.Opens("code review by qodo was updated"):
			if post.Doubt == Sound {
				updates = append(updates, post)
			}
		case first.Opens("code review by qodo") && readQodoResult(r, e, post):
			results = append(results, post)
		case first.Opens("pr summary by qodo"), first.Opens("review summary by qodo"):
			summary = post
		case first.Opens("pr compliance guide"):
			readQodoCompliance(r, post)
		case post.Parts().Hides("qodo:billing-blocked"):
			r.notice(schema.CauseRefused, post, post.Quote())
		case r.noticeIn(post, 3, qodoNotices):
		case first.Opens("code review by qodo"):
			r.notice(schema.CauseRunning, post, post.Quote())
		}
	}
	for _, result := range results {
		markQodoResult(r, e, result, newest(updates))
	}
	if summary != nil && r.IsEmpty() {
		r.notice(schema.CauseSkipped, summary, summary.Quote())
	}
}

// markQodoResult trusts an update notice over the footer, which Qodo may move before it reads the code.
func markQodoResult(r *Reading, e *Evidence, result, update *Post) {
	footer := ""
	for _, part := range result.Parts() {
		if part.Kind == markup.Hidden && strings.HasPrefix(part.Text, "https://") && strings.Contains(part.Text, "/commit/") {
			footer = linkedCommit(part.Text)
		}
	}
	marker := Marker{Post: result, Quote: result.Quote(), Proof: cmp.Or(footer, result.Parts().First().Text), Commit: footer}
	switch {
	case update != nil && !update.PostedAt.Before(result.PostedAt):
		marker.Commit, marker.Quote = linkedCommit(update.Parts().First().Text), update.Quote()
		if footer != "" && !sameCommit(footer, marker.Commit) {
			marker.Stale = "its result and its newest update notice name different commits"
		}
	case footer != "" && (result.PostedAt.Before(e.HeadPushedAt) || e.HeadPushedAt.IsZero() && result.WrittenAt.After(result.PostedAt)):
		marker.Stale = "its comment names the head, but is older than the push, and no update notice followed"
	}
	r.addMarker(marker)
}

// readQodoResult reads the findings and counts of a review comment, and reports whether it has a result.
func readQodoResult(r *Reading, e *Evidence, post *Post) bool {
	parts := beforeQodoHistory(post.Parts())
	isEntry := func(part markup.Part) bool { return part.Kind == markup.Summary && qodoNumber.MatchString(part.Text) }
	var severity schema.Severity
	pills := count{post: post, what: "findings"}
	matched, clean := map[*Finding]bool{}, false
	for i := 0; i < len(parts); i++ {
		part := parts[i]
		switch {
		case isEntry(part):
			entry := parts[i : i+1+len(parts.Under(i).Until(isEntry))]
			matched[addQodoEntry(r, post, entry, severity)] = true
			i += len(entry) - 1
		case part.Kind == markup.Summary && part.Opens("view "):
			if name, declared, ok := splitCount(part.Words()); ok {
				group := parts.Under(i).Until(func(next markup.Part) bool { return next.Kind == markup.Summary && next.Opens("view ") })
				r.check(count{post, name, quote(part), declared, len(group.Entries(isEntry))})
			}
		case strings.HasPrefix(part.Text, "<code>") && pills.quote == "" && qodoPill.MatchString(part.Text):
			line := parts[i:].Until(func(next markup.Part) bool { return !strings.HasPrefix(next.Text, "<code>") })
			pills.declared, pills.quote = sumIn(qodoPill, line.Source()), quote(line...)
		default:
			severity = cmp.Or(qodoSeverity(parts[i:i+1]), severity)
			clean = clean || part.Opens("great, no issues found") || part.Opens("nice, no open findings")
		}
	}
	pills.found = len(r.Findings)
	r.check(pills)
	checkQodoOmitted(r, e, post, parts, matched)
	return clean || pills.quote != "" || len(matched) > 0
}

func checkQodoOmitted(r *Reading, e *Evidence, post *Post, parts markup.Parts, matched map[*Finding]bool) {
	at := slices.IndexFunc(parts, func(part markup.Part) bool { return strings.Contains(part.Text, "lower-priority finding") })
	if at < 0 {
		return
	}
	declared, _ := numberIn(qodoOmitted, parts[at].Words())
	unlisted := len(e.Threads)
	for f := range matched {
		if f.Post.Kind == Thread {
			unlisted--
		}
	}
	r.check(count{post, "omitted findings", quote(parts[at]), declared, unlisted})
}

var qodoPlace = regexp.MustCompile(`<code>\[([^\[\]]+)\[[RL]?(\d+)`)

func addQodoEntry(r *Reading, post *Post, entry markup.Parts, severity schema.Severity) *Finding {
	title, settled := qodoEntry(entry[0].Text)
	f := &Finding{Key: titleKey("", title), Post: post, Severity: severity, Title: title, Place: "Code Review by Qodo"}
	f.Text = title + "\n\n" + entry[1:].Source() // its number changes as others are resolved
	if match := qodoPlace.FindStringSubmatch(f.Text); match != nil {
		f.Path = match[1]
		f.Line, _ = leadingNumber(match[2])
	}
	if f = r.add(f); settled != "" {
		f.settle(settled, post)
	}
	return f
}

// qodoEntry reads the line that heads an entry or a thread.
func qodoEntry(line string) (title string, settled schema.FindingStatus) {
	if struck := strings.Contains(line, "<s>") || strings.Contains(line, "~~"); struck {
		switch {
		case strings.Contains(line, " Resolved</code>"), strings.Contains(line, "☑"):
			settled = schema.FindingFixed
		case strings.Contains(line, " Outdated</code>"):
			settled = schema.FindingResolved
		}
	}
	return markup.Plain(qodoTags.ReplaceAllLiteralString(qodoNumber.ReplaceAllLiteralString(line, ""), "")), settled
}

func qodoSeverity(parts markup.Parts) schema.Severity {
	for _, part := range parts {
		for _, alt := range markup.Alts(part.Text) {
			switch strings.ToLower(alt) {
			case "action required":
				return schema.SeverityMajor
			case "remediation recommended":
				return schema.SeverityMinor
			case "informational":
				return schema.SeverityNit
			}
		}
	}
	return ""
}

// readQodoCompliance reads the older guide, a table whose rows take their colour from a cell above them.
func readQodoCompliance(r *Reading, post *Post) {
	r.Present = true
	parts := post.Parts().Until(func(part markup.Part) bool {
		return part.Opens("compliance status legend") || part.Opens("previous compliance checks")
	})
	red := false
	for i := 0; i < len(parts); i++ {
		if strings.ContainsAny(parts[i].Text, "🔴🟡🟢⚪") && parts[i].Kind == markup.Prose {
			red = strings.Contains(parts[i].Text, "🔴")
		}
		if parts[i].Kind != markup.Summary {
			continue
		}
		entry := parts[i : i+1+len(parts.Under(i))]
		if red {
			r.add(&Finding{Post: post, Title: parts[i].Plain(), Place: "PR Compliance Guide", Text: entry.Source()})
		}
		i += len(entry) - 1
	}
}
