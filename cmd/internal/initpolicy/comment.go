package initpolicy

import (
	"fmt"
	"slices"

	"adjudicate/cmd/internal/render"
)

// Bounds on the lists in a comment.
const (
	shownInPolicy = 8
	shownGains    = 6
)

// effectComment writes the comment that stands above a starting policy.
func effectComment(effect Effect, choices Choices) []byte {
	f := &policyFile{}
	f.comment("", "A starting policy for adjudicate. Save it as .adjudicate.yaml on the base branch.")
	f.WriteLine("#")
	f.basis(choices)
	f.WriteLine("#")
	f.comment("", "Effect: "+effect.WouldPass()+".")
	if len(effect.Obstacles) > 0 {
		f.comment("", "Against the others, by number of pull requests:")
	}
	obstacles := render.FirstOf(effect.Obstacles, shownInPolicy)
	for _, obstacle := range obstacles.Items {
		f.WriteLine(fmt.Sprintf("# %5d  %s", obstacle.Count, printable(render.Truncate(obstacle.Name, 80))))
	}
	f.more(obstacles.More)
	f.gains(effect, choices)
	return f.Bytes()
}

func (f *policyFile) basis(s Choices) {
	text := "Drawn from " + render.Count(s.PullRequests, "pull request") + "."
	if left := s.PullRequests - s.Typical; left > 0 {
		text += fmt.Sprintf(" The choices and the effect leave out %d: drafts, closed ones, and those of bots that get no review.", left)
	}
	if s.Typical < Lately {
		text += " That is too few to show a habit, so check each choice."
	}
	if s.Repos > 1 {
		text += fmt.Sprintf(" They are of %d repositories; where those differ, run init on each.", s.Repos)
	}
	if s.Incomplete > 0 {
		text += fmt.Sprintf(" The evidence on %d is incomplete, so a reviewer may have been missed, and that alone stops a pass: fetch those.", s.Incomplete)
	}
	if s.WithPolicy > 0 {
		text += fmt.Sprintf(" The policy saved in %d of them was not used.", s.WithPolicy)
	}
	f.comment("", text)
}

func (f *policyFile) gains(effect Effect, choices Choices) {
	switch {
	case len(effect.Gains) > 0:
		f.WriteLine("#")
		f.comment("", "Each of these changes, made alone, asks for less and would let more pass:")
	case effect.Passed.Count < effect.Passed.Of:
		f.WriteLine("#")
		f.comment("", "No more would pass with carry_over, a bot's unlabelled or block_at, or an exempt bot, each tried alone.")
	}
	shown := render.FirstOf(effect.Gains, shownGains)
	for _, gain := range shown.Items {
		line, cost := gain.words(choices)
		if added := gain.Passed.Of - effect.Passed.Of; added > 0 {
			cost += fmt.Sprintf(" This also counts the %d of its own left out above.", added)
		}
		f.WriteLine(fmt.Sprintf("# %+5d  %s with %s", gain.More, outOf(gain.Passed), printable(line)))
		for _, part := range render.Wrap(cost, render.ScreenWidth-len("#        ")) {
			f.WriteLine("#        " + part)
		}
	}
	f.more(shown.More)
	if effect.StaleWithoutDigest > 0 {
		f.comment("", fmt.Sprintf("carry_over could not be tried on %s with a stale review and no digests. fetch saves them after a rebase or an update.",
			render.Count(effect.StaleWithoutDigest, "pull request")))
	}
}

// words gives the change as a person would write it, and what it gives up.
func (c Change) words(choices Choices) (line, cost string) {
	const lessThanBlocker = "Only its blockers would stop a merge."
	switch {
	case c.Key == CarryOver:
		return "carry_over: true", "A review would outlast a rebase or an update that keeps the change."
	case c.Key == Exempt:
		return "exempt: {authors: [" + quotedLogin(c.Subject) + "]}", "Its pull requests would need no review."
	case c.Key == Unlabelled:
		return "unlabelled: minor under " + c.Subject, "Its threads with no severity would not stop a merge."
	case slices.ContainsFunc(choices.Bots, func(bot Bot) bool { return bot.Name == c.Subject }):
		return "block_at: blocker under " + c.Subject, lessThanBlocker
	}
	return "the reviewer {name: " + quotedLogin(c.Subject) + ", required: false, block_at: blocker}", lessThanBlocker
}
