package adjudicator

import (
	"cmp"
	"strings"

	"adjudicate/adjudicator/internal/dialect"
	"adjudicate/schema"
)

// sortChecks gives each reviewer its own checks, and leaves the others to the pull request.
func (ro *roster) sortChecks() {
	namesakes, hosts := ro.namesakes(), ro.hostApps()
	var ordinary []*dialect.Post
	for _, check := range ro.allChecks {
		r := ro.listedCheckOwner(check)
		if r == nil {
			r = ro.builtInCheckOwner(check, namesakes[asLogin(check.Run.Name)] != nil, hosts)
		}
		if r == nil {
			ordinary = append(ordinary, check)
		} else {
			r.evidence.Checks = append(r.evidence.Checks, check)
		}
	}
	ro.checks = newCheckBoard(ro.workflows, ro.allChecks)
	for _, r := range ro.all {
		ro.checks.markCurrent(r.evidence.Checks)
		keepNewerOfRunAndStatus(r.evidence.Checks)
	}
	ro.checks.markCurrent(ordinary)
	ro.giveRunningChecks(ordinary, namesakes)
}

func (ro *roster) listedCheckOwner(check *dialect.Post) *reviewer {
	for _, e := range ro.rules.byCheck[check.Run.Name] {
		if !e.Ignore && ro.publishes(e, check) {
			return ro.byEntry[e]
		}
	}
	return nil
}

func (ro *roster) builtInCheckOwner(check *dialect.Post, hasNamesake bool, hosts map[host]bool) *reviewer {
	for _, bot := range dialect.Bots() {
		r := cmp.Or(ro.byBot[bot], ro.nobody)
		inUse := r.listed || len(r.evidence.Reviews)+len(r.evidence.Comments)+len(r.evidence.Threads) > 0
		hasOwnInstall := r.entry.Login != "" || r.entry.App != ""
		switch {
		case r.entry.Ignore, !bot.IsCheck(check.Run, &r.evidence):
		case hasNamesake && (!check.Run.Done() || !inUse):
		case !inUse && ro.openedBy(bot): // the author is no reviewer
		case bot.Publishes(check), hasOwnInstall && ro.publishes(r.entry, check), hosts[host{bot, check.Run.Publisher}]:
			return ro.builtIn(bot)
		}
	}
	return nil
}

// publishes reports whether a check comes from the app or account that the policy gives, as far as the snapshot says.
func (ro *roster) publishes(e *entry, check *dialect.Post) bool {
	run := check.Run
	switch {
	case run.IsStatus:
		return check.Author == nil || ro.setsStatuses(e, check.Author) || e.bot != nil && e.bot.Publishes(check)
	case run.Publisher == "" && run.AppID == 0:
		return true
	case e.App != "":
		return strings.EqualFold(run.Publisher, e.App)
	}
	return e.bot != nil && e.bot.Publishes(check) || run.Publisher != "" && run.Publisher == dialect.BareLogin(e.login())
}

func (ro *roster) setsStatuses(e *entry, account *schema.Actor) bool {
	if e.App == "" {
		return ro.access.isNamed(account, e.login())
	}
	return ro.access.isNamed(account, e.Login) || ro.access.isNamed(account, e.App+"[bot]")
}

// host is an app under whose account a reviewer with no login of its own has written.
type host struct {
	bot *dialect.Bot
	app string
}

func (ro *roster) hostApps() map[host]bool {
	hosts := map[host]bool{}
	for bot, r := range ro.byBot {
		for _, post := range r.evidence.Comments {
			if len(bot.Logins) == 0 && ro.isBot(post.Author) {
				hosts[host{bot, dialect.BareLogin(post.Author.Login)}] = true
			}
		}
	}
	return hosts
}

// keepNewerOfRunAndStatus settles a reviewer that reports under one name in both ways.
func keepNewerOfRunAndStatus(checks []*dialect.Post) {
	if len(checks) < 2 {
		return
	}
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
