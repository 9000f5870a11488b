package description_test

import (
	"slices"
	"strings"
	"testing"

	"adjudicate/adjudicator/internal/description"
)

const identity = "name: acme\ntitle: Acme\nfinishes: A review.\n"

func TestAFaultyDescriptionIsRefusedWithItsPlace(t *testing.T) {
	for text, want := range map[string]string{
		"messages: [{sayz: done, means: nothing}]":                                   "line 4: field sayz not found",
		"messages: [{says: a, means: nothing}, {says: b}]":                           `line 4, column 39: messages[1]: means cannot be ""`,
		"messages: [{says: a, means: open_findings}]":                                `means cannot be "open_findings"`,
		"messages: [{says: done, means: finished}]":                                  "a marker needs in",
		"messages: [{in: [review], means: finished}]":                                "it needs words to look for",
		"messages: [{in: [review], matches: '', means: finished}]":                   "a pattern is empty",
		"messages: [{in: [review], opens: '', means: finished}]":                     "is not empty",
		"messages: [{in: [reviews], says: a, means: nothing}]":                       `in cannot be "reviews"`,
		"messages: [{says: Done, means: nothing}]":                                   "lower case",
		"messages: [{matches: '(', means: nothing}]":                                 "missing closing )",
		"messages: [{at: top, means: nothing}]":                                      `at cannot be "top"`,
		"messages: [{at: anywhere, within: 2, means: nothing}]":                      "within counts lines",
		"messages: [{as: [bold], means: nothing}]":                                   `as cannot be "bold"`,
		"messages: [{means: nothing, with: [{says: A}]}]":                            "lower case",
		"messages: [{means: nothing, without: [{raw: '['}]}]":                        "missing closing ]",
		"messages: [{means: nothing, commit: [{matches: 'commit (.+)'}]}]":           "a group called sha",
		"messages: [{means: nothing, counts: [{number: '(\\d+)'}]}]":                 "a count needs name and number",
		"messages: [{means: nothing, counts: [{name: a, number: '\\d+'}]}]":          "the pattern needs a group",
		"messages: [{means: nothing, counts: [{name: a, number: (1), among: all}]}]": `among cannot be "all"`,
		"messages: [{means: nothing, also: [{means: finished}]}]":                    "messages[0].also[0]: it needs words",
		"pieces: {title: [{means: done}]}":                                           "pieces.title[0]",
		"own_forms: [{in: [review]}]":                                                "own_forms[0]: it needs words",
		"threads: [{says: a}]":                                                       "it needs severity",
		"threads: [{says: a, severity: high}]":                                       `severity cannot be "high"`,
		"threads: [{from: word}]":                                                    `from cannot be "word"`,
		"thread_title: '^a'":                                                         "the pattern needs a group",
		"fixed_replies: [{quoted: false}]":                                           "fixed_replies[0]: it needs words",
		"advice: [{cause: refuse, set_up: Pay.}]":                                    "advice[0]",
	} {
		if _, _, err := description.Parse(identity + text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v, want %q", text, err, want)
		}
	}
	if _, _, err := description.Parse("name: acme"); err == nil {
		t.Error("a bot with no title was taken")
	}
}

func TestAListIsOnePhraseSeveralOrSeveralLists(t *testing.T) {
	bot, _, err := description.Parse(identity + "messages: [{opens: &a one, says: &b [two, three], is: [*a, *b], means: nothing}]")
	if err != nil {
		t.Fatal(err)
	}
	if got := bot.Messages[0].Is; !slices.Equal(got, description.List{"one", "two", "three"}) {
		t.Errorf("got %q", got)
	}
}
