package pull

import "regexp"

var commitName = regexp.MustCompile(`^[0-9a-fA-F]{7,40}$`)

// IsCommit reports whether text can name a commit: a SHA, whole or cut to no fewer than 7 digits.
func IsCommit(text string) bool { return commitName.MatchString(text) }
