package reviewers

import (
	"slices"

	"adjudicate/adjudicator/internal/account"
	"adjudicate/adjudicator/internal/timeline"
	"adjudicate/schema"
)

// Authorship says whether a person wrote the code that they approve.
type Authorship int

// The kinds of authorship.
const (
	Independent Authorship = iota
	// MayHaveWritten is for one whose name is on the head, which may only be an update from the base.
	MayHaveWritten
	WroteNewest
	WroteEarlier
	WroteMost
	AlteredByForcePush
)

// Bars reports whether the person's approval is of their own code.
func (a Authorship) Bars() bool { return a > MayHaveWritten }

// AuthorshipAt says how far a person wrote the pull request as it stood at a commit.
func AuthorshipAt(then *timeline.Timeline, rule schema.Independence, who *account.Account, commit string) Authorship {
	if rule == schema.IndependenceNone || who.IsDeleted() || !then.Writers.MayHold(who) {
		return Independent
	}
	commits := then.Commits.UpTo(commit)
	pushed := map[string]bool{commit: true}
	found, passedNewest := Independent, false
	for _, c := range slices.Backward(commits) {
		pushed[c.SHA] = true
		if c.Parents == nil {
			found = max(found, byCount(commits, who))
			break
		}
		switch {
		case c.IsMerge():
			continue
		case wrote(who, c) && !passedNewest:
			return WroteNewest
		case wrote(who, c):
			return WroteEarlier
		}
		passedNewest = true
		if rule != schema.IndependenceAll {
			break
		}
	}
	if alteredByForcePush(then, who, pushed) {
		return AlteredByForcePush
	}
	return found
}

// wrote counts a co-author only of a bot's commit. Whoever drives a coding agent is its co-author,
// but so is a reviewer whose suggestion the author committed.
func wrote(who *account.Account, c timeline.Commit) bool {
	return who.Is(c.Author) || c.Author.IsBot() && slices.ContainsFunc(c.CoAuthors, who.Is)
}

// byCount is for commits with no parents, any of which may be an update from the base.
func byCount(commits []timeline.Commit, who *account.Account) Authorship {
	const tooManyForUpdates = 3
	own := 0
	for _, c := range commits {
		if !c.IsMerge() && wrote(who, c) {
			own++
		}
	}
	head := commits[len(commits)-1]
	switch {
	case 2*own > len(commits) && (own == len(commits) || own >= tooManyForUpdates):
		return WroteMost
	case !head.IsMerge() && wrote(who, head):
		return MayHaveWritten
	}
	return Independent
}

// alteredByForcePush finds one who amended another's commit, which keeps the other's name.
// It looks back through the force-pushes that kept the change, so that a rebase clears nobody.
func alteredByForcePush(then *timeline.Timeline, who *account.Account, commits map[string]bool) bool {
	for _, push := range slices.Backward(then.Pushes) {
		switch {
		case !push.Forced || !commits[push.After]:
		case then.Commits.SameChange(push.Before, push.After):
			commits[push.Before] = true
		case then.Commits.OtherChange(push.Before, push.After) && who.Is(push.By):
			return true
		}
	}
	return false
}
