package policy

import (
	"slices"
	"strings"

	"adjudicate/adjudicator/internal/reading"
	"adjudicate/schema"
)

// withoutTeamsOwn leaves out each bot that was built in after the policy could have set it up as a
// reviewer of the team's own. Under that policy it is read as it always was.
func withoutTeamsOwn(bots reading.Catalogue, listed []schema.ReviewerPolicy) reading.Catalogue {
	return slices.DeleteFunc(slices.Clone(bots), func(bot *reading.Bot) bool { return bot.AddedLater && isTeamsOwn(bot, listed) })
}

func isTeamsOwn(bot *reading.Bot, listed []schema.ReviewerPolicy) bool {
	entries, ownWay := 0, false
	for _, e := range listed {
		hasItsName := strings.EqualFold(e.Name, bot.Name)
		switch {
		case hasItsName && e.Login == "" && e.App == "":
			return false
		case hasItsName, !strings.HasPrefix(e.Name, "@") && bot.HasLogin(e.Name), bot.HasLogin(e.Login), bot.HasLogin(e.App):
			entries++
			// Ignoring a shared login ignores the other products under it too.
			ownWay = ownWay || e.Marker != "" || e.Check != "" || e.Ignore && bot.Shared
		}
	}
	return ownWay || entries > 1 // a built-in reviewer has one entry, whichever login it writes under
}
