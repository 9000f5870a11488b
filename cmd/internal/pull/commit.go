package pull

import (
	"regexp"
	"strings"
)

// ShortestCommit is the fewest digits that name a commit.
const ShortestCommit = 7

var commitName = regexp.MustCompile(`^[0-9a-fA-F]{7,40}$`)

// IsCommit reports whether text can name a commit: a SHA, whole or cut to no fewer than 7 digits.
func IsCommit(text string) bool { return commitName.MatchString(text) }

// IsNoCommit is true of the zeros that stand before a branch is made and after it is deleted.
func IsNoCommit(sha string) bool { return strings.Trim(sha, "0") == "" }
