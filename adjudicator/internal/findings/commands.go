package findings

import (
	"cmp"
	"strings"
	"time"

	"adjudicate/adjudicator/internal/account"
	"adjudicate/adjudicator/internal/fact"
	"adjudicate/adjudicator/internal/markup"
	"adjudicate/adjudicator/internal/order"
	"adjudicate/adjudicator/internal/reading"
	"adjudicate/adjudicator/internal/timeline"
)

// commands holds when bots were told to resolve their threads. A bot obeys anyone, so it matters who told it.
type commands map[command]told

// command is a mention, and the thread that it stands in, if any.
type command struct{ mention, threadID string }

// told has the last such command by a maintainer, and by anyone else.
type told struct {
	maintainer         string
	maintainerAt, byAt time.Time
	byOther, byAuthor  bool
}

// findCommands looks in every revision, since a command works although it is edited away.
func (t *triage) findCommands() commands {
	found := commands{}
	for history := range t.then.Histories {
		givers := map[string]timeline.Revision{}
		for _, revision := range history.Revisions {
			for _, mention := range t.commandsIn(revision) {
				first, seen := givers[mention]
				if !seen {
					first, givers[mention] = revision, revision
				}
				key := command{mention, history.ThreadID}
				found[key] = t.withCommand(found[key], first, revision.At)
			}
		}
	}
	return found
}

// commandsIn holds a maintainer only to their own words, since one who quotes a command decides nothing.
// Anyone else's counts wherever it stands, as the bot may have obeyed it.
func (t *triage) commandsIn(revision timeline.Revision) []string {
	mentions := reading.ToldToResolve(revision.Body)
	if len(mentions) == 0 || !t.hasOwnSay(revision.Writer) {
		return mentions
	}
	mentions = nil
	for _, part := range markup.Parse(revision.Body) {
		speaksOfCommand := strings.LastIndex(part.Text, "`@") > 0
		if part.Kind == markup.Prose && !part.Quoted && !speaksOfCommand {
			mentions = append(mentions, reading.ToldToResolve(part.Text)...)
		}
	}
	return mentions
}

// withCommand adds a command that one revision first held, and that still stood at some later time.
func (t *triage) withCommand(so told, first timeline.Revision, stillAt time.Time) told {
	switch {
	case first.Writer.BuiltInName() != "" && !t.accounts.IsAuthor(first.Writer): // a review bot lists its own commands
	case t.hasOwnSay(first.Writer):
		if !first.At.Before(so.maintainerAt) {
			so.maintainer, so.maintainerAt = first.Writer.Login, first.At
		}
	default:
		so.byOther, so.byAuthor = true, so.byAuthor || t.accounts.MayBeAuthor(first.Writer)
		so.byAt = order.Latest(so.byAt, cmp.Or(stillAt, t.then.At))
	}
	return so
}

// whyBotResolved tells a bot's own decision to resolve its thread from one that it was told to make.
func (t *triage) whyBotResolved(f *Finding) fact.Fact {
	thread := f.Source.Post
	if t.commands == nil {
		t.commands = t.findCommands()
	}
	why := fact.Of(fact.ResolvedByReviewer)
	acknowledgement := f.finder.Reading.ResolvedOnCommand
	// Where a comment of the bot was deleted, that may have been its acknowledgement.
	if acknowledgement != nil && !acknowledgement.WrittenAt.Before(thread.PostedAt) || t.then.LostComments[thread.Author.Key()] {
		why = fact.Of(fact.ResolvedOnLostCommand)
	}
	for _, mention := range mentionsOf(thread.Author) {
		for _, so := range []told{t.commands[command{mention, ""}], t.commands[command{mention, thread.Thread.ID}]} {
			switch {
			case so.maintainer != "" && !so.maintainerAt.Before(thread.PostedAt):
				return fact.About(fact.ResolvedOnMaintainersCommand, so.maintainer)
			case !so.byOther || so.byAt.Before(thread.PostedAt):
			case so.byAuthor:
				why = fact.Of(fact.ResolvedOnCommand)
			default:
				why = fact.Of(fact.ResolvedOnOutsidersCommand)
			}
		}
	}
	return why
}

// mentionsOf lists what a bot may answer to: its name, and any start of its login.
func mentionsOf(bot *account.Account) []string {
	var mentions []string
	if bot.BuiltIn != "" {
		mentions = append(mentions, bot.BuiltIn)
	}
	login := account.BareLogin(bot.Login)
	for n := range min(len(login), account.LongestLogin) {
		mentions = append(mentions, login[:n+1])
	}
	return mentions
}
