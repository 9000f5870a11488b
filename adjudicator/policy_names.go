package adjudicator

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"adjudicate/adjudicator/internal/dialect"
)

var loginForm = regexp.MustCompile(`^(?:@|app/)?[A-Za-z0-9][\w.-]*(?:\[bot\])?$`)

// checkName refuses a near miss of a known name, which would otherwise wait for ever on a login that nobody has.
func checkName(name string, known ...string) error {
	if !loginForm.MatchString(name) {
		if bot := nearest(strings.ReplaceAll(name, " ", ""), builtInNames()); bot != "" {
			return fmt.Errorf("unknown reviewer %q; the nearest known one is %q", name, bot)
		}
		return fmt.Errorf("%q is neither a built-in name nor a login; a team cannot be a reviewer, so name its members", name)
	}
	if dialect.BotNamed(name) != nil || dialect.IsBotLogin(name) || strings.HasPrefix(name, "@") {
		return nil
	}
	if near := nearest(name, append(builtInNames(), known...)); near != "" {
		return fmt.Errorf("unknown reviewer %q; the nearest known one is %q. If it is a login, write it as '@%s'", name, near, name)
	}
	return nil
}

func builtInNames() []string {
	var names []string
	for _, bot := range dialect.Bots() {
		names = append(names, bot.Name)
	}
	return names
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
