package adjudicator

import (
	"time"

	"adjudicate/adjudicator/internal/dialect"
	"adjudicate/schema"
)

// qualm is a remark that stands on the head.
type qualm struct {
	dialect.Qualm
	// verdict is the finding that a negative verdict becomes where it lists none.
	verdict *dialect.Finding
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

func (h *hearing) weighQualms(r *reviewer, runs *runs) {
	if len(r.reading.Qualms) == 0 {
		return
	}
	lastMarkers := map[dialect.Kind]time.Time{}
	var lastMarker time.Time
	for _, m := range r.markers {
		at := m.at
		if m.Post.Kind == dialect.Review {
			at = m.Post.PostedAt
		}
		lastMarkers[m.Post.Kind], lastMarker = latest(lastMarkers[m.Post.Kind], at), latest(lastMarker, saidAt(m.Post))
	}
	// One run writes in several places. So a qualm is replaced by a later marker in the same kind of place, or of a later run.
	isReplaced := func(post *dialect.Post) bool {
		said := saidAt(post)
		byLaterRun := runs.lastGreenStart.After(said) && lastMarker.After(runs.lastGreenStart)
		return !said.IsZero() && (lastMarkers[post.Kind].After(said) || byLaterRun)
	}
	for _, found := range r.reading.Qualms {
		stands := found.Post.Doubt != dialect.Lost && found.Post.State != schema.ReviewDismissed
		if stands && h.speaksForHead(found.Notice) && !isReplaced(found.Post) {
			r.qualms = append(r.qualms, newQualm(found, h.head))
		}
	}
}
