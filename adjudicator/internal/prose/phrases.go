package prose

import (
	"regexp"
	"slices"
	"strings"
	"sync"
)

// phrase is a pattern, with the words of which every match holds one. Looking for those first is far cheaper.
type phrase struct {
	keys []string
	// pattern is compiled on first use, which most runs never come to.
	pattern func() *regexp.Regexp
}

// phraseWith takes its keys as one text, with | between them.
func phraseWith(keys, pattern string) phrase {
	return phrase{strings.Split(keys, "|"), sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })}
}

// mostMatches bounds the work on one phrase in one reply.
const mostMatches = 4

// in gives the first matches in a text, each with its groups.
func (p phrase) in(text string) [][]int {
	if !slices.ContainsFunc(p.keys, func(key string) bool { return strings.Contains(text, key) }) {
		return nil
	}
	return p.pattern().FindAllStringSubmatchIndex(text, mostMatches)
}
