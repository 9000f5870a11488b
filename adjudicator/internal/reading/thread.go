package reading

import (
	"cmp"
	"slices"
	"strings"

	"adjudicate/adjudicator/internal/description"
	"adjudicate/adjudicator/internal/markup"
	"adjudicate/adjudicator/internal/timeline"
	"adjudicate/schema"
)

// ReadThread records a thread as the description says, and files it under some names. It gives nil
// for one that is no finding. The title may be empty.
func (r *Reader) ReadThread(thread *timeline.Post, title string, names ...string) *Finding {
	severity := r.Severity(thread.Parts())
	if severity == description.NoFinding {
		if !thread.Foreign { // else its editor may have written that label
			r.Present = true
			if r.CountsObservations {
				r.Observations = append(r.Observations, thread)
			}
			r.markFixedReplies(thread)
			return nil
		}
		severity = ""
	}
	if title == "" && r.ThreadTitle != "" {
		if match := r.patterns[r.ThreadTitle].FindStringSubmatch(thread.Parts().First().Text); match != nil {
			title = markup.Plain(match[1])
		}
	}
	if title == "" && len(r.NoTitle) > 0 {
		title = r.TitleBelowLabels(thread.Parts())
	}
	f := r.AddThread(thread, severity, title, names...)
	if f.Unlabelled {
		f.Severity = cmp.Or(r.Unlabelled, f.Severity)
	}
	if r.ThreadID != "" && !thread.Foreign {
		f.OwnID, _ = thread.Parts().Hidden(r.ThreadID)
	}
	f.settleIfStamped()
	for _, reply := range thread.OwnReplies {
		if len(r.FixedReplies) > 0 && r.has(textOf(reply, reply.Parts()), r.FixedReplies) {
			f.Settle(schema.FindingFixed, reply)
		}
	}
	r.markFixedReplies(thread)
	return f
}

// settleIfStamped looks for the bot's own stamp, in its thread or in a reply.
func (f *Finding) settleIfStamped() {
	for _, post := range slices.Concat([]*timeline.Post{f.Post}, f.Post.OwnReplies) {
		if IsStamped(post) {
			f.Settle(schema.FindingFixed, post)
		}
	}
}

// TitleBelowLabels is the first line of a finding that fits no pattern of no_title.
func (b *Bot) TitleBelowLabels(parts markup.Parts) string {
	const mostLabels = 3
	return firstOf(parts.Opening(mostLabels+1), func(part markup.Part) bool { return !b.matchesAny(b.NoTitle, part.Words()) }).First().Plain()
}

// markFixedReplies takes a reply that confirms a fix for a marker, where the bot wrote it during a run on the head that passed.
func (r *Reader) markFixedReplies(thread *timeline.Post) {
	for _, reply := range thread.OwnReplies {
		if r.replyPasses.Cover(reply.PostedAt) && r.has(textOf(reply, reply.Parts()), r.FixedReplies) {
			r.Mark(reply, reply.Parts().First(), "")
		}
	}
}

// AddThread records a thread as a finding, and files it under some names. With no severity it is major.
func (r *Reader) AddThread(thread *timeline.Post, severity schema.Severity, title string, names ...string) *Finding {
	if thread.Foreign { // whoever edited it may have lowered the label
		severity = Graver(severity, schema.SeverityMajor)
	}
	if title == "" {
		title = cmp.Or(thread.Parts().First().Plain(), titleOfContent(thread.Body))
	}
	f := r.Add(&Finding{
		Key: ThreadKey(thread), Post: thread, Severity: cmp.Or(severity, schema.SeverityMajor), Title: title,
		Path: thread.Thread.Path, Line: thread.Thread.Line, Place: "thread", Text: thread.Body, Unlabelled: severity == "",
	})
	r.File(f, names...)
	return f
}

// titleOfContent names what a thread with no prose holds.
func titleOfContent(body string) string {
	switch {
	case strings.Contains(body, "```suggestion"):
		return "Suggested change"
	case strings.Contains(body, "```"), strings.Contains(body, "~~~"):
		return "A block of code"
	case strings.Contains(body, "!["), strings.Contains(body, "<img"):
		return "A picture"
	}
	return ""
}

// Severity is what the first row of threads that gives one makes of a thread, or of an entry in the
// same form. With no such rows it is the label that the text opens with.
func (b *Bot) Severity(parts markup.Parts) schema.Severity {
	if len(b.Threads) == 0 {
		return OpeningLabel(parts)
	}
	t := &text{parts: parts}
	for i := range b.Threads {
		row := &b.Threads[i]
		var gravest schema.Severity
		for _, line := range b.find(&row.Line, t, "", len(t.parts)) {
			gravest = cmp.Or(row.Severity, Graver(gravest, b.severityIn(row, line)))
		}
		if gravest != "" && (len(row.With) == 0 || b.has(t, row.With)) {
			return gravest
		}
	}
	return ""
}

func (b *Bot) severityIn(row *description.Thread, line markup.Part) schema.Severity {
	switch row.From {
	case description.FromLabel:
		return Label(line.Text)
	case description.FromBadge:
		return Badge(line.Text)
	}
	word, _ := b.group(&row.Line, line, description.GroupSeverity)
	return SeverityOf(word)
}
