package initpolicy

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"adjudicate/adjudicator"
	"adjudicate/schema"
)

// history has a letter for each pull request, oldest first: f finished, r reviewed an older commit, a only appeared.
func history(bots map[string]string) []sample {
	var all []sample
	for name, letters := range bots {
		for i, letter := range letters {
			if i == len(all) {
				all = append(all, sample{state: schema.StateMerged, openedAt: time.Unix(int64(i), 0), builtIns: map[string]progress{}})
			}
			all[i].builtIns[name] = progress(strings.IndexRune("-arf", letter))
		}
	}
	slices.Reverse(all) // the order of the files must not matter
	return all
}

func choices(s Choices) string {
	var words []string
	for _, bot := range s.Bots {
		words = append(words, fmt.Sprintf("%s=%s", bot.Name, bot.Choice))
	}
	for _, group := range s.Groups {
		words = append(words, fmt.Sprint(group.Names))
	}
	return strings.Join(words, " ")
}

func TestTheChoiceForEachBot(t *testing.T) {
	for name, test := range map[string]struct {
		bots map[string]string
		want string
	}{
		"on 8 of 10, with quiet failures": {map[string]string{"codex": "ffaar-f-ff"}, "codex=regular"},
		"on 7 of 10":                      {map[string]string{"codex": "fff-f-f-ff"}, "codex=occasional"},
		"advisory":                        {map[string]string{"copilot": "ffffffffff"}, "copilot=advisory"},
		"required only where listed":      {map[string]string{"sonar": "ffffffffff"}, "sonar=only_if_listed"},
		"always out of quota":             {map[string]string{"codex": "aaaaaaaaaa"}, "codex=never_reviewed"},
		"switched on lately":              {map[string]string{"codex": "----------ffffffffff"}, "codex=regular"},
		"tried on the last three":         {map[string]string{"codex": "-------fff"}, "codex=occasional"},
		"replaced by another": {map[string]string{
			"codex": strings.Repeat("f", 50) + "----------", "gemini": strings.Repeat("-", 50) + "ffffffffff",
		}, "codex=gone gemini=regular"},
		"both at work on all": {map[string]string{"codex": "ffffffffff", "gemini": "ffffffffaf"}, "codex=regular gemini=regular"},
		"called when the other refuses": {
			map[string]string{"codex": "ffaffaffff", "gemini": "--f--f----", "copilot": "ffffffffff"},
			"copilot=advisory codex=grouped gemini=grouped [codex gemini]",
		},
		"three take turns": {
			map[string]string{"codex": "ffff-----", "gemini": "----fff--", "cubic": "-------ff"},
			"codex=grouped gemini=grouped cubic=grouped [codex gemini cubic]",
		},
		"two that are rare together": {map[string]string{"codex": "ff--------", "gemini": "--f-------"}, "codex=occasional gemini=occasional"},
	} {
		if got := choices(newChoices(history(test.bots))); got != test.want {
			t.Errorf("%s: got %q, want %q", name, got, test.want)
		}
	}
}

func TestWhatBotsSkipByDesignDoesNotCountAgainstThem(t *testing.T) {
	s := newChoices(append(history(map[string]string{"codex": "ff"}),
		sample{state: schema.StateOpen, draft: true}, sample{state: schema.StateClosed},
		sample{state: schema.StateMerged, botAuthor: "dependabot[bot]"},
		sample{state: schema.StateMerged, botAuthor: "agent[bot]", builtIns: map[string]progress{"codex": finished}}))
	if choices(s) != "codex=regular" || s.Typical != 3 || !slices.Equal(s.Unreviewed, []Tally{{"dependabot[bot]", 1}}) {
		t.Errorf("got %+v", s)
	}
}

func TestAnAdvisoryBotIsNeverRequiredAndReviewsNoBotsPullRequest(t *testing.T) {
	for _, bot := range adjudicator.BuiltIns() {
		if !bot.Advisory && !bot.OnlyIfListed {
			continue
		}
		s := newChoices(append(history(map[string]string{bot.Name: "ffffffffff"}),
			sample{state: schema.StateMerged, botAuthor: "dependabot[bot]", builtIns: map[string]progress{bot.Name: finished}}))
		if text := string(policyYAML(s)); s.Typical != 10 || !strings.Contains(text, "- name: "+bot.Name+"\n    required: false\n") {
			t.Errorf("%d are typical:\n%s", s.Typical, text)
		}
	}
}

func TestAnApprovalIsNeededWhereMergesUsuallyHaveOne(t *testing.T) {
	for approved, want := range map[int]int{7: 0, 8: 1} {
		all := history(map[string]string{"codex": "ffffffffff"})
		for i := range approved {
			all[i].approved = true
		}
		if got := newChoices(append(all, sample{state: schema.StateOpen})).Approvals(); got != want {
			t.Errorf("%d of 10 merges approved: approvals %d, want %d", approved, got, want)
		}
	}
}
