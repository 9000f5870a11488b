package adjudicator

import (
	"cmp"
	"slices"
	"strings"

	"adjudicate/adjudicator/internal/dialect"
	"adjudicate/schema"
)

// sortChecks gives each reviewer its own checks, and leaves the others to the pull request.
func (ro *roster) sortChecks() {
	var namesakes []*reviewer
	for _, r := range ro.all {
		if r.kind == schema.KindOtherBot && !r.entry.Ignore && (r.listed || len(r.evidence.Reviews) > 0) {
			namesakes = append(namesakes, r)
		}
	}
	var ordinary []*dialect.Post
	for _, check := range ro.allChecks {
		if r := ro.checkOwner(check, namesake(namesakes, check)); r != nil {
			r.evidence.Checks = append(r.evidence.Checks, check)
		} else {
			ordinary = append(ordinary, check)
		}
	}
	ro.checks = newCheckBoard(ro.workflows, ro.allChecks)
	for _, r := range ro.all {
		ro.checks.markCurrent(r.evidence.Checks)
		keepNewerOfRunAndStatus(r.evidence.Checks)
	}
	ro.checks.markCurrent(ordinary)
	for _, check := range ordinary {
		if r := namesake(namesakes, check); r != nil && check.Run.Current && !check.Run.Done() {
			r.evidence.Checks = append(r.evidence.Checks, check)
		} else if check.Run.Current {
			ro.checks.ordinary = append(ro.checks.ordinary, check)
		}
	}
}

// namesake finds the bot whose login holds a check's name in whole words, as acme-claude-review[bot] does claude-review.
func namesake(bots []*reviewer, check *dialect.Post) *reviewer {
	for _, r := range bots {
		login := dialect.BareLogin(cmp.Or(r.entry.Login, r.name))
		if strings.Contains("-"+login+"-", "-"+strings.ToLower(strings.ReplaceAll(check.Run.Name, " ", "-"))+"-") {
			return r
		}
	}
	return nil
}

func (ro *roster) checkOwner(check *dialect.Post, namesake *reviewer) *reviewer {
	for _, e := range ro.rules.entries {
		if !e.Ignore && e.Check == check.Run.Name && e.Check != "" && ro.publishes(e, check) {
			return ro.byEntry[e]
		}
	}
	for _, bot := range dialect.Bots() {
		r := cmp.Or(ro.byBot[bot], ro.nobody)
		inUse := r.listed || len(r.evidence.Reviews)+len(r.evidence.Comments)+len(r.evidence.Threads) > 0
		switch {
		case r.entry.Ignore, !bot.IsCheck(check.Run, &r.evidence):
		case namesake != nil && (!check.Run.Done() || !inUse):
		case !inUse && !bot.Shared && dialect.BotOf(ro.pr.Author) == bot: // the author is no reviewer
		case bot.Publishes(check) || r.entry.Login+r.entry.App != "" && ro.publishes(r.entry, check):
			return ro.builtIn(bot)
		case len(bot.Logins) == 0 && ro.postsAs(r, check.Run.Publisher):
			return r
		}
	}
	return nil
}

// publishes reports whether a check comes from the app or account that the policy gives, as far as the snapshot says.
func (ro *roster) publishes(e *entry, check *dialect.Post) bool {
	run := check.Run
	switch {
	case run.IsStatus && check.Author != nil && (ro.access.isNamed(check.Author, e.Login) || e.App != "" && ro.access.isNamed(check.Author, e.App+"[bot]")):
		return true
	case e.App != "" && !run.IsStatus:
		return strings.EqualFold(run.Publisher, e.App) || run.Publisher == "" && run.AppID == 0
	case e.bot != nil && e.bot.Publishes(check):
		return true
	case run.IsStatus:
		return check.Author == nil || e.App == "" && ro.access.isNamed(check.Author, e.login())
	}
	return run.Publisher == "" && run.AppID == 0 || e.login() != "" && run.Publisher == dialect.BareLogin(e.login())
}

// postsAs reports whether a reviewer with no login of its own has written under an app's account.
func (ro *roster) postsAs(r *reviewer, publisher string) bool {
	return slices.ContainsFunc(r.evidence.Comments, func(post *dialect.Post) bool {
		return ro.isBot(post.Author) && dialect.BareLogin(post.Author.Login) == publisher
	})
}

// keepNewerOfRunAndStatus settles a reviewer that reports under one name in both ways.
func keepNewerOfRunAndStatus(checks []*dialect.Post) {
	statuses := map[string]*dialect.Post{}
	for _, check := range checks {
		if check.Run.IsStatus && check.Run.Current {
			statuses[check.Run.Name] = check
		}
	}
	for _, check := range checks {
		status := statuses[check.Run.Name]
		switch {
		case status == nil || check.Run.IsStatus || !check.Run.Current || check.WrittenAt.IsZero() || status.WrittenAt.IsZero():
		case status.WrittenAt.After(check.WrittenAt):
			check.Run.Current = false
		case status.WrittenAt.Before(check.WrittenAt):
			status.Run.Current = false
		}
	}
}
