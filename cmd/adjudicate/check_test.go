package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"adjudicate/schema"
)

func TestNoArgumentsTellsANewcomerWhatToDo(t *testing.T) {
	adjudicate(t).expect(t, statusBadInput, "adjudicate fetch", "adjudicate import", "--help")
}

func TestTheExitStatusIsTheVerdictInEveryFormat(t *testing.T) {
	blocked, earned := newUnderReview(t), newUnderReview(t)
	earned.comment("maintainer", earned.decline(threadless))
	for _, format := range []string{"text", "markdown", "json"} {
		blocked.run("check", "--format", format).expect(t, statusRefused, "DO_NOT_MERGE")
		blocked.run("check", "--format", format, "--warn-only").expect(t, statusOK, "DO_NOT_MERGE")
		earned.run("check", "--format", format).expect(t, statusOK, "MERGE_OK")
	}
	earned.run("check", "--head", strings.ToUpper(reviewedCommit[:7])).expect(t, statusOK)
	earned.run("check", "--head", fixCommit).expect(t, statusRefused, "head_moved")
	earned.run("check", "--expect", "codex").expect(t, statusRefused, "silent")
}

func TestWrongFlagsGiveNoVerdictAndNoLedgerEvenWithWarnOnly(t *testing.T) {
	snapshot, ledger := newUnderReview(t).save(), filepath.Join(t.TempDir(), "ledger.csv")
	for _, test := range []struct {
		want string
		args []string
	}{
		{"--head: a value is empty", []string{snapshot, "--head", "", "--ledger", ledger}},
		{"7 to 40 hex digits", []string{snapshot, "--head", "main"}},
		{"name of a file", []string{snapshot, "--ledger", "-"}},
		{"needs both", []string{snapshot, "--ledger", ledger, "--override-by", "maintainer"}},
		{"needs both", []string{snapshot, "--ledger", ledger, "--override-by", " ", "--override-reason", "Outage."}},
		{"needs --ledger", []string{snapshot, "--override-by", "maintainer", "--override-reason", "Outage."}},
		{"not both", []string{"-", "--policy", "-"}},
		{"no such file", []string{"absent.json", "--ledger", ledger}},
	} {
		got := adjudicate(t, append(test.args, "--warn-only")...)
		got.expect(t, statusBadInput, test.want)
		if _, err := os.Stat(ledger); err == nil || got.stdout != "" {
			t.Errorf("%v wrote a ledger or a verdict: %s", test.args, got.stdout)
		}
	}
}

func TestAnOverrideIsLoggedOnceAndLeavesTheVerdict(t *testing.T) {
	p, ledger := newUnderReview(t), filepath.Join(t.TempDir(), "ledger.csv")
	override := []string{"--ledger", ledger, "--override-by", "@maintainer", "--override-reason", "Checkout is down."}
	p.run("check", override...).expect(t, statusRefused, "DO_NOT_MERGE", "by maintainer: Checkout is down.", "1 row added")
	p.run("check", append(override, "--format", "json")...).expect(t, statusRefused, "0 rows added", "had 1 already")
	logged, err := os.ReadFile(ledger)
	if err != nil || strings.Count(string(logged), ",override,maintainer,Checkout is down.,") != 1 {
		t.Errorf("%v\n%s", err, logged)
	}
	p.comment("maintainer", p.decline(threadless))
	p.run("check", override...).expect(t, statusOK, "nothing to override", "nothing to log")
}

func TestAFileThatIsNoLedgerIsBadInputAndAFailedWriteIsNot(t *testing.T) {
	p, other := newUnderReview(t), tempFile(t, "prices.csv", "item,price\ntea,2\n")
	p.run("check", "--ledger", other, "--warn-only").expect(t, statusBadInput, "prices.csv")
	p.run("check", "--ledger", filepath.Join(other, "ledger.csv"), "--warn-only").expect(t, statusIO, "ledger.csv")
}

func TestAPostedNoteIsNoticedInALaterSnapshotAndIsNoEvidence(t *testing.T) {
	p := newUnderReview(t)
	p.openThread()
	flags := []string{"--format", "markdown", "--ledger", filepath.Join(t.TempDir(), "ledger.csv")}
	first := p.run("check", flags...)
	if first.stderr != "" {
		t.Error(first.stderr)
	}
	p.comment("maintainer", first.stdout)
	p.comment("maintainer", p.run("findings", "--format", "markdown").stdout)
	p.run("check", flags...).expect(t, statusRefused, "posted already, by maintainer: https://github.com/acme/shop/pull/7#issuecomment-100")
	p.comment("maintainer", p.decline(threadless))
	if got := p.run("check", flags...); got.stderr != "" {
		t.Errorf("the note has changed, but: %s", got.stderr)
	}
}

func TestOnlyTheTerminalAndJSONShowTheCommandThatAsksABot(t *testing.T) {
	p := newUnderReview(t)
	p.pushFix()
	p.comment("maintainer", p.decline(threadless))
	p.run("check").expect(t, statusRefused, "@coderabbitai")
	p.run("check", "--format", "json").expect(t, statusRefused, "@coderabbitai")
	if note := p.run("check", "--format", "markdown").stdout; !strings.Contains(note, string(schema.CauseStale)) || strings.Contains(note, "@") {
		t.Error(note)
	}
}

func TestAnObjectionIsShownAndIsNotTakenForTheAuthorsAnswer(t *testing.T) {
	p := newUnderReview(t)
	p.comment("maintainer", p.decline(threadless))
	p.openThread()
	p.reply("maintainer", "/dispute Both files leak.")
	for _, command := range []string{"check", "findings"} {
		for _, format := range []string{"text", "markdown"} {
			got := p.run(command, "--format", format).stdout
			if !strings.Contains(got, "maintainer objected") || !strings.Contains(got, "discussion_r201") || strings.Contains(got, "answered") {
				t.Error(got)
			}
		}
	}
}

func TestNoAdviceIsAboutResolvingAThreadThatIsResolved(t *testing.T) {
	p := newUnderReview(t)
	p.openThread()
	p.comment("dev-a", p.run("ack", "--all", "--as", "wontfix", "--reason", "A prototype.").stdout)
	advice := func() string { return strings.Join(strings.Fields(p.run("check").stdout), " ") }
	if got := advice(); !strings.Contains(got, "resolving its thread") || strings.Count(got, "resolved conversations") != 1 {
		t.Error(got)
	}
	p.Threads[0].Resolved, p.Threads[0].ResolvedBy = new(true), p.PullRequest.Author
	if got := advice(); strings.Contains(got, "resolving") || strings.Contains(got, "resolved conversations") || !strings.Contains(got, "by approving") {
		t.Error(got)
	}
}

func TestResolvingAThreadPassesTheTurnOnlyWithALaterCommit(t *testing.T) {
	p := newUnderReview(t)
	p.comment("maintainer", p.decline(threadless))
	p.openThread()
	p.Threads[0].Resolved, p.Threads[0].ResolvedBy = new(true), p.PullRequest.Author
	p.run("check").expect(t, statusRefused, "The author's turn")
	p.pushFix()
	p.reviewAgain()
	p.run("check").expect(t, statusRefused, "A maintainer's turn", "approving")
	p.approve("maintainer")
	p.run("check").expect(t, statusOK, "maintainer accepted the author's answer to 1 finding")
}

func TestNoPolicyLineIsOfferedForWhatIsOnlyRunning(t *testing.T) {
	p := newUnderReview(t)
	p.pushFix()
	p.comment("maintainer", p.decline(threadless))
	p.run("check").expect(t, statusRefused, "required: false")
	for _, name := range []string{"CodeRabbit", "test"} {
		p.Statuses = append(p.Statuses, schema.Status{Context: name, State: schema.StatusPending, CreatedAt: p.tick()})
	}
	p.Statuses[0].Creator = p.Reviews[0].Author
	p.run("check").expect(t, statusRefused, "Nobody's turn", "(running)", "(check_running)")
	if got := p.run("check", "--format", "json").stdout; strings.Contains(got, "policy_line") {
		t.Error(got)
	}
}

func TestAChangeToThePolicyIsACaveatInTheVisibleNote(t *testing.T) {
	p := newUnderReview(t)
	p.Files = []schema.File{{Path: ".adjudicate.yaml"}}
	visible, _, _ := strings.Cut(p.run("check", "--format", "markdown").stdout, "<details>")
	if !strings.Contains(visible, "#### Caveats") || !strings.Contains(visible, ".adjudicate.yaml") {
		t.Error(visible)
	}
}

func TestAPipedNoteNamesWhatWasFetchedAndWhen(t *testing.T) {
	got := invocation{args: []string{"-", "--format", "markdown"}, stdin: contentOf(t, newUnderReview(t).save())}.run(t)
	got.expect(t, statusRefused, "Snapshot: of acme/shop#7, fetched 2026-09-21 10:00 UTC, SHA-256 `")
}
