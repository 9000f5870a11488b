package reviewers

import (
	"slices"

	"adjudicate/adjudicator/internal/account"
	"adjudicate/adjudicator/internal/reading"
	"adjudicate/adjudicator/internal/timeline"
)

// install is a built-in reviewer that is known to write under an account.
type install struct {
	bot     *reading.Bot
	account account.Key
}

// findInstalls looks for the comments that show which reviewer is behind an account.
func (s *sorter) findInstalls() map[install]bool {
	installs := map[install]bool{}
	for _, bot := range s.policy.Bots {
		if bot.Hooks.ShowsInstall == nil {
			continue
		}
		for _, post := range s.then.Comments {
			if bot.MayWriteUnder(post.Author) && !post.Author.IsDeleted() && bot.Hooks.ShowsInstall(bot, post) {
				installs[install{bot, post.Author.Key()}] = true
			}
		}
	}
	return installs
}

// claimant finds the built-in reviewer that a post's form points to. A form that several products
// share belongs to the one that is installed under the account, and of two to the one that owns the login.
func (s *sorter) claimant(post *timeline.Post) *reading.Bot {
	for _, bot := range slices.Backward(s.policy.Bots) {
		if bot.Hooks.SharesForm == nil {
			continue
		}
		isNamed := len(bot.Logins) == 0 && s.accounts.IsNamed(post.Author, s.policy.OfBot(bot).Login)
		if (isNamed || s.installs[install{bot, post.Author.Key()}]) && bot.Hooks.SharesForm(post) {
			return bot
		}
	}
	return s.policy.Bots.Claimant(post)
}
