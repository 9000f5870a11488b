package reading

import (
	"regexp"
	"strings"

	"adjudicate/adjudicator/internal/markup"
)

var (
	commitLink = regexp.MustCompile(`/commits?/([0-9a-fA-F]{7,40})\b`)
	blobCommit = regexp.MustCompile(`/blob/[0-9a-f]{40}/`)
)

// UnreadableCommit stands where a marker has a place for its commit and nothing usable in it.
// It matches no head, whereas naming no commit at all could.
const UnreadableCommit = "unknown"

// CommitAfter reads the commit that follows a phrase in a line.
func CommitAfter(part markup.Part, phrase string) string {
	_, rest, _ := strings.Cut(part.Words(), phrase)
	rest = strings.TrimLeft(rest, ": ")
	if sha := rest[:len(rest)-len(strings.TrimLeft(rest, "0123456789abcdef"))]; sha != "" {
		return sha
	}
	return UnreadableCommit
}

// LinkedCommit reads the last link to a commit in a line. An earlier one may be in the link's text.
func LinkedCommit(line string) string {
	links := commitLink.FindAllStringSubmatch(line, -1)
	if len(links) == 0 {
		return UnreadableCommit
	}
	return strings.ToLower(links[len(links)-1][1])
}

// SameCommit reports whether two commits, either of which may be shortened, are one.
func SameCommit(a, b string) bool {
	n := min(len(a), len(b))
	return n >= 7 && strings.EqualFold(a[:n], b[:n])
}

// CommitOrNone lets a notice whose commit cannot be read speak by its time.
func CommitOrNone(text string) string {
	if len(text) < 7 || strings.Trim(text, "0123456789abcdefABCDEF") != "" {
		return ""
	}
	return text
}
