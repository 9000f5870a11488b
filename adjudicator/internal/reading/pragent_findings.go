package reading

import (
	"cmp"
	"slices"
	"strings"

	"adjudicate/adjudicator/internal/markup"
	"adjudicate/adjudicator/internal/timeline"
	"adjudicate/schema"
)

// prAgentRecord is a finding in the hidden state.
type prAgentRecord struct {
	Body  string `json:"body"`
	ID    string `json:"finding_id"`
	Path  string `json:"path"`
	Line  int    `json:"line_start"`
	State string `json:"state"`
}

const prAgentResolved = "RESOLVED"

// keyIssue is a concern as a guide, a thread and the state all word it. Headers such as
// "Possible Issue" repeat, so the text tells one from another.
type keyIssue struct{ header, text string }

func keyIssueIn(parts markup.Parts) keyIssue {
	opening := parts.Opening(2)
	line := withoutBullet(opening.First())
	header, rest, headed := strings.Cut(line, "</strong>")
	if at := strings.Index(line, "**"); !headed && at >= 0 && strings.Trim(line[:at], "[") == "" {
		header, rest, headed = strings.Cut(line[at+len("**"):], "**")
	}
	if !headed {
		return keyIssue{text: markup.Plain(line)}
	}
	issue := keyIssue{strings.TrimSuffix(markup.Plain(header), ":"), strings.TrimLeft(markup.Plain(rest), ": ")}
	if issue.text == "" && len(opening) > 1 {
		issue.text = opening[1].Plain()
	}
	return issue
}

func (k keyIssue) title() string { return strings.Trim(k.header+": "+k.text, ": ") }

func (k keyIssue) key() string { return nameOf("issue", gist(cmp.Or(k.text, k.header))) }

// names are those of a concern in the file with an anchor, the most exact first.
func (k keyIssue) names(anchor string) []string {
	return []string{nameOf(anchor, k.key()), k.key(), nameOf("issue", gist(k.title()))}
}

func (p *prAgentReader) readKeyIssue(thread *timeline.Post) {
	issue, anchor := keyIssueIn(thread.Parts()), diffAnchor(thread.Thread.Path)
	f := p.findings.addThread(thread, schema.SeverityMajor, issue.title(), issue.names(anchor)...)
	location, _ := thread.Parts().Hidden(prAgentKeyIssueMarker)
	fingerprint, _ := thread.Parts().Hidden("pr-agent-dedup:")
	// A record may give a concern by its header alone, or in other words.
	p.findings.file(f, nameOf("issue", gist(issue.header)), nameOf("file", anchor, thread.Commit), nameOf("id", location), nameOf("id", fingerprint))
	p.inline[thread.Commit] = append(p.inline[thread.Commit], f)
}

func (p *prAgentReader) readFocusAreas(post *timeline.Post, row markup.Parts) {
	isBold := func(part markup.Part) bool { return strings.HasPrefix(strings.TrimPrefix(part.Text, "["), "**") }
	inMarkdown := isBold(row.First())
	for _, entry := range row.Entries(func(part markup.Part) bool {
		return part.Kind == markup.Summary || strings.HasPrefix(part.Text, "<a href") || strings.HasPrefix(part.Text, "<strong>") ||
			inMarkdown && isBold(part)
	}) {
		issue := keyIssueIn(entry)
		anchor, _, _ := linkedLines(entry[0].Text)
		f := p.findings.addEntry(&Finding{
			Key: issue.key(), Post: post, Title: issue.title(), Place: "Recommended focus areas", Text: entry.Source(),
		}, issue.names(anchor)...)
		p.findings.file(f, nameOf("issue", gist(issue.header)), nameOf("file", anchor, post.ID))
	}
}

// readRecords reads the state, in which each entry and thread stands again.
func (p *prAgentReader) readRecords(post *timeline.Post, state prAgentState) {
	records := state.Findings
	if !slices.ContainsFunc(records, prAgentRecord.isResolved) {
		records = append(records, resolvedSection(post.Parts())...)
	}
	p.findings.startList()
	var reworded []prAgentRecord
	// Active ones come first, so that a resolved concern in the same words cannot take their entry.
	for _, record := range slices.DeleteFunc(slices.Clone(records), prAgentRecord.isResolved) {
		if f := p.findings.take(record.names()...); f != nil {
			p.restate(f, post, record)
		} else {
			reworded = append(reworded, record)
		}
	}
	for _, record := range records {
		if record.isResolved() {
			p.findings.addEntry(record.finding(post), record.names()...).settle(schema.FindingFixed, post)
		}
	}
	for _, record := range reworded {
		anchor := diffAnchor(record.Path)
		if f := p.findings.take(nameOf("file", anchor, post.ID), nameOf("file", anchor, state.LastRun.Head)); f != nil {
			p.restate(f, post, record)
		} else {
			p.findings.addEntry(record.finding(post), record.names()...)
		}
	}
}

// restate lends an entry its place, which the guide gives only as a link, and reopens one that an older guide resolved.
func (p *prAgentReader) restate(f *Finding, post *timeline.Post, record prAgentRecord) {
	p.repeat(f, post, f.Severity)
	if f.Path == "" {
		f.Path, f.Line = record.Path, record.Line
	}
	if f.Settled != "" && f.SettledIn.WrittenAt.Before(post.WrittenAt) {
		f.Settled = ""
	}
}

func (record prAgentRecord) isResolved() bool { return record.State == prAgentResolved }

func (record prAgentRecord) names() []string {
	return append([]string{nameOf("id", record.ID)}, keyIssueIn(markup.Parse(record.Body)).names(diffAnchor(record.Path))...)
}

func (record prAgentRecord) finding(post *timeline.Post) *Finding {
	issue := keyIssueIn(markup.Parse(record.Body))
	return &Finding{
		Key: issue.key(), Post: post, Title: issue.title(), Path: record.Path, Line: record.Line,
		Place: "review state", Text: record.Body,
	}
}

// resolvedSection reads the entries under "Resolved findings", each headed by its place.
func resolvedSection(parts markup.Parts) []prAgentRecord {
	at := slices.IndexFunc(parts, func(part markup.Part) bool { return part.Kind == markup.Summary && part.Opens("resolved findings") })
	if at < 0 {
		return nil
	}
	section := folded(parts, at)
	var records []prAgentRecord
	for _, entry := range section.Entries(markup.Part.IsHeading) {
		path, line := splitPlace(entry[0].Plain())
		records = append(records, prAgentRecord{Body: entry[1:].Source(), Path: path, Line: line, State: prAgentResolved})
	}
	if len(records) > 0 {
		return records
	}
	first := section.First()
	for _, entry := range section.Entries(func(part markup.Part) bool { return isOuterItem(part) || part == first }) {
		records = append(records, prAgentRecord{Body: entrySource(entry), State: prAgentResolved})
	}
	return records
}
