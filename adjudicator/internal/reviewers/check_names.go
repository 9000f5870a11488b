package reviewers

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"adjudicate/adjudicator/internal/account"
	"adjudicate/adjudicator/internal/timeline"
	"adjudicate/schema"
)

func asLogin(checkName string) string {
	return strings.ToLower(strings.ReplaceAll(checkName, " ", "-"))
}

// shortName is the length up to which a name stands inside a word by chance, as test does in latest.
const shortName = 4

// botsByCheckName finds, for each check's name, the bots whose login holds it, as acme-claude-review[bot] does claude-review.
func (s *sorter) botsByCheckName() map[string][]*Reviewer {
	bots := slices.DeleteFunc(slices.Clone(s.all), func(r *Reviewer) bool { return !r.isKnownByLoginAlone() })
	if len(bots) == 0 {
		return nil
	}
	names := map[string]bool{}
	var lengths [account.LongestLogin + 1]bool
	for _, check := range s.then.Checks {
		if name := asLogin(check.Run.Name); len(name) <= account.LongestLogin {
			names[name], lengths[len(name)] = true, true
		}
	}
	byName := map[string][]*Reviewer{}
	for _, r := range bots {
		login := account.BareLogin(cmp.Or(r.Entry.Account(), r.Name))
		login = login[:min(len(login), account.LongestLogin)]
		for start := range len(login) {
			opensWord := start == 0 || !unicode.In(rune(login[start-1]), unicode.Letter, unicode.Digit)
			for n := 1; start+n <= len(login); n++ {
				if name := login[start : start+n]; lengths[n] && (opensWord || n > shortName) && names[name] {
					byName[name] = append(byName[name], r)
				}
			}
		}
	}
	return byName
}

// isKnownByLoginAlone holds for a bot that reviews, is not built in, and has no check in the policy.
func (r *Reviewer) isKnownByLoginAlone() bool {
	isBot := r.Kind == schema.KindOtherBot || r.Kind == schema.KindOwn
	return isBot && r.Entry.Check == "" && !r.Entry.Ignore && (r.Listed || r.Requested || len(r.Evidence.Reviews) > 0)
}

// giveRunningChecks hands a running check to the bots that are named after it. One of each name is enough to show them running.
func (s *sorter) giveRunningChecks(checks []*timeline.Post, namedAfter map[string][]*Reviewer) {
	given := map[string]bool{}
	for _, check := range checks {
		name := asLogin(check.Run.Name)
		switch {
		case !check.Run.Current:
		case check.Run.Done() || namedAfter[name] == nil:
			s.ordinaryChecks = append(s.ordinaryChecks, check)
		case !given[name]:
			given[name] = true
			for _, r := range namedAfter[name] {
				r.Evidence.Checks = append(r.Evidence.Checks, check)
			}
		}
	}
}
