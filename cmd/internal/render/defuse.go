package render

import (
	"fmt"
	"regexp"
	"strings"
	"sync"
	"unicode"

	"adjudicate/adjudicator"
)

// ZeroWidthSpace parts a mention, a reference or a command without changing how it reads.
// An escape would not do: bots read the raw text, and GitHub finds mentions in the rendered one.
const ZeroWidthSpace = "\u200b"

// Each of these patterns is parted between its two groups.
var (
	mention         = regexp.MustCompile(`(@)([\pL\pN_])`)
	anySlashCommand = regexp.MustCompile(`(\B/)(\pL[\w-]*(?:[^\w/.:-]|$))`) // but no path
	tagOpener       = regexp.MustCompile(`(<)([\pL/!?])`)
	wakesGitHub     = []*regexp.Regexp{
		regexp.MustCompile(`(?i)(#|\bGH-)(\d)`),
		regexp.MustCompile(`(:)(//)`),
		regexp.MustCompile(`(?i)(www)(\.)`),
		regexp.MustCompile(`(<)(!)`),
	}
)

// commands match what wakes a built-in bot without a mention.
type commands struct {
	// slash matches inside a path or an address too, since a workflow may look anywhere in a comment.
	slash  *regexp.Regexp
	phrase *regexp.Regexp
}

var botCommands = sync.OnceValue(func() commands {
	var slashes, phrases []string
	for _, bot := range adjudicator.BuiltIns() {
		for _, command := range bot.Commands {
			words := strings.Fields(regexp.QuoteMeta(command))
			if strings.HasPrefix(command, "/") {
				slashes = append(slashes, words[0][1:])
			} else {
				phrases = append(phrases, strings.Join(words, `\s+`))
			}
		}
	}
	return commands{
		slash:  regexp.MustCompile(`(?i)(/)(` + strings.Join(slashes, "|") + `)`),
		phrase: regexp.MustCompile(`(?i)` + strings.Join(phrases, "|")),
	}
})

// defuse parts mentions, commands, references to issues, bare addresses and hidden comments.
func defuse(text string) string { return part(defuseBots(text), wakesGitHub...) }

func defuseBots(text string) string {
	return partPhrases(part(text, mention, botCommands().slash, anySlashCommand))
}

func part(text string, patterns ...*regexp.Regexp) string {
	for _, live := range patterns {
		text = live.ReplaceAllString(text, "${1}"+ZeroWidthSpace+"${2}")
	}
	return text
}

// partPhrases parts a command that is made of words, after the first of them.
func partPhrases(text string) string {
	return botCommands().phrase.ReplaceAllStringFunc(text, func(phrase string) string {
		end := max(1, strings.IndexFunc(phrase, unicode.IsSpace))
		return phrase[:end] + ZeroWidthSpace + phrase[end:]
	})
}

// encodeCommands hides slash commands in an address, where a zero-width space would break the link.
func encodeCommands(address string) string {
	return botCommands().slash.ReplaceAllStringFunc(address, func(command string) string {
		return fmt.Sprintf("/%%%02X%s", command[1], command[2:])
	})
}

var webAddress = regexp.MustCompile(`^\W*https?://[^<]*$`)

// OwnWords makes what a person typed one line that wakes no bot and opens no HTML. Unlike quoted
// text it keeps its Markdown, links and references, which are the evidence.
func OwnWords(text string) string {
	words := strings.Fields(Line(text))
	for i, word := range words {
		if webAddress.MatchString(word) {
			words[i] = encodeCommands(strings.ReplaceAll(word, "@", "%40"))
		}
	}
	return defuseBots(part(strings.Join(words, " "), tagOpener))
}
