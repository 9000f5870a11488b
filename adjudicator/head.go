package adjudicator

import (
	"strings"

	"adjudicate/adjudicator/internal/dialect"
	"adjudicate/schema"
)

// standing is a reading held against the head: what of it counts, and what does not.
type standing struct {
	markers  []marker // for the head, oldest first
	setAside []marker // oldest first
	notices  []dialect.Notice
	qualms   []qualm
	current  []*dialect.Post // its checks that count
	// lastApproval is its last review that approves and is not dismissed.
	lastApproval *dialect.Post
}

// weigh works out what of a reviewer's reading belongs to the head.
func (h *hearing) weigh(r *reviewer) {
	for _, check := range r.evidence.Checks {
		if check.Run.Current {
			r.current = append(r.current, check)
		}
	}
	for _, review := range r.evidence.Reviews {
		if review.State == schema.ReviewApproved {
			r.lastApproval = review
		}
	}
	for _, notice := range r.reading.Notices {
		if isOwnWord(notice.Post) && h.speaksForHead(notice) {
			r.notices = append(r.notices, notice)
		}
	}
	runs := newRuns(r)
	h.weighMarkers(r, runs)
	h.weighQualms(r, runs)
}

// isOwnWord reports whether a post is known to be what the reviewer said at the moment.
func isOwnWord(post *dialect.Post) bool {
	return post.Doubt != dialect.Lost && !post.Foreign && (post.Run == nil || post.Run.Current)
}

// speaksForHead reports whether a notice is about the head: by its commit, or else by its time.
func (m *moment) speaksForHead(notice dialect.Notice) bool {
	post := notice.Post
	switch {
	case post.Commit != "" && post.Commit != m.head:
		return false
	case isCommit(notice.Commit):
		return strings.HasPrefix(m.head, strings.ToLower(notice.Commit))
	}
	return post.Commit == m.head || post.WrittenAt.IsZero() || !post.WrittenAt.Before(m.pr.HeadPushedAt)
}

func loginOf(actor *schema.Actor) string {
	if dialect.IsDeleted(actor) {
		return "a deleted account"
	}
	return actor.Login
}
