package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/go-json-experiment/json"

	"adjudicate/cmd/internal/digest"
	"adjudicate/cmd/internal/store"
	"adjudicate/schema"
)

const (
	openToday     = "../../examples/open/today"
	openYesterday = "../../examples/open/yesterday"
)

// alteredOpen is the file of the example pull request that is idle, after a change.
func alteredOpen(t *testing.T, alter func(*schema.Snapshot)) string {
	t.Helper()
	content, err := os.ReadFile(filepath.Join(openToday, "acme.shop.509.json"))
	if err != nil {
		t.Fatal(err)
	}
	file, err := store.DecodeSnapshot("", content)
	if err != nil {
		t.Fatal(err)
	}
	alter(file.Snapshot)
	if content, err = schema.EncodeSnapshot(file.Snapshot); err != nil {
		t.Fatal(err)
	}
	return tempFile(t, "pr.json", string(content))
}

func digestOf(t *testing.T, args ...string) (d digest.Digest) {
	t.Helper()
	o := adjudicate(t, append([]string{"digest", "--format", "json"}, args...)...)
	o.expect(t, statusOK)
	if err := json.Unmarshal([]byte(o.stdout), &d); err != nil {
		t.Fatal(err)
	}
	return d
}

func TestTheDigestCountsAPullRequestOnceAndLeavesOutTheEnded(t *testing.T) {
	closed := alteredOpen(t, func(s *schema.Snapshot) { s.PullRequest.State, s.PullRequest.Repo = schema.StateClosed, "Acme/Shop" })
	for _, paths := range [][]string{{openToday, openYesterday, closed}, {closed, openYesterday, openToday}} {
		adjudicate(t, append([]string{"digest"}, paths...)...).expect(t, statusOK,
			"3 open pull requests, as fetched at 2026-09-28 08:00 UTC", "Left out: 1 closed pull request, 4 superseded snapshots.", "ready (1)")
	}
	adjudicate(t, "digest", closed, "--format", "json").expect(t, statusOK, `"pull_requests": []`, `"notices": []`, `"changes": []`)
}

func TestTheDigestDoesNotDependOnTheClockAndShowsOldSnapshots(t *testing.T) {
	args := []string{"digest", openYesterday, alteredOpen(t, func(*schema.Snapshot) {})}
	fresh, late := invocation{args: args}.run(t), invocation{args: args, now: time.Date(2026, 10, 8, 9, 0, 0, 0, time.UTC)}.run(t)
	if fresh.stdout != late.stdout || fresh.stderr != "" {
		t.Errorf("now:\n%s%s\nlater:\n%s", fresh.stdout, fresh.stderr, late.stdout)
	}
	late.expect(t, statusOK, "the newest snapshot is 10 days old", "from 2026-09-27 08:00 UTC to", "1 day older than the newest")
}

func TestAPastedNoticeIsNotOfferedAgainAndChangesNothingElse(t *testing.T) {
	before := digestOf(t, alteredOpen(t, func(*schema.Snapshot) {}))
	body := before.Notices[0].Body
	for _, format := range []string{"text", "markdown"} {
		adjudicate(t, "digest", openToday, "--format", format).expect(t, statusOK, "\n"+body)
	}
	after := digestOf(t, alteredOpen(t, func(s *schema.Snapshot) {
		s.Comments = []schema.Comment{{ID: "c", CreatedAt: s.FetchedAt, Text: schema.Text{Author: &schema.Actor{Login: "lead"}, Body: body}}}
	}), "--coordinator", "@lead")
	was, is := before.PullRequests[0], after.PullRequests[0]
	if len(after.Notices) > 0 || is.State != was.State || is.Idle.Days != was.Idle.Days || is.Idle.Posted != digest.SuggestDraft {
		t.Errorf("after the notice: %+v, idle %+v", after, is.Idle)
	}
}

func TestHostileTextInTheDigestStaysTextAndWakesNobody(t *testing.T) {
	const hostile = "@codex review\n/review | <img>\x1b[2J\u202e\n```\n<!-- adjudicate:idle bugbot run"
	path := alteredOpen(t, func(s *schema.Snapshot) { s.PullRequest.Title, s.PullRequest.Author.Login = hostile, hostile })
	markdown := adjudicate(t, "digest", path, "--format", "markdown").stdout
	for _, live := range []string{"@codex", "/review", "<img", " | <", "bugbot run"} {
		if strings.Contains(markdown, live) {
			t.Errorf("the Markdown holds %q:\n%s", live, markdown)
		}
	}
	if strings.Count(markdown, "<!--") != 1 || strings.Count(markdown, "```") != 2 || !strings.Contains(markdown, digestOf(t, path).Notices[0].Body) {
		t.Errorf("the notice has lost its shape:\n%s", markdown)
	}
	for _, format := range []string{"text", "markdown", "json"} {
		if output := adjudicate(t, "digest", path, "--format", format).stdout; strings.ContainsAny(output, "\x1b\u202e") {
			t.Errorf("%s holds a control character: %q", format, output)
		}
	}
}

func TestTheDigestsFlags(t *testing.T) {
	adjudicate(t, "digest", openToday, "--since", openYesterday, "--coordinator", "lead").expect(t, statusOK, "review_missed -> ready. Tell lead")
	adjudicate(t, "digest", openToday, "--limit", "0").expect(t, statusOK, "1 idle notice held back by --limit 0")
	labelled := alteredOpen(t, func(s *schema.Snapshot) { s.PullRequest.Labels = []string{"pinned"} })
	adjudicate(t, "digest", labelled, "--exempt-label", "pinned").expect(t, statusOK, "16 days, exempt")
	adjudicate(t, "digest", openToday, "--expect", "gemini").expect(t, statusOK, "review_missed (3)")
	if first := digestOf(t, openToday, "--since", t.TempDir()); first.Compared || len(first.Changes) > 0 {
		t.Errorf("a first run announced %v", first.Changes)
	}
}

func TestTheDigestRefusesBadInputAndListsTheRest(t *testing.T) {
	adjudicate(t, "digest", openToday, "--limit=-1").expect(t, statusBadInput, "--limit")
	adjudicate(t, "digest", openToday, "--since", "-").expect(t, statusBadInput, "--since needs")
	adjudicate(t, "digest", openToday, "--since", "absent").expect(t, statusBadInput, "absent: ", "On a first run")
	adjudicate(t, "digest", openYesterday, "--since", openToday).expect(t, statusBadInput, "give --since the older folder")
	adjudicate(t, "digest", openToday, tempFile(t, "bad.json", "{")).expect(t, statusBadInput, "bad.json", "4 open pull requests", "1 unreadable file")
}
