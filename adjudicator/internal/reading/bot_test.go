package reading_test

import (
	"fmt"
	"strings"
	"testing"

	"adjudicate/adjudicator/internal/reading"
	"adjudicate/adjudicator/internal/timeline"
	"adjudicate/schema"
)

func describe(t *testing.T, rows string) *reading.Bot {
	t.Helper()
	bot, err := reading.NewBot("name: acme\ntitle: Acme\nlogins: [acme]\nfinishes: A review.\n"+rows, reading.Hooks{})
	if err != nil {
		t.Fatal(err)
	}
	return bot
}

// sumUp gives a reading in a few words, as in "marker:abc refused".
func sumUp(r *reading.Reading) string {
	var words []string
	for _, m := range r.Markers {
		words = append(words, strings.TrimSuffix("marker:"+m.Commit, ":"))
	}
	for _, n := range r.Notices {
		words = append(words, string(n.Cause))
	}
	for _, reservation := range r.Reservations {
		words = append(words, string(reservation.Cause))
	}
	for _, f := range r.Shortfalls {
		words = append(words, f.Title)
	}
	return strings.Join(words, " ")
}

func TestARowGivesAMarkerOnlyWhereEachOfItsTestsHolds(t *testing.T) {
	for _, e := range []struct{ tests, fits, misses string }{
		{"opens: done", "**Done.** All of it", "Not done"},
		{"opens: done", "Done", "> Done"},
		{"opens: done", "Done", "```\nDone\n```"},
		{"opens: done", "Done", "`Done`"},
		{"opens: done", "Done", "Hello\n\nDone"},
		{"opens: done, quoted: true", "> Done", "> Not done"},
		{"opens: done, within: 2", "One\n\nDone", "One\n\nTwo\n\nDone"},
		{"says: quota", "No quotas", "A quotation"},
		{"is: done", "Done", "Done soon"},
		{`matches: '^done \d'`, "DONE 1", "Done a"},
		{`raw: '^\*\*Done'`, "**Done**", "Done"},
		{"raw: done, at: anywhere", "A\n\ndone", "A\n\n<!-- done -->"},
		{"raw: done, at: start, within: 2", "A\n\n<!-- done -->", "A\n\nB\n\n<!-- done -->"},
		{"picture: done, at: above_text", "![Done](a)\n\nA", "A\n\n![Done](a)"},
		{"opens: done, as: [heading]", "## Done", "Done"},
		{"opens: done, as: [summary]", "<details><summary>Done</summary>", "## Done"},
		{"opens: done, at: below_callouts", "> Note\n\nDone", "Note\n\nDone"},
		{"opens: done, below: ^acme$", "# Acme\nDone", "# Other\nDone"},
		{"opens: done, after: result", "A\n<!-- result -->\nDone", "Done\n<!-- result -->\nA"},
		{"hidden: acme", "A\n<!-- acme:1 -->", "A\n> <!-- acme:1 -->"},
		{"hidden: acme, raw: done", "<!-- acme done -->", "<!-- acme failed -->\n<!-- acme done -->"},
		{"hidden: acme, raw: done, at: last", "<!-- acme failed -->\n<!-- acme done -->", "<!-- acme done -->\n<!-- acme failed -->"},
		{"opens: done, with: [{hidden: acme}]", "Done\n<!-- acme -->", "Done"},
		{"opens: done, without: [{hidden: old}]", "Done", "Done\n<!-- old -->"},
	} {
		bot := describe(t, "messages: [{in: [review], means: finished, "+e.tests+"}]")
		read := func(kind timeline.Kind, body string) string {
			return sumUp(bot.Read(&reading.Evidence{Reviews: []*timeline.Post{{Kind: kind, Body: body}}}))
		}
		if got := read(timeline.Review, e.fits); got != "marker" {
			t.Errorf("%s: %q gives %q", e.tests, e.fits, got)
		}
		if got := read(timeline.Review, e.misses) + read(timeline.Comment, e.fits); got != "" {
			t.Errorf("%s: %q, or a comment, gives %q", e.tests, e.misses, got)
		}
	}
}

func TestARowReadsItsCommitItsCountsAndWhatElseIsSaid(t *testing.T) {
	bot := describe(t, `messages:
  - {says: quota, means: refused}
  - in: [review]
    opens: done
    means: finished
    commit: [{at: last, matches: '^commit:? ?(?P<sha>[0-9a-f]*)'}]
    counts: [{name: bugs, number: '(\d+) bug', among: review}]
    also: [{at: anywhere, opens: do not merge, means: negative_verdict}]
`)
	for body, want := range map[string]string{
		"Done, but over quota":               "refused",
		"Done\n\nCommit: abc\n\nCommit: def": "marker:def",
		"Done\n\nCommit: ?":                  "marker:" + reading.UnreadableCommit,
		"Done: 2 bugs":                       "marker 2 declared, 0 found: bugs",
		"Done\n\nDo not merge":               "marker negative_verdict",
		"Finished: 2 bugs":                   "",
	} {
		if got := sumUp(bot.Read(&reading.Evidence{Reviews: []*timeline.Post{{Kind: timeline.Review, Body: body}}})); got != want {
			t.Errorf("%q gives %q, want %q", body, got, want)
		}
	}
}

func TestAThreadThatAnotherAccountEditedStaysAFinding(t *testing.T) {
	bot := describe(t, `threads: [{opens: "praise:", severity: none}, {opens: "style:", severity: nit}]`)
	for _, e := range []struct {
		body    string
		foreign bool
		want    string
	}{
		{"Praise: good", false, "[]"}, {"Praise: good", true, "[major]"},
		{"Style: a name", false, "[nit]"}, {"Style: a name", true, "[major]"},
		{"It panics", false, "[major]"},
	} {
		thread := &timeline.Post{Kind: timeline.Thread, Body: e.body, Foreign: e.foreign, Thread: &schema.Thread{}}
		var got []schema.Severity
		for _, f := range bot.Read(&reading.Evidence{Threads: []*timeline.Post{thread}}).Findings {
			got = append(got, f.Severity)
		}
		if fmt.Sprint(got) != e.want {
			t.Errorf("%+v gives %v", e, got)
		}
	}
}

func TestABotWithNoLoginToItselfNeedsItsOwnForms(t *testing.T) {
	for _, identity := range []string{"", "logins: [acme]\nshared_login: true\n"} {
		if _, err := reading.NewBot("name: acme\ntitle: Acme\nfinishes: A review.\n"+identity, reading.Hooks{}); err == nil {
			t.Errorf("%q was taken", identity)
		}
	}
}
