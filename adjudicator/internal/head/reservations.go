package head

import (
	"cmp"
	"slices"
	"time"

	"adjudicate/adjudicator/internal/order"
	"adjudicate/adjudicator/internal/reading"
	"adjudicate/adjudicator/internal/timeline"
	"adjudicate/schema"
)

// Reservation is what a finished review of the head holds against a pass.
type Reservation struct {
	reading.Reservation
	// AsFinding is the finding that a negative verdict becomes where it lists none.
	AsFinding *reading.Finding
}

func newReservation(found reading.Reservation, commit string) Reservation {
	r := Reservation{Reservation: found}
	if r.Cause == schema.CauseNegativeVerdict && len(r.Findings) == 0 {
		r.AsFinding = &reading.Finding{
			Key: "verdict:" + r.Post.ID + ":" + commit, Post: r.Post, Severity: schema.SeverityMajor,
			Title: r.Quote, Place: "verdict", Text: r.Quote, Commit: commit,
		}
		r.Findings = []*reading.Finding{r.AsFinding}
	}
	return r
}

func weighReservations(then *timeline.Timeline, r *Reviewer, runs *runs) []Reservation {
	if len(r.Reading.Reservations) == 0 {
		return nil
	}
	lastMarkers := map[timeline.Kind]time.Time{}
	var lastMarker time.Time
	for _, m := range r.Markers {
		at := m.At
		if m.Post.Kind == timeline.Review {
			at = m.Post.PostedAt
		}
		lastMarkers[m.Post.Kind], lastMarker = order.Latest(lastMarkers[m.Post.Kind], at), order.Latest(lastMarker, m.Post.SaidAt())
	}
	// A reviewer of the team's own is held to its latest word, wherever that stands. A check that merely passed is no word.
	var lastOwnWord time.Time
	if r.Kind == schema.KindOwn && r.Entry.HasMarker() {
		lastOwnWord = r.MarkedAt()
	}
	// One run writes in several places. So a reservation is replaced by a later marker in the same kind of place, or of a later run.
	isReplaced := func(post *timeline.Post) bool {
		said := post.SaidAt()
		byLaterRun := runs.lastGreenStart.After(said) && lastMarker.After(runs.lastGreenStart)
		return !said.IsZero() && (lastMarkers[post.Kind].After(said) || byLaterRun || lastOwnWord.After(said))
	}
	var standing []Reservation
	for _, found := range r.Reading.Reservations {
		stands := found.Post.Doubt != timeline.Lost && found.Post.State != schema.ReviewDismissed
		if stands && r.Stands(then, found.Post, found.Commit) && !isReplaced(found.Post) {
			commit := then.Head
			if !SpeaksFor(then, found.Post, found.Commit) { // it keeps the id that it had before the rebase
				commit = cmp.Or(then.Commits.Resolve(found.Commit), found.Post.Commit, r.Markers[0].Read)
			}
			standing = append(standing, newReservation(found, commit))
		}
	}
	return withoutEchoInCheck(standing)
}

// withoutEchoInCheck keeps a verdict that a run writes both in a message and in its check from becoming two findings.
func withoutEchoInCheck(standing []Reservation) []Reservation {
	inMessage := slices.ContainsFunc(standing, func(r Reservation) bool { return r.AsFinding != nil && r.Post.Kind != timeline.Check })
	return slices.DeleteFunc(standing, func(r Reservation) bool { return inMessage && r.AsFinding != nil && r.Post.Kind == timeline.Check })
}
