package pull

import (
	"slices"
	"strings"
)

// Reviewers is the values of --reviewer. Each is a reviewer's name, or a built-in one's title or login.
type Reviewers []string

// Take reports whether one of them names a reviewer of a result. With none, every reviewer is taken.
func (typed Reviewers) Take(reviewer string) bool {
	if len(typed) == 0 {
		return true
	}
	bot := BuiltInNamed(reviewer)
	return slices.ContainsFunc(typed, func(name string) bool {
		key := LoginKey(strings.TrimPrefix(strings.TrimSpace(name), "@"))
		return key == LoginKey(reviewer) || slices.Contains(bot.Logins, key) || bot.Title != "" && key == strings.ToLower(bot.Title)
	})
}

// FirstUnknown finds a name that fits none of some reviewers. It is most likely misspelt, and must not read as one with nothing to show.
func (typed Reviewers) FirstUnknown(reviewers []string) (name string, found bool) {
	for _, name := range typed {
		if !slices.ContainsFunc(reviewers, Reviewers{name}.Take) {
			return name, true
		}
	}
	return "", false
}
