package initpolicy

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"adjudicate/adjudicator"
	"adjudicate/cmd/internal/render"
	"adjudicate/schema"
)

// sample is who reviewed one pull request.
type sample struct {
	repo, botAuthor              string
	openedAt                     time.Time
	state                        schema.State
	draft, hasPolicy, partlyRead bool
	approved, approvedHead       bool                // by a person
	builtIns                     map[string]progress // by name
	otherBots                    []string
}

// progress is how far a bot got on one pull request.
type progress int

const (
	absent   progress = iota
	appeared          // it left a notice or a check, or was asked
	reviewed          // some commit
	finished          // the head
)

// newSample reads a result that was reached under the default policy. It keeps no part of the snapshot alive.
func newSample(snapshot *schema.Snapshot, result schema.Result) sample {
	pr := snapshot.PullRequest
	s := sample{
		repo: strings.Clone(strings.ToLower(pr.Repo)), openedAt: cmp.Or(pr.CreatedAt, result.AsOf), state: schema.State(strings.Clone(string(pr.State))),
		draft: pr.Draft, hasPolicy: snapshot.Policy != nil, approved: len(result.ApprovedBy) > 0, builtIns: map[string]progress{},
	}
	s.partlyRead = result.HasHold(schema.CauseIncomplete)
	if adjudicator.IsBot(pr.Author) {
		s.botAuthor = strings.Clone(pr.Author.Login)
	}
	for _, reviewer := range result.Reviewers {
		switch name := strings.Clone(reviewer.Name); reviewer.Kind {
		case schema.KindBuiltIn:
			s.builtIns[name] = progressOf(reviewer)
		case schema.KindOtherBot:
			s.otherBots = append(s.otherBots, name)
		case schema.KindPerson:
			s.approvedHead = s.approvedHead || reviewer.Verdict == schema.EarnedPass
		default: // an attestation says nothing of the next pull request
		}
	}
	return s
}

func progressOf(reviewer schema.ReviewerResult) progress {
	switch {
	case reviewer.Marker != nil:
		return finished
	case reviewer.LastReviewed != nil || reviewer.FindingsTotal > 0:
		return reviewed
	}
	return appeared
}

func (s sample) isLive() bool { return !s.draft && s.state != schema.StateClosed }

// anyReached reports whether one of some bots got at least so far.
func (s sample) anyReached(least progress, names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool { return s.builtIns[name] >= least })
}

type samples []sample

// preferring narrows the samples to those that fit, if there are enough of them.
func (all samples) preferring(enough int, fits func(sample) bool) samples {
	if some := slices.DeleteFunc(slices.Clone(all), func(s sample) bool { return !fits(s) }); len(some) >= enough {
		return some
	}
	return all
}

func (all samples) share(fits func(sample) bool) Share {
	return Share{render.CountOf(all, fits), len(all)}
}

func (all samples) reached(least progress, names ...string) Share {
	return all.share(func(s sample) bool { return s.anyReached(least, names...) })
}

// Share is some of a number of pull requests.
type Share struct{ Count, Of int }

func (s Share) atLeast(percent int) bool { return s.Count > 0 && 100*s.Count >= percent*s.Of }

// Tally is a name, with the number of pull requests that it stands for.
type Tally struct {
	Name  string
	Count int
}

func mostFirst(counts map[string]int) []Tally {
	var tallies []Tally
	for name, count := range counts {
		tallies = append(tallies, Tally{name, count})
	}
	slices.SortFunc(tallies, func(a, b Tally) int { return cmp.Or(cmp.Compare(b.Count, a.Count), cmp.Compare(a.Name, b.Name)) })
	return tallies
}
