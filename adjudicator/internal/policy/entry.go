package policy

import (
	"regexp"
	"strings"

	"adjudicate/adjudicator/internal/account"
	"adjudicate/adjudicator/internal/reading"
	"adjudicate/adjudicator/internal/timeline"
	"adjudicate/schema"
)

// Entry is one reviewer that the policy, a group or an expectation names.
type Entry struct {
	schema.ReviewerPolicy
	Bot                                          *reading.Bot
	MarkerPattern, RefusalPattern, RejectPattern *regexp.Regexp
	Rows                                         *reading.Rows
	IsRequired                                   bool
	// ByLogin is true where it names a bot that was built in later by that bot's login, as it had to before.
	ByLogin bool
}

func newEntry(listed schema.ReviewerPolicy, bots reading.Catalogue) *Entry {
	e := &Entry{ReviewerPolicy: listed, Bot: bots.Named(listed.Name)}
	e.IsRequired = !listed.Ignore && (listed.Required == nil || *listed.Required)
	if bot := bots.Named(listed.Login); e.Bot == nil && bot != nil && (!bot.Shared || bot.AddedLater) && bot.HasLogin(listed.Login) {
		e.Bot, e.ByLogin = bot, bot.AddedLater
	} else if e.Bot != nil && e.Bot.AddedLater && !strings.EqualFold(e.Name, e.Bot.Name) {
		e.ByLogin = true
	} else if e.Bot != nil {
		e.Name = e.Bot.Name
	}
	// The patterns have passed Policy.Validate.
	if listed.Marker != "" {
		e.MarkerPattern = regexp.MustCompile(listed.Marker)
	}
	if listed.Refusal != "" {
		e.RefusalPattern = regexp.MustCompile(listed.Refusal)
	}
	if listed.Reject != "" {
		e.RejectPattern = regexp.MustCompile(listed.Reject)
	}
	return e
}

// HasMarker reports whether the policy gives words with which this reviewer finishes.
func (e *Entry) HasMarker() bool { return e.MarkerPattern != nil || e.Rows.HaveMarker() }

// IsOwn reports whether the policy itself says how this reviewer finishes.
func (e *Entry) IsOwn() bool { return e.Bot == nil && (e.HasMarker() || e.Check != "") }

// Account is the login that the entry names, as written. A built-in reviewer may have none.
func (e *Entry) Account() string {
	switch {
	case e.Bot != nil && !e.ByLogin || e.Login != "":
		return e.Login
	case e.App == "":
		return e.Name
	case strings.EqualFold(e.App, account.Actions): // every workflow writes under that app's account
		return account.BareLogin(e.Name) + "[bot]"
	}
	return e.App + "[bot]"
}

// NamesActions reports whether the team has said that this reviewer writes under the account that all workflows share.
func (e *Entry) NamesActions() bool {
	return account.BareLogin(e.Account()) == account.Actions || strings.EqualFold(e.App, account.Actions)
}

// BorrowsLogin reports whether a built-in reviewer writes under an account that posts other things too.
func (e *Entry) BorrowsLogin() bool {
	return e.Bot != nil && e.Bot.KnownByForm() && (e.Bot.Shared || !e.Bot.HasLogin(e.Login))
}

// Matches reports whether one of the entry's patterns or rows fits a post.
func (e *Entry) Matches(post *timeline.Post) bool {
	return reading.Matches(e.MarkerPattern, post) || reading.Matches(e.RefusalPattern, post) ||
		reading.Matches(e.RejectPattern, post) || e.Rows.Fit(post)
}
