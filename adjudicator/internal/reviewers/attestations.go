package reviewers

import (
	"cmp"
	"slices"

	"adjudicate/adjudicator/internal/account"
	"adjudicate/adjudicator/internal/fact"
	"adjudicate/adjudicator/internal/order"
	"adjudicate/adjudicator/internal/reading"
	"adjudicate/adjudicator/internal/timeline"
	"adjudicate/schema"
)

// attest lets each attestation stand in for a reviewer that left no trace. It never overrides evidence.
func (s *sorter) attest() (caveats []fact.Fact) {
	then := s.then
	if len(then.Snapshot.Attestations) == 0 {
		return nil
	}
	attestations := slices.Clone(then.Snapshot.Attestations)
	// Of several for one reviewer the first counts: one for the head, and of those the least favourable.
	slices.SortStableFunc(attestations, func(a, b schema.Attestation) int {
		return cmp.Or(order.FalseFirst(then.NamesHead(b.ReviewedCommit), then.NamesHead(a.ReviewedCommit)),
			cmp.Compare(favour(&a), favour(&b)), cmp.Compare(a.Reviewer, b.Reviewer), cmp.Compare(a.AttestedBy, b.AttestedBy))
	})
	byName := map[string]*Reviewer{}
	for _, r := range s.all {
		if key := account.BareLogin(r.Name); r != s.author && r.Bot == nil && byName[key] == nil {
			byName[key] = r
		}
	}
	for i := range attestations {
		a := &attestations[i]
		if s.policy.Bots.Named(a.Reviewer) == nil && s.accounts.IsNamed(then.Author, a.Reviewer) {
			caveats = append(caveats, fact.About(fact.AuthorIsAttested, a.Reviewer))
			continue
		}
		r := s.attestedReviewer(a.Reviewer, byName)
		r.inAttestation = true
		switch {
		case r.Attested != nil:
		case r.LeftTrace() || r.Entry.Ignore:
			r.Caveats = append(r.Caveats, fact.About(fact.AttestationUnused, a.AttestedBy))
		default:
			s.standIn(r, a)
		}
	}
	return caveats
}

func (s *sorter) attestedReviewer(name string, byName map[string]*Reviewer) *Reviewer {
	entry, bot, login := s.policy.Find(name), s.policy.Bots.Named(name), account.BareLogin(name)
	r := byName[login]
	switch {
	case entry != nil:
		r = s.byEntry[entry]
	case bot != nil:
		r = s.builtIn(bot)
	case r == nil:
		r = s.add(&Reviewer{Name: name})
		byName[login] = r
	}
	r.Reading = cmp.Or(r.Reading, &reading.Reading{})
	return r
}

// favour orders attestations from one that blocks to one that passes.
func favour(a *schema.Attestation) int {
	run := attestedRun(a)
	_, missed := Places(a)
	switch {
	case a.BlockingOpen != nil && *a.BlockingOpen > 0, a.ReviewState == schema.ReviewChangesRequested, run != nil && run.Failed():
		return 0
	case !a.MarkerSeen, a.ReviewState == schema.ReviewDismissed, run != nil && !run.Done(), len(missed) > 0, a.BlockingOpen == nil:
		return 1
	}
	return 2
}

func attestedRun(a *schema.Attestation) *timeline.Run {
	if a.CheckStatus == "" && a.CheckConclusion == "" {
		return nil
	}
	return &timeline.Run{Name: a.Reviewer, Status: cmp.Or(a.CheckStatus, schema.RunCompleted), Conclusion: a.CheckConclusion, Current: true}
}

// standIn writes an attestation out as the check, the review and the marker that it speaks of.
func (s *sorter) standIn(r *Reviewer, a *schema.Attestation) {
	at := s.then.At
	r.Attested, r.Kind, r.Requested, r.Reading = a, schema.KindAttested, false, &reading.Reading{}
	if run := attestedRun(a); run != nil {
		r.Evidence.Checks = []*timeline.Post{{Kind: timeline.Check, Run: run, PostedAt: at, WrittenAt: at}}
	}
	post := &timeline.Post{Kind: timeline.Comment, State: a.ReviewState, PostedAt: at, WrittenAt: at}
	if a.ReviewState != "" && a.ReviewState != schema.ReviewPending {
		post.Commit = s.then.Commits.Resolve(a.ReviewedCommit)
		r.Evidence.Reviews = []*timeline.Post{post}
	}
	if a.MarkerSeen {
		r.Reading.Markers = []reading.Marker{{Post: post, Quote: cmp.Or(a.Marker, "Its marker, seen by "+a.AttestedBy), Commit: a.ReviewedCommit}}
	} else if a.ReviewedCommit != "" && !s.then.NamesHead(a.ReviewedCommit) {
		r.Reading.Markers = []reading.Marker{{Post: post, Commit: a.ReviewedCommit}}
	}
}

// AttestedOpen is how many blocking findings an attestation leaves open.
func (r *Reviewer) AttestedOpen() int {
	if r.Attested == nil || r.Attested.BlockingOpen == nil {
		return 0
	}
	return *r.Attested.BlockingOpen
}

// Places lists where the writer of an attestation looked, and where not.
func Places(a *schema.Attestation) (checked, missed []string) {
	looked := cmp.Or(a.Checked, &schema.CheckedPlaces{})
	checked = []string{}
	for _, place := range []struct {
		name   string
		looked bool
	}{
		{"collapsed sections", looked.CollapsedSections}, {"inline comments", looked.InlineComments}, {"review threads", looked.ReviewThreads},
	} {
		if place.looked {
			checked = append(checked, place.name)
		} else {
			missed = append(missed, place.name)
		}
	}
	return checked, missed
}
