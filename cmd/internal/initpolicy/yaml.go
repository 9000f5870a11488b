package initpolicy

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"adjudicate/cmd/internal/render"
)

// policyFile collects YAML. Untrusted text goes only into its comments.
type policyFile struct{ render.Screen }

// policyYAML writes the choices as a policy, with the evidence in comments.
func policyYAML(s Choices) []byte {
	f := &policyFile{}
	f.WriteLine("schema_version: 1")
	f.reviewers(s)
	f.groups(s)
	f.approvals(s)
	f.Gap()
	f.comment("", "The lowest severity that blocks: blocker, major, minor or nit. This is the default.")
	f.WriteLine("block_at: major")
	f.exemptions(s)
	f.Gap()
	f.comment("", "For the example gate, which must not wait for itself:")
	f.WriteLine("# checks:\n#   ignore: [adjudicate, adjudicate-gate, adjudicate-relay]\n#   merge_state: false")
	return f.Bytes()
}

func outOf(share Share) string { return fmt.Sprintf("%d of %d", share.Count, share.Of) }

// printable replaces what a YAML reader refuses even in a comment.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsPrint(r) {
			return r
		}
		return unicode.ReplacementChar
	}, text)
}

// quotedLogin is a login as a YAML string: YAML has all the escapes of Go.
func quotedLogin(login string) string { return strconv.Quote(render.Truncate(login, 60)) }

func (f *policyFile) comment(indent, text string) {
	for _, line := range render.Wrap(text, render.ScreenWidth-len(indent+"# ")) {
		f.WriteLine(indent + "# " + printable(line))
	}
}

func (f *policyFile) more(n int) {
	if n > 0 {
		f.comment("", fmt.Sprintf("and %d more", n))
	}
}

func (f *policyFile) reviewers(s Choices) {
	f.Gap()
	switch {
	case len(s.Bots) == 0:
		f.comment("", "No built-in bot was seen. A review bot that appears on a pull request is required there.")
	case !s.RequiresBot():
		f.comment("", "No bot is required, so a built-in review bot that is not listed here is required where it appears.")
	}
	if len(s.Bots) > 0 {
		f.comment("", "A required reviewer must earn its pass on the head. The findings of any reviewer can block.")
		f.WriteLine("reviewers:")
	}
	for _, bot := range s.Bots {
		f.comment("  ", botEvidence(bot))
		f.WriteLine("  - name: " + bot.Name)
		if !bot.Required() {
			f.WriteLine("    required: false")
		}
	}
	if len(s.OtherBots) == 0 {
		return
	}
	f.Gap()
	f.comment("", "These bots reviewed too, and are not built in. Left unlisted, they are advisory, and a thread of theirs "+
		"with no severity is minor. To require one, add it to reviewers with its marker or check.")
	others := render.FirstOf(s.OtherBots, shownInPolicy)
	for _, bot := range others.Items {
		f.WriteLine("#   - name: " + quotedLogin(bot.Name) + " # seen on " + outOf(Share{Count: bot.Count, Of: s.PullRequests}))
	}
	f.more(others.More)
}

func botEvidence(bot Bot) string {
	seen := "Seen on " + outOf(bot.Seen)
	if bot.Newcomer {
		seen += " since it first appeared"
	}
	return fmt.Sprintf("%s; reviewed the head on %d. %s", seen, bot.Finished, map[Choice]string{
		Regular:       "Required: it is on nearly all.",
		Grouped:       "Required as one of its group below.",
		Occasional:    "Optional: it is there only at times.",
		Advisory:      "Optional: it is advisory, so its pass cannot carry a merge alone unless you add advisory: false.",
		OnlyIfListed:  "Optional, as it is by default: its findings can block, and its pass cannot carry a merge alone.",
		NeverReviewed: "Optional until its set-up is mended: no review of any commit was found.",
		Gone:          fmt.Sprintf("Optional: it is on none of the latest %d.", Lately),
	}[bot.Choice])
}

func (f *policyFile) groups(s Choices) {
	if len(s.Groups) == 0 {
		return
	}
	f.Gap()
	f.comment("", "One earned pass satisfies a group. Delete a group to require each of its members.")
	f.WriteLine("any_of:")
	for _, group := range s.Groups {
		best := s.Bots[slices.IndexFunc(s.Bots, func(bot Bot) bool { return bot.Name == group.Names[0] })]
		f.comment("  ", fmt.Sprintf("They stand in for each other: one of them reviewed the head on %s, %s by itself on %d.",
			outOf(group.Finished), best.Name, best.Finished))
		f.WriteLine("  - [" + strings.Join(group.Names, ", ") + "]")
	}
}

func (f *policyFile) approvals(s Choices) {
	f.Gap()
	choice := "That is no habit, so none is needed."
	if s.Approvals() > 0 {
		choice = "That is a habit, so one is needed, from anyone with write access."
	}
	f.comment("", fmt.Sprintf("A person approved %s, %d of them at the head. %s", outOf(s.Approved), s.ApprovedHead.Count, choice))
	f.WriteLine("approvals: " + strconv.Itoa(s.Approvals()))
}

// exemptions only suggests: to let changes in with no review is for the team to decide.
func (f *policyFile) exemptions(s Choices) {
	if len(s.Unreviewed) == 0 {
		return
	}
	f.Gap()
	f.comment("", "No bot whose pass counts reviewed a pull request of these bots. If theirs need no review:")
	f.WriteLine("# exempt:\n#   authors:")
	authors := render.FirstOf(s.Unreviewed, shownInPolicy)
	for _, author := range authors.Items {
		f.WriteLine(fmt.Sprintf("#     - %s # opened %d", quotedLogin(author.Name), author.Count))
	}
	f.more(authors.More)
}
