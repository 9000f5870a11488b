package reading

import (
	"slices"
	"strings"

	"adjudicate/adjudicator/internal/account"
	"adjudicate/adjudicator/internal/timeline"
)

// Catalogue lists the built-in reviewers.
type Catalogue []*Bot

// Named finds a built-in reviewer by its name, or by one of its logins.
func (c Catalogue) Named(name string) *Bot {
	for _, bot := range c {
		if strings.EqualFold(name, bot.Name) || !strings.HasPrefix(name, "@") && bot.HasLogin(name) {
			return bot
		}
	}
	return nil
}

// Of finds the built-in reviewer that writes under an account.
func (c Catalogue) Of(who *account.Account) *Bot {
	if name := who.BuiltInName(); name != "" {
		return c[slices.IndexFunc(c, func(bot *Bot) bool { return bot.Name == name })]
	}
	return nil
}

// Accounts lists how each built-in reviewer shows itself.
func (c Catalogue) Accounts() account.Bots {
	accounts := make(account.Bots, len(c))
	for i, bot := range c {
		accounts[i] = account.Bot{Name: bot.Name, Logins: bot.Logins, Alias: bot.Alias, UserID: bot.UserID, OtherUserIDs: bot.OtherUserIDs}
	}
	return accounts
}

// Claimant finds the built-in reviewer that is known by the form of a post, under any login. Of two, the later one has it.
// A bot that only reviews is never taken for another, whatever a pull request makes it echo.
func (c Catalogue) Claimant(post *timeline.Post) *Bot {
	for _, bot := range slices.Backward(c) {
		if len(bot.Logins) == 0 && bot.MayWriteUnder(post.Author) && bot.Claims(post) {
			return bot
		}
	}
	return nil
}
