package adjudicator

import (
	"cmp"
	"slices"
	"strings"

	"adjudicate/adjudicator/internal/dialect"
	"adjudicate/schema"
)

func asLogin(checkName string) string {
	return strings.ToLower(strings.ReplaceAll(checkName, " ", "-"))
}

const (
	longestLogin = 100 // GitHub allows 39 letters
	// shortName is the length up to which a name stands inside a word by chance, as test does in latest.
	shortName = 4
)

// namesakes finds, for each check's name, the bots whose login holds it, as acme-claude-review[bot] does claude-review.
func (ro *roster) namesakes() map[string][]*reviewer {
	bots := slices.DeleteFunc(slices.Clone(ro.all), func(r *reviewer) bool { return !r.isKnownByLoginAlone() })
	if len(bots) == 0 {
		return nil
	}
	names := map[string]bool{}
	var lengths [longestLogin + 1]bool
	for _, check := range ro.allChecks {
		if name := asLogin(check.Run.Name); len(name) <= longestLogin {
			names[name], lengths[len(name)] = true, true
		}
	}
	namesakes := map[string][]*reviewer{}
	for _, r := range bots {
		login := dialect.BareLogin(cmp.Or(r.entry.login(), r.name))
		login = login[:min(len(login), longestLogin)]
		for start := range len(login) {
			opensWord := start == 0 || !isLetterOrDigit(rune(login[start-1]))
			for n := 1; start+n <= len(login); n++ {
				if name := login[start : start+n]; lengths[n] && (opensWord || n > shortName) && names[name] {
					namesakes[name] = append(namesakes[name], r)
				}
			}
		}
	}
	return namesakes
}

// isKnownByLoginAlone holds for a bot that reviews, is not built in, and has no check in the policy.
func (r *reviewer) isKnownByLoginAlone() bool {
	isBot := r.kind == schema.KindOtherBot || r.kind == schema.KindOwn
	return isBot && r.entry.Check == "" && !r.entry.Ignore && (r.listed || r.requested || len(r.evidence.Reviews) > 0)
}

// giveRunningChecks hands a running check to its namesakes. One of each name is enough to show them running.
func (ro *roster) giveRunningChecks(checks []*dialect.Post, namesakes map[string][]*reviewer) {
	given := map[string]bool{}
	for _, check := range checks {
		switch name := asLogin(check.Run.Name); {
		case !check.Run.Current:
		case check.Run.Done() || namesakes[name] == nil:
			ro.checks.ordinary = append(ro.checks.ordinary, check)
		case !given[name]:
			given[name] = true
			for _, r := range namesakes[name] {
				r.evidence.Checks = append(r.evidence.Checks, check)
			}
		}
	}
}
