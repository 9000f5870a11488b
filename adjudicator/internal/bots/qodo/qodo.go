// Package qodo reads the findings of Qodo's result, and ties it to a commit.
package qodo

import (
	"cmp"
	"regexp"
	"time"

	"adjudicate/adjudicator/internal/bots/pragent"
	"adjudicate/adjudicator/internal/description"
	"adjudicate/adjudicator/internal/markup"
	"adjudicate/adjudicator/internal/reading"
	"adjudicate/adjudicator/internal/timeline"
)

// Hooks is the code that goes with bot.yaml.
var Hooks = reading.Hooks{
	Read: read,
	// Its older form is a compliance guide beside suggestions that are PR-Agent's to the letter.
	SharesForm: pragent.HoldsSuggestions,
	ShowsInstall: func(bot *reading.Bot, post *timeline.Post) bool {
		return bot.MatchAs(description.InComment, post).Form == complianceForm
	},
	Current: func(_ *reading.Bot, post *timeline.Post) markup.Parts { return beforeHistory(post.Parts()) },
}

const complianceForm = "compliance"

var footerLink = regexp.MustCompile(`^https://\S+/commit/[0-9a-fA-F]+$`)

// longestRun is how long after posting its placeholder Qodo may still be writing its first result there.
const longestRun = 15 * time.Minute

func beforeHistory(parts markup.Parts) markup.Parts {
	return parts.Until(func(part markup.Part) bool {
		return part.Kind == markup.Hidden && part.Text == "FOLDED_SECTION_START" ||
			part.IsHeading() && part.Opens("previous suggestions") || part.IsTitle() && part.Opens("previous compliance checks")
	})
}

func read(r *reading.Reader, e *reading.Evidence) {
	for _, thread := range e.Threads {
		if pragent.HoldsSuggestions(thread) {
			pragent.ReadSuggestions(r, thread)
		} else {
			readThread(r, thread)
		}
	}
	var results []*timeline.Post
	var update *timeline.Post // the newest
	for _, post := range e.Messages() {
		parts := beforeHistory(post.Parts())
		m := r.MatchIn(post, parts)
		switch {
		case m.Form == "update" && post.Doubt == timeline.Sound:
			update = post
		case m.Form == complianceForm:
			readCompliance(r, post)
		case pragent.HoldsSuggestions(post):
			pragent.ReadSuggestions(r, post)
		case m.Fits() && !m.Means.IsNotice():
		case r.Piece("heading", post, parts...).Fits() && readResult(r, e, post, parts):
			results = append(results, post)
		case !m.Fits():
			m = r.Piece("no result", post, parts...)
		}
		r.Record(m)
	}
	earlierRound := e.OnHead(e.Reviews...) < len(e.Reviews) || e.OnHead(e.Threads...) < len(e.Threads)
	for _, result := range results {
		r.AddMarker(markerOf(e, result, update, earlierRound))
	}
}

// markerOf trusts an update notice over the footer, which Qodo may move before it reads the code.
func markerOf(e *reading.Evidence, result, update *timeline.Post, earlierRound bool) reading.Marker {
	footer := ""
	for _, part := range result.Parts() {
		if part.Kind == markup.Hidden && !part.Quoted && footerLink.MatchString(part.Text) {
			footer = reading.LinkedCommit(part.Text)
		}
	}
	marker := reading.Marker{Post: result, Quote: result.Quote(), Proof: cmp.Or(footer, result.Parts().First().Text), Commit: footer}
	switch {
	case update != nil && !update.PostedAt.Before(result.PostedAt):
		marker.Commit, marker.Quote = reading.LinkedCommit(update.Parts().First().Text), update.Quote()
		if result.Doubt == timeline.Sound {
			marker.Post, marker.Proof = update, marker.Commit
		}
		if footer != "" && !reading.SameCommit(footer, marker.Commit) {
			marker.Stale = "its result and its newest update notice name different commits"
		}
	case !reading.SameCommit(footer, e.Head):
	case result.PostedAt.Before(e.HeadPushedAt):
		marker.Stale = "its comment names the head, but is older than the push, and no update notice followed"
	case e.HeadPushedAt.IsZero() && result.WrittenAt.After(result.PostedAt) && (earlierRound || result.WrittenAt.Sub(result.PostedAt) > longestRun):
		marker.Stale = "its comment was rewritten after its first run, and no update notice names the head"
	}
	return marker
}
