package adjudicator

import (
	"cmp"
	"slices"
	"strings"

	"adjudicate/adjudicator/internal/dialect"
	"adjudicate/schema"
)

// describe records the evidence about a reviewer, for a second reader to check.
func (h *hearing) describe(r *reviewer) schema.ReviewerResult {
	result := schema.ReviewerResult{
		Name: r.name, Kind: r.kind, Required: r.required, Advisory: r.isAdvisory(), Reasons: []schema.Reason{},
		FindingsTotal: len(r.findings), BlockingOpen: len(r.blocking()),
		Findings: published(r.findings), Shortfalls: published(r.shortfalls),
		PlacesRead: h.placesRead(r), SetAside: h.setAside(r),
	}
	for _, f := range r.findings {
		if f.onAuthorsWord {
			result.FixedOnAuthorWord++
		}
	}
	if len(r.markers) > 0 {
		m := shownMarker(r.markers)
		result.Marker = &schema.Marker{Quote: cmp.Or(m.Quote, "A finished review"), URL: m.Post.URL, Commit: h.head, At: m.at.UTC()}
	} else {
		result.LastReviewed = h.lastReviewed(r)
	}
	if len(r.current) > 0 {
		check := slices.MaxFunc(r.current, func(a, b *dialect.Post) int {
			return cmp.Or(compareBools(a.Run.Failed(), b.Run.Failed()), compareBools(!a.Run.Done(), !b.Run.Done()), a.WrittenAt.Compare(b.WrittenAt))
		})
		result.Check = &schema.ReviewerCheck{Name: check.Run.Name, Status: check.Run.Status, Conclusion: check.Run.Conclusion, URL: check.URL}
	}
	if reviews := r.evidence.Reviews; len(reviews) > 0 {
		review := reviews[len(reviews)-1]
		if verdict := dialect.LastVerdict(reviews); verdict != nil && (r.kind == schema.KindPerson || verdict.State == schema.ReviewChangesRequested) {
			review = verdict
		}
		result.Review = &schema.ReviewerReview{State: review.State, Commit: review.Commit, URL: review.URL}
	}
	if a := r.attested; a != nil {
		result.AttestedBy, result.BlockingOpen, result.FindingsTotal = a.AttestedBy, r.attestedOpen(), max(a.FindingsTotal, r.attestedOpen())
	}
	result.Caveats = h.caveatsOn(r)
	return result
}

// shownMarker is the newest marker, and of those in one post the one in words.
func shownMarker(markers []marker) marker {
	newest := markers[len(markers)-1]
	for _, m := range markers {
		if m.Post == newest.Post && !strings.HasPrefix(m.Quote, "<!--") {
			return m
		}
	}
	return newest
}

func (h *hearing) lastReviewed(r *reviewer) *schema.Marker {
	for _, m := range slices.Backward(r.setAside) {
		if m.cause != schema.CauseStale {
			continue
		}
		commit := m.Post.Commit
		if isCommit(m.Commit) {
			commit = cmp.Or(h.commits.resolve(m.Commit), m.Commit)
		}
		if commit == h.head { // it claims the head, and was found not to be of it
			commit = ""
		}
		return &schema.Marker{Quote: m.Quote, URL: m.Post.URL, Commit: commit, At: m.at.UTC()}
	}
	return nil
}

func (h *hearing) placesRead(r *reviewer) []string {
	if r.attested != nil {
		return checkedPlaces(r.attested)
	}
	places := []string{}
	add := func(surface schema.Surface, posts []*dialect.Post, noun string) {
		found := plural(len(posts), noun, noun+"s")
		if r.bot != nil && len(posts) > 0 && surface != schema.SurfaceThreads {
			found += " with collapsed sections"
		}
		if h.isComplete(surface) {
			places = append(places, found)
		} else if h.snapshot.Has(surface) {
			places = append(places, found+" (perhaps not all)")
		}
	}
	e := &r.evidence
	add(schema.SurfaceReviews, e.Reviews, "review")
	if r.kind != schema.KindPerson {
		add(schema.SurfaceComments, e.Comments, "comment")
	}
	add(schema.SurfaceThreads, e.Threads, "thread")
	if len(e.Checks) > 0 {
		places = append(places, "its check, with output and annotations")
	}
	if e.Description != nil {
		places = append(places, "its block in the description")
	}
	return places
}

func (h *hearing) setAside(r *reviewer) []schema.SetAside {
	list := []schema.SetAside{}
	for i, m := range r.setAside {
		if i+1 == len(r.setAside) || r.setAside[i+1].Post != m.Post {
			why := strings.Replace(m.why, "the last review was of", "it is a review of", 1)
			list = append(list, schema.SetAside{Quote: m.Quote, URL: m.Post.URL, Why: why})
		}
	}
	for _, notice := range r.reading.Notices {
		switch {
		case !notice.Declines() || notice.Post.Doubt == dialect.Lost:
		case !h.speaksForHead(notice):
			list = append(list, schema.SetAside{Quote: notice.Quote, URL: notice.Post.URL, Why: "it is about an earlier commit"})
		case len(r.markers) > 0:
			list = append(list, schema.SetAside{Quote: notice.Quote, URL: notice.Post.URL, Why: "it does not cancel a finished review of the head"})
		}
	}
	return list
}
