// Package codex reads Codex's summary comment, its reactions, and the findings in its messages.
package codex

import (
	"slices"
	"strings"
	"time"

	"adjudicate/adjudicator/internal/reading"
	"adjudicate/adjudicator/internal/timeline"
	"adjudicate/schema"
)

// Hooks is the code that goes with bot.yaml.
var Hooks = reading.Hooks{Read: read}

func read(r *reading.Reader, e *reading.Evidence) {
	for _, thread := range e.Threads {
		f := r.AddThread(thread, r.Severity(thread.Parts()), "")
		r.Alias(reading.TitleKey(f.Path, f.Title), f)
	}
	var summaries []*timeline.Post
	for _, post := range e.Messages() {
		inBody := readBadges(r, post)
		if isSummary(post.Parts()) {
			summaries = append(summaries, post)
		} else {
			m := r.Match(post)
			m.Count("suggestions").Found = inBody
			r.Record(m)
		}
	}
	// A run that was refused shows as failed in the summary.
	refused := slices.ContainsFunc(r.Notices, func(notice reading.Notice) bool {
		return notice.Cause == schema.CauseRefused && !notice.Post.WrittenAt.Before(e.HeadPushedAt)
	})
	for _, summary := range summaries {
		readSummary(r, summary, refused)
	}
	readReactions(r, e, len(summaries) > 0)
}

func readReactions(r *reading.Reader, e *reading.Evidence, hasSummary bool) {
	var last time.Time // when it last wrote anything but the eyes
	for _, post := range slices.Concat(e.Messages(), e.Threads, e.Reactions) {
		isEyes := post.Kind == timeline.Reaction && post.Body == string(schema.ReactionEyes)
		if !isEyes && post.WrittenAt.After(last) {
			last = post.WrittenAt
		}
	}
	for _, reaction := range e.Reactions {
		asksForCode, asksForAny := true, true
		if reaction.On != nil {
			// A reaction stays when its comment is edited, so it answers what the comment said then.
			body, known := reaction.On.BodyAt(reaction.WrittenAt)
			asked := strings.Join(strings.Fields(strings.ToLower(body)), " ")
			asksForCode = strings.Contains(asked, "@codex review")
			asksForAny = !known || asksForCode || strings.Contains(asked, "@codex security review")
		}
		switch schema.ReactionContent(reaction.Body) {
		case schema.ReactionThumbsUp:
			if asksForCode && !hasSummary {
				r.AddMarker(reading.Marker{Post: reaction, Quote: "A thumbs-up reaction"})
			}
		case schema.ReactionEyes:
			if asksForAny && (reaction.WrittenAt.IsZero() || reaction.WrittenAt.After(last)) {
				r.Notice(schema.CauseRunning, reaction, "An eyes reaction")
			}
		default:
		}
	}
}
