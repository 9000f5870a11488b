package reading

import (
	"fmt"
	"slices"
	"strings"

	"adjudicate/adjudicator/internal/account"
	"adjudicate/adjudicator/internal/description"
	"adjudicate/adjudicator/internal/markup"
	"adjudicate/adjudicator/internal/timeline"
	"adjudicate/schema"
)

// Bot is a built-in reviewer: its description, and the Go code for what that cannot say.
type Bot struct {
	description.Bot
	Hooks    Hooks
	patterns description.Patterns
}

// Hooks are a bot's Go code. Each one may be nil.
type Hooks struct {
	// Read replaces the walk over its threads, messages and checks. It calls the [Reader] for what the rows say:
	// ReadThread for a thread, and Match and then Record for a message.
	Read func(*Reader, *Evidence)
	// Claims replaces own_forms.
	Claims func(*Bot, *timeline.Post) bool
	// SharesForm knows the forms that other products use too. Such a post is the bot's only under the
	// policy's login for it, or under an account with a comment for which ShowsInstall holds.
	SharesForm   func(*timeline.Post) bool
	ShowsInstall func(*Bot, *timeline.Post) bool
	// OwnsCheck replaces the test of a check's name.
	OwnsCheck func(*timeline.Run, *Evidence) bool
	// Current cuts a message down to the parts in which a marker from the policy may stand.
	Current func(*Bot, *timeline.Post) markup.Parts
}

// NewBot joins the text of a bot.yaml to its hooks.
func NewBot(yaml string, hooks Hooks) (*Bot, error) {
	described, patterns, err := description.Parse(yaml)
	if err != nil {
		return nil, err
	}
	bot := &Bot{Bot: described, Hooks: hooks, patterns: patterns}
	if (bot.Shared || len(bot.Logins) == 0) && !bot.KnownByForm() {
		return nil, fmt.Errorf("%s has no login to itself, and so needs own_forms", bot.Name)
	}
	return bot, nil
}

// KnownByForm reports whether the bot's posts can be told from others under one login.
func (b *Bot) KnownByForm() bool { return b.Hooks.Claims != nil || len(b.OwnForms) > 0 }

// Claims reports whether a post has one of the bot's forms. It decides what is the bot's under a
// login that is not its alone: any login, a shared one, or one that the policy gives it.
func (b *Bot) Claims(post *timeline.Post) bool {
	if b.Hooks.Claims != nil {
		return b.Hooks.Claims(b, post)
	}
	return b.match(b.OwnForms, textOf(post, post.Parts())).Fits()
}

// HasLogin reports whether the bot writes under a login.
func (b *Bot) HasLogin(login string) bool {
	login = account.BareLogin(login)
	return slices.Contains(b.Logins, login) || b.Alias != "" && login == b.Alias
}

// MayWriteUnder reports whether an account can be the bot's. A bot that only reviews is never taken for another.
func (b *Bot) MayWriteUnder(who *account.Account) bool {
	host := who.BuiltInName()
	return host == b.Name || len(b.Logins) == 0 && (host == "" || slices.Contains(b.AlsoUnder, host))
}

// Publishes reports whether a check comes from the bot's app or account, as far as the snapshot says.
func (b *Bot) Publishes(check *timeline.Post) bool {
	run := check.Run
	if run.IsStatus {
		return check.Author == nil || check.Author.BuiltIn == b.Name || b.RunsInActions && check.Author.IsBot() && run.Publisher == account.Actions
	}
	return run.HasNoPublisher() || b.isFromItsApp(run) || b.RunsInActions && run.IsFromActions()
}

func (b *Bot) isFromItsApp(run *timeline.Run) bool {
	return b.HasLogin(run.Publisher) || run.AppID != 0 && run.AppID == b.AppID
}

// IsCheck reports whether a check is named as the bot's own are.
func (b *Bot) IsCheck(run *timeline.Run, e *Evidence) bool {
	switch {
	case b.Hooks.OwnsCheck != nil:
		return b.Hooks.OwnsCheck(run, e)
	case len(b.CheckContains) > 0:
		name := strings.ToLower(run.Name)
		return slices.ContainsFunc(b.CheckContains, func(piece string) bool { return strings.Contains(name, piece) })
	case b.AllChecksOfApp && b.isFromItsApp(run):
		return true
	case strings.HasSuffix(b.Check, "*"):
		start := strings.TrimSuffix(b.Check, "*")
		return len(run.Name) >= len(start) && strings.EqualFold(run.Name[:len(start)], start)
	}
	return b.Check != "" && strings.EqualFold(run.Name, b.Check)
}

// HasDocumentedName reports whether a job is named as the vendor's own manual names it.
func (b *Bot) HasDocumentedName(run *timeline.Run) bool {
	return b.DocumentedJob != "" && strings.HasPrefix(strings.ToLower(run.Name), b.DocumentedJob)
}

// Read reads the bot's evidence, with the wording that the policy adds.
func (b *Bot) Read(e *Evidence) *Reading {
	r, read := newReader(b, e), b.Hooks.Read
	if read == nil {
		read = readByRows
	}
	read(r, e)
	r.CheckCountsOfReviews()
	if r.lastSummary != nil && r.IsEmpty() {
		r.Notice(schema.CauseSkipped, r.lastSummary, r.lastSummary.Quote())
	}
	r.readRefusals(e)
	r.ReadAnnotations(e.Checks)
	r.readPolicy(e)
	r.findUnreadSections(e)
	return r.Reading
}

func readByRows(r *Reader, e *Evidence) {
	for _, thread := range e.Threads {
		r.ReadThread(thread, "")
	}
	for _, post := range e.MessagesAndChecks() {
		r.Record(r.Match(post))
	}
}

// Advice finds the vendor's setting behind a cause, from the bot's words.
func (b *Bot) Advice(cause schema.Cause, words string) description.Advice {
	words = strings.ToLower(words)
	for _, advice := range b.AdviceRows {
		if advice.Cause == cause && strings.Contains(words, advice.When) {
			return advice
		}
	}
	return description.Advice{}
}
