package reading

import (
	"slices"
	"strings"

	"adjudicate/adjudicator/internal/account"
	"adjudicate/adjudicator/internal/markup"
	"adjudicate/adjudicator/internal/timeline"
	"adjudicate/schema"
)

// Bot is a built-in reviewer.
type Bot struct {
	Name  string // in policies and results
	Title string // as its vendor writes it
	// Logins are bare. A bot with none runs under any login, and is known by Claims alone.
	Logins []string
	// Alias is a second login that another product uses too, under another id.
	Alias         string
	UserID, AppID int64
	Advisory      bool

	// Claims reports whether a post has one of its forms. It decides what is the bot's under a
	// login that is not its alone: any login, a Shared one, or one that the policy gives it.
	Claims func(*timeline.Post) bool
	Shared bool
	// InDescription is the hidden comment that opens its block in the description.
	InDescription string

	// Check is the name of its check, if it has one. OwnsCheck, if set, replaces the test of that name.
	Check         string
	OwnsCheck     func(run *timeline.Run, e *Evidence) bool
	RunsInActions bool

	// Finishes says what its completion marker is, for the manual.
	Finishes string
	// Ask is the comment or command that asks it again.
	Ask string
	// Commands wake it where they stand in a comment, and a note must defuse them. Mentions are not listed.
	Commands []string
	Remedies []Remedy

	read func(*Reading, *Evidence)
	// live cuts a message down to the parts in which a marker from the policy may stand.
	live func(*timeline.Post) markup.Parts
}

// Remedy is the vendor's setting behind a cause.
type Remedy struct {
	Cause schema.Cause
	// When is a phrase, in lower case, in the bot's words. The empty one fits any.
	When  string
	SetUp string
	// NextStep replaces the cause's own, where asking again would not help.
	NextStep string
}

// AsksAgain reports whether the next step is to ask the bot again.
func (r Remedy) AsksAgain() bool {
	return strings.Contains(strings.ToLower(r.NextStep), "ask ") || strings.Contains(r.NextStep, "request the review")
}

const (
	splitIt          = "Split the pull request, so that each part is within its limit."
	keepThemSmall    = "Keep pull requests within its size limit."
	exemptTheFiles   = "List such files under exempt.paths in the policy, or give the reviewer paths."
	exemptTheAuthors = "list the author under exempt.authors in the policy."
	personReviews    = "Asking again will not help. Have a person review it, and exempt such files in the policy."
)

// Catalogue lists the built-in reviewers.
type Catalogue []*Bot

// BuiltIn lists the bots that this package describes.
func BuiltIn() Catalogue {
	return Catalogue{
		codeRabbit, codex, copilot, prAgent, qodo, greptile, bugbot,
		gemini, claude, sourcery, devin, cubic, autopraxis,
	}
}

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
		accounts[i] = account.Bot{Name: bot.Name, Logins: bot.Logins, Alias: bot.Alias, UserID: bot.UserID}
	}
	return accounts
}

// Claimant finds the built-in reviewer that is known by the form of a post, under any login.
// A bot that only reviews is never taken for another, whatever a pull request makes it echo.
func (c Catalogue) Claimant(post *timeline.Post) *Bot {
	host := c.Of(post.Author)
	switch {
	case (host == nil || host.Claims != nil) && autopraxis.Claims(post):
		return autopraxis
	case (host == nil || host == qodo) && prAgent.Claims(post):
		return prAgent
	}
	return nil
}

// HasLogin reports whether the bot writes under a login.
func (b *Bot) HasLogin(login string) bool {
	login = account.BareLogin(login)
	return slices.Contains(b.Logins, login) || b.Alias != "" && login == b.Alias
}

// Publishes reports whether a check comes from the bot's app or account, as far as the snapshot says.
func (b *Bot) Publishes(check *timeline.Post) bool {
	run := check.Run
	if run.IsStatus {
		return check.Author == nil || check.Author.BuiltIn == b.Name || b.RunsInActions && check.Author.IsBot() && run.Publisher == timeline.Actions
	}
	unknown := run.Publisher == "" && run.AppID == 0
	byItsApp := b.HasLogin(run.Publisher) || run.AppID != 0 && run.AppID == b.AppID
	byActions := run.Publisher == timeline.Actions || run.AppID == actionsAppID
	return unknown || byItsApp || b.RunsInActions && byActions
}

const actionsAppID = 15368

// IsCheck reports whether a check is named as the bot's own are.
func (b *Bot) IsCheck(run *timeline.Run, e *Evidence) bool {
	if b.OwnsCheck != nil {
		return b.OwnsCheck(run, e)
	}
	return b.Check != "" && strings.EqualFold(run.Name, b.Check)
}

// Read reads the bot's evidence, with the wording that the policy adds.
func (b *Bot) Read(e *Evidence) *Reading {
	r := &Reading{}
	b.read(r, e)
	if b == copilot { // its approval is a marker by itself, so it outlasts the loss of the text
		r.markLostApprovals(e.Reviews)
	}
	r.readRefusals(e)
	r.readMarkers(e, b.live)
	r.readAnnotations(e.Checks)
	return r
}

// Remedy finds the setting behind a cause, from the bot's words.
func (b *Bot) Remedy(cause schema.Cause, words string) Remedy {
	words = strings.ToLower(words)
	for _, remedy := range b.Remedies {
		if remedy.Cause == cause && strings.Contains(words, remedy.When) {
			return remedy
		}
	}
	return Remedy{}
}
