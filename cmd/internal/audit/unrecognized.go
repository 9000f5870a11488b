package audit

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"time"

	"adjudicate/cmd/internal/ledger"
	"adjudicate/cmd/internal/pull"
	"adjudicate/cmd/internal/render"
	"adjudicate/schema"
)

// Unrecognized is a wording that was not understood, quoted from the first merge that had it.
type Unrecognized struct {
	Reviewer  string    `json:"reviewer"`   // who wrote it
	Quote     string    `json:"quote"`      // its words, from the first merge that had it
	URL       string    `json:"url"`        // the address of that message
	Merges    int       `json:"merges"`     // the merges that had this wording
	FirstSeen time.Time `json:"first_seen"` // the time of the first of them
}

func unrecognizedIn(result schema.Result) []Unrecognized {
	var found []Unrecognized
	for _, reviewer := range result.Reviewers {
		for _, reason := range reviewer.Reasons {
			if reason.Cause == schema.CauseUnrecognized {
				found = append(found, Unrecognized{
					Reviewer: reviewer.Name, Quote: render.Clip(reason.Quote, keptQuote), URL: strings.Clone(cmp.Or(reason.URL, result.URL)),
					FirstSeen: result.AsOf.UTC(),
				})
			}
		}
	}
	return found
}

// varying is what differs between two messages of one template: code, and words with a digit, such as counts and commits.
var varying = regexp.MustCompile("`[^`]*`|\\S*\\d\\S*")

// openingWords is how much of two messages must agree. After its opening, a review speaks of the code at hand.
const openingWords = 6

func (u Unrecognized) wording() string {
	words := strings.Fields(strings.ToLower(varying.ReplaceAllString(u.Quote, "#")))
	words = words[:min(len(words), openingWords)]
	for i, word := range words {
		words[i] = strings.TrimRight(word, "s.,:;!") // 1 file, 2 files
	}
	return pull.LoginKey(u.Reviewer) + " " + strings.Join(words, " ")
}

// unrecognized counts like messages together. The wordings of the latest week come first, the most frequent at their head.
func unrecognized(merges []*Merge) []Unrecognized {
	var all []Unrecognized
	index := map[string]int{}
	for _, m := range merges {
		counted := map[string]bool{}
		for _, message := range m.unrecognized {
			wording := message.wording()
			i, known := index[wording]
			if !known {
				i = len(all)
				index[wording], all = i, append(all, message)
			}
			if message.FirstSeen.Before(all[i].FirstSeen) {
				message.Merges = all[i].Merges
				all[i] = message
			}
			if !counted[wording] {
				counted[wording] = true
				all[i].Merges++
			}
		}
	}
	slices.SortStableFunc(all, func(a, b Unrecognized) int {
		return cmp.Or(ledger.WeekStart(b.FirstSeen).Compare(ledger.WeekStart(a.FirstSeen)), b.Merges-a.Merges)
	})
	return all
}
