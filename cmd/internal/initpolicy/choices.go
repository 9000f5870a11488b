package initpolicy

import (
	"cmp"
	"slices"

	"adjudicate/adjudicator"
	"adjudicate/schema"
)

const (
	// habitPercent of the pull requests make something the team's habit.
	habitPercent = 80
	// standInPercent of them make one bot the stand-in of another.
	standInPercent = 10
	// Lately is the number of pull requests that show a bot to have been switched on, or off.
	Lately = 10
)

// Choice is what the policy does with a built-in bot, and why.
type Choice string

// The values of [Choice]. The first two are required.
const (
	Regular       Choice = "regular"
	Grouped       Choice = "grouped"
	Occasional    Choice = "occasional"
	Advisory      Choice = "advisory"
	OnlyIfListed  Choice = "only_if_listed"
	NeverReviewed Choice = "never_reviewed"
	Gone          Choice = "gone"
)

// Bot is a built-in reviewer that was seen.
type Bot struct {
	Name     string
	Choice   Choice
	Seen     Share // of the pull requests since it was switched on, if Newcomer
	Newcomer bool
	Finished int // on the head
}

// Required reports whether the bot, or its group, must earn a pass.
func (b Bot) Required() bool { return b.Choice == Regular || b.Choice == Grouped }

// Group is bots that stand in for each other.
type Group struct {
	Names    []string
	Finished Share // one of them finished the head
}

// Choices is the choices, with the evidence for each.
type Choices struct {
	PullRequests, Repos, WithPolicy, Incomplete int
	// Typical is the number of pull requests that the choices rest on.
	Typical   int
	Bots      []Bot
	Groups    []Group
	OtherBots []Tally
	// Unreviewed holds the bots that open pull requests which only advisory bots review, if any.
	Unreviewed             []Tally
	Approved, ApprovedHead Share

	unreviewed map[string]int
	leftOut    bool // where none is typical, all count
}

func (s Choices) isTypical(one sample) bool { return one.isLive() && s.unreviewed[one.botAuthor] == 0 }

// counts reports whether the choices and the effect rest on a pull request.
func (s Choices) counts(one sample) bool { return s.isTypical(one) || !s.leftOut }

// Approvals is the number of people who must approve. Nobody is required by name: people go on leave.
func (s Choices) Approvals() int {
	if s.Approved.atLeast(habitPercent) {
		return 1
	}
	return 0
}

// RequiresBot reports whether any bot is required.
func (s Choices) RequiresBot() bool { return slices.ContainsFunc(s.Bots, Bot.Required) }

// newChoices makes the choices. Each sample is of another pull request.
func newChoices(seen []sample) Choices {
	all := samples(slices.SortedStableFunc(slices.Values(seen), func(a, b sample) int { return a.openedAt.Compare(b.openedAt) }))
	repos, otherBots := map[string]bool{}, map[string]int{}
	for _, one := range all {
		repos[one.repo] = true
		for _, name := range one.otherBots {
			otherBots[name]++
		}
	}
	unreviewed := unreviewedAuthors(all)
	typical := all.preferring(1, Choices{unreviewed: unreviewed}.isTypical)
	merged := typical.preferring(Lately, func(s sample) bool { return s.state == schema.StateMerged }) // an open one may yet be approved
	s := Choices{
		PullRequests: len(all), Repos: len(repos), WithPolicy: all.share(func(s sample) bool { return s.hasPolicy }).Count,
		Incomplete: all.share(func(s sample) bool { return s.partlyRead }).Count,
		Typical:    len(typical), OtherBots: mostFirst(otherBots), Unreviewed: mostFirst(unreviewed),
		Approved:     merged.share(func(s sample) bool { return s.approved }),
		ApprovedHead: merged.share(func(s sample) bool { return s.approvedHead }),
		unreviewed:   unreviewed, leftOut: len(typical) < len(all),
	}
	for _, bot := range adjudicator.BuiltIns() {
		if all.reached(appeared, bot.Name).Count > 0 {
			s.Bots = append(s.Bots, choose(bot, typical))
		}
	}
	slices.SortStableFunc(s.Bots, func(a, b Bot) int { return cmp.Compare(b.Finished, a.Finished) })
	s.group(typical)
	return s
}

func unreviewedAuthors(all samples) map[string]int {
	opened, gotReview := map[string]int{}, map[string]bool{"": true}
	var reviewers []string
	for _, bot := range adjudicator.BuiltIns() {
		if !bot.Advisory { // a scanner runs on every pull request, also on those that the review bots skip
			reviewers = append(reviewers, bot.Name)
		}
	}
	for _, s := range all {
		opened[s.botAuthor]++
		gotReview[s.botAuthor] = gotReview[s.botAuthor] || s.anyReached(reviewed, reviewers...)
	}
	for author, got := range gotReview {
		if got {
			delete(opened, author)
		}
	}
	return opened
}

// choose takes the samples oldest first.
func choose(builtIn adjudicator.BuiltIn, typical samples) Bot {
	name := builtIn.Name
	bot := Bot{Name: name, Choice: Occasional, Seen: typical.reached(appeared, name), Finished: typical.reached(finished, name).Count}
	first := slices.IndexFunc(typical, func(s sample) bool { return s.anyReached(appeared, name) })
	sinceFirst := typical[max(0, first):].reached(appeared, name)
	switch {
	case builtIn.OnlyIfListed:
		bot.Choice = OnlyIfListed
	case builtIn.Advisory:
		bot.Choice = Advisory
	case first < 0: // only on drafts and the like
	case typical.reached(reviewed, name).Count == 0:
		bot.Choice = NeverReviewed
	case typical[max(0, len(typical)-Lately):].reached(appeared, name).Count == 0:
		bot.Choice = Gone
	case bot.Seen.atLeast(habitPercent):
		bot.Choice = Regular
	case sinceFirst.Of >= Lately && sinceFirst.atLeast(habitPercent):
		bot.Choice, bot.Seen, bot.Newcomer = Regular, sinceFirst, true
	}
	return bot
}

// group gives each bot, the most reliable first, those that finish where it does not.
func (s *Choices) group(typical samples) {
	mayJoin := func(bot Bot) bool { return bot.Choice == Regular || bot.Choice == Occasional }
	for i, leader := range s.Bots {
		if !mayJoin(leader) {
			continue
		}
		names := []string{leader.Name}
		for _, other := range s.Bots[i+1:] {
			stoodIn := typical.share(func(s sample) bool { return s.anyReached(finished, other.Name) && !s.anyReached(finished, names...) })
			if mayJoin(other) && stoodIn.atLeast(standInPercent) {
				names = append(names, other.Name)
			}
		}
		if len(names) == 1 || !typical.reached(appeared, names...).atLeast(habitPercent) {
			continue
		}
		s.Groups = append(s.Groups, Group{names, typical.reached(finished, names...)})
		for j, bot := range s.Bots {
			if slices.Contains(names, bot.Name) {
				s.Bots[j].Choice = Grouped
			}
		}
	}
}
