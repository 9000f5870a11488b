package adjudicator

import (
	"cmp"
	"slices"
	"time"

	"adjudicate/adjudicator/internal/dialect"
	"adjudicate/schema"
)

// lateFindings lists the findings that were posted after the merge. It hears the pull request again as it
// was fetched, once it has seen that the later posts hold a finding at all.
func (h *hearing) lateFindings() []schema.Finding {
	late := []schema.Finding{}
	if !h.missesFindings {
		return late
	}
	today := newHearing(newMoment(h.snapshot, h.snapshot.FetchedAt, false), h.rules, h.access)
	ro := today.sortEvidence()
	if !slices.ContainsFunc(ro.all, h.objectsLater) {
		return late
	}
	today.hear(ro)
	known := map[string]bool{}
	for _, r := range h.reviewers {
		for _, f := range r.findings {
			known[f.ID] = true
		}
	}
	for _, r := range today.reviewers {
		for _, f := range r.findings {
			if known[f.ID] || !h.cameLater(f.source.Post) {
				continue
			}
			if !h.isLater(f.RaisedAt) { // it was edited into an older text, or drafted before its review
				f.RaisedAt = publishedAt(f.source.Post).UTC()
			}
			late = append(late, f.Finding)
		}
	}
	slices.SortStableFunc(late, func(a, b schema.Finding) int { return a.RaisedAt.Compare(b.RaisedAt) })
	return late
}

// publishedAt is when a post could first be read as it stands. A thread is a draft until its review is submitted.
func publishedAt(post *dialect.Post) time.Time {
	return latest(post.WrittenAt, cmp.Or(post.Review, post).PostedAt)
}

func (m *moment) cameLater(post *dialect.Post) bool { return m.isLater(publishedAt(post)) }

// objectsLater reports whether what a reviewer wrote after the moment, read alone, holds a finding or a qualm.
func (m *moment) objectsLater(r *reviewer) bool {
	later := func(posts []*dialect.Post) []*dialect.Post {
		return slices.DeleteFunc(slices.Clone(posts), func(post *dialect.Post) bool { return !m.cameLater(post) })
	}
	e := r.evidence
	e.Reviews, e.Comments = later(e.Reviews), later(e.Comments)
	if e.Description != nil && !m.cameLater(e.Description) {
		e.Description = nil
	}
	switch {
	case slices.ContainsFunc(e.Threads, m.cameLater), slices.ContainsFunc(e.Checks, func(check *dialect.Post) bool {
		return m.cameLater(check) && !check.Run.IsStatus
	}):
		return true
	case r.bot == nil || len(e.Reviews)+len(e.Comments) == 0 && e.Description == nil:
		return false
	}
	e.Threads = nil
	reading := r.bot.Read(&e)
	return len(reading.Findings)+len(reading.Qualms) > 0
}
