package main

import (
	"strings"
	"testing"

	"adjudicate/schema"
)

func TestAMaintainersAckEarnsThePassUntilTheFindingIsEdited(t *testing.T) {
	p := newUnderReview(t)
	p.run("check").expect(t, statusRefused, "BLOCKED")
	p.comment("maintainer", p.decline(threadless))
	p.run("check").expect(t, statusOK, "EARNED_PASS")
	p.editFinding()
	p.run("check").expect(t, statusRefused, "BLOCKED")
}

func TestTheSameAckFromTheAuthorOrAnOutsiderStillBlocks(t *testing.T) {
	for _, login := range []string{"dev-a", "outsider"} {
		p := newUnderReview(t)
		p.comment(login, p.decline(threadless))
		p.run("check").expect(t, statusRefused, "BLOCKED")
	}
}

func TestEachKindOfAckGivesItsStatus(t *testing.T) {
	for kind, want := range map[string]schema.FindingStatus{
		"fixed": schema.FindingFixed, "wontfix": schema.FindingWontfix, "false-positive": schema.FindingFalsePositive,
		"duplicate": schema.FindingDuplicate, "dispute": schema.FindingDisputed,
	} {
		p := newUnderReview(t)
		p.openThread()
		p.reply("maintainer", "/wontfix It is closed on exit.")
		p.pushFix()
		p.comment("maintainer", p.ack(threadless, "--as", kind, "--reason", "See "+p.findings()[inThread].ID+".").stdout)
		if got := p.findings()[threadless].Status; got != want {
			t.Errorf("%s gives %s", kind, got)
		}
	}
}

func TestOneAckSettlesSeveralFindings(t *testing.T) {
	p := newUnderReview(t)
	p.openThread()
	p.comment("maintainer", p.ack(threadless, p.findings()[inThread].ID, "--as", "wontfix", "--reason", "A prototype.").stdout)
	p.run("check").expect(t, statusOK)
}

func TestAckSettlesAShortfall(t *testing.T) {
	p := newUnderReview(t)
	p.Reviews[0].Body = "**Actionable comments posted: 2**"
	p.run("check").expect(t, statusRefused, "count_mismatch")
	for title, shortfall := range p.findings() {
		p.run("check").expect(t, statusRefused, shortfall.ID)
		p.comment("maintainer", p.decline(title))
	}
	p.run("check").expect(t, statusOK)
}

func TestAFixNamesACommitAfterTheFinding(t *testing.T) {
	p := newUnderReview(t)
	p.ack(threadless, "--as", "fixed").expect(t, statusBadInput, "not later than the finding", "--commit")
	p.ack(threadless, "--as", "fixed", "--commit", fixCommit[:7]).expect(t, statusOK, "/fixed 9e107d9\n", "shows no commit 9e107d9")
	p.pushFix()
	p.ack(threadless, "--as", "fixed", "--commit", reviewedCommit).expect(t, statusBadInput, "not later than the finding")
	p.ack(threadless, "--as", "fixed", "--reason", "9e107d9: locks it").expect(t, statusOK, "/fixed 9e107d9 locks it\n")
	if got := p.ack(threadless, "--as", "fixed"); !strings.HasPrefix(got.stdout, "/fixed "+fixCommit+"\n") || got.stderr != "" {
		t.Errorf("%+v", got)
	}
}

func TestAckWarnsWhereItsCommentWouldDoLessThanItSeems(t *testing.T) {
	p := newUnderReview(t)
	p.openThread()
	decline := []string{"--as", "wontfix", "--reason", "The caller does that."}
	p.ack(threadless, decline...).expect(t, statusOK, "from the author, dev-a, it counts once a person with write access approves")
	strict := []string{"--policy", tempFile(t, "p.yaml", "approval_accepts: minor")}
	p.ack(threadless, append(strict, decline...)...).expect(t, statusOK, "other than the author, dev-a")
	p.ack(threadless, append(strict, "--as", "dispute", "--reason", "No.")...).expect(t, statusOK, "no approval accepts this one")
	if got := p.ack(threadless, append(decline, "--policy", tempFile(t, "p.yaml", "self_triage: true"))...); got.stderr != "" {
		t.Errorf("with self_triage the author may post it, but: %s", got.stderr)
	}
	p.ack(threadless, "--as", "dispute", "--reason", "No.").expect(t, statusOK, "settles nothing by itself", "a later approval")
	p.ack(threadless, "--as", "duplicate", "--of", p.findings()[inThread].ID).expect(t, statusOK, "stays open for as long as its original")
	p.comment("maintainer", p.decline(threadless))
	p.ack(threadless, decline...).expect(t, statusOK, "posted already, by maintainer", "#issuecomment-100", "settled already")
	p.merge()
	p.ack(inThread, decline...).expect(t, statusOK, "is merged")
	p.PullRequest.Author = nil
	p.ack(inThread, decline...).expect(t, statusOK, "names no author")
}

func TestAckRefusesWhatIsNoDisposition(t *testing.T) {
	p := newUnderReview(t)
	for want, args := range map[string][]string{
		"needs --reason":            {"--as", "wontfix", "--reason", " \n"},
		"needs --of":                {"--as", "duplicate"},
		"duplicate of itself":       {"--as", "duplicate", "--of", p.findings()[threadless].ID},
		"only with --as fixed":      {"--as", "wontfix", "--reason", "a", "--commit", fixCommit},
		"only with --as duplicate":  {"--as", "fixed", "--of", "a"},
		"7 to 40 hex digits":        {"--as", "fixed", "--commit", "HEAD"},
		`has the id "0000"`:         {"0000", "--as", "wontfix", "--reason", "a"},
		"longer than GitHub's 6553": {"--as", "wontfix", "--reason", strings.Repeat("a", 66_000)},
	} {
		got := p.ack(threadless, args...)
		got.expect(t, statusBadInput, want)
		if got.stdout != "" {
			t.Errorf("%v printed %s", args, got.stdout)
		}
	}
}

func TestAReasonKeepsItsEvidenceAndWakesNoBot(t *testing.T) {
	p := newUnderReview(t)
	comment := p.ack(threadless, "--as", "wontfix", "--reason", "See #12, https://a.example/review/@b\n```\n<!-- @codex review /review").stdout
	if want := "/wontfix See #12, https://a.example/%72eview/%40b ``` <\u200b!-- @\u200bcodex review /\u200breview\n"; !strings.HasPrefix(comment, want) {
		t.Errorf("%q", comment)
	}
	p.comment("maintainer", comment)
	p.run("check").expect(t, statusOK)
}
