// Package findings gives each finding its id and its status, and says which ones block.
package findings

import (
	"slices"
	"time"

	"adjudicate/adjudicator/internal/account"
	"adjudicate/adjudicator/internal/fact"
	"adjudicate/adjudicator/internal/head"
	"adjudicate/adjudicator/internal/policy"
	"adjudicate/adjudicator/internal/reading"
	"adjudicate/adjudicator/internal/timeline"
	"adjudicate/schema"
)

// Finding is a finding or a shortfall. Its Why is empty: Because holds the same as facts.
type Finding struct {
	schema.Finding
	Source  *reading.Finding
	Because []fact.Fact
	// OnAuthorsWord is true where only the author vouches for its fix, and ByResolving where a resolved thread settles it.
	OnAuthorsWord, ByResolving bool
	// Answered is true where the author has answered it and nobody objects. AwaitsApproval is true where an approval would then settle it.
	Answered, AwaitsApproval bool
	// GraveAndOpen is true where it blocks by its own severity, and not only under a negative verdict.
	GraveAndOpen bool

	finder  *head.Reviewer
	essence string
	// statedAt remembers firstStatedAt.
	statedAt time.Time
	// original is the id of the finding that this one is called a duplicate of.
	original string
}

// Reviewer is a reviewer with its findings, oldest first.
type Reviewer struct {
	*head.Reviewer
	Findings, Shortfalls []*Finding

	bySource map[*reading.Finding]*Finding
}

// Settled is every finding of a pull request, by who raised it.
type Settled struct {
	Reviewers []*Reviewer
	// Others are the threads of accounts that are no reviewers. They never block.
	Others []*Finding
}

// Settle works out what became of each finding.
func Settle(then *timeline.Timeline, p *policy.Policy, accounts *account.Directory, weighed head.Weighed) Settled {
	var settled Settled
	var all []*Finding
	known := ids{}
	for i, r := range slices.Concat(weighed.Reviewers, weighed.Others) {
		collected := collect(then, r, known)
		collected.rateUnlabelled(p.UnlabelledFor(r.Entry))
		all = append(append(all, collected.Findings...), collected.Shortfalls...)
		if i < len(weighed.Reviewers) {
			settled.Reviewers = append(settled.Reviewers, collected)
		} else {
			settled.Others = append(settled.Others, collected.Findings...)
		}
	}
	if len(all) == 0 {
		return settled
	}
	t := newTriage(then, p, accounts, weighed.Reviewers)
	for _, f := range all {
		t.settle(f)
	}
	followDuplicates(all, known)
	for _, r := range settled.Reviewers {
		r.keepDecisions()
		r.markBlocking(p.BlockAtFor(r.Entry))
	}
	return settled
}

func collect(then *timeline.Timeline, finder *head.Reviewer, known ids) *Reviewer {
	r := &Reviewer{Reviewer: finder, bySource: map[*reading.Finding]*Finding{}}
	sources := slices.Clone(r.Reading.Findings)
	for _, reservation := range r.Reservations {
		if reservation.AsFinding != nil {
			sources = append(sources, reservation.AsFinding)
		}
	}
	slices.SortStableFunc(sources, func(a, b *reading.Finding) int { return a.Post.PostedAt.Compare(b.Post.PostedAt) })
	for _, source := range sources {
		f := known.identify(then, finder, source)
		r.Findings, r.bySource[source] = append(r.Findings, f), f
	}
	for _, source := range r.Reading.Shortfalls {
		// With threads missing, a count says nothing about the reviewer.
		if then.IsComplete(schema.SurfaceThreads) && source.Post.Doubt != timeline.Lost {
			r.Shortfalls = append(r.Shortfalls, known.identify(then, finder, source))
		}
	}
	return r
}

func (r *Reviewer) rateUnlabelled(severity schema.Severity) {
	for _, f := range r.Findings {
		if f.Source.Unlabelled && severity != "" {
			f.Severity = severity
		}
	}
}

// keepDecisions spares a finding that the bot posts again under its own id a second wontfix or false_positive.
func (r *Reviewer) keepDecisions() {
	decided := map[string]*Finding{}
	for _, f := range r.Findings {
		earlier := decided[f.Source.OwnID]
		switch {
		case f.Source.OwnID == "":
		case f.Status == schema.FindingWontfix, f.Status == schema.FindingFalsePositive:
			decided[f.Source.OwnID] = f
		case earlier != nil && !f.Status.Settled() && f.Objection == nil:
			f.Status, f.AcceptedBy = earlier.Status, earlier.AcceptedBy
			f.Because = append([]fact.Fact{fact.About(fact.PostedAgain, earlier.ID)}, earlier.Because...)
		}
	}
}

func (r *Reviewer) markBlocking(threshold schema.Severity) {
	for _, f := range r.Findings {
		f.GraveAndOpen = r.Access != account.Lacking && !f.Status.Settled() && f.Severity.AtLeast(threshold)
		f.Blocking = f.GraveAndOpen
	}
	for _, reservation := range r.Reservations {
		if reservation.Cause == schema.CauseNegativeVerdict {
			for _, f := range r.Unsettled(reservation) {
				f.Blocking = true
			}
		}
	}
	for _, f := range r.Shortfalls {
		f.Blocking = !f.Status.Settled()
	}
}

// followDuplicates leaves each duplicate as open as its original, and a cycle of them open.
func followDuplicates(all []*Finding, byID ids) {
	for _, start := range all {
		var chain []*Finding
		f := start
		for f != nil && f.original != "" {
			next := byID[f.original]
			f.original, f.Status = "", schema.FindingOpen
			chain, f = append(chain, f), next
		}
		for _, duplicate := range chain {
			switch {
			case f == nil:
				duplicate.Because = append(duplicate.Because, fact.Of(fact.OriginalUnknown))
			case f.Status.Settled():
				duplicate.Status = schema.FindingDuplicate
			default:
				duplicate.Answered = f.Answered
				duplicate.Status, duplicate.Because = f.Status, append(duplicate.Because, fact.Of(fact.OriginalNotSettled))
			}
		}
	}
}

// Open lists the findings that give open_findings.
func (r *Reviewer) Open() []*Finding {
	return slices.DeleteFunc(slices.Clone(r.Findings), func(f *Finding) bool { return !f.GraveAndOpen })
}

// Unsettled lists which of the findings under a negative verdict are not settled.
func (r *Reviewer) Unsettled(reservation head.Reservation) []*Finding {
	var open []*Finding
	for _, source := range reservation.Findings {
		if f := r.bySource[source]; f != nil && !f.Status.Settled() {
			open = append(open, f)
		}
	}
	return open
}

// Late lists the findings of today that were posted after the merge.
func Late(merge *timeline.Timeline, atMerge, today Settled) []*Finding {
	known := map[string]bool{}
	for _, r := range atMerge.Reviewers {
		for _, f := range r.Findings {
			known[f.ID] = true
		}
	}
	var late []*Finding
	for _, r := range today.Reviewers {
		for _, f := range r.Findings {
			published := f.Source.Post.PublishedAt()
			if known[f.ID] || !merge.IsLater(published) {
				continue
			}
			dated := *f
			if !merge.IsLater(f.RaisedAt) { // it was edited into an older text, or drafted before its review
				dated.RaisedAt = published.UTC()
			}
			late = append(late, &dated)
		}
	}
	slices.SortStableFunc(late, func(a, b *Finding) int { return a.RaisedAt.Compare(b.RaisedAt) })
	return late
}
