package wording

import (
	"cmp"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"

	"adjudicate/adjudicator/internal/fact"
	"adjudicate/adjudicator/internal/head"
	"adjudicate/adjudicator/internal/order"
	"adjudicate/adjudicator/internal/reading"
	"adjudicate/adjudicator/internal/reviewers"
	"adjudicate/adjudicator/internal/timeline"
	"adjudicate/adjudicator/internal/verdict"
	"adjudicate/schema"
)

// reviewer records a verdict with its evidence, for a second reader to check.
func (w writer) reviewer(r *verdict.Reviewer) schema.ReviewerResult {
	result := schema.ReviewerResult{
		Name: r.Name, Kind: r.Kind, Required: r.Required, Advisory: r.Advisory, ByWorkflow: r.ByWorkflow, Excused: r.Excused, Verdict: r.Verdict,
		Reasons: each(r.Reasons, func(reason verdict.Reason) schema.Reason { return w.reason(r, reason) }),
		Check:   shownCheck(r), Review: shownReview(r),
		FindingsTotal: len(r.Findings), BlockingOpen: len(r.Open()),
		Findings: each(r.Findings, w.finding), Shortfalls: each(r.Shortfalls, w.finding),
		PlacesRead: w.placesRead(r), SetAside: w.setAside(r), Caveats: slices.Compact(w.sentences(r.Caveats)),
	}
	for _, f := range r.Findings {
		if f.OnAuthorsWord {
			result.FixedOnAuthorWord++
		}
	}
	if len(r.Markers) > 0 {
		result.Marker = w.marker(r)
	} else {
		result.LastReviewed = w.lastReviewed(r)
	}
	if a := r.Attested; a != nil {
		result.AttestedBy, result.BlockingOpen, result.FindingsTotal = a.AttestedBy, r.AttestedOpen(), max(a.FindingsTotal, r.AttestedOpen())
	}
	return result
}

// marker shows the newest marker, and of those in one post the one in words.
func (w writer) marker(r *verdict.Reviewer) *schema.Marker {
	m := r.Markers[len(r.Markers)-1]
	inWords := slices.IndexFunc(r.Markers, func(other head.Marker) bool {
		return other.Post == m.Post && !other.Hidden
	})
	if inWords >= 0 {
		m = r.Markers[inWords]
	}
	quote := cmp.Or(m.Quote, "A finished review")
	if r.SkippedValidly {
		quote = "No changed file matches " + strings.Join(r.Entry.Paths, ", ") + ", and its check was skipped"
	}
	return &schema.Marker{Quote: quote, URL: m.Post.URL, Commit: cmp.Or(m.Read, w.then.Head), At: m.At.UTC(), CarriedOver: m.CarriedOver}
}

func (w writer) lastReviewed(r *verdict.Reviewer) *schema.Marker {
	for _, m := range slices.Backward(r.SetAside) {
		if m.Cause != schema.CauseStale {
			continue
		}
		commit := m.Post.Commit
		if timeline.IsCommit(m.Commit) {
			commit = cmp.Or(w.then.Commits.Resolve(m.Commit), m.Commit)
		}
		if commit == w.then.Head { // it claims the head, and was found not to be of it
			commit = ""
		}
		if m.Approves() && m.Read != w.then.Head {
			commit = cmp.Or(m.Read, commit)
		}
		return &schema.Marker{Quote: m.Quote, URL: m.Post.URL, Commit: commit, At: m.At.UTC()}
	}
	return nil
}

// shownCheck prefers a check that failed, then one that runs, then the newest.
func shownCheck(r *verdict.Reviewer) *schema.ReviewerCheck {
	if len(r.Checks) == 0 {
		return nil
	}
	check := slices.MaxFunc(r.Checks, func(a, b *timeline.Post) int {
		return cmp.Or(order.FalseFirst(a.Run.Failed(), b.Run.Failed()), order.FalseFirst(!a.Run.Done(), !b.Run.Done()), a.WrittenAt.Compare(b.WrittenAt))
	})
	return &schema.ReviewerCheck{Name: check.Run.Name, Status: check.Run.Status, Conclusion: check.Run.Conclusion, URL: check.URL}
}

func shownReview(r *verdict.Reviewer) *schema.ReviewerReview {
	reviews := r.Evidence.Reviews
	if len(reviews) == 0 {
		return nil
	}
	review, last := reviews[len(reviews)-1], reading.LastVerdict(reviews)
	if last != nil && (r.IsPerson() || last.State == schema.ReviewChangesRequested) {
		review = last
	}
	shown := &schema.ReviewerReview{State: review.State, Commit: review.Commit, URL: review.URL}
	if d := review.Dismissal; d != nil && d.Actor != nil {
		shown.DismissedBy = d.Actor.Login
	}
	return shown
}

func (w writer) placesRead(r *verdict.Reviewer) []string {
	if r.Attested != nil {
		checked, _ := reviewers.Places(r.Attested)
		return checked
	}
	places := []string{}
	add := func(surface schema.Surface, posts []*timeline.Post, noun string) {
		found := english.Plural(len(posts), noun, "")
		if r.Bot != nil && len(posts) > 0 && surface != schema.SurfaceThreads {
			found += " with collapsed sections"
		}
		if w.then.IsComplete(surface) {
			places = append(places, found)
		} else if w.then.Snapshot.Has(surface) {
			places = append(places, found+" (perhaps not all)")
		}
	}
	e := &r.Evidence
	add(schema.SurfaceReviews, e.Reviews, "review")
	if !r.IsPerson() {
		add(schema.SurfaceComments, e.Comments, "comment")
	}
	add(schema.SurfaceThreads, e.Threads, "thread")
	if len(e.Checks) > 0 {
		check := "its check, with output and annotations"
		if len(w.then.Incomplete(schema.SurfaceCheckRuns, schema.SurfaceStatuses)) > 0 {
			check = "its check (perhaps without its output)"
		}
		places = append(places, check)
	}
	if e.Description != nil {
		places = append(places, "its block in the description")
	}
	return places
}

func (w writer) setAside(r *verdict.Reviewer) []schema.SetAside {
	list := []schema.SetAside{}
	add := func(post *timeline.Post, quote string, why fact.Fact) {
		list = append(list, schema.SetAside{Quote: quote, URL: post.URL, Why: w.sentence(why)})
	}
	for i, m := range r.SetAside {
		if m.Why.Kind == fact.ReviewOfOtherCommit { // here it need not be the last
			m.Why.Kind = fact.EarlierReview
		}
		if i+1 == len(r.SetAside) || r.SetAside[i+1].Post != m.Post {
			add(m.Post, m.Quote, m.Why)
		}
	}
	for _, notice := range r.Reading.Notices {
		switch {
		case !notice.Declines() || notice.Post.Doubt == timeline.Lost:
		case !head.SpeaksFor(w.then, notice.Post, notice.Commit):
			add(notice.Post, notice.Quote, fact.Of(fact.NoticeOfEarlierCommit))
		case len(r.Markers) > 0:
			add(notice.Post, notice.Quote, fact.Of(fact.NoticeBesideReview))
		}
	}
	return list
}
