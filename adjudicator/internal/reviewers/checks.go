package reviewers

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"adjudicate/adjudicator/internal/account"
	"adjudicate/adjudicator/internal/policy"
	"adjudicate/adjudicator/internal/reading"
	"adjudicate/adjudicator/internal/timeline"
)

// sortChecks gives each reviewer its own checks, and leaves the others to the pull request.
func (s *sorter) sortChecks() {
	namedAfter, hosts := s.botsByCheckName(), s.hostApps()
	var ordinary []*timeline.Post
	for _, check := range s.then.Checks {
		r := s.listedCheckOwner(check)
		if r == nil {
			r = s.builtInCheckOwner(check, namedAfter[asLogin(check.Run.Name)] != nil, hosts)
		}
		if r == nil {
			ordinary = append(ordinary, check)
		} else {
			r.Evidence.Checks = append(r.Evidence.Checks, check)
		}
	}
	for _, r := range s.all {
		r.Evidence.Checks = s.then.Workflows.Attempts(r.Evidence.Checks)
		keepNewerOfRunAndStatus(r.Evidence.Checks)
	}
	s.giveRunningChecks(s.then.Workflows.Attempts(ordinary), namedAfter)
}

func (s *sorter) listedCheckOwner(check *timeline.Post) *Reviewer {
	for _, e := range s.policy.WithCheck(check.Run.Name) {
		if !e.Ignore && s.publishes(e, check) {
			return s.byEntry[e]
		}
	}
	return nil
}

func (s *sorter) builtInCheckOwner(check *timeline.Post, inOtherLogin bool, hosts map[host]bool) *Reviewer {
	for _, bot := range s.policy.Bots {
		r := cmp.Or(s.byBot[bot], s.nobody)
		inUse := r.Listed || len(r.Evidence.Reviews)+len(r.Evidence.Comments)+len(r.Evidence.Threads) > 0
		hasOwnInstall := r.Entry.Login != "" || r.Entry.App != ""
		switch {
		case r.Entry.Ignore, !bot.IsCheck(check.Run, &r.Evidence):
		case !inUse && hasLongName(bot, check.Run) && !bot.HasDocumentedName(check.Run):
		case inOtherLogin && (!check.Run.Done() || !inUse):
		case !inUse && s.openedBy(bot): // the author is no reviewer
		case bot.Publishes(check), hasOwnInstall && s.publishes(r.Entry, check), hosts[host{bot, check.Run.Publisher}]:
			return s.builtIn(bot)
		}
	}
	return nil
}

// reviewWords may stand beside a bot's name in the name of its job.
var reviewWords = []string{"review", "job", "code", "pr", "run"}

// hasLongName reports whether a job is only claimed by a part of its name, and has other words too. It may then be
// a test job that is named after the bot.
func hasLongName(bot *reading.Bot, run *timeline.Run) bool {
	if !bot.RunsInActions || strings.EqualFold(run.Name, bot.Check) {
		return false
	}
	own := wordsOf(bot.Name)
	return slices.ContainsFunc(wordsOf(run.Name), func(word string) bool { return !slices.Contains(own, word) && !slices.Contains(reviewWords, word) })
}

func wordsOf(name string) []string {
	return strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return !unicode.In(r, unicode.Letter, unicode.Digit) })
}

// alsoOrdinary lists the running jobs with a long name of a bot that nobody waits for. One may be a test, and must still hold.
func alsoOrdinary(r *Reviewer) []*timeline.Post {
	if r.Bot == nil || r.Required || r.Attested != nil {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(r.Evidence.Checks), func(check *timeline.Post) bool {
		return !check.Run.Current || check.Run.Done() || !hasLongName(r.Bot, check.Run)
	})
}

// publishes reports whether a check comes from the app or account that the policy gives, as far as the snapshot says.
func (s *sorter) publishes(e *policy.Entry, check *timeline.Post) bool {
	run := check.Run
	switch {
	case run.IsStatus:
		return check.Author == nil || s.setsStatuses(e, check.Author) || e.Bot != nil && e.Bot.Publishes(check)
	case run.HasNoPublisher():
		return true
	case e.App != "":
		return strings.EqualFold(run.Publisher, e.App)
	}
	return e.Bot != nil && e.Bot.Publishes(check) || run.Publisher != "" && run.Publisher == account.BareLogin(e.Account())
}

func (s *sorter) setsStatuses(e *policy.Entry, who *account.Account) bool {
	if e.App == "" {
		return s.accounts.IsNamed(who, e.Account())
	}
	return s.accounts.IsNamed(who, e.Login) || s.accounts.IsNamed(who, e.App+"[bot]")
}

// host is an app under whose account a reviewer with no login of its own has written.
type host struct {
	bot *reading.Bot
	app string
}

func (s *sorter) hostApps() map[host]bool {
	hosts := map[host]bool{}
	for bot, r := range s.byBot {
		for _, post := range r.Evidence.Comments {
			if len(bot.Logins) == 0 && s.accounts.IsBot(post.Author) {
				hosts[host{bot, account.BareLogin(post.Author.Login)}] = true
			}
		}
	}
	return hosts
}

// keepNewerOfRunAndStatus is for a reviewer that reports under one name both as a check run and as a status.
func keepNewerOfRunAndStatus(checks []*timeline.Post) {
	if len(checks) < 2 {
		return
	}
	statuses := map[string]*timeline.Post{}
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
