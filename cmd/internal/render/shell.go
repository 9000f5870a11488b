package render

import (
	"regexp"
	"strings"
)

var plainShellWord = regexp.MustCompile(`^[A-Za-z0-9_./:,+-][A-Za-z0-9_./:,+=@%-]*$`)

// ShellQuote makes text one word of a POSIX shell command. The word is also safe to print.
func ShellQuote(text string) string {
	if plainShellWord.MatchString(text) {
		return text
	}
	return "'" + strings.ReplaceAll(Terminal(text), "'", `'\''`) + "'"
}

// GHRepo is the value of gh's --repo flag.
func GHRepo(host, repo string) string {
	return ShellQuote(strings.TrimPrefix(host+"/"+repo, "/"))
}
