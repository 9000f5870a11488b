package pragent

import (
	"cmp"
	"slices"
	"strings"

	"adjudicate/adjudicator/internal/markup"
	"adjudicate/adjudicator/internal/reading"
	"adjudicate/adjudicator/internal/timeline"
	"adjudicate/schema"
)

// stateRecord is a finding in the hidden state.
type stateRecord struct {
	Body  string `json:"body"`
	ID    string `json:"finding_id"`
	Path  string `json:"path"`
	Line  int    `json:"line_start"`
	State string `json:"state"`
}

const resolved = "RESOLVED"

// keyIssue is a concern as a guide, a thread and the state all word it. Headers such as
// "Possible Issue" repeat, so the text tells one from another.
type keyIssue struct{ header, text string }

func keyIssueIn(parts markup.Parts) keyIssue {
	opening := parts.Opening(2)
	line := opening.First().WithoutBullet()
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

func (k keyIssue) key() string {
	return reading.NameOf("issue", reading.Gist(cmp.Or(k.text, k.header)))
}

// names are those of a concern in the file with an anchor, the most exact first.
func (k keyIssue) names(anchor string) []string {
	return []string{reading.NameOf(anchor, k.key()), k.key(), reading.NameOf("issue", reading.Gist(k.title()))}
}

func (p *reader) readKeyIssue(thread *timeline.Post) {
	issue, anchor := keyIssueIn(thread.Parts()), reading.DiffAnchor(thread.Thread.Path)
	f := p.AddThread(thread, schema.SeverityMajor, issue.title(), issue.names(anchor)...)
	location, _ := thread.Parts().Hidden(keyIssueComment)
	fingerprint, _ := thread.Parts().Hidden("pr-agent-dedup:")
	// A record may give a concern by its header alone, or in other words.
	p.File(f, reading.NameOf("issue", reading.Gist(issue.header)), reading.NameOf("file", anchor, thread.Commit), reading.NameOf("id", location), reading.NameOf("id", fingerprint))
	p.inline[thread.Commit] = append(p.inline[thread.Commit], f)
}

func (p *reader) readFocusAreas(post *timeline.Post, row markup.Parts) {
	isBold := func(part markup.Part) bool { return strings.HasPrefix(strings.TrimPrefix(part.Text, "["), "**") }
	inMarkdown := isBold(row.First())
	for _, entry := range row.Entries(func(part markup.Part) bool {
		return part.Kind == markup.Summary || strings.HasPrefix(part.Text, "<a href") || strings.HasPrefix(part.Text, "<strong>") ||
			inMarkdown && isBold(part)
	}) {
		issue := keyIssueIn(entry)
		anchor, _, _ := reading.LinkedLines(entry[0].Text)
		f := p.AddEntry(&reading.Finding{
			Key: issue.key(), Post: post, Title: issue.title(), Place: "Recommended focus areas", Text: entry.Source(),
		}, issue.names(anchor)...)
		p.File(f, reading.NameOf("issue", reading.Gist(issue.header)), reading.NameOf("file", anchor, post.ID))
	}
}

// readRecords reads the state, in which each entry and thread stands again.
func (p *reader) readRecords(post *timeline.Post, state hiddenState) {
	records := state.Findings
	if !slices.ContainsFunc(records, stateRecord.isResolved) {
		records = append(records, resolvedSection(post.Parts())...)
	}
	p.StartList()
	var reworded []stateRecord
	// Active ones come first, so that a resolved concern in the same words cannot take their entry.
	for _, record := range slices.DeleteFunc(slices.Clone(records), stateRecord.isResolved) {
		if f := p.Take(record.names()...); f != nil {
			p.restate(f, post, record)
		} else {
			reworded = append(reworded, record)
		}
	}
	for _, record := range records {
		if record.isResolved() {
			p.AddEntry(record.finding(post), record.names()...).Settle(schema.FindingFixed, post)
		}
	}
	for _, record := range reworded {
		anchor := reading.DiffAnchor(record.Path)
		if f := p.Take(reading.NameOf("file", anchor, post.ID), reading.NameOf("file", anchor, state.LastRun.Head)); f != nil {
			p.restate(f, post, record)
		} else {
			p.AddEntry(record.finding(post), record.names()...)
		}
	}
}

// restate lends an entry its place, which the guide gives only as a link, and reopens one that an older guide resolved.
func (p *reader) restate(f *reading.Finding, post *timeline.Post, record stateRecord) {
	p.Repeat(f, post, f.Severity)
	if f.Path == "" {
		f.Path, f.Line = record.Path, record.Line
	}
	if f.Settled != "" && f.SettledIn.WrittenAt.Before(post.WrittenAt) {
		f.Settled = ""
	}
}

func (record stateRecord) isResolved() bool { return record.State == resolved }

func (record stateRecord) names() []string {
	return append([]string{reading.NameOf("id", record.ID)}, keyIssueIn(markup.Parse(record.Body)).names(reading.DiffAnchor(record.Path))...)
}

func (record stateRecord) finding(post *timeline.Post) *reading.Finding {
	issue := keyIssueIn(markup.Parse(record.Body))
	return &reading.Finding{
		Key: issue.key(), Post: post, Title: issue.title(), Path: record.Path, Line: record.Line,
		Place: "review state", Text: record.Body,
	}
}

// resolvedSection reads the entries under "Resolved findings", each headed by its place.
func resolvedSection(parts markup.Parts) []stateRecord {
	at := slices.IndexFunc(parts, func(part markup.Part) bool { return part.Kind == markup.Summary && part.Opens("resolved findings") })
	if at < 0 {
		return nil
	}
	section := parts.Folded(at)
	var records []stateRecord
	for _, entry := range section.Entries(markup.Part.IsHeading) {
		path, line := reading.SplitPlace(entry[0].Plain())
		records = append(records, stateRecord{Body: entry[1:].Source(), Path: path, Line: line, State: resolved})
	}
	if len(records) > 0 {
		return records
	}
	first := section.First()
	for _, entry := range section.Entries(func(part markup.Part) bool { return part.IsOuterItem() || part == first }) {
		records = append(records, stateRecord{Body: entry.EntrySource(), State: resolved})
	}
	return records
}
