// Package bugbot tells Bugbot from Cursor's other products, and reads the findings in its older reviews.
package bugbot

import (
	"slices"

	"adjudicate/adjudicator/internal/description"
	"adjudicate/adjudicator/internal/markup"
	"adjudicate/adjudicator/internal/reading"
	"adjudicate/adjudicator/internal/timeline"
)

// Hooks is the code that goes with bot.yaml.
var Hooks = reading.Hooks{Read: read, Claims: claims}

// claims tells its output from that of Cursor's agents and automations, which share the login.
func claims(bot *reading.Bot, post *timeline.Post) bool {
	parts := post.Parts()
	switch {
	case parts.HidesOwn("BUGBOT_BUG_ID"), parts.HidesOwn("BUGBOT_REVIEW"):
		return true
	case parts.Hides("CURSOR_AUTOMATION_ID"):
		return false
	case post.Kind == timeline.Thread:
		return bot.Severity(parts) != "" || isOldBug(parts.First())
	}
	m := bot.MatchAs(description.InReview, post)
	return m.Finished() || m.Fits() && (markup.Says(m.Line.Words(), "bugbot") || markup.Says(parts.First().Words(), "bugbot"))
}

func isOldBug(part markup.Part) bool {
	return (part.Kind == markup.Summary || part.IsHeading()) && !part.Quoted && part.Opens("bug:")
}

const potentialIssues = "potential issues"

func read(r *reading.Reader, e *reading.Evidence) {
	for _, thread := range e.Threads {
		title := thread.Parts().First().Plain()
		r.ReadThread(thread, title, reading.NameOf(reading.ReviewID(thread), reading.Gist(title)))
	}
	threadlessOnHead := 0
	for _, post := range e.Messages() {
		r.Know(post)
		m := r.MatchAs(description.InReview, post)
		if m.Finished() {
			threadless := readOldBugs(r, post)
			m.Count(potentialIssues).Found = threadless
			threadlessOnHead += threadless * e.OnHead(post)
		}
		if !m.Finished() || post.Kind == timeline.Review { // a comment in a review's form has findings, and is no marker
			r.Record(m)
		}
	}
	r.CheckCountsOfReviews()
	// Its check states the same count as its review, and one shortfall is enough.
	told := slices.ContainsFunc(r.Shortfalls, func(f *reading.Finding) bool { return f.Post.Commit == e.Head })
	for _, check := range e.Checks {
		m := r.Match(check)
		m.Count(potentialIssues).Found = threadlessOnHead
		if told {
			m.Count(potentialIssues).Declared = 0
		}
		r.Record(m)
	}
}

// readOldBugs reads the entries of an older review's body, and returns the number that have no thread.
func readOldBugs(r *reading.Reader, post *timeline.Post) (threadless int) {
	r.StartList()
	parts := post.Parts()
	for i := 0; i < len(parts); i++ {
		if !isOldBug(parts[i]) {
			continue
		}
		body := parts.Folded(i)
		if parts[i].IsHeading() {
			body = parts[i+1:]
		}
		entry := parts[i : i+1+len(body.Until(isOldBug))]
		f := &reading.Finding{Post: post, Severity: r.Severity(entry), Title: parts[i].Plain(), Place: reading.BodyPlace(post), Text: entry.Source()}
		if parts[i].IsHeading() {
			f.OwnText = entry.BeforeSection().Source()
		}
		f = r.AddEntry(f, reading.NameOf(post.ID, reading.Gist(f.Title)), reading.NameOf("entry", reading.Gist(f.Title)))
		if f.Post.Review != post {
			threadless++
		}
		i += len(entry) - 1
	}
	return threadless
}
