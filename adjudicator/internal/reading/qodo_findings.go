package reading

import (
	"cmp"
	"regexp"
	"strings"

	"adjudicate/adjudicator/internal/markup"
	"adjudicate/adjudicator/internal/timeline"
	"adjudicate/schema"
)

var (
	qodoPill    = regexp.MustCompile("(?:<code>|`)[^<`]* \\((\\d+)\\)(?:</code>|`)")
	qodoNumber  = regexp.MustCompile(`^(?:~~|<s>|<b>|<strong>|\*\*)?\s*\d+\\?\.(?:\s|&nbsp;)+`)
	qodoStruck  = regexp.MustCompile(`^(?:~~|<s>)(.+)(?:~~|</s>)(.*)$`)
	qodoTags    = regexp.MustCompile(`(?:(?:\s|&nbsp;)*<code>[^<]*</code>)+\s*$`)
	qodoLevel   = regexp.MustCompile(`<code>(High|Medium|Low)</code>`)
	qodoOmitted = regexp.MustCompile(`(\d+) lower-priority findings? omitted`)
	qodoPlace   = regexp.MustCompile(`<code>(?:\[|↗ )([^<\s]+?)\[[RL]?(\d+)[\]-]`)
)

// qodoHeading is the line that heads an entry or a thread.
type qodoHeading struct {
	title    string
	severity schema.Severity
	settled  schema.FindingStatus
}

func qodoHeadingOf(line string) qodoHeading {
	number := qodoNumber.FindString(line)
	if line = line[len(number):]; strings.HasPrefix(number, "~~") || strings.HasPrefix(number, "<s>") {
		line = "<s>" + line
	}
	var heading qodoHeading
	if level := qodoLevel.FindStringSubmatch(line); level != nil {
		heading.severity = severityOf(strings.ToLower(level[1]))
	}
	struck := qodoStruck.FindStringSubmatch(line)
	if struck == nil {
		heading.title = cmp.Or(markup.Plain(qodoTags.ReplaceAllLiteralString(line, "")), markup.Plain(line))
		return heading
	}
	heading.title = markup.Plain(qodoTags.ReplaceAllLiteralString(struck[1], ""))
	switch tags := struck[2]; {
	case strings.Contains(tags, "Outdated"):
		heading.settled = schema.FindingResolved
	case strings.Contains(tags, "Resolved"), strings.Contains(tags, "☑"):
		heading.settled = schema.FindingFixed
	}
	return heading
}

func qodoBadge(line string) schema.Severity {
	for _, alt := range markup.Alts(line) {
		switch strings.ToLower(alt) {
		case "action required":
			return schema.SeverityMajor
		case "remediation recommended", "review recommended":
			return schema.SeverityMinor
		case "informational", "advisory comments", "optional":
			return schema.SeverityNit
		}
	}
	return ""
}

func readQodoThread(findings *register, thread *timeline.Post) {
	var severity schema.Severity
	first := thread.Parts().First()
	for _, part := range thread.Parts() {
		if severity = cmp.Or(severity, qodoBadge(part.Text)); part == first {
			break
		}
	}
	line := first.Text
	if strings.HasPrefix(line, "<img") { // the badge, on the title's line
		_, line, _ = strings.Cut(line, ">")
	}
	heading := qodoHeadingOf(strings.TrimSpace(line))
	f := findings.addThread(thread, severity, heading.title, nameOf("title", gist(heading.title)))
	if heading.settled != "" {
		f.settle(heading.settled, thread)
	}
}

func isQodoEntry(part markup.Part) bool {
	return part.Kind == markup.Summary && qodoNumber.MatchString(part.Text)
}

// qodoResult is a review comment, while it is read from top to bottom.
type qodoResult struct {
	findings *register
	post     *timeline.Post

	severity schema.Severity // of the last badge
	groups   []count
	groupEnd int
	omitted  count

	entries, threads int
	clean            bool
}

// readQodoResult reads the findings and counts of a review comment, and reports whether it has a result.
func readQodoResult(findings *register, e *Evidence, post *timeline.Post, parts markup.Parts) bool {
	findings.startList()
	q := &qodoResult{findings: findings, post: post}
	for i := 0; i < len(parts); i++ {
		if isQodoEntry(parts[i]) {
			body := folded(parts, i).Until(func(next markup.Part) bool { return isQodoEntry(next) && !next.Quoted })
			q.readEntry(parts[i:i+1+len(body)], i < q.groupEnd)
			i += len(body)
		} else {
			q.readBetweenEntries(parts, i)
		}
	}
	r, pills := findings.reading, qodoPills(post, parts)
	pills.found, q.omitted.found = len(r.Findings), len(e.Threads)-q.threads
	for _, c := range append(q.groups, pills, q.omitted) {
		r.check(c)
	}
	return q.clean || pills.quote != "" || q.entries > 0
}

func (q *qodoResult) readBetweenEntries(parts markup.Parts, i int) {
	part := parts[i]
	words := part.Words()
	if name, declared, ok := splitCount(words); ok && part.Kind == markup.Summary && strings.HasPrefix(name, "view ") {
		q.groups, q.groupEnd = append(q.groups, count{post: q.post, what: name, quote: markup.Quote(part), declared: declared}), i+1+len(folded(parts, i))
		q.severity = cmp.Or(severityOf(strings.TrimPrefix(name, "view ")), q.severity)
	}
	if declared, ok := numberIn(qodoOmitted, words); ok {
		q.omitted = count{post: q.post, what: "omitted findings", quote: markup.Quote(part), declared: declared}
	}
	if words == "resolved findings" {
		q.severity = ""
	}
	q.severity = cmp.Or(qodoBadge(part.Text), q.severity)
	q.clean = q.clean || strings.HasPrefix(words, "great, no issues found") || strings.HasPrefix(words, "nice, no open findings")
}

func (q *qodoResult) readEntry(entry markup.Parts, inGroup bool) {
	heading := qodoHeadingOf(entry[0].Text)
	name := nameOf("title", gist(heading.title))
	f := &Finding{Key: name, Post: q.post, Severity: cmp.Or(q.severity, heading.severity), Title: heading.title, Place: "Code Review by Qodo"}
	f.Text = strings.TrimSpace(heading.title + "\n\n" + entry[1:].Source()) // its number changes as others are resolved
	if match := qodoPlace.FindStringSubmatch(f.Text); match != nil {
		f.Path = match[1]
		f.Line, _ = leadingNumber(match[2])
	}
	switch f = q.findings.addEntry(f, name); {
	case heading.settled != "":
		f.settle(heading.settled, q.post)
	case f.Settled != "" && f.SettledIn.WrittenAt.Before(q.post.WrittenAt):
		f.Settled = ""
	}
	if q.entries++; f.Post.Kind == timeline.Thread {
		q.threads++
	}
	if inGroup {
		q.groups[len(q.groups)-1].found++
	}
}

// qodoPills adds up the first paragraph of counts. A later one breaks the same findings down by category.
func qodoPills(post *timeline.Post, parts markup.Parts) count {
	pills := count{post: post, what: "findings"}
	var lines markup.Parts
	for _, part := range parts.Until(func(part markup.Part) bool { return part.Kind == markup.Open }) {
		if len(lines) > 0 && part.AfterGap {
			break
		}
		if part.Visible() && qodoPill.MatchString(part.Text) {
			lines, pills.declared = append(lines, part), pills.declared+sumIn(qodoPill, part.Text)
		}
	}
	pills.quote = markup.Quote(lines...)
	return pills
}

// readQodoCompliance reads the older guide, a table whose rows take their colour from a cell above them.
func readQodoCompliance(findings *register, post *timeline.Post) {
	findings.reading.Present = true
	findings.startList()
	parts := post.Parts().Until(func(part markup.Part) bool {
		return part.Opens("compliance status legend") || part.Opens("previous compliance checks")
	})
	red := false
	for i := 0; i < len(parts); i++ {
		part := parts[i]
		coloured := strings.ContainsAny(part.Text, "🔴🟡🟢⚪")
		if coloured || strings.Contains(part.Text, "colspan") {
			red = strings.Contains(part.Text, "🔴")
		}
		entry := parts[i : i+1+len(folded(parts, i))]
		i += len(entry) - 1
		if red && part.Words() != "" && (coloured || part.Kind == markup.Summary || strings.Contains(part.Text, "<td")) {
			title := strings.Trim(strings.ReplaceAll(markup.Plain(withoutBullet(part)), "🔴", ""), " |")
			findings.addEntry(&Finding{Post: post, Title: title, Place: "PR Compliance Guide", Text: entry.Source()}, nameOf("compliance", gist(title)))
		}
	}
}
