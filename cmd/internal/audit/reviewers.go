package audit

import (
	"cmp"
	"maps"
	"slices"

	"adjudicate/cmd/internal/pull"
	"adjudicate/schema"
)

// Reviewer counts one reviewer's verdicts and findings.
type Reviewer struct {
	Name        string              `json:"name"`         // a built-in name or a login
	Kind        schema.ReviewerKind `json:"kind"`         // what kind of reviewer it is, as in a result
	Merges      int                 `json:"merges"`       // the merges where it was required, passed or blocked: the sum of the next four
	Earned      int                 `json:"earned"`       // those where it earned its pass
	Blocked     int                 `json:"blocked"`      // those where it blocked
	Unearned    int                 `json:"unearned"`     // those where it did neither
	Unknown     int                 `json:"unknown"`      // those with no pass, perhaps only for lost evidence
	EarnedShare *float64            `json:"earned_share"` // from 0 to 1, without the unknown; null where nothing else is left
	Optional    int                 `json:"optional"`     // further merges, where it was not required and neither passed nor blocked
	Refused     int                 `json:"refused"`      // of the unearned and the optional, those that it declined to review
	Stale       int                 `json:"stale"`        // of the unearned and the optional, those where it reviewed another commit
	Findings    Findings            `json:"findings"`     // what had become of its findings at the merge
}

// Findings says what had become of a reviewer's findings at the merge.
type Findings struct {
	Raised   int `json:"raised"`   // all of them: the sum of the next four
	Fixed    int `json:"fixed"`    // settled as fixed
	Declined int `json:"declined"` // settled by a decision not to fix them
	Resolved int `json:"resolved"` // settled with no word on how
	Open     int `json:"open"`     // not settled
}

func countFindings(findings []schema.Finding) Findings {
	counts := Findings{Raised: len(findings)}
	for _, finding := range findings {
		switch finding.Status {
		case schema.FindingFixed:
			counts.Fixed++
		case schema.FindingWontfix, schema.FindingFalsePositive, schema.FindingDuplicate:
			counts.Declined++
		case schema.FindingResolved:
			counts.Resolved++
		case schema.FindingOpen, schema.FindingDisputed, schema.FindingAuthorResolved:
			counts.Open++
		}
	}
	return counts
}

func (f Findings) plus(more Findings) Findings {
	return Findings{f.Raised + more.Raised, f.Fixed + more.Fixed, f.Declined + more.Declined, f.Resolved + more.Resolved, f.Open + more.Open}
}

// outcome is how a review ended. Where people count as one, the highest stands for them all.
type outcome int

const (
	noPassNeeded outcome = iota
	passLost
	noPass
	passed
	blocking
)

// review is how one reviewer did on one merge.
type review struct {
	name     string
	kind     schema.ReviewerKind
	outcome  outcome
	cause    schema.Cause // the deciding one
	findings Findings
}

// reviewsOf leaves out a person who only joined the talk.
func reviewsOf(result, known schema.Result) []review {
	var reviews []review
	for _, reviewer := range result.Reviewers {
		r := review{name: reviewer.Name, kind: reviewer.Kind, findings: countFindings(reviewer.Findings)}
		blocked := reviewer.Verdict == schema.Blocked
		if i := slices.IndexFunc(known.Reviewers, func(k schema.ReviewerResult) bool { return k.Name == r.name }); i >= 0 {
			reviewer = known.Reviewers[i]
		}
		switch {
		case reviewer.Verdict == schema.Blocked:
			r.outcome = blocking
		case blocked && (reviewer.Verdict == schema.EarnedPass || !reviewer.Required): // only by threads of unknown state
			r.outcome = passLost
		case reviewer.Verdict == schema.EarnedPass:
			r.outcome = passed
		case !reviewer.Required:
			r.cause = decidingReason(reviewer).Cause
		case knownNotToEarn(reviewer):
			r.outcome, r.cause = noPass, decidingReason(reviewer).Cause
		default:
			r.outcome = passLost
		}
		if r.kind != schema.KindPerson || r.outcome != noPassNeeded || r.findings.Raised > 0 || r.cause == schema.CauseStale {
			reviews = append(reviews, r)
		}
	}
	return reviews
}

// grouping says whether people are counted by name, or together.
type grouping bool

const (
	eachPerson  grouping = false
	peopleAsOne grouping = true
)

const peoplesLabel = "People"

func (g grouping) apply(reviews []review) []review {
	if g == eachPerson {
		return reviews
	}
	var others []review
	var people *review
	for _, r := range reviews {
		if r.kind != schema.KindPerson {
			others = append(others, r)
			continue
		}
		if people == nil {
			people = &review{name: peoplesLabel, kind: r.kind, outcome: r.outcome, cause: r.cause}
		}
		if r.outcome > people.outcome || r.outcome == people.outcome && r.cause == schema.CauseStale {
			people.outcome, people.cause = r.outcome, r.cause
		}
		people.findings = people.findings.plus(r.findings)
	}
	if people != nil {
		others = append(others, *people)
	}
	return others
}

func reviewers(merges []*Merge, g grouping) []Reviewer {
	byName := map[string]Reviewer{}
	for _, m := range merges {
		for _, r := range g.apply(m.reviews) {
			byName[pull.LoginKey(r.name)] = byName[pull.LoginKey(r.name)].with(r)
		}
	}
	return slices.SortedFunc(maps.Values(byName), func(a, b Reviewer) int {
		return cmp.Or(b.Merges-a.Merges, b.Optional-a.Optional, cmp.Compare(a.Name, b.Name))
	})
}

func (sum Reviewer) with(r review) Reviewer {
	sum.Name, sum.Kind, sum.Findings = cmp.Or(sum.Name, r.name), cmp.Or(sum.Kind, r.kind), sum.Findings.plus(r.findings)
	switch r.outcome {
	case passed:
		sum.Earned++
	case blocking:
		sum.Blocked++
	case passLost:
		sum.Unknown++
	case noPass:
		sum.Unearned++
	case noPassNeeded:
		sum.Optional++
	}
	if r.cause == schema.CauseRefused {
		sum.Refused++
	}
	if r.cause == schema.CauseStale {
		sum.Stale++
	}
	sum.Merges = sum.Earned + sum.Blocked + sum.Unearned + sum.Unknown
	sum.EarnedShare = share(sum.Earned, sum.Merges-sum.Unknown)
	return sum
}
