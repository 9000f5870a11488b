package qodo

import (
	"cmp"
	"regexp"
	"strings"

	"adjudicate/adjudicator/internal/markup"
	"adjudicate/adjudicator/internal/reading"
	"adjudicate/adjudicator/internal/timeline"
	"adjudicate/schema"
)

var (
	pill          = regexp.MustCompile("(?:<code>|`)[^<`]* \\((\\d+)\\)(?:</code>|`)")
	entryNumber   = regexp.MustCompile(`^(?:~~|<s>|<b>|<strong>|\*\*)?\s*\d+\\?\.(?:\s|&nbsp;)+`)
	struckThrough = regexp.MustCompile(`^(?:~~|<s>)(.+)(?:~~|</s>)(.*)$`)
	trailingTags  = regexp.MustCompile(`(?:(?:\s|&nbsp;)*<code>[^<]*</code>)+\s*$`)
	levelTag      = regexp.MustCompile(`<code>(High|Medium|Low)</code>`)
	omittedCount  = regexp.MustCompile(`(\d+) lower-priority findings? omitted`)
	placeLink     = regexp.MustCompile(`<code>(?:\[|↗ )([^<\s]+?)\[[RL]?(\d+)[\]-]`)
)

// entryHeading is the line that heads an entry or a thread.
type entryHeading struct {
	title    string
	severity schema.Severity
	settled  schema.FindingStatus
}

func headingOf(line string) entryHeading {
	number := entryNumber.FindString(line)
	line = line[len(number):]
	if strings.HasPrefix(number, "~~") || strings.HasPrefix(number, "<s>") {
		line = "<s>" + line
	}
	var heading entryHeading
	if level := levelTag.FindStringSubmatch(line); level != nil {
		heading.severity = reading.SeverityOf(strings.ToLower(level[1]))
	}
	struck := struckThrough.FindStringSubmatch(line)
	if struck == nil {
		heading.title = cmp.Or(markup.Plain(trailingTags.ReplaceAllLiteralString(line, "")), markup.Plain(line))
		return heading
	}
	heading.title = markup.Plain(trailingTags.ReplaceAllLiteralString(struck[1], ""))
	switch tags := struck[2]; {
	case strings.Contains(tags, "Outdated"):
		heading.settled = schema.FindingResolved
	case strings.Contains(tags, "Resolved"), strings.Contains(tags, "☑"):
		heading.settled = schema.FindingFixed
	}
	return heading
}

func readThread(r *reading.Reader, thread *timeline.Post) {
	line := thread.Parts().First().Text
	if strings.HasPrefix(line, "<img") { // the badge, on the title's line
		_, line, _ = strings.Cut(line, ">")
	}
	heading := headingOf(strings.TrimSpace(line))
	f := r.ReadThread(thread, heading.title, reading.NameOf("title", reading.Gist(heading.title)))
	if f != nil && heading.settled != "" {
		f.Settle(heading.settled, thread)
	}
}

func isEntry(part markup.Part) bool {
	return part.Kind == markup.Summary && entryNumber.MatchString(part.Text)
}

// resultReader is a review comment, while it is read from top to bottom.
type resultReader struct {
	*reading.Reader
	post *timeline.Post

	severity schema.Severity // of the last badge
	groups   []reading.Count
	groupEnd int
	omitted  reading.Count

	entries, threads int
	clean            bool
}

// readResult reads the findings and counts of a review comment, and reports whether it has a result.
func readResult(r *reading.Reader, e *reading.Evidence, post *timeline.Post, parts markup.Parts) bool {
	r.StartList()
	q := &resultReader{Reader: r, post: post}
	for i := 0; i < len(parts); i++ {
		if isEntry(parts[i]) {
			body := parts.Folded(i).Until(func(next markup.Part) bool { return isEntry(next) && !next.Quoted })
			q.readEntry(parts[i:i+1+len(body)], i < q.groupEnd)
			i += len(body)
		} else {
			q.readBetweenEntries(parts, i)
		}
	}
	pills := countPills(post, parts)
	pills.Found, q.omitted.Found = len(r.Findings), len(e.Threads)-q.threads
	for _, c := range append(q.groups, pills, q.omitted) {
		r.Declare(c)
	}
	return q.clean || pills.Quote != "" || q.entries > 0
}

func (q *resultReader) readBetweenEntries(parts markup.Parts, i int) {
	part := parts[i]
	words := part.Words()
	if name, declared, ok := reading.SplitCount(words); ok && part.Kind == markup.Summary && strings.HasPrefix(name, "view ") {
		q.groups, q.groupEnd = append(q.groups, reading.Count{Post: q.post, Name: name, Quote: markup.Quote(part), Declared: declared}), i+1+len(parts.Folded(i))
		q.severity = cmp.Or(reading.SeverityOf(strings.TrimPrefix(name, "view ")), q.severity)
	}
	if declared, ok := reading.NumberIn(omittedCount, words); ok {
		q.omitted = reading.Count{Post: q.post, Name: "omitted findings", Quote: markup.Quote(part), Declared: declared}
	}
	if words == "resolved findings" {
		q.severity = ""
	}
	q.severity = cmp.Or(q.Severity(parts[i:i+1]), reading.Badge(part.Text), q.severity)
	if strings.HasPrefix(words, "great, no issues found") || strings.HasPrefix(words, "nice, no open findings") {
		q.clean = true
		q.States(q.post, part.Text) // the badge of an empty group still stands above it
	}
}

func (q *resultReader) readEntry(entry markup.Parts, inGroup bool) {
	heading := headingOf(entry[0].Text)
	name := reading.NameOf("title", reading.Gist(heading.title))
	f := &reading.Finding{Key: name, Post: q.post, Severity: cmp.Or(q.severity, heading.severity), Title: heading.title, Place: "Code Review by Qodo"}
	f.Text = strings.TrimSpace(heading.title + "\n\n" + entry[1:].Source()) // its number changes as others are resolved
	if match := placeLink.FindStringSubmatch(f.Text); match != nil {
		f.Path = match[1]
		f.Line, _ = reading.LeadingNumber(match[2])
	}
	f = q.AddEntry(f, name)
	q.States(q.post, entry[0].Text)
	switch {
	case heading.settled != "":
		f.Settle(heading.settled, q.post)
	case f.Settled != "" && f.SettledIn.WrittenAt.Before(q.post.WrittenAt):
		f.Settled = ""
	}
	q.entries++
	if f.Post.Kind == timeline.Thread {
		q.threads++
	}
	if inGroup {
		q.groups[len(q.groups)-1].Found++
	}
}

// countPills adds up the first paragraph of counts. A later one breaks the same findings down by category.
func countPills(post *timeline.Post, parts markup.Parts) reading.Count {
	pills := reading.Count{Post: post, Name: "findings"}
	var lines markup.Parts
	for _, part := range parts.Until(func(part markup.Part) bool { return part.Kind == markup.Open }) {
		if len(lines) > 0 && part.AfterGap {
			break
		}
		if part.Visible() && pill.MatchString(part.Text) {
			lines, pills.Declared = append(lines, part), pills.Declared+reading.SumIn(pill, part.Text)
		}
	}
	pills.Quote = markup.Quote(lines...)
	return pills
}

// readCompliance reads the older guide, a table whose rows take their colour from a cell above them.
func readCompliance(r *reading.Reader, post *timeline.Post) {
	r.StartList()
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
		entry := parts[i : i+1+len(parts.Folded(i))]
		i += len(entry) - 1
		if red && part.Words() != "" && (coloured || part.Kind == markup.Summary || strings.Contains(part.Text, "<td")) {
			title := strings.Trim(strings.ReplaceAll(markup.Plain(part.WithoutBullet()), "🔴", ""), " |")
			r.AddEntry(&reading.Finding{Post: post, Title: title, Place: "PR Compliance Guide", Text: entry.Source()}, reading.NameOf("compliance", reading.Gist(title)))
		}
	}
}
