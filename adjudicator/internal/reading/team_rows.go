package reading

import (
	"cmp"
	"slices"

	"adjudicate/adjudicator/internal/description"
	"adjudicate/adjudicator/internal/timeline"
	"adjudicate/schema"
)

// Rows are the messages and threads that a policy gives for a reviewer. They are tried after the
// reviewer's own reading, and overrule it, so that they come first for a bot with Go code too.
type Rows struct{ described Bot }

// NewRows gives nil for an entry that has none. Its error is a [*schema.Error] whose pointer starts at the entry.
func NewRows(entry schema.ReviewerPolicy) (*Rows, error) {
	if len(entry.Messages)+len(entry.Threads) == 0 {
		return nil, nil //nolint:nilnil // having no rows is no fault
	}
	described, patterns, err := description.ParseRows(entry)
	return &Rows{Bot{Bot: described, patterns: patterns}}, err
}

// HaveMarker reports whether a row says how the reviewer finishes.
func (rows *Rows) HaveMarker() bool {
	return rows != nil && slices.ContainsFunc(rows.described.Messages, func(row description.Message) bool { return row.Means == description.Finished })
}

// NeedCheck reports whether a row can fit nothing but a check.
func (rows *Rows) NeedCheck() bool {
	return rows != nil && slices.ContainsFunc(rows.described.Messages, func(row description.Message) bool {
		return len(row.Conclusion) > 0 || slices.Equal(row.In, []description.Place{description.InCheck})
	})
}

// Fit reports whether any row picks a post out by its words.
func (rows *Rows) Fit(post *timeline.Post) bool {
	if rows == nil {
		return false
	}
	b, t := &rows.described, textOf(post, post.Parts())
	if post.Kind == timeline.Thread {
		return slices.ContainsFunc(b.Threads, func(row description.Thread) bool { return row.HasTest() && b.has(t, []description.Line{row.Line}) })
	}
	return b.match(b.Messages, t).Fits()
}

// isRemark holds for what a finished review may say as well. Every such row that fits applies, so none is lost to the order of the rows.
func isRemark(means description.Meaning) bool {
	return means.IsReservation() || means == description.Caveat
}

// matchAll gives the first row that says what a post is, and each remark that fits it.
func (r *Reader) matchAll(b *Bot, post *timeline.Post) (first Match, remarks []Match) {
	whole, current := r.textOf(post, post.Parts()), r.textOf(post, r.CurrentParts(post))
	for i, row := range b.Messages {
		switch one := b.Messages[i : i+1]; {
		case isRemark(row.Means):
			remarks = append(remarks, b.match(one, current))
		case first.Fits():
		case row.Means == description.Finished:
			first = b.match(one, current)
		default:
			first = b.match(one, whole)
		}
	}
	return first, slices.DeleteFunc(remarks, func(m Match) bool { return !m.Fits() })
}

func (r *Reader) readRows(e *Evidence) {
	if e.Rows == nil {
		return
	}
	var matches []Match
	meanings := map[*timeline.Post]Match{}
	for _, post := range e.MessagesAndChecks() {
		first, remarks := r.matchAll(&e.Rows.described, post)
		if first.Fits() && !Matches(e.Refusal, post) {
			meanings[post], matches = first, append(matches, first)
		}
		for _, remark := range remarks {
			remark.Commit = cmp.Or(remark.Commit, first.Commit)
			matches = append(matches, remark)
		}
	}
	stillMarked := r.overrule(meanings)
	for _, m := range matches {
		if m.Finished() && stillMarked[m.Post] {
			m.Means = description.Present
		}
		if m.Cause() == schema.CauseNegativeVerdict {
			r.Know(m.Post)
		}
		r.Record(m)
	}
}

// overrule drops what was read from the posts that a row gives another meaning. Findings always stay.
// It returns the posts whose own marker stays, because that may name a commit and the row names none.
func (r *Reader) overrule(meanings map[*timeline.Post]Match) (stillMarked map[*timeline.Post]bool) {
	r.Markers = slices.DeleteFunc(r.Markers, func(marker Marker) bool {
		m := meanings[marker.Post]
		return m.Fits() && (!m.Finished() || m.Commit != "")
	})
	r.Notices = slices.DeleteFunc(r.Notices, func(notice Notice) bool {
		m := meanings[notice.Post]
		return m.Fits() && (!m.Finished() || !r.isOneBlock(notice))
	})
	// Finished does not mean clean: it only supplies a verdict that was missing.
	r.Reservations = slices.DeleteFunc(r.Reservations, func(said Reservation) bool {
		m := meanings[said.Post]
		return m.Fits() && (!m.Finished() || said.Cause == schema.CauseInconclusive)
	})
	stillMarked = map[*timeline.Post]bool{}
	for _, marker := range r.Markers {
		stillMarked[marker.Post] = true
	}
	return stillMarked
}

// rateThreads runs after the counts, since a thread that the team calls no finding was delivered all the same.
func (r *Reader) rateThreads(e *Evidence) {
	if e.Rows == nil || len(e.Rows.described.Threads) == 0 {
		return
	}
	dropped := map[*Finding]bool{}
	for _, thread := range e.Threads {
		severity := e.Rows.described.Severity(thread.Parts())
		if severity == "" || thread.Foreign { // its editor may have written that label
			continue
		}
		if len(r.byPost[thread]) == 0 {
			r.AddThread(thread, "", "")
		}
		f := r.byPost[thread][0]
		f.Severity, f.Unlabelled, dropped[f] = severity, false, severity == description.NoFinding
	}
	isDropped := func(f *Finding) bool { return dropped[f] }
	r.Findings = slices.DeleteFunc(r.Findings, isDropped)
	for i := range r.Reservations {
		r.Reservations[i].Findings = slices.DeleteFunc(r.Reservations[i].Findings, isDropped)
	}
}
