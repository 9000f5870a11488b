package digest

import (
	"slices"
	"strings"
	"time"

	"adjudicate/adjudicator"
	"adjudicate/schema"
)

const day = 24 * time.Hour

// Idle is the stretch from the last act of a person to the fetch.
type Idle struct {
	Since  time.Time `json:"since"`                  // the last act of a person
	Days   int       `json:"days"`                   // whole days from then to the fetch
	Exempt bool      `json:"exempt"`                 // whether it has a label of --exempt-label
	Posted Step      `json:"notice_posted,omitzero"` // the highest step posted in this stretch
}

// idleOf gives nil where an act or a posted notice may have gone unread.
func idleOf(snapshot *schema.Snapshot, options Options) *Idle {
	for _, surface := range []schema.Surface{
		schema.SurfaceReviews, schema.SurfaceComments, schema.SurfaceThreads, schema.SurfaceCommits, schema.SurfaceEvents,
	} {
		if snapshot.ReadOf(surface) != schema.ReadComplete {
			return nil
		}
	}
	since := lastAct(snapshot)
	if since.IsZero() {
		return nil
	}
	return &Idle{
		Since: since, Days: int(max(0, snapshot.FetchedAt.Sub(since)/day)),
		Exempt: slices.ContainsFunc(snapshot.PullRequest.Labels, func(label string) bool { return containsFold(options.ExemptLabels, label) }),
		Posted: postedStep(snapshot, since, options.Coordinator),
	}
}

// latest keeps the time of the latest act of a person.
type latest struct{ at time.Time }

func (l *latest) act(by *schema.Actor, at time.Time) {
	if !adjudicator.IsBot(by) && at.After(l.at) {
		l.at = at
	}
}

func (l *latest) text(text schema.Text, postedAt time.Time) {
	for _, reaction := range text.Reactions {
		if reaction.Actor != nil { // GitHub may give a bot's reaction no account
			l.act(reaction.Actor, reaction.At)
		}
	}
	if line := lastLine(text.Body); strings.HasPrefix(line, adjudicator.NoteMarkerPrefix) || strings.HasPrefix(line, noticeMarkerPrefix) {
		return
	}
	l.act(text.Author, postedAt)
	for _, edit := range append([]schema.Edit{{At: text.EditedAt, Editor: text.Editor}}, text.Edits...) {
		if edit.Editor == nil {
			edit.Editor = text.Author
		}
		l.act(edit.Editor, edit.At)
	}
}

func lastLine(body string) string {
	body = strings.TrimSpace(body)
	return strings.TrimSpace(body[strings.LastIndexByte(body, '\n')+1:])
}

// lastAct is the opening of the pull request where no person has touched it.
func lastAct(snapshot *schema.Snapshot) time.Time {
	pr := snapshot.PullRequest
	l := latest{pr.CreatedAt}
	l.text(pr.Text, pr.CreatedAt)
	for _, review := range snapshot.Reviews {
		switch review.State {
		case schema.ReviewPending:
			continue
		case schema.ReviewCommented:
		default: // a verdict is an act even where its text is a note
			l.act(review.Author, review.SubmittedAt)
		}
		l.text(review.Text, review.SubmittedAt)
	}
	for _, comment := range snapshot.Comments {
		l.text(comment.Text, comment.CreatedAt)
	}
	for _, thread := range snapshot.Threads {
		for _, comment := range thread.Comments {
			l.text(comment.Text, comment.CreatedAt)
		}
	}
	for _, event := range snapshot.Events {
		if !event.Automatic {
			l.act(event.Actor, event.At)
		}
	}
	l.pushes(snapshot)
	return l.at.UTC().Truncate(time.Second) // as the marker of a notice writes it
}

// pushes takes each commit for an act of its author, since an ordinary push leaves no event.
func (l *latest) pushes(snapshot *schema.Snapshot) {
	pr := snapshot.PullRequest
	var rebasedByBot time.Time // a rebase gives a person's commits new dates
	forcedHead := false
	for _, event := range snapshot.Events {
		if event.Type != schema.EventForcePushed {
			continue
		}
		forcedHead = forcedHead || event.After == pr.HeadSHA
		if adjudicator.IsBot(event.Actor) && event.At.After(rebasedByBot) {
			rebasedByBot = event.At
		}
	}
	for _, commit := range snapshot.Commits {
		at := commit.CommittedAt
		if commit.SHA == pr.HeadSHA && !pr.HeadPushedAt.IsZero() {
			at = pr.HeadPushedAt
		} else if at.After(snapshot.FetchedAt) { // the committer's clock was wrong
			continue
		}
		if !forcedHead && at.After(rebasedByBot) { // else the event has said who pushed
			l.act(commit.Author, at)
		}
	}
}
