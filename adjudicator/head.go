package adjudicator

import (
	"cmp"
	"slices"
	"strings"
	"time"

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
	// lastApproval is its last review that approved, also where a push has dismissed it since.
	lastApproval *dialect.Post
}

// marker is a completion marker with its age and, where it does not count, the reason.
type marker struct {
	dialect.Marker
	at    time.Time
	cause schema.Cause
	why   string
}

// qualm is a remark that stands on the head.
type qualm struct {
	dialect.Qualm
	// verdict is the finding that a negative verdict becomes where it lists none.
	verdict *dialect.Finding
}

// weigh works out what of a reviewer's reading belongs to the head.
func (h *hearing) weigh(r *reviewer) {
	for _, check := range r.evidence.Checks {
		if check.Run.Current {
			r.current = append(r.current, check)
		}
	}
	for _, review := range r.evidence.Reviews {
		if h.approvedOnce[review.ID] {
			r.lastApproval = review
		}
	}
	for _, notice := range r.reading.Notices {
		if h.speaksForHead(notice) && notice.Post.Doubt != dialect.Lost && !notice.Post.Foreign &&
			(notice.Post.Run == nil || notice.Post.Run.Current) {
			r.notices = append(r.notices, notice)
		}
	}
	for _, found := range r.reading.Markers {
		m := marker{Marker: found, at: age(found)}
		if m.cause, m.why = h.objection(r, m); m.why == "" {
			r.markers = append(r.markers, m)
		} else {
			r.setAside = append(r.setAside, m)
		}
	}
	byAge := func(a, b marker) int { return a.at.Compare(b.at) }
	slices.SortStableFunc(r.markers, byAge)
	slices.SortStableFunc(r.setAside, byAge)
	for _, found := range r.reading.Qualms {
		if found.Post.Doubt != dialect.Lost && found.Post.State != schema.ReviewDismissed && h.speaksForHead(found.Notice) && !r.outlives(found) {
			r.qualms = append(r.qualms, newQualm(found, h.head))
		}
	}
}

func newQualm(found dialect.Qualm, head string) qualm {
	q := qualm{Qualm: found}
	if q.Cause == schema.CauseNegativeVerdict && len(q.Findings) == 0 {
		q.verdict = &dialect.Finding{
			Key: "verdict:" + q.Post.ID + ":" + head, Post: q.Post, Severity: schema.SeverityMajor,
			Title: q.Quote, Place: "verdict", Text: q.Quote, Commit: head,
		}
		q.Findings = []*dialect.Finding{q.verdict}
	}
	return q
}

// age is the time of the first revision that holds a marker. A bot that edits one comment in
// place must not make an old marker look new.
func age(m dialect.Marker) time.Time {
	if m.Post.Kind == dialect.Review || m.Proof == "" && m.Post.Kind != dialect.Description {
		return m.Post.PostedAt
	}
	for _, revision := range m.Post.Revisions {
		if revision.Body != nil && strings.Contains(*revision.Body, m.Proof) {
			return revision.At
		}
	}
	return m.Post.WrittenAt
}

// objection says why a marker does not count for the head. The text is empty where it does.
func (h *hearing) objection(r *reviewer, m marker) (schema.Cause, string) {
	post := m.Post
	switch {
	case post.Doubt == dialect.Untrusted:
		return schema.CauseNoAccess, "it was posted by " + loginOf(post.Author) + ", who cannot give this reviewer's pass"
	case post.Doubt == dialect.Lost && post.State != schema.ReviewApproved:
		return schema.CauseEvidenceLost, lostText
	case post.Doubt == dialect.EditedByOther && r.kind != schema.KindPerson:
		return schema.CauseEditedByOther, editedText
	case post.State == schema.ReviewDismissed:
		return schema.CauseDismissed, "the review was dismissed"
	}
	if why := cmp.Or(m.Stale, h.whyStale(r, m)); why != "" {
		return schema.CauseStale, why
	}
	for _, notice := range r.notices {
		if notice.VoidsRun && isOfRun(m, notice.Post) {
			return schema.CauseErrored, "that run failed to post its findings"
		}
	}
	if r.kind == schema.KindOwn && r.entry.Check != "" && !slices.ContainsFunc(r.current, func(check *dialect.Post) bool { return check.Run.Green() }) {
		return "", "its check " + r.entry.Check + " has not passed on the head"
	}
	return "", ""
}

const (
	lostText   = "its text was edited after the merge, and what it said at the merge is unknown"
	editedText = "another account was the last to edit its text"
)

func isOfRun(m marker, notice *dialect.Post) bool {
	if notice.Run != nil {
		return !m.Post.WrittenAt.Before(notice.Run.Started)
	}
	return m.Post == notice || !m.at.After(notice.WrittenAt)
}

func (h *hearing) whyStale(r *reviewer, m marker) string {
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
	case m.at.IsZero():
		return "the snapshot does not say when the review was given"
	case post.State == schema.ReviewApproved && r.attested == nil && m.at.Before(h.headExistedBy()):
		return "the approval is older than the head: GitHub moved it there after a rebase or an update"
	case post.Commit == "" && m.Commit == "" && !h.headNeverMoved() && !r.passedAround(m.at):
		return "its marker names no commit, and the head may have moved since its run began"
	case m.at.Before(h.lastEvent(schema.EventBaseChanged)):
		return "the base branch was changed after the review"
	}
	return ""
}

// headExistedBy is the earliest time at which the head can have been reviewed.
func (m *moment) headExistedBy() time.Time {
	committed, pushed := m.commits.dates[m.head], m.lastEvent(schema.EventForcePushed)
	if pushed.After(committed) {
		return pushed
	}
	return committed
}

// lastEvent is the time of the last event of a type that GitHub did not cause by itself.
func (m *moment) lastEvent(kind schema.EventType) time.Time {
	for _, event := range slices.Backward(m.events) {
		if event.Type == kind && !event.Automatic {
			return event.At
		}
	}
	return time.Time{}
}

func (m *moment) headNeverMoved() bool {
	_, listed := m.commits.position[m.head]
	alone := listed && len(m.commits.position) == 1
	pushedFirst := !m.pr.HeadPushedAt.IsZero() && !m.pr.CreatedAt.IsZero() && !m.pr.HeadPushedAt.After(m.pr.CreatedAt)
	// The first check suite is older than the push where the commit was on another branch first.
	pushedFirst = pushedFirst && m.pr.HeadPushedSource != schema.PushCheckSuite
	return (alone || pushedFirst) && !m.commits.sawOther && m.lastEvent(schema.EventForcePushed).IsZero()
}

// passedAround reports whether one of the reviewer's checks on the head was running at a time, and then passed.
func (r *reviewer) passedAround(at time.Time) bool {
	return slices.ContainsFunc(r.evidence.Checks, func(check *dialect.Post) bool {
		return check.Run.PassedAround(at) && !r.declinesIn(check)
	})
}

// declinesIn reports whether a check's own words say that there was no review.
func (r *reviewer) declinesIn(check *dialect.Post) bool {
	return slices.ContainsFunc(r.reading.Notices, func(notice dialect.Notice) bool { return notice.Post == check && notice.Declines() })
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

// outlives reports whether a later finished review of the head has replaced a qualm. One run
// writes in several places, so that takes a later marker in the same kind of place, or a later run.
func (r *reviewer) outlives(q dialect.Qualm) bool {
	said := q.Post.WrittenAt
	if q.Post.Kind == dialect.Review {
		said = q.Post.PostedAt
	}
	rerun := time.Time{}
	for _, check := range r.current {
		if check != q.Post && check.Run.Green() && check.Run.Started.After(said) && !r.declinesIn(check) {
			rerun = check.Run.Started
		}
	}
	for _, m := range slices.Backward(r.markers) {
		sameKind := m.Post.Kind == q.Post.Kind && m.at.After(said)
		if m.Post != q.Post && !said.IsZero() && (sameKind || !rerun.IsZero() && m.Post.WrittenAt.After(rerun)) {
			return true
		}
	}
	return false
}

func loginOf(actor *schema.Actor) string {
	if dialect.IsDeleted(actor) {
		return "a deleted account"
	}
	return actor.Login
}
