package adjudicator

import (
	"cmp"
	"slices"
	"strings"

	"adjudicate/adjudicator/internal/dialect"
	"adjudicate/schema"
)

// attest lets each attestation stand in for a reviewer that left no trace. It never overrides evidence.
func (ro *roster) attest() {
	if len(ro.snapshot.Attestations) == 0 {
		return
	}
	attestations := slices.Clone(ro.snapshot.Attestations)
	// Of several for one reviewer the first counts: one for the head, and of those the least favourable.
	slices.SortStableFunc(attestations, func(a, b schema.Attestation) int {
		return cmp.Or(compareBools(ro.namesHead(b.ReviewedCommit), ro.namesHead(a.ReviewedCommit)),
			cmp.Compare(favour(a), favour(b)), cmp.Compare(a.Reviewer, b.Reviewer), cmp.Compare(a.AttestedBy, b.AttestedBy))
	})
	byName := map[string]*reviewer{}
	for _, r := range ro.all {
		if key := dialect.BareLogin(r.name); r != ro.author && r.bot == nil && byName[key] == nil {
			byName[key] = r
		}
	}
	for i := range attestations {
		a := &attestations[i]
		if dialect.BotNamed(a.Reviewer) == nil && ro.access.isNamed(ro.pr.Author, a.Reviewer) {
			ro.caveats = append(ro.caveats, "The attestation for "+a.Reviewer+" is set aside, since the author is no reviewer.")
			continue
		}
		r := ro.attestedReviewer(a.Reviewer, byName)
		switch r.inAttestation = true; {
		case r.attested != nil:
		case r.leftTrace() || r.entry.Ignore:
			r.caveats = append(r.caveats, "The attestation by "+a.AttestedBy+" is set aside, since the snapshot holds the reviewer's own evidence.")
		default:
			ro.standIn(r, a)
		}
	}
}

func (ro *roster) attestedReviewer(name string, byName map[string]*reviewer) *reviewer {
	var r *reviewer
	if e := ro.rules.findByNameOrLogin(name); e != nil {
		r = ro.byEntry[e]
	} else if bot := dialect.BotNamed(name); bot != nil {
		r = ro.builtIn(bot)
	} else if r = byName[dialect.BareLogin(name)]; r == nil {
		r = ro.add(&reviewer{name: name})
		byName[dialect.BareLogin(name)] = r
	}
	r.reading = cmp.Or(r.reading, &dialect.Reading{})
	return r
}

// favour orders attestations from one that blocks to one that passes.
func favour(a schema.Attestation) int {
	run := attestedRun(&a)
	switch {
	case a.BlockingOpen != nil && *a.BlockingOpen > 0, a.ReviewState == schema.ReviewChangesRequested, run != nil && run.Failed():
		return 0
	case !a.MarkerSeen, a.ReviewState == schema.ReviewDismissed, run != nil && !run.Done(), unchecked(&a) != nil:
		return 1
	}
	return 2
}

func attestedRun(a *schema.Attestation) *dialect.Run {
	if a.CheckStatus == "" && a.CheckConclusion == "" {
		return nil
	}
	return &dialect.Run{Name: a.Reviewer, Status: cmp.Or(a.CheckStatus, schema.RunCompleted), Conclusion: a.CheckConclusion, Current: true}
}

// standIn writes an attestation out as the check, the review and the marker that it speaks of.
func (ro *roster) standIn(r *reviewer, a *schema.Attestation) {
	r.attested, r.kind, r.requested, r.reading = a, schema.KindAttested, false, &dialect.Reading{}
	if run := attestedRun(a); run != nil {
		r.evidence.Checks = []*dialect.Post{{Kind: dialect.Check, Run: run, PostedAt: ro.at, WrittenAt: ro.at}}
	}
	post := &dialect.Post{Kind: dialect.Comment, State: a.ReviewState, PostedAt: ro.at, WrittenAt: ro.at}
	if a.ReviewState != "" && a.ReviewState != schema.ReviewPending {
		post.Commit = ro.commits.resolve(a.ReviewedCommit)
		r.evidence.Reviews = []*dialect.Post{post}
	}
	if a.MarkerSeen {
		marker := dialect.Marker{Post: post, Quote: cmp.Or(a.Marker, "Its marker, seen by "+a.AttestedBy), Commit: a.ReviewedCommit}
		if a.ReviewedCommit == "" {
			marker.Stale = "the attestation names no commit"
		}
		r.reading.Markers = []dialect.Marker{marker}
	} else if a.ReviewedCommit != "" && !ro.namesHead(a.ReviewedCommit) {
		r.reading.Markers = []dialect.Marker{{Post: post, Commit: a.ReviewedCommit}}
	}
}

func (r *reviewer) attestedOpen() int {
	if r.attested == nil || r.attested.BlockingOpen == nil {
		return 0
	}
	return *r.attested.BlockingOpen
}

func (h *hearing) attesterLacksAccess(a *schema.Attestation) []schema.Reason {
	var detail string
	switch {
	case h.rules.SelfTriage:
		return nil
	case dialect.IsDeleted(h.pr.Author):
		detail = "the snapshot names no author, so " + a.AttestedBy + " may be the author"
	case dialect.BareLogin(strings.TrimSpace(a.AttestedBy)) == dialect.BareLogin(h.pr.Author.Login):
		detail = "it is attested by the author"
	default:
		return nil
	}
	return []schema.Reason{{Cause: schema.CauseNoAccess, Detail: detail}}
}

func places(a *schema.Attestation) (checked, missed []string) {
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

func checkedPlaces(a *schema.Attestation) []string {
	checked, _ := places(a)
	return checked
}

func unchecked(a *schema.Attestation) []schema.Reason {
	var gaps []string
	if _, missed := places(a); len(missed) > 0 {
		gaps = append(gaps, "not checked: "+strings.Join(missed, ", "))
	}
	if a.BlockingOpen == nil {
		gaps = append(gaps, "blocking_open is not given")
	}
	if len(gaps) == 0 {
		return nil
	}
	return []schema.Reason{{Cause: schema.CauseIncomplete, Detail: strings.Join(gaps, "; ")}}
}

// restsOnAttestations reports whether the snapshot was written by hand, with no surface at all.
func (m *moment) restsOnAttestations() bool {
	return len(m.snapshot.Attestations) > 0 && !slices.ContainsFunc(schema.Surfaces(), func(surface schema.Surface) bool {
		return m.snapshot.Has(surface) || m.snapshot.ReadOf(surface) != schema.ReadNotRead
	})
}
