package adjudicator

import (
	"cmp"
	"slices"

	"adjudicate/adjudicator/internal/bots"
	"adjudicate/schema"
)

// BuiltIn describes a review bot whose messages are understood without a policy.
type BuiltIn struct {
	Name  string // in policies and results
	Title string // as its vendor writes it
	// Logins is empty for a bot that runs under any login, and Check for one that has no check.
	// A star in Check stands for any text.
	Logins   []string
	Check    string
	Advisory bool
	// Marker says, in Markdown, what counts as its completion marker.
	Marker string
	// Ask is the comment or command that asks it again, where there is one.
	Ask string
	// Alias is a second login under which GitHub shows it, where there is one.
	Alias string
	// Commands are the slash commands and phrases that wake it, in lower case. Mentions are not listed.
	Commands []string
	// OnlyIfListed is true for a bot that is required only where the policy lists it, and is advisory even where it approves.
	OnlyIfListed bool
	// Evidence says, in Markdown, how well its wording is known.
	Evidence string
	// ConfigFiles are globs for the files of a repository that steer its review.
	ConfigFiles []string
}

// BuiltIns lists the built-in reviewers.
func BuiltIns() []BuiltIn {
	var list []BuiltIn
	for _, bot := range bots.All() {
		list = append(list, BuiltIn{
			Name: bot.Name, Title: bot.Title, Logins: slices.Clone(bot.Logins), Check: bot.Check,
			Advisory: bot.Advisory, Marker: bot.Finishes, Ask: bot.Ask, Alias: bot.Alias, Commands: slices.Clone(bot.Commands),
			OnlyIfListed: bot.OnlyIfListed, Evidence: bot.Evidence, ConfigFiles: slices.Clone(bot.ConfigFiles),
		})
	}
	return list
}

// SetUp gives the set-up change that prevents a cause. Where the reviewer is built in and its
// words tell which of the vendor's settings is behind the cause, it names that setting.
func SetUp(reviewer string, cause schema.Cause, words string) string {
	info, _ := Explain(cause)
	if bot := bots.All().Named(reviewer); bot != nil {
		return cmp.Or(bot.Advice(cause, words).SetUp, info.SetUp)
	}
	return info.SetUp
}

// IsBot reports whether an account is known to be a bot: by its type, or where it has none, by its login.
func IsBot(actor *schema.Actor) bool { return bots.All().Accounts().Identify(actor).IsBot() }
