package verdict

import (
	"slices"

	"adjudicate/adjudicator/internal/account"
	"adjudicate/adjudicator/internal/fact"
	"adjudicate/adjudicator/internal/findings"
	"adjudicate/adjudicator/internal/head"
	"adjudicate/adjudicator/internal/reviewers"
	"adjudicate/adjudicator/internal/timeline"
	"adjudicate/schema"
)

// caveats lists what a reader should know about the verdict as a whole.
func (j judge) caveats(found reviewers.Found, d Decision) []fact.Fact {
	var caveats []fact.Fact
	if j.then.ChecksExpired() {
		caveats = append(caveats, fact.Of(fact.ChecksExpired))
	}
	caveats = slices.Concat(caveats, found.Caveats, j.changedConfiguration(d.Reviewers))
	if j.then.RestsOnAttestations() {
		caveats = append(caveats, fact.Of(fact.OnlyAttestations))
	}
	for _, check := range d.Checks {
		if !check.Caveat.IsNone() {
			caveats = append(caveats, check.Caveat)
		}
	}
	unknown := 0
	for _, r := range d.Reviewers {
		for _, f := range r.Findings {
			if f.Blocking && f.Thread == schema.ThreadUnknown {
				unknown++
			}
		}
	}
	if unknown > 0 {
		caveats = append(caveats, fact.Fact{Kind: fact.ThreadStateUnknown, Count: unknown})
	}
	return caveats
}

func (j judge) caveatsOn(r *Reviewer) []fact.Fact {
	caveats := slices.Clone(r.Reviewer.Caveats)
	addIf := func(applies bool, caveat fact.Fact) {
		if applies && !caveat.IsNone() {
			caveats = append(caveats, caveat)
		}
	}
	addIf(r.OutsidePaths && !r.SkippedValidly, fact.Fact{Kind: fact.OutsidePaths, Names: r.Entry.Paths})
	addIf(r.Kind == schema.KindOwn && !r.Entry.HasMarker(), fact.Of(doubtOnCheck(r)))
	if len(r.Markers) > 0 {
		addIf(r.CarriedOver(), fact.Fact{Kind: fact.CarriedOver, Commit: r.Markers[len(r.Markers)-1].Read})
		addIf(r.ByWorkflow, fact.Of(fact.AnyWorkflowCould))
		addIf(r.Authorship == reviewers.MayHaveWritten, fact.Of(fact.MayHaveWrittenHead))
	}
	assumed := j.assumption(r)
	addIf(assumed != fact.None, fact.Of(assumed))
	told := map[string]bool{} // a check and a comment may say the same
	for _, said := range r.Reading.Caveats {
		stands := r.Stands(j.then, said.Post, "")
		addIf(stands && !told[said.Quote], fact.Fact{Kind: fact.Says, Words: said.Quote})
		told[said.Quote] = told[said.Quote] || stands
	}
	for _, said := range r.Reservations {
		accepted := fact.Fact{Kind: fact.PartialAccepted, Words: said.Quote}
		if len(said.Unread) > 0 {
			accepted = fact.Fact{Kind: fact.CommitsLeftOutAccepted, Names: said.Unread}
		}
		addIf(said.Cause == schema.CausePartial && r.acceptsPartial(), accepted)
	}
	if observations := r.Reading.Observations; len(observations) > 0 {
		caveats = append(caveats, fact.Fact{Kind: fact.Observations, Count: len(observations), Words: observations[len(observations)-1].Quote()})
	}
	if unknown := slices.DeleteFunc(j.unrecognized(r), (*timeline.Post).IsEmpty); len(unknown) > 0 {
		addIf(len(r.Markers) > 0 && j.newerUnknownReview(r) == nil && j.laterWord(r) == nil, fact.Fact{Kind: fact.OtherReviewUnknown, Words: unknown[len(unknown)-1].Quote()})
	}
	isForeign := func(post *timeline.Post) bool { return post.Foreign }
	addIf(!r.IsPerson() && slices.ContainsFunc(slices.Concat(r.Evidence.Messages(), r.Evidence.Threads), isForeign), fact.Of(fact.OwnTextLost))
	lost := j.then.LostComments
	addIf(lost[r.Account.Key()] || r.Bot != nil && lost[account.BuiltInKey(r.Bot.Name)], fact.Of(fact.CommentDeleted))
	addIf(j.then.Rewound && slices.ContainsFunc(r.Findings, func(f *findings.Finding) bool { return f.ByResolving }), fact.Of(fact.ResolvingHasNoTime))
	return caveats
}

// assumption names what a marker rests on where the snapshot lacks the fact itself.
func (j judge) assumption(r *Reviewer) fact.Kind {
	switch {
	case len(r.Markers) == 0:
	case r.IsPerson() && j.accounts.RestsOnAssociation(r.Markers[0].Post.Author, r.Markers[0].Post.ID):
		return fact.RestsOnAssociation
	case !r.IsPerson() && !slices.ContainsFunc(r.Markers, func(m head.Marker) bool { return !m.Post.EditorUnknown }):
		return fact.EditorUnknown
	}
	return fact.None
}

// doubtOnCheck is for a reviewer whose check is its marker.
func doubtOnCheck(r *Reviewer) fact.Kind {
	for _, check := range r.Checks {
		switch check.Run.Publisher {
		case account.Actions:
			return fact.RestsOnActionsJob
		case "":
			return fact.PublisherUnknown
		}
	}
	return fact.None
}
