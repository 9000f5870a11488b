package audit

import (
	"bytes"
	"errors"
	"fmt"
	"strings"
	"testing"

	"adjudicate/cmd/internal/render"
	"adjudicate/cmd/internal/store"
	"adjudicate/schema"
)

// troubled is 400 merges with long texts, and many entries for every list.
func troubled() Input {
	long := strings.Repeat("a few more words ", 30)
	causes := []schema.Cause{schema.CauseOpenFindings, schema.CauseRefused, schema.CauseUnrecognized, schema.CauseStale, schema.CauseSilent}
	input := Input{Listings: listingOf(store.Listing{})}
	listing := &input.Listings[0].Listing
	for n := 1; n <= 400; n++ {
		repo, at := fmt.Sprint("acme/repository-", n%40), mergedAt.AddDate(0, 0, -n)
		bot := reviewer(fmt.Sprint("bot-", n%30), causes[1+n%4])
		if n <= 3 {
			bot = reviewer(bot.Name, causes[0])
		}
		bot.Reasons[0].Quote, bot.Reasons[0].SetUp = long, long
		result := withHold(merged(bot, person(fmt.Sprint("person-", n%50), causes[1+n%3])), schema.CauseCheckFailed, long)
		if n%3 == 0 {
			result = merged(person(fmt.Sprint("person-", n%50)))
		}
		result.Repo, result.Number, result.AsOf, result.Approved = repo, n, at, approvals[n%4]
		result.URL, result.Override = fmt.Sprintf("https://github.com/%s/pull/%d", repo, n), &schema.Override{By: "maintainer", Reason: long}
		result.LateFindings = []schema.Finding{{Title: long, Blocking: true}}
		input.Snapshots = append(input.Snapshots, inFile(fmt.Sprint(n, ".json"), "aa", result))
		if n > 380 {
			listing.Merges = append(listing.Merges,
				store.Merge{Repo: repo, Number: n, MergedAt: at, SHA256: "bb"}, store.Merge{Repo: repo, Number: n + 400, MergedAt: at, Failure: long})
			listing.Pushes = append(listing.Pushes, store.Push{Repo: repo, Ref: "main", After: head, At: at})
			input.Unreadable = append(input.Unreadable, store.Fault{Path: repo, Err: errors.New(long)})
		}
	}
	return input
}

func TestFourHundredMergesFitInAHundredLinesWithEverySectionAndAllListsTheRest(t *testing.T) {
	short, all := outputsOf(t, New(troubled(), Options{})), outputsOf(t, New(troubled(), Options{All: true}))
	for _, report := range [][]byte{short.text, short.markdown} {
		if lines, merges := bytes.Count(report, []byte("\n")), bytes.Count(report, []byte("Overridden by")); lines > 100 || merges != 10 {
			t.Errorf("%d lines and %d merges:\n%s", lines, merges, report)
		}
		expectInOrder(t, report, "% earned", "Trend: ", "Set-up changes", "blocked (2)", "more: see", "Direct pushes (", "Altered snapshots (",
			"No snapshot (", "Gaps (", "Unreadable (", "Late findings (", "Not understood (", "By reviewer", "People", "lists the rest")
	}
	for _, report := range [][]byte{all.text, all.markdown} {
		if merges := bytes.Count(report, []byte("Overridden by")); merges != 380-380/3 || bytes.Contains(report, []byte("--all")) {
			t.Errorf("--all lists %d merges, or is cut short", merges)
		}
	}
	expectEqual(t, bytes.Count(short.html, []byte(`<details class="merge">`)), 400)
}

func expectInOrder(t *testing.T, report []byte, texts ...string) {
	t.Helper()
	rest := report
	for _, text := range texts {
		_, after, found := bytes.Cut(rest, []byte(text))
		if !found {
			t.Errorf("%q is not in its place in:\n%s", text, report)
			return
		}
		rest = after
	}
}

func TestTheTrendSetsTheLastWeeksBesideAsManyBefore(t *testing.T) {
	for want, earnedByWeek := range map[string][]int{ // of two merges a week, oldest first; -1 is a week with none
		"": {2},
		"Trend: 50% in the last week, down from 100% in the week before.":     {0, 2, 1},
		"Trend: 50% in the last week, as in the week before.":                 {1, 1},
		"Trend: 100% in the last 2 weeks, up from 25% in the 2 weeks before.": {0, 1, -1, 2},
		"Trend: 50% in the last 4 weeks, up from 0% in the 4 weeks before.":   {2, 2, 0, 0, 0, 0, 1, 1, 1, 1},
	} {
		var v view
		for i, earned := range earnedByWeek {
			if earned >= 0 {
				v.Weeks = append(v.Weeks, Week{mergedAt.AddDate(0, 0, 7*i), Totals{Earned: earned, Unearned: 2 - earned}})
			}
		}
		expectEqual(t, v.Trend(), want)
	}
}

func TestTheChangeThatBearsOnMostMergesLeadsAndSaysWhereItIsEnough(t *testing.T) {
	refused := merged(reviewer("codex", schema.CauseRefused))
	failed := withHold(refused, schema.CauseCheckFailed, "e2e", "lint")
	expectEqual(t, newView(New(numbered(failed, refused, refused), Options{})).Changes().Items, []advice{
		{3, "refused: Codex; the only cause in 2", generalSetUp(schema.CauseRefused)},
		{1, "check_failed: e2e (1), lint (1); always beside another cause", generalSetUp(schema.CauseCheckFailed)},
	})
}

func TestApprovalsAreToldApartAndAnOverrideStandsBesideItsMerge(t *testing.T) {
	var results []schema.Result
	for _, approved := range []schema.Approved{schema.ApprovedNever, schema.ApprovedEarlier, schema.ApprovedSameChange} {
		result := merged(reviewer("codex", schema.CauseRefused))
		result.Approved = approved
		results = append(results, result)
	}
	results[1].Override = &schema.Override{By: "maintainer", Reason: "Checkout is down", Late: true}
	got := outputsOf(t, New(numbered(results...), Options{}))
	for _, report := range [][]byte{got.text, got.markdown, got.html} {
		expectInOrder(t, report, "1 had an override", "1 approved, then only rebased; 1 approved, then changed; 1 never approved",
			"1 merged", "never approved", "2 merged", "approved, then changed", "3 merged", "approved, then only rebased")
		expectInOrder(t, report, "2 merged", "Overridden by maintainer, after the merge: “Checkout is down”", "3 merged")
	}
}

func TestAMergeOnThePageUnfoldsToItsEvidenceAfterTheCausesWithNoScript(t *testing.T) {
	blocked, stale := reviewer("codex", schema.CauseOpenFindings), person("maintainer", schema.CauseStale)
	blocked.Marker, stale.LastReviewed = &schema.Marker{Quote: "Review done", Commit: head}, &schema.Marker{Quote: "approved", Commit: "5c78cf4aaa"}
	blocked.Findings = []schema.Finding{
		{Title: "A small thing", Status: schema.FindingOpen}, {Title: "Mended", Status: schema.FindingFixed},
		{Title: "Charges twice", Status: schema.FindingOpen, Blocking: true, Path: "pay.go", Line: 9},
	}
	result := withHold(merged(blocked, stale), schema.CauseCheckFailed, "e2e")
	result.ApprovedBy, result.Policy.SHA256 = []string{"maintainer"}, "policy-hash"
	page := outputsOf(t, New(Input{Snapshots: []*Merge{inFile(savedPath, "snapshot-hash", result)}, Listings: listed17("snapshot-hash")}, Options{})).html
	expectInOrder(t, page, "Set-up changes", "Causes of", `<details class="merge">`, "</summary>", "“Review done” on fbcc645", "“approved” on 5c78cf4",
		"Charges twice", "pay.go:9", "A small thing", "e2e", "Approvers</dt><dd>maintainer", head, "as fetch saved it", "snapshot-hash", "policy-hash", "</details>")
	if bytes.Contains(page, []byte("Mended")) || bytes.Contains(page, []byte("<script")) {
		t.Error("the page has a settled finding or a script")
	}
}

func TestALargePageIsPrintedInWholeLinesUntilAWriteFails(t *testing.T) {
	full, parts := errors.New("the disk is full"), 0
	err := New(troubled(), Options{}).Print(func(lines []byte) error {
		parts++
		if !bytes.HasSuffix(lines, []byte("\n")) {
			t.Errorf("part %d ends within a line", parts)
		}
		if parts == 3 {
			return full
		}
		return nil
	}, render.FormatHTML, false)
	if !errors.Is(err, full) || parts != 3 {
		t.Errorf("%d parts, and %v", parts, err)
	}
}
