package policy

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"adjudicate/adjudicator/internal/account"
)

var loginForm = regexp.MustCompile(`^(?:@|app/)?[A-Za-z0-9][\w.-]*(?:\[bot\])?$`)

// checkName refuses a near miss of a known name, which would otherwise wait for ever on a login that nobody has.
func (p *Policy) checkName(name string, known ...string) error {
	if !loginForm.MatchString(name) {
		if bot := nearest(strings.ReplaceAll(name, " ", ""), p.builtInNames()); bot != "" {
			return fmt.Errorf("unknown reviewer %q; the nearest known one is %q", name, bot)
		}
		return fmt.Errorf("%q is neither a built-in name nor a login; a team cannot be a reviewer, so name its members", name)
	}
	if p.Bots.Named(name) != nil || account.IsBotLogin(name) || strings.HasPrefix(name, "@") {
		return nil
	}
	if near := nearest(name, append(p.namesFromTheStart(), known...)); near != "" {
		return fmt.Errorf("unknown reviewer %q; the nearest known one is %q. If it is a login, write it as '@%s'", name, near, name)
	}
	return nil
}

func (p *Policy) builtInNames() []string {
	var names []string
	for _, bot := range p.Bots {
		names = append(names, bot.Name)
	}
	return names
}

// namesFromTheStart leaves out the bots that were built in later: a stored policy may list a person whose login is near one.
func (p *Policy) namesFromTheStart() []string {
	return slices.DeleteFunc(p.builtInNames(), func(name string) bool { return p.Bots.Named(name).AddedLater })
}

// nearest allows one slip or one swap of neighbours in a short name, and two slips in a long one.
func nearest(name string, known []string) string {
	name = strings.ToLower(name)
	for _, candidate := range known {
		lower := strings.ToLower(candidate)
		if name == "" || len(name) > 2*len(lower) || name[0] != lower[0] {
			continue
		}
		distance := levenshtein.ComputeDistance(name, lower)
		swapped := slices.Equal(slices.Sorted(slices.Values([]byte(name))), slices.Sorted(slices.Values([]byte(lower))))
		if distance <= 1 || distance == 2 && (len(lower) > 6 || swapped) {
			return candidate
		}
	}
	return ""
}

// NameFor is how an entry would name the account with a login, and empty where none can.
func (p *Policy) NameFor(login string, isPerson bool) string {
	switch {
	case !loginForm.MatchString(login):
		return ""
	case isPerson && (p.Bots.Named(login) != nil || p.checkName(login) != nil):
		return "@" + login
	}
	return login
}
