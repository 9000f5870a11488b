package adjudicator

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"adjudicate/adjudicator/internal/dialect"
	"adjudicate/schema"
)

// vetoes are the causes that hold even with a marker.
func (h *hearing) vetoes(r *reviewer, lastPersonPass time.Time) []schema.Reason {
	reasons := slices.Concat(h.noAccess(r), h.running(r))
	for _, q := range slices.Backward(r.qualms) {
		switch {
		case q.Cause == schema.CausePartial && !r.acceptsPartial():
			reasons = append(reasons, reasonIn(q.Post, q.Cause, "its review left files out", q.Quote))
		case q.Cause == schema.CauseInconclusive && (lastPersonPass.IsZero() || lastPersonPass.Before(saidAt(q.Post))):
			reasons = append(reasons, reasonIn(q.Post, q.Cause, "it finished and gave no verdict", q.Quote))
		}
	}
	for _, f := range r.shortfalls {
		if f.Blocking {
			reasons = append(reasons, reasonIn(f.source.Post, schema.CauseCountMismatch, f.Title, f.Text))
		}
	}
	return reasons
}

func (h *hearing) noAccess(r *reviewer) []schema.Reason {
	if r.attested != nil {
		return h.attesterLacksAccess(r.attested)
	}
	detail := "the account has no write access"
	switch access := h.accessOf(r); {
	case access == accessGranted:
		return nil
	case r.account == nil:
		detail = "the account is deleted"
	case access == accessUnknown:
		detail = "the snapshot does not show that the account has write access"
	}
	return []schema.Reason{{Cause: schema.CauseNoAccess, Detail: detail}}
}

func (h *hearing) running(r *reviewer) []schema.Reason {
	cause, detail := schema.CauseRunning, "it is still reviewing"
	if h.snapshot.TimedOut {
		cause, detail = schema.CauseTimedOut, "it was still reviewing when the wait ended"
	} else if h.rewound {
		detail = "it was still reviewing at the merge"
	}
	for _, notice := range slices.Backward(r.notices) {
		if notice.Cause == schema.CauseRunning && !r.finishedAfter(notice.Post) {
			return []schema.Reason{reasonIn(notice.Post, cause, detail, notice.Quote)}
		}
	}
	for _, check := range r.current {
		if !check.Run.Done() {
			return []schema.Reason{reasonIn(check, cause, detail, cmp.Or(check.Quote(), check.Run.Name+": "+string(check.Run.Status)))}
		}
	}
	return nil
}

// finishedAfter reports whether a marker for the head is known to be newer than a message. A check speaks until it is replaced.
func (r *reviewer) finishedAfter(post *dialect.Post) bool {
	return post.Kind != dialect.Check && !post.WrittenAt.IsZero() && r.markedAt().After(post.WrittenAt)
}

func isRunning(reason schema.Reason) bool {
	return reason.Cause == schema.CauseRunning || reason.Cause == schema.CauseTimedOut
}

func (h *hearing) incomplete(r *reviewer) []schema.Reason {
	if r.attested != nil {
		return unchecked(r.attested)
	}
	needed := []schema.Surface{schema.SurfaceReviews, schema.SurfaceComments, schema.SurfaceThreads, schema.SurfaceCommits, schema.SurfaceEvents}
	if r.hasCheck() {
		needed = append(needed, schema.SurfaceCheckRuns, schema.SurfaceStatuses)
	}
	if gaps := h.gaps(needed); gaps != "" {
		return []schema.Reason{{Cause: schema.CauseIncomplete, Detail: gaps}}
	}
	return nil
}

// gaps says which of some surfaces were not read completely, and why.
func (m *moment) gaps(surfaces []schema.Surface) string {
	var whys []string
	names := map[string][]string{}
	for _, surface := range surfaces {
		if m.isComplete(surface) {
			continue
		}
		why := strings.ReplaceAll(string(m.snapshot.ReadOf(surface)), "_", " ")
		if said := m.snapshot.ReadErrors[surface]; said != "" {
			why += " (" + said + ")"
		}
		if names[why] == nil {
			whys = append(whys, why)
		}
		names[why] = append(names[why], string(surface))
	}
	for i, why := range whys {
		whys[i] = strings.Join(names[why], ", ") + ": " + why
	}
	return strings.Join(whys, "; ")
}
