package adjudicator

import (
	"regexp"
	"strings"

	"adjudicate/adjudicator/internal/dialect"
	"adjudicate/schema"
)

// entry is one reviewer that the policy, a group or an expectation names.
type entry struct {
	schema.ReviewerPolicy
	bot             *dialect.Bot
	marker, refusal *regexp.Regexp
	required        bool
}

func newEntry(listed schema.ReviewerPolicy) *entry {
	e := &entry{ReviewerPolicy: listed, bot: dialect.BotNamed(listed.Name)}
	e.required = !listed.Ignore && (listed.Required == nil || *listed.Required)
	if e.bot != nil {
		e.Name = e.bot.Name
	} else if bot := dialect.BotNamed(listed.Login); bot != nil && !bot.Shared && bot.HasLogin(listed.Login) {
		e.bot = bot
	}
	// The patterns have passed Policy.Validate.
	if listed.Marker != "" {
		e.marker = regexp.MustCompile(listed.Marker)
	}
	if listed.Refusal != "" {
		e.refusal = regexp.MustCompile(listed.Refusal)
	}
	return e
}

// isOwn reports whether the policy itself says how this reviewer finishes.
func (e *entry) isOwn() bool { return e.bot == nil && (e.marker != nil || e.Check != "") }

// login is the account that the entry names, as written. A built-in reviewer may have none.
func (e *entry) login() string {
	switch {
	case e.bot != nil || e.Login != "":
		return e.Login
	case e.App == "":
		return e.Name
	case strings.EqualFold(e.App, dialect.Actions): // every workflow writes under that app's account
		return dialect.BareLogin(e.Name) + "[bot]"
	}
	return e.App + "[bot]"
}

// borrowsLogin reports whether a built-in reviewer writes under an account that posts other things too.
func (e *entry) borrowsLogin() bool {
	return e.bot != nil && e.bot.Claims != nil && (e.bot.Shared || !e.bot.HasLogin(e.Login))
}

// matches reports whether one of the entry's patterns fits a post.
func (e *entry) matches(post *dialect.Post) bool {
	return e != nil && (dialect.Matches(e.marker, post) || dialect.Matches(e.refusal, post))
}
