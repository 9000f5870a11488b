package adjudicator

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"adjudicate/adjudicator/internal/dialect"
	"adjudicate/schema"
)

// marker is a completion marker with its age and, where it does not count, the reason.
type marker struct {
	dialect.Marker
	at    time.Time
	cause schema.Cause
	why   string
}

const (
	lostText   = "its text was edited after the merge, and what it said at the merge is unknown"
	editedText = "another account was the last to edit its text"
)

func (h *hearing) weighMarkers(r *reviewer, runs *runs) {
	for _, found := range r.reading.Markers {
		m := marker{Marker: found, at: age(found)}
		if m.cause, m.why = h.objection(r, runs, m); m.why == "" {
			r.markers = append(r.markers, m)
		} else {
			r.setAside = append(r.setAside, m)
		}
	}
	byAge := func(a, b marker) int { return a.at.Compare(b.at) }
	slices.SortStableFunc(r.markers, byAge)
	slices.SortStableFunc(r.setAside, byAge)
}

// age is the time of the first revision that holds a marker. A bot that edits one comment in
// place must not make an old marker look new.
func age(m dialect.Marker) time.Time {
	post := m.Post
	if post.Kind != dialect.Description && (m.Proof == "" || post.PostedAt.IsZero()) {
		return post.PostedAt
	}
	for _, revision := range post.Revisions {
		if revision.Body != nil && strings.Contains(*revision.Body, m.Proof) {
			return latest(revision.At, post.PostedAt)
		}
	}
	return saidAt(post)
}

// saidAt dates a post's words. A comment is rewritten for each run, and a review only touched up.
func saidAt(post *dialect.Post) time.Time {
	if post.Kind == dialect.Review {
		return post.PostedAt
	}
	return post.WrittenAt
}

func (m marker) approves() bool { return m.Post.State == schema.ReviewApproved }

// objection says why a marker does not count for the head. The text is empty where it does.
func (h *hearing) objection(r *reviewer, runs *runs, m marker) (schema.Cause, string) {
	post := m.Post
	restsOnState := m.approves() && m.Proof == ""
	switch {
	case post.Doubt == dialect.Untrusted:
		return schema.CauseNoAccess, "it was posted by " + loginOf(post.Author) + ", who cannot give this reviewer's pass"
	case post.Doubt == dialect.Lost && !restsOnState:
		return schema.CauseEvidenceLost, lostText
	case post.Doubt == dialect.EditedByOther && r.kind != schema.KindPerson:
		return schema.CauseEditedByOther, editedText
	case post.State == schema.ReviewDismissed:
		return schema.CauseDismissed, "the review was dismissed"
	case m.approves() && runs.endInDismissal:
		return schema.CauseDismissed, "a later review replaced the approval, and was dismissed"
	}
	switch why := cmp.Or(m.Stale, h.whyOfOtherCommit(m), h.whyTooEarly(r, runs, m)); {
	case why != "":
		return schema.CauseStale, why
	case runs.voids(m):
		return schema.CauseErrored, "that run failed to post its findings"
	case r.kind == schema.KindOwn && r.entry.Check != "" && !runs.isGreen:
		return "", "its check " + r.entry.Check + " has not passed on the head"
	}
	return "", ""
}

func (h *hearing) whyOfOtherCommit(m marker) string {
	post := m.Post
	switch {
	case post.Commit != "" && post.Commit != h.head:
		return "the last review was of " + short(post.Commit)
	case isCommit(m.Commit) && !strings.HasPrefix(h.head, strings.ToLower(m.Commit)):
		return "the last review was of " + short(m.Commit)
	case m.Commit != "" && !h.namesHead(m.Commit):
		return "the commit that it names cannot be told to be the head"
	case post.Commit == "" && (post.Kind == dialect.Review || post.Kind == dialect.Thread):
		return "the snapshot does not say which commit was reviewed"
	}
	return ""
}

func (h *hearing) whyTooEarly(r *reviewer, runs *runs, m marker) string {
	namesNoCommit := m.Post.Commit == "" && m.Commit == ""
	switch {
	case m.at.IsZero():
		return "the snapshot does not say when the review was given"
	case m.approves() && r.attested == nil && m.Post.PostedAt.Before(h.headExistedBy()):
		return "the approval is older than the head: GitHub moved it there after a rebase or an update"
	case namesNoCommit && !h.headNeverMoved() && !runs.passedAround(m.at):
		return "its marker names no commit, and the head may have moved since its run began"
	case m.at.Before(h.baseChangedAt):
		return "the base branch was changed after the review"
	}
	return ""
}

// headExistedBy is the earliest time at which the head can have been reviewed.
func (m *moment) headExistedBy() time.Time { return latest(m.commits.dates[m.head], m.forcePushedAt) }

func (m *moment) headNeverMoved() bool {
	if !m.forcePushedAt.IsZero() || m.commits.showsOtherHead {
		return false
	}
	_, listed := m.commits.position[m.head]
	return listed && len(m.commits.position) == 1 || m.headWasPushedFirst()
}

// headWasPushedFirst trusts no time from a check suite, which is older than the push where the commit was on another branch first.
func (m *moment) headWasPushedFirst() bool {
	pushed, opened := m.pr.HeadPushedAt, m.pr.CreatedAt
	return !pushed.IsZero() && !pushed.After(opened) && m.pr.HeadPushedSource != schema.PushCheckSuite
}
